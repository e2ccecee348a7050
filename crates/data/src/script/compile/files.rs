//! The second pass over the script files: every map, event and script is compiled.

use std::collections::BTreeSet;

use super::catalog::File;
use super::{Catalog, Compiler, Owner};
use crate::map::roll::{self, Roll};
use crate::map::{Event, Map, MapSettings, Vehicle, Watch, lines, read_event};
use crate::script::outline::outline;
use crate::script::{Expr, Overlay, Route, Script, Text};
use crate::{Diagnostic, Id, Loader, Source, Spot, Table};

/// A script of a troop.
#[derive(Debug)]
pub struct TroopScript {
    pub moment: Moment,
    pub recurs: Recurs,
    pub condition: Option<Expr>,
    pub script: Id<Script>,
}

/// How often a troop's script may run in one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recurs {
    Once,
    EachRound,
    Always,
}

/// When in a battle a troop's script runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Moment {
    /// Before anything else.
    Start,
    /// Before the orders of each round.
    Round,
    /// After the orders of each round, before anyone acts.
    Orders,
    /// After each action.
    Action,
    RoundEnd,
    /// At any of those moments that finds its condition true.
    When,
}

/// What the script files come to.
#[derive(Default)]
pub(crate) struct Compiled {
    pub maps: Table<Map>,
    pub events: Table<Event>,
    /// How many of the events, from the first, are in `scripts/`.
    pub global_events: usize,
    pub vehicles: Table<Vehicle>,
    pub scripts: Table<Script>,
    pub texts: Table<Text>,
    pub routes: Table<Route>,
    pub overlays: Table<Overlay>,
    /// By the troop's index. It may be shorter than the table of troops.
    pub troop_scripts: Vec<Vec<TroopScript>>,
    pub scenarios: Vec<crate::scenario::Scenario>,
    /// The settings of the map being compiled.
    pub settings: MapSettings,
    /// The overlays that some line shows, and the lines that move or hide one.
    pub shown: BTreeSet<String>,
    pub named: Vec<(String, Spot)>,
}

/// Compiles everything. After an error the result is only good for finding more errors.
pub(crate) fn compile(loader: &Loader, mut catalog: Catalog) -> Compiled {
    let mut out = Compiled::default();
    for name in catalog.script_names() {
        out.scripts.insert(name, Script::default());
    }
    let Roll { events, vehicles, global_events, ranges } = roll::call(loader, &mut catalog);
    (out.events, out.vehicles, out.global_events) = (events, vehicles, global_events);

    for file in &catalog.shared {
        compile_file(loader, &catalog, &mut out, file, None);
    }
    let mut settings = Vec::new();
    for (index, map) in catalog.maps.iter().enumerate() {
        if let Some(file) = &map.file {
            compile_file(loader, &catalog, &mut out, file, Some(index));
        }
        compile_marks(loader, &catalog, &mut out, index);
        settings.push(std::mem::take(&mut out.settings));
    }
    for (name, spot) in &out.named {
        if !out.shown.contains(name) && !loader.report.is_full(&spot.source.path) {
            let problem = Diagnostic::error(
                "unknown-id",
                spot,
                format!("nothing shows a picture, text or gauge called `{name}`"),
            );
            loader.report(problem.suggest(name, out.shown.iter().map(String::as_str)));
        }
    }
    for file in &catalog.tests {
        loader.close_variables();
        let mut c = Compiler::new(loader, &catalog, &mut out, file.source);
        let scenarios = crate::scenario::read_file(&mut c, file);
        out.scenarios.extend(scenarios);
    }
    for ((draft, settings), events) in catalog.maps.into_iter().zip(settings).zip(ranges) {
        let Some(layout) = draft.layout else { continue };
        let present =
            (0..out.global_events).chain(events.clone()).map(|index| &out.events[Id::new(index)]);
        let watch = Watch::over(present);
        let plan = draft.floor.map(|(plan, _)| plan);
        out.maps.insert(
            &draft.key,
            Map { layout, plan, settings, places: draft.places, events, watch },
        );
    }
    out
}

fn compile_file<'a>(
    loader: &'a Loader,
    catalog: &'a Catalog<'a>,
    out: &'a mut Compiled,
    file: &'a File<'a>,
    map: Option<usize>,
) {
    let mut c = Compiler::new(loader, catalog, out, file.source);
    for line in &file.lines {
        c.owner = Owner {
            key: map.map(|map| catalog.maps[map].key.clone()).unwrap_or_default(),
            map,
            in_battle: false,
        };
        c.start(line);
        let read = lines::read(&mut c, line);
        c.finish_line(read);
    }
}

/// The events that are typed into the objects of a Tiled map.
fn compile_marks(loader: &Loader, catalog: &Catalog, out: &mut Compiled, map: usize) {
    let draft = &catalog.maps[map];
    for mark in draft.layout.iter().flat_map(|layout| &layout.marks) {
        let key = format!("{}.{}", draft.key, crate::map::map_key(&mark.name));
        let (Some(text), Some(event)) = (&mark.script, out.events.find(&key)) else { continue };
        let source = Source::inside(&mark.spot, text.replace("\r\n", "\n"));
        loader.note_source(&source, true);
        let lines = outline(loader, &source);
        let mut c = Compiler::new(loader, catalog, out, &source);
        c.owner = Owner { key, map: Some(map), in_battle: false };
        read_event::in_mark(&mut c, event, &lines, &mark.spot);
    }
}
