//! How far apart colours are, to most eyes and to colour-blind ones.

use yusha_gfx::{Color, Vision};

/// Lightness counts for less than in CIE76: things that are not side by side are told by their hue.
const LIGHTNESS: f32 = 0.5;

/// The distance between two colours in CIELAB. About 2 can just be seen, side by side.
pub(super) fn distance(one: Color, other: Color) -> f32 {
    let ([l, a, b], [m, c, d]) = (one.lab(), other.lab());
    ((l - m) * LIGHTNESS).hypot(a - c).hypot(b - d)
}

/// The vision with which some pairs of colours, each with its weight, are on average less than
/// `least` apart, though most eyes see them well apart.
pub(super) fn confusion(pairs: &[(Color, Color, u32)], least: f32) -> Option<Vision> {
    let total: f32 = pairs.iter().map(|&(.., weight)| weight as f32).sum();
    if total == 0.0 {
        return None;
    }
    let mean = |see: &dyn Fn(Color) -> Color| {
        pairs
            .iter()
            .map(|&(one, other, weight)| distance(see(one), see(other)) * weight as f32)
            .sum::<f32>()
            / total
    };
    let usual = mean(&|color| color);
    let seen = Vision::ALL.map(|vision| (vision, mean(&|color| vision.see(color))));
    let (vision, worst) = seen.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    (worst < least && usual > least && usual > 2.0 * worst).then_some(vision)
}

/// A colour as authors write it.
pub(super) fn written(Color { r, g, b, .. }: Color) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}
