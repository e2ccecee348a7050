//! The interface, tested as a player meets it. `YUSHA_BLESS=1` refreshes the screenshots.

mod field;
mod messages;
mod player;
