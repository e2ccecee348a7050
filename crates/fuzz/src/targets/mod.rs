//! What can be tried. Each target gives `None` if its input was refused, and panics on a fault.

mod buttons;
mod games;
mod importer;
mod maps;
mod mml;
mod packs;
mod saves;

use std::fmt;

use clap::ValueEnum;

use crate::case::Case;
use crate::seeds::Seeds;

#[derive(Clone, Copy, ValueEnum)]
pub enum Target {
    Scripts,
    /// Formulas, and the tables that hold them
    Formulas,
    Mml,
    TextMaps,
    /// Tiled's JSON, and now and then its XML
    JsonMaps,
    Packs,
    Saves,
    Recordings,
    Translations,
    Importer,
    /// Random presses in games that are whole
    Buttons,
}

impl Target {
    pub fn attempt(self, seeds: &Seeds, case: &mut Case) -> Option<()> {
        let attempt = match self {
            Self::Scripts => games::scripts,
            Self::Formulas => games::formulas,
            Self::Mml => mml::mml,
            Self::TextMaps => maps::text,
            Self::JsonMaps => maps::tiled,
            Self::Packs => packs::packs,
            Self::Saves => saves::saves,
            Self::Recordings => saves::recordings,
            Self::Translations => games::translations,
            Self::Importer => importer::importer,
            Self::Buttons => buttons::buttons,
        };
        attempt(seeds, case)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.to_possible_value().expect("no target is hidden").get_name())
    }
}
