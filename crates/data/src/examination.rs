//! Decodes a game's own pictures and opens its sounds on the spare cores, while the rest is read.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use yusha_audio::Sound;
use yusha_gfx::Image;

use crate::files::Files;

/// What is known of a flawless file: its size, if it is a picture.
type Verdict = Option<(i32, i32)>;

/// Only tells which files are flawless. The loader finds out what is wrong with the others.
pub(crate) struct Examination {
    files: Arc<dyn Files>,
    verdicts: Vec<(String, OnceLock<Verdict>)>,
    /// How many files have been taken in turn.
    taken: AtomicUsize,
}

impl Examination {
    pub fn begin(files: Arc<dyn Files>, paths: impl Iterator<Item = String>) -> Arc<Self> {
        let mut verdicts: Vec<_> = paths.map(|path| (path, OnceLock::new())).collect();
        verdicts.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        let examination = Arc::new(Self { files, verdicts, taken: AtomicUsize::new(0) });
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        for _ in 1..cores.min(examination.verdicts.len()) {
            // A worker stops once nobody wants its work. With none, the loader does it all.
            let wanted = Arc::downgrade(&examination);
            let work = move || while wanted.upgrade().is_some_and(|it| it.take_next()) {};
            let _ = std::thread::Builder::new().spawn(work);
        }
        examination
    }

    /// Joins in until every file has been taken.
    pub fn finish(&self) {
        while self.take_next() {}
    }

    fn take_next(&self) -> bool {
        let next = self.verdicts.get(self.taken.fetch_add(1, Ordering::Relaxed));
        next.map(|(path, _)| self.passed(path)).is_some()
    }

    /// Whether a file is among those examined and is flawless. It is examined now if need be.
    pub fn passed(&self, path: &str) -> Verdict {
        let at = self.verdicts.binary_search_by(|(known, _)| known.as_str().cmp(path)).ok()?;
        *self.verdicts[at].1.get_or_init(|| {
            let bytes = self.files.read(path).ok()?;
            match path.starts_with("audio/") {
                true => Sound::load(path, bytes).ok().map(|_| (0, 0)),
                false => Image::verify(&bytes).ok(),
            }
        })
    }
}
