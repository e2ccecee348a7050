//! Joins a body and a head into the twelve frames of a walking person.

use crate::art::sprite::Sprite;

const WIDTH: i32 = 16;
const HEIGHT: i32 = 24;
const BODY_HEIGHT: i32 = 10;

/// `body` has three frames across (step, stand, other step) and three rows (down, left, up).
/// `head` has those three views side by side, and is painted over the body. Neither has an outline.
pub fn sheet(body: &Sprite, head: &Sprite) -> Sprite {
    let mut sheet = Sprite::new(3 * WIDTH, 4 * HEIGHT);
    for (row, (view, mirrored)) in (0..).zip([(0, false), (1, false), (1, true), (2, false)]) {
        for (column, bob) in (0..).zip([1, 0, 1]) {
            let mut frame = Sprite::new(WIDTH, HEIGHT);
            let pose = body.crop(column * WIDTH, view * BODY_HEIGHT, WIDTH, BODY_HEIGHT);
            frame.put(&pose, 0, HEIGHT - BODY_HEIGHT);
            frame.put(&head.crop(view * WIDTH, 0, WIDTH, HEIGHT), 0, bob);
            let frame = if mirrored { frame.mirrored() } else { frame };
            sheet.put(&frame.outlined(b'0'), column * WIDTH, row * HEIGHT);
        }
    }
    sheet
}
