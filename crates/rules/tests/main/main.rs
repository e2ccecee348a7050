//! The rules, through `World`.

mod battle;
mod design;
mod dungeons;
mod events;
mod minigames;
mod fixtures;
mod party;
mod rig;
mod saves;
mod scripts;
mod stagecraft;
mod updates;
mod walking;
