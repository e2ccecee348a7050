//! Breaking text into lines by the Unicode rules, which include the Japanese ones.

use std::ops::Range;

use unicode_linebreak::{BreakOpportunity, linebreaks};

/// The byte ranges of the lines of `text`, none wider than `width` unless it is one character.
///
/// Only the spaces and the line break at the end of a line are left out. A line does not start with
/// closing punctuation or a small kana, nor end with an opening bracket; a word wider than a whole
/// line is cut where it must be.
///
/// Japanese may break between any two letters, but reads better between phrases. So it does,
/// unless that takes more lines.
pub fn wrap(text: &str, width: i32, advance: impl Fn(char) -> i32) -> Vec<Range<usize>> {
    let (lines, _) = fill(text, width, &advance, |_| true);
    if lines.iter().all(|line| starts_phrase(text, line.start)) {
        return lines;
    }
    match fill(text, width, &advance, |at| starts_phrase(text, at)) {
        (phrased, false) if phrased.len() == lines.len() => phrased,
        _ => lines,
    }
}

/// A Japanese phrase opens with kanji or katakana, and closes with hiragana or punctuation.
fn starts_phrase(text: &str, at: usize) -> bool {
    let is_hiragana = |c| ('ぁ'..='ゖ').contains(&c);
    match (text[..at].chars().next_back(), text[at..].chars().next()) {
        // These are prefixes, or join the halves of a compound verb.
        (Some('お' | 'ご' | 'き' | 'ぎ' | 'し' | 'ち' | 'び' | 'み' | 'り'), Some(next)) => {
            !next.is_alphanumeric()
        }
        (Some(last), Some(next)) if last.is_alphanumeric() && next.is_alphanumeric() => {
            last == 'を' || is_hiragana(last) && !is_hiragana(next)
        }
        (Some('」' | '』' | '）'), Some(next)) => !is_hiragana(next),
        _ => true,
    }
}

/// Fills each line as far as it goes, and gives whether a word had to be cut.
fn fill(
    text: &str,
    width: i32,
    advance: &dyn Fn(char) -> i32,
    may_break: impl Fn(usize) -> bool,
) -> (Vec<Range<usize>>, bool) {
    let measure = |text: &str| text.chars().map(|c| i64::from(advance(c))).sum::<i64>();
    let line = |start: usize, end: usize| start..start + text[start..end].trim_end().len();
    let width = i64::from(width);
    let (mut lines, mut has_cut) = (Vec::new(), false);
    let (mut line_start, mut word_start, mut used) = (0, 0, 0);
    for (word_end, opportunity) in linebreaks(text) {
        if opportunity == BreakOpportunity::Allowed && !may_break(word_end) {
            continue;
        }
        let word = text[word_start..word_end].trim_end();
        if word_start > line_start && used + measure(word) > width {
            lines.push(line(line_start, word_start));
            (line_start, used) = (word_start, 0);
        }
        for (offset, c) in word.char_indices() {
            let (at, step) = (word_start + offset, i64::from(advance(c)));
            if at > line_start && step > 0 && used + step > width {
                lines.push(line(line_start, at));
                (line_start, used, has_cut) = (at, 0, true);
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
    (lines, has_cut)
}
