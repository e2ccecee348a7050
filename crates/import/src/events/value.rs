//! Switches and variables: setting them, and what conditions and operands can read.

use serde_json::Value;

use super::field::{VEHICLES, direction};
use super::tree::Command;
use super::writer::{Done, Skip, Writer, malformed, pick};
use super::{Lookup, Owner};
use crate::job::Job;
use crate::json::Json;
use crate::names::STATS;
use crate::project::Table;

/// RPG Maker's timer can stand at 0 and still be running, which its conditions ask.
const TIMING: &str = "timer_is_running";

/// A self switch's name.
pub fn letter(typed: &str) -> Option<&'static str> {
    ["a", "b", "c", "d"].into_iter().find(|letter| letter.eq_ignore_ascii_case(typed))
}

pub fn button(name: &str) -> Option<&'static str> {
    Some(match name {
        "ok" => "confirm",
        "cancel" | "escape" | "menu" => "cancel",
        "shift" => "dash",
        "pageup" => "page_up",
        "pagedown" => "page_down",
        _ => ["up", "down", "left", "right"].into_iter().find(|&word| word == name)?,
    })
}

impl Job<'_> {
    /// Someone on the map: -1 is the hero, 0 the running event, and the rest are events.
    pub fn who(&mut self, owner: Owner, number: i32) -> Option<String> {
        let who = match (owner, number) {
            (_, ..0) => return Some("hero".into()),
            (Owner::Event { map, event }, _) if number == 0 || number == event => {
                self.needs.moved.insert((map, event));
                return Some("me".into());
            }
            (_, 0) => return Some("me".into()),
            (Owner::Event { map, .. }, _) => (map, self.names.event(map, number)?.to_owned()),
            _ => {
                self.needs.numbered.insert((0, u16::try_from(number).ok()?.into()));
                (0, format!("event({number})"))
            }
        };
        self.needs.moved.insert((who.0, number));
        Some(who.1)
    }

    /// The way that someone faces, as a number.
    pub fn direction_of(&mut self, who: &str) -> String {
        self.lookup(Lookup::Keypad, &format!("{who} faces left, {who} faces right, {who} faces up"))
    }
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn variables(&mut self, command: &Command<'a>) -> Done {
        let p = command.p;
        let verb = |off: &Value| if off.on() { "clear" } else { "set" };
        match command.code {
            121 => {
                for flag in self.range(Table::Switches, p)? {
                    self.line(format!("{} {flag}", verb(&p[2])));
                }
                Ok(())
            }
            122 => self.assign(p),
            123 => {
                let letter = letter(p[0].text()).map_or_else(malformed, Ok)?;
                match self.owner {
                    Owner::Event { .. } => self.does(format!("{} my {letter}", verb(&p[1]))),
                    Owner::Common(_) => {
                        let call =
                            self.job.lookup(Lookup::SetOwn(letter), &(!p[1].on()).to_string());
                        self.does(format!("call {call}"))
                    }
                    Owner::Troop => {
                        Err(Skip::Idle("is in a troop, which has no self switches".into()))
                    }
                }
            }
            124 => {
                self.line(format!("{} {TIMING}", verb(&p[0])));
                self.does(if p[0].on() {
                    "stop timer".into()
                } else {
                    format!("start timer {}", p[1].int().max(0))
                })
            }
            _ => self.location_info(p),
        }
    }

    /// The switches or variables from the first parameter to the second.
    fn range(&mut self, table: Table, p: &Value) -> Done<Vec<&'a str>> {
        self.id(table, &p[0])?;
        Ok((p[0].int()..=p[1].int()).map_while(|number| self.job.find(table, number)).collect())
    }

    fn assign(&mut self, p: &Value) -> Done {
        let variables = self.range(Table::Variables, p)?;
        let value = match p[3].int() {
            0 => p[4].int().to_string(),
            1 => self.job.variable(p[4].int()),
            2 => format!("random({}, {})", p[4].int(), p[5].int()),
            3 => match self.game_data(p) {
                // What is not there reads as 0.
                Err(Skip::Idle(why)) => {
                    self.job.note(
                        crate::Topic::Untidy,
                        format!("Control Variables {why}, so it reads 0"),
                    );
                    "0".into()
                }
                value => value?,
            },
            _ => {
                let sign = pick(&["=", "+=", "-=", "*=", "/=", "%="], &p[2])?;
                let code = p[4].as_str().map_or_else(|| p[4].to_string(), str::to_owned);
                let foreign = || Skip::Foreign(format!("{} {sign} {code}", variables.join(", ")));
                self.translator().number(&code).ok_or_else(foreign)?
            }
        };
        for name in variables {
            let line = match pick(&['=', '+', '-', '*', '/', '%'], &p[2])? {
                '=' => format!("set {name} to {value}"),
                '+' => format!("add {value} to {name}"),
                '-' => format!("remove {value} from {name}"),
                sign => format!("set {name} to {name} {sign} {value}"),
            };
            self.line(line);
        }
        Ok(())
    }

    fn game_data(&mut self, p: &Value) -> Done<String> {
        let fact = |own: &[&'static str]| pick(&[own, &STATS, &["tp"]].concat(), &p[6]);
        Ok(match p[4].int() {
            kind @ 0..=2 => {
                let table = [Table::Items, Table::Weapons, Table::Armors][kind as usize];
                format!("count({})", self.id(table, &p[5])?)
            }
            3 => format!(
                "{}.{}",
                self.id(Table::Actors, &p[5])?,
                fact(&["level", "exp", "hp", "mp"])?
            ),
            4 => format!("enemy({}).{}", p[5].int() + 1, fact(&["hp", "mp"])?),
            5 => {
                let who = self.who(&p[5])?;
                match pick(&["x", "y", "direction", "screen x", "screen y"], &p[6])? {
                    "direction" => self.job.direction_of(&who),
                    "screen x" => self.job.lookup(Lookup::ScreenX, &format!("{who}.x")),
                    "screen y" => self.job.lookup(Lookup::ScreenY, &format!("{who}.y")),
                    axis => format!("{who}.{axis}"),
                }
            }
            6 => self.job.lookup(Lookup::HeroNumber, &(p[5].int() + 1).to_string()),
            7 => match p[5].int() {
                0 => self.job.lookup(Lookup::MapNumber, ""),
                _ => {
                    let readings = [
                        "",
                        "party.size",
                        "gold",
                        "steps",
                        "(ticks / 60)",
                        "timer",
                        "party.saves",
                        "party.battles",
                        "party.victories",
                        "party.escapes",
                    ];
                    pick(&readings, &p[5])?.into()
                }
            },
            _ => {
                return Err(Skip::Unconverted("reads the last action, which no script can".into()));
            }
        })
    }

    /// A number that is given outright or, if `indirect` is on, by a variable.
    pub(super) fn operand(&mut self, indirect: &Value, value: &Value) -> String {
        if indirect.on() { self.job.variable(value.int()) } else { value.int().to_string() }
    }

    fn location_info(&mut self, p: &Value) -> Done {
        let variable = self.id(Table::Variables, &p[0])?;
        let cell = match p[2].int() {
            2 => self.who(&p[3]).map(|who| format!("{who}.x, {who}.y"))?,
            _ => format!("{}, {}", self.operand(&p[2], &p[3]), self.operand(&p[2], &p[4])),
        };
        let function = match (p[1].int(), self.owner) {
            (0, _) => "tag",
            (1, Owner::Event { map, .. }) => {
                self.job.needs.searched.insert(map);
                "event_at"
            }
            (1, _) => {
                self.job.needs.numbers_all = true;
                "event_at"
            }
            (2..=5, _) => {
                return Err(Skip::Unconverted(
                    "reads a tile's number; give the tile a `tag` instead".into(),
                ));
            }
            _ => "region",
        };
        self.does(format!("set {variable} to {function}({cell})"))
    }

    pub(super) fn condition(&mut self, p: &Value) -> Done<String> {
        let unless =
            |off: &Value, test: String| if off.on() { format!("not {test}") } else { test };
        Ok(match p[0].int() {
            0 => unless(&p[2], self.job.flag(p[1].int())),
            1 => {
                let sign = pick(&["=", ">=", "<=", ">", "<", "!="], &p[4])?;
                format!("{} {sign} {}", self.job.variable(p[1].int()), self.operand(&p[2], &p[3]))
            }
            2 => match (self.owner, letter(p[1].text()).map_or_else(malformed, Ok)?) {
                (Owner::Event { .. }, letter) => unless(&p[2], format!("my {letter}")),
                (Owner::Common(_), letter) => {
                    unless(&p[2], self.job.lookup(Lookup::Own(letter), ""))
                }
                (Owner::Troop, _) => "false".into(),
            },
            3 => format!("{TIMING} and timer {} {}", pick(&[">=", "<="], &p[2])?, p[1].int()),
            4 => self.about_actor(p)?,
            5 if p[2].on() => {
                format!("enemy({}) has {}", p[1].int() + 1, self.id(Table::States, &p[3])?)
            }
            5 => format!("enemy({}).alive", p[1].int() + 1),
            6 => format!(
                "{} faces {}",
                self.who(&p[1])?,
                direction(&p[2]).map_or_else(malformed, Ok)?
            ),
            7 => format!("gold {} {}", pick(&[">=", "<=", "<"], &p[2])?, p[1].int()),
            8 => format!("has {}", self.id(Table::Items, &p[1])?),
            kind @ (9 | 10) => {
                let gear =
                    self.id(if kind == 9 { Table::Weapons } else { Table::Armors }, &p[1])?;
                if p[2].on() {
                    format!("has {gear} or party wears {gear}")
                } else {
                    format!("has {gear}")
                }
            }
            11 => {
                let button = button(p[1].text())
                    .ok_or_else(|| Skip::Foreign(format!("button {}", p[1].text())))?;
                format!("{} {button}", if p[2].on() { "pressed" } else { "held" })
            }
            12 => self
                .translator()
                .condition(p[1].text())
                .ok_or_else(|| Skip::Foreign(p[1].text().into()))?,
            13 => format!("riding {}", VEHICLES[self.vehicle(&p[1])?]),
            _ => return malformed(),
        })
    }

    fn about_actor(&mut self, p: &Value) -> Done<String> {
        let hero = self.id(Table::Actors, &p[1])?;
        let tests = [
            ("is a", Table::Classes),
            ("knows", Table::Skills),
            ("wears", Table::Weapons),
            ("wears", Table::Armors),
            ("has", Table::States),
        ];
        Ok(match p[2].int() {
            0 => format!("{hero} in party"),
            1 => format!("{hero}.name = {}", self.words(&p[3])),
            kind => {
                let (verb, table) = pick(&tests, &(kind - 2).into())?;
                format!("{hero} {verb} {}", self.id(table, &p[3])?)
            }
        })
    }

    /// A text in quotes.
    pub(super) fn words(&mut self, text: &Value) -> String {
        let lines: Vec<_> =
            text.text().lines().map(|line| super::text::phrase(self.job, line)).collect();
        super::text::in_quotes(&lines.join("\n"))
    }
}
