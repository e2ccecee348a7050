//! The sample is safe, and each mistake that is sown in it is found.

use std::sync::Arc;

use rayon::prelude::*;
use yusha_data::GameData;
use yusha_data::files::{Bundle, Files, Layered};
use yusha_tools::solve::Verdict::{self, DeadEnds, Impossible, Safe};

use super::solved;

/// A file, some words in it, what they become, the verdict, and words of the report.
const MISTAKES: [(&str, &str, &str, Verdict, &str); 10] = [
    (
        "scripts/act_3.yusha",
        "find tower_key",
        "find herb",
        Impossible,
        "No script ever gives `tower_key`",
    ),
    ("maps/elder_house.yusha", "set sent", "set send", Impossible, "No script ever changes `sent`"),
    (
        "maps/meadow.yusha",
        "to cave.entrance",
        "to inn.entrance",
        Impossible,
        "`cave`, which is never reached",
    ),
    (
        "data/story.toml",
        "icon = \"key\"\nkey = true",
        "icon = \"key\"",
        DeadEnds,
        "Throw away or use up `gate_key`",
    ),
    (
        "maps/cave.yusha",
        "\"Stay away from our village\"\n",
        "\"Stay away from our village\"\n        set my beaten\n        stop\n",
        DeadEnds,
        "Choose \"Stay away",
    ),
    (
        "maps/cave.yusha",
        "battle moth_king\n",
        "battle moth_king (can lose)\n    if lost\n      set my beaten\n      stop\n",
        DeadEnds,
        "Lose to `moth_king`",
    ),
    ("maps/village.yusha", "find 15 gold", "take sea_flame", DeadEnds, "lose `sea_flame`"),
    (
        "maps/cave.yusha",
        "find sea_flame",
        "find sea_flame\n    start timer 90 then night",
        DeadEnds,
        "Let the timer run out",
    ),
    (
        "maps/workshop.yusha",
        "frostmere.workshop_front",
        "frostmere.workshop_front if not flown",
        DeadEnds,
        "Go to `workshop`",
    ),
    (
        "maps/saffron_inn.yusha",
        "indoors\n",
        "indoors\nevent snore if has great_lens\n  on auto\n    > Zzz.\n",
        DeadEnds,
        "never gives control back",
    ),
];

fn sample(file: &str, old: &str, new: &str) -> Arc<GameData> {
    let own = Bundle::new(yusha_stock::SAMPLE);
    let text = String::from_utf8(own.read(file).unwrap().to_vec()).unwrap();
    assert!(text.contains(old), "{file} has no `{old}`");
    let own = own
        .with(file, text.replacen(old, new, 1))
        .with("scripts/night.yusha", "script night\n  take sea_flame\n");
    let loaded = GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) });
    loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()))
}

#[test]
fn the_sample_is_safe() {
    let report = solved(&sample("game.toml", "", ""));
    assert_eq!((report.verdict, report.maps_reached), (Safe, report.maps_total), "{report}");
}

#[test]
fn ten_mistakes_are_found() {
    MISTAKES.into_par_iter().for_each(|(file, old, new, verdict, words)| {
        let report = solved(&sample(file, old, new));
        assert!(
            report.verdict == verdict && report.to_string().contains(words),
            "with `{new}`:\n{report}"
        );
    });
}
