//! `unused-data`: a row of a table, or a shared script, that nothing names.

use yusha_data::battle::{Enemy, Troop};
use yusha_data::dungeon::DungeonTheme;
use yusha_data::party::{Class, Hero, Item, Skill, State};
use yusha_data::script::Script;
use yusha_data::{AlbumEntry, Diagnostic, Id, Kind, Shop, Sprite};

use super::Subject;

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    let game = subject.game;
    let sets_out = |hero: Id<Hero>| game.heroes[hero].recruit || game.party.heroes.contains(&hero);
    let all = [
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
    use crate::check::rig::{assert_finds, event};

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
    fn what_scripts_or_the_engine_use_is_left_alone() {
        let engines = "[skills.attack]\nname = \"Hit\"\n[heroes.new]\nrecruit = true";
        assert_finds(
            "unused-data",
            &format!("{}{TABLES}{engines}", event("talk", "give herb\nbattle bats\njoin mira")),
            &[],
        );
    }
}
