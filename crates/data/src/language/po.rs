//! The gettext PO format, read with a place for every mistake and written without loss.

use std::fmt::{self, Display};
use std::ops::Range;

use super::plural::MOST_FORMS;
use crate::limits;

/// One text and its translation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The translator's own comments: `# `.
    pub comments: Vec<String>,
    /// What the translator is told: `#.`.
    pub notes: Vec<String>,
    /// Where the text is written: `#:`.
    pub references: Vec<String>,
    /// `#,`, apart from `fuzzy`.
    pub flags: Vec<String>,
    /// The translation is of an older text, and is not used until someone has looked at it.
    pub is_fuzzy: bool,
    /// That older text: `#|` lines, as they are written.
    pub previous: Vec<String>,
    /// The game no longer has the text: `#~`.
    pub is_obsolete: bool,
    pub context: Option<String>,
    pub text: String,
    pub plural: Option<String>,
    /// The translation, or each of its plural forms.
    pub forms: Vec<String>,
    /// The bytes of the file that its first `msgstr` line takes.
    pub span: Range<usize>,
}

/// Something wrong in a file.
#[derive(Debug)]
pub struct Mistake {
    pub span: Range<usize>,
    pub message: &'static str,
    pub help: &'static str,
}

impl Entry {
    /// The context and the text, which together tell it from all others.
    pub fn key(&self) -> (String, String) {
        (self.context.clone().unwrap_or_default(), self.text.clone())
    }

    pub fn is_header(&self) -> bool {
        self.text.is_empty() && self.context.is_none() && !self.is_obsolete
    }

    /// A field of the header, such as `Language`.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.forms
            .first()?
            .lines()
            .find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim()))
    }

    /// Whether anyone has written anything for it.
    pub fn has_work(&self) -> bool {
        self.forms.iter().any(|form| !form.is_empty())
    }

    /// The forms to show players. One that was left empty is stood in for by the nearest before it.
    pub fn usable_forms(&self) -> Option<Vec<&str>> {
        let mut last =
            self.forms.iter().find(|form| !form.is_empty()).filter(|_| !self.is_fuzzy)?;
        let fill = |form| {
            last = Some(form).filter(|form: &&String| !form.is_empty()).unwrap_or(last);
            last.as_str()
        };
        Some(self.forms.iter().map(fill).collect())
    }

    /// Marks it as the translation of an older text.
    pub fn make_fuzzy(&mut self, older: &Self) {
        self.is_fuzzy = true;
        self.previous = match older.is_fuzzy && !older.previous.is_empty() {
            true => older.previous.clone(),
            false => older.source_lines(),
        };
    }

    fn source_lines(&self) -> Vec<String> {
        let fields = [
            ("msgctxt", self.context.as_ref()),
            ("msgid", Some(&self.text)),
            ("msgid_plural", self.plural.as_ref()),
        ];
        fields.into_iter().filter_map(|(word, text)| Some(quoted(word, text?))).flatten().collect()
    }
}

/// A keyword and its string, which goes on a new line after each line break.
fn quoted(keyword: &str, text: &str) -> Vec<String> {
    let quote = |text: &str| {
        let escaped = text.chars().map(|c| match ESCAPES.iter().find(|escape| escape.1 == c) {
            Some((letter, _)) => format!("\\{letter}"),
            None => c.to_string(),
        });
        format!("\"{}\"", escaped.collect::<String>())
    };
    let lines: Vec<_> = text.split_inclusive('\n').map(quote).collect();
    let first = if lines.len() > 1 { "" } else { text };
    [format!("{keyword} {}", quote(first))]
        .into_iter()
        .chain(lines.into_iter().filter(|_| first != text))
        .collect()
}

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fuzzy = self.is_fuzzy.then_some("fuzzy").into_iter();
        let flags =
            fuzzy.chain(self.flags.iter().map(String::as_str)).collect::<Vec<_>>().join(", ");
        let flags: Vec<_> = Some(flags).filter(|flags| !flags.is_empty()).into_iter().collect();
        let mut body = self.source_lines();
        for (index, form) in self.forms.iter().enumerate() {
            body.extend(quoted(
                &if self.plural.is_some() { format!("msgstr[{index}]") } else { "msgstr".into() },
                form,
            ));
        }
        let (previous, live) = if self.is_obsolete { ("#~| ", "#~ ") } else { ("#| ", "") };
        let parts = [
            ("# ", &self.comments),
            ("#. ", &self.notes),
            ("#: ", &self.references),
            ("#, ", &flags),
            (previous, &self.previous),
            (live, &body),
        ];
        for (mark, line) in
            parts.into_iter().flat_map(|(mark, lines)| lines.iter().map(move |line| (mark, line)))
        {
            // A line break in a file's name or a speaker's must not end the comment.
            writeln!(
                f,
                "{}",
                format!("{mark}{}", line.replace(['\n', '\r'], " ")).trim_end_matches(' ')
            )?;
        }
        Ok(())
    }
}

