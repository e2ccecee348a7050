//! The real window, worked by real key presses. Each screenshot must be, pixel for pixel, a frame
//! that the engine draws when it replays the recording of that play.

mod mouse;
mod working;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use yusha_data::files::{Bundle, Files, Layered};
use yusha_data::{Button, Care, GameData};
use yusha_gfx::{Canvas, Image, Rect};
use yusha_rules::{Buttons, Prompt, Recording};
use yusha_ui::{Memory, Options, Play};

use crate::desktop::Desktop;
use crate::rig::wait_for;

const SCREEN: (i32, i32) = (320, 240);
const RECORDING: &str = "recording";

fn load(own: impl Files + 'static) -> Arc<GameData> {
    let files = Layered { own, stock: Bundle::new(yusha_stock::ASSETS) };
    GameData::load_with(files, Care::Headers).game.unwrap()
}

fn sample() -> Arc<GameData> {
    load(Bundle::new(yusha_stock::SAMPLE))
}

fn screenshot(desktop: &Desktop) -> Option<Image> {
    let window = desktop.xdotool("getactivewindow")?.trim().parse().ok()?;
    let (x11, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let size = x11.get_geometry(window).ok()?.reply().ok()?;
    let shot = x11.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, size.width, size.height, !0);
    let bytes = shot.ok()?.reply().ok()?.data;
    let pixels = bytes.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) | 0xff00_0000);
    Some(Image::from_pixels(size.width.into(), size.height.into(), pixels.collect()))
}

/// Waits until the window has this size and shows a picture at this scale, centred on black, and
/// gives the picture at its own size.
fn look(desktop: &Desktop, (width, height): (i32, i32), scale: i32) -> Image {
    let lit = |image: &Image| image.pixels().iter().filter(|&&pixel| pixel << 8 != 0).count();
    wait_for(&format!("a picture at {scale}x in a window of {width} by {height}"), || {
        let shot = screenshot(desktop).filter(|s| (s.width(), s.height()) == (width, height))?;
        let size = (SCREEN.0 * scale, SCREEN.1 * scale);
        let view =
            shot.crop(Rect::new((width - size.0) / 2, (height - size.1) / 2, size.0, size.1));
        let picture =
            Image::from_fn(SCREEN.0, SCREEN.1, |x, y| view.color_at(x * scale, y * scale));
        let is_drawn = lit(&view) > view.pixels().len() * 9 / 10;
        (is_drawn && lit(&view) == lit(&shot) && picture.enlarged(scale) == view).then_some(picture)
    })
}

/// Replays what was played, checks that it shows each of `pictures` in turn, and gives its end.
fn replay(desktop: &Desktop, game: &Arc<GameData>, pictures: &[Image]) -> Play {
    /// Nothing moves so fast that a finer step between two ticks would show another frame.
    const STEPS: u8 = 32;
    let recording = Recording::read(game, &fs::read(desktop.path(RECORDING)).unwrap()).unwrap();
    let ticks = recording.buttons.count();
    let options = Options { replay: Some(recording), ..Options::default() };
    let mut play = Play::new(game.clone(), Box::new(Memory::default()), options);
    let mut canvas = Canvas::new(SCREEN.0, SCREEN.1);
    let mut seen = 0;
    for _ in 0..=ticks {
        while let Some(picture) = pictures.get(seen) {
            let mut differing = |step: u8| {
                play.draw(&mut canvas, f32::from(step) / f32::from(STEPS));
                canvas.pixels().iter().zip(picture.pixels()).filter(|(a, b)| a != b).count()
            };
            // The camera is still in every screenshot, so most ticks are ruled out by one frame.
            if differing(0) > 2_000 || (0..=STEPS).all(|step| differing(step) > 0) {
                break;
            }
            seen += 1;
        }
        play.tick(Buttons::NONE);
    }
    if let Some(picture) = pictures.get(seen) {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window.new.png");
        fs::write(&path, picture.to_png()).unwrap();
        panic!("screenshot {seen}, {}, is no frame of the replay", path.display());
    }
    assert!(matches!(play.replay_outcome(), Some(Ok(()))), "{:?}", play.replay_outcome());
    play
}

/// A game just after its opening, and the presses of Confirm, half a second apart, that it took.
fn rehearse(game: &Arc<GameData>) -> (Play, usize) {
    let mut play = Play::new(game.clone(), Box::new(Memory::default()), Options::default());
    for presses in 1..100 {
        play.tick(Button::Confirm.into());
        (0..29).for_each(|_| play.tick(Buttons::NONE));
        if play.model().is_none() && matches!(play.world().prompt(), Prompt::Field) {
            return (play, presses);
        }
    }
    panic!("the opening does not end");
}

/// Presses each of Confirm's keys in turn, with some to spare for a machine that stalls.
fn press_through_opening(desktop: &Desktop, presses: usize) {
    for key in ["Return", "z", "space"].iter().cycle().take(presses * 3 / 2 + 2) {
        desktop.xdotool(&format!("key {key} sleep 0.5")).unwrap();
    }
}

