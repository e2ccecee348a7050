//! The ops that dress the screen.

use yusha_data::limits;
use yusha_data::motion::{Ease, Tween};
use yusha_data::script::{self, Pan, StageOp, Target, Weather};

use super::Thread;
use super::eval::Eval;
use crate::field::FINE;
use crate::stage::{Content, FULL, Light, Overlay, Pose};
use crate::state::{Cx, State};
use crate::{Cause, Event};

/// Pixels or cells past which a position is no use, and arithmetic on it might overflow.
const FAR: i32 = 1_000_000;

impl State {
    pub(super) fn change_stage(
        &mut self,
        cx: &mut Cx,
        thread: &Thread,
        op: &StageOp,
    ) -> Result<(), Cause> {
        let find = |state: &Self, name| {
            state.stage.overlays.iter().position(|overlay| overlay.name == name)
        };
        match op {
            StageOp::Fade { .. }
            | StageOp::Tint { .. }
            | StageOp::Weather { .. }
            | StageOp::Pan { .. } => {
                self.stage.light = self.work_out(cx, thread, |eval| eval.light(op))?;
            }
            StageOp::Flash { .. }
            | StageOp::Shake { .. }
            | StageOp::Balloon(..)
            | StageOp::Effect(..) => {
                let events = self.work_out(cx, thread, |eval| eval.spectacle(op))?;
                cx.events.extend(events);
            }
            StageOp::Backdrop(art) => self.stage.backdrop = *art,
            StageOp::Window(skin) => self.stage.window = *skin,
            StageOp::ReplaceSprite(old, new) => _ = self.stage.sprites.insert(*old, *new),
            StageOp::Show { name, layer, content, anchor, on_map, pose } => {
                let at = find(self, *name);
                let overlay = self.work_out(cx, thread, |eval| {
                    let old = at.map(|at| &self.stage.overlays[at].content);
                    Overlay {
                        name: *name,
                        content: eval.content(content, old),
                        pose: eval.posed(
                            Pose::new(*anchor, *on_map, *layer),
                            pose,
                            0,
                            Ease::Steady,
                        ),
                    }
                })?;
                match at {
                    Some(at) => self.stage.overlays[at] = overlay,
                    None if self.stage.overlays.len() == limits::PICTURES => {
                        return Err(Cause::TooManyPictures);
                    }
                    None => self.stage.overlays.push(overlay),
                }
                self.stage.overlays.sort_by_key(|overlay| overlay.pose.layer);
            }
            StageOp::Move { name, pose, ticks, ease } => {
                let Some(at) = find(self, *name) else { return Ok(()) };
                let old = self.stage.overlays[at].pose.clone();
                self.stage.overlays[at].pose = self
                    .work_out(cx, thread, |eval| eval.posed(old, pose, eval.ticks(ticks), *ease))?;
            }
            StageOp::Animate { name, motion } => {
                let Some(at) = find(self, *name) else { return Ok(()) };
                self.stage.overlays[at].pose.motion =
                    motion.clone().map(|motion| (motion, self.clock.ticks));
            }
            StageOp::Hide(name) => {
                self.stage.overlays.retain(|overlay| name.is_some_and(|name| name != overlay.name))
            }
        }
        Ok(())
    }
}

