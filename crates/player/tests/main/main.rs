//! The native shell, where it can be tested without a display.

mod killing;
