//! Text codes, such as `\V[3]` and `\C[2]`.

use yusha_data::narrow;

use crate::Topic;
use crate::job::Job;
use crate::json::Json;
use crate::project::Table;

/// The nearest of the theme's colours to each of the 32 in RPG Maker's stock window.
const COLOURS: [&str; 32] = [
    "", "blue", "red", "green", "blue", "violet", "yellow", "grey", "grey", "blue", "red", "green",
    "blue", "violet", "yellow", "grey", "blue", "yellow", "red", "grey", "red", "yellow", "blue",
    "blue", "green", "red", "violet", "violet", "green", "green", "violet", "violet",
];

enum Piece<'t> {
    Letter(char),
    /// A code in upper case, and what stands in its brackets.
    Code(String, &'t str),
}

/// The end of a bracket that `text` opens with, which may hold others.
fn bracket(text: &str, open: char, close: char) -> Option<usize> {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    };
    text.starts_with(open).then(|| text.find(closes))?
}

fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        rest = &rest[first.len_utf8()..];
        let letters = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
        let length = match rest.chars().next().filter(|_| first == '\\') {
            Some('\\') => {
                rest = &rest[1..];
                return Some(Piece::Letter('\\'));
            }
            // The currency is replaced before anything else is read, so a word may follow it.
            Some('G' | 'g') if !rest[letters..].starts_with('[') => 1,
            Some('$' | '.' | '|' | '^' | '!' | '>' | '<' | '{' | '}') => 1,
            Some(_) if letters > 0 => letters,
            _ => return Some(Piece::Letter(first)),
        };
        let (mut code, after) = (rest[..length].to_ascii_uppercase(), &rest[length..]);
        let angled = bracket(after, '<', '>').filter(|_| code != "G");
        let end = bracket(after, '[', ']').or(angled).filter(|_| letters > 0 && code != "G");
        code.extend(end.and(angled).map(|_| '<'));
        rest = &after[end.map_or(0, |end| end + 1)..];
        Some(Piece::Code(code, end.map_or("", |end| &after[1..end])))
    })
}

/// The speaker that a line names as the common name-box plugins have it: `\n<Harold>`.
pub fn name_box(line: &str) -> Option<&str> {
    pieces(line).find_map(|piece| match piece {
        Piece::Code(code, name) if is_name_box(&code) => Some(name),
        _ => None,
    })
}

fn is_name_box(code: &str) -> bool {
    ["N<", "NC<", "NR<", "N1<", "N2<", "N3<"].contains(&code)
}

/// A line of a message, with its codes in braces.
pub fn phrase(job: &mut Job, line: &str) -> String {
    let mut phrase = String::new();
    for piece in pieces(line) {
        match piece {
            Piece::Letter(c) if matches!(narrow(c), '{' | '}') => phrase.extend([c, c]),
            Piece::Letter(c) => phrase.push(if c.is_control() { ' ' } else { c }),
            Piece::Code(code, inside) => match braces(job, &code, inside) {
                Some(braces) => phrase += &braces,
                None => job.note(Topic::Different, format!("the text code \\{code} is left out")),
            },
        }
    }
    phrase
}

fn braces(job: &mut Job, code: &str, inside: &str) -> Option<String> {
    let number = inside.trim().parse::<i32>().ok();
    let variable =
        || inside.to_ascii_uppercase().strip_prefix("\\V[")?.strip_suffix(']')?.parse().ok();
    let inner = match code {
        "V" => job.variable(number?),
        "N" if number.is_none() => {
            let variable = job.variable(variable()?);
            job.lookup(super::Lookup::HeroName, &variable)
        }
        "N" => job.id(Table::Actors, number?)?.into(),
        "P" => format!("member({})", number?),
        "I" => format!("icon {}", job.icon(number?)?),
        "C" => match *COLOURS.get(number? as usize)? {
            "" => "/color".into(),
            colour => format!("color {colour}"),
        },
        "." => "pause 0.25".into(),
        "|" => "pause 1".into(),
        "!" => "press".into(),
        ">" => "fast".into(),
        "^" => "close".into(),
        "G" => return Some(job.project.system["currencyUnit"].text().replace(['{', '}'], "")),
        _ if code == "<" || code == "$" || is_name_box(code) => return Some(String::new()),
        _ => return None,
    };
    Some(format!("{{{inner}}}"))
}

/// A name or a description, where no code can act.
pub fn plain(job: &Job, text: &str) -> String {
    let piece = |piece| match piece {
        Piece::Letter(c) => c.to_string(),
        Piece::Code(code, inside) => match (code.as_str(), inside.parse()) {
            ("G", _) => job.project.system["currencyUnit"].text().into(),
            ("N", Ok(actor)) => job.project.name(Table::Actors, actor).into(),
            _ => String::new(),
        },
    };
    pieces(text).map(piece).collect::<String>().trim().to_owned()
}

/// A phrase, or some code, as a script writes it in quotes.
pub fn in_quotes(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    format!("\"{}\"", text.replace(char::is_control, " "))
}
