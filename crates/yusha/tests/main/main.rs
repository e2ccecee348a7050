//! The `yusha` command, run as its users run it.

#[cfg(feature = "browser")]
mod browser;
#[cfg(feature = "corpus")]
mod corpus;
