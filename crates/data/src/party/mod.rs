//! Heroes and all that they have and do: stats, classes, skills, items, states and traits.

mod action;
mod curve;
mod effect;
mod hero;
mod item;
mod percent;
mod rules;
mod sheet;
mod skill;
mod state;
mod terms;
mod traits;

pub use action::{Action, Damage, Elemental, Flow, Nature, Target};
pub use curve::Curve;
pub use effect::{Deed, Effect, Gauge};
pub use hero::{Class, Hero, Look, Talents};
pub use item::{Gear, Item};
pub use percent::Percent;
pub use rules::PartyRules;
pub use sheet::{Sheet, Slot, Stats, Values};
pub use skill::Skill;
pub use state::{Expiry, Restriction, State};
pub use terms::{Element, GearSlot, GearType, SkillType, Stat};
pub use traits::{Ability, Rate, Traits};

use crate::battle::{BattleRules, Enemy, Troop};
use crate::toml::{Fields, Node, Tables, Value};
use crate::{Art, Diagnostic, Id, Kind, Loader, Shop, Source, Table, limits};

macro_rules! kinds {
    ($($kind:ident in $table:literal is $name:literal,)*) => {
        $(impl Kind for $kind {
            const NAME: &'static str = $name;
        })*

        /// Makes the ids of every table of the party and of battles known.
        pub(crate) fn declare(tables: &Tables) {
            $(tables.declare::<$kind>($table);)*
        }
    };
}

kinds! {
    Stat in "stats" is "stat",
    Element in "elements" is "element",
    GearSlot in "slots" is "slot",
    GearType in "gear_types" is "gear type",
    SkillType in "skill_types" is "skill type",
    State in "states" is "state",
    Skill in "skills" is "skill",
    Item in "items" is "item",
    Class in "classes" is "class",
    Hero in "heroes" is "hero",
    Enemy in "enemies" is "enemy",
    Troop in "troops" is "troop",
    Shop in "shops" is "shop",
}

/// Puts the engine's own rows before a game's, so that the fixed ids come first.
pub(crate) fn add_defaults(loader: &Loader, files: &mut Vec<Node>) {
    let lacks = |kind: &str| {
        let mut tables = files.iter().flat_map(|file| Value::root(loader, file).entries());
        !tables.any(|table| table.key() == kind && table.is_table() && table.entries().len() > 0)
    };
    let defaults = [
        (true, "defaults/core.toml", include_str!("defaults/core.toml")),
        (lacks("slots"), "defaults/slots.toml", include_str!("defaults/slots.toml")),
        (lacks("heroes"), "defaults/heroes.toml", include_str!("defaults/heroes.toml")),
    ];
    let wanted = defaults.into_iter().filter(|&(wanted, ..)| wanted);
    let parse = |(_, path, text): (_, _, &str)| {
        crate::toml::parse(loader, &Source::new(path, text.replace('\r', "")))
    };
    files.splice(..0, wanted.map(parse));
}

/// The tables and rules of the party and of battles, on their way into [`crate::GameData`].
pub(crate) struct Database {
    pub stats: Table<Stat>,
    pub elements: Table<Element>,
    pub slots: Table<GearSlot>,
    pub gear_types: Table<GearType>,
    pub skill_types: Table<SkillType>,
    pub states: Table<State>,
    pub skills: Table<Skill>,
    pub items: Table<Item>,
    pub classes: Table<Class>,
    pub heroes: Table<Hero>,
    pub enemies: Table<Enemy>,
    pub troops: Table<Troop>,
    pub shops: Table<Shop>,
    pub party: PartyRules,
    pub battle: BattleRules,
}

impl Database {
    pub fn read(manifest: &Fields, tables: &Tables) -> Self {
        let fit = [
            within(tables, "stats", limits::STATS),
            within(tables, "elements", limits::ELEMENTS),
            within(tables, "slots", limits::SLOTS),
            within(tables, "skill_types", limits::SKILL_TYPES),
        ];
        let stats = tables.read("stats", |row| {
            check_stat_name(row);
            Stat::read(row)
        });
        let heroes = tables.read("heroes", Hero::read);
        let database = Self {
            elements: tables.read("elements", Element::read),
            slots: tables.read("slots", GearSlot::read),
            gear_types: tables.read("gear_types", |row| GearType { name: name(row) }),
            skill_types: tables
                .read("skill_types", |row| SkillType { name: name(row), icon: icon(row) }),
            states: tables.read("states", State::read),
            skills: tables.read("skills", Skill::read),
            items: tables.read("items", Item::read),
            classes: tables.read("classes", Class::read),
            enemies: tables
                .read("enemies", |row| Enemy::read(row, (!fit.contains(&false)).then_some(&stats))),
            troops: tables.read("troops", Troop::read),
            shops: tables.read("shops", Shop::read),
            party: PartyRules::read(&manifest.get("party").fields(), &heroes),
            battle: BattleRules::read(&manifest.get("battle").fields()),
            stats,
            heroes,
        };
        if !tables.loader().has_errors() {
            database.check_starting_gear(tables);
        }
        database
    }

