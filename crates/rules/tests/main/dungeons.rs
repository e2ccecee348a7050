//! Generated floors and walking in first person.

use std::collections::BTreeSet;
use std::sync::Arc;

use yusha_data::dungeon::{Plan, Purpose};
use yusha_data::{Area, Button, Dir, GameData, Pos};
use yusha_rules::dungeon::Floor;
use yusha_rules::field::TURN_TICKS;
use yusha_rules::*;

use crate::rig::{Rig, files, game};

const KEYS: &str = "=== data/keys.toml\n[items.iron]\nkey = true\n[items.brass]\nkey = true\n[items.bone]\nkey = true";
const VAULT: &str = "  room vault\n    \"#####\"\n    \"#.a.#\"\n    \"##.##\"\n    a = @altar\n";
const HALL: &str = "  room hall\n    \"#.####\"\n    \"#.....\"\n    \".....#\"\n    \"###.##\"\n";
const LOOT: &str = "  chests 2\n    herb\n    10 to 50 gold 3\n";

/// A game whose first map has a door to the dungeon `crypt`.
fn dungeon(lines: &str) -> Arc<GameData> {
    let crypt = format!(
        "door down at 1,0 to crypt\n=== maps/crypt.yusha\ndungeon exit here\n{lines}\n{KEYS}"
    );
    game(&files("S. ..", &crypt))
}

fn entered(game: &Arc<GameData>, seed: u64) -> Rig {
    let mut rig = Rig::of(game.clone(), seed);
    rig.visit("down");
    assert_eq!(rig.map(), "crypt");
    rig
}

fn walls(rig: &Rig) -> Vec<bool> {
    rig.world.layout().terrain.cells.iter().map(|cell| cell.is_solid()).collect()
}

/// Plays a floor cell by cell, knowing nothing of how it was made. Gives what is wrong with it.
fn broken_promise(plan: &Plan, floor: &Floor) -> Option<String> {
    let terrain = &floor.layout.terrain;
    let spots: Vec<_> =
        plan.pieces.iter().map(|piece| floor.locate(plan, piece.area.corner)).collect();
    let mut things = vec![None; terrain.cells.len()];
    for (piece, &at) in plan.pieces.iter().zip(&spots) {
        let stands =
            piece.purpose.takes_nook() || matches!(piece.purpose, Purpose::Lock(_) | Purpose::Door);
        match at {
            None if matches!(piece.purpose, Purpose::Door | Purpose::Roamer) => {}
            None => return Some(format!("{} is nowhere", piece.key)),
            Some(at) if stands && things[terrain.index(at)].replace(&piece.purpose).is_some() => {
                return Some(format!("{} shares its cell", piece.key));
            }
            Some(_) => {}
        }
    }
    // Everything in reach is explored before the next lock is opened, the last lock first.
    let mut reached = vec![false; terrain.cells.len()];
    let mut edge = vec![floor.spot(plan, &Purpose::Start)?];
    let locks =
        plan.pieces.iter().filter(|piece| matches!(piece.purpose, Purpose::Lock(_))).count();
    for next in (0..locks).rev().map(Some).chain([None]) {
        while let Some(at) = edge.pop() {
            for to in Dir::STRAIGHT.map(|dir| at.step(dir)) {
                if !terrain.cell(to).is_solid()
                    && !std::mem::replace(&mut reached[terrain.index(to)], true)
                {
                    edge.extend(
                        matches!(things[terrain.index(to)], None | Some(Purpose::Door))
                            .then_some(to),
                    );
                }
            }
        }
        let Some(lock) = next else { break };
        let has = |purpose| floor.spot(plan, &purpose).is_some_and(|at| reached[terrain.index(at)]);
        if !has(Purpose::Key(lock)) || !has(Purpose::Lock(lock)) {
            return Some(format!("lock {lock} cannot be opened"));
        }
        if has(lock.checked_sub(1).map_or(Purpose::StairsDown, Purpose::Key)) {
            return Some(format!("there is a way round lock {lock}"));
        }
        edge.extend(floor.spot(plan, &Purpose::Lock(lock)));
    }
    let mut cells =
        Area { corner: Pos::default(), width: terrain.width, height: terrain.height }.cells();
    cells
        .find(|&at| terrain.cell(at).is_solid() == reached[terrain.index(at)])
        .map(|at| format!("{at} is cut off"))
}

fn assert_promise(lines: &str, seeds: std::ops::Range<u64>) {
    let game = dungeon(lines);
    for plan in game.maps.iter().filter_map(|(_, map)| map.plan.as_ref()) {
        for seed in seeds.clone() {
            let fault = broken_promise(plan, &Floor::generate(&game, plan, seed));
            assert_eq!(fault, None, "seed {seed}, floor {} of:\n{lines}", plan.depth);
        }
    }
}

fn ten_thousand_seeds(style: &str) {
    let settings =
        "  size 15,15\n  beyond here\n  lock iron\n  lock brass\n  doors 3\n  shortcuts 40%\n";
    assert_promise(&format!("first person\ngenerate {style}\n{settings}{LOOT}"), 0..10_000);
}

