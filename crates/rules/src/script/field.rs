//! The ops that move people about.

use yusha_data::map::Location;
use yusha_data::motion::Ease;
use yusha_data::script::{Destination, FieldOp, Op, Who};
use yusha_data::{GameData, Pos};

use super::run::{GO_ON, Next};
use super::{Runner, Thread, Wait};
use crate::field::{CURTAIN_TICKS, Field, HERO};
use crate::state::{Cx, State, Timer};
use crate::{Cause, FULL};

impl State {
    pub(super) fn change_field(
        &mut self,
        cx: &mut Cx,
        thread: &mut Thread,
        runner: Runner,
        op: &FieldOp,
    ) -> Next {
        let game = cx.game;
        let walker = |state: &Self, who| state.walker_of(game, who, thread.me());
        match op {
            FieldOp::Curtain | FieldOp::Go(_) if runner == Runner::Troop => {
                return Err(Cause::InBattle);
            }
            FieldOp::Curtain | FieldOp::Go(_)
                if !self.floor_is_free(runner) && !drew_curtain(game, thread) =>
            {
                return Ok(Wait::Retry);
            }
            FieldOp::Curtain => {
                self.scripts.leaving = true;
                self.stage.light.curtain.head_for(
                    [FULL],
                    self.clock.ticks,
                    CURTAIN_TICKS,
                    Ease::Steady,
                );
                return Ok(Wait::Curtain(CURTAIN_TICKS));
            }
            FieldOp::Go(to) => {
                let to = self.locate(cx, thread, to)?;
                return self.go(cx, thread, runner, to);
            }
            // Bare numbers are a cell of this map, and an event of another is not there.
            FieldOp::Place(who @ (Who::Me | Who::Event(_) | Who::Numbered(_)), to)
                if to.map.is_none()
                    && walker(self, *who).and_then(|one| self.field.home(game, one)).is_none() => {}
            FieldOp::Place(who, to) => {
                let to = self.locate(cx, thread, to)?;
                self.place(
                    cx,
                    if *who == Who::Me { thread.me().map_or(Who::Me, Who::Event) } else { *who },
                    to,
                )?;
            }
            FieldOp::Move(who, route) => {
                if let Some(walker) = walker(self, *who) {
                    self.start_route(cx, walker, *route);
                }
            }
            FieldOp::Vanish(who) => {
                if let Some(walker) = walker(self, *who) {
                    self.field.walkers[walker].gait.vanished = true;
                    self.choose_variant(game, walker);
                }
            }
            FieldOp::Followers(shown) => self.story.followers = *shown,
            FieldOp::Redraw(map) => self.field.redraw(game, *map),
            FieldOp::Gather => self.field.gathering = true,
            FieldOp::Board(vehicle) => self.board(cx, *vehicle),
            FieldOp::Disembark => self.disembark(cx),
            FieldOp::Allow(privilege, allowed) => {
                self.story.forbidden[*privilege as usize] = !allowed
            }
            FieldOp::StartTimer { ticks, then, shown } => {
                let ticks_left = self.work_out(cx, thread, |eval| eval.ticks(ticks))?;
                self.clock.timer = Some(Timer { ticks_left, then: *then, shown: *shown });
            }
            FieldOp::StopTimer => {
                self.clock.timer = None;
                self.scripts.stop_alarm();
            }
        }
        GO_ON
    }

    fn locate(&self, cx: &mut Cx, thread: &Thread, to: &Destination) -> Result<Location, Cause> {
        let (map, pos) = (
            to.map.unwrap_or(self.field.map),
            self.work_out(cx, thread, |eval| Pos::new(eval.number(&to.x), eval.number(&to.y)))?,
        );
        let pos = cx.game.maps[map].terrain().wrap(pos).ok_or(Cause::OffMap(pos))?;
        Ok(Location { map, pos, facing: to.facing })
    }

    fn go(&mut self, cx: &mut Cx, thread: &mut Thread, runner: Runner, to: Location) -> Next {
        // Setting up a map is much work, so a loop of `go` must run out of budget sooner.
        let map = &cx.game.maps[to.map];
        let generated = map.plan.as_ref().map_or(0, |_| map.terrain().cells.len() / 8);
        cx.budget = cx.budget.saturating_sub((100 + map.events.len() + generated) as u32);
        self.scripts.leaving = false;
        if to.map != self.field.map {
            thread.drop_arrivals();
        }
        let arrivals = self.transfer(cx, to);
        // A script that ends with its `go` must not deepen a long chain of them.
        thread.frames.pop_if(|frame| frame.next == cx.game.scripts[frame.script].ops.len());
        if runner != Runner::Main && self.scripts.thread(runner).is_some() {
            self.run_first(arrivals);
            return Ok(if self.scripts.main.is_some() { Wait::Ticks(1) } else { Wait::Nothing });
        }
        thread.call(arrivals)?;
        if runner != Runner::Main {
            // A parallel script whose map has been left goes on as the main one.
            self.scripts.main = Some(std::mem::take(thread));
        }
        GO_ON
    }

    fn place(&mut self, cx: &mut Cx, who: Who, to: Location) -> Result<(), Cause> {
        let (game, here) = (cx.game, to.map == self.field.map);
        let walker = match who {
            Who::Vehicle(vehicle) => {
                if self.story.riding == Some(vehicle) {
                    self.disembark(cx);
                }
                self.story.moorings[vehicle.index()] = Some(to);
                self.field.set_present(Field::vehicle_walker(vehicle), here);
                Some(Field::vehicle_walker(vehicle)).filter(|_| here)
            }
            Who::Event(event) if game.events[event].map != Some(to.map) => {
                return Err(Cause::WrongMap);
            }
            Who::Event(event) if !here => {
                self.story.left.insert(
                    event,
                    (to.pos, to.facing.unwrap_or(game.events[event].variants[0].facing)),
                );
                None
            }
            _ if here => self.walker_of(game, who, None),
            _ => return Err(Cause::WrongMap),
        };
        match walker {
            Some(HERO) => {
                let to = self.admit(game, to, false);
                self.place_hero(cx, to, false);
            }
            Some(walker) => {
                let Some(pos) = self.field.locate(game, to.pos) else { return Ok(()) };
                self.field.put(walker, pos);
                let one = &mut self.field.walkers[walker];
                one.halt();
                (one.facing, one.task, one.gait.turned_from) =
                    (to.facing.unwrap_or(one.facing), None, None);
            }
            None => {}
        }
        Ok(())
    }
}

/// Whether the op before the one being run darkened the screen, and so holds the floor already.
fn drew_curtain(game: &GameData, thread: &Thread) -> bool {
    let before = thread
        .frames
        .last()
        .and_then(|frame| game.scripts[frame.script].ops.get(frame.next.wrapping_sub(2)));
    matches!(before, Some(Op::Field(FieldOp::Curtain)))
}
