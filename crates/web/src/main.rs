//! The wasm runtime. It is a program, and not a library, so that `cargo install` can build it.

#![cfg_attr(target_family = "wasm", no_main)]

#[cfg(target_family = "wasm")]
mod exports;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    eprintln!("This runs in a browser. `yusha install-web` builds it for one.");
    std::process::ExitCode::FAILURE
}
