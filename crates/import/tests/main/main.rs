//! Small projects, imported, loaded and played.

#![recursion_limit = "512"]

mod assets;
mod events;
mod javascript;
mod maps;
mod rig;
mod tables;
mod untidy;
