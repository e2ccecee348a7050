//! The rules, through `World`.

mod battle;
mod design;
mod dungeons;
mod events;
mod fixtures;
mod minigames;
mod party;
mod rig;
mod saves;
mod scripts;
mod stagecraft;
mod updated_scenes;
mod updates;
mod walking;
