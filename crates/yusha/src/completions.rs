//! `yusha completions`: a script that lets a shell complete the command line.

use clap::CommandFactory;

use crate::failure::Failure;
use crate::{Cli, print};

#[derive(clap::Args)]
pub struct Arguments {
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "yusha", &mut script);
    print::line(String::from_utf8_lossy(&script).trim_end())
}
