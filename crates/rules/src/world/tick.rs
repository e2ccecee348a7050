//! What each command does, and the order of a tick.

use yusha_data::motion::SECOND;

use crate::script::Runner;
use crate::state::{Cx, Scene, State};
use crate::{Buttons, Command, Prompt};

/// Ticks after which [`Command::RunOn`] gives up.
const RUN_ON_TICKS: u32 = 10 * 60 * SECOND;

impl State {
    /// Carries out a command that has been checked.
    pub(crate) fn carry_out(&mut self, cx: &mut Cx, command: &Command) {
        let game = cx.game;
        match command {
            Command::Tick(buttons) => return self.tick(cx, *buttons),
            Command::RunOn => return self.run_on(cx),
            Command::Wait => return self.wait(cx),
            Command::CountSave => {
                (self.clock.saves, self.stale) = (self.clock.saves.saturating_add(1), true);
                return;
            }
            // An assumption is about what comes next, and must not set that off.
            Command::Edit(edit) if matches!(**edit, crate::Edit::Assume(..)) => {
                return self.edit(cx, edit);
            }
            _ => {}
        }
        // The press that gave this command must be let go before it counts on the field.
        let steering = &mut self.field.steering;
        (steering.pressed, steering.held, steering.tapped, steering.confirmed) =
            (Buttons::NONE, Buttons::ALL.without(yusha_data::Button::Dash.into()), None, false);
        match command {
            Command::Tick(_) | Command::RunOn | Command::Wait | Command::CountSave => {}
            Command::Step(dir) => {
                (self.field.errand, self.field.steering.pushing) = (None, None);
                self.walk(cx, *dir);
            }
            Command::Face(dir) => self.field.walkers[crate::field::HERO].turn(*dir),
            Command::Search => {
                self.field.errand = None;
                self.interact(cx);
            }
            Command::WalkTo(goal) => self.field.errand = self.errand_to(game, *goal),
            Command::Run(script) => self.run_from_menu(cx, *script),
            Command::Next
            | Command::Choose(_)
            | Command::Cancel
            | Command::PickItem(_)
            | Command::EnterNumber(_)
            | Command::EnterText(_) => {
                self.answer(cx, command);
            }
            Command::Party(command) => self.command_party(cx, command),
            Command::Visit(command) => self.command_visit(cx, command),
            Command::Battle(command) => self.command_battle(cx, command),
            Command::Minigame(command) => self.command_minigame(cx, *command),
            Command::Retry => self.retry_battle(cx),
            Command::Edit(edit) => self.edit(cx, edit),
        }
        self.stale = true;
        self.settle(cx);
    }

    #[inline]
    fn tick(&mut self, cx: &mut Cx, buttons: Buttons) {
        cx.next_tick();
        self.read_buttons(buttons);
        match self.scene {
            Scene::Field => self.tick_field(cx),
            Scene::Minigame(_) => self.tick_minigame(cx, buttons),
            _ if self.scripts.troop.is_some() => {
                self.clock.ticks += 1;
                self.tick_thread(cx, Runner::Troop);
            }
            _ => self.step_battle(cx),
        }
        self.settle(cx);
    }

    /// The whole order of a tick on the field.
    fn tick_field(&mut self, cx: &mut Cx) {
        self.clock.ticks += 1;
        if !self.is_still {
            self.count_down();
        }
        self.run_scripts(cx);
        if !self.is_on_field() {
            return;
        }
        self.refresh_variants(cx.game);
        let stepped = self.move_party(cx);
        self.move_walkers(cx);
        if stepped {
            self.finish_step(cx);
        }
    }

    pub(crate) fn count_down(&mut self) {
        let Some(timer) = &mut self.clock.timer else { return };
        timer.ticks_left = timer.ticks_left.saturating_sub(1);
        if let Some(script) =
            self.clock.timer.take_if(|timer| timer.ticks_left == 0).and_then(|timer| timer.then)
        {
            self.scripts.queue(script, None);
            self.scripts.alarm = Some(script);
        }
    }

    fn run_on(&mut self, cx: &mut Cx) {
        for _ in 0..RUN_ON_TICKS {
            let is_under_way = self.field.hero().is_moving() || self.field.errand.is_some();
            match self.prompt(cx.game) {
                Prompt::Busy if self.battle().is_some() && self.scripts.troop.is_none() => {
                    cx.next_tick();
                    self.run_battle(cx);
                    self.settle(cx);
                    continue;
                }
                Prompt::Busy => {}
                Prompt::Field if is_under_way => {}
                _ => return,
            }
            self.tick(cx, Buttons::NONE);
        }
    }

    fn wait(&mut self, cx: &mut Cx) {
        let situation = |state: &Self| {
            (state.has_control(), state.asking.is_some(), std::mem::discriminant(&state.scene))
        };
        let before = situation(self);
        for _ in 0..SECOND {
            self.tick(cx, Buttons::NONE);
            if situation(self) != before {
                return;
            }
        }
    }

    /// Runs a script for a menu entry, an item or a skill. A menu that a script opened closes first.
    pub(crate) fn run_from_menu(
        &mut self,
        cx: &mut Cx,
        script: yusha_data::Id<yusha_data::script::Script>,
    ) {
        self.scripts.queued.push((script, None));
        self.answer(cx, &Command::Next);
    }
}
