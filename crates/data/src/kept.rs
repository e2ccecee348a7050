//! Decoded pictures, of which those that are out of use are kept only while there is room.

use std::sync::Arc;

use yusha_gfx::Image;

use crate::{Art, Id};

#[derive(Default)]
pub(crate) struct Kept {
    /// By the picture's index, each with when it was last asked for.
    images: Vec<Option<(Arc<Image>, u64)>>,
    clock: u64,
}

impl Kept {
    pub fn get(&mut self, art: Id<Art>) -> Option<Arc<Image>> {
        let (image, asked) = self.images.get_mut(art.index())?.as_mut()?;
        self.clock += 1;
        *asked = self.clock;
        Some(image.clone())
    }

    /// Adds a picture. Of those that nobody else holds, the latest `room` pixels' worth stay.
    pub fn add(&mut self, art: Id<Art>, image: Image, room: usize) -> Arc<Image> {
        let is_idle = |slot: &&mut Option<(Arc<Image>, u64)>| {
            slot.as_ref().is_some_and(|(image, _)| Arc::strong_count(image) == 1)
        };
        let mut idle: Vec<_> = self.images.iter_mut().filter(is_idle).collect();
        idle.sort_unstable_by_key(|slot| slot.as_ref().map(|&(_, asked)| asked));
        let mut pixels = 0;
        for slot in idle.into_iter().rev() {
            pixels += slot.as_ref().map_or(0, |(image, _)| image.pixels().len());
            slot.take_if(|_| pixels > room);
        }

        let image = Arc::new(image);
        self.images.resize(self.images.len().max(art.index() + 1), None);
        self.clock += 1;
        self.images[art.index()] = Some((image.clone(), self.clock));
        image
    }
}

#[cfg(test)]
mod tests {
    use yusha_gfx::Color;

    use super::*;

    #[test]
    fn the_longest_unused_go_first_and_those_in_use_never() {
        let mut kept = Kept::default();
        let add =
            |kept: &mut Kept, nth| kept.add(Id::new(nth), Image::filled(10, 10, Color::WHITE), 200);
        let _in_use = add(&mut kept, 0);
        (1..=3).for_each(|nth| drop(add(&mut kept, nth)));
        kept.get(Id::new(1));
        add(&mut kept, 4);
        let stayed: Vec<_> = (0..5).filter(|&nth| kept.get(Id::new(nth)).is_some()).collect();
        assert_eq!(stayed, [0, 1, 3, 4]);
    }
}
