//! `yusha check`: loads a game, and then looks for what loads well and plays badly.
//!
//! Each file here holds one finding: its code, its words and its tests. A finding is a warning, and
//! errs toward silence: whatever an analysis cannot follow is taken to be fine.

mod colors;
mod confusable_colors;
mod costly_default;
mod door_into_wall;
mod endless_auto;
mod flow;
mod language;
mod logic;
mod low_contrast;
mod needless_allow;
mod never_read;
mod never_shown;
mod resale_profit;
#[cfg(test)]
mod rig;
mod strobing;
mod unreachable;
mod unread_file;
mod unused_data;
mod unused_file;
mod wrong_case;

use std::sync::Arc;

use rayon::prelude::*;
use yusha_data::diagnostic::Report;
use yusha_data::files::Files;
use yusha_data::map::Event;
use yusha_data::script::Script;
use yusha_data::{Care, Diagnostic, GameData, Id, Index, Loaded, Spot};

type Analysis = fn(&Subject) -> Vec<Diagnostic>;

const ANALYSES: &[Analysis] = &[
    confusable_colors::find,
    costly_default::find,
    door_into_wall::find,
    endless_auto::find,
    language::find,
    low_contrast::find,
    never_read::find,
    never_shown::find,
    resale_profit::find,
    strobing::find,
    unreachable::find,
    unused_data::find,
    unused_file::find,
];

/// How many times [`run`] reports progress on a game that loads.
pub const STEPS: usize = ANALYSES.len() + 1;

/// A game that has loaded without an error.
struct Subject<'a> {
    game: &'a Arc<GameData>,
    index: &'a Index,
    files: &'a dyn Files,
}

impl Subject<'_> {
    /// The line of an op.
    fn op(&self, script: Id<Script>, op: usize) -> Spot {
        let script = &self.game.scripts[script];
        self.index.line(&script.file, script.lines.get(op).copied().unwrap_or(0))
    }

    /// The line that opens an event.
    fn event(&self, event: Id<Event>) -> Spot {
        self.index.line(&self.game.events[event].file, self.game.events[event].line)
    }
}

/// Every problem of a game that has not been allowed, in the order of their files and lines.
/// The analyses wait until loading finds no error.
pub fn run(files: Arc<dyn Files>, progress: impl Fn() + Sync) -> Vec<Diagnostic> {
    let Loaded { game, diagnostics, mut index, .. } =
        GameData::load_with(files.clone(), Care::Decode);
    progress();
    let mut findings = wrong_case::find(&*files);
    findings.extend(unread_file::find(&*files, &index, &diagnostics));
    if let Some(game) = &game {
        let subject = Subject { game, index: &index, files: &*files };
        let analysed = ANALYSES.par_iter().map(|find| find(&subject)).inspect(|_| progress());
        findings.extend(analysed.flatten_iter().collect::<Vec<_>>());
    }
    let report = Report::default();
    findings.retain(|finding| !index.allowances.silence(finding));
    if game.is_some() {
        let needless = needless_allow::find(&index.allowances, diagnostics.iter().chain(&findings));
        findings.extend(needless.into_iter().filter(|finding| !index.allowances.silence(finding)));
    }
    for finding in findings {
        report.add(finding);
    }
    report.after(diagnostics)
}
