//! `needless-allow`: an `allow` that silences nothing, as its code is misspelt or its fault is mended.

use std::collections::BTreeSet;

use yusha_data::diagnostic::nearest;
use yusha_data::{Allowance, Allowances, Diagnostic};

/// `left` is what is being reported.
pub(super) fn find<'a>(
    allowances: &Allowances,
    left: impl Iterator<Item = &'a Diagnostic>,
) -> Vec<Diagnostic> {
    let codes: BTreeSet<&str> = left.map(|problem| problem.code).collect();
    let meant = |one: &Allowance| {
        nearest(&one.code, codes.iter().copied()).filter(|near| *near != one.code)
    };
    let finding = |one: &Allowance| {
        let help = match meant(one) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "put it on the line that the warning names, or remove it".to_owned(),
        };
        Diagnostic::warning(
            "needless-allow",
            &one.spot,
            format!("there is no `{}` to allow here", one.code),
        )
        .help(help)
    };
    // A rule for whole files may be there for what is yet to be written.
    let misspelt = allowances.by_files().filter(|one| meant(one).is_some());
    allowances.by_lines().chain(misspelt).filter(|one| !one.is_used).map(finding).collect()
}

#[cfg(test)]
mod tests {
    use crate::check::rig::{event, problems};

    #[track_caller]
    fn assert_left(files: &str, expected: &[&str]) {
        let left: Vec<_> =
            problems(files, &[]).iter().map(|one| format!("{} {}", one.spot, one.code)).collect();
        assert_eq!(left, expected);
    }

    #[test]
    fn a_comment_allows_its_own_line_or_the_next() {
        let lines = "set a  # allow: never-read\n# allow: never-read (for chapter 2)\n# More words.\nset b\nset c";
        assert_left(&event("talk", lines), &["maps/here.yusha:7 never-read"]);
        assert_left(&event("talk", "＃　allow： never-set, never-read\nset a to b"), &[]);
        assert_left(
            "=== data/a.toml\n[items.a] # allow: unused-data\n[items.b]",
            &["data/a.toml:2 unused-data"],
        );
    }

    #[test]
    fn the_manifest_allows_files_folders_and_the_whole_game() {
        let game = |allow: &str| {
            format!(
                "=== data/a.toml\n[items.a]\n=== data/ab/c.toml\n[items.c]\n=== game.toml\n[allow]\n{allow}"
            )
        };
        assert_left(&game("unused-data = true"), &[]);
        assert_left(&game("unused-data = [\"data/a.toml\"]"), &["data/ab/c.toml:1 unused-data"]);
        assert_left(
            &game("unused-data = [\"data/ab/\", \"data/a\"]"),
            &["data/a.toml:1 unused-data"],
        );
        assert!(
            problems(&game("unused_data = true"), &[])
                .iter()
                .any(|one| one.help.as_deref() == Some("did you mean `unused-data`?"))
        );
    }

    #[test]
    fn a_tiled_object_allows_by_a_comment_or_a_property() {
        let object = |id: u32, script: &str, allow: &str| {
            let allow = if allow.is_empty() {
                String::new()
            } else {
                format!("<property name=\"allow\" value=\"{allow}\"/>")
            };
            format!(
                "<object id=\"{id}\" x=\"0\" y=\"0\" width=\"16\" height=\"16\"><properties>\n{allow}\n<property name=\"script\">on talk\n{script}</property></properties></object>\n"
            )
        };
        let objects = [
            object(1, "  set a", "never-read"),
            object(2, "  # allow: never-read\n  set b", ""),
            object(3, "  set c", ""),
        ];
        let map = format!(
            "=== maps/tiled.tmx\n<map orientation=\"orthogonal\" width=\"2\" height=\"2\" tilewidth=\"16\" tileheight=\"16\"><objectgroup>\n{}</objectgroup></map>",
            objects.concat()
        );
        assert_left(
            &format!("door out at 1,1 to tiled # allow: door-into-wall\n{map}"),
            &["maps/tiled.tmx:14 never-read"],
        );
    }

    #[test]
    fn an_allow_that_silences_nothing_is_reported_and_no_error_can_be_allowed() {
        assert_left(
            &event("talk", "set a # allow: never-red"),
            &["maps/here.yusha:3 never-read", "maps/here.yusha:3 needless-allow"],
        );
        assert_left(
            &event("talk", "give sword # allow: unknown-id"),
            &["maps/here.yusha:3 unknown-id"],
        );
    }
}
