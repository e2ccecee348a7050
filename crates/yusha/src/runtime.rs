//! The programs that exports are built on, and `yusha install-web` and `install-player`, which
//! build them for a `yusha` that came from source. A release carries both in a pack at its end.

use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;

use yusha_data::files::{Files, Pack};

use crate::failure::Failure;
use crate::{open, print, write};

const WASM: &str = "wasm32-unknown-unknown";
/// Given on the command line, since a packaged crate has lost the workspace's profiles. Pixels are
/// built for speed, and the rest for size.
const SMALL: &[&str] = &[
    "profile.small.inherits = 'release'",
    "profile.small.opt-level = 'z'",
    "profile.small.lto = true",
    "profile.small.codegen-units = 1",
    "profile.small.package.yusha-gfx.opt-level = 3",
    "profile.small.package.yusha-audio.opt-level = 's'",
];

pub struct Runtime {
    /// Its name in a release's pack, and beside a `yusha` from source.
    file: &'static str,
    /// The subcommand that builds it.
    command: &'static str,
    source: &'static str,
    options: &'static [&'static str],
    config: &'static [&'static str],
}

pub const WEB: Runtime = Runtime {
    file: "yusha-web.wasm",
    command: "install-web",
    source: yusha_web::SOURCE,
    options: &["--target", WASM],
    config: &[
        // An export links it again without what its game cannot use, by its symbols and relocations.
        "profile.small.strip = 'debuginfo'",
        "target.wasm32-unknown-unknown.rustflags = ['-Ctarget-feature=+simd128', '-Clink-args=-zstack-size=8388608 --emit-relocs']",
    ],
};

/// This program without the author's tools.
pub const PLAYER: Runtime = Runtime {
    file: "yusha-player.bin",
    command: "install-player",
    source: env!("CARGO_MANIFEST_DIR"),
    options: &["--no-default-features"],
    // Only a damaged sound's panic is ever caught, and an export has decoded every sound.
    config: &["profile.small.strip = true", "profile.small.panic = 'abort'"],
};

impl Runtime {
    pub fn install(&self) -> Result<(), Failure> {
        if self.carried().is_some() {
            return print::line("This yusha has that inside already.");
        }
        if !Path::new(self.source).join("Cargo.toml").is_file() {
            let source = self.source;
            return Err(Failure::Call(format!(
                "the source at `{source}` is gone; install yusha again"
            )));
        }
        let is_web = self.options.contains(&WASM);
        if is_web && !has_wasm_target() {
            succeed(Command::new("rustup").args(["target", "add", WASM]))?;
        }

        let root = tempfile::tempdir()
            .map_err(|error| Failure::Call(format!("there is no temporary folder: {error}")))?;
        let mut cargo = Command::new("cargo");
        cargo.args(["install", "--locked", "--no-track", "--profile", "small"]).args(self.options);
        cargo.args(SMALL.iter().chain(self.config).flat_map(|line| ["--config", line]));
        cargo.args(["--config", &without_source_folders()]);
        // With the folder on the path, cargo does not advise adding it.
        let (bin, path) = (root.path().join("bin"), std::env::var_os("PATH").unwrap_or_default());
        cargo.envs(
            std::env::join_paths(std::env::split_paths(&path).chain([bin.clone()]))
                .map(|path| ("PATH", path)),
        );
        succeed(cargo.arg("--path").arg(self.source).arg("--root").arg(root.path()))?;
        let built = if is_web { self.file.to_owned() } else { format!("yusha{EXE_SUFFIX}") };
        write::file(&self.installed()?, &open::bytes(&bin.join(built))?)?;
        print::line(format!("Wrote {}", self.installed()?.display()))
    }

    /// The one that this program carries, or else the one that was built for it.
    pub fn find(&self) -> Result<Option<Vec<u8>>, Failure> {
        let made = |path: PathBuf| path.metadata().and_then(|file| file.modified()).ok();
        Ok(match self.carried() {
            // Two builds of one version may differ in their rules.
            None if made(self.installed()?) > made(open::this_program()?) => {
                Some(open::bytes(&self.installed()?)?.to_vec())
            }
            carried => carried,
        })
    }

    /// The one that a release carries. Any other program stands for itself.
    pub fn unpack(&self, program: Vec<u8>) -> Vec<u8> {
        self.read_from(Cursor::new(program.clone())).unwrap_or(program)
    }

    /// What to do when there is none.
    pub fn advice(&self) -> String {
        format!("run `yusha {}`, then export again", self.command)
    }

    fn carried(&self) -> Option<Vec<u8>> {
        self.read_from(File::open(open::this_program().ok()?).ok()?)
    }

    fn read_from(&self, program: impl Read + Seek + Send + 'static) -> Option<Vec<u8>> {
        Some(Pack::open(program).ok()?.read(self.file).ok()?.to_vec())
    }

    fn installed(&self) -> Result<PathBuf, Failure> {
        Ok(open::this_program()?.with_file_name(self.file))
    }
}

/// Where a build finds its source. Panics name those files, and players have no business with the
/// author's user name.
pub fn source_folders() -> impl Iterator<Item = PathBuf> {
    let home = |variable, usual| {
        std::env::var_os(variable)
            .map(PathBuf::from)
            .or(std::env::home_dir().map(|it| it.join(usual)))
    };
    let (cargo, rustup) = (home("CARGO_HOME", ".cargo"), home("RUSTUP_HOME", ".rustup"));
    let inside = [(cargo.clone(), "registry"), (cargo, "git"), (rustup, "toolchains")];
    let own = [PLAYER.source, WEB.source].map(PathBuf::from);
    // Some libraries write source of their own where they are built.
    let usual = Path::new(PLAYER.source).ancestors().nth(2).map(|root| root.join("target"));
    let targets = usual.into_iter().chain(std::env::var_os("CARGO_TARGET_DIR").map(PathBuf::from));
    let profiles = targets.flat_map(|target| ["release", "small"].map(|name| target.join(name)));
    let here = open::this_program().ok().and_then(|it| Some(it.parent()?.to_owned()));
    let written = profiles.chain(here).map(|profile| profile.join("build"));
    let scratch = std::env::temp_dir().join("cargo-install");
    own.into_iter()
        .chain(written)
        .chain([scratch])
        .chain(inside.into_iter().filter_map(|(home, folder)| Some(home?.join(folder))))
}

fn without_source_folders() -> String {
    let remap = |folder: PathBuf| format!("--remap-path-prefix={}=~", folder.display());
    // A list of strings is written alike in JSON and TOML.
    let flags = serde_json::json!(source_folders().map(remap).collect::<Vec<_>>());
    format!("target.'cfg(all())'.rustflags = {flags}")
}

fn has_wasm_target() -> bool {
    let libraries =
        Command::new("rustc").args(["--print=target-libdir", "--target", WASM]).output();
    libraries.is_ok_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).exists())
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
