//! Cuts a dungeon's file into one map a floor.

use super::recipe::SETTINGS;
use super::{Recipe, kit};
use crate::script::compile::{File, MapDraft, Words};
use crate::script::outline::Line;
use crate::{Diagnostic, Loader, Table, limits};

/// Whether a map's file asks for generated floors.
pub(crate) fn is_generated(file: &File) -> bool {
    file.lines.iter().any(|line| line.keyword() == "generate")
}

/// The maps of the dungeon `key`: `crypt`, `crypt_2` and so on. `budget` is what is left of
/// [`limits::DUNGEON_WORK`].
pub(crate) fn drafts<'a>(
    loader: &Loader,
    looks: kit::Looks,
    key: &str,
    file: &File<'a>,
    budget: &mut usize,
) -> Vec<MapDraft<'a>> {
    let source = file.source;
    let starting =
        |keyword: &'static str| file.lines.iter().filter(move |line| line.keyword() == keyword);
    let Some(heading) = starting("generate").next() else { return Vec::new() };
    if let Some(second) = starting("generate").nth(1) {
        loader.report_twice("generate", &source.of(second.text), &source.of(heading.text));
    }
    let mut shared = Recipe::new(source.of(heading.text));
    shared.read(loader, source, heading);
    let blocks: Vec<_> = starting("floor")
        .filter_map(|line| {
            Some((depths(Words::new(loader, source, line.text), shared.floors)?, line))
        })
        .collect();

    let mut drafts = Vec::new();
    for depth in 1..=shared.floors {
        let own = blocks.iter().filter(|(depths, _)| depths.contains(&depth));
        let (settings, own): (Vec<&Line>, Vec<&Line>) = own
            .flat_map(|(_, block)| &block.children)
            .partition(|line| SETTINGS.iter().any(|(name, _)| *name == line.keyword()));
        let mut recipe = shared.clone();
        for line in settings {
            recipe.read(loader, source, line);
            if std::mem::replace(&mut recipe.floors, shared.floors) != shared.floors {
                let problem = Diagnostic::error(
                    "bad-dungeon",
                    &source.of(line.text),
                    "one floor cannot say how many there are",
                );
                loader.report(problem.help("put `floors` under the first `generate` line"));
            }
        }
        // A floor's own table of encounters replaces the dungeon's, as its other lines do.
        let has_own = |keyword| own.iter().any(|line| line.keyword() == keyword);
        let is_shared = |line: &&Line| match line.keyword().as_str() {
            "floor" | "generate" => false,
            "encounters" => !has_own("encounters"),
            _ => true,
        };
        let lines = file.lines.iter().filter(is_shared).chain(own.iter().copied());
        let heading = Line { children: Vec::new(), ..*heading };
        let file = File { source, lines: lines.cloned().chain([heading]).collect() };
        let key = if depth == 1 { key.to_owned() } else { format!("{key}_{depth}") };
        let mut draft =
            MapDraft { key, layout: None, places: Table::default(), file: None, floor: None };
        let kit = kit::assemble(loader, looks, &draft.key, &file, &recipe, depth);
        let cells = kit.as_ref().map_or(0, |(_, layout)| layout.terrain.cells.len());
        let Some(left) =
            budget.checked_sub(cells + source.text.len() + 32 * recipe.chests * recipe.loot.len())
        else {
            let message = format!(
                "this game's dungeons pass the limit of {} cells, or as much in events",
                limits::DUNGEON_WORK
            );
            loader.report(
                Diagnostic::error("limit", &recipe.spot, message)
                    .help("make fewer or smaller floors"),
            );
            *budget = 0;
            break;
        };
        *budget = left;
        if let Some((plan, layout)) = kit {
            (draft.layout, draft.floor) = (Some(layout), Some((plan, recipe)));
        }
        drafts.push(MapDraft { file: Some(file), ..draft });
    }
    drafts
}

/// The floors that a line `floor 2` or `floor 2 to 4` is about.
fn depths(mut words: Words, floors: u32) -> Option<std::ops::RangeInclusive<u32>> {
    words.skip();
    words.forms = &["floor N [to N]"];
    let spot = words.spot();
    let first = words.whole(1..=limits::FLOORS)?;
    let last = if words.eat("to") { words.whole(first..=limits::FLOORS)? } else { first } as u32;
    if last > floors {
        let problem =
            Diagnostic::error("bad-dungeon", &spot, format!("this dungeon has no floor {last}"));
        return words.report(problem.help(format!("add `floors {last}` under `generate`")));
    }
    words.end().map(|()| first as u32..=last)
}
