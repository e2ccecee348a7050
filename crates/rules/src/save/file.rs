//! A save as bytes: one line of header, then JSON.
//!
//! ```text
//! yusha-save 1 8f3a0c5d9e1b2a47
//! {"game": ...}
//! ```
//! The header holds the format's version and the XXH3 of the JSON, so damage is always noticed.

use xxhash_rust::xxh3::xxh3_64;

use super::Save;

const MAGIC: &str = "yusha-save ";
const VERSION: u32 = 1;
const LARGEST: usize = 64 << 20;

/// Why a save cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("this is not a Yusha save")]
    NotASave,
    #[error("this save is damaged: {0}")]
    Damaged(String),
    #[error("this save was made by a newer Yusha (format {0}); update the game to load it")]
    Newer(u32),
    #[error("this save belongs to another game, `{0}`")]
    OtherGame(String),
}

fn checksum(json: &str) -> String {
    format!("{:016x}", xxh3_64(json.as_bytes()))
}

impl Save {
    pub fn to_bytes(&self) -> Vec<u8> {
        let json = serde_json::to_string(self).expect("a save has only text keys");
        format!("{MAGIC}{VERSION} {}\n{json}\n", checksum(&json)).into_bytes()
    }

    /// Checks and parses a save. It needs no game, so a list of saves is quick to show.
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        let damaged = |why: &str| SaveError::Damaged(why.to_owned());
        if bytes.len() > LARGEST {
            return Err(damaged("it is larger than the limit of 64 MiB"));
        }
        // A copy that went through a text editor or a mail program is still whole.
        let (text, _) = yusha_data::decode(bytes);
        let Some(rest) = text.strip_prefix(MAGIC) else {
            return Err(if MAGIC.starts_with(text.trim_end_matches('\0')) {
                damaged("it is empty or cut off")
            } else {
                SaveError::NotASave
            });
        };
        let (header, json) = rest.split_once('\n').ok_or_else(|| damaged("it is cut off"))?;
        let mut fields = header.trim_end_matches('\r').splitn(2, ' ');
        match fields.next().and_then(|version| version.parse().ok()) {
            Some(VERSION) => {}
            Some(newer @ 2..) => return Err(SaveError::Newer(newer)),
            _ => return Err(damaged("its header is garbled")),
        }
        if fields.next() != Some(&checksum(json.trim_end())) {
            return Err(damaged("it is cut off, or has been changed"));
        }
        serde_json::from_str(json).map_err(|error| SaveError::Damaged(error.to_string()))
    }
}
