//! Results go to stdout, where a closed pipe or a full disk must end the command cleanly.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Failure;

/// Prints one line of a result. A reader that has seen enough, such as `head`, is no error.
pub fn line(text: impl Display) -> Result<(), Failure> {
    written(writeln!(io::stdout().lock(), "{text}"))
}

/// Prints a line to stderr. If that is closed or full, there is nowhere left to say so.
pub fn aside(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// What an error in writing to stdout means for the command.
pub fn written(result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Call(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Ends a call that asked for help or the version, or that could not be understood.
pub fn usage(answer: &clap::Error) -> Result<(), Failure> {
    if answer.use_stderr() {
        answer.exit();
    }
    written(answer.print())
}

pub fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A bar on stderr for `length` pieces of work. It is drawn only on a terminal.
pub fn progress(length: u64, doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left");
    ProgressBar::new(length).with_style(style.expect("the template is sound")).with_message(doing)
}
