//! `unused-file`: a picture or a sound that the game never shows or plays.

use std::collections::BTreeMap;

use yusha_data::files::{has_extension, stem_path};
use yusha_data::{Diagnostic, Spot};

use super::Subject;
use crate::export::FoundByName;

/// What artists and composers work in. It is often kept beside what is made from it.
const SOURCES: &[&str] = &["psd", "aseprite", "mid", "midi"];

pub(super) fn find(Subject { game, index, files }: &Subject) -> Vec<Diagnostic> {
    let by_name = FoundByName::new(*files, Some(game), index);
    let is_unused = |path: &&str| {
        !index.named_files.contains(*path)
            && !has_extension(path, SOURCES)
            && !by_name.has(path)
            && !files.is_stock(path)
    };
    // What the engine looks for without being told to.
    let stock = files.stock().map(|stock| stock.list()).unwrap_or_default();
    let folders = [
        ("faces", game.heroes.keys().collect::<Vec<_>>()),
        ("battlers", game.heroes.keys().collect()),
        ("enemies", game.enemies.keys().collect()),
        ("icons", game.items.keys().chain(game.skills.keys()).chain(game.states.keys()).collect()),
    ];
    let by_id = folders
        .iter()
        .flat_map(|(folder, ids)| ids.iter().map(move |id| format!("art/{folder}/{id}")));
    let sought: BTreeMap<String, String> = stock
        .iter()
        .map(|path| stem_path(path).to_owned())
        .chain(by_id)
        .map(|stem| (stem.to_lowercase(), stem))
        .collect();
    let finding = |path: &str| match sought
        .get(&stem_path(path).to_lowercase())
        .filter(|stem| *stem != stem_path(path))
    {
        Some(stem) => super::wrong_case::misnamed(path, &path.replacen(stem_path(path), stem, 1)),
        None => Diagnostic::warning("unused-file", &Spot::file(path), "nothing uses this file")
            .help("name it in a script or a table, or remove it; exports leave it out"),
    };
    game.assets.art.keys().chain(game.assets.audio.keys()).filter(is_unused).map(finding).collect()
}

#[cfg(test)]
mod tests {
    use yusha_gfx::{Color, Image};

    use crate::check::rig::{assert_with, event};

    #[test]
    fn a_picture_or_a_tune_that_nothing_names() {
        let paths = [
            "art/pictures/shown.png",
            "art/pictures/spare.png",
            "art/faces/rin.png",
            "art/pictures/title.png",
            "art/icons/coin.png",
            "art/icons/herb.png",
            "art/icons/moss.png",
        ];
        let pictures = paths.map(|path| (path, Image::filled(8, 8, Color::WHITE)));
        let rest = "=== data/a.toml\n[heroes.rin]\n[items.herb]\n=== audio/music/spare.mml\nc d e\n=== audio/sounds/cursor.mml\nc\n=== notes.txt\nHello";
        let files = event("talk", "show picture shown") + rest;
        assert_with(
            "unused-file",
            &files,
            &pictures,
            &["art/icons/moss.png", "art/pictures/spare.png", "audio/music/spare.mml"],
        );
    }

    #[test]
    fn one_that_would_be_found_in_another_case_is_wrongly_cased() {
        let pictures = ["art/faces/Rin.png", "art/pictures/Title.png"]
            .map(|path| (path, Image::filled(8, 8, Color::WHITE)));
        assert_with(
            "wrong-case",
            "=== data/a.toml\n[heroes.rin]",
            &pictures,
            &["Rin.png `art/faces/rin.png`", "Title.png `art/pictures/title.png`"],
        );
    }
}
