//! Tests of decoding, drawing and text.

mod codec;
mod drawing;
mod text;