/// The letter after a backslash, and what it stands for.
const ESCAPES: [(char, char); 9] = [
    ('n', '\n'),
    ('"', '"'),
    ('\\', '\\'),
    ('t', '\t'),
    ('r', '\r'),
    ('a', '\x07'),
    ('b', '\x08'),
    ('v', '\x0b'),
    ('f', '\x0c'),
];

/// The part of an entry that was read last. They come in this order.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Stage {
    #[default]
    Comments,
    Context,
    Text,
    Plural,
    Forms,
}

type Fault = (&'static str, &'static str);

const TOO_MANY: Fault =
    ("this file passes the limit of 500,000 entries", "remove the obsolete ones");

#[derive(Default)]
struct Reader {
    /// The entry that was completed last, until it is taken.
    finished: Option<Entry>,
    mistakes: Vec<Mistake>,
    entry: Entry,
    stage: Stage,
    /// The line of the entry's last keyword.
    last_line: Range<usize>,
    /// Whether the entry has a mistake already, which would only lead to others.
    is_spoiled: bool,
}

/// Hands each entry of a file to `take`, and gives the mistakes: at most one for each entry.
pub fn parse(text: &str, mut take: impl FnMut(Entry)) -> Vec<Mistake> {
    let (mut reader, mut start, mut count) = (Reader::default(), 0, 0);
    for line in text.split('\n') {
        let span = start..start + line.len();
        start = span.end + 1;
        if count >= limits::PO_ENTRIES && reader.stage > Stage::Comments {
            reader.complain(span, TOO_MANY);
            return reader.mistakes;
        }
        if let Err(fault) = reader.read(line.trim(), &span) {
            reader.complain(span, fault);
        }
        if let Some(entry) = reader.finished.take() {
            count += 1;
            take(entry);
        }
        if reader.mistakes.len() > limits::PROBLEMS_PER_FILE {
            break;
        }
    }
    reader.finish_entry();
    reader.finished.into_iter().for_each(take);
    reader.mistakes
}

impl Reader {
    fn complain(&mut self, span: Range<usize>, (message, help): Fault) {
        if !std::mem::replace(&mut self.is_spoiled, true) {
            self.mistakes.push(Mistake { span, message, help });
        }
    }

    fn finish_entry(&mut self) {
        if !matches!(self.stage, Stage::Comments | Stage::Forms) {
            self.complain(
                self.last_line.clone(),
                ("this entry has no `msgstr`", "add a line `msgstr \"\"` under it"),
            );
        }
        let entry = std::mem::take(&mut self.entry);
        self.finished = (self.stage == Stage::Forms && !self.is_spoiled).then_some(entry);
        (self.stage, self.is_spoiled) = (Stage::Comments, false);
    }

    fn read(&mut self, line: &str, span: &Range<usize>) -> Result<(), Fault> {
        let (line, is_obsolete) = match line.strip_prefix("#~") {
            Some(rest) if rest.starts_with('|') => return self.comment(rest),
            Some(rest) => (rest.trim_start(), true),
            None => (line, false),
        };
        match line.chars().next() {
            None => Ok(()),
            Some('#') => self.comment(&line[1..]),
            Some('"') => self.go_on(&unquoted(line)?),
            Some(_) => {
                let first_word = line.find(|c: char| c.is_whitespace() || c == '"');
                // `msgstr [0]` is as good as `msgstr[0]`.
                let index = line.split('"').next().and_then(|start| start.find(']'));
                let end = index.map(|at| at + 1).or(first_word).unwrap_or(line.len());
                let (keyword, string) = line.split_at(end);
                self.begin(&keyword.replace(char::is_whitespace, ""), span)?;
                self.entry.is_obsolete |= is_obsolete;
                self.go_on(&unquoted(string.trim_start())?)
            }
        }
    }

    fn comment(&mut self, comment: &str) -> Result<(), Fault> {
        if self.stage != Stage::Comments {
            self.finish_entry();
        }
        let (entry, rest) = (&mut self.entry, || comment[1..].trim_start().to_owned());
        match comment.chars().next() {
            Some('.') => entry.notes.push(rest()),
            Some(':') => entry.references.push(rest()),
            Some('|') => entry.previous.push(rest()),
            // Newer tools may write flags after `#=`.
            Some(',' | '=') => {
                for flag in comment[1..].split(',').map(str::trim).filter(|flag| !flag.is_empty()) {
                    entry.is_fuzzy |= flag == "fuzzy";
                    entry.flags.extend((flag != "fuzzy").then(|| flag.to_owned()));
                }
            }
            _ => entry.comments.push(comment.strip_prefix(' ').unwrap_or(comment).to_owned()),
        }
        Ok(())
    }

