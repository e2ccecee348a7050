//! Files on disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileError, Files};
use crate::composed::composed;
use crate::limits;

/// A game's folder, and nothing outside it.
///
/// Names are matched against a listing rather than by the operating system, so case matters and
/// Unicode normal form does not, on every system alike.
pub struct Folder {
    root: PathBuf,
    files: BTreeMap<String, PathBuf>,
}

impl Folder {
    /// Lists the folder. Hidden files are left out, as editors and version control own them.
    pub fn open(root: &Path) -> Result<Self, FileError> {
        let root = root.canonicalize()?;
        let mut files = BTreeMap::new();
        let mut folders = vec![(String::new(), root.clone())];
        while let Some((prefix, folder)) = folders.pop() {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                let name = composed(&entry.file_name().to_string_lossy());
                if name.starts_with('.') {
                    continue;
                }
                // A link to a folder counts as a file here, so that a cycle is never entered.
                if entry.file_type()?.is_dir() {
                    folders.push((format!("{prefix}{name}/"), entry.path()));
                } else {
                    files.insert(format!("{prefix}{name}"), entry.path());
                }
                if files.len() + folders.len() > limits::FILES {
                    return Err(FileError::TooMany);
                }
            }
        }
        Ok(Self { root, files })
    }
}

impl Files for Folder {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        let Some(listed) = self.files.get(path) else {
            return Err(if self.has(path) { FileError::Outside } else { FileError::Missing });
        };
        let real = listed.canonicalize()?;
        if !real.starts_with(&self.root) {
            return Err(FileError::Outside);
        }
        read_file(&real)
    }

    fn has(&self, path: &str) -> bool {
        let is_link = |(slash, _)| self.files.contains_key(&path[..slash]);
        self.files.contains_key(path) || path.match_indices('/').any(is_link)
    }

    fn list(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }
}

/// Any file that the user can read, for a lone map that names its tilesets by relative paths.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        read_file(Path::new(path))
    }

    fn list(&self) -> Vec<String> {
        Vec::new()
    }

    fn resolve(&self, from: &str, written: &str) -> Result<String, FileError> {
        let folder = Path::new(from).parent().unwrap_or(Path::new(""));
        Ok(folder.join(written.replace('\\', "/")).to_string_lossy().into_owned())
    }
}

fn read_file(path: &Path) -> Result<Arc<[u8]>, FileError> {
    let metadata = fs::metadata(path)?;
    // A pipe or a device would block for ever.
    if !metadata.is_file() {
        return Err(FileError::Unreadable("it is not an ordinary file".into()));
    }
    if metadata.len() > limits::FILE_BYTES {
        return Err(FileError::TooLarge);
    }
    Ok(fs::read(path)?.into())
}
