//! Knows, for a world in real play, which way the ending lies.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use yusha_rules::World;
use yusha_rules::survey::Premise;

use crate::solve::Budget;
use crate::solve::flood::{Flood, Step};
use crate::solve::model::{Kind, Model, Odds, Rule, Stage, Trust};
use crate::solve::proof::{Proof, states_at};
use crate::solve::scout::Scout;

/// How many situations a search for the way to a place may look at.
const MOST_SITUATIONS: usize = 5000;

/// A situation, and the values of the variables.
pub type State = (usize, Vec<i32>);

pub struct Guide<'a> {
    pub model: &'a mut Model,
    pub budget: &'a Budget<'a>,
    /// Every state that can be reached, unless the game is too large for that and needs a scout.
    reached: Option<Flood>,
    /// The states from which a way to an ending is known.
    winning: Flood,
}

/// Whether a player can do what a rule says. One that is not fully known did at least happen.
pub fn is_playable(rule: &Rule) -> bool {
    let is_forced = matches!(
        rule.action.kind,
        Kind::Fork(_, _, Odds::Unknown(_)) | Kind::Fork(_, 1, Odds::Unconverted)
    );
    rule.trust == Trust::Sure || rule.trust == Trust::Blind && !is_forced
}

impl<'a> Guide<'a> {
    pub fn new(model: &'a mut Model, proof: Option<Proof>, budget: &'a Budget<'a>) -> Self {
        let (reached, winning) = proof.map(|proof| (proof.reached, proof.winning)).unzip();
        let mut guide = Self { model, budget, reached, winning: winning.unwrap_or_default() };
        guide.look_back();
        guide
    }

    /// Whether asking if a state is hopeful is quick.
    pub fn knows_all(&self) -> bool {
        self.reached.is_some()
    }

    fn look_back(&mut self) -> Option<()> {
        let reached = self.reached.as_ref()?;
        for (at, states) in states_at(self.model, reached, |stage| *stage == Stage::Ending) {
            self.winning.add(self.model, at, states, None);
        }
        self.winning.draw_back(self.model, reached, is_playable, self.budget)
    }

    /// The state of a world that waits for the player.
    pub fn locate(&mut self, world: &World) -> Option<State> {
        let mut still = world.clone();
        still.apply(&Premise::Still.into(), &mut Vec::new()).ok()?;
        self.model.locate(still)
    }

    /// Whether a way to an ending can be found from a state. Real play comes to states that the
    /// search has not met, as on a floor of another shape, and then it goes on from there.
    pub fn is_hopeful(&mut self, (situation, values): &State) -> bool {
        if self.winning.rank(self.model, *situation, values).is_some() {
            return true;
        }
        match &mut self.reached {
            Some(reached) if reached.rank(self.model, *situation, values).is_some() => {
                return false;
            }
            Some(reached) => {
                let seed = self.model.sets.only(values);
                reached.add(self.model, *situation, seed, None);
                reached.spread(self.model, &[*situation], |_| true, self.budget);
                self.look_back();
            }
            None => {
                let mut scout = Scout::new(self.model, &is_playable, self.budget);
                scout.roam(*situation, values);
                let Some(way) = scout.ending else { return false };
                self.winning = Flood::along(self.model, &way);
            }
        }
        self.winning.rank(self.model, *situation, values).is_some()
    }

    /// The next step toward an ending.
    pub fn next(&mut self, state: &State) -> Option<Step> {
        self.is_hopeful(state).then(|| self.winning.way_from(self.model, state.0, &state.1))?
    }

    /// The whole way from a state to an ending, if every roll went as it should.
    pub fn way(&mut self, mut state: State) -> Vec<Step> {
        if self.is_hopeful(&state) {
            self.winning.follow(self.model, &mut state)
        } else {
            Vec::new()
        }
    }

    /// The rules that apply to a state and leave a way to an ending.
    pub fn safe_rules(&mut self, (situation, values): &State) -> Vec<usize> {
        let mut rules = self.model.rules_for(*situation, values, self.budget).unwrap_or_default();
        rules.retain(|&rule| {
            let (one, after) = (&self.model.rules[rule], self.model.after(rule, values));
            let keeps_hope = |to| self.winning.rank(self.model, to, &after).is_some();
            is_playable(one)
                && one.to.is_some_and(|to| keeps_hope(to) || !self.knows_all() && after == *values)
        });
        rules
    }

    /// The first of the fewest steps that lead to a wanted situation, by walking alone and through
    /// those that it may cross. The inner `None` is that the state is there already.
    pub fn walk_to(
        &mut self,
        state: &State,
        is_wanted: impl Fn(&Model, usize) -> bool,
        may_cross: impl Fn(&Model, usize) -> bool,
    ) -> Option<Option<usize>> {
        // Each situation, with its values and the first rule of the way to it.
        let mut seen = IndexMap::<usize, (Vec<i32>, Option<usize>), FxBuildHasher>::default();
        seen.insert(state.0, (state.1.clone(), None));
        for at in 0..MOST_SITUATIONS {
            let (&situation, (values, first)) = seen.get_index(at)?;
            let (here, first) = ((situation, values.clone()), *first);
            if is_wanted(self.model, situation) {
                return Some(first);
            } else if !may_cross(self.model, situation) {
                continue;
            }
            for rule in self.safe_rules(&here) {
                let one = &self.model.rules[rule];
                let to = one.to.filter(|&to| {
                    one.action.kind == Kind::Step && *self.model.stage(to) == Stage::Rest
                });
                if let Some(to) = to {
                    seen.entry(to)
                        .or_insert_with(|| (self.model.after(rule, &here.1), first.or(Some(rule))));
                }
            }
        }
        None
    }
}
