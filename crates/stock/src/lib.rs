//! Yusha's stock art, sound and interface text, and the sample game.

/// Files by their path inside a game folder, sorted by path.
pub type Bundle = &'static [(&'static str, &'static [u8])];

/// What every game can use without shipping it. A game's own file of the same path wins.
pub static ASSETS: Bundle = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// The game that `yusha` plays when it is given none.
pub static SAMPLE: Bundle = include!(concat!(env!("OUT_DIR"), "/sample.rs"));

/// What `yusha new` writes: the files of `all/`, and those of one language's folder.
pub static STARTER: Bundle = include!(concat!(env!("OUT_DIR"), "/starter.rs"));
