//! Tests of the audio crate. Each listens to the samples that come out of a mixer.

mod listen;
mod mixer;
mod mml;
mod mml_errors;
mod recordings;
mod stock;
