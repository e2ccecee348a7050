//! Cuts one line into words, and reads them in order.

use std::borrow::Cow;
use std::sync::Arc;

use crate::{Diagnostic, Id, Kind, Loader, Source, Spot, is_id_char, narrow, plain_id};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    /// A keyword or an id. Dots are part of it: `village.gate`.
    Word(Cow<'a, str>),
    Whole(i32),
    Decimal(f64),
    /// What stands between the quotes, as typed.
    Quoted(&'a str),
    Colour([u8; 3]),
    Sign(&'static str),
}

/// Longer signs come before the ones that they start with.
const SIGNS: [&str; 20] = [
    "==", "!=", "<=", ">=", "=", "<", ">", "+", "-", "*", "/", "%", "(", ")", "[", "]", ",", ":",
    "{", "}",
];

/// What may follow a number of seconds.
pub(crate) const SECONDS: [&str; 5] = ["seconds", "second", "sec", "s", "秒"];
/// What may follow a number with no space between, besides those.
const UNITS: [&str; 3] = ["ticks", "tick", "gold"];

/// Where the unit starts in a word that is a number and a unit, as `2s` is.
pub(crate) fn start_of_unit(word: &str) -> Option<usize> {
    let is_unit = |unit: &str| SECONDS.contains(&unit) || UNITS.contains(&unit);
    let start = word.find(|c| !matches!(narrow(c), '0'..='9' | '.'))?;
    (start > 0 && is_unit(&plain_id(&word[start..]))).then_some(start)
}

/// A cursor over the words of one line. A method that gives `None` has reported why, unless its
/// name starts with `peek` or `eat`.
pub(crate) struct Words<'a> {
    pub loader: &'a Loader,
    pub source: &'a Arc<Source>,
    tokens: Vec<(Token<'a>, &'a str)>,
    at: usize,
    text: &'a str,
    /// How the line should be written, offered as the fix for any slip in it.
    pub forms: &'static [&'static str],
    /// One slip is one error: what follows it on the line is not reported.
    failed: std::cell::Cell<bool>,
}

impl<'a> Words<'a> {
    /// `text` must be a slice of `source`.
    pub fn new(loader: &'a Loader, source: &'a Arc<Source>, text: &'a str) -> Self {
        let mut words = Self {
            loader,
            source,
            tokens: Vec::new(),
            at: 0,
            text,
            forms: &[],
            failed: false.into(),
        };
        let mut rest = text.trim_start();
        while let Some((token, length)) = words.cut(rest) {
            words.tokens.push((token, &rest[..length]));
            rest = rest[length..].trim_start();
        }
        words
    }

    /// The token that `rest` starts with, and its length.
    fn cut(&self, rest: &'a str) -> Option<(Token<'a>, usize)> {
        let typed = rest.chars().next()?;
        let first = typed.len_utf8();
        let end_of_word = |from: usize| {
            rest[from..]
                .find(|c| !is_id_char(c) && narrow(c) != '.')
                .map_or(rest.len(), |i| from + i)
        };
        match narrow(typed) {
            '#' => {
                let end = end_of_word(first);
                let digits = plain_id(&rest[first..end]);
                let [_, rgb @ ..] = u32::from_str_radix(&digits, 16)
                    .ok()
                    .filter(|_| digits.len() == 6)?
                    .to_be_bytes();
                Some((Token::Colour(rgb), end))
            }
            '"' | '「' => {
                let mut escaped = false;
                let closer = rest[first..].char_indices().find(|&(_, c)| {
                    let closes = match typed {
                        '"' => c == '"',
                        '「' => c == '」',
                        _ => narrow(c) == '"',
                    };
                    let found = closes && !escaped;
                    escaped = c == '\\' && !escaped;
                    found
                });
                match closer {
                    Some((i, c)) => {
                        Some((Token::Quoted(&rest[first..first + i]), first + i + c.len_utf8()))
                    }
                    None => {
                        self.fail_at(rest, "this quote is never closed", "add the closing quote")
                    }
                }
            }
            '、' => Some((Token::Sign(","), first)),
            c if is_id_char(c) || c == '.' => {
                let end = end_of_word(0);
                let end = start_of_unit(&rest[..end]).unwrap_or(end);
                let word = if rest[..end].is_ascii() {
                    Cow::Borrowed(&rest[..end])
                } else {
                    plain_id(&rest[..end]).into()
                };
                if !word.bytes().all(|b| b.is_ascii_digit() || b == b'.') {
                    return Some((Token::Word(word), end));
                }
                match (word.parse(), word.parse()) {
                    (Ok(whole), _) => Some((Token::Whole(whole), end)),
                    (_, Ok(decimal)) if word.contains('.') => Some((Token::Decimal(decimal), end)),
                    _ => self.fail_at(
                        &rest[..end],
                        format!("`{word}` is not a number that scripts can hold"),
                        "numbers run up to 2147483647",
                    ),
                }
            }
            _ => {
                let start: String = rest.chars().take(2).map(narrow).collect();
                match SIGNS.into_iter().find(|sign| start.starts_with(sign)) {
                    Some(sign) => Some((Token::Sign(sign), rest.chars().take(sign.len()).map(char::len_utf8).sum())),
                    None => self.fail_at(
                        &rest[..first],
                        format!("`{typed}` means nothing here"),
                        match narrow(typed) {
                            '&' | '|' | '!' => "write `and`, `or` or `not`",
                            _ => "dialogue is `Name: words`, narration starts with `>`, and other text goes in \"double quotes\"",
                        },
                    ),
                }
            }
        }
    }

