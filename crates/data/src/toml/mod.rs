//! Reads TOML so that every problem is reported at its place, not only the first.

mod fields;
mod parse;
mod tables;
mod value;

pub use fields::Fields;
pub use parse::{Node, parse};
pub use tables::Tables;
pub use value::Value;
