//! Chores of the repository: `cargo xtask CHORE`.

mod art;
mod bench;
mod dist;
mod fonts;
mod notices;
mod pictures;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

/// What a chore returns. Its error is printed for a person to read.
type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: cargo xtask CHORE
  art       rebuild the stock PNGs from xtask/art
  bench     measure a release build beside its targets: see docs/speed.md
  dist      build the archive of a release for this system
  fonts     repack the built-in fonts from efont
  notices   gather the licences of the libraries, after one is added
  pictures  rebuild the README's pictures from a play-through of the sample";

/// The top folder of the repository.
fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the repository")
}

/// Runs a program in the repository, and gives what it prints.
fn output(command: &mut Command) -> Result<String> {
    let output = command.current_dir(repository()).stderr(Stdio::inherit()).output()?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(format!("{command:?} failed").into()),
    }
}

fn metadata(options: &[&str]) -> Result<serde_json::Value> {
    let json =
        output(Command::new("cargo").args(["metadata", "--format-version=1"]).args(options))?;
    Ok(serde_json::from_str(&json)?)
}

fn target_folder() -> Result<PathBuf> {
    Ok(metadata(&["--no-deps"])?["target_directory"].as_str().ok_or("no target folder")?.into())
}

/// The program that `YUSHA` names, or else a release build, which is made now.
fn release_program() -> Result<PathBuf> {
    if let Some(program) = std::env::var_os("YUSHA") {
        return Ok(std::path::absolute(program)?);
    }
    output(Command::new("cargo").args(["build", "--release", "--locked", "--package", "yusha"]))?;
    Ok(target_folder()?.join(format!("release/yusha{}", std::env::consts::EXE_SUFFIX)))
}

fn main() -> ExitCode {
    let outcome = match std::env::args().nth(1).as_deref() {
        Some("art") => art::rebuild(),
        Some("bench") => bench::run(std::env::args().skip(2)),
        Some("dist") => dist::build(),
        Some("notices") => notices::rebuild(),
        Some("pictures") => pictures::rebuild(),
        Some("fonts") => fonts::rebuild(),
        _ => Err(USAGE.into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
