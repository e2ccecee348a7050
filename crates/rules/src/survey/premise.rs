//! What a tool may suppose to happen in a still world.

use serde::{Deserialize, Serialize};
use yusha_data::map::{Event, Map, Trigger};
use yusha_data::party::{Deed, Effect, Skill};
use yusha_data::script::Script;
use yusha_data::{GameData, Id};

use super::{Part, Piece};
use crate::party::FieldEffect;
use crate::script::{Runner, Wait};
use crate::state::{Cx, State};

/// Something that a tool makes happen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Premise {
    /// The hero of [`crate::World::unstarted`] arrives on the first map.
    Arrive,
    /// The world holds still from now on, with every wanderer back where it started.
    Still,
    /// These parts of the story are replaced, all at once. With new heroes, a battle begins again.
    Recall(Vec<(Part, Piece)>),
    /// An event has come within reach, and the hero talks to it or else walks into it.
    Meet { event: Id<Event>, talk: bool },
    /// The timer has this many ticks left. With none, it runs out.
    Timer(u32),
    /// The long wait of an event's parallel script is over.
    Elapse(Id<Event>),
    /// A skill does what it does to the field, whether or not anyone knows it. With the town to
    /// return to.
    Cast(Id<Skill>, Option<Id<Map>>),
    /// The battle comes to one of its troop's scripts.
    TroopScript(Id<Script>),
}

impl State {
    pub(crate) fn admits(&self, game: &GameData, premise: &Premise) -> bool {
        match *premise {
            Premise::Arrive => self.has_control(),
            Premise::Still => true,
            Premise::Cast(skill, _) => {
                let (around, skill) = (self.surroundings(game), game.skills.get(skill));
                let works = |effect: &Effect| match effect.deed {
                    Deed::Return => around.can_return,
                    Deed::Leave => around.can_leave,
                    _ => true,
                };
                self.is_at_rest()
                    && skill.is_some_and(|it| it.action.closing_effects.iter().all(works))
            }
            Premise::Recall(ref pieces) => {
                pieces.iter().all(|(part, piece)| self.fits(game, *part, piece))
            }
            Premise::Meet { event, .. } => {
                self.is_at_rest() && self.field.event_walker(game, event).is_some()
            }
            Premise::Timer(ticks) => {
                self.is_on_field()
                    && self.clock.timer.as_ref().is_some_and(|t| ticks < t.ticks_left)
            }
            Premise::Elapse(event) => (self.scripts.parallel.iter())
                .any(|one| one.event == event && matches!(one.thread.wait, Wait::Ticks(_))),
            Premise::TroopScript(script) => {
                let scripts =
                    self.battle().and_then(|it| game.troop_scripts.get(it.troop().index()));
                self.scripts.troop.is_none()
                    && scripts.is_some_and(|all| all.iter().any(|one| one.script == script))
            }
        }
    }

    pub(crate) fn suppose(&mut self, cx: &mut Cx, premise: &Premise) {
        let game = cx.game;
        match *premise {
            Premise::Arrive => self.arrive_first(cx),
            Premise::Still => {
                self.is_still = true;
                for walker in self.field.event_walkers() {
                    if let Some(home) =
                        self.field.home(game, walker).filter(|_| self.stands_aside(game, walker))
                    {
                        self.field.put(walker, home);
                    }
                }
            }
            Premise::Cast(skill, town) => {
                let town = self.story.towns.iter().position(|&it| Some(it) == town).unwrap_or(0);
                let effects = game.skills[skill].action.closing_effects.iter();
                self.affect_field(cx, effects.filter_map(|it| FieldEffect::of(it.deed)), town);
            }
            Premise::Recall(ref pieces) => {
                pieces.iter().for_each(|(part, piece)| self.put_piece(game, *part, piece));
                self.choose_every_variant(game);
                let has_roster = pieces.iter().any(|(part, _)| *part == Part::Roster);
                if let Some(battle) = self.battle().filter(|_| has_roster) {
                    let terms = battle.terms();
                    self.begin_scripted_battle(cx, battle.troop(), terms.can_flee, terms.can_lose);
                }
            }
            Premise::Meet { event, talk } => {
                let triggers: &[_] =
                    if talk { &[Trigger::Talk] } else { &[Trigger::Step, Trigger::Touch] };
                if let Some(walker) = self.field.event_walker(game, event) {
                    self.trigger(game, walker, triggers);
                }
            }
            Premise::Timer(ticks) => {
                if let Some(timer) = &mut self.clock.timer {
                    timer.ticks_left = ticks + 1;
                }
                self.count_down();
            }
            Premise::Elapse(event) => {
                if let Some(thread) = self.scripts.thread(Runner::Parallel(event)) {
                    thread.wait = Wait::Nothing;
                }
            }
            Premise::TroopScript(script) => self.start_troop_script(cx, script),
        }
    }
}
