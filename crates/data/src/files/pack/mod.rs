//! A whole game in one file, which may stand alone or follow a program.
//!
//! A pack is [`MAGIC`], the bytes of each file, a deflated JSON index of [`Entry`]s, and a
//! [`Trailer`]. It is read from its end, so whatever lies before it does not matter.

mod writer;

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use flate2::read::DeflateDecoder;
use serde::{Deserialize, Serialize};
pub use writer::PackWriter;
use xxhash_rust::xxh3::Xxh3;

use super::{FileError, Files, Layered};
use crate::limits;

const MAGIC: &[u8; 8] = b"YushaPak";
const FORMAT: u64 = 1;

/// Whose a packed file is. A game's own files hide the stock ones, as they do in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Owner {
    Game,
    Stock,
}

#[derive(Serialize, Deserialize)]
struct Entry(Owner, String, Content);

#[derive(Serialize, Deserialize)]
enum Content {
    /// `stored` bytes, which follow those of the entry before. They are deflated if fewer than `size`.
    Packed { stored: u64, size: u64 },
    /// Checked at export, and then put at `address` to be fetched, or left out as unused. Unused
    /// files keep their names so that the rest keep their numbers, which recordings hold.
    Apart { address: Option<String>, picture: (i32, i32) },
}

/// The last bytes of a pack: these numbers, little-endian, and [`MAGIC`] again.
struct Trailer {
    files: u64,
    index: u64,
    /// XXH3 of the files and the index.
    checksum: u64,
    format: u64,
}

impl Trailer {
    const BYTES: usize = 40;

    fn to_bytes(&self) -> Vec<u8> {
        let numbers = [self.files, self.index, self.checksum, self.format].map(u64::to_le_bytes);
        [numbers.as_flattened(), MAGIC].concat()
    }

    fn read(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let [files, index, checksum, format, magic] = bytes.as_chunks().0 else { return None };
        let [files, index, checksum, format] =
            [*files, *index, *checksum, *format].map(u64::from_le_bytes);
        (magic == MAGIC).then_some(Self { files, index, checksum, format })
    }
}

/// Why a pack cannot be opened. Each message continues a sentence that names the file.
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("is not a game's folder or a pack")]
    NotAPack,
    #[error("is cut off; download or export it again")]
    CutOff,
    #[error("is damaged; download or export it again")]
    Damaged,
    #[error("is in pack format {0}, and this Yusha reads format {FORMAT}; update Yusha")]
    OtherFormat(u64),
    #[error("is past the limit of {} files or {} MiB of text and WAV", limits::FILES, limits::PACK_INFLATED_BYTES >> 20)]
    TooLarge,
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// The files of one [`Owner`] in a pack. They stay on disk until they are asked for.
#[derive(Clone)]
pub struct Pack {
    source: Arc<Mutex<dyn Source>>,
    /// With the place in `source` of their bytes.
    entries: Arc<BTreeMap<(Owner, String), (u64, Content)>>,
    owner: Owner,
    start: u64,
}

impl Pack {
    /// Opens the pack at the end of `source`, and checks every byte of it.
    pub fn open(mut source: impl Read + Seek + Send + 'static) -> Result<Self, PackError> {
        let (trailer, start) = find(&mut source)?;
        let mut at = start + MAGIC.len() as u64;
        source.seek(SeekFrom::Start(at))?;
        if checksum(source.by_ref().take(trailer.files + trailer.index))? != trailer.checksum {
            return Err(PackError::Damaged);
        }

        let end = source.seek(SeekFrom::Start(at + trailer.files))?;
        let index = inflate(source.by_ref().take(trailer.index), limits::TEXT_BYTES as u64);
        let index = index.ok().and_then(|index| String::from_utf8(index).ok());
        let index = index.and_then(|index| serde_json::from_str::<Vec<Entry>>(&index).ok());
        let (mut entries, mut inflated) = (BTreeMap::new(), 0_u64);
        for Entry(owner, path, content) in index.ok_or(PackError::Damaged)? {
            let place = at;
            match content {
                _ if !stays_inside(&path) => return Err(PackError::Damaged),
                Content::Apart { address: Some(ref address), .. } if !is_address(address) => {
                    return Err(PackError::Damaged);
                }
                Content::Packed { stored, size } => {
                    at = at.saturating_add(stored);
                    inflated = inflated.saturating_add(if stored < size { size } else { 0 });
                }
                Content::Apart { picture, .. } if !is_plausible(picture) => {
                    return Err(PackError::Damaged);
                }
                Content::Apart { .. } => {}
            }
            entries.insert((owner, path), (place, content));
            if entries.len() > limits::FILES || inflated > limits::PACK_INFLATED_BYTES {
                return Err(PackError::TooLarge);
            }
        }
        if at != end {
            return Err(PackError::Damaged);
        }
        let (source, entries) = (Arc::new(Mutex::new(source)), Arc::new(entries));
        Ok(Self { source, entries, owner: Owner::Game, start })
    }

