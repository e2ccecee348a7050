//! Battles inside the world: starting them, running their scripts, and what follows them.

use serde::Serialize;
use yusha_data::battle::{Defeat, Troop};
use yusha_data::script::{Moment, Recurs, Script, Track};
use yusha_data::{Art, GameData, Id};

use crate::battle::{Battle, BattleCommand, BattleEvent, Context, Outcome, Step, Terms};
use crate::party::FieldEffect;
use crate::script::{Runner, Thread};
use crate::state::{Cx, Scene, State};
use crate::{Asking, Event, Question, Refusal, Speech};

/// A battle, and what the world keeps beside it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Fight {
    pub battle: Battle,
    backdrop: Option<Id<Art>>,
    /// Whether it is a tool's, outside the story.
    is_trial: bool,
    /// The moment whose scripts are being gone through, and the next one to look at.
    moment: Option<(Moment, usize)>,
    /// The troop's scripts that have run and may not yet run again, and in which round they ran.
    happened: Vec<(usize, u16)>,
}

impl Fight {
    #[inline]
    pub fn wants_order(&self) -> bool {
        self.battle.asked().is_some()
    }
}

impl crate::World {
    /// The events that set the scene for a screen that joins a battle midway, as after a load.
    pub fn battle_so_far(&self) -> Vec<Event> {
        let Scene::Battle(fight) = &self.state.scene else { return Vec::new() };
        let battle = &fight.battle;
        let mut events = vec![self.state.battle_began(&self.game, battle.troop(), fight.backdrop)];
        for fighter in battle.heroes() | battle.enemies() {
            battle.introduce(fighter, &mut events);
        }
        events.push(Event::Battle(BattleEvent::Order(battle.turn_order(self.view()))));
        events
    }
}

impl State {
    #[inline]
    pub(crate) fn battle(&self) -> Option<&Battle> {
        if let Scene::Battle(fight) = &self.scene { Some(&fight.battle) } else { None }
    }

    /// Does something to the battle, if there is one.
    #[inline]
    pub(crate) fn in_battle<T>(
        &mut self,
        cx: &mut Cx,
        work: impl FnOnce(&mut Battle, &mut Context) -> T,
    ) -> Option<T> {
        let Scene::Battle(fight) = &mut self.scene else { return None };
        let (party, facts) = self.story.party_and_facts();
        let (game, rng) = (cx.game, &mut self.dice.battle);
        let context = &mut Context { game, party, facts: &facts, rng, events: cx.events };
        Some(work(&mut fight.battle, context))
    }

    pub(crate) fn begin_encounter(
        &mut self,
        cx: &mut Cx,
        troop: Id<Troop>,
        backdrop: Option<Id<Art>>,
    ) {
        self.begin_battle(cx, troop, Terms::RANDOM, backdrop, false);
    }

    pub(crate) fn begin_scripted_battle(
        &mut self,
        cx: &mut Cx,
        troop: Id<Troop>,
        can_flee: bool,
        can_lose: bool,
    ) {
        self.begin_battle(cx, troop, Terms { can_flee, can_lose, ..Terms::SCRIPTED }, None, false);
    }

    fn battle_began(&self, game: &GameData, troop: Id<Troop>, backdrop: Option<Id<Art>>) -> Event {
        let usual_music = self.stage.battle_music.or(game.battle.music.map(Track::plain));
        let music = game.troops[troop].music.map(Track::plain).or(usual_music);
        Event::BattleBegan { backdrop, music }
    }

    pub(super) fn begin_battle(
        &mut self,
        cx: &mut Cx,
        troop: Id<Troop>,
        terms: Terms,
        backdrop: Option<Id<Art>>,
        is_trial: bool,
    ) {
        let (game, row) = (cx.game, &cx.game.troops[troop]);
        let of_map = game.maps[self.field.map].settings.backdrop;
        let backdrop = row.backdrop.or(backdrop).or(of_map).or(game.battle.backdrop);
        cx.events.push(self.battle_began(game, troop, backdrop));

        let (party, facts) = self.story.party_and_facts();
        let context = &mut Context {
            game,
            party,
            facts: &facts,
            rng: &mut self.dice.battle,
            events: cx.events,
        };
        let battle = Battle::begin(context, troop, terms);
        let fight = Fight { battle, backdrop, is_trial, moment: None, happened: Vec::new() };
        self.scene = Scene::Battle(Box::new(fight));
    }

    /// Goes on with the battle for one action, or until a script or the player has the floor.
    pub(super) fn step_battle(&mut self, cx: &mut Cx) {
        loop {
            if let Some(script) = self.due_troop_script(cx.game) {
                return self.start_troop_script(cx, script);
            }
            let step = self.in_battle(cx, |battle, context| battle.step(context));
            if let (Some(Step::Moment(moment)), Scene::Battle(fight)) = (step, &mut self.scene) {
                fight.moment = Some((moment, 0));
            }
            match step {
                Some(Step::Busy | Step::Moment(Moment::Start | Moment::Round | Moment::Orders)) => {
                }
                step => return self.follow_step(cx, step),
            }
        }
    }

