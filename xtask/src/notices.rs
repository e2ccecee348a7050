//! Gathers the licences of every library in `yusha`, on any system, for exports to carry.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{Result, output, repository};

pub const FILE: &str = "crates/tools/src/export/notices.txt";
const WASM: &str = "wasm32-unknown-unknown";
const TARGETS: [&str; 4] =
    ["aarch64-apple-darwin", WASM, "x86_64-pc-windows-msvc", "x86_64-unknown-linux-gnu"];

pub fn rebuild() -> Result {
    let (web, mut native) = (linked("yusha-web", &[WASM])?, linked("yusha", &TARGETS)?);
    native.retain(|package| !web.contains(package));
    let mit = fs::read_to_string(repository().join("LICENSE-MIT"))?;
    let notices = format!(
        "Yusha, the engine\n\n{mit}\n\
         Yusha contains Rust's standard library (MIT OR Apache-2.0, copyright The Rust Project\n\
         Contributors) and these libraries. Their source is at these addresses.\n\n{}\n\
         On the desktop it also contains these.\n\n{}",
        section(&web)?,
        section(&native)?
    );
    // Touching the file would have the tools built again.
    if fs::read_to_string(repository().join(FILE)).ok().as_ref() != Some(&notices) {
        fs::write(repository().join(FILE), notices)?;
    }
    Ok(())
}

/// Versions are left out, so that the file changes only when a library or its licence does.
fn section(packages: &[Value]) -> Result<String> {
    let mut libraries = BTreeSet::new();
    let mut users_by_text = BTreeMap::<String, (String, BTreeSet<String>)>::new();
    for package in packages {
        let field = |key: &str| package[key].as_str().unwrap_or_default().to_owned();
        let (name, licence, manifest) = (field("name"), field("license"), field("manifest_path"));
        libraries.insert(format!("{name} ({licence}) https://crates.io/crates/{name}\n"));
        for text in licence_texts(Path::new(&manifest), &licence)? {
            let words = text.split_whitespace().collect();
            users_by_text.entry(words).or_insert((text, BTreeSet::new())).1.insert(name.clone());
        }
    }
    let texts = users_by_text.into_values().map(|(text, users)| {
        format!("\n{}\n{}\n\n{text}\n", "-".repeat(78), Vec::from_iter(users).join(", "))
    });
    Ok(libraries.into_iter().chain(texts).collect())
}

/// What `cargo metadata` says of each library whose code ends up in a package.
fn linked(package: &str, targets: &[&str]) -> Result<Vec<Value>> {
    let mut tree = Command::new("cargo");
    tree.args([
        "tree",
        "--locked",
        "--package",
        package,
        "--edges=normal,no-proc-macro",
        "--prefix=none",
    ]);
    let tree = output(tree.args(targets.iter().map(|target| format!("--target={target}"))))?;
    let names: BTreeSet<&str> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let mut metadata =
        crate::metadata(&TARGETS.map(|target| ["--filter-platform", target]).concat())?;
    let mut packages: Vec<Value> = serde_json::from_value(metadata["packages"].take())?;
    packages.retain(|package| {
        let [name, version] =
            ["name", "version"].map(|key| package[key].as_str().unwrap_or_default());
        names.contains(&*format!("{name} v{version}"))
    });
    Ok(packages)
}

/// Where a library offers MIT as one of several licences, that is the one taken.
fn licence_texts(manifest: &Path, licence: &str) -> Result<Vec<String>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(manifest.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let starts = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
        if entry.path().is_file() && starts.iter().any(|start| name.starts_with(start)) {
            let text = String::from_utf8_lossy(&fs::read(entry.path())?).replace('\r', "");
            files.insert(name, text.trim().to_owned());
        }
    }
    if !licence.contains("AND") && files.keys().any(|name| name.contains("MIT")) {
        files.retain(|name, _| name.contains("MIT"));
    }
    Ok(files.into_values().collect())
}
