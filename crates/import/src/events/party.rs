//! Commands that change the party, its heroes and the enemies, and shops.

use serde_json::Value;
use yusha_data::limits;

use super::Owner;
use super::tree::Command;
use super::writer::{Done, Skip, Writer, pick};
use crate::Topic;
use crate::json::Json;
use crate::names::STATS;
use crate::project::Table;
use crate::toml::{Row, quoted};

/// What stands in a line for whoever it is about.
const WHOM: &str = "\0";
const GOODS: [Table; 3] = [Table::Items, Table::Weapons, Table::Armors];

impl<'a> Writer<'_, 'a> {
    pub(super) fn party(&mut self, command: &Command<'a>) -> Done {
        let p = command.p;
        match command.code {
            125 => {
                let (adds, amount) = self.amount(p, 0);
                self.does(format!("{} {amount} gold", if adds { "give" } else { "take" }))
            }
            126..=128 => self.goods(GOODS[command.code as usize - 126], p),
            302 => self.shop(command),
            311..=318 | 326 => {
                let line = self.change(command.code, p, 2)?;
                self.for_actors(p, &line)
            }
            331..=335 | 342 => {
                let as_actors =
                    [311, 312, 313, 314, 335].get(command.code as usize - 331).unwrap_or(&326);
                let line = self.change(*as_actors, p, 1)?;
                self.does(line.replace(WHOM, &enemy(&p[0])))
            }
            336 => {
                let into = self.id(Table::Enemies, &p[1])?;
                self.does(format!("transform {} into {into}", enemy(&p[0])))
            }
            337 => {
                let whom = if p[2].on() { "enemies".into() } else { enemy(&p[0]) };
                self.effect(&p[1], &whom, &true.into())
            }
            339 => self.force(p),
            340 => self.does("end battle"),
            129 | 303 | 319..=322 | 324 | 325 => self.actor(command.code, p),
            _ => self.screen(command),
        }
    }

    /// Whether the three parameters from `at` add or take away, and how much.
    fn amount(&mut self, p: &Value, at: usize) -> (bool, String) {
        let amount = self.operand(&p[at + 1], &p[at + 2]);
        match amount.strip_prefix('-') {
            Some(size) => (p[at].on(), size.into()),
            None => (!p[at].on(), amount),
        }
    }

    fn goods(&mut self, table: Table, p: &Value) -> Done {
        let (item, (adds, amount)) = (self.id(table, &p[0])?, self.amount(p, 1));
        if !adds && table != Table::Items && p[4].on() {
            self.under(format!("if count({item}) < {amount}"), |w| {
                w.line(format!("unequip party {item}"))
            });
        }
        let amount = if amount == "1" { String::new() } else { amount + " " };
        self.does(format!("{} {amount}{item}", if adds { "give" } else { "take" }))
    }

    /// A change that heroes and enemies share, whose own parameters start at `at`.
    fn change(&mut self, code: i32, p: &Value, at: usize) -> Done<String> {
        let mut counted = |verbs: [&str; 2], at, what: &str| {
            let (adds, amount) = self.amount(p, at);
            format!("{} {WHOM} {amount} {what}", verbs[usize::from(!adds)])
        };
        let (gauge, growth, removes) = (["heal", "hurt"], ["raise", "lower"], p[at].on());
        Ok(match code {
            311 => {
                counted(gauge, at, if removes && p[at + 3].on() { "hp (can fall)" } else { "hp" })
            }
            312 => counted(gauge, at, "mp"),
            326 => counted(gauge, at, "tp"),
            315 => counted(growth, at, "exp"),
            316 => counted(growth, at, "level"),
            317 => counted(growth, at + 1, pick(&STATS, &p[at])?),
            313 => {
                let verb = if removes { "cure" } else { "inflict" };
                format!("{verb} {} on {WHOM}", self.id(Table::States, &p[at + 1])?)
            }
            318 => {
                let verb = if removes { "unteach" } else { "teach" };
                format!("{verb} {WHOM} {}", self.id(Table::Skills, &p[at + 1])?)
            }
            335 => format!("reveal {WHOM}"),
            _ => format!("heal {WHOM}"),
        })
    }

    /// Writes a line for one actor, for the party, or for whichever actor a variable holds.
    fn for_actors(&mut self, p: &Value, line: &str) -> Done {
        if !p[0].on() {
            let whom = if p[1].on() { self.id(Table::Actors, &p[1])? } else { "party" };
            return self.does(line.replace(WHOM, whom));
        }
        let variable = self.job.variable(p[1].int());
        self.under(format!("if {variable} = 0"), |writer| writer.line(line.replace(WHOM, "party")));
        for (number, hero) in self.job.named(Table::Actors) {
            self.under(format!("else if {variable} = {number}"), |w| {
                w.line(line.replace(WHOM, hero))
            });
        }
        Ok(())
    }

    fn actor(&mut self, code: i32, p: &Value) -> Done {
        let (hero, row) =
            (self.id(Table::Actors, &p[0])?, self.job.project.row(Table::Actors, p[0].int()));
        let line = match code {
            129 if p[1].on() => format!("leave {hero}"),
            129 => {
                if p[2].on() {
                    self.line(format!("reset {hero}"));
                }
                format!("join {hero}")
            }
            303 => format!(
                "ask name of {hero} up to {}",
                p[1].int().clamp(1, limits::NAME_LENGTH as i32)
            ),
            319 if p[2].on() => {
                let table = if p[1] == 1 { Table::Weapons } else { Table::Armors };
                format!("equip {hero} {}", self.id(table, &p[2])?)
            }
            319 => format!("unequip {hero} slot {}", self.id(Table::EquipTypes, &p[1])?),
            320 => format!("change {hero} name to {}", self.words(&p[1])),
            321 => {
                if !p[2].on() {
                    self.job.note(Topic::Different, "Change Class keeps the hero's level");
                }
                format!("change {hero} class to {}", self.id(Table::Classes, &p[1])?)
            }
            322 => {
                let parts = [
                    ("face", self.job.face(p[3].text(), p[4].int())),
                    ("battler", self.job.battler(p[5].text())),
                ];
                for (part, art) in parts.into_iter().filter_map(|(part, art)| Some((part, art?))) {
                    self.line(format!("change {hero} {part} to {art}"));
                }
                format!(
                    "change {hero} sprite to {}",
                    self.job.sprite_or_blank(p[1].text(), p[2].int())
                )
            }
            _ => {
                let (nickname, profile) =
                    if code == 324 { (&p[1], &row["profile"]) } else { (&row["nickname"], &p[1]) };
                let both = format!("{}\n{}", nickname.text(), profile.text());
                format!("change {hero} description to {}", self.words(&both.trim().into()))
            }
        };
        self.does(line)
    }

    fn force(&mut self, p: &Value) -> Done {
        let is_actor = p[0].on();
        let user = match is_actor {
            true if p[1].on() => self.id(Table::Actors, &p[1])?.into(),
            true => "party".into(),
            false => enemy(&p[1]),
        };
        let (skill, scope) = (
            self.id(Table::Skills, &p[2])?,
            self.job.project.row(Table::Skills, p[2].int())["scope"].int(),
        );
        let side = if is_actor == (scope == 1) { "enemy" } else { "member" };
        let target = match p[3].int() {
            index @ 0.. if matches!(scope, 1 | 7 | 9 | 12) => format!(" on {side}({})", index + 1),
            _ => String::new(),
        };
        self.does(format!("force {user} to use {skill}{target}"))
    }

    fn shop(&mut self, command: &Command<'a>) -> Done {
        let mut goods = Vec::new();
        for ware in [command.p].iter().chain(&command.more) {
            let Some(item) = self.job.id(pick(&GOODS, &ware[0])?, ware[1].int()) else { continue };
            goods.push(match ware[2].on() {
                true => format!("{{ item = {}, price = {} }}", quoted(item), ware[3].int().max(0)),
                false => quoted(item),
            });
        }
        let mut row = Row::default();
        if goods.is_empty() {
            row.set("goods", "[]")
        } else {
            row.list("goods", &goods)
        };
        row.unless("buys", !command.p[4].on(), true);
        let names = self.job.names;
        let name = match self.owner {
            Owner::Event { map, event } => {
                [names.id(Table::MapInfos, map), names.event(map, event)]
                    .map(Option::unwrap_or_default)
                    .join(" ")
            }
            Owner::Common(number) => {
                names.id(Table::CommonEvents, number).unwrap_or_default().into()
            }
            Owner::Troop => return Err(Skip::Idle("is in a battle".into())),
        };
        let needs = &mut self.job.needs;
        let id =
            needs.shops.entry(row.lines()).or_insert_with(|| needs.shop_ids.claim(&name, "shop"));
        let line = format!("shop {id}");
        self.on_the_field(|writer| writer.does(line))
    }
}

/// An enemy by its index in the troop, or all of them.
fn enemy(index: &Value) -> String {
    if index.int() < 0 { "enemies".into() } else { format!("enemy({})", index.int() + 1) }
}
