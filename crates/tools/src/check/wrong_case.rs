//! `wrong-case`: a file that capital letters hide from the engine, or from another system.

use std::collections::{BTreeSet, HashMap};

use yusha_data::files::Files;
use yusha_data::{Diagnostic, Spot};

const CODE: &str = "wrong-case";
/// The folders that the stock set does not have.
const FOLDERS: [&str; 5] = ["data", "maps", "scripts", "fonts", "tests"];

/// `path` is a file or a folder that the engine would find if it were called `wanted`.
pub(super) fn misnamed(path: &str, wanted: &str) -> Diagnostic {
    let message = format!("`{path}` is not found, as capital letters count on every system");
    Diagnostic::warning(CODE, &Spot::file(path), message).help(format!("rename it to `{wanted}`"))
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..at])
}

/// It needs no loaded game, as it may be why one does not load.
pub(super) fn find(files: &dyn Files) -> Vec<Diagnostic> {
    let (paths, stock) = (files.list(), files.stock().map(Files::list).unwrap_or_default());
    let known: BTreeSet<&str> =
        stock.iter().flat_map(|path| folders(path)).chain(FOLDERS).collect();
    let is_misnamed =
        |folder: &&str| !known.contains(folder) && known.contains(&*folder.to_lowercase());
    let wrong: BTreeSet<&str> =
        paths.iter().filter_map(|path| folders(path).find(is_misnamed)).collect();
    let mut found: Vec<_> =
        wrong.into_iter().map(|folder| misnamed(folder, &folder.to_lowercase())).collect();

    let mut seen = HashMap::new();
    for path in &paths {
        if let Some(twin) = seen
            .insert(path.to_lowercase(), path)
            .filter(|twin| !files.is_stock(twin) && !files.is_stock(path))
        {
            let message = format!("this file and `{twin}` are one file on Windows and macOS");
            found.push(
                Diagnostic::warning(CODE, &Spot::file(path), message)
                    .help("rename or remove one of them"),
            );
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::check::rig::{assert_finds, event, problems};

    #[test]
    fn a_folder_in_capitals_is_named_even_if_the_game_does_not_load() {
        let found = problems(
            &(event("talk", "give herb") + "=== Data/a.toml\n[items.herb]\n=== Notes/a.txt\n"),
            &[],
        );
        let codes: Vec<_> = found.iter().map(|one| (one.spot.path(), one.code)).collect();
        assert_eq!(codes, [("Data", "wrong-case"), ("maps/here.yusha", "unknown-id")]);
    }

    #[test]
    fn two_files_that_differ_only_in_case() {
        assert_finds(
            "wrong-case",
            "=== data/A.toml\n=== data/a.toml\n",
            &["data/a.toml `data/A.toml`"],
        );
    }

    #[test]
    fn a_name_in_the_wrong_case_is_a_missing_file_on_every_system() {
        let found = problems("music Village", &[]);
        assert_eq!(
            (found[0].code, found[0].help.as_deref()),
            ("missing-file", Some("did you mean `village`?"))
        );
    }
}
