//! The interface, tested as a player meets it. `YUSHA_BLESS=1` refreshes the screenshots.

mod battle;
mod contrast;
mod controls;
mod design;
mod downloads;
mod field;
mod first_person;
mod flashing;
mod fonts;
mod languages;
mod menus;
mod messages;
mod minigames;
mod party;
mod party_pictures;
mod player;
mod pointing;
mod realm;
mod saves;
mod screenshots;
mod settings;
mod suspending;
mod text_mode;
mod theme;
mod town;
mod working;
