//! The page of limits is true, and what would be slow or large to load is refused by name.

use std::io::Cursor;

use yusha_data::files::{Owner, Pack, PackError, PackWriter};
use yusha_data::limits;

use crate::{assert_problems, bundle, load, load_bundle, problems};

/// The digits of the numbers that follow `what` in the page's tables.
fn stated(page: &str, what: &str) -> Option<u64> {
    let row = page.lines().find(|row| row.starts_with(&format!("| {what}")))?;
    let mut words = row.split('|').nth(2)?.split_whitespace();
    let number: u64 = words.next()?.replace(',', "").parse().ok()?;
    Some(number << words.next().map_or(0, |unit| if unit == "GiB" { 30 } else { 20 }))
}

#[test]
fn the_page_states_every_limit() {
    let (page, code) =
        (include_str!("../../../../docs/limits.md"), include_str!("../../src/limits.rs"));
    let lines: Vec<&str> = code.lines().collect();
    let constants = lines.windows(2).filter(|pair| pair[1].starts_with("pub const"));
    for pair in constants {
        let what = pair[0].trim_start_matches("/// ").split('.').next().unwrap();
        let sum = pair[1].split(" = ").nth(1).unwrap().replace(['_', ';'], "");
        let number = |word: &str| word.parse::<u64>().unwrap();
        let value = match sum.split(' ').collect::<Vec<_>>()[..] {
            [a, "<<", b] => number(a) << number(b),
            [a, "*", b] => number(a) * number(b),
            _ => number(&sum),
        };
        assert_eq!(stated(page, what), Some(value), "{what}");
    }
}

#[test]
fn each_kind_of_text_file_has_its_size() {
    for (path, most, kind) in [
        ("data/big.toml", limits::TOML_BYTES, "a TOML file"),
        ("scripts/big.yusha", limits::SCRIPT_BYTES, "a file of scripts"),
        ("lang/fr.po", limits::TEXT_BYTES, "a text file"),
    ] {
        let loaded = load_bundle(bundle("").with(path, vec![b'#'; most + 1]));
        assert_problems(&loaded, &[&format!("limit | {} MiB for {kind}", most >> 20)]);
    }
}

#[test]
fn a_translation_has_its_limits() {
    let rule = format!("Plural-Forms: nplurals=2; plural={};", "(".repeat(501));
    let header = format!("=== lang/fr.po\nmsgid \"\"\nmsgstr \"{rule}\"");
    assert_problems(&load(&header), &["limit of 500 characters"]);
    let entries = "msgid\"\"\nmsgstr\"\"\n".repeat(limits::PO_ENTRIES + 1);
    let loaded = load_bundle(bundle("").with("lang/fr.po", entries));
    assert_problems(&loaded, &["limit of 500,000 entries"]);
}

#[test]
fn events_past_the_limit_are_not_compiled() {
    let events = (0..=limits::EVENTS_PER_MAP).map(|nth| format!("event e{nth} at 1,1\n"));
    let last = "event last at 1,1\n  sprite nobody";
    let loaded = load(&format!("=== maps/village.yusha\n{}{last}", events.collect::<String>()));
    assert_problems(&loaded, &["limit | 50000 events"]);
}

#[test]
fn a_flood_of_errors_over_many_files_is_cut_short() {
    let file =
        |nth| format!("=== scripts/s{nth}.yusha\nscript s{nth}\n{}", "  give hreb\n".repeat(50));
    let flood = problems(&load(&(0..30).map(file).collect::<String>()));
    assert_eq!(flood.len(), limits::ERRORS + 1);
    assert!(flood.iter().any(|problem| problem.contains("more than 1000 errors in this game")));
}

#[test]
fn no_path_or_address_in_a_pack_leads_out_of_it() {
    let open = |path, address| {
        let mut writer = PackWriter::new(Vec::new()).unwrap();
        writer.add(Owner::Game, path, b"").unwrap();
        writer.add_apart("art/sea.png", b"", address);
        Pack::open(Cursor::new(writer.finish().unwrap()))
    };
    assert!(open("maps/..a.map", "data/1f.png").is_ok());
    for path in ["../a", "/a", "art/../../a"] {
        assert!(matches!(open(path, "data/1f.png"), Err(PackError::Damaged)), "{path}");
    }
    for address in ["../a.png", "/a.png", "//elsewhere/a.png", "https:elsewhere", "%2e%2e/a.png"] {
        assert!(matches!(open("a", address), Err(PackError::Damaged)), "{address}");
    }
}
