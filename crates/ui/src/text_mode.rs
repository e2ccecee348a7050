//! The same game in a terminal: each screen's model as plain lines and numbered choices.

use std::io::{self, BufRead, Read, Write};

use yusha_data::narrow;
use yusha_rules::Command;

use crate::layer::Action;
use crate::screens::{Explore, leaving};
use crate::{Entry, Look, Model, Next, Play, Row};

/// Things that may happen in a row before the player is asked whether to go on, so that a script
/// that never stops talking cannot keep the end of the input from being seen.
const MOST_LINES_UNASKED: usize = 500;
/// The same for ticks of screens that are playing something back.
const MOST_TICKS_UNASKED: usize = 200_000;
/// What an author types for the debug menu.
const DEBUG: &str = "debug";
/// Bytes of one line of input that are read.
const LONGEST_LINE: u64 = 4096;

/// Plays until the player quits or the input ends.
pub fn play_as_text(play: &mut Play, input: impl BufRead, output: impl Write) -> io::Result<()> {
    converse(play, input, output, false)
}

/// The same for a person at a terminal, which may be closed or interrupted at any time. The game is
/// suspended before each wait for them, so that nothing is lost.
pub fn play_at_terminal(
    play: &mut Play,
    input: impl BufRead,
    output: impl Write,
) -> io::Result<()> {
    converse(play, input, output, true)
}

fn converse(
    play: &mut Play,
    mut input: impl BufRead,
    mut output: impl Write,
    keeps_place: bool,
) -> io::Result<()> {
    let mut text = TextMode::new(play);
    let (mut said, mut has_failed) = (text.begin(), false);
    loop {
        if keeps_place
            && let Err(cause) = text.play.suspend()
            && !std::mem::replace(&mut has_failed, true)
        {
            writeln!(output, "{}", text.look().phrase("slots.failed", &[("cause", &cause)]))?;
        }
        output.write_all(said.as_bytes())?;
        if text.play.has_quit() {
            return output.flush();
        }
        output.write_all(b"> ")?;
        output.flush()?;
        let mut line = Vec::new();
        if Read::take(&mut input, LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
            return writeln!(output);
        }
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        said = format!("\n{}", text.answer(&String::from_utf8_lossy(&line)));
    }
}

/// A conversation with a [`Play`], with no input or output of its own.
pub struct TextMode<'a> {
    play: &'a mut Play,
    /// What the numbers stand for, from 1.
    offered: Vec<(String, Action)>,
    said: Vec<String>,
}

impl<'a> TextMode<'a> {
    /// A replay is first run to its end, unseen.
    pub fn new(play: &'a mut Play) -> Self {
        while play.is_replaying() {
            play.tick(yusha_rules::Buttons::NONE);
            drop((play.take_cues(), play.take_narration()));
        }
        play.cx.text_mode = true;
        play.follow(Next::Stay);
        Self { play, offered: Vec::new(), said: Vec::new() }
    }

    /// The game being played.
    pub fn play(&self) -> &Play {
        self.play
    }

    /// The first lines to show.
    pub fn begin(&mut self) -> String {
        self.go_on()
    }

    /// Takes a line that the player typed: a number, or words from one of the choices. Gives the
    /// lines to show next.
    pub fn answer(&mut self, line: &str) -> String {
        let line: String =
            line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned();
        if self.play.take_reload() {
            // The choices that were answered may be gone, so they are put again.
        } else if line == DEBUG && self.play.cx.debugger.is_some() {
            self.play.toggle_debug_menu();
        } else if self.asks_to_suspend(&line) {
            let next = leaving::suspend(&mut self.play.cx);
            self.play.follow(next);
        } else if let Some((model, _)) = self.play.model().filter(|(model, _)| !model.busy) {
            match self.understand(&line, &model) {
                Ok(Some(action)) => self.play.act(action),
                Ok(None) => {}
                Err(complaint) => self.said.push(complaint),
            }
        }
        self.go_on()
    }

    /// The word for suspending works anywhere, unless it is the whole of one of the choices.
    fn asks_to_suspend(&self, line: &str) -> bool {
        let is = |word: &str| word.to_lowercase() == line.to_lowercase();
        is(&self.look().word("controls.suspend"))
            && self.play.cx.can_suspend()
            && !self.offered.iter().any(|(label, _)| is(label))
    }

    fn look(&self) -> &Look {
        &self.play.cx.look
    }

