//! Writes a pack, a file at a time.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use xxhash_rust::xxh3::Xxh3;
use yusha_gfx::Image;

use super::{Content, Entry, FORMAT, MAGIC, Owner, Trailer};
use crate::files::has_extension;

/// Formats that deflating cannot shrink.
const COMPRESSED: &[&str] = &["png", "jpg", "jpeg", "ogg", "mp3"];

/// A pack being written. The same files in the same order give the same bytes.
pub struct PackWriter<W> {
    out: W,
    entries: Vec<Entry>,
    written: u64,
    hash: Xxh3,
    deflates: bool,
}

impl<W: Write> PackWriter<W> {
    /// Starts a pack after whatever `out` already holds.
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(MAGIC)?;
        Ok(Self { out, entries: Vec::new(), written: 0, hash: Xxh3::new(), deflates: true })
    }

    /// For a pack that will be compressed as a whole.
    pub fn without_deflating(self) -> Self {
        Self { deflates: false, ..self }
    }

    pub fn add(&mut self, owner: Owner, path: &str, bytes: &[u8]) -> io::Result<()> {
        let deflated = (self.deflates && !has_extension(path, COMPRESSED))
            .then(|| deflate(bytes, Compression::default()))
            .transpose()?;
        let stored = deflated.as_deref().filter(|fewer| fewer.len() < bytes.len()).unwrap_or(bytes);
        let content = Content::Packed { stored: stored.len() as u64, size: bytes.len() as u64 };
        self.entries.push(Entry(owner, path.to_owned(), content));
        self.write(stored)
    }

    /// Notes a picture or a sound of the game's that the caller has put at `address`.
    pub fn add_apart(&mut self, path: &str, bytes: &[u8], address: &str) {
        let picture = Image::measure(bytes).unwrap_or((1, 1));
        let content = Content::Apart { address: Some(address.to_owned()), picture };
        self.entries.push(Entry(Owner::Game, path.to_owned(), content));
    }

    /// Notes a picture or a sound that the game never uses. Loading may still measure the picture.
    pub fn leave_out(&mut self, owner: Owner, path: &str, picture: (i32, i32)) {
        let content = Content::Apart { address: None, picture };
        self.entries.push(Entry(owner, path.to_owned(), content));
    }

    pub fn finish(mut self) -> io::Result<W> {
        let level = if self.deflates { Compression::default() } else { Compression::none() };
        let (files, index) = (self.written, deflate(&serde_json::to_vec(&self.entries)?, level)?);
        self.write(&index)?;
        let (index, checksum) = (index.len() as u64, self.hash.digest());
        self.out.write_all(&Trailer { files, index, checksum, format: FORMAT }.to_bytes())?;
        Ok(self.out)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.written += bytes.len() as u64;
        self.hash.update(bytes);
        self.out.write_all(bytes)
    }
}

fn deflate(bytes: &[u8], level: Compression) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), level);
    encoder.write_all(bytes)?;
    encoder.finish()
}
