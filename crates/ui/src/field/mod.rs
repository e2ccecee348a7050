//! The map as the player sees it: tiles, people, pictures and weather.

mod painter;

pub use painter::Painter;