#[test]
fn ten_thousand_mazes_keep_the_promise() {
    ten_thousand_seeds("maze");
}

#[test]
fn ten_thousand_floors_of_rooms_keep_the_promise() {
    ten_thousand_seeds("rooms");
}

#[test]
fn the_promise_holds_for_every_kind_of_plan() {
    let locks = "  lock iron\n  lock brass\n  lock bone\n";
    let people =
        "event monk\n  sprite monk\nenemy lurker with slimes\nevent pit\n  on step\n    go here\n";
    for view in ["first person\n", ""] {
        for style in ["maze", "rooms"] {
            for settings in [
                format!("  floors 2\n{locks}{LOOT}{VAULT}{HALL}  doors 6\n{people}"),
                format!("  shortcuts 100%\n  beyond here\n{locks}{HALL}"),
                format!("  lock iron\n{LOOT}"),
                "  size 7,90\n  beyond here\n  lock iron\n".to_owned(),
                "  size 8,10\n".to_owned(),
            ] {
                assert_promise(&format!("{view}generate {style}\n{settings}"), 0..40);
            }
        }
    }
}

#[test]
fn a_dungeon_is_played_down_to_its_last_stairs() {
    for view in ["first person\n", ""] {
        let game = dungeon(&format!(
            "{view}generate rooms\n  floors 2\n  beyond here\n  lock iron\n  lock brass\n{LOOT}"
        ));
        let mut rig = entered(&game, 3);
        for floor in ["crypt", "crypt_2"] {
            assert_eq!(rig.map(), floor);
            assert_eq!(
                rig.world.check(&Command::WalkTo(rig.goal("stairs_down"))),
                Err(Refusal::NoWay)
            );
            assert_eq!(rig.visit("lock_2").read(), ["Locked"]);
            for thing in ["key_2", "lock_2", "key_1", "lock_1", "chest_1", "chest_2"] {
                rig.visit(thing).read();
                assert!(rig.flag(&format!("{floor}.{thing}.opened")), "{thing}");
            }
            assert_eq!((rig.count("iron"), rig.count("brass")), (0, 0));
            rig.visit("stairs_down");
        }
        assert_eq!(rig.map(), "here");
    }
}

#[test]
fn a_fixed_floor_stays_and_a_fresh_one_is_new_on_each_visit() {
    for (seed, is_fixed) in [("seed 7", true), ("seed none", false)] {
        let game = dungeon(&format!("generate maze\n  {seed}\n{LOOT}"));
        let mut rig = entered(&game, 1);
        let first = walls(&rig);
        assert_eq!(walls(&entered(&game, 2)) == first, is_fixed);
        rig.visit("chest_1").read();
        rig.visit("stairs_up").visit("down");
        assert_eq!((walls(&rig) == first, rig.flag("crypt.chest_1.opened")), (is_fixed, is_fixed));
    }
}

#[test]
fn the_way_back_up_a_fresh_floor_is_not_locked() {
    let game =
        dungeon("first person\ngenerate maze\n  floors 2\nfloor 1\n  lock iron\n  lock brass");
    for seed in 0..10 {
        let mut rig = entered(&game, seed);
        for thing in ["key_2", "lock_2", "key_1", "lock_1", "stairs_down", "stairs_up", "stairs_up"]
        {
            rig.visit(thing).read();
        }
        assert_eq!(rig.map(), "here");
    }
}

#[test]
fn stairs_that_lead_to_their_own_floor_make_a_new_one() {
    let mut rig = entered(&dungeon("generate maze\n  beyond crypt"), 1);
    let first = walls(&rig);
    assert_ne!(walls(rig.visit("stairs_down")), first);
}

#[test]
fn loot_follows_its_table_and_a_reload_does_not_roll_it_again() {
    let game = dungeon(&format!("generate maze\n  size 20,24\n{LOOT}"));
    let mut found = Vec::new();
    for seed in 0..60 {
        let mut rig = entered(&game, seed);
        let (mut again, _) = rig.reload_in(game.clone());
        let gold = rig.world.party().gold();
        assert_eq!(rig.visit("chest_1").read(), again.visit("chest_1").read());
        found.push(rig.world.party().gold() - gold);
        assert_eq!(rig.count("herb") == 1, found.last() == Some(&0));
    }
    let herbs = found.iter().filter(|&&gold| gold == 0).count();
    assert!((6..=26).contains(&herbs), "{found:?}");
    assert!(found.iter().all(|gold| *gold == 0 || (10..=50).contains(gold)));
    assert!(found.iter().collect::<BTreeSet<_>>().len() > 15);
}

