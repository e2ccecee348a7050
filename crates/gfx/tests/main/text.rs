//! Fonts and wrapping.

use yusha_gfx::{Canvas, Color, Edge, Font, Glyph, TextStyle, wrap};

/// Wraps with every character one unit wide.
#[track_caller]
fn check(text: &str, width: i32, expected: &[&str]) {
    let lines: Vec<&str> = wrap(text, width, |_| 1).into_iter().map(|line| &text[line]).collect();
    assert_eq!(lines, expected);
}

#[test]
fn latin_breaks_between_words() {
    check("The flame is gone.", 9, &["The flame", "is gone."]);
    check("One\n\n  two\r\n", 9, &["One", "", "  two"]);
    check("Aaaaaaaaaah no", 4, &["Aaaa", "aaaa", "aah", "no"]);
}

#[test]
fn japanese_keeps_punctuation_and_small_kana_off_line_starts() {
    check("あいうえ。かき", 4, &["あいう", "え。かき"]);
    check("あいう「えお」", 4, &["あいう", "「えお」"]);
    check("あいうちょっと", 4, &["あいう", "ちょっと"]);
}

#[test]
fn japanese_breaks_between_phrases_unless_that_takes_more_lines() {
    check("荷は下へ運ばれる。六列だ。", 7, &["荷は下へ運ばれ", "る。六列だ。"]);
    check("荷は下へ運ばれる。六列", 7, &["荷は下へ", "運ばれる。六列"]);
    check("見て、あのひとがいる", 8, &["見て、", "あのひとがいる"]);
    check("きょうはお茶にする", 6, &["きょうはお茶", "にする"]);
    check("「灯台」と言った", 4, &["「灯台」", "と言った"]);
    check("上まで積み上がる", 6, &["上まで", "積み上がる"]);
    check("ぼくは「灯台」へ", 7, &["ぼくは", "「灯台」へ"]);
}

#[test]
fn no_text_is_lost_at_any_width() {
    let text = "勇者よ、灯台の炎を「蛾の王」から……取り戻せ！！！！ It's a well-known tale.";
    let letters = |text: &str| text.replace(' ', "");
    for width in -1..200 {
        let lines = Font::SMALL.wrap(text, width);
        assert_eq!(letters(&lines.concat()), letters(text));
        assert!(
            lines.iter().all(|line| Font::SMALL.width(line) <= width || line.chars().count() == 1)
        );
    }
}

#[test]
fn the_built_in_fonts_cover_what_games_write() {
    for font in [Font::SMALL, Font::LARGE] {
        let missing: String =
            "Azéßœł€Ж…—―♪★♥→①～〜あゔヴｱ蛾薔薇▶▼".chars().filter(|&c| !font.has(c)).collect();
        assert_eq!(missing, "");
        assert_eq!(font.width("111"), font.width("808"));
    }
}

#[test]
fn a_missing_glyph_is_a_box_and_clipped_text_is_the_same_text() {
    let font = Font::SMALL;
    assert!(!font.has('🦋'));
    for scale in 1..4 {
        let style = TextStyle {
            edge: Edge::Outline(Color::BLACK),
            scale,
            ..TextStyle::new(&font, Color::WHITE)
        };
        let (mut whole, mut cut) = (Canvas::new(200, 60), Canvas::new(30, 9));
        whole.draw_text("🦋あg", 10, 10, style);
        cut.draw_text("🦋あg", -2, -2, style);
        assert_eq!(whole.image().color_at(10, 10 + scale), Color::WHITE);
        assert_eq!(&whole.image().crop(cut.bounds().offset(12, 12)), cut.image());
    }
}

#[test]
fn bdf_glyphs_sit_on_the_baseline_and_faults_name_their_line() {
    let bdf =
        "FONTBOUNDINGBOX 4 4 0 -1\nENCODING 65\nDWIDTH 3 0\nBBX 1 2 1 0\nBITMAP\n80\n80\nENDCHAR";
    let glyph = Glyph { advance: 3, rows: vec![0, 1 << 62, 1 << 62, 0] };
    assert_eq!(Glyph::read_bdf(bdf).unwrap()[&'A'], glyph);
    assert_eq!(Glyph::read_bdf(&bdf.replace("80\nEND", "zz\nEND")).unwrap_err().line, 7);
}

#[test]
fn a_part_of_a_font_draws_its_characters_as_the_whole_does() {
    let part = Font::SMALL.only(|c| "b勇♪".contains(c));
    assert!(part.has('勇') && !part.has('者') && !part.has('a'));
    let [whole, part] = [Font::SMALL, part].map(|font| {
        let mut canvas = Canvas::new(40, 12);
        canvas.draw_text("勇b♪", 0, 0, TextStyle::new(&font, Color::WHITE));
        canvas.into_image()
    });
    assert!(whole == part && !whole.visible_bounds(whole.bounds()).is_empty());
}
