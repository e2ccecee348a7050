//! Writes the files that commands make, whole or not at all.

use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::failure::Failure;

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
