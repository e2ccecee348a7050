//! Compiles those of a file's [top-level lines](super::lines) that have more to them than one row holds.

use super::read_event::{self, Draft};
use super::roll::{self, MAP_EVENT};
use super::{Craft, Encounter, Encounters, Event, Height, Trigger, Vehicle};
use crate::battle::Troop;
use crate::field::Privilege;
use crate::script::compile::{Compiler, Token};
use crate::script::outline::Line;
use crate::script::{Moment, Recurs, Script, TroopScript};
use crate::{Type, limits};

/// A line that the catalog has read already.
pub(super) fn listed(c: &mut Compiler, _: &Line) -> Option<()> {
    c.words.take_rest();
    Some(())
}

pub(super) fn privilege(c: &mut Compiler, allowed: bool) -> Option<()> {
    let privilege = c.words.one_of("something to allow or forbid", &Privilege::WORDS)?;
    c.out.settings.privileges[privilege as usize] = Some(allowed);
    Some(())
}

pub(super) fn shared_script<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    let script = c.loader.defined::<Script>(c.words.peek_word()?)?;
    let signature = &c.catalog.signatures[script.index()];
    c.words.take_rest();
    c.owner.key = signature.name.clone();
    c.script(&signature.name, line, |c| {
        for (name, kind) in &signature.parameters {
            c.named_local(name.clone(), *kind);
        }
        c.body.gives = signature.gives;
        c.block();
    });
    Some(())
}

pub(super) fn map_script<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    c.owner.key = format!("{}.{MAP_EVENT}", c.owner.key);
    let mut draft = Draft::of(c, c.loader.peek::<Event>(&c.owner.key)?);
    for (word, trigger) in Trigger::WORDS.into_iter().filter(|(word, _)| c.words.sees(word)) {
        if matches!(trigger, Trigger::Talk | Trigger::Step | Trigger::Touch) {
            return c
                .words
                .fail(format!("a map has no `on {word}`"), "indent it under an `event` line");
        } else if draft.variant.on(trigger).is_some() {
            return c.words.fail(
                format!("this map has an `on {word}` already"),
                "join the two, or put this one under an `event` line",
            );
        }
    }
    read_event::trigger(c, &mut draft, line)?;
    c.out.events[draft.event].variants[0] = draft.variant;
    Some(())
}

pub(super) fn vehicle<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    let (name, ..) =
        roll::heading(&mut c.words, c.owner.map.map(|map| &c.catalog.maps[map]), false)?;
    let id = c.loader.peek::<Vehicle>(&name)?;
    c.words.end()?;
    c.owner.key = name;
    let Vehicle { craft, look, .. } = &mut c.out.vehicles[id];
    look.sprite = c.loader.peek(&line.keyword());
    (look.pace, look.height) = match craft {
        Craft::Boat => (16, Height::Level),
        Craft::Ship => (8, Height::Level),
        Craft::Airship => (4, Height::Below),
    };
    for line in &line.children {
        c.start(line);
        let read = if c.words.eat("name") {
            c.label().map(|name| c.out.vehicles[id].name = Some(name))
        } else if c.words.eat("music") {
            c.track("audio/music").map(|track| c.out.vehicles[id].music = Some(track))
        } else if let Some(manner) = c.manner() {
            manner.map(|manner| c.out.vehicles[id].look.change(manner))
        } else {
            c.words.unknown("a line that describes a vehicle", ["sprite", "speed", "name", "music"])
        };
        c.finish_line(read);
    }
    Some(())
}

pub(super) fn encounters<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    let mut regions = Vec::new();
    if c.words.eat("in region") || c.words.eat("in regions") {
        regions.push(c.words.whole(1..=255)? as u8);
        while c.words.eat(",") {
            regions.push(c.words.whole(1..=255)? as u8);
        }
    }
    let overlaps = |other: &Encounters| {
        other.regions == regions || other.regions.iter().any(|region| regions.contains(region))
    };
    if c.out.settings.encounters.iter().any(overlaps) {
        return c.words.fail(
            "this ground has encounters already",
            "join the two tables, or give this one `in region N`",
        );
    }
    let mut table =
        Encounters { regions, mean_steps: 1, least_steps: 0, backdrop: None, troops: Vec::new() };
    if !line.children.is_empty() || !c.words.is_empty() {
        c.words.need("every")?;
        let mean = c.words.whole(1..=10_000)?;
        let _ = (c.words.eat("steps"), c.words.eat(","));
        table.least_steps =
            if c.words.eat("at least") { c.words.whole(0..=mean)? } else { mean / 3 } as u16;
        table.mean_steps = mean as u16;
        table.backdrop = if c.words.eat("backdrop") { Some(c.art("art/backdrops")?) } else { None };
    }
    c.words.end()?;
    for line in &line.children {
        c.start(line);
        c.words.forms = &["TROOP [WEIGHT] [if CONDITION]"];
        let mut read = || {
            let troop = c.words.id()?;
            let weight = if matches!(c.words.peek(), Some(Token::Whole(_))) {
                c.words.whole(1..=10_000)? as u32
            } else {
                1
            };
            let condition = if c.words.eat("if") {
                Some(c.purely(|c| c.expression(Type::Flag))?)
            } else {
                None
            };
            table.troops.push(Encounter { troop, weight, condition });
            Some(())
        };
        let read = read();
        c.finish_line(read);
    }
    c.out.settings.encounters.push(table);
    Some(())
}

pub(super) fn troop<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    const MOMENTS: [(&str, Moment); 6] = [
        ("on start", Moment::Start),
        ("on round end", Moment::RoundEnd),
        ("on round", Moment::Round),
        ("on orders", Moment::Orders),
        ("on action", Moment::Action),
        ("when", Moment::When),
    ];
    (c.owner.key, c.owner.in_battle) =
        (format!("troop.{}", c.words.peek_word().unwrap_or_default()), true);
    let troop = c.words.id::<Troop>()?.index();
    c.words.end()?;
    c.out.troop_scripts.resize_with(c.out.troop_scripts.len().max(troop + 1), Vec::new);
    for line in &line.children {
        c.start(line);
        let count = c.out.troop_scripts[troop].len();
        if count == limits::TROOP_SCRIPTS {
            return c.words.fail(
                format!("a troop has at most {count} scripts"),
                "join some of them with `if`",
            );
        }
        let Some(moment) = c.words.one_of("a moment of the battle", &MOMENTS) else { continue };
        let condition =
            (moment == Moment::When || c.words.eat("if")).then(|| c.purely(Compiler::condition));
        let recurs = match c.words.options(["once", "each round", "always"]) {
            Some([_, true, _]) => Recurs::EachRound,
            Some([once, _, false]) if once || moment == Moment::When => Recurs::Once,
            _ => Recurs::Always,
        };
        let script = c.script(&format!("{} {count}", c.owner.key), line, Compiler::block);
        c.out.troop_scripts[troop].push(TroopScript { moment, recurs, condition, script });
    }
    c.children = &[];
    Some(())
}
