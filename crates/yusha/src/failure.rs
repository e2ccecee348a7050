//! Why a command failed, and the exit status that says so.

use std::process::ExitCode;

use yusha_data::Diagnostic;

pub enum Failure {
    /// The game has problems, which have been printed.
    Problems,
    /// The game has a problem that has no place in a file.
    Game(String),
    /// The call or the environment is wrong.
    Call(String),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        if let Self::Game(message) | Self::Call(message) = &self {
            crate::print::aside(format_args!("error: {message}"));
        }
        crate::console::linger();
        ExitCode::from(if matches!(self, Self::Call(_)) { 2 } else { 1 })
    }
}

/// Prints the problems that were found on the way to a command's real work.
pub fn print_problems(diagnostics: &[Diagnostic]) {
    for problem in diagnostics {
        crate::print::aside(format_args!(
            "{}\n",
            problem.render(crate::print::has_colour(&std::io::stderr()))
        ));
    }
}
