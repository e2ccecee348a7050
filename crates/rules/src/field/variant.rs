//! Keeps each event in the variant that the story calls for.

use yusha_data::GameData;
use yusha_data::map::{Trigger, Variant};

use crate::state::State;

impl State {
    /// Looks again at the events whose conditions may have changed.
    #[inline]
    pub(crate) fn refresh_variants(&mut self, game: &GameData) {
        let watch = &game.maps[self.field.map].watch;
        let story = if std::mem::take(&mut self.stale) { &watch.story[..] } else { &[] };
        for counted in story.iter().chain(&watch.restless) {
            self.choose_variant(game, self.field.first_event + counted);
        }
    }

    pub(crate) fn choose_every_variant(&mut self, game: &GameData) {
        self.field.event_walkers().for_each(|walker| self.choose_variant(game, walker));
    }

    pub(crate) fn choose_variant(&mut self, game: &GameData, walker: usize) {
        let Some(event) = self.field.event_of(game, walker) else { return };
        let variants = &game.events[event].variants;
        let holds = |variant: &Variant| {
            variant
                .condition
                .as_ref()
                .is_none_or(|condition| self.holds(game, condition, Some(event)))
        };
        let chosen = variants
            .iter()
            .rposition(holds)
            .filter(|&index| !variants[index].gone && !self.field.walkers[walker].gait.vanished);
        if chosen.map(|index| index as u32) == self.field.walkers[walker].variant {
            return;
        }
        let old = self.field.variant(game, walker);
        let one = &mut self.field.walkers[walker];
        if let Some(new) = chosen.map(|index| &variants[index]) {
            // Someone whose words alone change goes on looking at the hero.
            if old.is_none_or(|old| old.facing != new.facing || old.look.sprite != new.look.sprite)
            {
                (one.facing, one.gait.turned_from) = (new.facing, None);
            }
            if old.is_none_or(|old| old.look != new.look) {
                one.look = new.look;
            }
            if old.is_none_or(|old| old.habit != new.habit) {
                one.patrol = None;
            }
        }
        self.put_in_variant(game, walker, chosen);
    }

    /// Records an event's variant, and lists it wherever that calls for.
    pub(crate) fn put_in_variant(
        &mut self,
        game: &GameData,
        walker: usize,
        variant: Option<usize>,
    ) {
        let Some(event) = self.field.event_of(game, walker) else { return };
        self.field.walkers[walker].variant = variant.map(|index| index as u32);
        self.field.set_present(walker, variant.is_some() && game.events[event].area.is_some());
        self.field.wake(walker);
        let on = |trigger| variant.and_then(|index| game.events[event].variants[index].on(trigger));
        match (self.field.automatic.binary_search(&walker), on(Trigger::Auto)) {
            (Err(at), Some(_)) => self.field.automatic.insert(at, walker),
            (Ok(at), None) => drop(self.field.automatic.remove(at)),
            _ => {}
        }
        self.scripts.want_parallel(event, on(Trigger::Parallel));
    }
}
