//! Commands that move people and the camera, start battles and change what the player may do.

use serde_json::Value;

use super::tree::Command;
use super::writer::{Done, Skip, Writer, malformed, pick, time};
use super::{Lookup, Owner};
use crate::Topic;
use crate::json::Json;
use crate::project::Table;

/// The most copies of maps that are made for changes of tileset and parallax.
const MOST_REDRAWINGS: usize = 1000;

pub const VEHICLES: [&str; 3] = ["boat", "ship", "airship"];

/// A direction as a number pad has it.
pub fn direction(number: &Value) -> Option<&'static str> {
    let words = [(2, "down"), (4, "left"), (6, "right"), (8, "up")];
    words.into_iter().find(|&(key, _)| key == number.int()).map(|(_, word)| word)
}

fn facing(number: &Value) -> String {
    direction(number).map(|word| format!(" facing {word}")).unwrap_or_default()
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn field(&mut self, command: &Command<'a>) -> Done {
        let p = command.p;
        let privilege =
            |allowed: bool, what| format!("{} {what}", if allowed { "allow" } else { "forbid" });
        let shown = |shown: bool, whom| format!("{} {whom}", if shown { "show" } else { "hide" });
        match command.code {
            134..=137 => self.does(privilege(
                p[0].on(),
                ["saving", "menu", "encounters", "order"][command.code as usize - 134],
            )),
            281 => self.does(privilege(!p[0].on(), "banners")),
            201 => self.on_the_field(|writer| writer.transfer(p)),
            202 => self.moor(p),
            203 => self.place(p),
            204 => self.scroll(p),
            205 => self.move_route(p),
            206 => {
                self.job.needs.vehicles = [true; 3];
                let call = self.job.lookup(Lookup::BoardOrLeave, "");
                self.does(format!("call {call}"))
            }
            211 => self.does(shown(p[0].on(), "hero")),
            214 => self.does("vanish"),
            216 => self.does(shown(!p[0].on(), "followers")),
            217 => self.does("gather"),
            282 => {
                let tileset = self.id(Table::Tilesets, &p[0]).map(|_| p[0].int())?;
                self.redraw((tileset, None))
            }
            284 => self.redraw((0, Some(p))),
            301 => self.battle(command),
            351 => self.on_the_field(|writer| writer.does("open menu")),
            352 => self.on_the_field(|writer| writer.does("open save")),
            _ => self.screen(command),
        }
    }

    /// Draws with another tileset or parallax whichever map the hero may be on.
    fn redraw(&mut self, look: (i32, Option<&'a Value>)) -> Done {
        let mut maps = super::stages::of(self.job, self.owner, look.1.is_some());
        maps.extend(self.destinations.iter().copied());
        if self.job.needs.redrawings.len() + maps.len() > MOST_REDRAWINGS {
            return Err(Skip::Unconverted(format!(
                "would take more than {MOST_REDRAWINGS} copies of maps"
            )));
        }
        for &map in &maps {
            let line = format!("redraw as {}", crate::maps::redrawing(self.job, map, look));
            match self
                .job
                .names
                .id(Table::MapInfos, map)
                .filter(|_| maps.len() > 1 || !matches!(self.owner, Owner::Event { .. }))
            {
                Some(id) => self.under(format!("if in {id}"), |writer| writer.line(line)),
                None => self.line(line),
            }
        }
        Ok(())
    }

    /// Writes what RPG Maker passes over during a battle.
    pub(super) fn on_the_field(&mut self, write: impl FnOnce(&mut Self) -> Done) -> Done {
        match self.owner {
            Owner::Troop => Err(Skip::Idle("is in a battle".into())),
            Owner::Common(number) if self.job.needs.in_battle.contains(&number) => {
                self.under("if not in battle", write)
            }
            _ => write(self),
        }
    }

    /// The index of a vehicle, which the game must then have.
    pub(super) fn vehicle(&mut self, index: &Value) -> Done<usize> {
        pick(&[0, 1, 2], index).inspect(|&index| self.job.needs.vehicles[index] = true)
    }

    /// A map and a cell, from the three parameters that start at `at`.
    fn location(&mut self, p: &Value, at: usize) -> Done<String> {
        let Some(map) = self.job.names.id(Table::MapInfos, p[at].int()) else {
            return Err(Skip::Unconverted(format!(
                "leads to map {}, which was not imported",
                p[at].int()
            )));
        };
        Ok(format!("{map} {}", self.job.cell(p[at].int(), &p[at + 1], &p[at + 2])))
    }

    fn transfer(&mut self, p: &Value) -> Done {
        let fade = p[5].int();
        if fade == 1 {
            self.line("fade out to white over 0.4");
        }
        if p[0].on() {
            let place = [1, 2, 3].map(|at| self.job.variable(p[at].int())).join(", ");
            let call = self.job.lookup(Lookup::Go { instant: fade > 0 }, &place);
            self.line(format!("call {call}"));
            if let Some(word) = direction(&p[4]) {
                self.line(format!("turn hero {word}"));
            }
        } else {
            let (place, instant) = (self.location(p, 1)?, if fade > 0 { " (instant)" } else { "" });
            self.line(format!("go {place}{}{instant}", facing(&p[4])));
            self.destinations.insert(p[1].int());
        }
        if fade == 1 {
            self.line("fade in over 0.4");
        }
        Ok(())
    }

    fn moor(&mut self, p: &Value) -> Done {
        let vehicle = self.vehicle(&p[0])?;
        let line = match p[1].on() {
            true => {
                let place = [2, 3, 4].map(|at| self.job.variable(p[at].int())).join(", ");
                format!("call {}", self.job.lookup(Lookup::Moor(vehicle), &place))
            }
            false => format!("place {} at {}", VEHICLES[vehicle], self.location(p, 2)?),
        };
        self.does(line)
    }

    fn place(&mut self, p: &Value) -> Done {
        let (who, facing) = (self.who(&p[0])?, facing(&p[4]));
        let cell = match (p[1].int(), self.owner) {
            (0, Owner::Event { map, .. }) => self.job.cell(map, &p[2], &p[3]),
            (0 | 1, _) => {
                // RPG Maker lets an event stand off the map, out of sight.
                let (x, y) = (self.operand(&p[1], &p[2]), self.operand(&p[1], &p[3]));
                let test = self.job.lookup(Lookup::IsOnMap, &format!("{x}, {y}"));
                return self.under(format!("if {test}"), |w| {
                    w.does(format!("place {who} at {x},{y}{facing}"))
                });
            }
            _ => {
                let other = self.who(&p[2])?;
                return self.under(format!("if {who}.x >= 0 and {other}.x >= 0"), |writer| {
                    writer.line(format!("let x = {other}.x"));
                    writer.line(format!("let y = {other}.y"));
                    writer.line(format!("place {other} at ({who}.x),{who}.y"));
                    writer.does(format!("place {who} at x,y{facing}"))
                });
            }
        };
        self.does(format!("place {who} at {cell}{facing}"))
    }

    fn scroll(&mut self, p: &Value) -> Done {
        let Some(word) = direction(&p[0]) else { return malformed() };
        let (cells, (x, y)) = (p[1].int().clamp(0, 10_000), self.scrolled.unwrap_or_default());
        let scrolled = match word {
            "left" => (x - cells, y),
            "right" => (x + cells, y),
            "up" => (x, y - cells),
            _ => (x, y + cells),
        };
        let to = if scrolled == (0, 0) { "back".into() } else { format!("{word} {cells}") };
        self.scrolled = Some(scrolled).filter(|&by| by != (0, 0));
        self.starts(
            format!("pan {to} over {}", time((cells * 256) >> p[2].int().clamp(1, 6))),
            &p[3],
        )
    }

    /// RPG Maker's camera follows the hero again as they walk. Ours stays until it is told.
    pub(super) fn release_camera(&mut self) {
        if self.scrolled.take().is_some() {
            self.line("meanwhile pan back");
        }
    }

    fn battle(&mut self, command: &Command<'a>) -> Done {
        let (p, number) = (command.p, command.p[1].int());
        let terms = match (p[2].on(), p[3].on()) {
            (false, false) => "",
            (true, false) => " (can flee)",
            (false, true) => " (can lose)",
            (true, true) => " (can flee, can lose)",
        };
        let troop = match p[0].int() {
            0 => self.job.find(Table::Troops, number).ok_or_else(|| number.to_string()),
            1 => Err(self.job.variable(number)),
            _ => Err(self.job.lookup(Lookup::RandomTroop, "")),
        };
        let line = match troop {
            Ok(troop) => format!("battle {troop}{terms}"),
            Err(number) if p[0].on() => {
                format!("call {}", self.job.lookup(Lookup::Fight(terms), &number))
            }
            Err(number) => {
                self.job.note(
                    Topic::Untidy,
                    format!(
                        "fights troop {number}, which has no enemies, so the party wins at once"
                    ),
                );
                for branch in &command.branches {
                    if branch.code == 601 {
                        self.commands(&branch.body)
                    } else {
                        self.dead("Otherwise:", &branch.body)
                    }
                }
                return Ok(());
            }
        };
        if let Err(Skip::Idle(why)) = self.on_the_field(|writer| writer.does(line)) {
            return Err(Skip::Unconverted(why));
        }
        let outcomes = command.branches.iter().filter(|branch| !branch.body.is_empty());
        for (index, branch) in outcomes.enumerate() {
            let outcome = ["won", "fled", "lost"][branch.code as usize - 601];
            self.block(
                format!("{}if {outcome}", if index > 0 { "else " } else { "" }),
                &branch.body,
            );
        }
        Ok(())
    }
}
