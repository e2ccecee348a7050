//! What can be wrong with a sound file.

use std::ops::Range;

/// One problem in a sound file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SoundError {
    /// What is wrong.
    pub message: String,
    /// A likely fix.
    pub help: Option<String>,
    /// The offending bytes of an MML file, counted from the start of the file.
    pub span: Option<Range<usize>>,
}

impl SoundError {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: Some(help.into()), span: None }
    }

    pub(crate) fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    pub(crate) fn too_long() -> Self {
        Self::new(
            format!("the sound is longer than the limit of {} minutes", crate::limits::MINUTES),
            "shorten it: music loops by itself",
        )
    }
}
