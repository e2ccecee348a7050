//! CPU pixels for Yusha: images, sprites, text and nine-slice windows.
//!
//! A pixel is a `u32`, `0xAARRGGBB`, with its colour already multiplied by its alpha, so that a
//! finished frame goes to the screen as it is. All drawing is clipped: no position or size panics.

mod blit;
mod canvas;
mod codec;
mod color;
mod image;
mod pixel;
mod rect;
mod sprite;
mod transform;

pub use canvas::Canvas;
pub use codec::{ImageError, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE};
pub use color::{Color, Tone};
pub use image::{Coverage, Image};
pub use rect::Rect;
pub use sprite::{Blend, Flip, Sprite};
pub use transform::Transform;
