//! A copy of a game with its words in another language.

use std::sync::Arc;

use foldhash::HashMap;

use super::glossary::Glossary;
use super::messages::{INTERFACE, NAME, context_of, ids_as_names};
use super::{Message, PluralRule, Subject, Translation, family, fields, line};
use crate::script::{Part, Role, Text};
use crate::{GameData, Id, placeholders};

/// What only a translated copy of a game has.
#[derive(Clone)]
pub(crate) struct Translated {
    original: Arc<GameData>,
    glossary: Glossary,
    /// The forms of the lines that count something.
    plurals: HashMap<Id<Text>, (PluralRule, Vec<Vec<Part>>)>,
}

/// What is wrong with a translation's placeholders.
pub struct Slip {
    pub message: String,
    /// Whether players are shown the translation all the same.
    pub is_used: bool,
}

impl GameData {
    /// The game as a player of a language reads it. What is not translated stays as it was written.
    pub fn in_language(self: &Arc<Self>, language: &str) -> Arc<Self> {
        let original = self.original();
        if language == original.settings.language {
            return original;
        }
        let (mut game, mut glossary, mut plurals) =
            (Self::clone(&original), Glossary::default(), HashMap::default());
        let layers: Vec<_> = [language, family(language)]
            .iter()
            .filter_map(|code| original.translations.get(*code))
            .collect();
        let wording = original.words.wording(language);
        fields::visit(&mut game, &mut |path, words| {
            let of_layer = |layer: &&Translation| {
                let form = layer.forms(path, words)?[0];
                unknown_placeholder(form, path, words).is_none().then(|| form.to_owned())
            };
            let stock = original
                .places
                .stock_key(path)
                .and_then(|key| wording.get(&key))
                .map(str::to_owned);
            if let Some(translation) = stock.or_else(|| layers.iter().find_map(of_layer)) {
                if path.ends_with(".name") || path.ends_with(".rival") {
                    glossary.add(words, &translation);
                }
                *words = translation;
            }
        });
        for (id, text) in original.texts.iter().filter(|_| !layers.is_empty()) {
            let (context, template) = (context_of(id, &original), line::template(text));
            let of_layer = |layer: &&Translation| {
                let forms = layer.forms(&context, &template)?;
                let forms: Result<Vec<_>, _> =
                    forms.into_iter().map(|form| line::cut(form, text)).collect();
                Some((layer.plural.clone(), forms.ok()?))
            };
            let Some((rule, forms)) = layers.iter().find_map(of_layer) else { continue };
            let usual = &forms[forms.len() - 1];
            if matches!(text.role, Role::Name | Role::Value) {
                glossary.add_text(&text.parts, usual, text.role == Role::Value);
            }
            game.texts[id].parts.clone_from(usual);
            plurals.extend((forms.len() > 1).then_some((id, (rule, forms))));
        }
        for (name, _) in ids_as_names(&original) {
            let forms = layers.iter().find_map(|layer| layer.forms(NAME, &name));
            if let Some(forms) = forms {
                glossary.add(&name, forms[0]);
            }
        }
        game.theme.font = game.theme.fonts.of(language).clone();
        game.theme.title_screen.translate(language);
        game.translated = Some(Translated { original, glossary, plurals });
        Arc::new(game)
    }

    /// The game as it was written, which is the one that the rules play.
    pub fn original(self: &Arc<Self>) -> Arc<Self> {
        self.translated.as_ref().map_or(self, |translated| &translated.original).clone()
    }

    /// The parts of a text, in the form for what it counts.
    pub fn parts_for(&self, text: Id<Text>, count: i64) -> &[Part] {
        let plural = self.translated.as_ref().and_then(|translated| translated.plurals.get(&text));
        plural
            .and_then(|(rule, forms)| forms.get(rule.form(count)))
            .unwrap_or(&self.texts[text].parts)
    }

    /// A text that the world or a save holds, such as a name, in this game's language.
    pub fn gloss(&self, value: &str) -> String {
        self.translated
            .as_ref()
            .map_or_else(|| value.to_owned(), |translated| translated.glossary.translate(value))
    }

    /// The same for a text that was not put together from others.
    pub fn gloss_whole<'a>(&'a self, value: &'a str) -> &'a str {
        self.translated
            .as_ref()
            .and_then(|translated| translated.glossary.whole(value))
            .unwrap_or(value)
    }

    /// What a player has typed, as scripts know it: the translation of a password is that password.
    pub fn unglossed<'a>(&'a self, typed: &'a str) -> &'a str {
        self.translated.as_ref().map_or(typed, |translated| translated.glossary.original(typed))
    }

    /// What is wrong with the placeholders of a message's translation, if anything is.
    pub fn slip(&self, message: &Message, forms: &[&str]) -> Option<Slip> {
        let unusable = |message| Some(Slip { message, is_used: false });
        let dropped = match message.subject {
            Subject::Line(id) => {
                let text = &self.texts[id];
                match forms.iter().map(|form| line::cut(form, text)).collect::<Result<Vec<_>, _>>()
                {
                    Ok(forms) => line::dropped_value(&forms, text),
                    Err(why) => return unusable(why),
                }
            }
            Subject::Field | Subject::Id | Subject::Interface => {
                let original = message.plural.as_ref().unwrap_or(&message.text);
                if let Some(why) = forms
                    .iter()
                    .find_map(|form| unknown_placeholder(form, &message.context, original))
                {
                    return unusable(why);
                }
                placeholders(original).find(|name| {
                    !forms.iter().any(|form| placeholders(form).any(|shown| shown == *name))
                })
            }
        };
        dropped.map(|name| Slip { message: format!("it leaves out `{{{name}}}`"), is_used: true })
    }
}

/// Says what a translation of a table's or the interface's text has in braces that nothing fills.
pub(crate) fn unknown_placeholder(
    translation: &str,
    context: &str,
    original: &str,
) -> Option<String> {
    let extra: &[&str] = match context.split('.').next() {
        _ if context.starts_with(INTERFACE) || !context.ends_with("message") => &[],
        Some("states") => &["target"],
        _ => &["user", "name"],
    };
    let is_unclosed = |text: &str| text.rfind('{') > text.rfind('}');
    let is_known =
        |name: &&str| extra.contains(name) || placeholders(original).any(|known| known == *name);
    match placeholders(translation).find(|name| !is_known(name)) {
        Some(name) => Some(format!("the original has no `{{{name}}}`")),
        None => (is_unclosed(translation) && !is_unclosed(original))
            .then(|| "a `{` is never closed".to_owned()),
    }
}
