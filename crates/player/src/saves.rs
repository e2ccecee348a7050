//! Keeps a player's files in a folder.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use yusha_ui::Storage;

/// Bytes in one of a player's files. A larger one is not ours, and is not read into memory.
const LARGEST_FILE: u64 = 256 << 20;

/// The folder of one game's saves and settings. It is made when the first file is written.
#[derive(Clone, Debug)]
pub struct SaveFolder(PathBuf);

impl SaveFolder {
    /// Exactly this folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// `yusha/ID` in the place where this system keeps the user's data.
    pub fn of_game(id: &str) -> io::Result<Self> {
        let homeless = || io::Error::other("there is no home folder; give one with --save-dir");
        let user = directories::BaseDirs::new().ok_or_else(homeless)?;
        Ok(Self(inside(&user.data_dir().join("yusha"), id)?))
    }

    /// Where the files are.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Storage for SaveFolder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = inside(&self.0, name)?;
        let read = || {
            let mut bytes = Vec::new();
            let metadata = fs::symlink_metadata(&path)?;
            // Saves are passed round in archives. A link could lead anywhere, and a pipe never end.
            if !metadata.is_file() {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            if metadata.len() > LARGEST_FILE {
                return Err(ErrorKind::FileTooLarge.into());
            }
            fs::File::open(&path)?.take(LARGEST_FILE).read_to_end(&mut bytes).map(|_| bytes)
        };
        match read() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            result => result.map(Some).map_err(|error| naming(&path, &error)),
        }
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = inside(&self.0, name)?;
        let write = || {
            fs::create_dir_all(&self.0)?;
            let mut file = AtomicWriteFile::open(&path)?;
            file.write_all(bytes)?;
            file.commit()
        };
        write().map_err(|error| naming(&path, &error))
    }
}

/// Joins a name that cannot lead anywhere but into `folder`, on any system.
fn inside(folder: &Path, name: &str) -> io::Result<PathBuf> {
    let plain = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    if name.is_empty() || name.starts_with('.') || !name.chars().all(plain) {
        return Err(io::Error::new(
            ErrorKind::InvalidInput,
            format!("`{name}` is not a plain name"),
        ));
    }
    Ok(folder.join(name))
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folder_is_made_by_the_first_write_and_holds_nothing_else() {
        let root = tempfile::tempdir().unwrap();
        let mut saves = SaveFolder::at(root.path().join("a/勇者"));
        assert_eq!(saves.read("1.json").unwrap(), None);
        assert!(!saves.path().exists());
        saves.write("1.json", b"a long first save").unwrap();
        saves.write("1.json", b"second").unwrap();
        assert_eq!(saves.read("1.json").unwrap().unwrap(), b"second");
        assert_eq!(fs::read_dir(saves.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_save_is_replaced_and_never_written_over_in_place() {
        let root = tempfile::tempdir().unwrap();
        let mut saves = SaveFolder::at(root.path());
        saves.write("1.json", b"first").unwrap();
        fs::hard_link(root.path().join("1.json"), root.path().join("same-bytes")).unwrap();
        saves.write("1.json", b"second").unwrap();
        assert_eq!(saves.read("same-bytes").unwrap().unwrap(), b"first");
    }

    #[test]
    fn a_failure_names_the_file_and_is_not_taken_for_an_empty_slot() {
        let root = tempfile::tempdir().unwrap();
        let mut saves = SaveFolder::at(root.path());
        fs::create_dir(root.path().join("1.json")).unwrap();
        assert!(saves.read("1.json").unwrap_err().to_string().contains("1.json: "));
        assert!(saves.write("1.json", b"save").unwrap_err().to_string().contains("1.json: "));
    }

    #[test]
    fn no_name_leaves_the_folder() {
        let root = tempfile::tempdir().unwrap();
        let mut saves = SaveFolder::at(root.path().join("saves"));
        for name in ["", "..", "../a", "a/b", "a\\b", "c:a"] {
            assert_eq!(saves.write(name, b"").unwrap_err().kind(), ErrorKind::InvalidInput);
            assert!(saves.read(name).is_err() && SaveFolder::of_game(name).is_err());
        }
    }
}
