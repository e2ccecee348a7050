//! Whose turn it is: starting, waking and ending threads.

use yusha_data::Button;
use yusha_data::map::Trigger;

use super::{Frame, Runner, Scripts, Thread, Wait};
use crate::Fault;
use crate::battle::Outcome;
use crate::state::{Cx, Scene, State};

impl State {
    /// One tick for the main script, and then for each parallel one in the order of their files.
    pub(crate) fn run_scripts(&mut self, cx: &mut Cx) {
        self.tick_thread(cx, Runner::Main);
        // A script may add and remove others, so the next is looked up afresh.
        let mut at = 0;
        while self.is_on_field()
            && let Some(parallel) = self.scripts.parallel.get_mut(at)
        {
            let event = parallel.event;
            if let (Some(script), true) = (parallel.script, parallel.thread.frames.is_empty()) {
                parallel.thread.frames.push(Frame::new(cx.game, script, Some(event)));
            }
            self.tick_thread(cx, Runner::Parallel(event));
            let stayed =
                self.scripts.parallel.get(at).is_some_and(|parallel| parallel.event == event);
            at = if stayed {
                at + 1
            } else {
                self.scripts.parallel.partition_point(|parallel| parallel.event <= event)
            };
        }
    }

    /// Counts a tick off a thread's wait, and runs it if that is over.
    pub(crate) fn tick_thread(&mut self, cx: &mut Cx, runner: Runner) {
        let pressed = self.field.steering.pressed;
        let may_sleep = self.is_still && matches!(runner, Runner::Parallel(_));
        let Some(thread) = self.scripts.thread(runner) else { return };
        let is_due = match &mut thread.wait {
            Wait::Ticks(crate::survey::LONG_WAIT..) if may_sleep => false,
            Wait::Nothing | Wait::Retry => true,
            Wait::Ticks(left) | Wait::Curtain(left) => {
                *left = left.saturating_sub(1);
                *left == 0
            }
            Wait::Button => pressed.has(Button::Confirm) || pressed.has(Button::Cancel),
            Wait::Answer | Wait::Scene | Wait::Running => false,
        };
        if is_due {
            self.resume(cx, runner);
        }
    }

    /// Runs a thread until it waits or ends.
    pub(crate) fn resume(&mut self, cx: &mut Cx, runner: Runner) {
        let Some(place) = self.scripts.thread(runner) else { return };
        let stand_in = Thread { wait: Wait::Running, event: place.event, ..Thread::default() };
        let mut thread = std::mem::replace(place, stand_in);
        thread.wait = Wait::Nothing;
        if let Err(fault) = self.run(cx, &mut thread, runner) {
            return self.stop_on(fault);
        }
        match (runner, thread.frames.is_empty()) {
            (Runner::Main, true) => self.end_main(cx),
            (Runner::Troop, true) => self.scripts.troop = None,
            _ => {
                self.scripts.thread(runner).map(|place| *place = thread).unwrap_or_default();
                if let Runner::Parallel(event) = runner
                    && let Ok(at) = self.scripts.slot(event)
                {
                    self.scripts.tidy(at);
                }
            }
        }
    }

    fn end_main(&mut self, cx: &mut Cx) {
        let event = self.scripts.main.take().and_then(|thread| thread.event);
        if let Some(walker) = event.and_then(|event| self.field.event_walker(cx.game, event)) {
            let one = &mut self.field.walkers[walker];
            one.facing = one.gait.turned_from.take().unwrap_or(one.facing);
        }
    }

    fn stop_on(&mut self, fault: Fault) {
        self.end_with(Scene::Fault(fault));
    }

    /// Ends the game: no script runs again.
    pub(crate) fn end_with(&mut self, scene: Scene) {
        (self.scene, self.scripts, self.asking) = (scene, Scripts::default(), None);
    }

    /// Goes back to the field, and on with the script that opened a battle or a visit.
    pub(crate) fn close_scene(&mut self, cx: &mut Cx, outcome: Option<Outcome>) {
        (self.scene, self.stale) = (Scene::Field, true);
        let Some(runner) = self.scripts.waiting_for(Wait::Scene) else { return };
        if let Some(thread) = self.scripts.thread(runner) {
            thread.outcome = outcome.or(thread.outcome);
        }
        self.resume(cx, runner);
    }

    /// Stops the script that opened a battle that was lost, and everything that was to follow it.
    pub(crate) fn abandon_scene(&mut self, cx: &mut Cx) {
        (self.scene, self.stale) = (Scene::Field, true);
        self.scripts.queued.retain(|(_, event)| event.is_none());
        if let Some(runner) = self.scripts.waiting_for(Wait::Scene) {
            self.scripts.thread(runner).map(|thread| thread.frames.clear()).unwrap_or_default();
            self.resume(cx, runner);
        }
    }

    /// Brings the variants up to date and starts whatever is due, until someone must wait.
    #[inline]
    pub(crate) fn settle(&mut self, cx: &mut Cx) {
        while self.is_on_field() {
            self.refresh_variants(cx.game);
            if self.asking.is_some() || self.scripts.leaving {
                break;
            }
            match self.scripts.main.as_ref().map(|main| main.wait) {
                Some(Wait::Nothing) => {}
                None if self.story.party.is_wiped_out(cx.game) => {
                    self.suffer_defeat(cx, None);
                    break;
                }
                None if !self.field.hero().is_moving() && self.start_main(cx) => {}
                _ => break,
            }
            self.resume(cx, Runner::Main);
        }
        if self.field.errand.is_some() && !self.has_control() && !self.is_opening_door(cx.game) {
            self.field.errand = None;
        }
        self.survey(cx.game);
    }

    /// Makes the next queued or automatic script the main one. Gives whether there was one.
    fn start_main(&mut self, cx: &mut Cx) -> bool {
        let next = if self.scripts.queued.is_empty() {
            // Once a tick each, or one that never waits would never let the tick end.
            let fresh = self
                .field
                .automatic
                .iter()
                .find_map(|&walker| Some((cx.started.binary_search(&walker).err()?, walker)));
            fresh.and_then(|(at, walker)| {
                cx.started.insert(at, walker);
                Some((
                    self.field.variant(cx.game, walker)?.on(Trigger::Auto)?,
                    self.field.event_of(cx.game, walker),
                ))
            })
        } else {
            Some(self.scripts.queued.remove(0))
        };
        self.scripts.alarm.take_if(|&mut alarm| next == Some((alarm, None)));
        self.scripts.main = next.map(|(script, event)| Thread::new(cx.game, script, event));
        self.scripts.main.is_some()
    }

    /// Has `on enter` scripts run next, before the main script goes on.
    pub(crate) fn run_first(&mut self, frames: Vec<Frame>) {
        if !frames.is_empty() {
            self.scripts.main.get_or_insert_default().frames.extend(frames);
        }
    }
}
