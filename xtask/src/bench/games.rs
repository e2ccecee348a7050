//! Writes the games that are made only to be timed.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::Value;

use super::Yusha;
use crate::Result;

/// RPG Maker MV's screen, as a line of `game.toml`.
pub const MV_SCREEN: &str = "screen = { width = 816, height = 624, tile = 48 }";

fn manifest(yusha: &Yusha, game: &str, start: &str, more: &str) -> Result {
    let text = format!("id = 'timed'\ntitle = 'Timed'\nstart = '{start}'\n{more}\n");
    yusha.write(&format!("{game}/game.toml"), text)
}

/// Maps `walkers_100`, `walkers_1000` and `walkers_5000`, of 256x256 cells, where nobody rests.
pub fn crowd(yusha: &Yusha, game: &str, screen: &str) -> Result {
    const SIDE: u32 = 256;
    const LEGEND: &str =
        "ground grass\n[legend]\n~ = water\n: = path\nT = tree\n\" = tall_grass\n* = daisies\n";
    const SPRITES: [&str; 6] = ["man", "woman", "boy", "girl", "guard", "cat"];
    let letter = |x: u32, y: u32| match (x % 32, y % 24) {
        (0 | 1, _) | (_, 0) => ':',
        (4..=12, 3..=8) => '~',
        (17..=29, 4..=10) if (x + y).is_multiple_of(2) => 'T',
        (5..=11, 14..=19) => '"',
        _ if (x * 7 + y * 13).is_multiple_of(17) => '*',
        _ => '.',
    };
    manifest(yusha, game, "walkers_100", screen)?;
    let rows = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| letter(x, y)).chain(['\n']));
    let grid = format!("{LEGEND}[layer]\n{}", rows.collect::<String>());
    for count in [100, 1000, 5000] {
        // Stepping by a number that is prime to the map's size scatters them, each on its own cell.
        let cells = (1..SIDE * SIDE).map(|nth| nth * 40_503 % (SIDE * SIDE));
        let open = cells
            .map(|at| (at % SIDE, at / SIDE))
            .filter(|&(x, y)| !"~T".contains(letter(x, y)) && letter(x.max(1) - 1, y) != 'T');
        let people = open.zip(0..count).map(|((x, y), nth)| {
            let sprite = SPRITES[nth % SPRITES.len()];
            format!("event p{nth} at {x},{y}\n  sprite {sprite}\n  wander\n  rest 0\n")
        });
        yusha.write(&format!("{game}/maps/walkers_{count}.map"), &grid)?;
        yusha.write(&format!("{game}/maps/walkers_{count}.yusha"), people.collect::<String>())?;
    }
    Ok(())
}

/// Floors `maze` and `rooms`, of 255x255 cells, with two locks and 50 chests.
pub fn floors(yusha: &Yusha, game: &str) -> Result {
    manifest(yusha, game, "maze", "")?;
    yusha
        .write(&format!("{game}/data/items.toml"), "items.red.key = true\nitems.blue.key = true")?;
    ["maze", "rooms"].into_iter().try_for_each(|kind| {
        let plan = "size 255,255\n  beyond maze\n  lock red\n  lock blue\n  chests 50\n    5 gold";
        let script = format!("first person\ngenerate {kind}\n  {plan}\n");
        yusha.write(&format!("{game}/maps/{kind}.yusha"), script)
    })
}

/// A game at 816x624 that is one battle, seen from the `front` or the `side`.
pub fn battle(yusha: &Yusha, game: &str, heroes: usize, enemies: usize, view: &str) -> Result {
    let party: Vec<_> = (0..heroes).map(|nth| format!("hero_{nth}")).collect();
    let settings = format!("{MV_SCREEN}\nparty.heroes = {party:?}\nbattle.view = '{view}'");
    manifest(yusha, game, "here,0,0", &settings)?;
    let mut tables = String::new();
    for (id, sprite) in party.iter().zip(["hero", "warrior", "mage", "cleric"].iter().cycle()) {
        let skills = if *sprite == "mage" { "['fire']" } else { "[]" };
        writeln!(tables, "heroes.{id} = {{ sprite = '{sprite}', level = 20, skills = {skills} }}")?;
    }
    let kinds = ["wolf", "goblin", "slime"];
    for kind in kinds {
        writeln!(tables, "enemies.{kind}.stats = {{ max_hp = 120, attack = 34 }}")?;
    }
    let troop: Vec<_> = kinds.into_iter().cycle().take(enemies).collect();
    writeln!(tables, "troops.foes.enemies = {troop:?}")?;
    tables += "skills.fire = { mp = 8, damage = 30, target = 'all_enemies', animation = 'fire' }";
    yusha.write(&format!("{game}/data/all.toml"), tables)?;
    lawn(yusha, game, "here", "on enter\n  battle foes\n  ending\n")
}

