//! Files held in memory: the stock set, the sample, and fixtures in tests.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{FileError, Files};

/// A tree of files held in memory.
#[derive(Clone, Default)]
pub struct Bundle(BTreeMap<Cow<'static, str>, Cow<'static, [u8]>>);

impl Bundle {
    /// Files that were compiled into the program.
    pub fn new(files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self(files.iter().map(|&(path, bytes)| (path.into(), bytes.into())).collect())
    }

    /// Text files written as one string, each opened by a line `=== path`.
    pub fn from_text(text: &str) -> Self {
        let text = format!("\n{text}");
        text.split("\n=== ").skip(1).fold(Self::default(), |bundle, file| {
            let (path, body) = file.split_once('\n').unwrap_or((file, ""));
            bundle.with(path.trim(), format!("{body}\n"))
        })
    }

    /// Adds or replaces one file.
    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.to_owned().into(), bytes.into().into());
        self
    }
}

impl Files for Bundle {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        self.0.get(path).map(|bytes| Arc::from(&**bytes)).ok_or(FileError::Missing)
    }

    fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    fn list(&self) -> Vec<String> {
        self.0.keys().map(|path| path.to_string()).collect()
    }
}
