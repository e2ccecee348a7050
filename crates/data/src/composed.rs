//! Joins accents to their letters, so that a name is the same however it was typed.
//!
//! Most text needs none of Unicode's tables for that, and a web export of such text leaves them out.

use std::ops::RangeInclusive;

/// Letters and signs that never join another: Latin, Greek, Cyrillic, Japanese, Chinese and Korean.
const WHOLE: [RangeInclusive<char>; 9] = [
    '\0'..='\u{2ff}',
    '\u{370}'..='\u{482}',
    '\u{2010}'..='\u{20cf}',
    '\u{2100}'..='\u{2bff}',
    '\u{3000}'..='\u{3029}',
    '\u{3030}'..='\u{3098}',
    '\u{309b}'..='\u{9fff}',
    '\u{ac00}'..='\u{d7a3}',
    '\u{feff}'..='\u{ffef}',
];

/// Whether it is known without the tables that a character stands by itself.
pub fn is_whole_letter(c: char) -> bool {
    WHOLE.iter().any(|range| range.contains(&c))
}

pub(crate) fn composed(text: &str) -> String {
    if text.chars().all(is_whole_letter) { text.to_owned() } else { by_tables::composed(text) }
}

/// What `letter` becomes under `next`, if that is a mark such as an accent.
pub(crate) fn marked(letter: char, next: char) -> Option<char> {
    if is_whole_letter(next) { None } else { by_tables::marked(letter, next) }
}

/// An export knows these by their path, so they must stay functions of their own.
mod by_tables {
    use unicode_normalization::UnicodeNormalization;
    use unicode_normalization::char::{compose, is_combining_mark};

    #[inline(never)]
    pub fn composed(text: &str) -> String {
        text.nfc().collect()
    }

    #[inline(never)]
    pub fn marked(letter: char, next: char) -> Option<char> {
        is_combining_mark(next).then(|| compose(letter, next).unwrap_or(letter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_whole_letter_is_a_mark_in_the_tables() {
        assert_eq!(
            WHOLE.into_iter().flatten().find(|&c| by_tables::marked('a', c).is_some()),
            None
        );
        assert_eq!(composed("e\u{301}か\u{3099}\u{1112}\u{1161}"), "éが하");
    }
}
