//! The deterministic rules of a Yusha game: field, scripts, party, battle and saves.
