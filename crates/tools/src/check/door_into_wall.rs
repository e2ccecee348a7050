//! `door-into-wall`: a door, a `go` or the start that puts the party where it cannot stand.

use std::collections::HashMap;

use yusha_data::map::{Location, Trigger};
use yusha_data::script::{Destination, Expr, FieldOp, Op, SceneOp, Who};
use yusha_data::{Diagnostic, Dir, GameData, Pos, Spot};

use super::{Subject, flow};

/// The cell of a destination whose numbers are written out.
pub(super) fn cell_of(to: &Destination) -> Option<Pos> {
    if let (&Expr::Number(x), &Expr::Number(y)) = (&to.x, &to.y) {
        Some(Pos::new(x, y))
    } else {
        None
    }
}

/// Whether an op takes the party off its cell, so that it was only there for a scene.
fn carries_on(op: &Op) -> bool {
    matches!(
        op,
        Op::Field(
            FieldOp::Go(_)
                | FieldOp::Place(Who::Hero, _)
                | FieldOp::Move(Who::Hero, _)
                | FieldOp::Board(_)
        ) | Op::Scene(SceneOp::Ending { .. } | SceneOp::GameOver)
    )
}

/// What the party would be standing in, unless something makes that right.
fn obstacle(game: &GameData, to: Location) -> Option<&'static str> {
    let (map, terrain) = (&game.maps[to.map], game.maps[to.map].terrain());
    let cell = Some(terrain.cell(to.pos)).filter(|cell| cell.is_solid())?;
    let has_way_out =
        Dir::STRAIGHT.into_iter().any(|dir| !terrain.cell(to.pos.step(dir)).is_solid());
    let is_excused = game.vehicles.iter().any(|(_, vehicle)| cell.floats(vehicle.craft))
        || flow::events_of(game, map).chain(flow::global_events(game)).any(|(_, event)| {
            let is_here = event.area.is_some_and(|area| area.contains(to.pos));
            event.variants.iter().any(|variant| {
                let is_door = variant.on_contact().is_some();
                let scenes = [Trigger::Enter, Trigger::Auto, Trigger::Parallel]
                    .map(|trigger| variant.on(trigger));
                is_here && (variant.look.bridge || is_door && has_way_out)
                    || event.map.is_some()
                        && flow::ops(game, scenes.into_iter().flatten()).any(carries_on)
            })
        });
    (!is_excused).then_some(if cell.boat || cell.ship { "water" } else { "a wall" })
}

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    let (game, mut found) = (&**subject.game, Vec::new());
    let mut check = |to: Location, spot: &dyn Fn() -> Spot| {
        if let Some(obstacle) = obstacle(game, to) {
            let message = format!(
                "this puts the party in {obstacle}, at {} of `{}`",
                to.pos,
                game.maps.key(to.map)
            );
            let help = format!(
                "the nearest open cell is {}",
                game.maps[to.map].terrain().nearest_open(to.pos)
            );
            found.push(Diagnostic::warning("door-into-wall", &spot(), message).help(help));
        }
    };
    check(game.start, &|| {
        subject.index.noted("start").cloned().unwrap_or_else(|| Spot::file("game.toml"))
    });
    for (id, map) in game.maps.iter() {
        for (kind, to) in [("town", map.settings.town), ("dungeon", map.settings.exit)] {
            if let Some((to, spot)) =
                to.zip(subject.index.noted(&format!("maps.{}.{kind}", game.maps.key(id))))
            {
                check(to, &|| spot.clone());
            }
        }
    }
    // Bare numbers mean the map that the hero is on: the event's own, until its script has left it.
    let scripts = game
        .events
        .iter()
        .flat_map(|(_, event)| flow::scripts_of(event).map(|script| (script, event.map)));
    let homes: HashMap<_, _> = scripts.collect();
    let leaves = |op: &Op| matches!(op, Op::Field(FieldOp::Go(to)) if to.map.is_some());
    let leaving = flow::leading_to(game, leaves);
    for (id, script) in game.scripts.iter() {
        let home = || homes.get(&id).copied().flatten().filter(|_| !leaving.contains(&id));
        for (at, op) in script.ops.iter().enumerate() {
            let Op::Field(FieldOp::Go(to) | FieldOp::Place(Who::Hero, to)) = op else { continue };
            let Some((map, pos)) = to
                .map
                .or_else(home)
                .zip(cell_of(to))
                .filter(|&(map, pos)| game.maps[map].terrain().cell(pos).is_solid())
            else {
                continue;
            };
            let mut later = flow::onward(&script.ops, at + 1, |_| false)
                .into_iter()
                .filter(|&next| next != at)
                .filter_map(|next| script.ops.get(next));
            if !later.any(|op| carries_on(op) || flow::ops(game, flow::callee(op)).any(carries_on))
            {
                check(Location { map, pos, facing: None }, &|| subject.op(id, at));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::check::rig::{assert_finds, event, map, problems};

    #[track_caller]
    fn check(here: &str, hall: &str, expected: &[&str]) {
        assert_finds(
            "door-into-wall",
            &format!("{here}{}=== maps/hall.yusha\n{hall}", map("hall", "#### #.~# ####")),
            expected,
        );
    }

    #[test]
    fn doors_scripts_exits_and_the_start() {
        check("door in at 1,1 to hall 0,1", "", &["here.yusha:1 the nearest open cell is 1,1"]);
        check(&event("talk", "go hall 2,1"), "", &["here.yusha:3 in water, at 2,1 of `hall`"]);
        check("door in at 1,1 to hall 2,1", "airship kite at 1,1", &["here.yusha:1 in water"]);
        check("dungeon exit hall 3,0", "", &["here.yusha:1"]);
        check("", "event stuck at 1,1\n  on talk\n    go 0,0", &["hall.yusha:3"]);
        assert_finds(
            "door-into-wall",
            "place start at 0,0\n=== maps/here.map\n[legend]\n# = stone_wall\n. = grass\n[layer]\n#.",
            &["game.toml:3"],
        );
    }

    #[test]
    fn doorways_bridges_boats_and_scenes_are_places_to_arrive() {
        check("door in at 1,1 to hall 1,0", "door out at 1,0 to here", &[]);
        check("door in at 1,1 to hall 2,1", "event plank at 2,1\n  bridge", &[]);
        check("door in at 1,1 to hall 2,1", "boat skiff at 2,1", &[]);
        check(&event("talk", "go hall 0,0\n> Meanwhile...\ngo here"), "", &[]);
        check("door in at 1,1 to hall 0,0", "on enter\n  > Meanwhile...\n  go here", &[]);
    }

    #[test]
    fn a_door_off_the_map_does_not_load() {
        assert_eq!(problems("door in at 1,1 to here 9,9", &[])[0].code, "off-map");
    }
}
