//! `confusable-colors`: things that differ only in colours that colour-blind players see as one.

mod choices;
mod pictures;
mod theme;

use yusha_data::{Diagnostic, Spot};
use yusha_gfx::Vision;

use super::Subject;

/// How far apart two colours must be when nothing else tells two things apart.
const SOLE_CUE: f32 = 22.0;
/// The same, when words or places help.
const EXTRA_CUE: f32 = 8.0;

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    [theme::find(subject), choices::find(subject), pictures::find(subject)].concat()
}

/// `what` names two things.
fn finding(spot: &Spot, what: &str, vision: Vision, help: &str) -> Diagnostic {
    Diagnostic::warning(
        "confusable-colors",
        spot,
        format!("{what} look alike with {}", vision.word()),
    )
    .help(help)
}
