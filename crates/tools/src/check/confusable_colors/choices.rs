//! The answers of one choice.

use yusha_data::script::{ChoiceOption, Ink, Part};
use yusha_data::{Art, Diagnostic, GameData, Id};
use yusha_gfx::Vision;

use super::pictures::recoloured;
use super::{EXTRA_CUE, SOLE_CUE, finding};
use crate::check::colors::confusion;
use crate::check::{Subject, flow};

/// An answer, taken apart.
struct Label {
    words: String,
    inks: Vec<Ink>,
    icons: Vec<Id<Art>>,
}

impl Label {
    fn of(game: &GameData, answer: &ChoiceOption) -> Self {
        let mut label = Self { words: String::new(), inks: Vec::new(), icons: Vec::new() };
        for part in &game.texts[answer.label.text].parts {
            match part {
                Part::Words(words) => label.words.extend(words.split_whitespace()),
                Part::Value(nth) => label.words += &format!("{:?}", answer.label.values.get(*nth)),
                Part::Ink(ink) if *ink != Ink::Plain => label.inks.push(*ink),
                Part::Icon(icon) => label.icons.push(*icon),
                _ => {}
            }
        }
        label
    }

    /// Whether its words say what its colour is.
    fn names_its_colour(&self) -> bool {
        let words = self.words.to_lowercase();
        Ink::WORDS.iter().any(|(name, ink)| self.inks.contains(ink) && words.contains(name))
    }

    fn confusion(&self, other: &Self, game: &GameData) -> Option<Vision> {
        let ink =
            |label: &Self| game.theme.palette.ink(label.inks.first().copied().unwrap_or_default());
        let inks = [(ink(self), ink(other), 1)];
        if self.words != other.words {
            let are_coded = [self, other]
                .iter()
                .all(|label| !label.inks.is_empty() && !label.names_its_colour());
            return confusion(&inks, EXTRA_CUE).filter(|_| are_coded);
        }
        match (&self.icons[..], &other.icons[..]) {
            (one, other) if one == other => confusion(&inks, SOLE_CUE),
            (&[one], &[other]) => recoloured(&game.assets.image(one), &game.assets.image(other)),
            _ => None,
        }
    }
}

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    let (game, mut found) = (&**subject.game, Vec::new());
    for (script, options) in flow::choices(game) {
        let labels: Vec<Label> = options.iter().map(|answer| Label::of(game, answer)).collect();
        if labels.iter().all(|label| label.inks.is_empty() && label.icons.is_empty()) {
            continue;
        }
        for (nth, label) in labels.iter().enumerate() {
            if let Some((first, vision)) =
                (0..nth).find_map(|first| Some((first, labels[first].confusion(label, game)?)))
            {
                let (spot, what) = (
                    subject.index.line(&script.file, options[nth].line),
                    format!("the colours of answers {} and {}", first + 1, nth + 1),
                );
                found.push(finding(
                    &spot,
                    &what,
                    vision,
                    "name each colour in its answer, or give each a shape of its own",
                ));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::check::rig::{assert_finds, event};

    #[track_caller]
    fn check(one: &str, other: &str, expected: &[&str]) {
        assert_finds(
            "confusable-colors",
            &event("talk", &format!("ask\n  \"{one}\"\n  \"{other}\"")),
            expected,
        );
    }

    #[test]
    fn answers_that_only_their_colours_tell_apart() {
        check(
            "{color red}This wire",
            "{color green}This wire",
            &[":5 answers 1 and 2 look alike with deuteranopia"],
        );
        check("{color blue}●", "{color violet}●", &[":5"]);
    }

    #[test]
    fn words_or_distant_colours_are_enough() {
        check("{color red}Red wire", "{color green}Green wire", &[]);
        check("{color green}Yes", "{color red}No", &[]);
        check("{color blue}●", "{color yellow}●", &[]);
        check("{icon herb}", "{icon key}", &[]);
    }
}
