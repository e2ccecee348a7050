//! Reads TOML so that every problem is reported at its place, not only the first.

mod fields;
mod outline;
mod parse;
mod tables;
mod value;

pub use fields::Fields;
pub(crate) use outline::Outliner;
pub use outline::{Outline, Wanted};
pub use parse::{Node, parse};
pub use tables::Tables;
pub use value::Value;
