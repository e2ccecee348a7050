//! Turns a game into something to hand to players: a pack, a program or a web page.

mod contents;
pub mod desktop;
mod engine;
mod relink;
mod squeeze;
pub mod web;
mod windows;

pub(crate) use self::contents::FoundByName;

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use atomic_write_file::AtomicWriteFile;
use yusha_data::files::{FileError, Files, Owner, PackWriter, has_extension};
use yusha_data::{Diagnostic, GameData};
use yusha_gfx::Font;

use self::contents::Contents;

/// The name, in a pack and beside it, of the author's credits and the third-party notices.
pub const CREDITS: &str = "credits.txt";
/// The licences of the engine and of the libraries in it. `cargo xtask notices` writes them.
const NOTICES: &str = include_str!("notices.txt");
/// Opens the part of them that a page does not need.
const DESKTOP_ONLY: &str = "On the desktop it also contains these.";

/// Why an export failed. Nothing that was there before has been harmed.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("`{0}` {1}")]
    Read(String, FileError),
    #[error("`{0}` goes into the credits, and is not UTF-8 text; save it again as UTF-8")]
    Encoding(String),
    #[error("`{}` cannot be written: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("`{}` is there already and is not from an export; choose another folder", .0.display())]
    InTheWay(PathBuf),
    #[error("the player is not {0} of Yusha {v}; take it from that release", v = env!("CARGO_PKG_VERSION"))]
    WrongPlayer(&'static str),
    #[error("the player is a damaged Windows program ({0}); download it again")]
    Windows(String),
}

type Result<T = ()> = std::result::Result<T, ExportError>;

/// A game that has no errors, and the files that it can use.
pub struct Export {
    pub game: Arc<GameData>,
    files: Arc<dyn Files>,
    contents: Contents,
}

impl Export {
    /// Loads a game and decodes its pictures and sounds. There is no export if that finds an error.
    pub fn prepare(files: Arc<dyn Files>) -> (Option<Self>, Vec<Diagnostic>) {
        let (loaded, contents) = Contents::load(&files);
        let is_sound = GameData::load_with(files.clone(), yusha_data::Care::Decode);
        let game = is_sound.game.and(loaded.game);
        (game.map(|game| Self { game, files, contents }), is_sound.diagnostics)
    }

    /// How many of the game's own pictures and sounds are left out as unused.
    pub fn unused(&self) -> usize {
        self.contents.unused.iter().filter(|(owner, _)| *owner == Owner::Game).count()
    }

    /// Writes `ID.pack` into `folder`, and gives its path.
    pub fn pack(&self, folder: &Path) -> Result<PathBuf> {
        let path = folder.join(format!("{}.pack", self.game.settings.id));
        self.save_pack(&path, &[])?;
        Ok(path)
    }

    /// Writes a file that is `program` and then the whole game, over nothing but an earlier export.
    fn save_pack(&self, path: &Path, program: &[u8]) -> Result {
        let is_foreign = |file| {
            use yusha_data::files::{Pack, PackError};
            matches!(Pack::open(file), Err(PackError::NotAPack | PackError::Unreadable(_)))
        };
        if fs::File::open(path).is_ok_and(is_foreign) {
            return Err(ExportError::InTheWay(path.to_owned()));
        }
        save_with(path, |file| {
            file.write_all(program).map_err(writing(path))?;
            let mut pack = PackWriter::new(file).map_err(writing(path))?;
            self.fill(&mut pack, |pack, owner, name, bytes| {
                pack.add(owner, name, bytes).map_err(writing(path))
            })?;
            pack.add(Owner::Stock, CREDITS, self.credits(NOTICES)?.as_bytes())
                .map_err(writing(path))?;
            pack.finish().map(drop).map_err(writing(path))
        })
    }

    /// Has `add` put each file that the game can use into the pack, and notes the others there.
    fn fill<W: Write>(
        &self,
        pack: &mut PackWriter<W>,
        mut add: impl FnMut(&mut PackWriter<W>, Owner, &str, &[u8]) -> Result,
    ) -> Result {
        for (owner, path) in &self.contents.used {
            add(pack, *owner, path, &self.read(*owner, path)?)?;
        }
        let assets = &self.game.assets;
        for (owner, path) in &self.contents.unused {
            pack.leave_out(
                *owner,
                path,
                assets.art.find(path).map_or((1, 1), |art| assets.size(art)),
            );
        }
        Ok(())
    }

    fn read(&self, owner: Owner, path: &str) -> Result<Arc<[u8]>> {
        let layer = self.files.stock().filter(|_| owner == Owner::Stock).unwrap_or(&self.files);
        layer.read(path).map_err(|error| ExportError::Read(path.to_owned(), error))
    }

    /// The game's name, the author's credits and licences, and then the engine's.
    fn credits(&self, notices: &str) -> Result<String> {
        let settings = &self.game.settings;
        let heading = [&settings.title, &settings.version, &settings.author].map(String::as_str);
        let mut parts = vec![heading.join("\n").replace("\n\n", "\n")];
        for (owner, path) in self.contents.used.iter().filter(|(_, path)| is_credits(path)) {
            let (text, false) = yusha_data::decode(&self.read(*owner, path)?) else {
                return Err(ExportError::Encoding(path.clone()));
            };
            parts.push(match owner {
                Owner::Game => format!("{path}\n\n{text}"),
                Owner::Stock => format!("Yusha's stock art, sound and text\n\n{text}"),
            });
        }
        parts.extend([Font::NOTICE, notices].map(str::to_owned));
        let parts: Vec<&str> = parts.iter().map(|part| part.trim()).collect();
        // The mark tells browsers and Notepad that this is UTF-8.
        Ok(format!("\u{feff}{}\n", parts.join(&format!("\n\n{}\n\n", "=".repeat(78)))))
    }

    /// Puts the credits beside the export, over nothing but those of an earlier one.
    fn save_credits(&self, folder: &Path, notices: &str) -> Result {
        let path = folder.join(CREDITS);
        if path.exists() && !fs::read(&path).is_ok_and(|bytes| is_exported_credits(&bytes)) {
            return Err(ExportError::InTheWay(path));
        }
        save(&path, self.credits(notices)?.as_bytes())
    }
}

/// Whether a file, in any folder, is one of credits or a licence.
fn is_credits(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let starts = ["credits", "license", "licence", "copying", "notice", "attribution"];
    starts.iter().any(|start| name.starts_with(start))
        && (!name.contains('.') || has_extension(&name, &["txt", "md"]))
}

fn is_exported_credits(bytes: &[u8]) -> bool {
    yusha_data::decode(bytes).0.contains(Font::NOTICE.trim())
}

fn writing(path: &Path) -> impl Fn(io::Error) -> ExportError {
    move |error| ExportError::Write(path.to_owned(), error)
}

fn save(path: &Path, bytes: &[u8]) -> Result {
    save_with(path, |file| file.write_all(bytes).map_err(writing(path)))
}

/// Replaces a file wholly or not at all.
fn save_with(path: &Path, write: impl FnOnce(&mut BufWriter<AtomicWriteFile>) -> Result) -> Result {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(writing(path))?;
    let mut file = BufWriter::new(AtomicWriteFile::open(path).map_err(writing(path))?);
    write(&mut file)?;
    file.into_inner()
        .map_err(io::Error::from)
        .and_then(AtomicWriteFile::commit)
        .map_err(writing(path))
}