    /// Like [`State::step_battle`], but where no script can break in, it goes on to the next order.
    pub(super) fn run_battle(&mut self, cx: &mut Cx) {
        let scripts =
            self.battle().and_then(|battle| cx.game.troop_scripts.get(battle.troop().index()));
        if scripts.is_some_and(|scripts| !scripts.is_empty()) {
            return self.step_battle(cx);
        }
        let step = self.in_battle(cx, |battle, context| battle.run(context));
        self.follow_step(cx, step);
    }

    fn follow_step(&mut self, cx: &mut Cx, step: Option<Step>) {
        match step {
            Some(Step::Effect(FieldEffect::Run(script))) => self.start_troop_script(cx, script),
            Some(Step::Effect(FieldEffect::Repel(steps))) => self.repel(steps),
            Some(Step::Over(outcome)) => self.finish_battle(cx, outcome),
            _ => {}
        }
    }

    /// The next of the troop's scripts that the present moment calls for.
    fn due_troop_script(&mut self, game: &GameData) -> Option<Id<Script>> {
        let Scene::Battle(fight) = &self.scene else { return None };
        let (moment, from) = fight.moment.filter(|_| fight.battle.outcome().is_none())?;
        let scripts = game.troop_scripts.get(fight.battle.troop().index())?;
        let round = fight.battle.round();
        let due = scripts.iter().enumerate().skip(from).find(|&(at, script)| {
            let is_spent = |&(ran, then): &(usize, u16)| {
                ran == at && (script.recurs == Recurs::Once || then == round)
            };
            (script.moment == moment || script.moment == Moment::When)
                && !fight.happened.iter().any(is_spent)
                && script
                    .condition
                    .as_ref()
                    .is_none_or(|condition| self.holds(game, condition, None))
        });
        let Scene::Battle(fight) = &mut self.scene else { return None };
        fight.moment = due.map(|(at, _)| (moment, at + 1));
        let (at, script) = due?;
        if script.recurs != Recurs::Always {
            fight.happened.retain(|&(ran, _)| ran != at);
            fight.happened.push((at, round));
        }
        Some(script.script)
    }

    pub(crate) fn start_troop_script(&mut self, cx: &mut Cx, script: Id<Script>) {
        self.scripts.troop = Some(Thread::new(cx.game, script, None));
        self.resume(cx, Runner::Troop);
    }

    pub(super) fn decide_battle(&mut self, cx: &mut Cx, outcome: Outcome) {
        self.in_battle(cx, |battle, context| battle.assume(context, outcome));
        self.step_battle(cx);
    }

    fn finish_battle(&mut self, cx: &mut Cx, outcome: Outcome) {
        let Scene::Battle(fight) = std::mem::replace(&mut self.scene, Scene::Field) else { return };
        cx.events.push(Event::BattleEnded);
        let record = &mut self.clock.battles;
        for (count, counts) in
            record.iter_mut().zip([true, outcome == Outcome::Won, outcome == Outcome::Fled])
        {
            *count = count.saturating_add(counts.into());
        }
        if fight.is_trial {
            self.scene = Scene::Arena;
        } else if outcome == Outcome::Lost && !fight.battle.terms().can_lose {
            self.suffer_defeat(cx, Some(fight));
        } else {
            self.close_scene(cx, Some(outcome));
        }
    }

    /// Does what the game says when the party has fallen, in a battle or on the field.
    pub(crate) fn suffer_defeat(&mut self, cx: &mut Cx, fight: Option<Box<Fight>>) {
        let game = cx.game;
        match (game.battle.defeat, fight) {
            // The script that began the battle stays, to go on once it is won.
            (Defeat::Retry, Some(fight)) => self.scene = Scene::GameOver(Some(fight)),
            (Defeat::Retry | Defeat::GameOver, _) => self.end_with(Scene::GameOver(None)),
            (Defeat::Church, _) => {
                self.abandon_scene(cx);
                let lost = self.story.party.wake_at_church(game);
                let town = self.story.towns.last().and_then(|&town| game.maps[town].settings.town);
                let haven = self.story.church.or(town).unwrap_or(game.start);
                self.send_vehicle_home(cx, haven);
                self.warp(cx, haven);
                self.ask(
                    cx,
                    Asking { message: Some(Speech::Woke(lost).into()), question: Question::Next },
                );
            }
        }
    }

    pub(super) fn retry_battle(&mut self, cx: &mut Cx) {
        if let Scene::GameOver(Some(mut fight)) = std::mem::replace(&mut self.scene, Scene::Field) {
            fight.battle.put_back(&mut self.story.party);
            self.begin_battle(
                cx,
                fight.battle.troop(),
                fight.battle.terms(),
                fight.backdrop,
                false,
            );
        }
    }

    #[inline]
    pub(super) fn check_battle(
        &self,
        game: &GameData,
        battle: &Battle,
        command: &BattleCommand,
    ) -> Result<(), Refusal> {
        Ok(battle.check(self.view(game), command)?)
    }

    pub(super) fn battle_commands(&self, game: &GameData, battle: &Battle) -> Vec<BattleCommand> {
        battle.options(self.view(game)).into_iter().map(|offer| offer.command).collect()
    }

    pub(super) fn command_battle(&mut self, cx: &mut Cx, command: &BattleCommand) {
        self.in_battle(cx, |battle, context| battle.apply(context, *command));
    }
}
