//! The pictures that screens are drawing, held so that they can be borrowed.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use yusha_data::{Art, Assets, Id};
use yusha_gfx::{Coverage, Image};

/// By the picture's index, each with whether it was drawn since the last sweep.
pub(crate) struct Held(Vec<(OnceCell<Arc<Image>>, Cell<bool>)>);

impl Held {
    pub fn new(assets: &Assets) -> Self {
        Self(vec![Default::default(); assets.art.len()])
    }

    pub fn image(&self, assets: &Assets, art: Id<Art>) -> &Image {
        let (image, is_drawn) = &self.0[art.index()];
        is_drawn.set(true);
        image.get_or_init(|| assets.image(art))
    }

    /// The picture, asked for anew if what is held is blank, as it is until a page has fetched it.
    pub fn latest(&mut self, assets: &Assets, art: Id<Art>) -> &Image {
        let image = &mut self.0[art.index()].0;
        if image.get().is_some_and(|image| image.coverage() == Coverage::Empty) {
            image.take();
        }
        self.image(assets, art)
    }

    /// Lets go of those that were not drawn since the last sweep.
    pub fn sweep(&mut self) {
        for (image, is_drawn) in &mut self.0 {
            if !is_drawn.take() {
                image.take();
            }
        }
    }
}
