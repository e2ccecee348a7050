//! Every stock theme can be read by everyone, as measured on drawn pixels.

use yusha_data::{Button, Palette, Theme};
use yusha_gfx::{Color, Vision};

use crate::player::{Player, meadow};

/// A place on the menu's first row with no text on it, and one on that row's rim.
const BAND: (i32, i32) = (70, 18);
const RIM: (i32, i32) = (70, 11);
/// The same on its second row.
const PLAIN: (i32, i32) = (70, 32);

/// The colours at those places all through a pulse of the cursor.
fn pulse(player: &mut Player) -> Vec<[Color; 3]> {
    player.press(Button::Cancel).wait(10);
    let sample = |_| {
        let frame = player.wait(6).frame();
        [BAND, RIM, PLAIN].map(|(x, y)| frame.color_at(x, y))
    };
    (0..16).map(sample).collect()
}

#[test]
fn all_text_has_a_contrast_of_4_5_on_every_theme_with_every_vision() {
    let mut least = f32::MAX;
    for theme in Theme::STOCK_SKINS {
        let game = meadow(&format!("theme = {{ window = \"{theme}\" }}"));
        let Palette { text, grey, accent, red, green, blue, yellow, violet, .. } =
            game.theme.palette;
        let grounds = pulse(&mut Player::start(&game, "en"));
        assert_ne!(grounds[0][0], grounds[0][2], "the band is where the test looks for it");
        for vision in Vision::ALL.map(Some).into_iter().chain([None]) {
            let see = |color| vision.map_or(color, |vision| vision.see(color));
            for ink in [text, grey, accent, red, green, blue, yellow, violet] {
                for ground in grounds.iter().flat_map(|&[band, _, plain]| [band, plain]) {
                    let contrast = see(ink).contrast(see(ground));
                    assert!(
                        contrast >= 4.5,
                        "{theme}, {vision:?}: {ink:?} on {ground:?} is {contrast}"
                    );
                    least = least.min(contrast);
                }
            }
        }
    }
    println!("the least contrast is {least:.2}");
}

#[test]
fn a_theme_that_the_player_chose_is_the_one_that_an_author_would_get() {
    let odd = "theme = { window = \"contrast\", colors = { text = \"#ffff00\" } }";
    for theme in ["blue", "parchment"] {
        let menu = |manifest: &str, settings: &str| {
            Player::with_settings(&meadow(manifest), settings).press(Button::Cancel).wait(9).frame()
        };
        let own = menu(&format!("theme = {{ window = \"{theme}\" }}"), "");
        assert!(menu(odd, &format!("theme = {theme}")) == own, "{theme}");
    }
}

#[test]
fn the_cursor_pulses_slowly_in_a_pale_tint_of_the_window() {
    let samples = pulse(&mut Player::start(&meadow(""), "en"));
    let rises: Vec<bool> = samples.windows(2).map(|pair| pair[1][1].b > pair[0][1].b).collect();
    let turns = rises.windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!((1..=2).contains(&turns), "{turns} turns in a second and a half");
    for [_, rim, window] in samples {
        assert!(rim.r > window.r && rim.r <= rim.g && rim.g < rim.b, "{rim:?} on {window:?}");
    }
}
