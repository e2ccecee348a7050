//! Chores of the repository: `cargo xtask CHORE`.

mod art;
mod fonts;

use std::path::Path;
use std::process::ExitCode;

/// What a chore returns. Its error is printed for a person to read.
type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: cargo xtask CHORE
  fonts  repack the built-in fonts from efont
  art    rebuild the stock PNGs from xtask/art";

/// The top folder of the repository.
fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the repository")
}

fn main() -> ExitCode {
    let outcome = match std::env::args().nth(1).as_deref() {
        Some("art") => art::rebuild(),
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
