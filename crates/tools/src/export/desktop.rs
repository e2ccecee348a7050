//! One program with the game inside: a `yusha` for some system, followed by a pack.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use memchr::memmem;
use yusha_data::files::Pack;

use super::{Export, ExportError, NOTICES, Result, windows};

/// Found in every `yusha`. An export changes its last byte to [`EXPORTED`], so that a program
/// whose download was cut short still knows that a game should follow it.
static STAMP: &str = concat!("yusha-player ", env!("CARGO_PKG_VERSION"), " carries a game: n");
const EXPORTED: u8 = b'y';

/// The stamp as it is in this program's file, which the compiler must not assume.
fn stamp() -> &'static [u8] {
    std::hint::black_box(STAMP).as_bytes()
}

/// Whether the running program was written by an export.
pub fn is_exported() -> bool {
    stamp().ends_with(&[EXPORTED])
}

/// Writes the game's program into `folder`, and gives its path. `player` is a `yusha` of this
/// version for the system that it is to run on.
pub fn write(export: &Export, player: Vec<u8>, folder: &Path) -> Result<PathBuf> {
    let mut program = without_pack(player);
    let version = &stamp()[..stamp().len() - 1];
    let places: Vec<usize> = memmem::find_iter(&program, version).collect();
    if places.is_empty() {
        return Err(ExportError::WrongPlayer("the program `yusha`"));
    }
    let is_for_windows = program.starts_with(b"MZ");
    if may_change(&program) {
        for at in places {
            if let Some(last) = program.get_mut(at + version.len()) {
                *last = EXPORTED;
            }
        }
    }
    if is_for_windows {
        program = windows::dress(program, export)?;
    }

    let extension = if is_for_windows { ".exe" } else { "" };
    let path = folder.join(format!("{}{extension}", export.game.settings.id));
    export.save_credits(folder, NOTICES)?;
    export.save_pack(&path, &program)?;
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(super::writing(&path))?;
    Ok(path)
}

/// macOS refuses to run a program whose signed pages have changed.
fn may_change(program: &[u8]) -> bool {
    program.starts_with(b"MZ") || program.starts_with(b"\x7fELF")
}

/// Blots out each mention of a folder in a program, if it may be changed.
pub fn blot_out(program: &mut [u8], folder: &Path) {
    let name = folder.as_os_str().as_encoded_bytes();
    let places: Vec<usize> = memmem::find_iter(program, name).collect();
    if may_change(program) {
        places.into_iter().for_each(|at| program[at..][..name.len()].fill(b'~'));
    }
}

/// A release carries the web runtime, and an export its game. A new export needs neither.
fn without_pack(mut program: Vec<u8>) -> Vec<u8> {
    if let Ok(pack) = Pack::open(Cursor::new(program.clone())) {
        program.truncate(pack.start() as usize);
    }
    program
}
