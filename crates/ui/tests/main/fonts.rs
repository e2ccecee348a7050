//! A game's own fonts. `shapes.ttf` and `shapes.otf` hold a triangle for A, a square for 한, and
//! for 글 a glyph far too large to draw.

use std::sync::Arc;

use yusha_data::files::{Bundle, Layered};
use yusha_data::{Button, GameData, Loaded};
use yusha_gfx::{Canvas, Color, Edge, Font, Rect, TextStyle};

use crate::player::Player;

const TTF: &[u8] = include_bytes!("shapes.ttf");
const OTF: &[u8] = include_bytes!("shapes.otf");
const BDF: &str = "STARTFONT 2.1\nFONTBOUNDINGBOX 8 14 0 -3\nPIXEL_SIZE 12\nCHARSET_REGISTRY \"ISO10646\"\nCHARS 1\n\
                   STARTCHAR han\nENCODING 54620\nDWIDTH 7 0\nBBX 4 2 1 0\nBITMAP\nF0\n90\nENDCHAR\nENDFONT\n";

fn load(theme: &str, file: &str, bytes: &[u8]) -> Loaded {
    let own = Bundle::from_text(&format!(
        "=== game.toml\nid = \"a\"\ntitle = \"A\"\n[theme]\n{theme}\n=== maps/a.map\n[legend]\nS = grass @start\n[layer]\nS\n\
         === maps/a.yusha\non enter\n  > An A, a 한 and a 글 among built-in letters. あいう\n=== lang/ko.po\n"
    ));
    GameData::load(Layered {
        own: own.with(&format!("fonts/{file}"), bytes),
        stock: Bundle::new(yusha_stock::ASSETS),
    })
}

#[track_caller]
fn game(theme: &str, file: &str, bytes: &[u8]) -> Arc<GameData> {
    let loaded = load(theme, file, bytes);
    loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()))
}

/// The pixels that a text covers, drawn at 0,0.
fn ink(text: &str, font: &Font) -> Rect {
    let mut canvas = Canvas::new(64, 64);
    canvas.draw_text(
        text,
        0,
        0,
        TextStyle { edge: Edge::None, ..TextStyle::new(font, Color::WHITE) },
    );
    canvas.image().visible_bounds(canvas.bounds())
}

#[test]
fn each_format_stands_on_the_baseline_of_the_built_in_font_and_falls_back_on_it() {
    let square = Rect::new(1, 2, 8, 8);
    for (file, bytes, han) in [
        ("own.ttf", TTF, square),
        ("own.otf", OTF, square),
        ("own.bdf", BDF.as_bytes(), Rect::new(1, 8, 4, 2)),
    ] {
        let font = &game("font = \"own\"", file, bytes).theme.font.clone();
        assert_eq!((ink("한", font), font.height()), (han, 12), "{file}");
        assert_eq!(ink("H", font).bottom(), han.bottom());
        assert_eq!(ink("あ", font), ink("あ", &Font::SMALL));
        assert!(font.has('한') && !Font::SMALL.has('한') && !font.has('\u{1f600}'));
    }
}

#[test]
fn an_outline_font_takes_any_size_and_grows_for_larger_text() {
    let game = game("font = { file = \"own.ttf\", size = 24 }", "own.ttf", TTF);
    assert_eq!(
        (ink("한", &game.theme.font), game.theme.font.advance('한')),
        (Rect::new(2, 4, 16, 16), 20)
    );
    assert!(ink("글", &game.theme.font).is_empty());
    let game = self::game("font = \"own\"", "own.otf", OTF);
    Player::start(&game, "en").wait(90).screenshot("own_font").press(Button::Confirm);
    Player::with_settings(&game, "large_text = on").wait(90).screenshot("own_font_larger");
}

#[test]
fn a_language_can_have_a_font_of_its_own() {
    let game = game("fonts = { ko = \"own\" }", "own.bdf", BDF.as_bytes());
    assert!(game.in_language("ko-KR").theme.font.has('한') && !game.theme.font.has('한'));
}

#[test]
fn a_font_that_cannot_be_used_is_an_error_that_says_why() {
    let (jis, torn) = (BDF.replace("ISO10646", "JISX0208.1990"), BDF.replace("90\nEND", "9x\nEND"));
    let cases: [(&str, &[u8], &str); 5] = [
        ("owm.ttf", TTF, "did you mean `owm`?"),
        ("own.ttf", &TTF[..100], "not a TrueType, OpenType or BDF font"),
        ("own.woff2", b"wOF2", "use a TTF or OTF file"),
        ("own.bdf", jis.as_bytes(), "numbered by JISX0208.1990"),
        ("own.bdf", torn.as_bytes(), "fonts/own.bdf:12"),
    ];
    for (file, bytes, words) in cases {
        let loaded = load("font = \"own\"", file, bytes);
        assert!(loaded.game.is_none() && loaded.report().contains(words), "{}", loaded.report());
    }
}

#[test]
fn no_damage_to_a_font_makes_the_engine_panic() {
    for whole in [TTF, OTF] {
        for (at, byte) in (0..whole.len()).flat_map(|at| [(at, 0), (at, 0x7f), (at, 0xff)]) {
            let mut bytes = whole.to_vec();
            bytes[at] = byte;
            if let Ok(typeface) = yusha_gfx::Typeface::read(&bytes, 12) {
                assert!(ink("A한글", &Font::SMALL.under(typeface)).h <= 64);
            }
        }
    }
}
