//! What can affect progress: the variables, ops and events that the search must follow.
//!
//! An op is relevant if it moves the hero, ends the game or changes something relevant, and a
//! branch is relevant if it decides whether such an op runs. Whatever those read is relevant in
//! turn. Everything else is skipped, so a chest of herbs that nobody asks for costs nothing.

mod effects;
mod nature;
mod shape;
mod spread;

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use yusha_data::map::{Event, Map, Trigger, Variant};
use yusha_data::party::{Item, Skill};
use yusha_data::script::Script;
use yusha_data::{GameData, Id};
use yusha_rules::survey::{Part, Site};

pub use effects::{amount_added, closing_deeds, operands, part_of};
pub use nature::{Measure, Nature, comparison, inner, is_about_hero, leaves, people};
pub use shape::called;

/// How closely money is followed. Each is dearer than the last, and seldom makes a difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Gold only if a script asks after it. Whether the party can pay at a shop is otherwise a guess.
    #[default]
    Story,
    /// Gold also if a shop sells something relevant.
    Purchases,
    /// To the coin and the item. Until then, what can be done again is guessed to come to any amount.
    Coins,
    /// And whatever can be sold for it.
    Sales,
}

/// How a number is used by relevant ops.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// The constants that it is compared with.
    pub marks: BTreeSet<i32>,
    /// Whether it is read in any other way, so that its exact value matters.
    pub is_exact: bool,
    pub rises: bool,
    pub falls: bool,
    /// The sum of the constants that it is changed by or set to.
    pub travel: i32,
}

impl Usage {
    /// One value from each stretch between its marks, within a range.
    pub fn telling_values(&self, low: i32, high: i32) -> Vec<i32> {
        let near = self.marks.iter().flat_map(|&mark| [mark, mark.saturating_add(1)]);
        let values: BTreeSet<i32> =
            near.filter(|value| (low..=high).contains(value)).chain([low]).collect();
        values.into_iter().collect()
    }
}

/// The relevant part of one script.
#[derive(Clone, Debug, Default)]
pub struct Slice {
    pub ops: Vec<bool>,
    pub locals: Vec<bool>,
    /// For a branch, the ops that it decides. If none is relevant, the script goes on at their end.
    pub regions: Vec<std::ops::Range<usize>>,
    /// Whether it has a relevant op, if only a loop that might not end.
    pub matters: bool,
    /// Whether it changes anything relevant.
    pub acts: bool,
    /// Whether it matters how its battles and mini-games come out.
    pub reads_result: bool,
    /// Whether what it does depends on where the hero stands.
    pub is_positional: bool,
    /// Whether it moves someone, who might end up on either side of the hero.
    pub moves_people: bool,
    gives_value: bool,
    /// The events whose scripts come to it.
    pub owners: Vec<Id<Event>>,
    /// Whether it runs in an `on auto`, and whether only ever in an `on parallel`.
    pub is_automatic: bool,
    is_background: bool,
}

/// How an event is relevant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    /// Whether it matters which variant it is in.
    pub varies: bool,
    /// Whether its variants differ in whom they let pass.
    pub shifts: bool,
    /// Whether it matters where it stands, and which way it faces.
    pub is_placed: bool,
    pub is_faced: bool,
}

#[derive(Clone, Default)]
pub struct Relevance {
    pub detail: Detail,
    pub parts: IndexSet<Part, FxBuildHasher>,
    pub scripts: Vec<Slice>,
    pub events: Vec<Standing>,
    usages: FxHashMap<Measure, Usage>,
    /// What matters about the heroes, besides who is in the party.
    pub skills: BTreeSet<Id<Skill>>,
    pub worn: BTreeSet<Id<Item>>,
    /// The gear that scripts ask whether anyone wears.
    pub shown_off: BTreeSet<Id<Item>>,
    pub classes: bool,
    pub party_size: bool,
    pub has_timer: bool,
    /// The texts that relevant ops compare others with.
    pub passwords: BTreeSet<String>,
    /// What can change the story in ways that no action stands for.
    pub doubts: Vec<super::Doubt>,
    /// The skills that heroes may come by in ways that the search does not follow.
    learnt_in_play: BTreeSet<Id<Skill>>,
}

impl Relevance {
    pub fn of(game: &GameData, detail: Detail) -> Self {
        spread::spread(game, detail)
    }

    pub fn tracks(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }

    /// Whether heroes may come by a skill in ways that the search does not follow.
    pub fn may_learn(&self, skill: Id<Skill>) -> bool {
        self.learnt_in_play.contains(&skill)
    }

    pub fn slice(&self, script: Id<Script>) -> &Slice {
        &self.scripts[script.index()]
    }

    pub fn marks(&self, site: Site) -> bool {
        self.slice(site.script).ops[site.op]
    }

    pub fn event(&self, event: Id<Event>) -> Standing {
        self.events[event.index()]
    }

    pub fn usage(&self, measure: Measure) -> &Usage {
        static UNUSED: Usage = Usage {
            marks: BTreeSet::new(),
            is_exact: false,
            rises: false,
            falls: false,
            travel: 0,
        };
        self.usages.get(&measure).unwrap_or(&UNUSED)
    }

    /// A variant's script for a trigger, if it is worth running.
    pub fn handler(&self, variant: &Variant, trigger: Trigger) -> Option<Id<Script>> {
        let is_worthy =
            |slice: &Slice| if trigger == Trigger::Parallel { slice.acts } else { slice.matters };
        variant.on(trigger).filter(|&script| !variant.gone && is_worthy(self.slice(script)))
    }

    /// Whether any of an event's variants has such a script for one of the triggers.
    pub fn answers(&self, event: &Event, triggers: &[Trigger]) -> bool {
        let has =
            |variant| triggers.iter().any(|&trigger| self.handler(variant, trigger).is_some());
        event.variants.iter().any(has)
    }
}

/// The events that are present on a map: the global ones, and its own.
pub fn events_of(game: &GameData, map: Id<Map>) -> impl Iterator<Item = Id<Event>> + use<> {
    (0..game.global_events).chain(game.maps[map].events.clone()).map(Id::new)
}
