//! Reads a game's folder again whenever a file in it is saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{Config, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use yusha_data::{Care, GameData, Loaded};

use crate::failure::print_problems;
use crate::open;

/// An editor saves in several steps. The folder is read once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(15);
/// Or this long, after a step that ends a save, on a system that tells of those.
const SETTLED: Duration = Duration::from_millis(3);
/// A folder that is never quiet is read this often all the same.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Each new reading of the game in `root`. A thread does the watching and the reading, so that
/// neither holds up a frame.
pub fn reloads(root: PathBuf) -> Receiver<Loaded> {
    let (games, reloads) = mpsc::channel();
    std::thread::spawn(move || {
        if let Err(error) = watch(&root, &games) {
            crate::print::aside(format_args!(
                "Edits will not show until you start again: `{}` cannot be watched: {error}",
                root.display()
            ));
        }
    });
    reloads
}

fn watch(root: &Path, games: &Sender<Loaded>) -> notify::Result<()> {
    let (root, (edits, edited)) = (root.canonicalize()?, mpsc::channel());
    let inside = root.clone();
    let note = move |event: notify::Result<Event>| {
        if let Some(event) = event.ok().filter(|event| is_edit(event, &inside)) {
            let _ = edits.send(if ends_a_save(event.kind) { SETTLED } else { QUIET });
        }
    };
    let mut watcher = RecommendedWatcher::new(note, Config::default().with_follow_symlinks(false))?;
    watcher.watch(&root, RecursiveMode::Recursive)?;
    while let Ok(mut wait) = edited.recv() {
        let began = Instant::now();
        while let Ok(next) = edited.recv_timeout(wait)
            && began.elapsed() < LONGEST_WAIT
        {
            wait = next;
        }
        // A folder that is gone, as in the middle of a checkout, leaves the game as it was.
        let Ok(folder) = open::folder(&root) else { continue };
        let loaded = GameData::load_with(open::with_stock(folder), Care::Headers);
        print_problems(&loaded.diagnostics);
        if games.send(loaded).is_err() {
            break;
        }
    }
    Ok(())
}

/// Whether a file has been closed after writing, or moved into place.
fn ends_a_save(kind: EventKind) -> bool {
    matches!(
        kind,
        EventKind::Access(AccessKind::Close(AccessMode::Write))
            | EventKind::Modify(ModifyKind::Name(RenameMode::To))
    )
}

/// Whether something has been written that a game could be made of. Saves, an editor's scratch
/// files and version control's are not.
fn is_edit(event: &Event, root: &Path) -> bool {
    const SOURCES: &str =
        "toml yusha map tmx tsx tx tmj tsj tj json png jpg jpeg ogg mp3 wav mml po ttf otf bdf";
    let matters = |path: &PathBuf| {
        let mut parts = path.strip_prefix(root).unwrap_or(path).iter();
        let is_source = |extension: &std::ffi::OsStr| {
            SOURCES.split(' ').any(|it| extension.eq_ignore_ascii_case(it))
        };
        let is_moved_folder =
            || matches!(event.kind, EventKind::Modify(ModifyKind::Name(_))) && !path.is_file();
        path.extension().map_or_else(is_moved_folder, is_source)
            && !parts.any(|part| part.as_encoded_bytes().starts_with(b"."))
    };
    let writes = !event.kind.is_access()
        || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write));
    writes && event.paths.iter().any(matters)
}
