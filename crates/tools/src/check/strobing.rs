//! `strobing`: more than three flashes in a second, which can set off a seizure.
//!
//! Each script that could flash is played for a while on its own, with a clock and its own variables.

use std::collections::{BTreeMap, VecDeque};

use yusha_data::map::{Event, Trigger};
use yusha_data::motion::SECOND;
use yusha_data::script::{Content, Expr, FieldOp, Op, Overlay, Query, Script, Slot, StageOp};
use yusha_data::{Art, Diagnostic, GameData, Id};

use super::logic::{Variable, variable};
use super::{Subject, flow};

/// WCAG's limit: three flashes are six changes.
const CHANGES: usize = 6;
/// The least change in the light of the screen that counts, from 0 to 1.
const STARK: f32 = 0.1;
/// Ops that are played of one script.
const STEPS: u32 = 3_000;
const DEEPEST: u32 = 16;

/// The script and the op at which there have been too many.
type Found = (Id<Script>, usize);

struct Player<'a> {
    game: &'a GameData,
    /// What a condition on the story comes to, until the script has set its variables.
    guess: i32,
    story: BTreeMap<Variable, Option<i32>>,
    now: u32,
    steps: u32,
    fade: f32,
    tint: f32,
    /// The pictures that cover much of the screen.
    pictures: BTreeMap<Id<Overlay>, Id<Art>>,
    /// The times of the latest changes.
    changes: VecDeque<u32>,
}

fn is_large(game: &GameData, art: Id<Art>, frames: u32) -> bool {
    let (width, height) = game.assets.size(art);
    4 * i64::from(width) * i64::from(height) / i64::from(frames.max(1))
        >= i64::from(game.settings.screen_width * game.settings.screen_height)
}

/// The mean light of each frame of a picture, with what is clear counted as a middle grey.
fn lights(game: &GameData, art: Id<Art>, frames: u32) -> Vec<f32> {
    let (image, frames) = (game.assets.image(art), frames.max(1) as i32);
    let width = image.width() / frames;
    let light = |frame: i32| {
        let samples = (0..64).map(|nth| {
            image.color_at(
                frame * width + (nth % 8 * 2 + 1) * width / 16,
                (nth / 8 * 2 + 1) * image.height() / 16,
            )
        });
        samples
            .map(|color| BARE + (color.luminance() - BARE) * f32::from(color.a) / 255.0)
            .sum::<f32>()
            / 64.0
    };
    (0..frames).map(light).collect()
}

/// The light of a usual scene.
const BARE: f32 = 0.25;

