//! The rules, through `World`.

mod events;
mod rig;
mod saves;
mod scripts;
mod walking;
