//! Breaking text into lines by the Unicode rules, which include the Japanese ones.

use std::ops::Range;

use unicode_linebreak::{BreakOpportunity, linebreaks};

/// The byte ranges of the lines of `text`, none wider than `width` unless it is one character.
///
/// Only the spaces and the line break at the end of a line are left out. A line does not start with
/// closing punctuation or a small kana, nor end with an opening bracket; a word wider than a whole
/// line is cut where it must be.
pub fn wrap(text: &str, width: i32, advance: impl Fn(char) -> i32) -> Vec<Range<usize>> {
    let measure = |text: &str| text.chars().map(|c| i64::from(advance(c))).sum::<i64>();
    let line = |start: usize, end: usize| start..start + text[start..end].trim_end().len();
    let width = i64::from(width);
    let mut lines = Vec::new();
    let (mut line_start, mut word_start, mut used) = (0, 0, 0);
    for (word_end, opportunity) in linebreaks(text) {
        let word = text[word_start..word_end].trim_end();
        if word_start > line_start && used + measure(word) > width {
            lines.push(line(line_start, word_start));
            (line_start, used) = (word_start, 0);
        }
        for (offset, c) in word.char_indices() {
            let (at, step) = (word_start + offset, i64::from(advance(c)));
            if at > line_start && step > 0 && used + step > width {
                lines.push(line(line_start, at));
                (line_start, used) = (at, 0);
            }
            used += step;
        }
        used += measure(&text[word_start + word.len()..word_end]);
        if opportunity == BreakOpportunity::Mandatory {
            lines.push(line(line_start, word_end));
            (line_start, used) = (word_end, 0);
        }
        word_start = word_end;
    }
    lines
}
