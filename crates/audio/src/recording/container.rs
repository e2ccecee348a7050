//! Tells sound formats apart by their content, and finds files that are cut off.

use crate::SoundError;

/// A format that can be played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Container {
    Ogg,
    Mp3,
    Wav,
}

impl Container {
    /// Goes by content first, since renaming a file is a common try at converting it.
    pub(super) fn of(file_name: &str, bytes: &[u8]) -> Result<Self, SoundError> {
        let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|b| b.starts_with(mark));
        let foreign = |format: &str, help: String| {
            let message = format!("this is {format}; Yusha plays Ogg Vorbis, MP3, WAV and MML");
            Err(SoundError::new(message, help))
        };
        let convert = |format| foreign(format, conversion(file_name));
        let extension = file_name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        match bytes {
            [] => Err(SoundError::new("the file is empty", "copy, download or export it again")),
            _ if has(0, b"OggS") && has(28, b"OpusHead") => convert("Opus"),
            _ if has(0, b"OggS") && has(28, b"\x7fFLAC") => convert("FLAC"),
            _ if has(0, b"OggS") => Ok(Self::Ogg),
            _ if has(0, b"MThd") || has(8, b"RMID") => foreign(
                "MIDI",
                "record it to Ogg Vorbis with a MIDI player such as FluidSynth or MuseScore".into(),
            ),
            _ if has(0, b"RIFF") => Ok(Self::Wav),
            _ if has(0, b"fLaC") => convert("FLAC"),
            _ if has(4, b"ftyp") => convert("M4A (AAC)"),
            _ if has(0, b"FORM") => convert("AIFF"),
            _ if has(0, b"\x30\x26\xb2\x75") => convert("WMA"),
            _ if has(0, b"RPGMV") => {
                foreign("an encrypted RPG Maker file", "use the project's original file".into())
            }
            [0xff, 0xf1 | 0xf9, ..] => convert("AAC"),
            [0xff, 0xe0..=0xff, ..] => Ok(Self::Mp3),
            // MP3 has no signature, and may start with a tag or padding.
            _ if extension == "mp3" || has(0, b"ID3") => Ok(Self::Mp3),
            _ => convert("not a known sound format"),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Ogg => "Ogg Vorbis",
            Self::Mp3 => "MP3",
            Self::Wav => "WAV",
        }
    }

    /// Whether the file ends in the middle of a page or of its samples.
    pub(super) fn is_cut_off(self, bytes: &[u8]) -> bool {
        /// Programs that write to a pipe cannot know the size, and state one above this.
        const UNKNOWN_SIZE: usize = 0x7fff_0000;
        match self {
            Self::Ogg => !ogg_pages_are_whole(bytes),
            Self::Wav => wav_chunk(bytes, b"data")
                .is_none_or(|(size, rest)| size > rest.len() && size < UNKNOWN_SIZE),
            Self::Mp3 => false,
        }
    }
}

/// Advice on turning any sound file into one that plays.
pub(super) fn conversion(file_name: &str) -> String {
    let name = file_name.rsplit('/').next().unwrap_or(file_name);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let suffix = if name.to_ascii_lowercase().ends_with(".ogg") { "-vorbis" } else { "" };
    format!(
        "export it as Ogg Vorbis from Audacity, or run: \
         ffmpeg -i \"{name}\" -c:a libvorbis \"{stem}{suffix}.ogg\""
    )
}

fn ogg_pages_are_whole(mut rest: &[u8]) -> bool {
    const HEADER: usize = 27;
    const LAST_PAGE: u8 = 4;
    let mut ended = false;
    while rest.starts_with(b"OggS") {
        let Some(&count) = rest.get(HEADER - 1) else { return false };
        let Some(segments) = rest.get(HEADER..HEADER + usize::from(count)) else { return false };
        let body: usize = segments.iter().map(|&size| usize::from(size)).sum();
        ended = rest[5] & LAST_PAGE != 0;
        let Some(after) = rest.get(HEADER + segments.len() + body..) else { return false };
        rest = after;
    }
    // Some encoders never mark the last page, and some taggers append bytes after it.
    ended || rest.is_empty() || rest.len() > HEADER
}

/// The stated size of a chunk, and everything after its header.
pub(super) fn wav_chunk<'a>(bytes: &'a [u8], id: &[u8; 4]) -> Option<(usize, &'a [u8])> {
    let mut rest = bytes.strip_prefix(b"RIFF")?.get(8..)?;
    loop {
        let (size, body) = (word(rest, 4)? as usize, rest.get(8..)?);
        if rest.starts_with(id) {
            return Some((size, body));
        }
        rest = body.get(size.checked_add(size % 2)?..)?;
    }
}

pub(super) fn word(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}
