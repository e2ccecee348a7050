//! The colours of a theme whose difference means something.

use yusha_data::Diagnostic;

use super::{EXTRA_CUE, finding};
use crate::check::Subject;
use crate::check::colors::confusion;

pub(super) fn find(Subject { game, index, .. }: &Subject) -> Vec<Diagnostic> {
    let palette = &game.theme.palette;
    let pairs = [
        (("red", palette.red), ("green", palette.green), "worse and better"),
        (("hp", palette.hp), ("mp", palette.mp), "the two gauges"),
        (("text", palette.text), ("grey", palette.grey), "what can be chosen and what cannot"),
        (("text", palette.text), ("red", palette.red), "health and danger"),
        (("text", palette.text), ("accent", palette.accent), "plain and stressed words"),
    ];
    let confused = pairs.into_iter().filter_map(|((one, first), (other, second), meaning)| {
        let spot = [other, one]
            .into_iter()
            .find_map(|name| index.noted(&format!("theme.colors.{name}")))?;
        // Colours that an author picks are held to more than the least that would do.
        let vision = confusion(&[(first, second, 1)], 2.0 * EXTRA_CUE)?;
        let what = format!("`{one}` and `{other}`, which mark {meaning},");
        Some(finding(
            spot,
            &what,
            vision,
            "make one much lighter, or move one toward blue or yellow",
        ))
    });
    confused.collect()
}

#[cfg(test)]
mod tests {
    use crate::check::rig::assert_finds;

    #[test]
    fn red_and_green_gauges_but_not_orange_and_blue() {
        let game = |hp: &str, mp: &str| {
            format!("=== game.toml\n[theme.colors]\nhp = \"{hp}\"\nmp = \"{mp}\"")
        };
        assert_finds(
            "confusable-colors",
            &game("#d04040", "#40a040"),
            &["game.toml:6 `hp` and `mp`"],
        );
        assert_finds("confusable-colors", &game("#e69f00", "#56b4e9"), &[]);
    }
}
