//! Colours as authors write them, and tones that shift a whole picture.

use crate::pixel;

/// A colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is unseen, 255 is solid.
    pub a: u8,
}

impl Color {
    /// No colour at all.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    /// Solid black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Solid white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// A solid colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// A solid colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// Reads `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|d| d.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let value = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self::hex(value)),
            8 => Some(Self::hex(value >> 8).with_alpha(value as u8)),
            _ => None,
        }
    }

    /// The same colour with another opacity.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The same colour with its opacity scaled by `opacity / 255`.
    pub const fn faded(self, opacity: u8) -> Self {
        self.with_alpha(pixel::scale_channel(self.a as u32, opacity as u32) as u8)
    }

    /// The colour `amount / 255` of the way to `other`.
    pub fn mix(self, other: Self, amount: u8) -> Self {
        let amount = u32::from(amount);
        let mix = |from: u8, to: u8| {
            ((u32::from(from) * (255 - amount) + u32::from(to) * amount + 127) / 255) as u8
        };
        Self::rgba(
            mix(self.r, other.r),
            mix(self.g, other.g),
            mix(self.b, other.b),
            mix(self.a, other.a),
        )
    }

    /// The colour as light and as vivid as this one, some degrees round the colour wheel.
    pub fn hue_turned(self, degrees: i32) -> Self {
        let [r, g, b] = [self.r, self.g, self.b].map(i32::from);
        let (high, low) = (r.max(g).max(b), r.min(g).min(b));
        let range = (high - low).max(1);
        // The wheel is measured in units of which `range` make a sixth.
        let hue = match high {
            _ if high == r => g - b,
            _ if high == g => 2 * range + b - r,
            _ => 4 * range + r - g,
        } + degrees.rem_euclid(360) * range / 60;
        let channel = |sixths: i32| {
            let along = (hue + sixths * range).rem_euclid(6 * range);
            (high - along.min(4 * range - along).clamp(0, high - low)) as u8
        };
        Self::rgba(channel(5), channel(3), channel(1), self.a)
    }

    /// The premultiplied `0xAARRGGBB` pixel.
    pub const fn pixel(self) -> u32 {
        pixel::scale(u32::from_be_bytes([255, self.r, self.g, self.b]), self.a as u32)
    }

    /// The colour of a premultiplied pixel.
    pub fn from_pixel(pixel: u32) -> Self {
        let [a, r, g, b] = pixel.to_be_bytes();
        let alpha = u32::from(a);
        let straight =
            |c: u8| (u32::from(c) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255) as u8;
        Self::rgba(straight(r), straight(g), straight(b), a)
    }
}

/// A shift of every colour: dusk, night, sepia. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tone {
    /// Added to red, from -255 to 255.
    pub red: i16,
    /// Added to green, from -255 to 255.
    pub green: i16,
    /// Added to blue, from -255 to 255.
    pub blue: i16,
    /// How far the colours are first drained to grey, from 0 to 255.
    pub gray: u8,
}
