//! Damages text in the ways that leave most of it making sense: a number, a word or a line at a time.

use std::ops::Range;

use crate::case::Case;

/// Numbers at the edges of the engine's types and limits.
const EDGES: &str = "0 0 1 1 -1 2 3 7 8 9 15 16 17 31 32 33 63 64 65 99 100 101 127 128 255 256 -255 \
    511 999 1000 1024 4096 8191 9999 -9999 32767 -32768 65535 65536 99999 -99999 1000000 -1000000 \
    9999999 999999999 -999999999 1073741824 2147483647 2147483647 -2147483647 -2147483648 \
    2147483648 4294967295 9223372036854775807 18446744073709551615 0.5 0.001 -0.5 1e-300 1e300";

/// What parsers and text layout trip over.
const ODD: &[&str] = &[
    "\"",
    "'",
    "\\",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "<",
    ">",
    ",",
    ".",
    ":",
    "#",
    "=",
    "-",
    "%",
    "@",
    "\0",
    "\t",
    "\r",
    "\n",
    " ",
    "\u{3000}",
    "\u{feff}",
    "\u{301}",
    "\u{202e}",
    "\u{2028}",
    "勇",
    "１",
    "（",
    "：",
    "「",
    "🌲",
    "İ",
    "{page}",
    "{color red}",
    "{/color}",
    "{hero}",
    "{0}",
    "../",
    "NaN",
    "inf",
    "not ",
    "\"\"\"",
];

pub fn edge(case: &mut Case) -> &'static str {
    case.any(EDGES.split(' ')).unwrap_or_default()
}

/// `text` with up to `most` changes. Words and lines are borrowed from `others`.
pub fn damage(case: &mut Case, text: &str, others: &[String], most: usize) -> String {
    let mut text = text.to_owned();
    for _ in 0..case.few(most) {
        let other = case.pick(others);
        let (range, new) = change(case, &text, other);
        text.replace_range(range, &new);
    }
    text
}

/// The same for a file, which may then be no text at all.
pub fn damage_file(case: &mut Case, bytes: &mut Vec<u8>, others: &[String], most: usize) {
    *bytes = damage(case, &String::from_utf8_lossy(bytes), others, most).into_bytes();
    if case.one_in(40) {
        damage_bytes(case, bytes);
    }
}

pub fn damage_bytes(case: &mut Case, bytes: &mut Vec<u8>) {
    for _ in 0..case.few(4) {
        let at = case.below(bytes.len());
        let end = bytes.len().min(at + case.few(8));
        match case.below(8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 | 3 => bytes[at..end].fill(*case.pick(&[0, 0x7f, 0x80, 0xff])),
            _ => bytes[at..end].iter_mut().for_each(|byte| *byte ^= 1 << case.below(8)),
        }
    }
}

/// `text` with one of every `rarity` numbers at an edge.
pub fn strain(case: &mut Case, text: &str, rarity: usize) -> String {
    let mut strained = text.to_owned();
    for range in runs(text, |c| c.is_ascii_digit()).into_iter().rev() {
        if case.one_in(rarity) {
            strained.replace_range(range, edge(case));
        }
    }
    strained
}

/// A part of `text`, and what to put there.
fn change(case: &mut Case, text: &str, other: &str) -> (Range<usize>, String) {
    let at = text.floor_char_boundary(case.below(text.len() + 1));
    let near = at..text.floor_char_boundary(at + case.few(12));
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_line = |c| c != '\n';
    match case.below(20) {
        0..=6 => (run(case, text, |c| c.is_ascii_digit()), edge(case).into()),
        7 | 8 => (run(case, text, is_word), text[run(case, text, is_word)].into()),
        9 => (run(case, text, is_word), other[run(case, other, is_word)].into()),
        10 => (run(case, text, is_line), String::new()),
        11 => (run(case, text, is_line), text[run(case, text, is_line)].into()),
        12 | 13 => {
            let (line, borrowed) = (run(case, text, is_line), &other[run(case, other, is_line)]);
            let indent = line.len() - text[line.clone()].trim_start_matches(' ').len();
            (line.start..line.start, indented(borrowed.trim_start(), indent))
        }
        14 | 15 => (at..at, case.pick(ODD).to_string()),
        16 => (near, String::new()),
        17 => (at..at, text[near].repeat(*case.pick(&[1, 2, 40, 600]))),
        18 => {
            let line = run(case, text, is_line);
            let copies = *case.pick(&[1, 1, 17, 300]).min(&(1 + (1 << 16) / (1 + line.len())));
            (line.start..line.start, format!("{}\n", &text[line]).repeat(copies))
        }
        _ if case.one_in(4) => (at..text.len(), String::new()),
        _ => (at..at, case.pick(ODD).repeat(*case.pick(&[2, 99, 3000]))),
    }
}

/// Any one of the [`runs`], or else the start.
fn run(case: &mut Case, text: &str, belongs: impl Fn(char) -> bool) -> Range<usize> {
    case.any(runs(text, belongs)).unwrap_or(0..0)
}

/// The longest stretches of characters that belong.
fn runs(text: &str, belongs: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|&(_, c)| belongs(c)) {
        match runs.last_mut() {
            Some(last) if last.end == at => last.end += c.len_utf8(),
            _ => runs.push(at..at + c.len_utf8()),
        }
    }
    runs
}

pub fn indented(text: &str, by: usize) -> String {
    text.lines().map(|line| format!("{}{line}\n", " ".repeat(by))).collect()
}
