//! Games exported with `--web`, played from a sub-path.

mod page;

use std::fs;

use base64::prelude::*;
use serde_json::json;
use yusha_data::GameData;
use yusha_data::files::{Bundle, Layered};
use yusha_gfx::{Color, Image, Rect};
use yusha_rules::{Command, Origin, Recording, World};

use self::page::Press::{Cancel, Confirm, Right};
use self::page::{Page, export};
use crate::export::{TITLE, game};
use crate::rig::{Place, wait_for};

/// The small game, with a painter who remembers.
fn exported_game() -> Place {
    let place = game();
    place.write(
        "game/maps/yard.yusha",
        "event painter at 2,1\n  sprite man\n  on talk\n    Painter: Hello, stranger.\n    set met\n  \
         when met\n    on talk\n      Painter: You again.\n",
    );
    export(&place, "game", "tale");
    place
}

fn meet_the_painter_and_save(page: &mut Page) {
    page.open("tale");
    page.choose("New game");
    page.press(Right);
    page.until("Hello, stranger.", Confirm);
    page.until("Items", Cancel);
    page.choose("Save");
    page.press(Confirm);
    page.browser.wait_for("'yusha/tale/slot1.save' in localStorage");
}

fn continue_and_be_remembered(page: &mut Page) {
    page.open("tale");
    page.choose("Continue");
    page.until("You again.", Confirm);
}

fn has_saves(page: &mut Page, folder: &str) -> bool {
    page.open(folder);
    let rows =
        page.browser.eval("[...document.querySelectorAll('#rows li')].map(li => li.textContent)");
    rows.as_array().unwrap().contains(&json!("Continue"))
}

fn upload(page: &mut Page, file: &std::path::Path) {
    page.browser.eval("document.getElementById('more').click()");
    let input = page
        .browser
        .call("Runtime.evaluate", json!({ "expression": "document.getElementById('file')" }));
    let files = json!({ "objectId": input["result"]["objectId"], "files": [file] });
    page.browser.call("DOM.setFileInputFiles", files);
}

#[test]
fn a_game_is_played_by_keyboard_and_its_saves_stay_apart_and_travel() {
    let place = exported_game();
    let manifest = String::from_utf8(place.read("game/game.toml")).unwrap();
    place.write("game/game.toml", manifest.replace("'tale'", "'other'"));
    export(&place, "game", "other");
    let mut page = Page::on_desktop(&place);
    meet_the_painter_and_save(&mut page);
    assert_eq!(page.browser.eval("[document.title, document.scripts.length]"), json!([TITLE, 1]));
    continue_and_be_remembered(&mut page);

    let into = json!({ "behavior": "allow", "downloadPath": place.path("") });
    page.browser.call("Browser.setDownloadBehavior", into);
    page.browser.eval("['more', 'download'].forEach(id => document.getElementById(id).click())");
    let file = place.path("tale-saves.json");
    wait_for("the download", || file.exists().then_some(()));
    page.look("panel");

    assert!(!has_saves(&mut page, "other"));
    upload(&mut page, &file);
    page.browser.wait_for("document.getElementById('notice').textContent.includes('another game')");
    upload(&mut page, &place.path("game/game.toml"));
    page.browser.wait_for("document.getElementById('notice').textContent.includes('is damaged')");

    page.browser.eval("localStorage.clear()");
    assert!(!has_saves(&mut page, "tale"));
    upload(&mut page, &file);
    page.browser.wait_for("document.getElementById('replace').open");
    page.browser.eval("window.old = true; document.querySelector('[value=yes]').click()");
    std::thread::sleep(std::time::Duration::from_secs(1));
    page.browser.wait_for("!window.old && document.readyState == 'complete'");
    continue_and_be_remembered(&mut page);
    page.finish();
}

#[test]
fn a_game_is_played_by_touch_and_is_crisp_on_a_phone() {
    let place = exported_game();
    let mut page = Page::on_phone(&place);
    meet_the_painter_and_save(&mut page);
    continue_and_be_remembered(&mut page);

    let shot = page.look("phone");
    let top = (0..shot.height()).find(|&y| shot.color_at(105, y) != shot.color_at(0, 0)).unwrap();
    let view = shot.crop(Rect::new(105, top, 960, 720));
    let picture = Image::from_fn(320, 240, |x, y| view.color_at(x * 3, y * 3));
    assert!(picture.enlarged(3) == view && picture.color_at(160, 120) != picture.color_at(0, 0));
    page.finish();
}

#[test]
fn ctrl_makes_shortcuts_until_the_player_binds_it() {
    let place = exported_game();
    let mut page = Page::on_desktop(&place);
    let taken = "[['ControlLeft', 'Control'], ['ArrowDown', 'ArrowDown']].map(([code, key]) =>
        !dispatchEvent(new KeyboardEvent('keydown', { code, key, ctrlKey: true, cancelable: true })))";
    page.open("tale");
    assert_eq!(page.browser.eval(taken), json!([false, false]));
    page.browser.eval("localStorage['yusha/tale/settings.txt'] = 'dash = Control PadX'");
    page.open("tale");
    assert_eq!(page.browser.eval(taken), json!([true, true]));
    page.finish();
}

#[test]
fn a_pad_plays_too() {
    let place = exported_game();
    let mut page = Page::on_desktop(&place);
    page.open("tale");
    page.browser.eval("navigator.getGamepads = () => [null, { buttons: [], axes: [0, 1] }]");
    page.browser.wait_for("document.querySelector('[aria-live]').textContent.includes('Continue')");
    page.open("tale");
    page.browser.eval("navigator.getGamepads = () => [{ buttons: [{ pressed: true }], axes: [] }]");
    page.browser.wait_for("!document.getElementById('rows').textContent.includes('New game')");
    page.finish();
}

