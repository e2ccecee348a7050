//! Where the world's events go: to the speaker and the view at once, or to a battle's playback.

use yusha_rules::Event;
use yusha_rules::party::PartyEvent;

use super::Context;
use crate::screens::party::report;

impl Context {
    pub(super) fn receive(&mut self, event: Event) {
        self.questions_asked += u64::from(matches!(event, Event::Asked));
        self.route(event);
    }

    fn route(&mut self, event: Event) {
        if matches!(event, Event::BattleBegan { .. }) {
            self.battle_events.get_or_insert_default();
        }
        if let Some(waiting) = &mut self.battle_events {
            return waiting.push_back(event);
        }
        self.speaker.hear(&event);
        self.show(event);
    }

    /// Deals with an event that has been heard already.
    pub(crate) fn show(&mut self, event: Event) {
        self.view.observe(&event, &self.world);
        match event {
            Event::Arrived { new_map: true } => self.arrived_at = Some(self.ticks),
            Event::Unlocked(entry) => self.saves.unlock(self.look.game.album.key(entry)),
            Event::Minigame(event) => self.minigame_events.push(event),
            Event::Party(event) => {
                if report::is_sting(&event) {
                    self.narrate(report::line(&event, self).unwrap_or_default());
                    if !self.party_events.iter().any(report::is_sting) {
                        report::sting(self);
                    }
                }
                self.party_events.push(event);
            }
            Event::Bump if self.text_mode => self.narrate(self.look.word("explore.bump")),
            Event::NothingThere if self.text_mode => {
                self.narrate(self.look.word("explore.nothing"))
            }
            Event::GaveUp => self.narrate(self.look.word("explore.gave_up")),
            _ => {}
        }
    }

    /// Whether a battle has begun whose end has not yet been played back.
    pub fn is_in_battle(&self) -> bool {
        self.battle_events.is_some()
    }

    /// The next event of the battle to play back, from `BattleBegan` to `BattleEnded`. Music and
    /// scripts' sounds are played as they are taken.
    pub fn next_battle_event(&mut self) -> Option<Event> {
        let event = self.battle_events.as_mut()?.pop_front()?;
        self.speaker.hear(&event);
        if matches!(event, Event::BattleEnded) {
            self.battle_events.take().into_iter().flatten().for_each(|later| self.route(later));
        }
        Some(event)
    }

    /// The event that [`Context::next_battle_event`] would give.
    pub(crate) fn peek_battle_event(&self) -> Option<&Event> {
        self.battle_events.as_ref()?.front()
    }

    /// What has happened to the party outside battles since this was last asked.
    pub fn take_party_events(&mut self) -> Vec<PartyEvent> {
        std::mem::take(&mut self.party_events)
    }
}
