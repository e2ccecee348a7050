//! The command table: each command's name, forms, meaning, example and compiler, in one row.
//!
//! The script reference is written from these rows, and a test compiles every example.

mod battle;
pub(crate) mod dialogue;
pub(crate) mod field;
mod flow;
mod overlay;
pub(crate) mod party;
mod scene;
mod screen;
mod sound;
mod variable;

use super::compile::{Compiler, Token};
use super::outline::Line;

/// One kind of line. `F` is the function that reads what follows its name.
pub(crate) struct Row<F> {
    /// The words that the line starts with.
    pub name: &'static str,
    /// Capitals stand for the author's own words, and `[...]` may be left out.
    pub forms: &'static [&'static str],
    pub about: &'static str,
    pub example: &'static str,
    pub read: F,
}

impl<F> Row<F> {
    /// Takes the longest name of `rows` that the line starts with.
    pub fn pick<'r>(c: &mut Compiler, rows: impl Iterator<Item = &'r Self>) -> Option<&'r Self> {
        let row = rows.filter(|row| c.words.sees(row.name)).max_by_key(|row| row.name.len())?;
        c.words.eat(row.name);
        c.words.forms = row.forms;
        Some(row)
    }
}

pub(crate) type Command = Row<fn(&mut Compiler) -> Option<()>>;

/// Every command, under the headings of the reference.
pub(crate) const GROUPS: [(&str, &[Command]); 10] = [
    ("Messages and questions", dialogue::COMMANDS),
    ("Flags, numbers, texts and lists", variable::COMMANDS),
    ("Conditions, loops and calls", flow::COMMANDS),
    ("The party", party::COMMANDS),
    ("Moving about", field::COMMANDS),
    ("Battles", battle::COMMANDS),
    ("Towns and endings", scene::COMMANDS),
    ("The screen", screen::COMMANDS),
    ("Pictures, texts and gauges", overlay::COMMANDS),
    ("Sound", sound::COMMANDS),
];

fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.into_iter().flat_map(|(_, commands)| commands)
}

/// Whether some command starts with this word.
pub(crate) fn is_command(word: &str) -> bool {
    all().any(|row| row.name.split(' ').next() == Some(word))
}

/// Whether the lines under a wrong line are likely to be commands.
pub(crate) fn opens_block(line: &Line) -> bool {
    dialogue::split(line.text).is_none()
        && !["ask", "credits", "for", "on", "when", "event"].contains(&line.keyword().as_str())
}

/// Compiles one line of a script, which is dialogue or a command.
pub(crate) fn statement<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    if let Some(spoken) = dialogue::split(line.text) {
        return dialogue::say(c, spoken);
    }
    c.read(line.text);
    command(c)
}

fn command(c: &mut Compiler) -> Option<()> {
    let Some(command) = Row::pick(c, all()) else {
        let first = c.words.peek_word().unwrap_or_default().to_lowercase();
        let longer: Vec<&str> = all()
            .map(|row| row.name)
            .filter(|name| name.split(' ').next() == Some(&first))
            .collect();
        let habit = habit(c, &first);
        let help = match crate::diagnostic::nearest(
            &first,
            all().filter_map(|row| row.name.split(' ').next()),
        ) {
            _ if c.catalog.script_names().any(|name| name == first) => {
                format!("to run that script, write `call {first}`")
            }
            _ if !habit.is_empty() => habit.to_owned(),
            _ if !longer.is_empty() => format!("write one of: {}", longer.join(", ")),
            Some(near) => format!("did you mean `{near}`?"),
            None if ["on", "when", "event"].contains(&first.as_str()) => {
                "it is indented too far to belong to the event".to_owned()
            }
            None => "dialogue is `Name: words`, and narration starts with `>`".to_owned(),
        };
        let problem =
            crate::Diagnostic::error("unknown-command", &c.words.spot(), "this is not a command");
        return c.words.report(problem.help(help));
    };
    (command.read)(c)
}

/// What to write for a line that other languages would take. Empty if it is not such a line.
fn habit(c: &Compiler, first: &str) -> &'static str {
    match (first, c.words.peek_at(1)) {
        ("elif" | "elsif" | "elseif", _) => "write `else if`",
        ("end" | "endif", None) => "take this line out: a block ends where its indentation does",
        ("unset", _) => "write `clear`",
        ("play", _) => "write `sound NAME` or `music NAME`",
        ("", Some(Token::Sign("/" | "*"))) => COMMENTS,
        (_, Some(Token::Sign("=" | "+" | "-"))) => "write `set NAME to VALUE` or `add 1 to NAME`",
        _ => "",
    }
}

const COMMENTS: &str = "a comment starts with `#`";

/// Refuses a command that needs the field inside a troop's script.
fn outside_battle(c: &Compiler) -> Option<()> {
    match c.owner.in_battle {
        true => c.words.fail(
            "this cannot be done during a battle",
            "set a flag here, and do it after the `battle` line",
        ),
        false => Some(()),
    }
}
