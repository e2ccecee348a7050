//! A game's pictures and sounds: named while loading, decoded when first needed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use yusha_audio::Sound;
use yusha_gfx::{Color, Image};

use crate::examination::Examination;
use crate::files::{FileError, Files, has_extension, stem_path};
use crate::kept::Kept;
use crate::script::EFFECT_FRAME_TICKS;
use crate::{Animation, Diagnostic, Id, Loader, Source, Spot, Table};

const ART_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg"];
/// Listed so that naming one gives "not a PNG or JPEG" rather than "does not exist".
const FOREIGN_ART_EXTENSIONS: &[&str] = &["bmp", "gif", "webp", "psd", "tga", "aseprite"];

/// Pixels of decoded pictures that are kept in case they are drawn again: 64 MiB.
const IDLE_PIXELS: usize = 1 << 24;

/// One picture file.
#[derive(Default)]
pub struct Art {
    /// Set once a file has named it: `None` inside if it is damaged.
    size: OnceLock<Option<(i32, i32)>>,
    /// Shown while the file is being downloaded.
    blank: Mutex<Option<Arc<Image>>>,
    stock: OnceLock<bool>,
    /// Set for an effect that is made of cels, and has no file of its own.
    animation: Option<Animation>,
}

/// One sound file.
#[derive(Default)]
pub struct Audio {
    /// Set once a file has named it.
    sound: OnceLock<bool>,
}

/// Every picture and sound that a game could use. Their keys are their paths.
pub struct Assets {
    files: Arc<dyn Files>,
    pub art: Table<Art>,
    pub audio: Table<Audio>,
    /// Paths by their stem, such as `art/faces/mira`.
    stems: BTreeMap<String, String>,
    kept: Mutex<Kept>,
}

impl Assets {
    pub(crate) fn new(files: Arc<dyn Files>, paths: &[String]) -> Self {
        let (art, audio, stems, kept) = Default::default();
        let mut assets = Self { files, art, audio, stems, kept };
        // Playable formats come last and win, as RPG Maker games keep an .m4a beside each .ogg.
        for extensions in [FOREIGN_ART_EXTENSIONS, ART_EXTENSIONS] {
            for path in
                paths.iter().filter(|p| p.starts_with("art/") && has_extension(p, extensions))
            {
                assets.art.insert(path, Art::default());
                assets.stems.insert(stem_path(path).to_owned(), path.clone());
            }
        }
        for extensions in [yusha_audio::FOREIGN_EXTENSIONS, yusha_audio::EXTENSIONS] {
            for path in
                paths.iter().filter(|p| p.starts_with("audio/") && has_extension(p, extensions))
            {
                assets.audio.insert(path, Audio::default());
                assets.stems.insert(stem_path(path).to_owned(), path.clone());
            }
        }
        assets
    }

    pub(crate) fn add_animation(&mut self, name: &str, animation: Animation) {
        // As a strip of one-pixel frames, it is measured like any other effect.
        let size = Some((animation.frame_count().max(1) as i32, 1)).into();
        let stem = format!("art/effects/{name}");
        self.art.insert(&stem, Art { size, animation: Some(animation), ..Art::default() });
        self.stems.insert(stem.clone(), stem);
    }

    /// The cels of an effect, unless it is a strip.
    pub fn animation(&self, effect: Id<Art>) -> Option<&Animation> {
        self.art[effect].animation.as_ref()
    }

    /// How many frames an effect or a balloon has. Those of a strip are square, and side by side.
    pub fn frames(&self, effect: Id<Art>) -> u32 {
        let strip = || (self.image(effect).width() / self.image(effect).height().max(1)) as usize;
        self.animation(effect).map_or_else(strip, Animation::frame_count).max(1) as u32
    }

    /// How long an effect lasts.
    pub fn effect_ticks(&self, effect: Id<Art>) -> u32 {
        self.frames(effect) * EFFECT_FRAME_TICKS
    }

    /// The picture `name` in a folder such as `art/faces`, if the game or the stock set has one.
    pub fn find_art(&self, folder: &str, name: &str) -> Option<Id<Art>> {
        self.art.find(self.stems.get(&format!("{folder}/{name}"))?)
    }

    /// The sound `name` in a folder such as `audio/music`, if the game or the stock set has one.
    pub fn find_audio(&self, folder: &str, name: &str) -> Option<Id<Audio>> {
        self.audio.find(self.stems.get(&format!("{folder}/{name}"))?)
    }

