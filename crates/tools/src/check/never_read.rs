//! `never-read`: a flag or a number that is set and that nothing asks about.

use yusha_data::diagnostic::nearest;
use yusha_data::{Diagnostic, Spot, limits};

use super::Subject;

pub(super) fn find(Subject { index, .. }: &Subject) -> Vec<Diagnostic> {
    let finding = |(nth, (name, spot)): (usize, &(String, Spot))| {
        // Each search reads every name, so only the first few get one.
        let near = (nth < limits::PROBLEMS_PER_FILE)
            .then(|| nearest(name, index.unset.iter().map(String::as_str)));
        let help = match near.flatten() {
            Some(near) => format!("did you mean `{near}`, which is read but never set?"),
            None => "ask about it in an `if` or a `when`, correct its name, or remove the line"
                .to_owned(),
        };
        Diagnostic::warning("never-read", spot, format!("`{name}` is set but never read"))
            .help(help)
    };
    index.unread.iter().enumerate().map(finding).collect()
}

#[cfg(test)]
mod tests {
    use crate::check::rig::{assert_finds, event};

    #[test]
    fn a_flag_that_is_only_set() {
        assert_finds(
            "never-read",
            &event("talk", "set storm"),
            &[":3 `storm` is set but never read"],
        );
        assert_finds(
            "never-read",
            &event("talk", "set my seen\nadd 1 to coins"),
            &[":3 here.one.seen", ":4 coins"],
        );
        assert_finds(
            "never-read",
            &event("talk", "set strom\nif storm\n  stop"),
            &[":3 did you mean `storm`"],
        );
    }

    #[test]
    fn tables_dialogue_and_chests_read_them_too() {
        let shop = "=== data/a.toml\n[items.herb]\n[shops.store]\ngoods = [{ item = \"herb\", flag = \"open\" }]";
        let script = event("talk", "set open\nset n to 2\n> {n}");
        assert_finds(
            "never-read",
            &format!("{script}chest box at 1,1 with herb\ngate bars at 3,0\n{shop}"),
            &[],
        );
    }
}
