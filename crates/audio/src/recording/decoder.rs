//! Turns a compressed file into stereo frames, a packet at a time, with exact seeking.

use std::cell::Cell;
use std::io::Cursor;
use std::sync::Arc;

use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, Track, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::MetadataRevision;
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

use super::Container;
use crate::Frame;

/// Frames decoded and dropped before a seek's target. A packet leans on those before it: Vorbis
/// on one block, MP3 on up to ten frames of its bit reservoir.
const RUN_UP: i64 = 16_384;
/// Bad packets in a row after which the rest of a file is given up.
const BAD_PACKETS: usize = 64;

thread_local! {
    /// Building a Vorbis codec's tables is most of the work of opening a file, and most of a game's
    /// files have the same ones.
    static SPARE: Cell<Option<Box<dyn AudioDecoder>>> = const { Cell::new(None) };
}

fn codec_for(params: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, Error> {
    let fits = |own: &AudioCodecParameters| {
        [own.codec, params.codec] == [CODEC_ID_VORBIS; 2] && own.extra_data == params.extra_data
    };
    let Some(mut spare) = SPARE.take().filter(|spare| fits(spare.codec_params())) else {
        return symphonia::default::get_codecs().make_audio_decoder(params, &Default::default());
    };
    spare.reset();
    Ok(spare)
}

pub(super) struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: Track,
    /// The stated length is only a guess from the bit rate.
    guessed_length: bool,
    /// The timestamp of the first frame that is heard, once it has been decoded.
    origin: Option<i64>,
    /// The timestamp of the next frame to give out.
    wanted: i64,
    interleaved: Vec<f32>,
}

impl Decoder {
    pub(super) fn open(bytes: Arc<[u8]>, container: Container) -> Result<Self, Error> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(&Hint::new(), source, Default::default(), Default::default())?;
        let no_track = || Error::Unsupported("no sound track");
        let track = reader.default_track(TrackType::Audio).ok_or_else(no_track)?.clone();
        let params = track.codec_params.as_ref().and_then(|p| p.audio()).ok_or_else(no_track)?;
        Ok(Self {
            codec: codec_for(params)?,
            reader,
            guessed_length: container == Container::Mp3 && track.delay.is_none(),
            track,
            origin: None,
            wanted: i64::MIN,
            interleaved: Vec::new(),
        })
    }

    /// Leaves its codec for the next file that this thread opens.
    pub(super) fn close(self) {
        SPARE.set(Some(self.codec));
    }

    pub(super) fn rate(&self) -> u32 {
        self.codec.codec_params().sample_rate.unwrap_or(0)
    }

    pub(super) fn stated_frames(&self) -> Option<u64> {
        self.track.num_frames.filter(|_| !self.guessed_length)
    }

    pub(super) fn metadata(&mut self) -> Vec<MetadataRevision> {
        let mut log = self.reader.metadata();
        let mut revisions: Vec<_> = std::iter::from_fn(|| log.pop()).collect();
        revisions.extend(log.current().cloned());
        revisions
    }

    /// Runs to the end without decoding, and gives the length with any padding.
    pub(super) fn count_frames(&mut self) -> u64 {
        let mut end = self.wanted;
        while let Some(packet) = self.packet() {
            end = end.max(packet.pts.get().saturating_add_unsigned(packet.dur.get()));
        }
        end.abs_diff(self.origin.unwrap_or(0))
    }

    /// Makes `frame` the next one given out.
    pub(super) fn seek(&mut self, frame: u64) {
        self.wanted = self.origin.unwrap_or(0).saturating_add_unsigned(frame);
        let first = self.track.start_ts;
        let early = Timestamp::new(self.wanted.saturating_sub(RUN_UP)).max(first);
        // A seek past a guessed length fails; `next` then skips there from the start.
        for ts in [early, first] {
            let to = SeekTo::Timestamp { ts, track_id: self.track.id };
            if self.reader.seek(SeekMode::Accurate, to).is_ok() {
                break;
            }
        }
        self.codec.reset();
    }

    /// Replaces `out` with at least one frame, or gives `None` at the end.
    pub(super) fn next(&mut self, out: &mut Vec<Frame>) -> Option<()> {
        let mut bad = 0;
        out.clear();
        while out.is_empty() && bad < BAD_PACKETS {
            let packet = self.packet()?;
            let start = heard_from(&packet);
            if start.saturating_add(2 * RUN_UP) < self.wanted {
                continue;
            }
            let Ok(decoded) = self.codec.decode(&packet) else {
                bad += 1;
                continue;
            };
            let (channels, frames) = (decoded.num_planes(), decoded.frames());
            if channels == 0 || frames == 0 {
                continue;
            }
            decoded.copy_to_vec_interleaved(&mut self.interleaved);
            self.origin.get_or_insert(start);
            let early = self.wanted.saturating_sub(start).clamp(0, frames as i64) as usize;
            out.extend(self.interleaved.chunks_exact(channels).skip(early).map(stereo));
            self.wanted = self.wanted.max(start.saturating_add(frames as i64));
        }
        (!out.is_empty()).then_some(())
    }

    fn packet(&mut self) -> Option<Packet> {
        loop {
            let mut packet = self.reader.next_packet().ok()??;
            if self.guessed_length {
                packet.trim_end = Duration::ZERO;
            }
            if packet.track_id == self.track.id {
                return Some(packet);
            }
        }
    }
}

fn heard_from(packet: &Packet) -> i64 {
    packet.pts.get().saturating_add_unsigned(packet.trim_start.get())
}

/// Folds any number of channels into two, and tames the NaNs that a float file can hold.
fn stereo(samples: &[f32]) -> Frame {
    let frame = match *samples {
        [left, right] => [left, right],
        _ => [samples.iter().sum::<f32>() / samples.len() as f32; 2],
    };
    frame.map(|sample| if sample.is_nan() { 0.0 } else { sample.clamp(-4.0, 4.0) })
}
