//! A static folder that plays the game in a browser, and the same as a zip for itch.io.
//!
//! Everything but `index.html` and the credits is named by a hash of its bytes, so a browser's
//! cache can never mix two versions.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;
use yusha_data::files::{Owner, PackWriter, has_extension};
use zip::write::SimpleFileOptions;

use super::squeeze::{Palette, bare_translation, compressed, in_streams};
use super::{
    CREDITS, DESKTOP_ONLY, Export, ExportError, NOTICES, Result, engine, save, save_with, writing,
};

const INDEX: &str = "index.html";
/// Holds all else, and is the export's to tidy.
const DATA: &str = "yusha-data";
/// Bytes of the game's own pictures and sounds that are downloaded before the title screen.
const UP_FRONT: usize = 512 << 10;
/// How many times its size one of those pictures may take in the page's memory, to download smaller.
const MOST_SWELLING: usize = 16;
const ICON_SIDE: i32 = 192;

/// The engine for browsers, and the page that runs it.
pub struct Runtime<'a> {
    pub wasm: &'a [u8],
    /// What the wasm holds if it is of this version.
    pub stamp: &'a str,
    /// The text of `index.html`, with a `{{name}}` for each thing that the game decides.
    pub template: &'a str,
    /// Scripts and styles, by file name.
    pub page: &'a [(&'a str, &'a str)],
}

/// Writes the site and `ID.zip` into `folder`, and gives the zip's path.
pub fn write(export: &Export, runtime: &Runtime, folder: &Path) -> Result<PathBuf> {
    let is_stamped = memchr::memmem::find(runtime.wasm, runtime.stamp.as_bytes()).is_some();
    if !runtime.wasm.starts_with(b"\0asm") || !is_stamped {
        return Err(ExportError::WrongPlayer("the web runtime"));
    }
    let wasm = engine::trimmed(runtime.wasm, export)?;
    let (index, zip) =
        (folder.join(INDEX), folder.join(format!("{}.zip", export.game.settings.id)));
    let is_earlier_export = fs::read_to_string(&index).is_ok_and(|page| page.contains(DATA));
    if let Some(taken) = [&index, &zip].into_iter().find(|path| path.exists() && !is_earlier_export)
    {
        return Err(ExportError::InTheWay(taken.clone()));
    }
    export.save_credits(folder, NOTICES.split(DESKTOP_ONLY).next().unwrap_or(NOTICES))?;

    let mut site = Site { folder, names: BTreeSet::from([INDEX.into(), CREDITS.into()]) };
    let on_demand = on_demand(export)?;
    let stock = export.contents.used.iter().filter(|(owner, _)| *owner == Owner::Stock);
    let palette = Palette::of(stock.filter_map(|(owner, path)| export.read(*owner, path).ok()));
    let mut pack = PackWriter::new(Vec::new()).map_err(writing(folder))?.without_deflating();
    export.fill(&mut pack, |pack, owner, path, bytes| {
        if on_demand.contains(path) {
            let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
            pack.add_apart(path, bytes, &site.add(&extension, bytes)?);
            return Ok(());
        }
        let smaller = match owner {
            Owner::Stock => palette.loosened(bytes, usize::MAX),
            Owner::Game => bare_translation(&export.game, path)
                .or_else(|| palette.loosened(bytes, bytes.len() * MOST_SWELLING)),
        };
        pack.add(owner, path, smaller.as_deref().unwrap_or(bytes)).map_err(writing(folder))
    })?;
    let pack = pack.finish().and_then(|pack| compressed(&pack)).map_err(writing(folder))?;
    let [front, back] = in_streams(&wasm);
    let (front, back) = rayon::join(|| compressed(&front), || compressed(&back));
    let (front, back) = (front.map_err(writing(folder))?, back.map_err(writing(folder))?);
    let scripts = format!("{DATA}/{:016x}", xxh3_64(format!("{:?}", runtime.page).as_bytes()));
    for (name, text) in runtime.page {
        site.add_as(format!("{scripts}/{name}"), text.as_bytes())?;
    }

    let settings = &export.game.settings;
    let values = [
        ("front", site.add("bin", &front)?),
        ("back", site.add("bin", &back)?),
        ("pack", site.add("bin", &pack)?),
        ("icon", site.add("png", &yusha_ui::icon(&export.game, ICON_SIDE).to_png())?),
        ("bytes", (front.len() + back.len() + pack.len()).to_string()),
        ("scripts", scripts),
        ("credits", CREDITS.into()),
        ("id", settings.id.clone()),
        ("title", settings.title.clone()),
        ("author", settings.author.clone()),
        ("version", settings.version.clone()),
        ("language", settings.language.clone()),
        ("width", settings.screen_width.to_string()),
        ("height", settings.screen_height.to_string()),
    ];
    let wording = export.game.words.wording(&settings.language);
    let value = |name: &str| match values.iter().find(|value| value.0 == name) {
        Some((_, value)) => Some(value.as_str()),
        None => wording.get(name),
    };
    save(&index, fill(runtime.template, value).as_bytes())?;
    site.tidy(DATA).map_err(writing(folder))?;
    save_with(&zip, |file| site.zip(file).map_err(writing(&zip)))?;
    Ok(zip)
}

