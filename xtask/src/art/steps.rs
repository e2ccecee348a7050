//! The steps that a `.grid` file can take, each on a line that starts with `>`.
//!
//! | Step | Does |
//! |---|---|
//! | `size W H` | Sets the size, which otherwise grows with the rows |
//! | `at X Y` | Says where the next rows go |
//! | `put PART X Y` | Paints a part |
//! | `fill PART X Y W H` | Repeats a part over a rectangle |
//! | `rect C X Y W H`, `oval C X Y W H` | Paint a shape; the colour `_` erases |
//! | `swap FROM TO` | Recolours: `swap BCD pqs` turns red to blue |
//! | `outline C` | Draws a line around everything solid |
//! | `rim FROM TO UP LEFT RIGHT DOWN` | Recolours that many pixels along each border of a colour |
//! | `texture C PART` | Replaces a colour with a repeating part |
//! | `islands C INSETS RADIUS`, `autotile` | Begin and finish an autotile: see `field/autotile.rs` |
//! | `inlay C PART` | Makes a variant or frame of an autotile from each tile of the part |
//! | `walker BODY HEAD` | Makes a character sheet: see `field/walker.rs` |
//!
//! A part is a name, then any of `:mirror`, `:FROM>TO`, `:X,Y,W,H` (a crop), `:rise=DOWN/ACROSS`
//! (slopes up to the right) and `:roll=X,Y` (moves it, wrapping round).
//! The steps for landscapes are in `battle/scenery.rs`, and those for masonry in `stonework.rs`.

use super::battle::scenery;
use super::field::{autotile, walker};
use super::grids::Grids;
use super::sprite::Sprite;
use super::stonework;
use crate::Result;

/// Takes one step on `sprite`. `pen` is where its next row goes.
pub fn run(step: &str, sprite: &mut Sprite, pen: &mut (i32, i32), grids: &Grids) -> Result {
    let words: Vec<&str> = step.split_whitespace().collect();
    match words[..] {
        ["size", w, h] => *sprite = sprite.crop(0, 0, w.parse()?, h.parse()?),
        ["at", x, y] => *pen = (x.parse()?, y.parse()?),
        ["put", name, x, y] => sprite.put(&part(name, grids)?, x.parse()?, y.parse()?),
        [shape @ ("fill" | "rect" | "oval"), paint, x, y, w, h] => {
            let (w, h) = (w.parse()?, h.parse()?);
            let shape = match shape {
                "fill" => repeated(&part(paint, grids)?, w, h),
                "rect" => Sprite::from_fn(w, h, |_, _| paint.as_bytes()[0]),
                _ => Sprite::oval(w, h, paint.as_bytes()[0]),
            };
            sprite.put(&shape, x.parse()?, y.parse()?);
        }
        ["swap", from, to] => *sprite = sprite.swapped(from.as_bytes(), to.as_bytes()),
        ["outline", colour] => *sprite = sprite.outlined(colour.as_bytes()[0]),
        ["rim", from, to, up, left, right, down] => {
            let depths = [up.parse()?, left.parse()?, right.parse()?, down.parse()?];
            *sprite = sprite.rimmed(from.as_bytes()[0], to.as_bytes()[0], depths);
        }
        ["texture", colour, name] => {
            let texture = repeated(&part(name, grids)?, sprite.width, sprite.height);
            *sprite = sprite.textured(colour.as_bytes()[0], &texture);
        }
        ["islands", colour, insets, radius] => {
            let digits = insets.split_inclusive(|_| true).map(str::parse);
            let insets = digits.collect::<std::result::Result<Vec<i32>, _>>()?;
            *sprite = autotile::islands(colour.as_bytes()[0], &insets, radius.parse()?);
        }
        ["inlay", colour, fills] => {
            *sprite = autotile::inlaid(sprite, colour.as_bytes()[0], &part(fills, grids)?);
        }
        ["courses", tones, ref rows @ ..] => stonework::courses(sprite, tones, rows)?,
        ["boulders", tones, ref points @ ..] => stonework::boulders(sprite, tones, points)?,
        ["autotile"] => *sprite = autotile::block(sprite),
        ["walker", body, head] => *sprite = walker::sheet(&part(body, grids)?, &part(head, grids)?),
        _ => scenery::run(&words, sprite, grids)?,
    }
    Ok(())
}

fn repeated(part: &Sprite, width: i32, height: i32) -> Sprite {
    Sprite::from_fn(width, height, |x, y| part.get(x % part.width, y % part.height))
}

/// The picture that a step names, with its changes made.
pub fn part(text: &str, grids: &Grids) -> Result<Sprite> {
    let mut words = text.split(':');
    let mut part = grids.get(words.next().unwrap_or_default())?.clone();
    for change in words {
        part = if change == "mirror" {
            part.mirrored()
        } else if let Some((down, across)) = setting(change, "rise=", '/') {
            part.rising(down.parse()?, across.parse()?)
        } else if let Some((x, y)) = setting(change, "roll=", ',') {
            part.rolled(x.parse()?, y.parse()?)
        } else if let Some((from, to)) = change.split_once('>') {
            part.swapped(from.as_bytes(), to.as_bytes())
        } else if let [x, y, w, h] = change.split(',').collect::<Vec<_>>()[..] {
            part.crop(x.parse()?, y.parse()?, w.parse()?, h.parse()?)
        } else {
            return Err(format!("`:{change}` is not a change; steps.rs lists them").into());
        };
    }
    Ok(part)
}

/// The two values of a change such as `roll=3,1`.
fn setting<'a>(change: &'a str, key: &str, separator: char) -> Option<(&'a str, &'a str)> {
    change.strip_prefix(key)?.split_once(separator)
}
