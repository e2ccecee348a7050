//! Blits, fills and transforms.

use yusha_gfx::{Blend, Canvas, Color, Coverage, Flip, Image, Rect, Tone, Transform};

/// A picture in which each digit is a shade of blue and a dot is unseen.
fn picture(rows: &str) -> Image {
    let rows: Vec<&[u8]> = rows.split(' ').map(str::as_bytes).collect();
    Image::from_fn(rows[0].len() as i32, rows.len() as i32, |x, y| {
        match rows[y as usize][x as usize] {
            b'.' => Color::CLEAR,
            digit => Color::rgb(0, 0, digit),
        }
    })
}

#[track_caller]
fn check(draw: impl FnOnce(&mut Canvas), expected: &str) {
    let expected = picture(expected);
    let mut canvas = Canvas::new(expected.width(), expected.height());
    draw(&mut canvas);
    assert_eq!(canvas.pixels(), expected.pixels());
}

#[test]
fn drawing_is_clipped() {
    let image = picture("12 34");
    check(|c| c.draw(&image, -1, -1), "4.. ...");
    check(|c| c.draw(&image, 2, 1), "... ..1");
    check(|c| c.clipped(Rect::new(1, 0, 9, 1), |c| c.draw(&image, 0, 0)), ".2. ...");
    for far in [i32::MIN, i32::MAX] {
        check(|c| c.draw(&image, far, far), "..");
        check(|c| c.draw_scaled(&image, Rect::new(far, 0, 9, 9)), "..");
    }
}

#[test]
fn flips_follow_tiled() {
    let image = picture("123 456");
    let flipped = |horizontal, vertical, diagonal| {
        image.sprite().flip(Flip { horizontal, vertical, diagonal })
    };
    check(|c| c.draw(flipped(true, false, false), 0, 0), "321 654");
    check(|c| c.draw(flipped(false, true, false), 0, 0), "456 123");
    check(|c| c.draw(flipped(false, false, true), 0, 0), "14 25 36");
    check(|c| c.draw(flipped(true, false, true), 0, 0), "41 52 63");
}

#[test]
fn every_fast_path_agrees_with_the_general_one() {
    for (alphas, coverage) in [
        ([255, 255], Coverage::Opaque),
        ([0, 255], Coverage::Masked),
        ([90, 255], Coverage::Blended),
    ] {
        for width in [1, 7, 16, 19, 200] {
            let color =
                |x: i32, y: i32| Color::rgba(x as u8, 99, 7, alphas[((x / 40 + y) % 2) as usize]);
            let image = Image::from_fn(width, 2, color);
            let mirrored = Image::from_fn(width, 2, |x, y| color(width - 1 - x, y));
            assert_eq!(image.coverage(), coverage);
            let mut fast = Canvas::from(Image::filled(210, 3, Color::hex(0x406080)));
            let mut general = fast.clone();
            fast.draw(&image, 1, 1);
            general.draw(mirrored.sprite().flip(Flip::HORIZONTAL), 1, 1);
            assert_eq!(fast.pixels(), general.pixels());
        }
    }
}

#[test]
fn colours_mix_as_named() {
    let orange = Image::filled(1, 1, Color::rgb(200, 100, 0));
    let over_gray = |sprite| {
        let mut canvas = Canvas::from(Image::filled(1, 1, Color::rgb(100, 100, 100)));
        canvas.draw(sprite, 0, 0);
        canvas.image().color_at(0, 0)
    };
    assert_eq!(over_gray(orange.sprite().opacity(128)), Color::rgb(150, 100, 50));
    assert_eq!(over_gray(orange.sprite().tint(Color::rgb(255, 0, 255))), Color::rgb(200, 0, 0));
    assert_eq!(over_gray(orange.sprite().flash(Color::WHITE)), Color::WHITE);
    assert_eq!(over_gray(orange.sprite().blend(Blend::Add)), Color::rgb(255, 200, 100));
    let dusk = Tone { red: 200, green: 0, blue: -200, gray: 255 };
    assert_eq!(over_gray(orange.sprite().tone(dusk)), Color::rgb(255, 118, 0));
}

#[test]
fn shapes_stretch_turn_and_repeat() {
    let image = picture("12 34");
    check(|c| c.draw_scaled(&image, Rect::new(-1, 0, 4, 4)), "122 122 344 344");
    check(|c| c.draw_scaled(&picture("11 34"), Rect::new(-1, 0, 4, 4)), "111 111 344 344");
    let turned = Transform { degrees: 90.0, ..Transform::centered(1.0, 1.0) };
    check(|c| c.draw_transformed(&image, turned), "31 42");
    check(|c| c.draw_transformed(&image, Transform { degrees: f32::NAN, ..turned }), "..");
    check(|c| c.draw_tiled(&image, c.bounds(), -7, 0), "21212 43434 21212");
    check(|c| c.draw_nine_slice(&picture("123 456 789"), 1, c.bounds()), "12223 45556 45556 78889");
}