/// The pictures and recordings that are fetched when they are first needed: all but the smallest.
fn on_demand(export: &Export) -> Result<BTreeSet<&str>> {
    let (assets, mut sized) = (&export.game.assets, Vec::new());
    for (_, path) in export.contents.used.iter().filter(|(owner, _)| *owner == Owner::Game) {
        // The theme is read from the window skin's pixels while the game loads.
        let can_wait =
            assets.art.find(path).is_some_and(|art| Some(art) != export.game.theme.window)
                || assets.audio.find(path).is_some() && !has_extension(path, &["mml"]);
        if can_wait {
            sized.push((export.read(Owner::Game, path)?.len(), path.as_str()));
        }
    }
    sized.sort_unstable();
    let mut total = 0;
    let late = sized.into_iter().skip_while(|(size, _)| {
        total += size;
        total <= UP_FRONT
    });
    Ok(late.map(|(_, path)| path).collect())
}

/// Puts each value in as text: none is read again, and none can open a tag or close an attribute.
fn fill<'a>(template: &str, value: impl Fn(&str) -> Option<&'a str>) -> String {
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for (name, after) in pieces.filter_map(|piece| piece.split_once("}}")) {
        page += &maud::html! { (value(name).unwrap_or(name)) }.into_string();
        page += after;
    }
    page
}

/// The files of this export, by their paths inside `folder`.
struct Site<'a> {
    folder: &'a Path,
    names: BTreeSet<String>,
}

impl Site<'_> {
    fn add(&mut self, extension: &str, bytes: &[u8]) -> Result<String> {
        self.add_as(format!("{DATA}/{:016x}.{extension}", xxh3_64(bytes)), bytes)
    }

    fn add_as(&mut self, name: String, bytes: &[u8]) -> Result<String> {
        save(&self.folder.join(&name), bytes)?;
        self.names.insert(name.clone());
        Ok(name)
    }

    /// Removes what earlier exports named by a hash and this one does not use.
    fn tidy(&self, inside: &str) -> io::Result<()> {
        for entry in fs::read_dir(self.folder.join(inside))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let hash = name.split('.').next().unwrap_or_default();
            let is_hashed = hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
            let path = format!("{inside}/{name}");
            if is_hashed && !self.names.iter().any(|used| used.starts_with(&path)) {
                let remove =
                    if entry.file_type()?.is_dir() { fs::remove_dir_all } else { fs::remove_file };
                remove(entry.path())?;
            }
        }
        Ok(())
    }

    fn zip(&self, file: impl Write + io::Seek) -> io::Result<()> {
        let mut zip = zip::ZipWriter::new(file);
        for name in &self.names {
            let method = match has_extension(name, &["bin", "png", "jpg", "jpeg", "ogg", "mp3"]) {
                true => zip::CompressionMethod::Stored,
                false => zip::CompressionMethod::Deflated,
            };
            zip.start_file(name, SimpleFileOptions::default().compression_method(method))?;
            io::copy(&mut fs::File::open(self.folder.join(name))?, &mut zip)?;
        }
        Ok(zip.finish().map(drop)?)
    }
}
