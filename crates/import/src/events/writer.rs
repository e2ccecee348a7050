//! Writes one list of commands as the lines of a script, and accounts for every command.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use super::Owner;
use super::text::in_quotes;
use super::tree::{Command, tree, visit};
use crate::Topic;
use crate::job::{Job, missing};
use crate::js::Translator;
use crate::json::Json;
use crate::names::Namespace;
use crate::project::Table;
use crate::toml::comment;

/// Blocks inside blocks, leaving room under the language's limit for an event's own.
const NESTING: usize = yusha_data::limits::NESTING - 8;

/// Why a command has no lines of its own.
pub enum Skip {
    /// It does nothing in RPG Maker either, for this reason.
    Idle(String),
    Unconverted(String),
    /// It is JavaScript, a plugin's or a movie, and this is its text.
    Foreign(String),
}

pub type Done<T = ()> = Result<T, Skip>;

pub fn malformed<T>() -> Done<T> {
    Err(Skip::Unconverted("has malformed parameters".into()))
}

/// The entry of `choices` that a parameter counts to, from 0.
pub fn pick<T: Copy>(choices: &[T], parameter: &Value) -> Done<T> {
    choices.get(parameter.int() as usize).map_or_else(malformed, |&choice| Ok(choice))
}

pub struct Writer<'j, 'a> {
    pub job: &'j mut Job<'a>,
    pub owner: Owner,
    /// False for commands that can never run, which are kept as a comment.
    pub is_live: bool,
    lines: Vec<String>,
    depth: usize,
    pub loops: usize,
    /// The id of each label, and those that have been written.
    pub labels: HashMap<&'a str, String>,
    pub placed: HashSet<&'a str>,
    /// Whether a loop made of labels could spin without waiting.
    pub may_spin: bool,
    /// How far the camera has been scrolled, in cells, once it has been.
    pub scrolled: Option<(i32, i32)>,
    /// The maps that the commands so far may have taken the hero to.
    pub destinations: BTreeSet<i32>,
    /// Whether a message has put the gold on the screen.
    pub shows_gold: bool,
    /// Set if the command being written has a part that is left in place: whether that is JavaScript.
    pub leftover: Option<bool>,
}

/// The lines of a script that does what `list` does.
pub fn script<'a>(job: &mut Job<'a>, owner: Owner, list: &'a Value, is_live: bool) -> Vec<String> {
    let commands = tree(list);
    let (mut labels, mut ids) = (HashMap::new(), Namespace::default());
    visit(&commands, &mut |command| {
        if let (118, Some(name)) = (command.code, command.p[0].as_str()) {
            labels.entry(name).or_insert_with(|| ids.claim(&name.to_lowercase(), "here"));
        }
    });
    let may_spin = !labels.is_empty() && super::flow::waits_on_the_world(&commands);
    let (lines, depth, loops, placed, scrolled, destinations, shows_gold, leftover) =
        Default::default();
    let mut writer = Writer {
        job,
        owner,
        is_live,
        lines,
        depth,
        loops,
        labels,
        placed,
        may_spin,
        scrolled,
        destinations,
        shows_gold,
        leftover,
    };
    writer.commands(&commands);
    writer.release_camera();
    // A label may have gone with a block that could not be written.
    let mut lost: Vec<_> =
        writer.labels.iter().filter(|(name, _)| !writer.placed.contains(*name)).collect();
    lost.sort();
    writer.lines.extend(lost.into_iter().map(|(_, id)| format!("label {id}")));
    writer.lines
}

pub fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| if line.is_empty() { line } else { format!("  {line}") })
}

pub fn commented(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("# {line}").trim_end().to_owned())
}

/// A number of ticks, in seconds if that is exact.
pub fn time(ticks: i32) -> String {
    match ticks.max(0) {
        1 => "1 tick".into(),
        ticks if ticks % 3 == 0 && ticks < 1_000_000 => (f64::from(ticks) / 60.0).to_string(),
        ticks => format!("{ticks} ticks"),
    }
}

