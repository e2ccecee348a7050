//! CPU pixels for Yusha: images, sprites, text and nine-slice windows.
//!
//! A pixel is a `u32`, `0xAARRGGBB`, with its colour already multiplied by its alpha, so that a
//! finished frame goes to the screen as it is. All drawing is clipped: no position or size panics.

mod bdf;
mod blit;
mod canvas;
mod codec;
mod color;
mod film;
mod flash;
mod font;
mod image;
mod perspective;
mod pixel;
mod rect;
mod sprite;
mod survey;
mod text;
mod transform;
mod typeface;
mod vision;
mod wrap;

pub use bdf::BdfError;
pub use canvas::Canvas;
pub use codec::{ImageError, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE};
pub use color::{Color, Tone};
pub use flash::FlashGuard;
pub use font::{Font, Glyph};
pub use image::{Coverage, Image};
pub use perspective::{Paving, Slice, Stretch, Texture, Textures};
pub use rect::Rect;
pub use sprite::{Blend, Flip, Sprite};
pub use text::{Edge, TextStyle};
pub use transform::Transform;
pub use typeface::{FONT_SIZES, FontError, Typeface};
pub use vision::Vision;
pub use wrap::wrap;
