//! A few cases of every target. `cargo abuse` runs the same for as long as one likes.

use std::process::Command;

/// Checks that nothing breaks, and that some inputs get past the parser.
#[track_caller]
fn survives(arguments: &str) {
    let program = env!("CARGO_BIN_EXE_yusha-fuzz");
    let output = Command::new(program).args(arguments.split(' ')).output().unwrap();
    let [report, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success() && !report.contains(" 0 used"), "{report}{errors}");
}

#[test]
fn scripts_and_formulas() {
    survives("scripts formulas --cases 5");
}

#[test]
fn mml() {
    survives("mml --cases 200");
}

#[test]
fn maps() {
    survives("text-maps --cases 5");
    survives("json-maps --cases 25");
}

#[test]
fn packs() {
    survives("packs --cases 10");
}

#[test]
fn saves_and_recordings() {
    survives("saves recordings --cases 25");
}

#[test]
fn translations() {
    survives("translations --cases 5");
}

#[test]
fn the_importer() {
    survives("importer --cases 4");
}

#[test]
fn random_presses_in_the_sample() {
    survives("buttons --cases 3 --presses 1000");
}

#[test]
fn a_panic_is_reported_with_its_case() {
    let arguments = "buttons --game nowhere --from 7 --cases 2".split(' ');
    let output = Command::new(env!("CARGO_BIN_EXE_yusha-fuzz")).args(arguments).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(!output.status.success(), "{report}");
    assert!(report.starts_with("buttons --from 7: ") && report.contains(" 2 broke"), "{report}");
}