impl<'a> Writer<'_, 'a> {
    pub fn line(&mut self, line: impl AsRef<str>) {
        let indent = if line.as_ref().is_empty() { 0 } else { 2 * self.depth };
        self.lines.push(format!("{:indent$}{}", "", line.as_ref()));
    }

    /// Writes the one line that a command comes to.
    pub fn does(&mut self, line: impl AsRef<str>) -> Done {
        self.line(line);
        Ok(())
    }

    /// The same for a command that takes time, which the script may or may not wait for.
    pub fn starts(&mut self, line: String, waits: &Value) -> Done {
        self.does(if waits.on() { line } else { format!("meanwhile {line}") })
    }

    /// Writes a line, and under it what `inside` writes.
    pub fn under<T>(&mut self, line: impl AsRef<str>, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.line(line);
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }

    pub fn block(&mut self, line: impl AsRef<str>, commands: &[Command<'a>]) {
        self.under(line, |writer| writer.commands(commands));
    }

    /// Writes commands that never run as a comment.
    pub fn dead(&mut self, why: &str, commands: &[Command<'a>]) {
        self.line(format!("# {why}"));
        let outer =
            (std::mem::take(&mut self.lines), self.depth, self.is_live, self.placed.clone());
        (self.depth, self.is_live) = (0, false);
        self.commands(commands);
        let inner = std::mem::take(&mut self.lines);
        (self.lines, self.depth, self.is_live, self.placed) = outer;
        commented(inner).for_each(|line| self.line(line));
    }

    pub fn commands(&mut self, commands: &[Command<'a>]) {
        for (at, command) in commands.iter().enumerate() {
            self.command(command);
            // The gold stays up for a question that follows its message.
            if commands.get(at + 1).is_none_or(|next| !matches!(next.code, 102..=104)) {
                self.hide_gold();
            }
        }
    }

    fn command(&mut self, command: &Command<'a>) {
        let (start, outer) = (self.lines.len(), std::mem::take(&mut self.leftover));
        let done = match command.code {
            _ if self.depth >= NESTING => Err(Skip::Unconverted("is nested too deep".into())),
            111 => self.conditional(command, "if"),
            _ if !command.is_sound() => malformed(),
            101..=105 => self.message(command),
            108..=119 | 230 | 353..=357 | 261 => self.flow(command),
            121..=124 | 285 => self.variables(command),
            125..=129 | 302..=342 => self.party(command),
            134..=137 | 201..=206 | 211 | 214..=217 | 281 | 282 | 284 | 301 | 351 | 352 => {
                self.field(command)
            }
            _ => self.screen(command),
        };
        if done.is_err() {
            self.lines.truncate(start);
        }
        self.account(command, done);
        self.leftover = outer;
    }

    /// Counts a command and, unless it was converted, leaves its mark.
    pub fn account(&mut self, command: &Command<'a>, done: Done) {
        let report = &mut self.job.report;
        report.commands_total += 1;
        let (topic, message, code) = match done {
            Ok(()) if self.leftover.is_some() => {
                return report.commands_foreign += usize::from(self.leftover == Some(true));
            }
            Ok(()) => return report.commands_converted += 1,
            Err(Skip::Idle(why)) => {
                report.commands_converted += 1;
                let message = format!("{} {why}, so it does nothing", command.name());
                comment(&message).for_each(|line| self.line(line));
                return self.job.note(Topic::Untidy, message);
            }
            Err(Skip::Unconverted(why)) => {
                let topic = if command.is_sound() { Topic::Unconverted } else { Topic::Untidy };
                let more = command.more.iter().map(|line| format!("\n{line}")).collect::<String>();
                (
                    topic,
                    format!("{} {why}", command.name()),
                    format!("{} {}{more}", command.name(), command.p),
                )
            }
            Err(Skip::Foreign(code)) => {
                report.commands_foreign += 1;
                (Topic::Unconverted, format!("{} `{}`", command.name(), excerpt(&code)), code)
            }
        };
        self.job.note(topic, message);
        self.mark(&code);
        for inner in command.branches.iter().chain([command]).filter(|one| !one.body.is_empty()) {
            self.dead("Under it:", &inner.body);
        }
    }

    /// Leaves code in its place.
    pub fn mark(&mut self, code: &str) {
        let mut lines = code.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let first = format!("unconverted {}", in_quotes(lines.next().unwrap_or_default()));
        self.under(first, |writer| lines.for_each(|line| writer.line(line)));
    }

    /// Notes JavaScript inside a command that is otherwise converted.
    pub fn note_foreign(&mut self, what: &str, code: &str) {
        self.leftover = Some(true);
        self.job.note(Topic::Unconverted, format!("{what} `{}`", excerpt(code)));
    }

    pub fn translator(&mut self) -> Translator<'_, 'a> {
        Translator { job: self.job, owner: self.owner }
    }

    /// The id of an entry that the command needs.
    pub fn id(&mut self, table: Table, number: &Value) -> Done<&'a str> {
        let number = number.int();
        self.job.find(table, number).ok_or_else(|| Skip::Idle(missing(table, number)))
    }

    /// Someone on the map, by RPG Maker's number for them.
    pub fn who(&mut self, number: &Value) -> Done<String> {
        let who = self.job.who(self.owner, number.int());
        who.ok_or_else(|| {
            Skip::Idle(format!("names event {}, which is not on this map", number.int()))
        })
    }
}

fn excerpt(code: &str) -> String {
    let words = code.split_whitespace().collect::<Vec<_>>().join(" ");
    match words.char_indices().nth(70) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words,
    }
}
