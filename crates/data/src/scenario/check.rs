//! Reads what a test expects, and the places that it names.

use super::{Balance, Check, Claim, Intent, Target};
use crate::battle::Tactic;
use crate::map::{Event, Map, Vehicle};
use crate::script::compile::{Compiler, Token};
use crate::{Diagnostic, Id, Pos, Spot, Type, limits};

/// What follows `expect`.
pub(super) fn expectation(c: &mut Compiler) -> Option<Intent> {
    let beats = matches!(c.words.peek_at(2), Some(Token::Word(word)) if word == "beats");
    let level = match () {
        () if c.words.eat("party beats") => None,
        () if beats && c.words.eat("level") => {
            let level = c.words.whole(1..=limits::LEVEL)?;
            c.words.skip();
            Some(level)
        }
        () => return check(c).map(Intent::Expect),
    };
    c.words.forms = &[
        "expect level N beats TROOP N to N%",
        "expect party beats TROOP at least N%",
        "expect party beats TROOP at most N%",
    ];
    let troop = c.words.id()?;
    let rate = if c.words.eat("at least") {
        (c.words.whole(0..=100)?, 100)
    } else if c.words.eat("at most") {
        (0, c.words.whole(0..=100)?)
    } else {
        let least = c.words.whole(0..=100)?;
        c.words.eat("%");
        c.words.need("to")?;
        (least, c.words.whole(least..=100)?)
    };
    c.words.need("%")?;
    c.words.eat("of the time");
    Some(Intent::Balance(Balance { level, troop, rate, tactic: tactic(c)? }))
}

/// A script's condition, or one of the few that only tests can ask about.
pub(super) fn check(c: &mut Compiler) -> Option<Check> {
    let negated = ["not said", "not offered"].iter().any(|opening| c.words.sees(opening));
    if negated {
        c.words.skip();
    }
    // Without the quotes, these are flags that happen to have such a name.
    let quotes = negated || matches!(c.words.peek_at(1), Some(Token::Quoted(_)));
    let claim = if quotes && c.words.eat("said") {
        Claim::Said(words(c)?)
    } else if quotes && c.words.eat("offered") {
        Claim::Offered(words(c)?)
    } else if let Some(can) = c.words.eat_one(&[("can reach", true), ("cannot reach", false)]) {
        return Some(Check { claim: Claim::Reachable(target(c)?), negated: !can });
    } else if c.words.eat("a battle") {
        Claim::Battle(if c.words.eat("with") { Some(c.words.id()?) } else { None })
    } else if c.words.eat("the ending") {
        Claim::Ending
    } else if c.words.eat("game over") {
        Claim::GameOver
    } else {
        Claim::Holds(c.purely(|c| c.expression(Type::Flag))?)
    };
    Some(Check { claim, negated })
}

/// `(auto)` or the like; `careful` if nothing is said.
pub(super) fn tactic(c: &mut Compiler) -> Option<Tactic> {
    if !c.words.eat("(") {
        return Some(Tactic::Careful);
    }
    let tactic = c.words.one_of("`attack`, `auto` or `careful`", &Tactic::WORDS)?;
    c.words.need(")").map(|()| tactic)
}

/// Words in quotes, of which there must be some: no words would match anything.
pub(super) fn words(c: &mut Compiler) -> Option<String> {
    if matches!(c.words.peek(), Some(Token::Quoted(text)) if text.trim().is_empty()) {
        return c.words.expected("some words between the quotes");
    }
    Some(c.words.quoted()?.replace("\\\"", "\""))
}

pub(super) fn target(c: &mut Compiler) -> Option<Target> {
    if c.words.peek_word().is_none() {
        let (x, y) = c.words.pair(0..=i32::MAX)?;
        return Some(Target::Cells(vec![(None, Pos::new(x, y))]));
    }
    if matches!(c.words.peek_at(1), Some(Token::Whole(_))) {
        return c.location().map(|at| Target::Cells(vec![(Some(at.map), at.pos)]));
    }
    let (name, spot) = c.words.name("a map, an event or a place")?;
    let events = events(c, &name);
    let places = c.catalog.maps.iter().enumerate().flat_map(|(map, draft)| {
        let places = draft.places.keys().zip(draft.places.iter());
        places.map(move |(key, (_, place))| (format!("{}.{key}", draft.key), Id::new(map), place))
    });
    let places: Vec<_> = places.collect();
    let cells = places.iter().filter(|(key, ..)| is_called(key, &name));
    let cells: Vec<_> = cells.map(|&(_, map, place)| (Some(map), place.area.corner)).collect();
    if let Some(map) = c.loader.peek::<Map>(&name) {
        Some(Target::Map(map))
    } else if !events.is_empty() {
        Some(Target::Events(events))
    } else if let Some(vehicle) = c.loader.peek::<Vehicle>(&name) {
        Some(Target::Vehicle(vehicle))
    } else if !cells.is_empty() {
        Some(Target::Cells(cells))
    } else {
        let known = c.out.events.keys().chain(places.iter().map(|(key, ..)| key.as_str()));
        let known = known.chain(c.catalog.maps.iter().map(|map| map.key.as_str()));
        unknown(c, "map, event or place", (&name, &spot), known)
    }
}

/// The events that stand on some map under this name.
pub(super) fn events(c: &Compiler, name: &str) -> Vec<Id<Event>> {
    let all = &c.out.events;
    all.ids().filter(|&id| all[id].area.is_some() && is_called(all.key(id), name)).collect()
}

/// Whether `name` is a key such as `village.elder`, with or without its map.
fn is_called(key: &str, name: &str) -> bool {
    key == name || key.split_once('.').is_some_and(|(_, own)| own == name)
}

pub(super) fn unknown<'k, T>(
    c: &Compiler,
    what: &str,
    (name, spot): (&str, &Spot),
    keys: impl Iterator<Item = &'k str>,
) -> Option<T> {
    let known = keys.flat_map(|key| [key, key.rsplit('.').next().unwrap_or(key)]);
    let message = format!("there is no {what} called `{name}`");
    let problem = Diagnostic::error("unknown-id", spot, message).help("correct the name");
    c.words.report(problem.suggest(name, known))
}
