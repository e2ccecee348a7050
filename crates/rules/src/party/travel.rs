//! What walking does to the party, and waking after a defeat.

use yusha_data::GameData;
use yusha_data::formula::{Input, floor, round};
use yusha_data::party::{Ability, Rate, Values};

use super::{Cause, Dice, Facts, Figures, Party, PartyEvent};
use crate::{Rng, Roll};

impl Party {
    /// Takes one step, onto a floor that does `floor_damage`. Poison bites every so many steps,
    /// and states wear off. Afterwards the party may be [wiped out](Party::is_wiped_out).
    pub fn step(&mut self, game: &GameData, floor_damage: u16, events: &mut Vec<PartyEvent>) {
        // Counted only while it matters, so that a healthy party is the same wherever it walks.
        let ailing = self.marching().any(|(_, member)| member.body.feels_time());
        self.steps = if ailing { (self.steps + 1) % game.party.steps_per_round } else { 0 };
        if !ailing && floor_damage == 0 {
            return;
        }
        let round_passed = ailing && self.steps == 0;
        for at in 0..self.order.len() {
            let member = self.order[at];
            let log = &mut |change| events.push(PartyEvent::Changed { member, change });
            let body = self.body_mut(member);
            let damage = floor(body.sheet.rate(Rate::FloorDamage).of(floor_damage.into()));
            body.adjust_hp(game, -damage.max(0), game.party.floors_kill, Cause::Floor, log);
            if round_passed {
                body.end_round(game, log);
                body.end_turn(game, log);
            }
            body.walk(game, log);
        }
    }

    /// How much a step counts toward the next random battle, in halves: 2, or less by abilities.
    pub fn encounter_pace(&self, game: &GameData) -> u32 {
        if self.has_ability(game, Ability::NoEncounters) {
            0
        } else if self.has_ability(game, Ability::HalfEncounters) {
            1
        } else {
            2
        }
    }

    /// Rolls the steps until the next random battle, for a map's mean and least steps.
    pub fn steps_to_encounter(
        game: &GameData,
        facts: &dyn Facts,
        rng: &mut Rng,
        mean: u32,
        least: u32,
    ) -> u32 {
        let input = |input| f64::from(if input == Input::Mean { mean } else { least });
        let dice = Dice(rng.draw(Roll::Encounter));
        let mut scope = Figures::of_values(facts, [&Values::ZERO; 2], dice, input);
        (round(game.battle.encounter_steps.evaluate(&mut scope)).max(1) as u32).max(least)
    }

    /// Restores everyone after a defeat, at the game's price, and gives the gold lost.
    pub fn wake_at_church(&mut self, game: &GameData) -> i32 {
        self.recover_all(game);
        -self.change_gold(game, (Self::gold_after_defeat(game, self.gold) - self.gold).into())
    }

    /// What is left of a purse on waking at the church.
    pub fn gold_after_defeat(game: &GameData, gold: i32) -> i32 {
        gold - floor(game.battle.defeat_cost.of(gold.into())).clamp(0, gold.max(0))
    }
}
