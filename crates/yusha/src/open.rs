//! Finds and loads the game that a command is about.

use std::path::Path;

use yusha_data::files::{Bundle, Files, Folder, Layered};

use crate::failure::Failure;

/// A game's own files over the stock set.
pub fn with_stock<F: Files>(own: F) -> Layered<F, Bundle> {
    Layered { own, stock: Bundle::new(yusha_stock::ASSETS) }
}

pub fn folder(path: &Path) -> Result<Folder, Failure> {
    Folder::open(path).map_err(|error| Failure::Call(format!("`{}` {error}", path.display())))
}
