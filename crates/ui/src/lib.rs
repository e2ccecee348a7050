//! What a Yusha player sees and presses: screens, widgets and text mode.

pub mod field;
mod layout;
mod look;
mod model;
mod pen;
pub mod prose;
mod widgets;

pub use layout::Layout;
pub use look::{GAP, ICON, Look, MARGIN, PADDING, POINTER};
pub use model::{Entry, Model, Row};
pub use pen::Pen;
pub use widgets::Page;
