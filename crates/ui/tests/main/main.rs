//! The interface, through the crate's public door.

mod field;
