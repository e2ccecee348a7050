//! Compiles MML, music written as text, into a score for the synth.
//!
//! `sheet` reads the lines of a file and `notation` the notes on them. `performer` plays each
//! voice through, writing out repeats and phrases, and this file puts the voices on one clock.

mod cursor;
mod instruments;
mod notation;
mod performer;
mod sheet;

use std::ops::Range;

use crate::synth::{Note, Score};
use crate::{SoundError, limits};
use performer::Performance;
use sheet::Sheet;

/// Ticks in a whole note. It divides by 256, 9, 5 and 7, so tuplets come out exact.
const WHOLE: u64 = 80_640;
/// Problems after which the file is probably not MML at all.
const MOST_PROBLEMS: usize = 100;

type Span = Range<usize>;

pub(crate) fn compile(bytes: &[u8]) -> Result<Score, Vec<SoundError>> {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(vec![SoundError::new("the file is saved as UTF-16", "save it as UTF-8")]);
    }
    let mut problems = Problems::default();
    let sheet = Sheet::read(bytes, instruments::built_in(), &mut problems);
    let performance = performer::perform(&sheet, &mut problems);
    let score = schedule(sheet, performance);
    if problems.0.is_empty() && score.seconds == 0.0 {
        problems.add(SoundError::new("the file has no notes", "write some, such as `c d e f g2`"));
    }
    if score.seconds > f64::from(limits::MINUTES * 60) {
        problems.add(SoundError::too_long());
    }
    problems.0.sort_by_key(|problem| problem.span.as_ref().map(|span| span.start));
    if problems.0.is_empty() { Ok(score) } else { Err(problems.0) }
}

/// Turns ticks into seconds.
fn schedule(sheet: Sheet, mut performance: Performance) -> Score {
    let per_tick = |tempo: f32| 240.0 / f64::from(tempo) / WHOLE as f64;
    performance.tempos.sort_by_key(|&(tick, _)| tick);
    // From each of these ticks on: the time then, and the length of a tick.
    let mut stretches = vec![(0, 0.0, per_tick(sheet.tempo))];
    for (tick, tempo) in performance.tempos {
        let (from, time, pace) = stretches[stretches.len() - 1];
        stretches.push((tick, time + (tick - from) as f64 * pace, per_tick(tempo)));
    }
    let seconds = |tick: u64| {
        let (from, time, pace) = stretches[stretches.partition_point(|s| s.0 <= tick) - 1];
        time + (tick - from) as f64 * pace
    };
    performance.notes.sort_by_key(|(ticks, _)| ticks.start);
    let timed = |(ticks, note): (Range<u64>, Note)| {
        let start = seconds(ticks.start);
        Note { start, held: (seconds(ticks.end) - start) as f32, ..note }
    };
    Score {
        notes: performance.notes.into_iter().map(timed).collect(),
        instruments: sheet.instruments.into_iter().map(|(_, instrument)| instrument).collect(),
        room: sheet.room,
        seconds: seconds(performance.length),
        loop_start: seconds(performance.loop_start.map_or(0, |(tick, _)| tick)),
    }
}

/// The problems found so far, one for each place however often a repeat passes it.
#[derive(Default)]
struct Problems(Vec<SoundError>);

impl Problems {
    fn add(&mut self, problem: SoundError) {
        if self.0.len() < MOST_PROBLEMS && self.0.iter().all(|known| known.span != problem.span) {
            self.0.push(problem);
        }
    }

    fn report(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.add(SoundError::new(message, help).at(span));
    }

    /// Reports a name that is not among `known`, suggesting the nearest or else listing them.
    fn unknown<'a>(
        &mut self,
        span: Span,
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        if self.0.len() == MOST_PROBLEMS || self.0.iter().any(|p| p.span.as_ref() == Some(&span)) {
            return;
        }
        let known: Vec<&str> = known.into_iter().collect();
        let help = match nearest(name, &known) {
            Some(near) => format!("did you mean `{near}`?"),
            None if known.is_empty() => format!("define it on a line that starts `{kind} {name}`"),
            None => format!("choose from {}", known.join(", ")),
        };
        self.report(span, format!("there is no {kind} called `{name}`"), help);
    }
}

/// The one of `known` that `name` is most likely a slip for.
fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let slips = (name.chars().count() / 3).clamp(1, 3);
    let alike = known.iter().filter(|other| other.len().abs_diff(name.len()) <= 4 * slips);
    let scored = alike.map(|&other| (strsim::osa_distance(name, other), other));
    scored.min().filter(|&(distance, _)| distance <= slips).map(|(_, other)| other)
}
