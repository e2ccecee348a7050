//! A script's text as a translator sees it, and a translation cut into parts again.

use crate::narrow;
use crate::script::{Ink, Part, Text};

/// A stretch of text, as it is written.
enum Piece<'a> {
    Letter(char),
    /// What is between two braces.
    Braces(&'a str),
    /// A `{` that is never closed.
    Unclosed,
}

fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let c = rest.chars().next()?;
        rest = &rest[c.len_utf8()..];
        Some(match narrow(c) {
            '{' | '}' if rest.starts_with(c) => {
                rest = &rest[c.len_utf8()..];
                Piece::Letter(c)
            }
            '{' => match rest.split_once(|c| narrow(c) == '}') {
                Some((inside, after)) => {
                    rest = after;
                    Piece::Braces(inside)
                }
                None => {
                    rest = "";
                    Piece::Unclosed
                }
            },
            _ => Piece::Letter(c),
        })
    })
}

/// What is between braces, in a form that ignores spacing and full-width letters.
fn plain(inside: &str) -> String {
    inside
        .chars()
        .map(narrow)
        .filter(|c| !c.is_whitespace())
        .collect::<String>()
        .replace("colour", "color")
}

/// Each pair of braces of a text, with the part that it became.
fn braces(text: &Text) -> impl Iterator<Item = (&str, &Part)> {
    let written = pieces(&text.source)
        .filter_map(|piece| if let Piece::Braces(inside) = piece { Some(inside) } else { None });
    written.zip(text.parts.iter().filter(|part| !matches!(part, Part::Words(_))))
}

/// The text with its braces, and without the escapes of the script that it is in.
pub fn template(text: &Text) -> String {
    let mut written = braces(text).map(|(inside, _)| format!("{{{inside}}}"));
    let twice =
        |c: char| std::iter::repeat_n(c, if matches!(narrow(c), '{' | '}') { 2 } else { 1 });
    let part = |part: &Part| match part {
        Part::Words(words) => words.chars().flat_map(twice).collect(),
        _ => written.next().unwrap_or_default(),
    };
    text.parts.iter().map(part).collect()
}

/// The directions that a translation may add, though the original has none of them.
fn direction(inside: &str) -> Option<Part> {
    let ink = |name| Ink::WORDS.iter().find(|ink| ink.0 == name).map(|ink| ink.1);
    Some(match inside {
        "press" => Part::Press,
        "page" => Part::Page,
        "fast" => Part::Fast,
        "pause" => Part::Pause(Part::USUAL_PAUSE),
        "color" => Part::Ink(Ink::Accent),
        "/color" => Part::Ink(Ink::Plain),
        _ => Part::Ink(ink(inside.strip_prefix("color")?)?),
    })
}

/// A translation of `text`, cut up. The error says what is wrong with it.
pub fn cut(translation: &str, text: &Text) -> Result<Vec<Part>, String> {
    let known: Vec<_> = braces(text).map(|(inside, part)| (plain(inside), part)).collect();
    let mut parts = Vec::new();
    for piece in pieces(translation) {
        match (piece, parts.last_mut()) {
            (Piece::Letter(c), Some(Part::Words(words))) => words.push(c),
            (Piece::Letter(c), _) => parts.push(Part::Words(c.into())),
            (Piece::Unclosed, _) => return Err("a `{` is never closed".into()),
            (Piece::Braces(inside), _) => {
                let wanted = plain(inside);
                let part =
                    known.iter().find(|known| known.0 == wanted).map(|known| known.1.clone());
                parts.push(
                    part.or_else(|| direction(&wanted))
                        .ok_or_else(|| format!("the original has no `{{{inside}}}`"))?,
                );
            }
        }
    }
    // A script may count on its message ending by itself.
    if text.parts.contains(&Part::Close) && !parts.contains(&Part::Close) {
        parts.push(Part::Close);
    }
    Ok(parts)
}

/// A value of the original that none of a translation's forms shows.
pub fn dropped_value<'a>(forms: &[Vec<Part>], text: &'a Text) -> Option<&'a str> {
    let shown = |inside: &str| {
        let mut same = braces(text).filter(|other| plain(other.0) == plain(inside));
        same.any(|(_, part)| forms.iter().any(|form| form.contains(part)))
    };
    braces(text)
        .find(|&(inside, part)| matches!(part, Part::Value(_)) && !shown(inside))
        .map(|(inside, _)| inside)
}
