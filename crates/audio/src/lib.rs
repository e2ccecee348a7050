//! Decoders, a chiptune synth and a mixer for Yusha.
