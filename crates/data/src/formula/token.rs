//! Splits a formula into numbers, words and signs.

use std::ops::Range;

use crate::{is_id_char, narrow, plain_id};

/// One number, word or sign, with full-width characters made plain. The end is an empty one.
pub(super) struct Token {
    pub text: String,
    pub span: Range<usize>,
}

impl Token {
    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn is_word(&self) -> bool {
        !self.is_number() && self.text.starts_with(is_id_char)
    }
}

/// The tokens of `text`, without the end.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut chars = text.char_indices().map(|(at, c)| (at, sign(c))).peekable();
    std::iter::from_fn(move || {
        let (start, first) = chars.find(|(_, c)| !c.is_whitespace())?;
        let mut word = String::from(first);
        let continues = |word: &str, c: char| match first {
            '0'..='9' => c.is_ascii_digit() || c == '.',
            '<' | '>' | '=' | '!' => c == '=' && word.len() == 1,
            _ => is_id_char(first) && is_id_char(c),
        };
        while let Some((_, c)) = chars.next_if(|&(_, c)| continues(&word, c)) {
            word.push(c);
        }
        let end = chars.peek().map_or(text.len(), |&(at, _)| at);
        Some(Token { text: plain_id(&word), span: start..end })
    })
}

fn sign(c: char) -> char {
    match c {
        '×' => '*',
        '÷' => '/',
        '、' => ',',
        _ => narrow(c),
    }
}
