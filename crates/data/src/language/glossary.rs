//! Translates the texts that the world holds as values, such as a hero's name in `{hero}`.

use foldhash::HashMap;

use crate::script::Part;

/// How deeply a text that was put together from others is taken apart.
const DEPTH: u32 = 3;
/// Patterns that are tried on one text, all told.
const MOST_TRIES: usize = 10_000;

/// Names and other values as the game has them, with their translations.
#[derive(Clone, Debug, Default)]
pub struct Glossary {
    words: HashMap<String, String>,
    /// The values that scripts may compare with what a player types, by their translations.
    answers: HashMap<String, String>,
    /// Texts with values in them, such as `"{hero} the Brave"`, and their translations.
    patterns: Vec<(Vec<Part>, Vec<Part>)>,
}

fn words_of(parts: &[Part]) -> String {
    parts
        .iter()
        .filter_map(|part| if let Part::Words(words) = part { Some(words.as_str()) } else { None })
        .collect()
}

impl Glossary {
    /// Adds a name, unless it has a translation already.
    pub fn add(&mut self, original: &str, translation: &str) {
        self.words.entry(original.to_owned()).or_insert_with(|| translation.to_owned());
    }

    /// Adds a script's text.
    pub fn add_text(&mut self, original: &[Part], translation: &[Part], is_value: bool) {
        if original.iter().any(|part| matches!(part, Part::Value(_))) {
            return self.patterns.push((original.to_vec(), translation.to_vec()));
        }
        let (original, translation) = (words_of(original), words_of(translation));
        self.add(&original, &translation);
        if is_value {
            self.answers.entry(translation).or_insert(original);
        }
    }

    /// The original of something that a player has typed.
    pub fn original<'a>(&'a self, typed: &'a str) -> &'a str {
        self.answers.get(typed).map_or(typed, String::as_str)
    }

    /// The translation of a name, or of a text with no values in it.
    pub fn whole(&self, value: &str) -> Option<&str> {
        self.words.get(value).map(String::as_str)
    }

    /// The translation of a value, or else the value.
    pub fn translate(&self, value: &str) -> String {
        self.translate_within(value, DEPTH, &mut { MOST_TRIES })
    }

    fn translate_within(&self, value: &str, depth: u32, tries: &mut usize) -> String {
        if let Some(translation) = self.words.get(value) {
            return translation.clone();
        }
        let patterns = self.patterns.iter().take(if depth > 0 { *tries } else { 0 });
        let found = patterns
            .inspect(|_| *tries -= 1)
            .find_map(|(original, translation)| Some((take_apart(value, original)?, translation)));
        let Some((values, translation)) = found else { return value.to_owned() };
        let values: HashMap<_, _> = values
            .into_iter()
            .map(|(index, value)| (index, self.translate_within(value, depth - 1, tries)))
            .collect();
        let part = |part: &Part| match part {
            Part::Words(words) => Some(words.clone()),
            Part::Value(index) => values.get(index).cloned(),
            _ => None,
        };
        translation.iter().filter_map(part).collect()
    }
}

/// The values that were put in a pattern to make a text, if it was made from that pattern.
fn take_apart<'a>(mut text: &'a str, pattern: &[Part]) -> Option<Vec<(usize, &'a str)>> {
    let (mut values, mut open) = (Vec::new(), None);
    for part in pattern {
        match (part, open) {
            (Part::Words(words), None) => text = text.strip_prefix(words.as_str())?,
            (Part::Words(words), Some(index)) => {
                let (value, rest) = text.split_once(words.as_str())?;
                values.push((index, value));
                (text, open) = (rest, None);
            }
            (Part::Value(_), Some(_)) => return None,
            (Part::Value(index), None) => open = Some(*index),
            _ => {}
        }
    }
    values.extend(open.map(|index| (index, std::mem::take(&mut text))));
    text.is_empty().then_some(values)
}
