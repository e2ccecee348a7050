//! `unused-data`: a row of a table, or a shared script, that nothing names.

use yusha_data::battle::{Enemy, Troop};
use yusha_data::dungeon::DungeonTheme;
use yusha_data::files::has_extension;
use yusha_data::party::{Class, Hero, Item, Skill, State};
use yusha_data::script::Script;
use yusha_data::tiles::Tile;
use yusha_data::{AlbumEntry, Diagnostic, Id, Kind, Shop, Sprite};

use super::Subject;

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    let game = subject.game;
    let sets_out = |hero: Id<Hero>| game.heroes[hero].recruit || game.party.heroes.contains(&hero);
    // A Tiled map names pictures, and its tileset may have been made from these tiles.
    let has_tileset = subject.files.list().iter().any(|path| has_extension(path, &["tsx", "tsj"]));
    // An author describes a whole sheet at once, and need not use all of it.
    let is_on_used_sheet = |tile: Id<Tile>| {
        let sheet = game.tiles[tile].strip().map(|strip| game.assets.art.key(strip.art));
        sheet.is_some_and(|path| !subject.index.needs.is_spare(path))
    };
    let all = [
        unused::<Tile>(subject, "put it in a map's legend", |tile| {
            has_tileset || is_on_used_sheet(tile)
        }),
        unused::<Item>(subject, "put it in a shop, a chest or an enemy's drops", |_| false),
        unused::<Skill>(subject, "teach it to a class, or give it to an enemy", |_| false),
        unused::<State>(subject, "have a skill or an item inflict it", |_| false),
        unused::<Class>(subject, "give it to a hero", |_| false),
        unused::<Hero>(subject, "add them to `[party]`, or have them `join`", sets_out),
        unused::<Enemy>(subject, "put it in a troop", |_| false),
        unused::<Troop>(subject, "list it under `encounters`, or start a `battle` with it", |_| {
            false
        }),
        unused::<Shop>(subject, "open it with a `shop` line", |_| false),
        unused::<AlbumEntry>(subject, "`unlock` it in a script", |_| false),
        unused::<Script>(subject, "call it", |_| false),
        unused::<Sprite>(subject, "give it to an event or a hero", |_| false),
        unused::<DungeonTheme>(subject, "name it after `first person` or `theme`", |_| false),
    ];
    all.concat()
}

fn unused<T: Kind>(
    subject: &Subject,
    advice: &str,
    is_implied: impl Fn(Id<T>) -> bool,
) -> Vec<Diagnostic> {
    let unnamed =
        subject.index.definitions::<T>().filter(|&(id, one)| !one.is_named && !is_implied(id));
    let own = unnamed.filter(|(_, one)| !subject.files.is_stock(one.spot.path()));
    own.map(|(_, one)| {
        let problem = Diagnostic::warning(
            "unused-data",
            &one.spot,
            format!("nothing uses the {} `{}`", T::NAME, one.key),
        );
        problem.help(format!("{advice}, or remove it"))
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use yusha_gfx::{Color, Image};

    use crate::check::rig::{assert_finds, assert_with, event};

    const TABLES: &str = "=== data/a.toml\n[items.herb]\n[enemies.bat]\nstats = { max_hp = 1 }\n[troops.bats]\nenemies = [\"bat\"]\n[heroes.rin]\n[heroes.mira]\n";

    #[test]
    fn rows_and_scripts_that_nothing_names() {
        let expected =
            ["a.toml:1 the item `herb`", "a.toml:4 `bats`", "a.toml:7 `mira`", "a.yusha:1 `greet`"];
        assert_finds(
            "unused-data",
            &format!("{TABLES}=== scripts/a.yusha\nscript greet\n  > Hello."),
            &expected,
        );
    }

    #[test]
    fn tiles_that_are_on_no_map_and_share_no_sheet_with_one_that_is() {
        let pictures = ["art/tiles/felt.png", "art/tiles/rugs.png"]
            .map(|path| (path, Image::filled(16, 16, Color::WHITE)));
        let rows = "=== data/a.toml\ntiles.ink.color = '#000000'\ntiles.mat.image = 'rugs'\n";
        let map = "=== maps/den.map\nground rugs\n[layer]\n..";
        let expected = ["felt.png the tile `felt`", "a.toml:1 the tile `ink`"];
        assert_with("unused-data", &format!("{rows}{map}"), &pictures, &expected);
    }

    #[test]
    fn what_scripts_or_the_engine_use_is_left_alone() {
        let engines = "[skills.attack]\nname = \"Hit\"\n[heroes.new]\nrecruit = true";
        assert_finds(
            "unused-data",
            &format!("{}{TABLES}{engines}", event("talk", "give herb\nbattle bats\njoin mira")),
            &[],
        );
    }
}
