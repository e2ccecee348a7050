//! Colours as eyes take them: luminance, contrast, and the three kinds of colour blindness.

use std::sync::LazyLock;

use crate::{Canvas, Color};

/// The light that each sRGB level gives, from 0 to 1.
pub(crate) static LIGHT: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| match level as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    })
});

/// The sRGB level nearest to an amount of light.
fn level(light: f32) -> u8 {
    let above = LIGHT.partition_point(|&known| known < light).clamp(1, 255);
    (above - usize::from(light - LIGHT[above - 1] < LIGHT[above] - light)) as u8
}

#[inline(always)]
pub(crate) fn luminance([r, g, b]: [f32; 3]) -> f32 {
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

impl Color {
    /// Red, green and blue as amounts of light.
    fn light(self) -> [f32; 3] {
        let table = &*LIGHT;
        [self.r, self.g, self.b].map(|level| table[usize::from(level)])
    }

    /// WCAG's relative luminance: 0 for black, 1 for white.
    pub fn luminance(self) -> f32 {
        luminance(self.light())
    }

    /// CIELAB under daylight (D65): lightness from 0 to 100, green to red, and blue to yellow.
    pub fn lab(self) -> [f32; 3] {
        let [r, g, b] = self.light();
        let white = [
            (0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505,
            self.luminance(),
            (0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089,
        ];
        let [x, y, z] =
            white.map(
                |share| if share > 0.008856 { share.cbrt() } else { 7.787 * share + 16.0 / 116.0 },
            );
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    /// WCAG's contrast ratio with another colour, from 1 to 21. Text needs 4.5.
    pub fn contrast(self, other: Self) -> f32 {
        let [one, other] = [self, other].map(|color| color.luminance() + 0.05);
        one.max(other) / one.min(other)
    }
}

/// A complete lack of one kind of cone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vision {
    /// No red cones.
    Protanopia,
    /// No green cones.
    Deuteranopia,
    /// No blue cones.
    Tritanopia,
}

impl Vision {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Protanopia, Self::Deuteranopia, Self::Tritanopia];

    /// Its name, in lower case.
    pub const fn word(self) -> &'static str {
        ["protanopia", "deuteranopia", "tritanopia"][self as usize]
    }

    /// The model of Machado, Oliveira and Fernandes (2009) at full severity, for linear light.
    const fn matrix(self) -> [[f32; 3]; 3] {
        match self {
            Self::Protanopia => [
                [0.152286, 1.052583, -0.204868],
                [0.114503, 0.786281, 0.099216],
                [-0.003882, -0.048116, 1.051998],
            ],
            Self::Deuteranopia => [
                [0.367322, 0.860646, -0.227968],
                [0.280085, 0.672501, 0.047413],
                [-0.011820, 0.042940, 0.968881],
            ],
            Self::Tritanopia => [
                [1.255528, -0.076749, -0.178779],
                [-0.078411, 0.930809, 0.147602],
                [0.004733, 0.691367, 0.303900],
            ],
        }
    }

    /// How a colour looks with this vision.
    pub fn see(self, color: Color) -> Color {
        let [r, g, b] = color.light();
        let [r, g, b] = self.matrix().map(|row| level(row[0] * r + row[1] * g + row[2] * b));
        Color { r, g, b, ..color }
    }

    /// Repaints a whole canvas as it looks with this vision.
    pub fn simulate(self, canvas: &mut Canvas) {
        // Pixel art has few colours, so nearly every pixel has been worked out before.
        let mut known = vec![(0, 0); 1 << 12];
        for pixel in canvas.pixels_mut() {
            let entry = &mut known[(pixel.wrapping_mul(0x9e37_79b1) >> 20) as usize];
            if entry.0 != *pixel {
                *entry = (*pixel, self.see(Color::from_pixel(*pixel)).pixel());
            }
            *pixel = entry.1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_has_its_well_known_values() {
        assert!((Color::BLACK.contrast(Color::WHITE) - 21.0).abs() < 0.01);
        assert!((Color::WHITE.contrast(Color::hex(0x767676)) - 4.54).abs() < 0.01);
    }

    #[test]
    fn every_vision_leaves_greys_alone() {
        for (vision, level) in Vision::ALL.into_iter().flat_map(|v| (0..=255).map(move |l| (v, l)))
        {
            let grey = Color::rgb(level, level, level);
            assert_eq!(vision.see(grey), grey);
        }
    }

    #[test]
    fn red_and_green_both_turn_yellowish_without_red_or_green_cones() {
        let see = |vision: Vision| [0xff0000, 0x00ff00].map(|rgb| vision.see(Color::hex(rgb)));
        assert_eq!(see(Vision::Protanopia), [0x6d5f00, 0xffe500].map(Color::hex));
        assert_eq!(see(Vision::Deuteranopia), [0xa39000, 0xefd63a].map(Color::hex));
    }
}
