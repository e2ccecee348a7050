//! Random battles.

use serde::{Deserialize, Serialize};
use yusha_data::battle::Troop;
use yusha_data::field::Privilege;
use yusha_data::map::{Craft, Encounters};
use yusha_data::{GameData, Id};

use crate::Roll;
use crate::state::{Cx, State};

/// What one step on open ground adds to [`Danger::heat`].
const STEP: u32 = 100;

/// How near the next random battle is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Danger {
    /// Steps on dangerous ground since the last battle.
    steps: u32,
    /// The same, weighted by bushes, vehicles and the party's abilities.
    heat: u32,
    /// The steps at which the battle comes, and the mean that they were drawn for.
    due: Option<(u32, u16)>,
    /// Steps for which a skill or an item keeps enemies away.
    pub repel: u16,
}

impl Danger {
    pub fn on_new_map(self) -> Self {
        Self { repel: self.repel, ..Self::default() }
    }
}

impl State {
    /// The troops of a table that can be met as the story stands, with their weights.
    pub(crate) fn troops_about(
        &self,
        game: &GameData,
        table: &Encounters,
    ) -> Vec<(Id<Troop>, u32)> {
        let troops = table.troops.iter().filter(|one| {
            one.condition.as_ref().is_none_or(|condition| self.holds(game, condition, None))
        });
        troops.map(|one| (one.troop, one.weight)).collect()
    }

    /// Counts a step toward the next random battle, and starts it if it is due.
    pub(super) fn risk_encounter(&mut self, cx: &mut Cx) {
        let game = cx.game;
        if let Some(left) = self.field.danger.repel.checked_sub(1) {
            self.field.danger.repel = left;
            return;
        }
        let cell = self.field.ground(game, self.field.hero().pos);
        let Some(table) = game.maps[self.field.map]
            .encounters(cell.region)
            .filter(|_| self.allows(game, Privilege::Encounters) && !self.liberties.no_encounters)
        else {
            return;
        };
        let troops = self.troops_about(game, table);
        let on_ship =
            self.story.riding.is_some_and(|vehicle| game.vehicles[vehicle].craft == Craft::Ship);
        let heat = (self.encounter_percent(game) << u8::from(cell.bush)) >> u8::from(on_ship);
        if troops.is_empty() || heat == 0 {
            return;
        }
        let due = match self.field.danger.due {
            Some((due, mean)) if mean == table.mean_steps => due,
            _ => self.draw_encounter_steps(game, table),
        };
        let danger = &mut self.field.danger;
        (danger.steps, danger.heat, danger.due) = (
            danger.steps.saturating_add(1),
            danger.heat.saturating_add(heat),
            Some((due, table.mean_steps)),
        );
        if danger.heat >= due.saturating_mul(STEP) && danger.steps >= table.least_steps.into() {
            *danger = Danger::default();
            if let Some(troop) = self.dice.encounters.weighted(Roll::Troop, troops.into_iter()) {
                self.begin_encounter(cx, troop, table.backdrop);
            }
        }
    }
}
