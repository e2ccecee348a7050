//! The party inside the world: its menu, its steps, and what its skills and items do to the field.

use yusha_data::field::Privilege;
use yusha_data::map::{Encounters, Location};
use yusha_data::party::Deed;
use yusha_data::script::Loot;
use yusha_data::{GameData, Id, Sprite};

use crate::battle::Act;
use crate::party::{FieldEffect, Party, PartyCommand, PartyEvent, Surroundings, View};
use crate::state::{Cx, State};
use crate::{Answer, Asking, Choice, Event, Portrait, Question, Refusal, Speech};

impl State {
    #[inline]
    pub(crate) fn view<'a>(&'a self, game: &'a GameData) -> View<'a> {
        View { game, party: &self.story.party, facts: &self.story }
    }

    /// Changes the party, by way of the battle if there is one.
    pub(crate) fn edit_party(
        &mut self,
        cx: &mut Cx,
        edit: impl FnOnce(&mut Party, &mut Vec<PartyEvent>),
    ) {
        let mut events = Vec::new();
        self.stale = true;
        if self.battle().is_some() {
            self.in_battle(cx, |battle, context| {
                battle.edit_party(context, |party| edit(party, &mut events))
            });
        } else {
            edit(&mut self.story.party, &mut events);
        }
        cx.events.extend(events.into_iter().map(Event::Party));
    }

    /// Gives gold or items, or takes them if `amount` is negative. A gift may overfill the bag:
    /// the story must not lose it.
    pub(crate) fn hand_over(&mut self, cx: &mut Cx, loot: Loot, amount: i32) {
        let game = cx.game;
        self.edit_party(cx, |party, _| match loot {
            Loot::Gold => _ = party.change_gold(game, amount.into()),
            Loot::Item(item) if amount < 0 => _ = party.take(item, amount.unsigned_abs()),
            Loot::Item(item) => party.bag.cram(item, amount.unsigned_abs()),
        });
    }

    pub(super) fn set_levels(&mut self, cx: &mut Cx, level: i32) {
        let party = &mut self.story.party;
        for member in party.order().to_vec() {
            party.set_level(cx.game, member, level, &mut Vec::new());
            party.member_mut(member).unlearn_above_level(cx.game);
        }
        party.recover_all(cx.game);
    }

    pub(crate) fn marching_sprite(&self, game: &GameData, index: usize) -> Option<Id<Sprite>> {
        let party = &self.story.party;
        party.member(*party.order().get(index)?).look(game).sprite
    }

    pub(crate) fn portraits(&self, game: &GameData) -> Vec<Portrait> {
        let portraits = self.story.party.marching().map(|(_, member)| Portrait {
            name: member.name(game).to_owned(),
            level: member.level(),
            sprite: member.look(game).sprite.map(|sprite| game.sprites.key(sprite).to_owned()),
        });
        portraits.collect()
    }

    pub(crate) fn party_step(&mut self, cx: &mut Cx, floor_damage: u16) {
        let mut events = Vec::new();
        self.story.party.step(cx.game, floor_damage, &mut events);
        self.stale |= !events.is_empty();
        cx.events.extend(events.into_iter().map(Event::Party));
    }

    pub(crate) fn encounter_percent(&self, game: &GameData) -> u32 {
        self.story.party.encounter_pace(game) * 50
    }

    pub(crate) fn draw_encounter_steps(&mut self, game: &GameData, table: &Encounters) -> u32 {
        let (mean, least) = (table.mean_steps.into(), table.least_steps.into());
        Party::steps_to_encounter(game, &self.story, &mut self.dice.encounters, mean, least)
    }

    /// Nobody flies home from under a dungeon's roof, or out of the middle of a script's menu.
    pub(crate) fn surroundings(&self, game: &GameData) -> Surroundings {
        let in_dungeon = game.maps[self.field.map].settings.exit.is_some();
        let is_free = self.scripts.main.is_none();
        Surroundings {
            can_return: is_free
                && !in_dungeon
                && self.allows(game, Privilege::Return)
                && !self.story.towns.is_empty(),
            can_leave: is_free && in_dungeon,
        }
    }