impl Eval<'_> {
    fn light(&self, op: &StageOp) -> Light {
        let (mut light, now) = (self.state.stage.light.clone(), self.state.clock.ticks);
        match op {
            StageOp::Fade { colour, ticks } => {
                // Only the opacity changes on the way to or from a clear screen.
                let [red, green, blue, opacity] = light.fade.at(now);
                if opacity == 0 {
                    light.fade = Tween::still([colour[0], colour[1], colour[2], 0]);
                }
                light.fade.head_for(
                    if colour[3] == 0 { [red, green, blue, 0] } else { *colour },
                    now,
                    self.ticks(ticks),
                    Ease::Steady,
                );
            }
            StageOp::Tint { tone, ticks } => {
                light.tint.head_for(*tone, now, self.ticks(ticks), Ease::Steady)
            }
            StageOp::Weather { weather, strength, ticks } => {
                // Clearing weather keeps its kind while it thins out.
                let clears = *weather == Weather::Clear;
                light.weather = if clears { light.weather } else { *weather };
                let strength =
                    if clears { 0 } else { self.number(strength).clamp(0, 9) * FULL / 9 };
                light.weather_strength.head_for([strength], now, self.ticks(ticks), Ease::Steady);
            }
            StageOp::Pan { to, ticks } => {
                let (ticks, spot) = (self.ticks(ticks), self.pan_spot(to, &light));
                match spot {
                    Some(spot) if light.pan.at(now) == [0] => light.pan_spot = Tween::still(spot),
                    Some(spot) => light.pan_spot.head_for(spot, now, ticks, Ease::Smooth),
                    None => {}
                }
                light.pan.head_for(
                    [if spot.is_some() { FULL } else { 0 }],
                    now,
                    ticks,
                    Ease::Smooth,
                );
            }
            _ => {}
        }
        light
    }

    /// `None` is the hero.
    fn pan_spot(&self, to: &Pan, light: &Light) -> Option<[i32; 2]> {
        let field = &self.state.field;
        let hero = field.hero().pos;
        // On a looping map the camera takes the short way.
        let near = |pos| {
            let pos = field.locate(self.game, pos).unwrap_or(hero);
            let (x, y) = field.terrain(self.game).offset(hero, pos);
            [(hero.x + x) * FINE, (hero.y + y) * FINE]
        };
        let cells = |expr| self.number(expr).clamp(-FAR, FAR);
        Some(match to {
            Pan::Back => return None,
            Pan::To(x, y) => near(yusha_data::Pos::new(cells(x), cells(y))),
            Pan::ToWalker(who) => near(field.walkers[self.walker_index(*who)?].pos),
            Pan::By(dir, distance) => {
                let [x, y] =
                    if light.pan.goal() == [0] { near(hero) } else { light.pan_spot.goal() };
                let (by, (dx, dy)) = (cells(distance) * FINE, dir.delta());
                [x.saturating_add(dx * by), y.saturating_add(dy * by)]
                    .map(|at| at.clamp(-FAR * FINE, FAR * FINE))
            }
        })
    }

    fn spectacle(&self, op: &StageOp) -> Vec<Event> {
        match *op {
            StageOp::Flash { colour, ref ticks } => vec![Event::Flash {
                colour: colour.map(|part| part as u8),
                ticks: self.ticks(ticks),
            }],
            StageOp::Shake { ref strength, ref ticks } => vec![Event::Shake {
                pixels: self.number(strength).clamp(0, 100),
                ticks: self.ticks(ticks),
            }],
            StageOp::Balloon(who, art) => {
                Vec::from_iter(self.walker_index(who).map(|walker| Event::Balloon { walker, art }))
            }
            StageOp::Effect(Target::Walker(who), art) => {
                Vec::from_iter(self.walker_index(who).map(|walker| Event::Effect { walker, art }))
            }
            StageOp::Effect(Target::Fighter(ref subject), art) => self
                .fighters(subject)
                .into_iter()
                .map(|fighter| Event::FighterEffect { fighter, art })
                .collect(),
            _ => Vec::new(),
        }
    }

    /// A strip that is shown again while it plays does not start over.
    fn content(&self, content: &script::Content, old: Option<&Content>) -> Content {
        match *content {
            script::Content::Picture { art, frames, ticks_per_frame, glow } => {
                let since = match old {
                    Some(&Content::Picture { art: same, since, .. }) if same == art => since,
                    _ => self.state.clock.ticks,
                };
                Content::Picture { art, frames, ticks_per_frame, since, glow }
            }
            script::Content::Text { ref phrase, window } => {
                Content::Text { line: self.line(phrase), window }
            }
            script::Content::Gauge { ref value, ref most, ref width, ink } => {
                let most = self.number(most).max(1);
                Content::Gauge {
                    value: self.number(value).clamp(0, most),
                    most,
                    width: self.number(width).clamp(4, 1920),
                    ink,
                }
            }
        }
    }

    fn posed(&self, mut pose: Pose, to: &script::Pose, ticks: u32, ease: Ease) -> Pose {
        let now = self.state.clock.ticks;
        let within = |expr, most: i32| self.number(expr).clamp(-most, most);
        if let Some((x, y)) = &to.position {
            pose.position.head_for([within(x, FAR), within(y, FAR)], now, ticks, ease);
        }
        if let Some((across, down)) = &to.scale {
            pose.scale.head_for([within(across, 10_000), within(down, 10_000)], now, ticks, ease);
        }
        if let Some(percent) = &to.opacity {
            pose.opacity.head_for(
                [self.number(percent).clamp(0, 100) * 255 / 100],
                now,
                ticks,
                ease,
            );
        }
        if let Some(degrees) = &to.angle {
            pose.angle.head_for([within(degrees, FAR)], now, ticks, ease);
        }
        if let Some(tone) = to.tone {
            pose.tone.head_for(tone, now, ticks, ease);
        }
        pose
    }
}
