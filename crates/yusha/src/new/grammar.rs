//! The TextMate grammar that colours scripts. Its words come from the command table.

use std::cmp::Reverse;

use serde_json::{Value, json};
use yusha_data::script::reference::{Home, entries};

/// The start of a line, with the full-width space of a Japanese keyboard.
const INDENT: &str = r"^[\s　]*";

/// Matches any kind of line that lives in `home`, the longest first.
fn lines_of(home: Home) -> String {
    let entries = entries().into_iter().filter(|entry| entry.home == home);
    let mut names: Vec<&str> = entries.map(|entry| entry.name).collect();
    names.retain(|name| name.starts_with(char::is_alphabetic));
    names.sort_by_key(|&name| (Reverse(name.len()), name));
    names.dedup();
    format!(r"{INDENT}(?i:{})\b", names.join("|"))
}

pub fn textmate() -> Value {
    let braces = json!([
        { "name": "constant.character.escape.yusha", "match": r"\{\{|\}\}|\\." },
        { "name": "variable.other.yusha", "match": r"\{[^}]*\}" },
    ]);
    let speech = |begin: String| {
        json!({
            "begin": begin,
            "end": "$",
            "beginCaptures": { "1": { "name": "entity.name.function.speaker.yusha" } },
            "contentName": "string.unquoted.yusha",
            "patterns": braces,
        })
    };
    json!({
        "name": "Yusha",
        "scopeName": "source.yusha",
        "fileTypes": ["yusha"],
        "patterns": [
            { "name": "comment.line.number-sign.yusha", "match": "[#＃].*$" },
            speech(format!("{INDENT}([>＞])")),
            { "name": "keyword.control.yusha", "match": format!(r"{INDENT}script(?= +\w+[(（])") },
            speech(format!(r##"{INDENT}([^\s"#＃:：「(（][^"#＃:：「(（]*)(?:[(（][^)）]*[)）] *)?[:：]"##)),
            speech(format!(r##"{INDENT}([^\s"#＃:：「]*)(?=「)"##)),
            { "name": "keyword.control.yusha", "match": lines_of(Home::Script) },
            { "name": "storage.type.yusha", "match": lines_of(Home::File) },
            { "name": "support.type.yusha", "match": lines_of(Home::Event) },
            { "name": "string.quoted.double.yusha", "begin": "\"", "end": "\"|$", "patterns": braces },
            { "name": "constant.numeric.yusha", "match": r"\b\d+(\.\d+)?%?" },
            { "name": "constant.language.yusha", "match": r"\b(true|false|none)\b" },
            { "name": "keyword.operator.word.yusha", "match": r"\b(and|or|not|is|has|in|if|to|at|with|my)\b" },
        ],
    })
}
