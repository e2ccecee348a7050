//! The `yusha` command, run as its users run it.

#[cfg(feature = "corpus")]
mod corpus;