    /// How many bytes of its file come before it: those of the program that carries it.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// The game's files over the stock files that it was packed with.
    pub fn layered(self) -> Layered<Self, Self> {
        Layered { stock: Self { owner: Owner::Stock, ..self.clone() }, own: self }
    }

    /// Where a file that is fetched on demand lies, beside the page that plays the pack.
    pub fn address(&self, path: &str) -> Option<&str> {
        match self.entry(path)? {
            (_, Content::Apart { address, .. }) => address.as_deref(),
            _ => None,
        }
    }

    fn entry(&self, path: &str) -> Option<&(u64, Content)> {
        self.entries.get(&(self.owner, path.to_owned()))
    }
}

impl Files for Pack {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        let &(place, Content::Packed { stored, size }) =
            self.entry(path).ok_or(FileError::Missing)?
        else {
            return Err(FileError::Unreadable("it is not in the pack".into()));
        };
        if stored.max(size) > limits::FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        let mut bytes = vec![0; stored as usize];
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        source.seek(SeekFrom::Start(place))?;
        source.read_exact(&mut bytes)?;
        Ok(if stored < size { inflate(&bytes[..], size)? } else { bytes }.into())
    }

    fn has(&self, path: &str) -> bool {
        self.entry(path).is_some()
    }

    fn list(&self) -> Vec<String> {
        let own = self.entries.keys().filter(|(owner, _)| *owner == self.owner);
        own.map(|(_, path)| path.clone()).collect()
    }

    fn vouched(&self, path: &str) -> Option<(i32, i32)> {
        match self.entry(path)? {
            (_, Content::Apart { picture, .. }) => Some(*picture),
            _ => None,
        }
    }
}

/// The trailer of the pack that ends `source`, and where that pack starts.
fn find(source: &mut (impl Read + Seek)) -> Result<(Trailer, u64), PackError> {
    let frame = (MAGIC.len() + Trailer::BYTES) as u64;
    let length = source.seek(SeekFrom::End(0))?;
    let mut last = [0; Trailer::BYTES];
    if length >= frame {
        source.seek(SeekFrom::End(-(Trailer::BYTES as i64)))?;
        source.read_exact(&mut last)?;
    }
    let Some(trailer) = Trailer::read(&last) else {
        let mut first = Vec::new();
        source.rewind()?;
        source.take(MAGIC.len() as u64).read_to_end(&mut first)?;
        return Err(if MAGIC.starts_with(&first) {
            PackError::CutOff
        } else {
            PackError::NotAPack
        });
    };
    if trailer.format != FORMAT {
        return Err(PackError::OtherFormat(trailer.format));
    }
    let start = (length - frame).checked_sub(trailer.files.saturating_add(trailer.index));
    Ok((trailer, start.ok_or(PackError::Damaged)?))
}

fn checksum(mut bytes: impl Read) -> io::Result<u64> {
    let (mut hash, mut buffer) = (Xxh3::new(), vec![0; 1 << 16]);
    loop {
        match bytes.read(&mut buffer)? {
            0 => return Ok(hash.digest()),
            count => hash.update(&buffer[..count]),
        }
    }
}

fn inflate(deflated: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    DeflateDecoder::new(deflated).take(most).read_to_end(&mut bytes).map(|_| bytes)
}

/// Whether a folder's listing could hold this path.
fn stays_inside(path: &str) -> bool {
    path.split('/').all(|part| !matches!(part, "" | "." | ".."))
}

/// Whether a browser would look for this beside the page, and on no other site.
fn is_address(address: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "/._-".contains(c);
    stays_inside(address) && address.chars().all(is_plain)
}

/// Whether a picture of this size could have been decoded.
fn is_plausible((width, height): (i32, i32)) -> bool {
    let sides = 1..=yusha_gfx::MAX_IMAGE_SIDE as i32;
    sides.contains(&width)
        && sides.contains(&height)
        && (width * height) as usize <= yusha_gfx::MAX_IMAGE_PIXELS
}
