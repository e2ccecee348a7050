//! `unread-file`: a script, a table or a map that lies where nothing looks for it.

use std::collections::HashSet;

use yusha_data::files::{Files, has_extension, stem_path};
use yusha_data::{Diagnostic, Index, Spot};

/// Each kind of file by its extension, and where it is read from.
const HOMES: [(&str, &str); 3] =
    [("yusha", "scripts/, maps/ or tests/"), ("toml", "data/"), ("map", "maps/")];

/// It needs no loaded game, as it may be why one does not load. Files with `problems` were found.
pub(super) fn find(files: &dyn Files, index: &Index, problems: &[Diagnostic]) -> Vec<Diagnostic> {
    if !index.has_read("game.toml") {
        return Vec::new();
    }
    let reported: HashSet<&str> = problems.iter().map(|problem| problem.spot.path()).collect();
    let is_unread = |path: &&String| {
        let is_test = path.starts_with("tests/") && has_extension(path, &["yusha"]);
        !(index.has_read(path)
            || is_test
            || files.is_stock(path)
            || reported.contains(path.as_str()))
    };
    let finding = |path: &String| {
        // A folder in capitals is a `wrong-case`.
        let folder = path.split_once('/').unwrap_or_default().0;
        if ["data", "scripts", "maps", "tests", "minigames"]
            .iter()
            .any(|home| folder != *home && folder.eq_ignore_ascii_case(home))
        {
            return None;
        }
        let help = HOMES.iter().find_map(|&(extension, home)| match stem_path(path) {
            _ if has_extension(path, &[extension]) => Some(format!("move it into {home}")),
            stem if has_extension(path, &["txt", "rtf", "docx"])
                && has_extension(stem, &[extension]) =>
            {
                Some(format!("save it as plain text, named `{stem}`"))
            }
            _ => None,
        })?;
        Some(
            Diagnostic::warning("unread-file", &Spot::file(path), "this file is never read")
                .help(help),
        )
    };
    files.list().iter().filter(is_unread).filter_map(finding).collect()
}

#[cfg(test)]
mod tests {
    use crate::check::rig::assert_finds;

    #[test]
    fn files_in_the_wrong_folder_or_with_a_second_extension() {
        let files = "=== quest.yusha\nscript a\n=== items.toml\n[items.hat]\n=== maps/x.yusha.rtf\nhi\n\
                     === scripts/b.yusha\n=== tests/c.yusha\n=== maps/here.map.bak\nold\n=== notes.txt\nHello";
        let expected = ["items.toml data/", "x.yusha.rtf `maps/x.yusha`", "quest.yusha scripts/"];
        assert_finds("unread-file", files, &expected);
    }
}
