//! What the names in a line stand for: variables, people, heroes, items and places.

use super::term::READINGS;
use super::{Compiler, Token};
use crate::map::{Event, Location, Map, Place, Vehicle, default_place};
use crate::party::{Hero, Item};
use crate::script::{Destination, Expr, Loot, Slot, Subject, Who};
use crate::variable::Access;
use crate::{Diagnostic, Dir, Id, Pos, Spot, Type};

/// Words of the language that could be taken for a variable.
const KEYWORDS: [&str; 23] = [
    "unconverted",
    "and",
    "or",
    "not",
    "is",
    "contains",
    "true",
    "false",
    "has",
    "chance",
    "pressed",
    "held",
    "riding",
    "in",
    "to",
    "from",
    "over",
    "my",
    "me",
    "hero",
    "party",
    "enemies",
    "if",
];

/// A variable that a line is about to change.
pub(crate) enum Target {
    Known(Slot, Type),
    /// Nothing has used it yet, so the value decides its type.
    New(String, Spot),
}

impl Compiler<'_> {
    pub(super) fn find_local(&self, name: &str) -> Option<usize> {
        self.body.names.iter().rev().find(|(other, _)| other == name).map(|&(_, local)| local)
    }

    /// A name for a variable, which must not mean anything else.
    pub fn free_name(&mut self) -> Option<(String, Spot)> {
        let word = self.words.peek_word().unwrap_or_default();
        let mut reserved = KEYWORDS.iter().chain(READINGS.each_ref().map(|(word, ..)| word));
        let is_reserved = reserved.any(|known| known.eq_ignore_ascii_case(word));
        let taken = if is_reserved {
            "a word of the language"
        } else if self.loader.peek::<Item>(word).is_some() {
            "an item"
        } else if self.loader.peek::<Hero>(word).is_some() {
            "a hero"
        } else {
            return self.words.new_name("a name");
        };
        let small = word.to_ascii_lowercase();
        let respell = format!("if you mean that word, write it in small letters: `{small}`");
        let help = match word {
            _ if small != word && is_reserved => &respell,
            "gold" => "to change the party's gold, write `give 10 gold` or `take 10 gold`",
            _ => "give the variable another name",
        };
        self.words.fail(format!("`{word}` is {taken}, so it cannot be a variable"), help)
    }

    /// The full name of a story variable: `storm`, `my opened` or `village.chest.opened`.
    pub fn variable_name(&mut self) -> Option<(String, Spot)> {
        if self.words.eat("my") {
            let (name, spot) = self.words.new_name("a name")?;
            return Some((format!("{}.{name}", self.owner.key), spot));
        }
        let Some((owner, name)) = self.words.peek_word().and_then(|word| word.rsplit_once('.'))
        else {
            return self.free_name();
        };
        let (key, name, spot) = (self.event_key(owner), name.to_owned(), self.words.spot());
        self.words.skip();
        self.loader.find::<Event>(&key, &spot)?;
        Some((format!("{key}.{name}"), spot))
    }

    /// A local or story variable to change.
    pub fn target(&mut self) -> Option<Target> {
        if let Some(local) = self.words.peek_word().and_then(|word| self.find_local(word)) {
            self.words.skip();
            return Some(Target::Known(Slot::Local(local), self.body.script.locals[local]));
        }
        let (name, spot) = self.variable_name()?;
        Some(match self.loader.variable_type(&name) {
            Some(kind) => Target::Known(self.variable(&name, kind, Access::Write, &spot)?, kind),
            None => Target::New(name, spot),
        })
    }

    /// The slot of a target, whose type is `kind` unless it has one already.
    pub fn slot(&mut self, target: Target, kind: Type) -> Option<(Slot, Type)> {
        match target {
            Target::Known(slot, kind) => Some((slot, kind)),
            Target::New(name, spot) => {
                Some((self.variable(&name, kind, Access::Write, &spot)?, kind))
            }
        }
    }

    /// A variable of the given type to change.
    pub fn target_of(&mut self, wanted: Type) -> Option<Slot> {
        let spot = self.words.spot();
        let target = self.target()?;
        match self.slot(target, wanted)? {
            (slot, kind) if kind == wanted => Some(slot),
            (_, kind) => self.wrong_target(&spot, kind, wanted.name()),
        }
    }

    pub fn wrong_target<T>(&self, spot: &Spot, kind: Type, wanted: &str) -> Option<T> {
        self.words.report(Diagnostic::error(
            "wrong-type",
            spot,
            format!("this is {}, but {wanted} is needed", kind.name()),
        ))
    }

    /// An event of this map needs no map in front of its name.
    fn event_key(&self, name: &str) -> String {
        let own = self.owner.map.map(|map| format!("{}.{name}", self.catalog.maps[map].key));
        own.filter(|key| {
            self.loader.peek::<Event>(key).is_some()
                || !name.contains('.') && self.loader.peek::<Event>(name).is_none()
        })
        .unwrap_or_else(|| name.to_owned())
    }

    pub(super) fn find_who(&self, name: &str) -> Option<Who> {
        match name {
            "hero" => Some(Who::Hero),
            "me" => Some(Who::Me),
            _ => self
                .loader
                .peek(&self.event_key(name))
                .map(Who::Event)
                .or_else(|| self.loader.peek::<Vehicle>(name).map(Who::Vehicle)),
        }
    }

    /// Someone on the map.
    pub fn who(&mut self) -> Option<Who> {
        if self.words.eat("follower (") {
            let place = self.words.whole(1..=7)?;
            self.words.need(")")?;
            return Some(Who::Follower(place as usize - 1));
        }
        if self.words.eat("event (") {
            let number = self.words.whole(1..=u16::MAX.into())?;
            self.words.need(")")?;
            return Some(Who::Numbered(number as u16));
        }
        let (name, spot) = self.words.name("`hero`, `me`, an event or a vehicle")?;
        self.find_who(&name)
            .or_else(|| self.loader.find(&self.event_key(&name), &spot).map(Who::Event))
    }

    pub(super) fn find_subject(&self, name: &str) -> Option<Subject> {
        match name {
            "hero" => Some(Subject::LEADER),
            "party" => Some(Subject::Party),
            "enemies" => Some(Subject::Enemies),
            _ => self.loader.peek(name).map(Subject::Hero),
        }
    }

    /// Heroes, or enemies in a battle.
    pub fn subject(&mut self) -> Option<Subject> {
        if let Some(numbered) = self
            .words
            .eat_one(&[("member (", Subject::Member as fn(_) -> _), ("enemy (", Subject::Enemy)])
        {
            let place = self.number()?;
            self.words.need(")")?;
            return Some(numbered(place));
        }
        let (name, spot) =
            self.words.name("a hero, `hero`, `party`, `member(1)`, `enemy(1)` or `enemies`")?;
        self.find_subject(&name).or_else(|| self.loader.find(&name, &spot).map(Subject::Hero))
    }

    /// `herb`, `3 herb` or `40 gold`.
    pub fn loot(&mut self) -> Option<(Loot, Expr)> {
        let word = self.words.peek_word();
        let continues = match self.words.peek_at(1) {
            Some(Token::Word(next)) => !KEYWORDS.contains(&&**next),
            Some(Token::Sign(sign)) => ["+", "-", "*", "/", "%", "(", "["].contains(sign),
            _ => false,
        };
        let alone = word.is_some_and(|word| !continues || self.loader.peek::<Item>(word).is_some());
        let is_quoted = matches!(self.words.peek(), Some(Token::Quoted(_)));
        let amount = if alone || is_quoted { Expr::Number(1) } else { self.number()? };
        if let Some(word @ ("exp" | "experience" | "xp")) = self.words.peek_word()
            && self.loader.peek::<Item>(word).is_none()
        {
            return self.words.fail("experience is not an item", "write `raise party 100 exp`");
        }
        Some((
            if self.words.eat("gold") { Loot::Gold } else { Loot::Item(self.words.id()?) },
            amount,
        ))
    }

    /// `gate`, `village.gate`, `village`, `village 3,4` or `3,4`, and then perhaps `facing up`.
    pub fn destination(&mut self) -> Option<Destination> {
        self.destination_or(None)
    }

    /// Where a `door` or a `go` leads. A map wins over an event of its name, as doors are often
    /// named after where they lead.
    pub fn journey(&mut self) -> Option<Destination> {
        let is_event = |word: &&str| self.loader.peek::<Event>(&self.event_key(word)).is_some();
        let word = self.words.peek_word().filter(is_event);
        let namesake = word.and_then(|word| self.loader.peek::<Map>(word));
        self.destination_or(namesake.filter(|map| Some(map.index()) != self.owner.map))
    }

    fn destination_or(&mut self, meant: Option<Id<Map>>) -> Option<Destination> {
        let spot = self.words.spot();
        let is_number = matches!(self.words.peek_at(1), Some(Token::Sign(sign)) if *sign != "(")
            || self.words.peek_word().is_none();
        let (map, place) = match is_number {
            true => (self.owner.map, None),
            false => self.named_place(meant).map(|(map, place)| (Some(map), place))?,
        };
        let (x, y) = match place {
            Some(place) => (Expr::Number(place.area.corner.x), Expr::Number(place.area.corner.y)),
            None => self.pair()?,
        };
        if let (Some(map), &Expr::Number(x), &Expr::Number(y)) = (map, &x, &y) {
            self.catalog.maps[map].check(self.loader, Pos::new(x, y), &spot)?;
        }
        let facing = match self.words.eat("facing") {
            true => Some(self.words.one_of("a direction", &Dir::WORDS)?),
            false => place.and_then(|place| place.facing),
        };
        // Bare numbers mean whatever map the hero is on by then.
        Some(Destination { map: map.filter(|_| !is_number).map(Id::new), x, y, facing })
    }

    /// A destination that is known before the game runs.
    pub fn location(&mut self) -> Option<Location> {
        let spot = self.words.spot();
        let to = self.purely(Self::destination)?;
        match (to.map.or(self.owner.map.map(Id::new)), to.x, to.y) {
            (Some(map), Expr::Number(x), Expr::Number(y)) => {
                Some(Location { map, pos: Pos::new(x, y), facing: to.facing })
            }
            _ => self.words.report(Diagnostic::error(
                "script-syntax",
                &spot,
                "this place must be written out, with its map",
            )),
        }
    }

    /// A map and a place on it; no place if numbers follow. `meant` wins over a place of its name.
    fn named_place(&mut self, meant: Option<Id<Map>>) -> Option<(usize, Option<Place>)> {
        let (word, spot) = self.words.name("a place")?;
        let numbers_follow = !self.words.is_empty()
            && !["facing", "(", "if", "needs"].iter().any(|next| self.words.sees(next));
        let maps = &self.catalog.maps;
        let (map, name) =
            match (word.split_once('.'), self.owner.map, self.loader.peek::<Map>(&word)) {
                (Some((map, name)), ..) => (self.loader.find::<Map>(map, &spot)?.index(), name),
                (_, _, Some(map)) if numbers_follow => return Some((map.index(), None)),
                (_, Some(own), _) if meant.is_none() && maps[own].places.find(&word).is_some() => {
                    (own, word.as_str())
                }
                (_, _, Some(map)) => {
                    let draft = &maps[map.index()];
                    return Some((
                        map.index(),
                        Some(default_place(&draft.layout.as_ref()?.terrain, &draft.places)),
                    ));
                }
                (_, own, None) => {
                    let known = own
                        .into_iter()
                        .flat_map(|own| maps[own].places.keys())
                        .chain(maps.iter().map(|map| map.key.as_str()));
                    let problem = Diagnostic::error(
                        "unknown-id",
                        &spot,
                        format!("there is no map or place called `{word}`"),
                    );
                    return self.words.report(self.loader.suggest(problem, &word, known));
                }
            };
        Some((map, Some(maps[map].place(self.loader, name, &spot)?)))
    }
}
