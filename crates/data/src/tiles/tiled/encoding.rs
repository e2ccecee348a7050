//! The tile numbers of a layer, from any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::{Element, reject};
use crate::Loader;

const HELP: &str = "restore the file, or open it in Tiled and save it again";

/// The `count` numbers in `holder`, which is `data` itself or one of its chunks.
pub(super) fn decode(
    loader: &Loader,
    data: &Element,
    holder: &Element,
    count: usize,
) -> Option<Vec<u32>> {
    // One past the count is enough to know that there are too many, however many that is.
    let numbers = match data.get("encoding").unwrap_or("csv") {
        "csv" => csv(&holder.text, count + 1),
        "base64" => base64(&holder.text, data.get("compression").unwrap_or_default(), count + 1),
        other => Err(format!("`{other}` is not an encoding")),
    };
    let numbers = numbers.and_then(|numbers| match numbers.len() {
        found if found < count => Err(format!("it has {found} cells, not {count}")),
        found if found > count => Err(format!("it has more than its {count} cells")),
        _ => Ok(numbers),
    });
    numbers.map_or_else(
        |why| reject(loader, &holder.spot, format!("this layer is damaged: {why}"), HELP),
        Some,
    )
}

fn csv(text: &str, most: usize) -> Result<Vec<u32>, String> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let number =
        |word: &str| word.parse().map_err(|_| format!("`{word:.20}` is not a tile's number"));
    words.take(most).map(number).collect()
}

fn base64(text: &str, compression: &str, most: usize) -> Result<Vec<u32>, String> {
    let letters: Vec<u8> =
        text.bytes().filter(|&b| !b.is_ascii_whitespace() && b != b'=').collect();
    let packed = STANDARD_NO_PAD.decode(letters).map_err(|_| "it is not base64".to_owned())?;
    let broken = |error: &dyn std::fmt::Display| format!("it is not {compression} ({error})");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" | "gzip" if packed.starts_with(b"\x1f\x8b") => Box::new(GzDecoder::new(&packed[..])),
        "zlib" | "gzip" => Box::new(ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|error| broken(&error))?),
        other => return Err(format!("`{other}` is not a compression")),
    };
    let mut bytes = Vec::new();
    reader.take(4 * most as u64).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number)).collect())
}