    /// The pixels. A file that broke after the game was loaded is one clear pixel, and one that is
    /// being downloaded is clear, at its true size, until it is here.
    pub fn image(&self, id: Id<Art>) -> Arc<Image> {
        let clear = |(w, h)| Image::filled(w, h, Color::CLEAR);
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(image) = kept.get(id) {
            return image;
        }
        let mut blank = self.art[id].blank.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(size) = self.awaited(self.art.key(id)) {
            return blank.get_or_insert_with(|| clear(size).into()).clone();
        }
        *blank = None;
        kept.add(id, self.decode(id).unwrap_or_else(|_| clear((1, 1))), IDLE_PIXELS)
    }

    /// Whether a sound is being downloaded. Asking sends for it.
    pub fn is_on_its_way(&self, id: Id<Audio>) -> bool {
        self.awaited(self.audio.key(id)).is_some()
    }

    /// Whether an export has kept nothing of a picture but its name and size.
    pub(crate) fn is_left_out(&self, id: Id<Art>) -> bool {
        let path = self.art.key(id);
        self.files.vouched(path).is_some()
            && matches!(self.files.read(path), Err(FileError::Unreadable(_)))
    }

    fn awaited(&self, path: &str) -> Option<(i32, i32)> {
        self.files.vouched(path).filter(|_| matches!(self.files.read(path), Err(FileError::NotYet)))
    }

    /// The width and height of a picture that a file names, without decoding it.
    pub fn size(&self, id: Id<Art>) -> (i32, i32) {
        self.art[id].size.get().copied().flatten().unwrap_or((1, 1))
    }

    /// The paths of the pictures and sounds that files have named so far.
    pub(crate) fn named(&self) -> impl Iterator<Item = String> {
        let art = self
            .art
            .iter()
            .filter(|(_, art)| art.size.get().is_some())
            .map(|(id, _)| self.art.key(id));
        let audio = self.audio.iter().filter(|(_, audio)| audio.sound.get().is_some());
        art.chain(audio.map(|(id, _)| self.audio.key(id))).map(str::to_owned)
    }

    /// Whether a picture comes from the stock set, and not from the game.
    pub(crate) fn is_stock(&self, id: Id<Art>) -> bool {
        *self.art[id].stock.get_or_init(|| self.files.is_stock(self.art.key(id)))
    }

    /// The pixels, decoded afresh and not kept.
    pub fn decode(&self, id: Id<Art>) -> Result<Image, String> {
        let bytes = self.files.read(self.art.key(id)).map_err(|error| error.to_string())?;
        Image::decode(&bytes).map_err(|error| error.to_string())
    }

    /// The sound, read afresh: music is too large to keep.
    pub fn sound(&self, id: Id<Audio>) -> Option<Sound> {
        let path = self.audio.key(id);
        Sound::load(path, self.files.read(path).ok()?).ok()
    }
}

fn bad_image(path: &str, why: &str) -> Diagnostic {
    Diagnostic::error("bad-image", &Spot::file(path), format!("`{path}` cannot be used: {why}"))
}

impl Loader {
    /// Sets the spare cores to what [`Loader::examine_assets`] will want to know.
    pub(crate) fn begin_examining(&mut self) {
        let (assets, files) = (self.assets.get_mut(), &self.files);
        let art = assets.art.keys().filter(|path| has_extension(path, ART_EXTENSIONS));
        let audio = assets.audio.keys().filter(|path| has_extension(path, yusha_audio::EXTENSIONS));
        let own = art.chain(audio).filter(|it| !files.is_stock(it) && files.vouched(it).is_none());
        self.examination = Some(Examination::begin(files.clone(), own.map(str::to_owned)));
    }

    /// For a picture or a sound that is known to be flawless, its size in pixels.
    fn vouched(&self, path: &str) -> Option<(i32, i32)> {
        self.files.vouched(path).or_else(|| self.examination.as_ref()?.passed(path))
    }

    /// Decodes the pictures that files name, and the others that `also` picks by path, to find
    /// damage that a header does not show.
    pub(crate) fn examine_art(&self, also: fn(&str) -> bool) {
        let assets = self.assets.borrow();
        for (path, (id, art)) in assets.art.keys().zip(assets.art.iter()) {
            if art.size.get().map_or_else(|| also(path), Option::is_some)
                && assets.animation(id).is_none()
                && !assets.is_stock(id)
                && self.vouched(path).is_none()
                && let Err(why) = assets.decode(id)
            {
                self.report(bad_image(path, &why));
            }
        }
    }

