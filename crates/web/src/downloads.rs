//! A pack whose large pictures and sounds are fetched when they are first read.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use yusha_data::files::{FileError, Files, Pack, has_extension};

enum Download {
    Wanted,
    Started,
    /// `None` if the site does not have it.
    Ended(Option<Arc<[u8]>>),
}

pub(crate) struct Downloads {
    pack: Pack,
    by_address: Mutex<BTreeMap<String, Download>>,
}

impl Downloads {
    pub fn new(pack: Pack) -> Self {
        Self { pack, by_address: Mutex::default() }
    }

    fn all(&self) -> MutexGuard<'_, BTreeMap<String, Download>> {
        self.by_address.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The address of a file that should be fetched now. Each is given once.
    pub fn start_next(&self) -> Option<String> {
        let mut all = self.all();
        let (address, download) =
            all.iter_mut().find(|(_, one)| matches!(one, Download::Wanted))?;
        *download = Download::Started;
        Some(address.clone())
    }

    pub fn end(&self, address: &str, bytes: Option<Arc<[u8]>>) {
        self.all().insert(address.to_owned(), Download::Ended(bytes));
    }

    pub fn awaits_picture(&self) -> bool {
        let all = self.all();
        all.iter().any(|(address, one)| !matches!(one, Download::Ended(_)) && is_picture(address))
    }
}

pub(crate) fn is_picture(address: &str) -> bool {
    !has_extension(address, yusha_audio::EXTENSIONS)
}

impl Files for Downloads {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        let Some(address) = self.pack.address(path) else { return self.pack.read(path) };
        match self.all().entry(address.to_owned()).or_insert(Download::Wanted) {
            Download::Ended(Some(bytes)) => Ok(bytes.clone()),
            Download::Ended(None) => Err(FileError::Unreadable("the site does not have it".into())),
            Download::Wanted | Download::Started => Err(FileError::NotYet),
        }
    }

    fn list(&self) -> Vec<String> {
        self.pack.list()
    }

    fn vouched(&self, path: &str) -> Option<(i32, i32)> {
        self.pack.vouched(path)
    }
}
