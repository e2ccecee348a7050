//! `low-contrast`: a colour of text that cannot be read on the theme's window.

use yusha_data::{Diagnostic, Palette};
use yusha_gfx::{Color, Vision};

use super::Subject;
use super::colors::written;

/// WCAG's least contrast for text.
const LEAST: f32 = 4.5;
/// The same for the stock colours of single words, on a skin of the author's.
const LEAST_UNCHOSEN: f32 = 3.0;

/// The colours of text, by their keys in `[theme.colors]`.
pub(super) fn inks(palette: &Palette) -> [(&'static str, Color); 8] {
    let Palette { text, grey, accent, red, green, blue, yellow, violet, .. } = *palette;
    [
        ("text", text),
        ("grey", grey),
        ("accent", accent),
        ("red", red),
        ("green", green),
        ("blue", blue),
        ("yellow", yellow),
        ("violet", violet),
    ]
}

pub(super) fn find(Subject { game, index, .. }: &Subject) -> Vec<Diagnostic> {
    let (theme, mut found) = (&game.theme, Vec::new());
    let ground = theme.palette.window;
    // The contrast for most eyes if that is too low, and otherwise the least for any.
    let contrast = |ink: Color, least: f32| {
        let ink = ground.mix(ink.with_alpha(255), ink.a);
        let seen =
            Vision::ALL.map(|vision| (vision.see(ink).contrast(vision.see(ground)), Some(vision)));
        let worst = seen.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        [(ink.contrast(ground), None)]
            .into_iter()
            .chain(worst)
            .find(|&(contrast, _)| contrast < least)
    };
    let toward = if Color::WHITE.contrast(ground) > Color::BLACK.contrast(ground) {
        Color::WHITE
    } else {
        Color::BLACK
    };
    for (name, ink) in inks(&theme.palette) {
        let own = index.noted(&format!("theme.colors.{name}"));
        let least = if own.is_some() || name == "text" { LEAST } else { LEAST_UNCHOSEN };
        let Some((spot, (ratio, vision))) =
            own.or(index.noted("theme.window")).zip(contrast(ink, least))
        else {
            continue;
        };
        let whom = vision.map(|vision| format!(" with {}", vision.word())).unwrap_or_default();
        let ratio = (ratio * 10.0).floor() / 10.0;
        let message =
            format!("`{name}` has a contrast of {ratio:.1} on the window{whom}, and needs {least}");
        let better = (0..=255)
            .map(|amount| ink.with_alpha(255).mix(toward, amount))
            .find(|&ink| contrast(ink, LEAST).is_none());
        let help = match better {
            Some(better) => format!("write {name} = \"{}\" in `[theme.colors]`", written(better)),
            None => "make the middle of the window skin darker or lighter".to_owned(),
        };
        found.push(Diagnostic::warning("low-contrast", spot, message).help(help));
    }
    found
}

#[cfg(test)]
mod tests {
    use yusha_data::Theme;
    use yusha_gfx::{Color, Image};

    use crate::check::rig::{assert_finds, problems};

    #[test]
    fn dim_text_is_found_and_its_fix_is_enough() {
        let game = |colour: &str| format!("=== game.toml\n[theme.colors]\ntext = \"{colour}\"");
        assert_finds(
            "low-contrast",
            &game("#556699"),
            &["game.toml:5 `text` has a contrast of 2.2 on the window, and needs 4.5"],
        );
        assert_finds("low-contrast", &game("#ff7050"), &["game.toml:5 with protanopia"]);
        let help = problems(&game("#556699"), &[]).remove(0).help.unwrap();
        assert_finds("low-contrast", &game(help.split('"').nth(1).unwrap()), &[]);
    }

    #[test]
    fn a_skin_of_a_middle_tone() {
        let skin = [("art/windows/mud.png", Image::filled(24, 24, Color::hex(0x808080)))];
        let found = problems("=== game.toml\n[theme]\nwindow = \"mud\"", &skin);
        assert!(found.iter().any(|one| one.code == "low-contrast"
            && one.spot.line() == Some(5)
            && one.message.contains("`text`")));
    }

    #[test]
    fn the_stock_themes_raise_nothing() {
        for skin in Theme::STOCK_SKINS {
            assert!(
                problems(&format!("=== game.toml\n[theme]\nwindow = \"{skin}\""), &[]).is_empty()
            );
        }
    }
}
