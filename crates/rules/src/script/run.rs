//! Runs one thread's ops.

use yusha_data::script::{Op, SceneOp};
use yusha_data::{GameData, limits};

use super::eval::Eval;
use super::{Frame, Runner, Thread, Wait};
use crate::state::{Cx, Scene, State};
use crate::survey::{Scope, Site, Steer};
use crate::{Asking, Cause, Ending, Fault, Question, Roll, Value};

/// What a thread does after an op: `Wait::Nothing` goes straight on.
pub(super) type Next = Result<Wait, Cause>;
pub(super) const GO_ON: Next = Ok(Wait::Nothing);

impl State {
    /// Runs ops until the thread waits or has no frames left.
    pub(super) fn run(
        &mut self,
        cx: &mut Cx,
        thread: &mut Thread,
        runner: Runner,
    ) -> Result<(), Fault> {
        let game = cx.game;
        while let Some(frame) = thread.frames.last_mut() {
            let (script, at) = (&game.scripts[frame.script], frame.next);
            let Some(op) = script.ops.get(at) else {
                thread.frames.pop();
                continue;
            };
            let site = Site { script: frame.script, op: at };
            frame.next += 1;
            cx.budget = cx.budget.saturating_sub(1);
            let next = if cx.budget == 0 {
                Err(Cause::Endless)
            } else if cx.observer.is_some() {
                self.execute_observed(cx, thread, runner, site)
            } else {
                self.execute(cx, thread, runner, op)
            };
            thread.wait = next.map_err(|cause| Fault {
                file: script.file.clone(),
                line: script.lines[at],
                cause,
            })?;
            match (thread.wait, thread.frames.last_mut()) {
                (Wait::Nothing, _) => {}
                (Wait::Retry, Some(frame)) => {
                    frame.next = at;
                    break;
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// Does with an op what the observer says.
    #[cold]
    fn execute_observed(
        &mut self,
        cx: &mut Cx,
        thread: &mut Thread,
        runner: Runner,
        site: Site,
    ) -> Next {
        let (game, me) = (cx.game, thread.me());
        let op = &game.scripts[site.script].ops[site.op];
        let parallel = if let Runner::Parallel(event) = runner { Some(event) } else { None };
        let scope = Scope { game, state: self, thread: Some(thread), me, parallel };
        match (cx.observer.as_mut().map_or(Steer::Run, |one| one.before(site, scope)), op) {
            (Steer::Jump(to), _) => thread.jump(to),
            (Steer::Roll(value), Op::Roll { into, .. } | Op::Unconverted { into }) => {
                thread.set_local(*into, Value::Number(value))
            }
            (Steer::Pause(ticks), _) => return Ok(Wait::Ticks(ticks)),
            (Steer::Halt, _) => return Ok(Wait::Retry),
            (Steer::Run | Steer::Roll(_), _) => return self.execute(cx, thread, runner, op),
        }
        GO_ON
    }

    /// Works something out with the thread's innermost variables in sight.
    #[inline]
    pub(crate) fn work_out<T>(
        &self,
        cx: &mut Cx,
        thread: &Thread,
        work: impl FnOnce(&Eval) -> T,
    ) -> Result<T, Cause> {
        let eval = Eval::inside(cx.game, self, thread);
        let result = work(&eval);
        eval.finish(&mut cx.budget).map(|()| result)
    }

    #[inline]
    fn execute(&mut self, cx: &mut Cx, thread: &mut Thread, runner: Runner, op: &Op) -> Next {
        match op {
            Op::Jump(to) => thread.jump(*to),
            Op::JumpUnless(condition, to) => {
                if self.work_out(cx, thread, |eval| eval.number(condition))? == 0 {
                    thread.jump(*to);
                }
            }
            Op::Call { script, arguments, result } => {
                let mut frame =
                    Frame { result: *result, ..Frame::new(cx.game, *script, thread.me()) };
                thread.note_deed();
                cx.budget = cx.budget.saturating_sub(frame.locals.len() as u32);
                self.work_out(cx, thread, |eval| {
                    frame
                        .locals
                        .iter_mut()
                        .zip(arguments)
                        .for_each(|(local, argument)| *local = eval.value(argument))
                })?;
                thread.clear_local(cx.game, *result);
                thread.call([frame])?;
            }
            Op::Return(value) => {
                let value = self
                    .work_out(cx, thread, |eval| value.as_ref().map(|value| eval.value(value)))?;
                if let Some((local, value)) =
                    thread.frames.pop().and_then(|frame| frame.result).zip(value)
                {
                    thread.set_local(local, value);
                }
            }
            Op::Wait(ticks) => {
                let ticks = self.work_out(cx, thread, |eval| eval.ticks(ticks))?;
                return Ok(if ticks == 0 { Wait::Nothing } else { Wait::Ticks(ticks) });
            }
            // The field stands still in a battle, so nobody would ever arrive.
            Op::WaitForMoves(_) if runner == Runner::Troop => {}
            Op::WaitForMoves(who) => {
                let has_arrived = |walker: usize| self.field.walkers[walker].has_finished();
                let done = who.map_or_else(
                    || self.field.is_settled(),
                    |who| self.walker_of(cx.game, who, thread.me()).is_none_or(has_arrived),
                );
                return Ok(if done { Wait::Nothing } else { Wait::Retry });
            }
            Op::WaitForButton => return Ok(Wait::Button),
            Op::Set(slot, value) => {
                let value = self.work_out(cx, thread, |eval| eval.value(value))?;
                self.store(cx.game, thread, *slot, value);
            }
            Op::List(slot, change) => self.change_list(cx, thread, *slot, change)?,
            Op::Roll { into, low, high } => {
                let (low, high) =
                    self.work_out(cx, thread, |eval| (eval.number(low), eval.number(high)))?;
                thread.set_local(
                    *into,
                    Value::Number(self.dice.scripts.between(
                        Roll::Script,
                        low.min(high),
                        low.max(high),
                    )),
                );
            }
            Op::Unconverted { into } => {
                let holds = self.dice.scripts.is_assumed(Roll::Unconverted);
                thread.set_local(*into, Value::Number(holds.into()));
            }
            Op::Say(_) | Op::Ask(_) | Op::Scene(_) if !self.floor_is_free(runner) => {
                return Ok(Wait::Retry);
            }
            Op::Say(say) => return self.say(cx, thread, say),
            Op::Ask(ask) => return self.put_question(cx, thread, ask, None),
            Op::Scene(scene) => return self.open_scene(cx, thread, runner, scene),
            Op::Party(op) => {
                thread.note_deed();
                self.change_party(cx, thread, op)?;
            }
            Op::Battle(op) => return self.change_battle(cx, thread, op),
            Op::Field(op) => return self.change_field(cx, thread, runner, op),
            Op::Stage(op) => self.change_stage(cx, thread, op)?,
            Op::Sound(op) => self.change_sound(cx, thread, op)?,
        }
        GO_ON
    }

    /// A parallel script must wait its turn for a message, a battle or a `go`.
    pub(crate) fn floor_is_free(&self, runner: Runner) -> bool {
        !matches!(runner, Runner::Parallel(_))
            || self.asking.is_none() && self.scripts.main.is_none() && !self.scripts.leaving
    }

    fn open_scene(
        &mut self,
        cx: &mut Cx,
        thread: &mut Thread,
        runner: Runner,
        scene: &SceneOp,
    ) -> Next {
        let question = match scene {
            SceneOp::Credits(phrase) => {
                Question::Credits(self.work_out(cx, thread, |eval| eval.line(phrase))?)
            }
            SceneOp::Ending { name, picture } => {
                let words =
                    self.work_out(cx, thread, |eval| name.as_ref().map(|name| eval.line(name)))?;
                return self.finish_game(
                    cx,
                    thread,
                    Scene::Ending(Ending { words, picture: *picture }),
                );
            }
            SceneOp::GameOver => return self.finish_game(cx, thread, Scene::GameOver(None)),
            _ if runner == Runner::Troop => return Err(Cause::InBattle),
            SceneOp::Save => Question::Save,
            SceneOp::Menu => Question::Menu,
            &SceneOp::Battle { troop, can_flee, can_lose } => {
                self.begin_scripted_battle(cx, troop, can_flee, can_lose);
                return Ok(Wait::Scene);
            }
            &SceneOp::Minigame(minigame) => {
                self.begin_minigame(cx.game, minigame, false);
                return Ok(Wait::Scene);
            }
            SceneOp::Shop(_) | SceneOp::Inn(_) | SceneOp::Church | SceneOp::Tavern => {
                let price = if let SceneOp::Inn(price) = scene {
                    self.work_out(cx, thread, |eval| eval.number(price))?
                } else {
                    0
                };
                self.begin_visit(scene, price);
                return Ok(Wait::Scene);
            }
        };
        self.ask(cx, Asking { message: None, question });
        Ok(Wait::Answer)
    }

    fn finish_game(&mut self, cx: &mut Cx, thread: &mut Thread, scene: Scene) -> Next {
        if matches!(self.scene, Scene::Battle(_)) {
            cx.events.push(crate::Event::BattleEnded);
        }
        thread.frames.clear();
        self.end_with(scene);
        GO_ON
    }
}

impl Thread {
    /// The event that `me` stands for.
    pub(super) fn me(&self) -> Option<yusha_data::Id<yusha_data::map::Event>> {
        self.frames.last().and_then(|frame| frame.me)
    }

    pub(super) fn jump(&mut self, to: usize) {
        if let Some(frame) = self.frames.last_mut() {
            frame.next = to;
        }
    }

    fn note_deed(&mut self) {
        if let Some(frame) = self.frames.last_mut() {
            frame.after_deed = frame.next;
        }
    }

    /// Has `frames` run before the thread goes on, the last one first.
    pub(super) fn call(&mut self, frames: impl IntoIterator<Item = Frame>) -> Result<(), Cause> {
        let depth = self.frames.iter().filter(|frame| frame.next > 0).count();
        self.frames.extend(frames);
        if depth >= limits::CALL_DEPTH { Err(Cause::TooDeep) } else { Ok(()) }
    }

    pub(super) fn set_local(&mut self, local: usize, value: Value) {
        if let Some(place) = self.frames.last_mut().and_then(|frame| frame.locals.get_mut(local)) {
            *place = value;
        }
    }

    /// A script that ends without `return` must not leave the last call's value behind.
    fn clear_local(&mut self, game: &GameData, local: Option<usize>) {
        if let Some((frame, local)) = self.frames.last().zip(local) {
            self.set_local(local, Value::empty(game.scripts[frame.script].locals[local]));
        }
    }
}