#[test]
fn the_sample_is_small_sounds_and_replays_to_the_same_hash_as_natively() {
    let place = Place::with("");
    export(&place, "", "sample");
    let mut page = Page::on_desktop(&place);
    page.open("sample");
    let zip = place.read("site/games/sample/yusha-sample.zip").len();
    assert!(zip <= 1_500_000, "the whole site is {zip} bytes");
    page.press(Right);
    page.browser.wait_for("peak() > 0.02");
    page.look("title");

    let (recording, hash) = play_at_random();
    let replayed = page.browser.eval(&format!(
        "import(document.scripts[0].src).then(main => main.started).then(engine =>
            engine.replay(Uint8Array.from(atob('{}'), byte => byte.charCodeAt(0))))",
        BASE64_STANDARD.encode(recording.to_bytes())
    ));
    assert_eq!(replayed, format!("{hash:x}"), "{}", page.browser.eval("document.body.innerText"));
    page.finish();
}

/// A recording of legal commands on each of the sample's maps in turn, and the hash at its end.
fn play_at_random() -> (Recording, u64) {
    let [own, stock] = [yusha_stock::SAMPLE, yusha_stock::ASSETS].map(Bundle::new);
    let game = GameData::load(Layered { own, stock }).game.unwrap();
    let (mut recording, mut events, mut hash, mut fought) =
        (Recording::new(&game, 7), Vec::new(), 0, 0);
    for map in game.maps.keys() {
        let at = yusha_data::map::locate(&game.maps, map).unwrap();
        let mut world = World::begin(game.clone(), 7, at, &mut events);
        recording.begin(7, Origin::New { at: Some(at) }, &world);
        for turn in 0..600 {
            let mut legal = world.options();
            legal.retain(|offer| offer.refusal.is_none());
            // Mostly walking, or the hero would seldom meet a monster.
            let is_step = |command: &Command| matches!(command, Command::Step(_));
            if turn % 100 < 90 && legal.iter().any(|offer| is_step(&offer.command)) {
                legal.retain(|offer| is_step(&offer.command));
            }
            let Some(offer) = legal.get(world.hash() as usize % legal.len().max(1)) else { break };
            for command in [&offer.command, &Command::RunOn] {
                if world.apply(command, &mut events).is_ok() {
                    recording.note(command, &world);
                }
            }
            fought += usize::from(world.battle().is_some());
        }
        recording.seal(&world);
        hash = world.hash();
    }
    assert!(fought > 10, "only {fought} commands were given in battle");
    (recording, hash)
}

/// Twenty seconds of a square wave, as a WAV of 1.8 MB.
fn tone(period: usize) -> Vec<u8> {
    let samples = (0..882_000usize)
        .flat_map(|n| if (n / period).is_multiple_of(2) { [0, 32] } else { [0, 224] });
    let head = b"RIFF\xc4\xea\x1a\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x44\xac\0\0\x88\x58\x01\0\x02\0\x10\0data\xa0\xea\x1a\0";
    head.iter().copied().chain(samples).collect()
}

#[test]
fn music_and_large_pictures_are_fetched_when_they_are_needed() {
    const MAGENTA: Color = Color::hex(0xff00ff);
    let place = game();
    let noise =
        |x: i32, y: i32| ((x + y * 999) as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
    let picture =
        Image::from_fn(
            600,
            600,
            |x, y| if y < 30 { MAGENTA } else { Color::hex(noise(x, y) as u32) },
        );
    place.write("game/art/pictures/used.png", picture.to_png());
    // Loading reads these with decoders that the other games' runtimes are without.
    place.write("game/art/pictures/title.jpg", fs::read("../gfx/tests/main/red.jpg").unwrap());
    let map = "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>\
        <layer name='floor' width='1' height='1'><data encoding='csv'>0</data></layer></map>";
    place.write("game/maps/cellar.tmx", map);
    place.write("game/game.toml", "id = 'tale'\ntitle = 'Tale'\nstart = 'yard'");
    fs::remove_file(place.path("game/audio/music/used.mml")).unwrap();
    place.write("game/audio/music/used.wav", tone(50));
    place.write("game/audio/music/title.wav", tone(70));
    export(&place, "game", "tale");

    let mut page = Page::on_desktop(&place);
    page.open("tale");
    let count = |page: &mut Page, extension: &str| {
        page.browser.eval("0");
        let addresses = std::collections::BTreeSet::from_iter(page.browser.requests());
        addresses.iter().filter(|address| address.ends_with(extension)).count()
    };
    page.press(Right);
    page.browser.wait_for("peak() > 0.02");
    assert!(page.bytes_before_title() <= 3_000_000);
    let icons = count(&mut page, ".png");
    assert_eq!(count(&mut page, ".wav"), 1);
    page.choose("New game");
    page.press(Right);
    page.browser.wait_for("peak() < 0.001");
    page.until("Behold.", Confirm);
    page.browser.wait_for("peak() > 0.02");
    assert_eq!(page.look("picture").color_at(500, 50), MAGENTA);
    assert_eq!((count(&mut page, ".wav"), count(&mut page, ".png")), (2, icons + 1));
    page.finish();
}

#[test]
fn a_damaged_pack_gets_a_clear_message() {
    let place = exported_game();
    let index = String::from_utf8(place.read("site/games/tale/index.html")).unwrap();
    let pack = index.split("data-pack=\"").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    let path = format!("site/games/tale/{pack}");
    place.write(&path, &place.read(&path)[..5000]);
    let mut page = Page::on_desktop(&place);
    page.visit("tale");
    page.browser
        .wait_for("document.querySelector('[role=alert]').innerText.includes('is cut off')");
    page.look("damaged");
}
