//! Writes the files that commands make, whole or not at all.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::failure::Failure;

/// The argument that names a PNG to write.
pub fn picture() -> impl TypedValueParser<Value = PathBuf> {
    output("a PNG", "png\r\n")
}

/// The argument that names a report to write.
pub fn page() -> impl TypedValueParser<Value = PathBuf> {
    output("a web page", "<!doctype html")
}

/// The argument that names a recording to write.
pub fn recording() -> impl TypedValueParser<Value = PathBuf> {
    output("a recording", "\"yusha-recording\"")
}

/// A slip of the shell's completion must not cost a map or a script, so a file replaces only one
/// of its own kind, which has `mark` near its start.
fn output(kind: &'static str, mark: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        let mut start = Vec::new();
        if path.is_file() {
            _ = File::open(&path).and_then(|file| file.take(64).read_to_end(&mut start));
        }
        match start.is_empty() || yusha_data::decode(&start).0.to_lowercase().contains(mark) {
            true => Ok(path),
            false => {
                Err(format!("that file is there already, and is not {kind}; choose another name"))
            }
        }
    })
}

/// Writes a file that the user asked for. If the disk is full, no half of it is left, and an earlier
/// one is kept. Links and devices, such as `/dev/stdout`, are written through.
pub fn file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let replace = |mut file: AtomicWriteFile| file.write_all(bytes).and_then(|()| file.commit());
    let written = match path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        true => std::fs::write(path, bytes),
        false => AtomicWriteFile::open(path).and_then(replace),
    };
    written
        .map_err(|error| Failure::Call(format!("`{}` cannot be written: {error}", path.display())))
}

/// Writes a file below `game`, making the folders that it lies in. A game that came from someone
/// else may hold links that lead anywhere, so none is followed.
pub fn inside(game: &Path, name: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Failure> {
    let path = game.join(&name);
    let mut steps = path.ancestors().take(name.as_ref().components().count());
    if let Some(link) = steps.find(|step| step.is_symlink()) {
        return Err(Failure::Call(format!(
            "`{}` is a link, so nothing is written",
            link.display()
        )));
    }
    let folder = path.parent().unwrap_or(game);
    std::fs::create_dir_all(folder).map_err(|error| {
        Failure::Call(format!("`{}` cannot be made: {error}", folder.display()))
    })?;
    file(&path, bytes)
}
