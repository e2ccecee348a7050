//! A picture on show in a window, such as a monster or a page of the album.

use std::cell::{RefCell, RefMut};

use yusha_data::{Art, Id};
use yusha_gfx::{Coverage, Edge, Image, Rect};

use crate::Pen;

/// A picture, its hue and its room. Its coverage tells when a web page has finished fetching it.
type Subject = (Id<Art>, i32, Rect, Coverage);

/// Keeps the last picture shown, as recolouring and shrinking it on every frame would be slow.
#[derive(Default)]
pub struct Exhibit(RefCell<Option<Ready>>);

struct Ready {
    subject: Subject,
    image: Image,
    /// The part of the image that is not clear.
    body: Rect,
}

impl Exhibit {
    /// Draws a picture in the middle of an area, with its hue turned, and smoothly shrunk if need be.
    pub fn draw(&self, art: Id<Art>, hue: i32, area: Rect, pen: &mut Pen) {
        pen.fit(&self.ready(art, hue, area, pen).image, area);
    }

    /// Draws a figure likewise, standing on its shadow.
    pub fn stand(&self, art: Id<Art>, hue: i32, area: Rect, pen: &mut Pen) {
        let Ready { image, body, .. } = &*self.ready(art, hue, area, pen);
        if let Some(place) = pen.fitted(image, area) {
            let zoom = place.w / image.width();
            let shadow = crate::battle::shadow(body.w * zoom * 9 / 8, zoom);
            let x = place.x + (2 * body.x + body.w) * zoom / 2 - shadow.width() / 2;
            let y = place.y + body.bottom() * zoom - shadow.height() * 2 / 3;
            let room = pen.real(area);
            pen.canvas.clipped(room, |canvas| canvas.draw(&shadow, x, y));
        }
        pen.fit(image, area);
    }

    fn ready(&self, art: Id<Art>, hue: i32, area: Rect, pen: &Pen) -> RefMut<'_, Ready> {
        let (picture, room) = (pen.look.image(art), pen.real(area));
        let (subject, mut kept) = ((art, hue, room, picture.coverage()), self.0.borrow_mut());
        kept.take_if(|ready| ready.subject != subject);
        let prepare = || {
            let (w, h) = (picture.width(), picture.height());
            let fitted = match w <= room.w && h <= room.h {
                true => picture.clone(),
                false => picture.shrunk(room.w.min(w * room.h / h), room.h.min(h * room.w / w)),
            };
            let body = fitted.visible_bounds(fitted.bounds());
            Ready { subject, image: fitted.hue_turned(hue), body }
        };
        RefMut::map(kept, |kept| kept.get_or_insert_with(prepare))
    }
}

/// Draws a large question mark in place of a picture that the player has yet to earn.
pub fn draw_mystery(area: Rect, pen: &mut Pen) {
    let place = area.centered(2 * pen.look.width("?"), 2 * pen.look.line);
    pen.letters("?", place.x, place.y, pen.disabled(), Edge::None, 2);
}