    pub(super) fn check_party(
        &self,
        game: &GameData,
        command: &PartyCommand,
    ) -> Result<(), Refusal> {
        if matches!(command, PartyCommand::Swap(..)) && !self.allows(game, Privilege::Order) {
            return Err(Refusal::NotHere);
        }
        Ok(self.story.party.check(game, self.surroundings(game), command)?)
    }

    pub(super) fn party_commands(&self, game: &GameData) -> Vec<PartyCommand> {
        let offers = self.story.party.options(game, self.surroundings(game));
        offers.into_iter().map(|offer| offer.command).collect()
    }

    pub(super) fn command_party(&mut self, cx: &mut Cx, command: &PartyCommand) {
        let game = cx.game;
        let act = match *command {
            PartyCommand::UseItem { item, .. } => Some(Act::Item(item)),
            PartyCommand::UseSkill { skill, .. } => Some(Act::Skill(skill)),
            _ => None,
        };
        let effects = act.iter().flat_map(|act| &act.action(game).closing_effects);
        let returns = effects.into_iter().any(|effect| effect.deed == Deed::Return);
        // The town is asked for first, so that cancelling costs nothing.
        match returns.then(|| self.named_towns(game)).filter(|answers| answers.len() > 1) {
            Some(answers) => {
                self.returning = Some(*command);
                let question = Question::Choice(Choice { answers, safe: None, can_cancel: true });
                self.ask(cx, Asking { message: Some(Speech::WhereTo.into()), question });
            }
            None => self.carry_out_party(cx, *command, self.story.towns.len().saturating_sub(1)),
        }
    }

    fn named_towns(&self, game: &GameData) -> Vec<Answer> {
        let towns = self.story.towns.iter().enumerate().rev();
        let answer = |(index, &town): (usize, &Id<_>)| {
            Some(Answer { label: game.maps[town].settings.name?.into(), open: true, index })
        };
        towns.filter_map(answer).collect()
    }

    /// Goes on with a skill or an item once its town has been chosen, or not.
    pub(crate) fn return_to_town(
        &mut self,
        cx: &mut Cx,
        command: &PartyCommand,
        town: Option<usize>,
    ) {
        if let Some(town) = town {
            self.carry_out_party(cx, *command, town);
        }
    }

    /// `town` is the place in the story's towns of the one to return to.
    fn carry_out_party(&mut self, cx: &mut Cx, command: PartyCommand, town: usize) {
        let (game, around) = (cx.game, self.surroundings(cx.game));
        let (party, facts) = self.story.party_and_facts();
        let Ok(usage) = party.apply(game, &facts, &mut self.dice.battle, around, command) else {
            return;
        };
        cx.events.extend(usage.events.into_iter().map(Event::Party));
        self.affect_field(cx, usage.effects, town);
    }

    pub(crate) fn affect_field(
        &mut self,
        cx: &mut Cx,
        effects: impl IntoIterator<Item = FieldEffect>,
        town: usize,
    ) {
        let game = cx.game;
        for effect in effects {
            let to = match effect {
                FieldEffect::Return => {
                    self.story.towns.get(town).and_then(|&town| game.maps[town].settings.town)
                }
                FieldEffect::Leave => game.maps[self.field.map].settings.exit,
                FieldEffect::Run(script) => {
                    self.run_from_menu(cx, script);
                    None
                }
                FieldEffect::Repel(steps) => {
                    self.repel(steps);
                    None
                }
            };
            if let Some(to) = to {
                self.send_vehicle_home(cx, to);
                self.warp(cx, to);
            }
        }
    }

    pub(super) fn repel(&mut self, steps: u16) {
        self.field.danger.repel = self.field.danger.repel.max(steps);
    }

    /// Puts the party somewhere at once.
    pub(super) fn warp(&mut self, cx: &mut Cx, to: Location) {
        let arrivals = self.transfer(cx, to);
        self.run_first(arrivals);
    }
}
