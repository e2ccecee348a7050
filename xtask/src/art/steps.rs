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
//!
//! A part is a name, then any of `:mirror`, `:FROM>TO` and `:X,Y,W,H` (a crop).
//! The steps for landscapes are in `battle/scenery.rs`.

use super::battle::scenery;
use super::grids::Grids;
use super::sprite::Sprite;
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
        } else if let Some((from, to)) = change.split_once('>') {
            part.swapped(from.as_bytes(), to.as_bytes())
        } else if let [x, y, w, h] = change.split(',').collect::<Vec<_>>()[..] {
            part.crop(x.parse()?, y.parse()?, w.parse()?, h.parse()?)
        } else {
            return Err(format!("`:{change}` should be `:mirror`, `:FROM>TO` or `:X,Y,W,H`").into());
        };
    }
    Ok(part)
}
