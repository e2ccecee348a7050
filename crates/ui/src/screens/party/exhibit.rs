//! A picture on show in a window, such as a monster or a page of the album.

use std::cell::RefCell;

use yusha_data::{Art, Id};
use yusha_gfx::{Coverage, Edge, Image, Rect};

use crate::Pen;

/// A picture, its hue and its room. Its coverage tells when a web page has finished fetching it.
type Subject = (Id<Art>, i32, Rect, Coverage);

/// Keeps the last picture shown, as recolouring and shrinking it on every frame would be slow.
#[derive(Default)]
pub struct Exhibit(RefCell<Option<(Subject, Image)>>);

impl Exhibit {
    /// Draws a picture in the middle of an area, with its hue turned, and smoothly shrunk if need be.
    pub fn draw(&self, art: Id<Art>, hue: i32, area: Rect, pen: &mut Pen) {
        let (picture, room) = (pen.look.image(art), pen.real(area));
        let (subject, mut kept) = ((art, hue, room, picture.coverage()), self.0.borrow_mut());
        kept.take_if(|(shown, _)| *shown != subject);
        let (_, ready) = kept.get_or_insert_with(|| {
            let (w, h) = (picture.width(), picture.height());
            let fitted = match w <= room.w && h <= room.h {
                true => picture.clone(),
                false => picture.shrunk(room.w.min(w * room.h / h), room.h.min(h * room.w / w)),
            };
            (subject, fitted.hue_turned(hue))
        });
        pen.fit(&*ready, area);
    }
}

/// Draws a large question mark in place of a picture that the player has yet to earn.
pub fn draw_mystery(area: Rect, pen: &mut Pen) {
    let place = area.centered(2 * pen.look.width("?"), 2 * pen.look.line);
    pen.letters("?", place.x, place.y, pen.disabled(), Edge::None, 2);
}