impl Player<'_> {
    /// `None` if it cannot be known.
    fn value(&self, expr: &Expr, locals: &[Option<i32>]) -> Option<i32> {
        match expr {
            Expr::Number(value) => Some(*value),
            Expr::Read(Slot::Local(local)) => *locals.get(*local)?,
            Expr::Read(slot) => *self.story.get(&variable(*slot)?)?,
            Expr::Not(inner) => Some((self.value(inner, locals)? == 0).into()),
            Expr::Binary(how, both) => {
                Some(how.apply(self.value(&both[0], locals)?, self.value(&both[1], locals)?))
            }
            Expr::Query(query) => matches!(**query, Query::Ticks).then_some(self.now as i32),
            _ => None,
        }
    }

    /// What a player does, such as pressing a button, is never taken to be done on every tick.
    fn holds(&self, condition: &Expr, locals: &[Option<i32>]) -> Option<bool> {
        let mut is_story = true;
        condition.visit(&mut |expr| {
            is_story &= !matches!(expr, Expr::Query(_) | Expr::Read(Slot::Local(_)))
        });
        self.value(condition, locals).or(is_story.then_some(self.guess)).map(|value| value != 0)
    }

    /// Notes that the light changes so many times. Gives whether that is too many.
    fn change(&mut self, times: usize) -> bool {
        // What happens on one tick is seen as one frame.
        let already = self.changes.iter().filter(|&&then| then == self.now).count();
        self.changes.extend(std::iter::repeat_n(self.now, times.saturating_sub(already)));
        self.changes.retain(|&then| self.now - then < SECOND);
        self.changes.len() > CHANGES
    }

    /// How many times an op changes the light of the screen.
    fn stage(&mut self, op: &StageOp) -> usize {
        let game = self.game;
        let moved = |level: &mut f32, to: f32| {
            usize::from((std::mem::replace(level, to) - to).abs() >= STARK)
        };
        let light = |art: Option<Id<Art>>| art.map_or(BARE, |art| lights(game, art, 1)[0]);
        match *op {
            StageOp::Flash { colour: [.., alpha], .. } => {
                2 * usize::from(alpha as f32 / 255.0 >= 2.0 * STARK)
            }
            StageOp::Fade { colour: [r, g, b, alpha], .. } => {
                moved(&mut self.fade, ((r + g + b) as f32 / 765.0 - 0.5) * alpha as f32 / 255.0)
            }
            // Red counts double, as it is the most dangerous.
            StageOp::Tint { tone: [r, g, b, _], .. } => {
                moved(&mut self.tint, (2 * r + g + b) as f32 / 1530.0)
            }
            StageOp::Show { name, content: Content::Picture { art, frames: ..=1, .. }, .. }
                if is_large(game, art, 1) =>
            {
                moved(&mut light(self.pictures.insert(name, art)), light(Some(art)))
            }
            StageOp::Hide(Some(name)) => moved(&mut light(self.pictures.remove(&name)), BARE),
            _ => 0,
        }
    }

    /// Plays one pass of a script. `Err(None)` is that it cannot be followed further.
    fn play(
        &mut self,
        id: Id<Script>,
        mut locals: Vec<Option<i32>>,
        depth: u32,
    ) -> Result<(), Option<Found>> {
        let script = &self.game.scripts[id];
        locals.resize(script.locals.len(), Some(0));
        let (mut at, mut asked) = (0, 0);
        while let Some(op) = script.ops.get(at) {
            self.steps = self.steps.checked_sub(1).filter(|_| depth < DEEPEST).ok_or(None)?;
            at += 1;
            match op {
                &Op::Jump(to) => at = to,
                Op::JumpUnless(condition, to) if self.holds(condition, &locals) != Some(true) => {
                    at = *to
                }
                Op::Return(_) => break,
                Op::Set(Slot::Local(local), value) => locals[*local] = self.value(value, &locals),
                Op::Set(slot, value) => self.story.extend(
                    variable(*slot).map(|one| (one, self.value(value, &locals).or(Some(0)))),
                ),
                Op::Roll { into, low, high } => {
                    locals[*into] = self
                        .value(low, &locals)
                        .zip(self.value(high, &locals))
                        .map(|(low, high)| low.midpoint(high));
                }
                Op::Call { script, arguments, result } => {
                    self.play(
                        *script,
                        arguments.iter().map(|one| self.value(one, &locals)).collect(),
                        depth + 1,
                    )?;
                    if let Some(local) = *result {
                        locals[local] = None;
                    }
                }
                Op::Wait(ticks) => self.pass(
                    self.value(ticks, &locals)
                        .map_or(SECOND, |ticks| ticks.clamp(0, SECOND as i32) as u32),
                ),
                Op::Field(FieldOp::Vanish(_)) => return Err(None),
                Op::Say(_)
                | Op::Scene(_)
                | Op::WaitForMoves(_)
                | Op::WaitForButton
                | Op::Field(FieldOp::Go(_)) => self.pass(SECOND),
                Op::Ask(_) => {
                    self.pass(SECOND);
                    let answers = flow::successors(&script.ops, at - 1);
                    at = if self.guess == 1 {
                        answers.get(asked % answers.len().max(1))
                    } else {
                        answers.last()
                    }
                    .copied()
                    .unwrap_or(at);
                    asked += 1;
                }
                Op::Stage(op) => {
                    let times = self.stage(op);
                    if times > 0 && self.change(times) {
                        return Err(Some((id, at - 1)));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn pass(&mut self, ticks: u32) {
        self.now += ticks;
    }
}

/// Where a script strobes. `repeating` is the event and the variant whose script it is, if it starts
/// again on every tick.
fn strobe(
    game: &GameData,
    script: Id<Script>,
    repeating: Option<(&Event, usize)>,
) -> Option<Found> {
    [1, 0].into_iter().find_map(|guess| {
        let (story, pictures, changes) = Default::default();
        let mut player = Player {
            game,
            guess,
            story,
            now: 0,
            steps: STEPS,
            fade: 0.0,
            tint: 0.0,
            pictures,
            changes,
        };
        loop {
            if let Err(found) =
                player.play(script, vec![None; game.scripts[script].locals.len()], 0)
            {
                return found;
            }
            let (event, nth) = repeating?;
            let has_ended = |(condition, holds)| {
                player.value(condition, &[]).is_some_and(|value| (value != 0) != holds)
            };
            if super::never_shown::in_force(&event.variants, nth).any(has_ended) {
                return None;
            }
            player.steps = player.steps.checked_sub(1)?;
            player.pass(1);
        }
    })
}

/// Whether the frames of a large picture alternate between light and dark too quickly.
fn flickers(game: &GameData, op: &StageOp) -> bool {
    let &StageOp::Show {
        content: Content::Picture { art, frames: frames @ 2.., ticks_per_frame, .. },
        ..
    } = op
    else {
        return false;
    };
    is_large(game, art, frames) && {
        let lights = lights(game, art, frames);
        let steps = lights.iter().zip(lights.iter().cycle().skip(1)).map(|(one, next)| next - one);
        let rises: Vec<bool> =
            steps.filter(|step| step.abs() >= STARK).map(|step| step > 0.0).collect();
        let turns = rises
            .iter()
            .zip(rises.iter().cycle().skip(1))
            .filter(|(one, next)| one != next)
            .count();
        turns as u64 * u64::from(SECOND)
            > CHANGES as u64 * u64::from(frames) * u64::from(ticks_per_frame)
    }
}

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    let (game, mut found) = (&**subject.game, Vec::new());
    let stages = |op: &Op| matches!(op, Op::Stage(op) if matches!(**op, StageOp::Flash { .. } | StageOp::Fade { .. } | StageOp::Tint { .. } | StageOp::Show { .. }));
    let mut repeating = BTreeMap::new();
    for (_, event) in game.events.iter() {
        for (nth, variant) in event.variants.iter().enumerate() {
            let scripts = [Trigger::Auto, Trigger::Parallel]
                .into_iter()
                .filter_map(|trigger| variant.on(trigger));
            repeating.extend(scripts.map(|script| (script, (event, nth))));
        }
    }
    for id in flow::leading_to(game, stages) {
        let script = &game.scripts[id];
        found.extend(strobe(game, id, repeating.get(&id).copied()));
        let animated = script
            .ops
            .iter()
            .enumerate()
            .filter(|(_, op)| matches!(op, Op::Stage(op) if flickers(game, op)));
        found.extend(animated.map(|(at, _)| (id, at)));
    }
    let finding = |(script, at)| {
        Diagnostic::warning("strobing", &subject.op(script, at), "this makes the screen flash more than three times in a second, which can cause seizures")
            .help("leave at least 0.35 seconds from one flash to the next, or make them fainter or smaller")
    };
    found.into_iter().map(finding).collect()
}

#[cfg(test)]
mod tests {
    use yusha_gfx::{Color, Image};

    use crate::check::rig::{assert_finds, assert_with, event};

    #[track_caller]
    fn check(trigger: &str, lines: &str, expected: &[&str]) {
        assert_finds("strobing", &event(trigger, lines), expected);
    }

    #[test]
    fn quick_flashes_fades_and_tints() {
        check("talk", "repeat 10\n  flash over 0.1", &[":4 three times in a second"]);
        check("talk", &"flash red over 0.1\n".repeat(4), &[":6"]);
        check("parallel", "flash over 0.2", &[":3"]);
        check("parallel", "if storm\n  meanwhile flash\n  wait 0.1", &[":4"]);
        check("talk", "repeat 5\n  fade out over 0.1\n  fade in over 0.1", &[":4"]);
        check(
            "talk",
            "ask\n  \"No\"\n  \"Yes\"\n    repeat 5\n      tint 200,0,0 over 0.1\n      tint 0,0,0 over 0.1",
            &[":7"],
        );
    }

    #[test]
    fn few_slow_faint_or_rare_flashes_are_fine() {
        check("talk", "repeat 3\n  flash over 0.1", &[]);
        check("talk", "repeat 10\n  flash over 0.35", &[]);
        check("talk", "repeat 10\n  flash 10% over 0.1", &[]);
        check("talk", "repeat 10\n  flash over 0.1\n  > Boom.", &[]);
        check("parallel", "if chance 1%\n  flash over 0.1", &[]);
        check("parallel", "if pressed confirm\n  flash over 0.1", &[]);
        check("parallel", "add 1 to n\nif n > 100\n  set n to 0\n  flash over 0.1", &[]);
        assert_finds(
            "strobing",
            &(event("parallel", "flash over 0.1\nset my done") + "  when my done"),
            &[],
        );
    }

    #[test]
    fn large_pictures_that_blink_or_flicker() {
        let strip =
            Image::from_fn(640, 240, |x, _| if x < 320 { Color::WHITE } else { Color::BLACK });
        let pictures = [
            ("art/pictures/glare.png", Image::filled(320, 240, Color::WHITE)),
            ("art/pictures/dot.png", Image::filled(9, 9, Color::WHITE)),
            ("art/pictures/strip.png", strip),
        ];
        let blink = |name: &str| {
            event(
                "parallel",
                &format!("show picture {name}\nwait 0.1\nhide picture {name}\nwait 0.1"),
            )
        };
        assert_with("strobing", &blink("glare"), &pictures, &[":3"]);
        assert_with("strobing", &blink("dot"), &pictures, &[]);
        assert_with(
            "strobing",
            &event("talk", "show picture strip frames 2 every 0.1"),
            &pictures,
            &[":3"],
        );
        assert_with(
            "strobing",
            &event("talk", "show picture strip frames 2 every 0.5"),
            &pictures,
            &[],
        );
    }
}