    fn check_starting_gear(&self, tables: &Tables) {
        for (row, (_, hero)) in tables.rows("heroes").into_iter().zip(self.heroes.iter()) {
            let listed = row.entries().filter(|entry| entry.key() == "gear").flat_map(Value::list);
            let worn = hero.gear.iter().filter_map(|&item| self.items[item].gear.as_ref());
            let own = [&hero.talents.traits, &self.classes[hero.class].talents.traits];
            let allowed: foldhash::HashSet<_> = (worn.map(|gear| &gear.traits).chain(own))
                .flat_map(|traits| &traits.equip)
                .collect();
            for (value, &item) in listed.zip(&hero.gear) {
                let key = self.items.key(item);
                let (message, help) =
                    match self.items[item].gear.as_ref().map(|gear| gear.gear_type) {
                        None => (format!("`{key}` cannot be worn"), "give it a `slot`".to_owned()),
                        Some(Some(kind)) if !allowed.contains(&kind) => (
                            format!("`{}` cannot wear `{key}`, and starts without it", row.key()),
                            format!(
                                "add \"{}\" to `equip` in the class's traits",
                                self.gear_types.key(kind)
                            ),
                        ),
                        Some(_) => continue,
                    };
                value
                    .loader
                    .report(Diagnostic::warning("unfit-gear", value.spot(), message).help(help));
            }
        }
    }
}

/// Whether a table is short enough for the flat arrays of a [`Sheet`]. Reports it if not.
fn within(tables: &Tables, kind: &'static str, limit: usize) -> bool {
    let Some(extra) = tables.rows(kind).get(limit).copied() else { return true };
    let message = format!("a game is limited to {limit} {}", kind.replace('_', " "));
    extra.loader.report(Diagnostic::error("limit", extra.spot(), message).help("remove some"));
    false
}

fn check_stat_name(row: &Fields) {
    if row.key() == "has" || Slot::named().any(|(word, _)| word == row.key()) {
        let message = format!("formulas already use `a.{}` for something else", row.key());
        let problem = Diagnostic::error("bad-id", row.spot(), message);
        row.loader().report(problem.help("give the stat another id; its `name` can stay"));
    }
}

/// A row's `name`, or else its id.
pub(crate) fn name(row: &Fields) -> String {
    text(row, "name").unwrap_or_else(|| row.key().to_owned())
}

pub(crate) fn text<'a>(row: &Fields<'a>, key: &'a str) -> Option<String> {
    row.get(key).text().map(str::to_owned)
}

/// A row's `icon`, or else the icon that has the row's id.
fn icon(row: &Fields) -> Option<Id<Art>> {
    row.get("icon").art("art/icons").or_else(|| row.loader().art_if_any("art/icons", row.key()))
}

/// A list of ids.
fn ids<T: Kind>(value: Value) -> Vec<Id<T>> {
    value.list().filter_map(Value::id).collect()
}

/// A table whose keys are ids, such as `{ fire = 200 }`.
pub(crate) fn by_id<T: Kind, V>(
    value: Value,
    read: impl Fn(Value) -> Option<V>,
) -> Vec<(Id<T>, V)> {
    value.entries().filter_map(|entry| entry.key_id().zip(read(entry))).collect()
}

/// The entries of a list that may hold at most `limit`.
pub(crate) fn capped_list<'a>(value: Value<'a>, limit: usize) -> impl Iterator<Item = Value<'a>> {
    if let Some(extra) = value.list().nth(limit) {
        let message = format!("`{}` is limited to {limit} entries", value.key());
        value.loader.report(Diagnostic::error("limit", extra.spot(), message).help("remove some"));
    }
    value.list().take(limit)
}
