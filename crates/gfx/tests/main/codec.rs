//! Picture files, sound and damaged.

use png::{BitDepth, ColorType};
use yusha_gfx::{Color, Image, ImageError};

const RED_JPEG: &[u8] = include_bytes!("red.jpg");

fn png(size: (u32, u32), color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.0, size.1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 255, 0, 0]);
        encoder.set_trns(&[0, 255]);
    }
    let mut writer = encoder.write_header().unwrap();
    if !data.is_empty() {
        writer.write_image_data(data).unwrap();
    }
    drop(writer);
    file
}

#[test]
fn every_colour_type_is_decoded_and_premultiplied() {
    let check = |color, depth, data: &[u8], expected: [u32; 2]| {
        assert_eq!(Image::decode(&png((2, 1), color, depth, data)).unwrap().pixels(), expected);
    };
    check(ColorType::Grayscale, BitDepth::One, &[0x40], [0xff00_0000, 0xffff_ffff]);
    check(ColorType::Grayscale, BitDepth::Sixteen, &[16, 0, 32, 0], [0xff10_1010, 0xff20_2020]);
    check(ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 128, 9, 0], [0x8080_8080, 0]);
    check(ColorType::Indexed, BitDepth::Four, &[0x01], [0, 0xffff_0000]);
    check(ColorType::Rgb, BitDepth::Eight, &[1, 2, 3, 4, 5, 6], [0xff01_0203, 0xff04_0506]);
    check(
        ColorType::Rgba,
        BitDepth::Eight,
        &[255, 0, 0, 128, 1, 2, 3, 255],
        [0x8080_0000, 0xff01_0203],
    );
}

#[test]
fn jpegs_are_decoded() {
    for (file, red) in [(RED_JPEG, 200), (include_bytes!("gray.jpg"), 90)] {
        assert_eq!(Image::measure(file), Ok((16, 8)));
        assert!(Image::decode(file).unwrap().color_at(15, 7).r.abs_diff(red) <= 2);
    }
}

#[test]
fn a_written_png_reads_back_the_same() {
    let image = Image::from_fn(16, 16, |x, y| Color::rgba(x as u8 * 17, 200, 3, y as u8 * 17));
    assert_eq!(Image::decode(&image.to_png()), Ok(image));
}

#[test]
fn a_file_cut_off_in_its_pixels_says_so() {
    let png = Image::from_fn(8, 8, |x, y| Color::rgb(x as u8, y as u8, 0)).to_png();
    for file in [&png[..], RED_JPEG] {
        for length in [0, 4, 20, file.len() / 2, file.len() - 24] {
            assert_eq!(Image::decode(&file[..length]), Err(ImageError::CutOff), "{length} bytes");
        }
    }
}

#[test]
fn verifying_refuses_whatever_measuring_or_decoding_does() {
    let indexed = png((2, 2), ColorType::Indexed, BitDepth::Four, &[0x01, 0x10]);
    let palette = indexed.windows(4).position(|name| name == b"PLTE").unwrap() - 4;
    let mut files = vec![[&indexed[..palette], &indexed[palette + 18..]].concat()];
    assert!(Image::measure(&files[0]).is_ok() && Image::decode(&files[0]).is_err());
    let plain = Image::from_fn(8, 8, |x, y| Color::rgb(x as u8, y as u8, 0)).to_png();
    for file in [&indexed[..], &plain, RED_JPEG] {
        files.push(file.to_vec());
        for at in 0..file.len() {
            files.push([&file[..at], &[file[at] ^ 0x11], &file[at + 1..]].concat());
            files.push([&file[..at], &file[at + 1..]].concat());
        }
    }
    for (nth, file) in files.iter().enumerate() {
        let size = Image::measure(file).ok().filter(|_| Image::decode(file).is_ok());
        assert_eq!(Image::verify(file).ok(), size, "file {nth}");
    }
}

#[test]
fn foreign_files_are_named() {
    assert_eq!(Image::decode(b"GIF89a"), Err(ImageError::Foreign("a GIF")));
    assert_eq!(Image::decode(b"hello"), Err(ImageError::Unknown));
}

#[test]
fn a_huge_size_is_refused_from_the_header() {
    let file = png((30_000, 30_000), ColorType::Rgba, BitDepth::Eight, &[]);
    assert_eq!(Image::decode(&file), Err(ImageError::TooLarge(30_000, 30_000)));
}