fn from_the_title_into_the_village(video: &str) {
    let (desktop, game) = (Desktop::new(), sample());
    let (opened, presses) = rehearse(&game);
    let arguments = ["--seed", "0", "--record", RECORDING, "--video", video];
    let yusha = desktop.play(&arguments, &game.settings.title);
    let title = look(&desktop, (640, 480), 2);
    press_through_opening(&desktop, presses);
    let village = look(&desktop, (640, 480), 2);
    desktop.xdotool("keydown Left sleep 0.7 keyup Left sleep 1").unwrap();
    desktop.xdotool("getactivewindow windowsize 1001 750").unwrap();
    let resized = look(&desktop, (1001, 750), 3);
    desktop.close(yusha);

    assert!(title != village && village != resized);
    let play = replay(&desktop, &game, &[title, village, resized]);
    let (start, end) = (opened.world().field().hero().pos, play.world().field().hero().pos);
    assert!(end.x < start.x && end.y == start.y, "from {start:?} to {end:?}");
}

#[test]
fn a_player_goes_from_the_title_into_the_village_and_resizes_the_window() {
    from_the_title_into_the_village("auto");
}

#[test]
fn gl_shows_the_same_pixels() {
    from_the_title_into_the_village("gl");
}

#[test]
fn closing_the_window_in_the_opening_scene_suspends_the_game() {
    let (desktop, game) = (Desktop::new(), sample());
    let yusha = desktop.play(&["--record", RECORDING, "--save-dir", "saves"], &game.settings.title);
    look(&desktop, (640, 480), 2);
    desktop.xdotool("key Return sleep 2").unwrap();
    desktop.close(yusha);
    let save = yusha_rules::Save::read(&fs::read(desktop.path("saves/suspended.save")).unwrap());
    let world = save.unwrap().load(game.clone()).unwrap().world;
    assert!(!world.can_open_menu());
    let recording = Recording::read(&game, &fs::read(desktop.path(RECORDING)).unwrap()).unwrap();
    assert_eq!(world.hash(), recording.replay(&game).unwrap().unwrap().hash());
}

#[test]
fn f11_and_alt_enter_switch_full_screen_without_choosing_anything() {
    let (desktop, game) = (Desktop::new(), sample());
    let yusha = desktop.play(&["--record", RECORDING], &game.settings.title);
    let mut pictures = vec![look(&desktop, (640, 480), 2)];
    for (key, size, scale) in [("F11", (1280, 800), 3), ("alt+Return", (640, 480), 2)] {
        desktop.xdotool(&format!("key {key}")).unwrap();
        pictures.push(look(&desktop, size, scale));
    }
    desktop.close(yusha);
    replay(&desktop, &game, &pictures);
    assert!(held_on_each_tick(&desktop, &game).iter().all(|buttons| buttons.is_empty()));
}

#[test]
fn a_game_is_suspended_when_the_player_turns_away_from_it() {
    let (desktop, game) = (Desktop::new(), sample());
    let yusha = desktop.play(&["--save-dir", "saves"], &game.settings.title);
    let suspension = desktop.path("saves/suspended.save");
    desktop.xdotool("key Return sleep 1").unwrap();
    assert!(!suspension.exists());
    let window = desktop.xdotool("getactivewindow").unwrap();
    desktop.xdotool(&format!("windowminimize --sync {}", window.trim())).unwrap();
    wait_for("the suspension", || suspension.exists().then_some(()));
    desktop.xdotool(&format!("windowactivate --sync {}", window.trim())).unwrap();
    desktop.close(yusha);
}

#[test]
fn a_key_is_let_go_when_the_window_loses_focus() {
    let (desktop, game) = (Desktop::new(), sample());
    let yusha = desktop.play(&["--record", RECORDING], &game.settings.title);
    let window = desktop.xdotool("getactivewindow").unwrap();
    let hide = format!("windowminimize --sync {}", window.trim());
    let show = format!("windowactivate --sync {}", window.trim());
    desktop
        .xdotool(&format!("keydown e sleep 0.5 {hide} sleep 0.5 keyup e {show} sleep 1"))
        .unwrap();
    desktop.close(yusha);
    let mut held = held_on_each_tick(&desktop, &game);
    held.dedup();
    assert!(held.ends_with(&[Button::PageDown.into(), Buttons::NONE]), "{held:?}");
}

fn held_on_each_tick(desktop: &Desktop, game: &GameData) -> Vec<Buttons> {
    let recording = Recording::read(game, &fs::read(desktop.path(RECORDING)).unwrap()).unwrap();
    recording.buttons.iter().copied().collect()
}

#[cfg(feature = "corpus")]
#[test]
fn a_map_from_tiled_is_walked_a_step_a_tap() {
    let desktop = Desktop::new();
    let folder = desktop.path("game");
    fs::create_dir_all(folder.join("maps")).unwrap();
    let manifest = "id = 'outside'\ntitle = 'Outside'\nstart = 'orthogonal-outside,20,15'\n";
    fs::write(folder.join("game.toml"), manifest).unwrap();
    for file in ["orthogonal-outside.tmx", "buch-outdoor.png"] {
        let original = crate::corpus::corpus().join("tiled/mapeditor-tiled").join(file);
        fs::copy(original, folder.join("maps").join(file)).unwrap();
    }
    let game = load(yusha_data::files::Folder::open(&folder).unwrap());

    let yusha = desktop.play(&["game", "--record", RECORDING], "Outside");
    press_through_opening(&desktop, rehearse(&game).1);
    let before = look(&desktop, (640, 480), 2);
    for key in ["Right", "d", "Right", "s", "Down"] {
        desktop.xdotool(&format!("key --delay 0 {key} sleep 0.8")).unwrap();
    }
    let after = look(&desktop, (640, 480), 2);
    desktop.close(yusha);

    let end = replay(&desktop, &game, &[before, after]).world().field().hero().pos;
    assert_eq!((end.x, end.y), (23, 17));
}
