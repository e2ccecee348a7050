//! Meeting troops, running their scripts and deciding how battles end.

use rustc_hash::FxHashSet;
use yusha_data::battle::Troop;
use yusha_data::field::Privilege;
use yusha_data::party::Item;
use yusha_data::script::{Moment, TroopScript};
use yusha_data::{Id, Pos};
use yusha_rules::battle::Outcome;
use yusha_rules::survey::{Part, Premise, Site};

use super::Attempt;
use crate::solve::model::ledger::amount;
use crate::solve::model::{Doubt, Trust, commands};
use crate::solve::relevance::Nature;
use crate::solve::sets::Change;

impl Attempt<'_> {
    /// A troop that can be met on a cell.
    pub(super) fn find_troop(
        &mut self,
        pos: Pos,
        is_wanted: impl Fn(Id<Troop>) -> bool,
    ) -> Option<Id<Troop>> {
        self.is_allowed(Privilege::Encounters)?;
        let (scope, mut perhaps) = (self.world.scope(), None);
        let table = self.world.map().encounters(scope.terrain().cell(pos).region)?;
        for one in table.troops.iter().filter(|one| one.weight > 0 && is_wanted(one.troop)) {
            match one
                .condition
                .as_ref()
                .map_or(Ok(true), |it| self.watcher.ledger.decide(scope, it))
            {
                Ok(true) => return Some(one.troop),
                Ok(false) => {}
                Err(_) => perhaps = Some(one.troop),
            }
        }
        let doubt =
            self.doubt("which troops are met here depends on something that is not followed");
        perhaps.inspect(|_| self.watcher.distrust(Trust::Guess, Some(doubt)))
    }

    pub(super) fn end_battle(&mut self, outcome: Outcome, drops: u32) -> Option<()> {
        let (game, battle) = (self.world.game().clone(), self.world.battle()?);
        let (troop, is_defeat) =
            (battle.troop(), outcome == Outcome::Lost && !battle.terms().can_lose);
        let mut commands = commands::ending_battle(&self.world, outcome, drops);
        let decision = commands.pop()?;
        commands.into_iter().try_for_each(|command| self.apply(command))?;
        if outcome == Outcome::Won {
            let mut spoils = vec![(Part::Gold, game.party.max_gold)];
            for enemy in game.troops[troop].members.iter().map(|member| member.enemy) {
                let stack =
                    |item: Id<Item>| game.items[item].stack.unwrap_or(game.party.stack) as i32;
                spoils.push((Part::Defeated(enemy), i32::MAX));
                spoils.extend(
                    game.enemies[enemy]
                        .drops
                        .iter()
                        .map(|loot| (Part::Item(loot.item), stack(loot.item))),
                );
            }
            let mut seen = FxHashSet::default();
            let spoils = spoils.into_iter().filter(|(part, _)| seen.insert(*part));
            self.watcher.spoils =
                spoils.map(|(part, most)| (part, amount(self.world.scope(), part), most)).collect();
        } else if is_defeat {
            self.watcher.distrust(Trust::Mishap, None);
            self.watcher.ledger.pin(Part::Haven);
            self.watcher.ledger.sweep(Part::Gold, Change::Forfeit);
        }
        self.apply(decision)
    }

    fn troop_scripts(&self) -> impl Iterator<Item = &TroopScript> {
        let all = self
            .world
            .battle()
            .and_then(|battle| self.world.game().troop_scripts.get(battle.troop().index()));
        all.into_iter().flatten()
    }

    /// Whether the condition of a troop's script holds, if the script is relevant and has not run.
    fn is_due(&mut self, nth: usize) -> Option<Result<bool, Nature>> {
        let (scope, troop) = (self.world.scope(), self.world.battle()?.troop());
        let one = scope.game.troop_scripts.get(troop.index())?.get(nth)?;
        let has_run = self.watcher.passed.contains(&Site { script: one.script, op: usize::MAX });
        (!has_run && self.watcher.ledger.relevance.slice(one.script).acts).then(|| {
            one.condition.as_ref().map_or(Ok(true), |it| self.watcher.ledger.decide(scope, it))
        })
    }

    /// The troop's script that is sure to run before anyone can act.
    pub(super) fn opening_script(&mut self) -> Option<usize> {
        let moments: Vec<Moment> = self.troop_scripts().map(|one| one.moment).collect();
        let is_early =
            |nth: &usize| matches!(moments[*nth], Moment::Start | Moment::Round | Moment::When);
        (0..moments.len()).filter(is_early).find(|&nth| self.is_due(nth) == Some(Ok(true)))
    }

    pub(super) fn run_troop_script(&mut self, nth: usize) -> Option<()> {
        let script = self.troop_scripts().nth(nth)?.script;
        match self.opening_script() {
            Some(first) => (first == nth).then_some(())?,
            None => {
                (self.is_due(nth)? != Ok(false)).then_some(())?;
                let cause = "whether this runs depends on how the battle goes".into();
                self.watcher.distrust(
                    Trust::Guess,
                    Some(Doubt::on(self.world.game(), Site { script, op: 0 }, cause)),
                );
            }
        }
        self.watcher.passed.push(Site { script, op: usize::MAX });
        self.apply(Premise::TroopScript(script))
    }
}
