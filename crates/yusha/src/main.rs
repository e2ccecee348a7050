//! The `yusha` command.

fn main() {}
