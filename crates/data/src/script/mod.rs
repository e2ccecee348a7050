//! The script language: `.yusha` files in, bytecode out.

/// A compiled script. A table names a shared one by its id.
#[derive(Debug)]
pub struct Script;

impl crate::Kind for Script {
    const NAME: &'static str = "script";
}
