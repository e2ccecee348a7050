//! Rain, storms and snow. Each drop's place is a function of the time, so nothing is kept.

use yusha_data::script::Weather;
use yusha_gfx::{Canvas, Color, Rect};

use super::camera::round;

/// The pixels of the small screen for which the numbers below are chosen.
const SMALL_SCREEN: f64 = 320.0 * 240.0;

/// How one kind of weather looks at its strongest.
struct Sky {
    drops: f64,
    /// Pixels a tick, across and down.
    wind: (f64, f64),
    /// The ticks from a drop's appearing to its landing.
    life: f64,
    gloom: Color,
}

impl Sky {
    fn of(weather: Weather) -> Option<Self> {
        let sky = |drops, wind, life, gloom| Some(Self { drops, wind, life, gloom });
        match weather {
            Weather::Clear => None,
            Weather::Rain => sky(240.0, (-1.25, 5.0), 22.0, Color::rgba(0x22, 0x2c, 0x58, 84)),
            Weather::Storm => sky(340.0, (-4.5, 7.5), 18.0, Color::rgba(0x14, 0x16, 0x3a, 128)),
            Weather::Snow => sky(300.0, (-0.15, 0.5), 220.0, Color::rgba(0xc8, 0xd4, 0xf0, 64)),
        }
    }
}

/// A number from 0 to 1 that looks random.
fn chance(drop: u32, round: u64, purpose: u8) -> f64 {
    let seed = u128::from(round) << 64 | u128::from(drop) << 8 | u128::from(purpose);
    (xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes()) >> 11) as f64 / (1u64 << 53) as f64
}

/// Draws weather of a `strength` from 0 to 1 over the part of a map in `view`, in dots of `scale`.
pub(super) fn draw(
    canvas: &mut Canvas,
    weather: Weather,
    strength: f64,
    view: Rect,
    scale: i32,
    time: f64,
) {
    /// Drops wrap round this far outside the screen, where it is not seen.
    const MARGIN: i32 = 24;
    let Some(sky) = Sky::of(weather).filter(|_| strength > 0.0) else { return };
    // It decides how many drops are drawn, and an edited save may hold any number.
    let strength = strength.min(1.0);
    canvas.fill(canvas.bounds(), sky.gloom.faded((strength * 255.0) as u8));
    let (width, height) = (view.w / scale + 2 * MARGIN, view.h / scale + 2 * MARGIN);
    let count = sky.drops * strength * f64::from(width * height) / SMALL_SCREEN;
    for drop in 0..count as u32 {
        let age = time / sky.life + chance(drop, 0, 0);
        let (fall, life) = (age as u64, age.fract());
        let nearness = 0.6 + 0.4 * chance(drop, 0, 1);
        let landed = weather != Weather::Snow && life > 0.75;
        let flown = if landed { 0.75 } else { life } * sky.life * nearness;
        let sway =
            if weather == Weather::Snow { 5.0 * (life * 9.0 + f64::from(drop)).sin() } else { 0.0 };
        let place = |purpose, size: i32, moved: f64, scrolled: i32| {
            let on_map = round(chance(drop, fall, purpose) * f64::from(size) + moved) * scale;
            (on_map - scrolled).rem_euclid(size * scale) - MARGIN * scale
        };
        let x = place(2, width, sky.wind.0 * flown + sway, view.x);
        let y = place(3, height, sky.wind.1 * flown, view.y);
        let mut dot = |dx: i32, dy: i32, color: Color| match scale {
            1 => canvas.dot(x + dx, y + dy, color),
            _ => canvas.fill(Rect::new(x + dx * scale, y + dy * scale, scale, scale), color),
        };
        if weather == Weather::Snow {
            flake(&mut dot, nearness, life);
        } else if landed {
            splash(&mut dot, (life - 0.75) * 4.0);
        } else {
            streak(&mut dot, sky.wind, nearness);
        }
    }
}

const WATER: Color = Color::hex(0xd8ecff);

fn streak(dot: &mut impl FnMut(i32, i32, Color), wind: (f64, f64), nearness: f64) {
    let length = round(wind.1 * nearness * 2.0);
    for back in 0..length {
        let opacity = 240.0 * nearness * (1.0 - f64::from(back) / f64::from(length + 2));
        dot(round(-f64::from(back) * wind.0 / wind.1), -back, WATER.with_alpha(opacity as u8));
    }
}

fn splash(dot: &mut impl FnMut(i32, i32, Color), age: f64) {
    let (color, spread) =
        (WATER.with_alpha((200.0 * (1.0 - age * 0.7)) as u8), 1 + (age * 2.5) as i32);
    for side in [-1, 1] {
        dot(side * spread, -1 - i32::from(spread == 2), color);
        dot(side * (spread - 1), 0, color.faded(140));
    }
}

fn flake(dot: &mut impl FnMut(i32, i32, Color), nearness: f64, life: f64) {
    let white = Color::WHITE.with_alpha((255.0 * (life.min(1.0 - life) * 8.0).min(1.0)) as u8);
    dot(0, 0, white);
    if nearness > 0.9 {
        [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .for_each(|(x, y)| dot(x, y, white.faded(215)));
    } else if nearness > 0.72 {
        for (x, y) in [(1, 0), (0, 1), (1, 1)] {
            dot(x, y, white.faded(225));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_weather_is_stronger_than_the_strongest() {
        let [full, edited] = [1.0, 50.0].map(|strength| {
            let mut canvas = Canvas::new(64, 48);
            draw(&mut canvas, Weather::Rain, strength, Rect::new(0, 0, 64, 48), 1, 9.0);
            canvas.pixels().to_vec()
        });
        assert!(full == edited && full.iter().any(|&pixel| pixel != full[0]));
    }
}
