//! A report as plain text.

use std::fmt::{Display, Formatter, Result};

use unicode_width::UnicodeWidthStr;

use super::{DeadEnd, Doubt, Gap, MOST_REPORTED, Playthrough, Report, Verdict};

impl Report {
    /// The verdict, and what it means.
    pub fn headline(&self) -> String {
        let count = self.witnesses.len();
        match (self.verdict, self.gap) {
            (Verdict::Safe, _) => "safe: an ending can be reached from every state.".into(),
            (Verdict::Impossible, _) => "impossible: no ending can be reached.".into(),
            (Verdict::DeadEnds, _) => {
                let ways = if count == 1 { "a way".into() } else { format!("{count} ways") };
                format!("dead-ends: the game can be finished, but here {} {ways} to get stuck for good.", if count == 1 { "is" } else { "are" })
            }
            (_, Some(Gap::NoEnding)) => "unknown: the game has no ending. Mark one with `ending` in a script.".into(),
            (_, Some(Gap::OutOfTime)) => "unknown: the time ran out. A larger --budget gives it more.".into(),
            (_, Some(Gap::OutOfMemory)) => "unknown: the game has more states than fit in the memory that is allowed.".into(),
            _ if self.doubts.is_empty() => "unknown: the only ways to an ending count on a defeat, or on a skill that may not have been learnt.".into(),
            _ => "unknown: something could not be modelled.".into(),
        }
    }

    /// How much of the game the search has seen.
    pub fn coverage(&self) -> String {
        let ending = match (self.verdict, self.gap, self.ending_reached) {
            (Verdict::Unknown, Some(gap), reached) if gap != Gap::NoEnding => {
                if reached {
                    ", and an ending"
                } else {
                    ", but no ending"
                }
            }
            _ => "",
        };
        format!(
            "Reached {} of {} maps{ending}. Followed {} through {} and {}.",
            self.maps_reached,
            self.maps_total,
            counted(self.variables, "variable"),
            counted(self.situations, "situation"),
            counted(self.rules, "rule")
        )
    }
}

impl Display for Doubt {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match (self.file.as_str(), self.line) {
            ("", _) => write!(f, "{}", self.cause),
            (file, 0) => write!(f, "{file}: {}", self.cause),
            (file, line) => write!(f, "{file}:{line}: {}", self.cause),
        }
    }
}

impl Display for DeadEnd {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut at = 0;
        for (nth, same) in self.steps.chunk_by(|a, b| a == b).enumerate() {
            let times =
                if same.len() > 1 { format!(" ({} times)", same.len()) } else { String::new() };
            let mark =
                if (at..at + same.len()).contains(&self.fatal) { "  <- no way back" } else { "" };
            writeln!(f, "{:>4}. {}{times}{mark}", nth + 1, same[0])?;
            at += same.len();
        }
        writeln!(f, "      {}", self.plight)
    }
}

fn list(f: &mut Formatter, title: &str, entries: &[impl Display], most: usize) -> Result {
    if !entries.is_empty() {
        writeln!(f, "\n{title}")?;
    }
    entries.iter().take(most).try_for_each(|entry| writeln!(f, "  - {entry}"))?;
    if entries.len() > most {
        writeln!(f, "  and {} more, which --json lists", entries.len() - most)
    } else {
        Ok(())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> Result {
        writeln!(f, "{}", self.headline())?;
        for (nth, dead_end) in self.witnesses.iter().enumerate() {
            let length = if dead_end.is_shortest { "" } else { " (there may be a shorter way)" };
            write!(f, "\nDead end {}{length}:\n{dead_end}", nth + 1)?;
        }
        list(f, "What blocks the way:", &self.obstacles, usize::MAX)?;
        list(f, "What could not be seen:", &self.doubts, MOST_REPORTED)?;
        writeln!(f, "\n{}", self.coverage())?;
        if let [_, ..] = self.maps_missed[..] {
            let more = if self.maps_missed.len() > MOST_REPORTED { ", ..." } else { "" };
            writeln!(
                f,
                "Not reached: {}{more}",
                self.maps_missed[..self.maps_missed.len().min(MOST_REPORTED)].join(", ")
            )?;
        }
        list(f, "This assumes:", &self.assumptions, usize::MAX)?;
        self.play.iter().try_for_each(|play| write!(f, "\n{play}"))
    }
}

fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub(super) fn range([first, last]: [i32; 2]) -> String {
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}

impl Display for Playthrough {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let tally = format!(
            "about {}, with {} and {}",
            counted(self.play_minutes.round(), "minute"),
            counted(self.battles, "battle"),
            counted(self.defeats, "defeat")
        );
        match &self.stopped {
            None => writeln!(f, "Played to an ending in {tally}.\n")?,
            Some(why) => writeln!(f, "Could not play to an ending: {why}, after {tally}.\n")?,
        }
        let widest = self.areas.iter().map(|area| area.map.width()).fold(3, usize::max);
        let mut row = |map: &str, cells: [String; 5]| {
            let [level, gold, battles, defeats, minutes] = cells;
            writeln!(
                f,
                "{map}{:1$}  {level:>8}  {gold:>14}  {battles:>7}  {defeats:>7}  {minutes:>7}",
                "",
                widest - map.width()
            )
        };
        row("Map", ["Level", "Gold", "Battles", "Defeats", "Minutes"].map(String::from))?;
        self.areas.iter().try_for_each(|it| {
            row(
                &it.map,
                [
                    range(it.level),
                    range(it.gold),
                    it.battles.to_string(),
                    it.defeats.to_string(),
                    format!("{:.1}", it.minutes),
                ],
            )
        })
    }
}
