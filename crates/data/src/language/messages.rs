//! Everything that a player reads, as a list for translators.

use foldhash::HashSet;

use super::{fields, line};
use crate::map::{self, Event, Trigger, Variant};
use crate::script::{Part, Role, Text};
use crate::{GameData, Id, Spot, placeholders};

/// Starts the context of the interface's texts, which goes on with the key.
pub(crate) const INTERFACE: &str = "interface: ";
/// The context of every speaker, map and event, so that a name is translated once.
pub(super) const NAME: &str = "name";

/// One thing to translate.
#[derive(Clone, Debug)]
pub struct Message {
    /// Who says it and where, or what it is the name of.
    pub context: String,
    pub text: String,
    /// The text for several, if it counts something.
    pub plural: Option<String>,
    /// Where it is written, unless it is the engine's.
    pub spot: Option<Spot>,
    pub subject: Subject,
}

/// What a message is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Line(Id<Text>),
    /// A value in a table. The context is its path, such as `items.herb.name`.
    Field,
    /// The id of a map or an event that has no name, by which players know it.
    Id,
    Interface,
}

/// The context of one of a script's texts: `Elder @ village.elder`.
pub(super) fn context_of(id: Id<Text>, game: &GameData) -> String {
    let (text, key) = (&game.texts[id], game.texts.key(id));
    let owner = key.rsplit_once('#').map_or(key, |(owner, _)| owner);
    match &text.speaker {
        _ if text.role == Role::Name => NAME.to_owned(),
        Some(speaker) => format!("{speaker} @ {owner}"),
        None => format!("@ {owner}"),
    }
}

/// What players see in place of a name that was left out: `old man` for `village.old_man`.
pub fn id_as_name(id: &str) -> String {
    id.rsplit('.').next().unwrap_or(id).replace('_', " ")
}

/// All of those that a player can come upon, with their files.
pub(super) fn ids_as_names(game: &GameData) -> impl Iterator<Item = (String, Option<&str>)> {
    let is_met = |event: &Event| {
        let is_seen = |variant: &Variant| {
            variant.look.sprite.is_some()
                && variant.on(Trigger::Step).or(variant.on(Trigger::Touch)).is_some()
        };
        let is_offered = event
            .variants
            .iter()
            .any(|variant| variant.on(Trigger::Talk).is_some() || is_seen(variant));
        is_offered
            && event.role != map::Role::Door
            && event.map.is_some_and(|map| game.maps[map].plan.is_none())
    };
    let maps = game.maps.iter().filter(|(_, map)| map.settings.name.is_none());
    let vehicles = game.vehicles.iter().filter(|(_, vehicle)| vehicle.name.is_none());
    let events = game.events.iter().filter(move |(_, event)| event.name.is_none() && is_met(event));
    (maps.map(|(id, _)| (game.maps.key(id), None)))
        .chain(vehicles.map(|(id, _)| (game.vehicles.key(id), None)))
        .chain(events.map(|(id, event)| (game.events.key(id), Some(&*event.file))))
        .map(|(id, file)| (id_as_name(id), file))
}

impl GameData {
    /// What a translation into a language must cover: the tables, the scripts in the order of
    /// their files, and whatever of the interface is not in that language already.
    pub fn messages(&self, language: &str) -> Vec<Message> {
        let mut messages =
            if language == self.settings.language { Vec::new() } else { self.own_messages() };
        let wording = self.words.wording_as_written(&self.settings.language);
        for key in
            wording.keys().filter(|key| self.words.lacks(key, language, &self.settings.language))
        {
            let (Some(text), one) = (wording.get(key), wording.singular(key)) else { continue };
            let counts = placeholders(text).any(|name| name == "count");
            messages.push(Message {
                context: format!("{INTERFACE}{key}"),
                text: one.filter(|_| counts).unwrap_or(text).to_owned(),
                plural: counts.then(|| text.to_owned()),
                spot: None,
                subject: Subject::Interface,
            });
        }
        messages.retain(|message| !message.text.is_empty());
        messages
    }

    /// The game's own words, each once.
    pub fn own_messages(&self) -> Vec<Message> {
        let mut messages = Vec::new();
        fields::visit(&mut self.clone(), &mut |path, words| {
            if self.places.stock_key(path).is_none() {
                let (context, spot) = (path.to_owned(), self.places.find(path).cloned());
                messages.push(Message {
                    context,
                    text: words.clone(),
                    plural: None,
                    spot,
                    subject: Subject::Field,
                });
            }
        });
        let has_words = |text: &Text| {
            text.parts
                .iter()
                .any(|part| matches!(part, Part::Words(words) if !words.trim().is_empty()))
        };
        let mut lines: Vec<_> = self.texts.iter().filter(|(_, text)| has_words(text)).collect();
        lines.sort_by_cached_key(|(_, text)| (text.spot.path(), text.spot.line()));
        for (id, text) in lines {
            let template = line::template(text);
            messages.push(Message {
                context: context_of(id, self),
                plural: text.count.map(|_| template.clone()),
                text: template,
                spot: Some(text.spot.clone()),
                subject: Subject::Line(id),
            });
        }
        messages.extend(ids_as_names(self).map(|(text, file)| Message {
            context: NAME.to_owned(),
            text,
            plural: None,
            spot: file.map(Spot::file),
            subject: Subject::Id,
        }));
        let mut seen = HashSet::default();
        messages.retain(|message| {
            !message.text.is_empty() && seen.insert((message.context.clone(), message.text.clone()))
        });
        messages
    }
}