    fn understand(&self, line: &str, model: &Model<()>) -> Result<Option<Action>, String> {
        let plain = line.chars().map(narrow).collect::<String>().to_lowercase();
        let number = plain.trim_end_matches('.').parse::<i64>().ok();
        let action = match (model.entry, number) {
            (Some(_), _) if line.is_empty() => Some(Action::Cancel),
            (Some(Entry::Name { length }), _) => {
                let fits = line.chars().count() <= length && !line.contains(char::is_control);
                fits.then(|| Action::Enter(line.to_owned()))
            }
            (Some(Entry::Move), _) => Some(Action::Enter(plain)),
            (Some(Entry::Number { least, most }), _) => number
                .filter(|number| (least..=most).contains(number))
                .map(|number| Action::Enter(number.to_string())),
            (None, _) if line.is_empty() || plain == "?" => return Ok(None),
            (None, Some(0)) => model.cancellable.then_some(Action::Cancel),
            (None, Some(number)) => {
                let index = usize::try_from(number.saturating_sub(1)).ok();
                index.and_then(|index| self.offered.get(index)).map(|(_, action)| action.clone())
            }
            (None, None)
                if model.cancellable && plain == self.look().word("text.back").to_lowercase() =>
            {
                Some(Action::Cancel)
            }
            (None, None) => self.named(&plain),
        };
        action.map(Some).ok_or_else(|| {
            self.look()
                .phrase("text.not_understood", &[("typed", &line.replace(char::is_control, ""))])
        })
    }

    /// The choice with this label, or else the only one whose label holds these words.
    fn named(&self, words: &str) -> Option<Action> {
        let labels = || {
            self.offered.iter().map(|(label, action)| {
                (label.chars().map(narrow).collect::<String>().to_lowercase(), action)
            })
        };
        let mut partial = labels().filter(|(label, _)| label.contains(words));
        let only = partial.next().filter(|_| partial.next().is_none());
        labels().find(|(label, _)| label == words).or(only).map(|(_, action)| action.clone())
    }

    /// Runs on to the next decision and says all that happened on the way.
    fn go_on(&mut self) -> String {
        self.offered.clear();
        let mut asks = false;
        for _ in 0..MOST_TICKS_UNASKED {
            asks = self.play.has_quit() || self.step();
            if asks || self.said.len() >= MOST_LINES_UNASKED {
                break;
            }
        }
        if !asks {
            self.said.push(format!("1. {}", self.look().word("text.go_on")));
        }
        // A game's text must not be able to work the terminal.
        let harmless =
            |line: String| line.replace(|c: char| c.is_control() && c != '\n', " ") + "\n";
        self.said.drain(..).map(harmless).collect()
    }

    /// Does the next thing that needs no player, or else puts the choices and returns true.
    fn step(&mut self) -> bool {
        let play = &mut *self.play;
        self.said.extend(play.take_narration());
        match play.model() {
            None => {
                if play.is_waiting() {
                    let _ = play.cx.apply(Command::RunOn);
                    play.follow(Next::Stay);
                }
                if play.stack.is_empty() {
                    play.cx.autosave();
                    play.follow(Next::open(Explore));
                }
            }
            Some((model, _)) if model.busy => {
                play.cx.ticks += 1;
                play.stack.tick(&mut play.cx);
                play.follow(Next::Stay);
            }
            Some((model, _)) => return self.present(&model),
        }
        false
    }

    fn present(&mut self, model: &Model<()>) -> bool {
        let tab = model.tabs.get(model.tab).filter(|_| model.entry.is_none());
        let heading = match tab {
            Some(tab) if !model.title.is_empty() => {
                self.look().phrase("text.heading", &[("title", &model.title), ("tab", tab)])
            }
            _ => tab.unwrap_or(&model.title).clone(),
        };
        self.said.extend(
            [&heading].into_iter().chain(&model.lines).filter(|line| !line.is_empty()).cloned(),
        );
        if let Some(entry) = model.entry {
            self.said.push(match entry {
                Entry::Number { least, most } => {
                    self.look().phrase("text.type_number", &[("least", &least), ("most", &most)])
                }
                Entry::Move => self.look().word("minigame.type_move"),
                Entry::Name { length } => {
                    self.look().phrase("text.type_name", &[("count", &length)])
                }
            });
            return true;
        }
        for (index, row) in model.rows.iter().enumerate() {
            self.offer(row.label.clone(), describe(row, self.look()), Action::Choose(index));
        }
        for (index, tab) in model.tabs.iter().enumerate().filter(|&(index, _)| index != model.tab) {
            let label = self.look().phrase("text.show", &[("tab", tab)]);
            self.offer(label.clone(), label, Action::TurnTo(index));
        }
        if self.offered.is_empty() {
            // There is nothing to decide: it has been read, and whichever button closes it will do.
            self.play.act(Action::Confirm);
            if self.play.model().is_some_and(|(after, _)| after == *model) {
                self.play.act(Action::Cancel);
            }
            return false;
        }
        if model.cancellable {
            self.said.push(format!("0. {}", self.look().word("text.back")));
        }
        true
    }

    fn offer(&mut self, label: String, line: String, action: Action) {
        self.offered.push((label, action));
        self.said.push(format!("{}. {line}", self.offered.len()));
    }
}

/// All that a row says, on one line.
pub(crate) fn describe(row: &Row<()>, look: &Look) -> String {
    let mut line = row.label.clone();
    let parts =
        [("text.value", &row.value), ("text.remark", &row.detail), ("text.remark", &row.help)];
    for (key, part) in
        parts.into_iter().chain(row.refusal.as_ref().map(|why| ("text.refused", why)))
    {
        if !part.is_empty() {
            line = look.phrase(key, &[("row", &line), ("text", part)]);
        }
    }
    line.replace('\n', " ")
}
