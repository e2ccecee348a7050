//! Move routes.

use serde_json::Value;

use super::writer::{Done, Writer, time};
use crate::Topic;
use crate::job::Job;
use crate::json::Json;

/// The moves that have no parameters, from code 1 on. An empty one is read in [`one_move`].
const PLAIN: [&str; 40] = [
    "down",
    "left",
    "right",
    "up",
    "down_left",
    "down_right",
    "up_left",
    "up_right",
    "random",
    "toward hero",
    "away from hero",
    "forward",
    "backward",
    "",
    "",
    "face down",
    "face left",
    "face right",
    "face up",
    "face clockwise",
    "face anticlockwise",
    "face around",
    "face random",
    "face random",
    "face toward hero",
    "face away from hero",
    "",
    "",
    "",
    "",
    "not gliding",
    "gliding",
    "marching",
    "not marching",
    "fixed",
    "not fixed",
    "ghost",
    "not ghost",
    "hidden",
    "not hidden",
];
const STEPS: std::ops::RangeInclusive<i32> = 1..=13;

pub fn speed(number: &Value) -> &'static str {
    yusha_data::map::SPEEDS[number.int().clamp(1, 6) as usize - 1].0
}

/// The ticks that someone who moves by themselves stands between two moves.
pub fn rest(frequency: &Value) -> i32 {
    30 * (5 - frequency.int().clamp(1, 5))
}

#[derive(Default)]
pub struct Route {
    /// Each with how many times it is made.
    moves: Vec<(String, u32)>,
    /// The JavaScript among them.
    pub foreign: Vec<String>,
}

impl Route {
    /// `rest` is the pause after each step of a patrol; a script's route has none.
    pub fn read(job: &mut Job, route: &Value, mut rest: Option<i32>) -> Self {
        let (mut read, mut is_fixed) = (Self::default(), false);
        for command in route["list"].list() {
            let (code, p) = (command["code"].int(), &command["parameters"]);
            is_fixed = (is_fixed || code == 35) && code != 36;
            match code {
                0 => {}
                // Someone whose direction is fixed does not turn, even when told to.
                16..=26 if is_fixed => {}
                30 if rest.is_some() => rest = Some(self::rest(&p[0])),
                30 => job.note(Topic::Different, "a route's Change Frequency is left out"),
                43 if p[0].on() => {
                    job.note(Topic::Different, "a route's Change Blend Mode is left out")
                }
                45 => read.foreign.push(p[0].text().into()),
                _ => read.push(one_move(job, code, p), STEPS.contains(&code)),
            }
            if let Some(rest @ 1..) = rest.filter(|_| (1..=14).contains(&code)) {
                read.push(Some(format!("wait {}", time(rest))), false);
            }
        }
        read
    }

    fn push(&mut self, words: Option<String>, is_step: bool) {
        match (self.moves.last_mut(), words) {
            (Some((last, times @ ..10_000)), Some(words)) if is_step && *last == words => {
                *times += 1
            }
            (_, words) => self.moves.extend(words.map(|words| (words, 1))),
        }
    }

    /// The moves as a script writes them, with their options; `None` if there are none.
    pub fn written(&self, options: &[(&str, bool)]) -> Option<String> {
        let moves = self.moves.iter().map(|(words, times)| match times {
            1 => words.clone(),
            _ => format!("{words} {times}"),
        });
        let options =
            crate::toml::joined(options.iter().filter(|(_, on)| *on).map(|(word, _)| word));
        let options = if options.is_empty() { options } else { format!(" ({options})") };
        (!self.moves.is_empty()).then(|| crate::toml::joined(moves) + &options)
    }
}

fn one_move(job: &mut Job, code: i32, p: &Value) -> Option<String> {
    let far = |at: usize| p[at].int().clamp(-100, 100);
    Some(match code {
        14 if (far(0), far(1)) == (0, 0) => "jump".into(),
        14 => format!("jump {},{}", far(0), far(1)),
        15 => format!("wait {}", time(p[0].int().clamp(1, 60_000))),
        27 => format!("set {}", job.id(crate::project::Table::Switches, p[0].int())?),
        28 => format!("clear {}", job.id(crate::project::Table::Switches, p[0].int())?),
        29 => format!("speed {}", speed(&p[0])),
        41 => format!("sprite {}", job.sprite_or_blank(p[0].text(), p[1].int())),
        42 => format!("opacity {}", opacity(&p[0])),
        43 => return None,
        44 => format!("sound {}", job.track("se", &p[0])?),
        1..=40 => PLAIN[code as usize - 1].into(),
        _ => {
            job.note(
                Topic::Untidy,
                format!("a route has move {code}, which RPG Maker does not know"),
            );
            return None;
        }
    })
}

/// From 0 to 255, as a percentage.
pub fn opacity(level: &Value) -> i32 {
    (level.int().clamp(0, 255) * 100 + 127) / 255
}

impl Writer<'_, '_> {
    pub(super) fn move_route(&mut self, p: &Value) -> Done {
        let (who, route) = (self.who(&p[0])?, Route::read(self.job, &p[1], None));
        for code in &route.foreign {
            self.note_foreign("Script in a route", code);
            self.mark(code);
        }
        let options = [("if free", p[1]["skippable"].on()), ("looping", p[1]["repeat"].on())];
        // Even an empty route ends the one before it.
        let moves = route.written(&options).unwrap_or("face forward".into());
        self.starts(format!("move {who} {moves}"), &p[1]["wait"])
    }
}
