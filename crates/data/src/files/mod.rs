//! Where a game's files come from: a folder, a pack, a bundle in the binary, or strings in a test.

mod bundle;
mod folder;
mod pack;

use std::sync::Arc;

pub use bundle::Bundle;
pub use folder::{Disk, Folder};
pub use pack::{Owner, Pack, PackError, PackWriter};

use crate::composed::composed;
use crate::limits;

/// A read-only tree of files. Paths use `/` and are relative to the game's root.
pub trait Files: Send + Sync {
    /// The bytes of one file. `path` has been through [`Files::resolve`].
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError>;

    /// Whether there is anything at `path`, even if it cannot be read.
    fn has(&self, path: &str) -> bool {
        self.read(path) != Err(FileError::Missing)
    }

    /// Every file's path, sorted.
    fn list(&self) -> Vec<String>;

    /// The stock files that lie under these, the hidden ones too.
    fn stock(&self) -> Option<&dyn Files> {
        None
    }

    /// Whether a file comes from the stock set, and not from the game.
    fn is_stock(&self, _path: &str) -> bool {
        false
    }

    /// For a picture or a sound that was checked at export and is not at hand, its size in pixels.
    /// Loading takes such a file on trust.
    fn vouched(&self, _path: &str) -> Option<(i32, i32)> {
        None
    }

    /// The path that `written`, found in the file `from`, stands for.
    fn resolve(&self, from: &str, written: &str) -> Result<String, FileError> {
        let written = composed(&written.replace('\\', "/"));
        if written.starts_with('/') || written.split('/').next().is_some_and(|p| p.ends_with(':')) {
            return Err(FileError::Outside);
        }
        let mut parts: Vec<&str> = from.split('/').collect();
        parts.pop();
        for part in written.split('/') {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop().ok_or(FileError::Outside)?),
                name => parts.push(name),
            }
        }
        Ok(parts.join("/"))
    }
}

impl<F: Files + ?Sized> Files for Arc<F> {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        F::read(self, path)
    }

    fn has(&self, path: &str) -> bool {
        F::has(self, path)
    }

    fn list(&self) -> Vec<String> {
        F::list(self)
    }

    fn stock(&self) -> Option<&dyn Files> {
        F::stock(self)
    }

    fn is_stock(&self, path: &str) -> bool {
        F::is_stock(self, path)
    }

    fn vouched(&self, path: &str) -> Option<(i32, i32)> {
        F::vouched(self, path)
    }

    fn resolve(&self, from: &str, written: &str) -> Result<String, FileError> {
        F::resolve(self, from, written)
    }
}

/// Why a file could not be read. Each message continues a sentence that names the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("does not exist")]
    Missing,
    #[error("is outside the game's folder")]
    Outside,
    #[error("is larger than the limit of {} MiB for one file", limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("holds more than the limit of {} files", limits::FILES)]
    TooMany,
    /// Asking has sent for it, and it can be read later.
    #[error("has not been downloaded yet")]
    NotYet,
    #[error("cannot be read: {0}")]
    Unreadable(String),
}

impl From<std::io::Error> for FileError {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}

/// A game's own files over the stock files.
pub struct Layered<A, B> {
    pub own: A,
    pub stock: B,
}

impl<A: Files, B: Files> Files for Layered<A, B> {
    fn is_stock(&self, path: &str) -> bool {
        self.own.vouched(path).is_none() && !self.own.has(path)
    }

    fn vouched(&self, path: &str) -> Option<(i32, i32)> {
        self.own.vouched(path).or_else(|| self.stock.vouched(path))
    }

    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        match self.own.read(path) {
            Err(FileError::Missing) => self.stock.read(path),
            found => found,
        }
    }

    fn stock(&self) -> Option<&dyn Files> {
        Some(&self.stock)
    }

    fn list(&self) -> Vec<String> {
        let own = self.own.list();
        // The game's `title.jpg` replaces the stock `title.png`, though the paths differ.
        let taken: std::collections::BTreeSet<&str> = own.iter().map(|p| stem_path(p)).collect();
        let mut paths = self.stock.list();
        paths.retain(|path| !taken.contains(stem_path(path)));
        paths.extend(own.iter().cloned());
        paths.sort();
        paths
    }
}

/// `path` without its extension.
pub fn stem_path(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => stem,
        _ => path,
    }
}

/// Whether `path` ends in one of `extensions`, in any case.
pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, found)| extensions.iter().any(|e| e.eq_ignore_ascii_case(found)))
}