#[test]
fn a_save_holds_the_cells_and_the_chart() {
    let lines = format!("first person\ngenerate rooms\n{LOOT}{VAULT}sign altar \"Old.\"");
    let mut rig = entered(&dungeon(&lines), 5);
    assert_eq!(rig.visit("altar").read(), ["Old."]);
    let (loaded, losses) = rig.reload_in(dungeon(&lines));
    assert_eq!((loaded.world.hash(), losses), (rig.world.hash(), vec![]));

    // Other settings would generate another floor, but the party is on this one.
    let (loaded, losses) = rig.reload_in(dungeon(&lines.replace("rooms", "maze\n  seed 9")));
    assert_eq!((walls(&loaded), loaded.at()), (walls(&rig), rig.at()));
    assert_eq!(losses, [Loss::Forgotten("crypt.door_5.opened".into())], "a maze has no doors");

    let (mut loaded, losses) = rig.reload_in(dungeon(&lines.replace("chests 2", "chests 3")));
    assert_eq!(losses, [Loss::Moved]);
    assert_eq!(loaded.visit("chest_3").read().len(), 1);
}

#[test]
fn scripts_name_the_places_of_a_generated_floor() {
    let lines =
        format!("generate rooms\n{VAULT}event monk\n  sprite monk\n  on talk\n    go crypt.altar");
    let mut rig = entered(&dungeon(&lines), 1);
    let (x, y) = rig.visit("monk").at();
    let is_wall = |x, y| rig.world.layout().terrain.cell(Pos::new(x, y)).is_solid();
    assert_eq!(
        [(-2, 0), (-1, 0), (1, 0), (2, 0), (0, -1), (0, 1)].map(|by| is_wall(x + by.0, y + by.1)),
        [true, false, false, true, true, false]
    );
}

fn hall(script: &str) -> Rig {
    let mut rig = Rig::new("##### #...# #.S.# #...# #####", &format!("first person\n{script}"));
    rig.tap(Button::Left).tap(Button::Left);
    assert_eq!(facing(&rig), Dir::Up);
    rig
}

fn facing(rig: &Rig) -> Dir {
    rig.world.field().hero().facing
}

#[test]
fn first_person_steps_go_by_the_way_that_the_hero_faces() {
    let moves = [
        (Button::Up, (2, 1)),
        (Button::Down, (2, 3)),
        (Button::PageUp, (1, 2)),
        (Button::PageDown, (3, 2)),
    ];
    for (button, cell) in moves {
        let mut rig = hall("");
        assert_eq!((rig.tap(button).at(), facing(&rig)), (cell, Dir::Up));
    }
    let mut rig = hall("");
    assert_eq!((rig.tap(Button::Right).at(), facing(&rig)), ((2, 2), Dir::Right));
    assert_eq!(rig.tap(Button::Up).tap(Button::Up).at(), (3, 2));
    assert!(rig.events.iter().any(|event| matches!(event, Event::Bump)));
}

#[test]
fn a_held_turn_is_even_and_a_tap_during_a_step_is_kept() {
    let mut rig = hall("");
    assert_eq!(facing(rig.hold(Button::Right, 2 * usize::from(TURN_TICKS))), Dir::Down);
    assert_eq!(facing(rig.hold(Button::Right, 1)), Dir::Left);
    rig.run_on()
        .hold(Button::Up, 3)
        .hold(Buttons::from(Button::Up) | Button::Right, 2)
        .hold(Button::Up, 30);
    assert_eq!((rig.at(), facing(&rig)), ((1, 1), Dir::Up));
}

#[test]
fn side_steps_set_off_events_and_encounters_and_turns_do_not() {
    let mut rig = hall("event trap at 1,2\n  on step\n    add 1 to sprung");
    assert_eq!(rig.tap(Button::PageUp).tap(Button::Left).tap(Button::Left).number("sprung"), 1);
    let mut rig = hall("encounters every 2 steps\n  slimes");
    assert!(!rig.hold(Button::Left, 600).in_battle());
    assert!(
        [Button::PageUp, Button::PageDown]
            .repeat(20)
            .into_iter()
            .any(|side| rig.tap(side).in_battle())
    );
}

#[test]
fn the_chart_fills_in_and_stops_at_a_shut_gate() {
    let mut rig = Rig::new("########### #S........# ###########", "first person\ngate bars at 4,1");
    let last_seen = |rig: &Rig| (0..11).rfind(|&x| rig.world.chart().unwrap().has(Pos::new(x, 1)));
    assert_eq!(last_seen(&rig), Some(2));
    assert_eq!(last_seen(rig.tap(Button::Left)), Some(4));
    assert_eq!(
        (rig.tap(Button::Up).tap(Button::Up).tap(Button::Up).at(), last_seen(&rig)),
        ((3, 1), Some(8))
    );
    assert_eq!(rig.world.frontier(), Some(Pos::new(8, 1)));
}

#[test]
fn an_errand_opens_the_gates_on_its_way_but_not_the_locks() {
    let gates = "gate a at 1,0\ngate b at 3,0\nsign far at 4,0 \"Far.\"\ngate c at 0,1 needs letter\nsign shut at 0,2 \"No.\"";
    let mut rig = Rig::new("S.... .#### .####", gates);
    assert_eq!(rig.world.check(&Command::WalkTo(rig.goal("shut"))), Err(Refusal::NoWay));
    assert_eq!(rig.visit("far").read(), ["Far."]);
}
