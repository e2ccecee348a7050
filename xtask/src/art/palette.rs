//! The one palette, and the indexed PNGs written with it.

use std::collections::{BTreeMap, BTreeSet};

use super::sprite::{CLEAR, Colour, Sprite};
use crate::Result;

/// The RGBA value of each letter.
pub struct Palette(BTreeMap<Colour, [u8; 4]>);

impl Palette {
    /// Reads lines of `LETTER RRGGBB` or `LETTER RRGGBBAA`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut colours = BTreeMap::from([(CLEAR, [0; 4])]);
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let rgba = match line.get(2..).unwrap_or_default() {
                hex if hex.len() == 6 => format!("{hex}ff"),
                hex if hex.len() == 8 => hex.to_owned(),
                _ => return Err(format!("palette: `{line}` should read like `a 17393f`").into()),
            };
            let rgba = u32::from_str_radix(&rgba, 16)?.to_be_bytes();
            if colours.insert(line.as_bytes()[0], rgba).is_some() {
                return Err(format!("palette: the letter of `{line}` is taken").into());
            }
        }
        Ok(Self(colours))
    }

    /// An indexed PNG that lists only the colours which the sprite uses.
    pub fn encode(&self, sprite: &Sprite) -> Result<Vec<u8>> {
        let letters = sprite.points().map(|(x, y)| sprite.get(x, y));
        let (mut rgb, mut alpha, mut indices) = (Vec::new(), Vec::new(), [0; 256]);
        for letter in letters.clone().collect::<BTreeSet<_>>() {
            let missing = || format!("`{}` is not in the palette", char::from(letter));
            let [r, g, b, a] = *self.0.get(&letter).ok_or_else(missing)?;
            indices[usize::from(letter)] = u8::try_from(alpha.len())?;
            rgb.extend([r, g, b]);
            alpha.push(a);
        }
        let pixels: Vec<u8> = letters.map(|letter| indices[usize::from(letter)]).collect();

        let mut png = Vec::new();
        let (width, height) = (sprite.width.try_into()?, sprite.height.try_into()?);
        let mut encoder = png::Encoder::new(&mut png, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(rgb);
        encoder.set_trns(alpha);
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        writer.finish()?;
        Ok(png)
    }
}
