//! `yusha check` as a whole. Each finding's own tests are beside it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use yusha_data::files::{Bundle, Files, Folder, Layered};
use yusha_tools::check;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn report(own: impl Files + 'static) -> String {
    let files = Arc::new(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) });
    check::run(files, || ()).iter().map(|problem| problem.render(false) + "\n").collect()
}

#[test]
fn the_sample_and_the_examples_raise_nothing() {
    let examples =
        fs::read_dir(root().join("examples")).unwrap().map(|entry| entry.unwrap().path());
    let mut found = report(Bundle::new(yusha_stock::SAMPLE));
    for example in examples.filter(|path| path.is_dir()) {
        found += &report(Folder::open(&example).unwrap())
            .replace("--> ", &format!("--> {}/", example.display()));
    }
    assert!(found.is_empty(), "{found}");
}

/// The codes that the program's sources give their problems.
fn codes_in_use() -> BTreeSet<String> {
    let crates = Folder::open(&root().join("crates")).unwrap();
    let mut codes = BTreeSet::new();
    for path in crates.list().iter().filter(|path| path.contains("/src/") && path.ends_with(".rs"))
    {
        let text = String::from_utf8(crates.read(path).unwrap().to_vec()).unwrap();
        for opening in
            ["Diagnostic::error(", "Diagnostic::warning(", " problem(", " code: ", "CODE: &str = "]
        {
            let literals = text
                .split(opening)
                .skip(1)
                .filter_map(|rest| rest.trim_start().strip_prefix('"')?.split('"').next());
            let is_code =
                |literal: &&str| literal.chars().all(|c| c.is_ascii_lowercase() || c == '-');
            codes.extend(literals.filter(is_code).map(str::to_owned));
        }
    }
    codes
}

#[test]
fn the_manual_has_every_code_and_no_other() {
    let page = fs::read_to_string(root().join("docs/check.md")).unwrap();
    let row = |line: &str| Some(line.strip_prefix("| `")?.split('`').next()?.to_owned());
    let heading = |line: &str| line.strip_prefix("### ").map(str::to_owned);
    let listed: BTreeSet<String> =
        page.lines().filter_map(|line| row(line).or_else(|| heading(line))).collect();
    let in_use = codes_in_use();
    let (missing, stale) =
        (Vec::from_iter(in_use.difference(&listed)), Vec::from_iter(listed.difference(&in_use)));
    assert!(
        missing.is_empty() && stale.is_empty(),
        "docs/check.md lacks {missing:?}, and has {stale:?} too many"
    );
}