    /// Decodes every picture and opens every sound of the game's own. The interface finds some by their names
    /// alone, so those that no file names count too.
    pub(crate) fn examine_assets(&self) {
        self.examination.iter().for_each(|examination| examination.finish());
        self.examine_art(|path| has_extension(path, ART_EXTENSIONS));
        let assets = self.assets.borrow();
        for (path, (_, audio)) in assets.audio.keys().zip(assets.audio.iter()) {
            if has_extension(path, yusha_audio::EXTENSIONS) && !self.files.is_stock(path) {
                audio.sound.get_or_init(|| self.check_sound(path, &Spot::file(path)));
            }
        }
    }

    /// The picture `name` in a folder such as `art/faces`. The extension may be left out.
    pub fn art(&self, folder: &str, name: &str, spot: &Spot) -> Option<Id<Art>> {
        self.art_at(&self.asset_path(folder, name, spot)?, spot)
    }

    /// Like [`Loader::art`], but a picture that does not exist is no error.
    pub fn art_if_any(&self, folder: &str, name: &str) -> Option<Id<Art>> {
        let path = self.assets.borrow().stems.get(&format!("{folder}/{name}"))?.clone();
        self.art_at(&path, &Spot::file(&path))
    }

    /// The picture at a resolved path, anywhere in the game.
    pub fn art_at(&self, path: &str, spot: &Spot) -> Option<Id<Art>> {
        self.mentions.borrow_mut().file(path);
        let known = self.assets.borrow().art.find(path);
        if let Some(id) = known
            && let Some(size) = self.assets.borrow().art[id].size.get()
        {
            return size.map(|_| id);
        }
        let size = match self.vouched(path) {
            Some(size) => Some(size),
            None => Image::measure(&self.bytes(path, spot)?)
                .map_err(|error| self.report(bad_image(path, &error.to_string())))
                .ok(),
        };
        let id =
            self.assets.borrow_mut().art.insert(path, Art { size: size.into(), ..Art::default() });
        size.map(|_| id)
    }

    /// The width and height of a picture that this loader gave out.
    pub fn art_size(&self, id: Id<Art>) -> (i32, i32) {
        self.assets.borrow().size(id)
    }

    /// The sound `name` in a folder such as `audio/music`. The extension may be left out.
    pub fn audio(&self, folder: &str, name: &str, spot: &Spot) -> Option<Id<Audio>> {
        let path = self.asset_path(folder, name, spot)?;
        let assets = self.assets.borrow();
        let id = assets.audio.find(&path)?;
        self.mentions.borrow_mut().file(&path);
        assets.audio[id].sound.get_or_init(|| self.check_sound(&path, spot)).then_some(id)
    }

    /// Like [`Loader::audio`], but a sound that does not exist is no error.
    pub fn audio_if_any(&self, folder: &str, name: &str) -> Option<Id<Audio>> {
        self.assets.borrow().find_audio(folder, name)?;
        self.audio(folder, name, &Spot::file("game.toml"))
    }

    fn check_sound(&self, path: &str, spot: &Spot) -> bool {
        if self.vouched(path).is_some() {
            return true;
        }
        let Some(bytes) = self.bytes(path, spot) else { return false };
        let Err(errors) = Sound::load(path, bytes.clone()) else { return true };
        let source = Source::new(path, String::from_utf8_lossy(&bytes).into_owned());
        for error in errors {
            let spot = error.span.map_or_else(|| Spot::file(path), |span| source.at(span));
            self.report(Diagnostic {
                help: error.help,
                ..Diagnostic::error("bad-sound", &spot, error.message)
            });
        }
        false
    }

    fn asset_path(&self, folder: &str, name: &str, spot: &Spot) -> Option<String> {
        let prefix = format!("{folder}/");
        let wanted = self.resolve_from(&prefix, name, spot)?;
        let assets = self.assets.borrow();
        let root = folder.split('/').next().unwrap_or(folder);
        if wanted.split('/').next() == Some(root) {
            if assets.art.find(&wanted).is_some() || assets.audio.find(&wanted).is_some() {
                return Some(wanted);
            }
            if let Some(path) = assets.stems.get(&wanted) {
                return Some(path.clone());
            }
        }
        if !self.report.is_full(&spot.source.path) {
            let known = assets.stems.keys().filter_map(|stem| stem.strip_prefix(&prefix));
            let problem = Diagnostic::error(
                "missing-file",
                spot,
                format!("there is no `{name}` in {prefix}"),
            );
            self.report(
                problem
                    .help(format!("add the file to {prefix}, or correct the name"))
                    .suggest(crate::files::stem_path(name), known),
            );
        }
        None
    }
}