    pub fn peek(&self) -> Option<&Token<'a>> {
        self.peek_at(0)
    }

    pub fn peek_at(&self, ahead: usize) -> Option<&Token<'a>> {
        self.tokens.get(self.at + ahead).map(|(token, _)| token)
    }

    pub fn peek_word(&self) -> Option<&str> {
        match self.peek()? {
            Token::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn skip(&mut self) {
        self.at += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.at >= self.tokens.len()
    }

    /// Whether the next words or signs are those of `phrase`, in any case.
    pub fn sees(&self, phrase: &str) -> bool {
        // Most phrases that are asked about fail on their first letter.
        if let Some(Token::Word(word)) = self.peek_at(0)
            && !word
                .as_bytes()
                .first()
                .zip(phrase.as_bytes().first())
                .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        {
            return false;
        }
        phrase.split(' ').enumerate().all(|(ahead, wanted)| match self.peek_at(ahead) {
            Some(Token::Word(word)) => word.eq_ignore_ascii_case(wanted),
            Some(Token::Sign(sign)) => *sign == wanted,
            _ => false,
        })
    }

    /// Takes `phrase` if it is next.
    pub fn eat(&mut self, phrase: &str) -> bool {
        let seen = self.sees(phrase);
        if seen {
            self.at += phrase.split(' ').count();
        }
        seen
    }

    /// Takes the first of `phrases` that is next.
    pub fn eat_one<T: Copy>(&mut self, phrases: &[(&str, T)]) -> Option<T> {
        phrases.iter().find(|(phrase, _)| self.eat(phrase)).map(|&(_, meaning)| meaning)
    }

    pub fn need(&mut self, phrase: &str) -> Option<()> {
        if self.eat(phrase) { Some(()) } else { self.expected(&format!("`{phrase}`")) }
    }

    /// One of `phrases`, which are all a `what`.
    pub fn one_of<T: Copy>(&mut self, what: &str, phrases: &[(&str, T)]) -> Option<T> {
        self.eat_one(phrases)
            .or_else(|| self.unknown(what, phrases.iter().map(|(phrase, _)| *phrase)))
    }

    /// Reports that the next word is not a `what`, with the nearest of `known`.
    pub fn unknown<'k, T>(
        &self,
        what: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Option<T> {
        let problem = Diagnostic::error("script-syntax", &self.spot(), self.expected_message(what));
        self.report(self.loader.suggest(problem, self.peek_word().unwrap_or(""), known))
    }

    /// A word that names something, and its place.
    pub fn name(&mut self, what: &str) -> Option<(String, Spot)> {
        let Some(word) = self.peek_word() else { return self.expected(what) };
        let named = (word.to_owned(), self.spot());
        self.skip();
        Some(named)
    }

    /// A name that the line gives to something new.
    pub fn new_name(&mut self, what: &str) -> Option<(String, Spot)> {
        match self.peek_word() {
            Some(word) if word.contains('.') => {
                self.fail("a new name cannot have a dot in it", "use `_` instead")
            }
            _ => self.name(what),
        }
    }

    /// A word, or any file name in quotes.
    pub fn file_name(&mut self, what: &str) -> Option<(String, Spot)> {
        let Some(&Token::Quoted(name)) = self.peek() else { return self.name(what) };
        self.skip();
        Some((name.to_owned(), self.source.of(name)))
    }

    /// The id of something that the game defines.
    pub fn id<T: Kind>(&mut self) -> Option<Id<T>> {
        let (key, spot) = self.file_name(&format!("the {}'s id", T::NAME))?;
        self.loader.find(&key, &spot)
    }

    /// Takes the next word if it is the id of a `T`.
    pub fn eat_id<T: Kind>(&mut self) -> Option<Id<T>> {
        let id = self.loader.peek(self.peek_word()?)?;
        self.skip();
        Some(id)
    }

    /// A number that is written out, within `range`.
    pub fn whole(&mut self, range: std::ops::RangeInclusive<i32>) -> Option<i32> {
        let negative = self.sees("-");
        let number = match self.peek_at(negative.into()) {
            Some(&Token::Whole(number)) => Some(if negative { -number } else { number }),
            _ => None,
        };
        let Some(number) = number.filter(|number| range.contains(number)) else {
            return self.expected(&format!(
                "a whole number from {} to {}",
                range.start(),
                range.end()
            ));
        };
        self.at += 1 + usize::from(negative);
        Some(number)
    }

    /// Two numbers with a comma between them.
    pub fn pair(&mut self, range: std::ops::RangeInclusive<i32>) -> Option<(i32, i32)> {
        if matches!(self.peek(), Some(Token::Decimal(_)))
            && self.peek_at(1) != Some(&Token::Sign(","))
        {
            return self
                .fail("these two numbers need a comma between them", "write them like `12,7`");
        }
        let first = self.whole(range.clone())?;
        self.need(",")?;
        Some((first, self.whole(range)?))
    }

    pub fn quoted(&mut self) -> Option<&'a str> {
        let Some(&Token::Quoted(text)) = self.peek() else {
            return self.expected("text in \"quotes\"");
        };
        self.skip();
        Some(text)
    }

    /// Which of `known` are listed in brackets next, such as `(can flee, can lose)`.
    pub fn options<const N: usize>(&mut self, known: [&str; N]) -> Option<[bool; N]> {
        let mut given = [false; N];
        if self.eat("(") {
            let numbered: [_; N] = std::array::from_fn(|i| (known[i], i));
            while !self.eat(")") {
                given[self.one_of("an option or `)`", &numbered)?] = true;
                self.eat(",");
            }
        }
        Some(given)
    }

    /// Checks that nothing is left.
    pub fn end(&self) -> Option<()> {
        if self.is_empty() {
            (!self.failed.get()).then_some(())
        } else {
            self.expected("the end of the line")
        }
    }

    /// How far the cursor is, for [`Words::since`].
    pub fn mark(&self) -> usize {
        self.at
    }

    /// The words read since `mark`, spelt and spaced one way however they were typed.
    pub fn since(&self, mark: usize) -> String {
        let words: Vec<String> =
            self.tokens[mark..self.at].iter().map(|(_, typed)| plain_id(typed)).collect();
        words.join(" ")
    }

    /// The text of the line from the next word on.
    pub fn take_rest(&mut self) -> &'a str {
        let from = self.tokens.get(self.at).map_or(self.text.len(), |(_, typed)| {
            typed.as_ptr() as usize - self.text.as_ptr() as usize
        });
        self.at = self.tokens.len();
        &self.text[from..]
    }

    /// The place of the next word or, at the end of the line, of the last one.
    pub fn spot(&self) -> Spot {
        self.source.of(self
            .tokens
            .get(self.at)
            .or(self.tokens.last())
            .map_or(self.text, |(_, typed)| typed))
    }

    fn expected_message(&self, what: &str) -> String {
        match self.tokens.get(self.at) {
            Some((_, typed)) => format!(
                "expected {what}, but found `{}`",
                typed.chars().take(60).collect::<String>()
            ),
            None => format!("expected {what}, but the line ends"),
        }
    }

    /// Reports that a `what` should have come next.
    pub fn expected<T>(&self, what: &str) -> Option<T> {
        self.report(Diagnostic::error("script-syntax", &self.spot(), self.expected_message(what)))
    }

    /// Reports a problem at the next word.
    pub fn fail<T>(&self, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.report(Diagnostic::error("script-syntax", &self.spot(), message).help(help))
    }

    /// Reports a problem at `part`, a slice of the file.
    pub fn fail_at<T>(
        &self,
        part: &str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.report(Diagnostic::error("script-syntax", &self.source.of(part), message).help(help))
    }

    pub fn report<T>(&self, mut problem: Diagnostic) -> Option<T> {
        if problem.help.is_none() && !self.forms.is_empty() {
            problem = problem.help(format!("write it as: {}", self.forms.join("\n         or: ")));
        }
        if !self.failed.replace(true) {
            self.loader.report(problem);
        }
        None
    }
}
