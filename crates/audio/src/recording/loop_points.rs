//! Finds where a recording loops, in each of the places that sound editors put it.

use std::io::Cursor;
use std::ops::Range;

use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::{MetadataReader, MetadataRevision};
use symphonia::default::meta::Id3v2Reader;

use super::container::{wav_chunk, word};
use crate::SoundError;

/// The frames of the loop, if the file has one. `metadata` is what the decoder found.
pub(super) fn find(
    file: &[u8],
    mut metadata: Vec<MetadataRevision>,
) -> Result<Option<Range<u64>>, SoundError> {
    let chunk = |id| wav_chunk(file, id).map(|(size, rest)| rest.get(..size).unwrap_or(rest));
    metadata.extend(chunk(b"id3 ").or(chunk(b"ID3 ")).and_then(id3));
    let comments = String::from_utf8_lossy(chunk(b"LIST").unwrap_or_default()).replace('\0', "\n");
    let text = metadata.iter().flat_map(tag_lines).collect::<String>() + &comments;
    Ok(tagged(&text.to_uppercase())?.or_else(|| sampled(chunk(b"smpl")?)))
}

fn id3(chunk: &[u8]) -> Option<MetadataRevision> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(chunk)), Default::default());
    Some(Id3v2Reader::try_new(source, Default::default()).ok()?.read_all().ok()?.revision)
}

/// Every tag as a `name=value` line.
fn tag_lines(revision: &MetadataRevision) -> impl Iterator<Item = String> {
    let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
    revision.media.tags.iter().chain(of_tracks).map(|tag| {
        // ID3 keeps the name of a custom tag in a field of its own.
        let described = tag.raw.sub_fields.iter().flatten().last();
        let name = described.map_or(tag.raw.key.clone(), |field| field.value.to_string());
        format!("{name}={}\n", tag.raw.value)
    })
}

/// Reads LOOPSTART with LOOPLENGTH or LOOPEND, as tags or inside a comment.
fn tagged(text: &str) -> Result<Option<Range<u64>>, SoundError> {
    let number = |name: &str| {
        let Some((_, rest)) = text.split_once(&format!("{name}=")) else { return Ok(None) };
        let value = rest.lines().next().and_then(|line| line.split_whitespace().next());
        value.map(str::parse::<u64>).transpose().map_err(|_| {
            SoundError::new(
                format!("the tag {name} is `{}`, not a whole number", value.unwrap_or_default()),
                format!("give it in samples, as in {name}=441000"),
            )
        })
    };
    let start = number("LOOPSTART")?;
    let from = start.unwrap_or(0);
    let end = match number("LOOPLENGTH")? {
        Some(length) => Some(from.saturating_add(length)),
        None => number("LOOPEND")?,
    };
    let end = end.filter(|&end| end > from);
    Ok((start.is_some() || end.is_some()).then(|| from..end.unwrap_or(u64::MAX)))
}

/// The first loop of a WAV file's `smpl` chunk.
fn sampled(chunk: &[u8]) -> Option<Range<u64>> {
    let (loops, first, last) = (word(chunk, 28)?, word(chunk, 44)?, word(chunk, 48)?);
    (loops > 0 && first < last).then(|| u64::from(first)..u64::from(last) + 1)
}
