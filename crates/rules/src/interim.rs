//! Stands in for the party, battles and towns until they are wired into the world.
#![allow(unused, missing_docs)]

use yusha_data::script::*;
use yusha_data::*;

use crate::battle::{Battle, BattleCommand, Context, FighterId, Outcome, Terms};
use crate::party::PartyCommand;
use crate::script::{Eval, Thread, Wait};
use crate::state::{Cx, Scene, State};
use crate::town::{Visit, VisitCommand};
use crate::{Cause, Refusal, Value};

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Fight {
    pub battle: Battle,
}
impl Fight {
    pub fn wants_order(&self) -> bool {
        false
    }
}

impl Eval<'_> {
    pub fn fact(&self, _: &Subject, fact: Fact) -> Value {
        match (fact, self.state.story.party.marching().next()) {
            (Fact::Name, Some((_, hero))) => Value::Text(hero.name(self.game).into()),
            _ => Value::Number(0),
        }
    }
    pub fn face(&self, _: &Subject) -> Option<Id<Art>> {
        self.state.story.party.marching().next()?.1.look(self.game).face
    }
    pub fn fighters(&self, _: &Subject) -> Vec<FighterId> {
        Vec::new()
    }
}

impl State {
    pub fn battle(&self) -> Option<&Battle> {
        if let Scene::Battle(fight) = &self.scene { Some(&fight.battle) } else { None }
    }
    pub fn marching_sprite(&self, game: &GameData, index: usize) -> Option<Id<Sprite>> {
        self.story.party.marching().nth(index)?.1.look(game).sprite
    }
    pub fn portraits(&self, game: &GameData) -> Vec<crate::Portrait> {
        Vec::new()
    }
    pub fn party_step(&mut self, _: &mut Cx, _: u16) {}
    pub fn encounter_percent(&self, _: &GameData) -> u32 {
        0
    }
    pub fn draw_encounter_steps(&mut self, _: &GameData, _: &yusha_data::map::Encounters) -> u32 {
        20
    }
    pub fn begin_encounter(
        &mut self,
        _: &mut Cx,
        _: Id<yusha_data::battle::Troop>,
        _: Option<Id<Art>>,
    ) {
    }
    pub fn begin_scripted_battle(
        &mut self,
        cx: &mut Cx,
        troop: Id<yusha_data::battle::Troop>,
        _: bool,
        _: bool,
    ) {
        let cx = &mut Context {
            game: cx.game,
            party: &mut self.story.party,
            facts: &(),
            rng: &mut self.dice.battle,
            events: &mut Vec::new(),
        };
        self.scene =
            Scene::Battle(Box::new(Fight { battle: Battle::begin(cx, troop, Terms::SCRIPTED) }))
    }
    pub fn begin_visit(&mut self, _: &mut Cx, _: &SceneOp, _: i32) {
        self.scene = Scene::Visit(Visit::Church(crate::town::Church))
    }
    pub fn step_battle(&mut self, cx: &mut Cx) {
        self.close_scene(cx, Some(Outcome::Won))
    }
    pub fn decide_battle(&mut self, cx: &mut Cx, _: Outcome) {
        self.abandon_scene(cx)
    }
    pub fn retry_battle(&mut self, _: &mut Cx) {}
    pub fn set_levels(&mut self, _: &mut Cx, _: i32) {}
    pub fn rename(&mut self, _: &GameData, _: &Thread, _: &Subject, _: &str) {}
    pub fn return_to_town(&mut self, _: &mut Cx, _: &PartyCommand, _: Option<usize>) {}
    pub fn hand_over(&mut self, game: &GameData, loot: Loot, amount: i32) {
        self.stale = true;
        let party = &mut self.story.party;
        match loot {
            Loot::Gold => drop(party.change_gold(game, amount.into())),
            Loot::Item(item) if amount < 0 => drop(party.take(item, amount.unsigned_abs())),
            Loot::Item(item) => drop(party.give(game, item, amount as u32)),
        }
    }
    pub fn change_party(
        &mut self,
        cx: &mut Cx,
        thread: &Thread,
        op: &PartyOp,
    ) -> Result<(), Cause> {
        if let PartyOp::Give(loot, amount) | PartyOp::Take(loot, amount) = op {
            let amount = self.work_out(cx, thread, |eval| eval.number(amount))?;
            self.hand_over(
                cx.game,
                *loot,
                if matches!(op, PartyOp::Take(..)) { -amount } else { amount },
            );
        }
        Ok(())
    }
    pub fn change_battle(&mut self, _: &mut Cx, _: &Thread, _: &BattleOp) -> Result<Wait, Cause> {
        Ok(Wait::Nothing)
    }
    pub fn command_party(&mut self, _: &mut Cx, _: &PartyCommand) {}
    pub fn command_visit(&mut self, _: &mut Cx, _: &VisitCommand) {}
    pub fn command_battle(&mut self, _: &mut Cx, _: &BattleCommand) {}
    pub fn check_party(&self, _: &GameData, _: &PartyCommand) -> Result<(), Refusal> {
        Err(Refusal::NotNow)
    }
    pub fn check_visit(&self, _: &GameData, _: &Visit, _: &VisitCommand) -> Result<(), Refusal> {
        Err(Refusal::NotNow)
    }
    pub fn check_battle(&self, _: &GameData, _: &Battle, _: &BattleCommand) -> Result<(), Refusal> {
        Err(Refusal::NotNow)
    }
    pub fn party_commands(&self, _: &GameData) -> Vec<PartyCommand> {
        Vec::new()
    }
    pub fn visit_commands(&self, _: &GameData, _: &Visit) -> Vec<VisitCommand> {
        Vec::new()
    }
    pub fn battle_commands(&self, _: &GameData, _: &Battle) -> Vec<BattleCommand> {
        Vec::new()
    }
}
