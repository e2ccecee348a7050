//! Writes large games, to time `yusha solve` on: `cargo run -p yusha-tools --example saga -- DIR`.
//!
//! - `DIR/chests`: one map with 200 chests and 30 people, and a toll that only the chests can pay.
//! - `DIR/saga`: 250 maps in a tree, and 100 story steps that send the hero all over it.

use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

use yusha_rules::{Rng, Roll};

const MAPS: u32 = 250;
const STEPS: u32 = 100;

fn write(game: &Path, name: &str, text: &str) -> io::Result<()> {
    let path = game.join(name);
    fs::create_dir_all(path.parent().unwrap_or(game))?;
    fs::write(path, text)
}

fn begin(game: &Path, items: &str) -> io::Result<()> {
    write(game, "game.toml", "id = \"large\"\ntitle = \"Large\"\nstart = \"m0,0,0\"\n")?;
    write(game, "data/items.toml", &format!("[items.herb]\nname = \"Herb\"\n{items}"))
}

fn map(game: &Path, number: u32, (width, height): (usize, usize), events: &str) -> io::Result<()> {
    let rows = (".".repeat(width) + "\n").repeat(height);
    write(game, &format!("maps/m{number}.map"), &format!("ground grass\n[layer]\n{rows}"))?;
    write(game, &format!("maps/m{number}.yusha"), events)
}

/// Chests, and then people with a word to say, with room to walk between them.
fn clutter(chests: usize, people: usize) -> String {
    let one = |nth: usize| match format!("{},{}", 1 + nth % 20 * 2, 4 + nth / 20 * 2) {
        at if nth < chests => {
            format!("chest c{nth} at {at} with {}\n", ["herb", "10 gold"][nth % 2])
        }
        at => format!(
            "event p{nth} at {at}\n  sprite man\n  on talk\n    once\n      > Hello.\n    else\n      > Again?\n"
        ),
    };
    (0..chests + people).map(one).collect()
}

fn chests(game: &Path) -> io::Result<()> {
    begin(game, "")?;
    let toll = "event toll at 41,0\n  on step\n    if gold >= 500\n      ending\n";
    map(game, 0, (42, 30), &(clutter(200, 30) + toll))
}

fn saga(game: &Path) -> io::Result<()> {
    let keys = (0..STEPS).map(|step| format!("[items.key{step}]\nname = \"Key\"\nkey = true\n"));
    begin(game, &keys.collect::<String>())?;
    let (mut dice, mut events) = (Rng::new(1, 0), vec![clutter(4, 4); MAPS as usize]);
    let (mut doors, opened_by) = (vec![0; MAPS as usize], |map: u32| map * STEPS / MAPS);
    for map in 1..MAPS {
        let parent = map - 1 - dice.below(Roll::Script, map.min(8));
        doors[parent as usize] += 1;
        let x = 2 * doors[parent as usize];
        let lock =
            opened_by(map).checked_sub(1).map_or(String::new(), |step| format!(" needs key{step}"));
        let _ = writeln!(events[parent as usize], "door to{map} at {x},0 to m{map} 0,1{lock}");
        let _ = writeln!(events[map as usize], "door back at 0,0 to m{parent} {x},1");
    }
    for step in 0..STEPS {
        let map = dice
            .below(Roll::Script, (0..MAPS).filter(|&map| opened_by(map) <= step).count() as u32);
        let is_due = step.checked_sub(1).map_or("true".into(), |last| format!("done{last}"));
        let gift = if step + 1 == STEPS { "ending".into() } else { format!("give key{step}") };
        let at = format!("{},{}", 1 + step % 20 * 2, 8 + step / 20 * 2);
        let _ = writeln!(
            events[map as usize],
            "event sage{step} at {at}\n  sprite elder\n  on talk\n    if {is_due} and not done{step}\n      set done{step}\n      {gift}"
        );
    }
    (0..MAPS).try_for_each(|number| map(game, number, (42, 30), &events[number as usize]))
}

fn main() -> io::Result<()> {
    let folder = std::env::args_os()
        .nth(1)
        .ok_or_else(|| io::Error::other("name a folder to write into"))?;
    chests(&Path::new(&folder).join("chests"))?;
    saga(&Path::new(&folder).join("saga"))
}
