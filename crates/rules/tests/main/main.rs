//! The rules, through `World`.

mod dungeons;
mod events;
mod rig;
mod saves;
mod scripts;
mod stagecraft;
mod updates;
mod walking;