    fn begin(&mut self, keyword: &str, span: &Range<usize>) -> Result<(), Fault> {
        let index = keyword
            .strip_prefix("msgstr[")
            .and_then(|rest| rest.strip_suffix(']')?.parse::<usize>().ok());
        let stage = match keyword {
            "msgctxt" => Stage::Context,
            "msgid" => Stage::Text,
            "msgid_plural" => Stage::Plural,
            _ if keyword == "msgstr" || index.is_some() => Stage::Forms,
            _ => {
                return Err((
                    "this line is not part of a PO file",
                    "a line starts with `msgctxt`, `msgid`, `msgstr`, `\"` or `#`",
                ));
            }
        };
        if stage <= Stage::Text && stage <= self.stage {
            self.finish_entry();
        }
        let (before, entry) = (std::mem::replace(&mut self.stage, stage), &mut self.entry);
        self.last_line = span.clone();
        match stage {
            Stage::Context => entry.context = Some(String::new()),
            Stage::Plural if before != Stage::Text => {
                return Err(("`msgid_plural` is out of place", "put it right after `msgid`"));
            }
            Stage::Plural => entry.plural = Some(String::new()),
            Stage::Forms if before < Stage::Text => {
                return Err(("this translation has no `msgid`", "put the original text above it"));
            }
            Stage::Forms => {
                let expected = entry.plural.as_ref().map(|_| entry.forms.len());
                if index != expected || entry.forms.len() >= index.map_or(1, |_| MOST_FORMS) {
                    return Err((
                        "this `msgstr` does not fit its entry",
                        "an entry has one `msgstr` or, after `msgid_plural`, `msgstr[0]`, `msgstr[1]` and so on",
                    ));
                }
                if entry.forms.is_empty() {
                    entry.span = span.clone();
                }
                entry.forms.push(String::new());
            }
            Stage::Comments | Stage::Text => {}
        }
        Ok(())
    }

    fn go_on(&mut self, more: &str) -> Result<(), Fault> {
        let string = match self.stage {
            Stage::Comments => None,
            Stage::Context => self.entry.context.as_mut(),
            Stage::Text => Some(&mut self.entry.text),
            Stage::Plural => self.entry.plural.as_mut(),
            Stage::Forms => self.entry.forms.last_mut(),
        };
        *string.ok_or(("this text belongs to nothing", "put `msgid` or `msgstr` before it"))? +=
            more;
        Ok(())
    }
}

/// The text of the strings in quotes with which a line ends. As in C, they are joined.
fn unquoted(mut line: &str) -> Result<String, Fault> {
    const NOT_QUOTED: Fault = ("the text must be in straight quotes", "write it as \"...\"");
    const GOES_ON: Fault =
        ("the line goes on after its closing quote", "write `\\\"` for a quote inside the text");
    let (mut bytes, mut fault) = (Vec::new(), NOT_QUOTED);
    loop {
        line = line.strip_prefix('"').ok_or(fault)?;
        loop {
            let end = line.find(['"', '\\']);
            let end = end.ok_or(("this quote is never closed", "end the line with `\"`"))?;
            let (plain, mark, rest) = (&line[..end], line.as_bytes()[end], &line[end + 1..]);
            bytes.extend(plain.bytes());
            if mark == b'"' {
                line = rest.trim_start();
                break;
            }
            let help = "write `\\\\` for the backslash itself";
            let (byte, length) = escape(rest).ok_or(("a backslash here means nothing", help))?;
            bytes.push(byte);
            line = &rest[length..];
        }
        if line.is_empty() || line.starts_with('#') {
            let fault = ("these numbered bytes are not UTF-8", "type the letters themselves");
            return String::from_utf8(bytes).map_err(|_| fault);
        }
        fault = GOES_ON;
    }
}

/// The byte that a backslash and the start of `rest` stand for, and how long that start is.
/// `msgcat --escape` writes all that is not ASCII in octal.
fn escape(rest: &str) -> Option<(u8, usize)> {
    if let Some(&(_, meant)) = ESCAPES.iter().find(|escape| rest.starts_with(escape.0)) {
        return Some((meant as u8, 1));
    }
    let (from, radix, most) = if rest.starts_with('x') { (1, 16, 2) } else { (0, 8, 3) };
    let end = from + rest[from..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
    u8::from_str_radix(&rest[from..end], radix).ok().filter(|&byte| byte > 0).zip(Some(end))
}
