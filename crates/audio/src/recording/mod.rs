//! Ogg Vorbis, MP3 and WAV files: checked when loaded, decoded while they play.

mod contain;
mod container;
mod decoder;
mod loop_points;
mod tape;

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use crate::{SoundError, limits};
use contain::contain;
use container::Container;
use decoder::Decoder;
pub(crate) use tape::Tape;

/// Frames by which the headers of whole MP3 files overstate their length.
const MP3_SLACK: u64 = 2 * 1152;

/// A file that is known to open, with what its headers say.
pub(crate) struct Recording {
    bytes: Arc<[u8]>,
    container: Container,
    rate: u32,
    frames: u64,
    /// The frames that are played again and again.
    cycle: Range<u64>,
}

impl Recording {
    pub(crate) fn check(file_name: &str, bytes: Arc<[u8]>) -> Result<Self, SoundError> {
        let container = Container::of(file_name, &bytes)?;
        if container.is_cut_off(&bytes) {
            return Err(cut_off());
        }
        contain(|| Self::read_headers(file_name, bytes, container))
            .unwrap_or_else(|| Err(damaged(file_name, container, "it cannot be decoded")))
    }

    fn read_headers(
        file_name: &str,
        bytes: Arc<[u8]>,
        container: Container,
    ) -> Result<Self, SoundError> {
        let mut decoder = Decoder::open(bytes.clone(), container)
            .map_err(|e| damaged(file_name, container, e))?;
        let rate = decoder.rate();
        if !limits::SAMPLE_RATES.contains(&rate) {
            let (least, most) = limits::SAMPLE_RATES.into_inner();
            let message = format!("the sample rate, {rate} Hz, is not from {least} to {most} Hz");
            return Err(SoundError::new(message, "export it again at 44100 or 48000 Hz"));
        }
        let metadata = decoder.metadata();
        let stated = decoder.stated_frames();
        if decoder.next(&mut Vec::new()).is_none() {
            return Err(damaged(file_name, container, "it holds no sound"));
        }
        let frames = match (container, stated) {
            (Container::Ogg, Some(stated)) => stated,
            (Container::Mp3, Some(stated)) if decoder.count_frames() + MP3_SLACK < stated => {
                return Err(cut_off());
            }
            (Container::Mp3, Some(stated)) => stated,
            // Only counting finds the length of an MP3 without a header, or of a piped WAV.
            _ => decoder.count_frames(),
        };
        decoder.close();
        if frames / u64::from(rate) >= u64::from(limits::MINUTES) * 60 {
            return Err(SoundError::too_long());
        }
        let cycle = loop_points::find(&bytes, metadata)?.unwrap_or(0..frames);
        if cycle.start >= frames {
            return Err(SoundError::new(
                format!("the loop starts at sample {}, but there are only {frames}", cycle.start),
                "correct LOOPSTART; it counts samples, so it changes with the sample rate",
            ));
        }
        // Tags often overshoot by a few samples, and other players forgive that.
        let cycle = cycle.start..cycle.end.min(frames);
        Ok(Self { bytes, container, rate, frames, cycle })
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }
}

fn damaged(file_name: &str, container: Container, cause: impl Display) -> SoundError {
    SoundError::new(
        format!("the {} file is damaged or of an unusual kind ({cause})", container.name()),
        container::conversion(file_name),
    )
}

fn cut_off() -> SoundError {
    SoundError::new("the file is cut off before its end", "copy, download or export it again")
}
