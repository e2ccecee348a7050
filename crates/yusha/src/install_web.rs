//! `yusha install-web`: builds the web runtime for a `yusha` that was built from source.
//! A release needs none of this, as it carries the runtime in a pack at its end.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use yusha_data::files::{Files, Pack};

use crate::failure::Failure;
use crate::{open, print};

const RUNTIME: &str = "yusha-web.wasm";
const TARGET: &str = "wasm32-unknown-unknown";
/// Given on the command line, since a packaged crate has lost the workspace's profiles. Pixels are
/// built for speed, and the rest for size.
const CONFIG: &[&str] = &[
    "profile.web.inherits = 'release'",
    "profile.web.opt-level = 'z'",
    "profile.web.lto = true",
    "profile.web.codegen-units = 1",
    // An export links it again without what its game cannot use, by its symbols and relocations.
    "profile.web.strip = 'debuginfo'",
    "profile.web.package.yusha-gfx.opt-level = 3",
    "profile.web.package.yusha-audio.opt-level = 's'",
    "target.wasm32-unknown-unknown.rustflags = ['-Ctarget-feature=+simd128', '-Clink-args=-zstack-size=8388608 --emit-relocs']",
];

pub fn run() -> Result<(), Failure> {
    if carried().is_some() {
        return print::line("This yusha has the web runtime inside already.");
    }
    let source = Path::new(yusha_web::SOURCE);
    if !source.join("Cargo.toml").is_file() {
        let source = source.display();
        return Err(Failure::Call(format!(
            "the source at `{source}` is gone; install yusha again"
        )));
    }
    let libraries =
        Command::new("rustc").args(["--print=target-libdir", "--target", TARGET]).output();
    if !libraries
        .is_ok_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).exists())
    {
        succeed(Command::new("rustup").args(["target", "add", TARGET]))?;
    }

    let root = tempfile::tempdir()
        .map_err(|error| Failure::Call(format!("there is no temporary folder: {error}")))?;
    let mut cargo = Command::new("cargo");
    cargo.args(["install", "--locked", "--no-track", "--profile", "web", "--target", TARGET]);
    cargo.args(CONFIG.iter().flat_map(|line| ["--config", line]));
    // With the folder on the path, cargo does not advise adding it.
    let (bin, path) = (root.path().join("bin"), std::env::var_os("PATH").unwrap_or_default());
    cargo.envs(
        std::env::join_paths(std::env::split_paths(&path).chain([bin.clone()]))
            .map(|path| ("PATH", path)),
    );
    succeed(cargo.arg("--path").arg(source).arg("--root").arg(root.path()))?;
    open::write(&installed()?, &open::bytes(&bin.join(RUNTIME))?)?;
    print::line(format!("Wrote {}", installed()?.display()))
}

/// The runtime that this program carries, or else the one that was built for it.
pub fn runtime() -> Result<Vec<u8>, Failure> {
    if let Some(wasm) = carried() {
        return Ok(wasm);
    }
    let made = |path: PathBuf| path.metadata().and_then(|file| file.modified()).ok();
    let problem = match made(installed()?) {
        None => "was built from source, and has no web runtime yet",
        // Two builds of one version may differ in their rules.
        built if built < made(open::this_program()?) => "is newer than its web runtime",
        _ => return Ok(open::bytes(&installed()?)?.to_vec()),
    };
    Err(Failure::Call(format!("this yusha {problem}; run `yusha install-web`, then export again")))
}

fn carried() -> Option<Vec<u8>> {
    let pack = Pack::open(File::open(open::this_program().ok()?).ok()?).ok()?;
    Some(pack.read(RUNTIME).ok()?.to_vec())
}

fn installed() -> Result<PathBuf, Failure> {
    Ok(open::this_program()?.with_file_name(RUNTIME))
}

fn succeed(command: &mut Command) -> Result<(), Failure> {
    let program = command.get_program().display().to_string();
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(Failure::Call(format!("`{program}` failed, for the reason above"))),
        Err(error) => Err(Failure::Call(format!(
            "`{program}` cannot be run ({error}); install Rust from https://rustup.rs"
        ))),
    }
}
