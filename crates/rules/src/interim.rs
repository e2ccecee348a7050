//! Stands in for the party, battles and towns until they are wired into the world.
#![allow(unused, missing_docs)]

use yusha_data::script::*;
use yusha_data::*;

use crate::script::{Eval, Thread, Wait};
use crate::state::{Cx, Scene, State};
use crate::{Cause, Refusal, Value};
use battle::*;
use party::*;
use town::*;

pub mod party {
    use super::*;
    use std::collections::BTreeMap;
    #[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
    pub struct Party {
        pub gold: i32,
        pub bag: Vec<u32>,
        pub heroes: Vec<Id<yusha_data::party::Hero>>,
    }
    impl Party {
        pub fn new(game: &GameData) -> Self {
            Self {
                gold: game.party.gold,
                bag: vec![0; game.items.len()],
                heroes: game.party.heroes.clone(),
            }
        }
        pub fn gold(&self) -> i32 {
            self.gold
        }
        pub fn marching(&self) -> &[Id<yusha_data::party::Hero>] {
            &self.heroes
        }
        pub fn count(&self, item: Id<yusha_data::party::Item>) -> u32 {
            self.bag.get(item.index()).copied().unwrap_or(0)
        }
        pub fn room_for(&self, _: &GameData, item: Id<yusha_data::party::Item>) -> u32 {
            99
        }
        pub fn defeated(&self, _: Id<yusha_data::battle::Enemy>) -> u32 {
            0
        }
    }
    #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
    pub struct SavedParty(Party);
    impl SavedParty {
        pub fn of(_: &GameData, party: &Party) -> Self {
            Self(party.clone())
        }
        pub fn restore(&self, _: &GameData, _: &mut Vec<crate::Loss>) -> Party {
            self.0.clone()
        }
    }
    #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub enum PartyCommand {
        Sort,
    }
    #[derive(Clone, Debug)]
    pub enum PartyEvent {
        Hurt,
    }
}
pub mod battle {
    #[derive(Clone, Debug, serde::Serialize)]
    pub struct Battle;
    impl Battle {
        pub fn round(&self) -> u16 {
            0
        }
    }
    #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub enum BattleCommand {
        Auto,
    }
    #[derive(Clone, Debug)]
    pub enum BattleEvent {
        Began,
    }
    #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub enum Outcome {
        Won,
        Lost,
        Fled,
    }
    pub type Who = usize;
}
pub mod town {
    #[derive(Clone, Debug, serde::Serialize)]
    pub struct Visit;
    #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub enum VisitCommand {
        Leave,
    }
}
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
        match (fact, self.state.story.party.heroes.first()) {
            (Fact::Name, Some(&hero)) => Value::Text(self.game.heroes[hero].name.as_str().into()),
            _ => Value::Number(0),
        }
    }
    pub fn face(&self, _: &Subject) -> Option<Id<Art>> {
        self.game.heroes[*self.state.story.party.heroes.first()?].look.face
    }
    pub fn fighters(&self, _: &Subject) -> Vec<battle::Who> {
        Vec::new()
    }
}

impl State {
    pub fn battle(&self) -> Option<&Battle> {
        if let Scene::Battle(fight) = &self.scene { Some(&fight.battle) } else { None }
    }
    pub fn marching_sprite(&self, game: &GameData, index: usize) -> Option<Id<Sprite>> {
        game.heroes[*self.story.party.heroes.get(index)?].look.sprite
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
        _: &mut Cx,
        _: Id<yusha_data::battle::Troop>,
        _: bool,
        _: bool,
    ) {
        self.scene = Scene::Battle(Box::new(Fight { battle: Battle }))
    }
    pub fn begin_visit(&mut self, _: &mut Cx, _: &SceneOp, _: i32) {
        self.scene = Scene::Battle(Box::new(Fight { battle: Battle }))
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
    pub fn hand_over(&mut self, _: &GameData, loot: Loot, amount: i32) {
        self.stale = true;
        match loot {
            Loot::Gold => self.story.party.gold += amount,
            Loot::Item(item) => {
                self.story.party.bag[item.index()] =
                    self.story.party.count(item).saturating_add_signed(amount)
            }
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