fn lawn(yusha: &Yusha, game: &str, map: &str, events: &str) -> Result {
    let rows = (".".repeat(42) + "\n").repeat(30);
    yusha.write(&format!("{game}/maps/{map}.map"), format!("ground grass\n[layer]\n{rows}"))?;
    yusha.write(&format!("{game}/maps/{map}.yusha"), events)
}

/// Chests, and then people with a word to say, with room to walk between them.
fn clutter(chests: usize, people: usize) -> String {
    const TALK: &str = "on talk\n    once\n      > Hello.\n    else\n      > Again?";
    let one = |nth: usize| match format!("{},{}", 1 + nth % 20 * 2, 4 + nth / 20 * 2) {
        at if nth < chests => {
            format!("chest c{nth} at {at} with {}\n", ["herb", "10 gold"][nth % 2])
        }
        at => format!("event p{nth} at {at}\n  sprite man\n  {TALK}\n"),
    };
    (0..chests + people).map(one).collect()
}

/// One map with 200 chests and 30 people, and a toll that only the chests can pay.
pub fn chests(yusha: &Yusha, game: &str) -> Result {
    manifest(yusha, game, "m0,0,0", "")?;
    yusha.write(&format!("{game}/data/items.toml"), "items.herb.name = 'Herb'")?;
    let toll = "event toll at 41,0\n  on step\n    if gold >= 500\n      ending\n";
    lawn(yusha, game, "m0", &(clutter(200, 30) + toll))
}

/// Maps in a tree, and story steps that send the hero all over it for the keys to its doors.
pub fn saga(yusha: &Yusha, game: &str, maps: usize, steps: usize) -> Result {
    let scatter = |nth: usize, below: usize| ((nth * 2_654_435_761) >> 7) % below;
    manifest(yusha, game, "m0,0,0", "")?;
    let keys: String = (0..steps).map(|step| format!("items.key{step}.key = true\n")).collect();
    yusha.write(&format!("{game}/data/items.toml"), keys + "items.herb.name = 'Herb'")?;
    let (mut events, mut doors) = (vec![clutter(4, 4); maps], vec![0; maps]);
    let opened_by = |map: usize| map * steps / maps;
    for map in 1..maps {
        let parent = map - 1 - scatter(map, map.min(8));
        doors[parent] += 1;
        let (x, key) = (2 * doors[parent], opened_by(map).checked_sub(1));
        let lock = key.map_or(String::new(), |step| format!(" needs key{step}"));
        writeln!(events[parent], "door to{map} at {x},0 to m{map} 0,1{lock}")?;
        writeln!(events[map], "door back at 0,0 to m{parent} {x},1")?;
    }
    let mut sages = vec![0; maps];
    for step in 0..steps {
        let map = scatter(step, (0..maps).filter(|&map| opened_by(map) <= step).count());
        let is_due = step.checked_sub(1).map_or("true".into(), |last| format!("done{last}"));
        let gift = if step + 1 == steps { "ending".into() } else { format!("give key{step}") };
        let at = format!("{},{}", 1 + sages[map] % 20 * 2, 8 + sages[map] / 20 * 2);
        sages[map] += 1;
        writeln!(events[map], "event sage{step} at {at}\n  sprite elder\n  on talk")?;
        writeln!(events[map], "    if {is_due} and not done{step}")?;
        writeln!(events[map], "      set done{step}\n      {gift}")?;
    }
    events.iter().enumerate().try_for_each(|(map, it)| lawn(yusha, game, &format!("m{map}"), it))
}

/// An RPG Maker project's data with each map repeated, under new numbers, until there are `maps`.
pub fn grown(yusha: &Yusha, project: &Path, name: &str, maps: usize) -> Result {
    let data =
        ["data", "www/data"].map(|data| project.join(data)).into_iter().find(|it| it.is_dir());
    let data = data.ok_or("the project has no data folder")?;
    for file in fs::read_dir(&data)?.flatten().filter(|file| file.path().is_file()) {
        yusha.write(
            &format!("{name}/data/{}", file.file_name().display()),
            fs::read(file.path())?,
        )?;
    }
    let mut list: Vec<Value> = serde_json::from_slice(&fs::read(data.join("MapInfos.json"))?)?;
    let file = |id: &Value| format!("Map{:03}.json", id.as_u64().unwrap_or_default());
    let originals: Vec<Value> =
        list.iter().filter(|map| data.join(file(&map["id"])).is_file()).cloned().collect();
    for original in originals.iter().cycle().take(maps.saturating_sub(originals.len())) {
        let mut copy = original.clone();
        copy["id"] = list.len().into();
        let copied = yusha.path(format!("{name}/data/{}", file(&copy["id"])));
        fs::copy(data.join(file(&original["id"])), copied)?;
        list.push(copy);
    }
    yusha.write(&format!("{name}/data/MapInfos.json"), serde_json::to_vec(&list)?)
}
