//! Times a tick and a frame of battles at 816×624, from the first command to the spoils.
//!
//! `cargo run --release -p yusha-ui --example battle_speed`

use std::time::{Duration, Instant};

use yusha_data::files::{Bundle, Layered};
use yusha_data::{Button, GameData};
use yusha_gfx::Canvas;
use yusha_rules::Buttons;
use yusha_ui::{Memory, Options, Play};

/// Frames spent at the first hero's commands.
const PONDERING: usize = 2000;

fn main() {
    println!("heroes enemies view   doing        frames  mean µs  median  p99 µs");
    for (heroes, enemies, view) in
        [(4, 3, "front"), (4, 3, "side"), (8, 16, "front"), (8, 16, "side")]
    {
        let (mut play, mut canvas) = (battle(heroes, enemies, view), Canvas::new(816, 624));
        let mut frame = |play: &mut Play, buttons| {
            let start = Instant::now();
            play.tick(buttons);
            play.draw(&mut canvas, 1.0);
            std::hint::black_box(canvas.pixels());
            start.elapsed()
        };
        let is_busy = |play: &Play| play.model().is_none_or(|(model, _)| model.busy);
        while is_busy(&play) {
            frame(&mut play, Buttons::NONE);
        }
        let commands = (0..PONDERING).map(|_| frame(&mut play, Buttons::NONE)).collect();
        // Down and right from Attack is Auto.
        for button in [Button::Down, Button::Right, Button::Confirm] {
            frame(&mut play, button.into());
        }
        let fighting =
            std::iter::from_fn(|| is_busy(&play).then(|| frame(&mut play, Buttons::NONE)))
                .collect();
        for (doing, times) in [("commands", commands), ("fighting", fighting)] {
            println!("{heroes:>6} {enemies:>7} {view:<6} {doing:<10} {}", summary(times));
        }
    }
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let [median, worst] = [50, 99].map(|percent| times[times.len() * percent / 100].as_micros());
    format!("{:>8} {:>8} {median:>7} {worst:>7}", times.len(), mean.as_micros())
}

fn battle(heroes: usize, enemies: usize, view: &str) -> Play {
    let party: Vec<_> = (0..heroes).map(|index| format!("hero_{index}")).collect();
    let rows = party.iter().zip(["hero", "warrior", "mage", "cleric"].iter().cycle()).map(
        |(id, sprite)| {
            let skills = if *sprite == "mage" { "[\"fire\"]" } else { "[]" };
            format!("heroes.{id} = {{ sprite = \"{sprite}\", level = 20, skills = {skills} }}\n")
        },
    );
    let troop: Vec<_> = ["wolf", "goblin", "slime"].into_iter().cycle().take(enemies).collect();
    let stats = "{ stats = { max_hp = 120, attack = 34 }, experience = 1 }";
    let own = Bundle::from_text(&format!(
        "=== game.toml\nid = \"timing\"\ntitle = \"Timing\"\nstart = \"here\"\n\
         screen = {{ width = 816, height = 624 }}\nparty.heroes = {party:?}\nbattle.view = \"{view}\"\n\
         === data/all.toml\n{}troops.foes.enemies = {troop:?}\n\
         enemies = {{ wolf = {stats}, goblin = {stats}, slime = {stats} }}\n\
         skills.fire = {{ mp = 8, damage = 30, target = \"all_enemies\", animation = \"fire\" }}\n\
         === maps/here.map\n[legend]\nS = grass @start\n[layer]\nS\n\
         === maps/here.yusha\non enter\n  battle foes\n",
        rows.collect::<String>()
    ));
    let loaded = GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) });
    let game = loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()));
    let options = Options { at: Some(game.start), ..Options::default() };
    Play::new(game, Box::new(Memory::default()), options)
}
