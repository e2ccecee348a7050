//! How each file is made.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use yusha_audio::Sound;
use yusha_data::tileset::Plan;
use yusha_gfx::{Canvas, Color, Image, Rect, Tone};

use super::{Source, StandIn};
use crate::maps::Autotiles;
use crate::project::Project;

/// A rest, as text for the synth.
const SILENCE: &str = "# A stand-in. Put the real sound here, under the same name.\nr1\n";

pub enum Recipe {
    Copy(Source),
    /// A part of a picture, with its colours turned by a hue. What lies outside it is clear.
    Cut(Source, Rect, i32),
    /// Pictures laid over each other, about the middle of a picture of this size.
    Stack(Vec<Source>, (i32, i32)),
    /// RPG Maker's window: its background in a tone, under its frame.
    Window(Source, [i32; 3]),
    Autotiles(Result<Source, StandIn>, Autotiles),
    StandIn(StandIn),
    /// The path of an Ogg file, or else silence.
    Sound(Option<String>),
}

impl Recipe {
    /// A copy of a picture, or else its stand-in.
    pub fn copy(source: Option<Source>, stand_in: StandIn) -> Self {
        source.map_or(Self::StandIn(stand_in), Self::Copy)
    }
}

pub struct Made {
    pub bytes: Arc<[u8]>,
    /// What to add to the path.
    pub extension: &'static str,
    /// A file of the project's that turned out to be unusable, and why.
    pub trouble: Option<(String, String)>,
}

/// Follows recipes, on any thread. What several of them share is worked out once.
pub struct Kitchen<'a> {
    project: &'a Project,
    sheets: HashMap<&'a str, OnceLock<Result<Image, String>>>,
    stand_ins: HashMap<&'a StandIn, OnceLock<Arc<[u8]>>>,
}

impl<'a> Kitchen<'a> {
    pub fn new(project: &'a Project, recipes: impl Iterator<Item = &'a Recipe>) -> Self {
        let mut kitchen = Self { project, sheets: HashMap::new(), stand_ins: HashMap::new() };
        for recipe in recipes {
            match recipe {
                Recipe::Cut(source, ..) => {
                    drop(kitchen.sheets.insert(&source.path, OnceLock::new()))
                }
                Recipe::StandIn(stand_in) => {
                    drop(kitchen.stand_ins.insert(stand_in, OnceLock::new()))
                }
                _ => {}
            }
        }
        kitchen
    }

    pub fn make(&self, recipe: &Recipe) -> Made {
        let mut trouble = None;
        let mut or_stand_in = |source: &Source, image: Result<Image, String>| {
            image.unwrap_or_else(|why| {
                trouble = Some((
                    source.path.clone(),
                    format!("cannot be used ({why}), so it has a stand-in"),
                ));
                StandIn::Picture(source.size.0, source.size.1).draw()
            })
        };
        let png = |image: Image| image.to_png_quickly().into();
        let bytes = match recipe {
            Recipe::Sound(path) => return self.sound(path.as_deref()),
            Recipe::StandIn(stand_in) => {
                self.stand_ins[stand_in].get_or_init(|| stand_in.draw().to_png().into()).clone()
            }
            Recipe::Copy(source) => match self.project.bytes(&source.path) {
                Ok(bytes) => bytes,
                Err(why) => png(or_stand_in(source, Err(why))),
            },
            Recipe::Cut(source, part, hue) => {
                let mut canvas = Canvas::new(part.w, part.h);
                match self.sheets[source.path.as_str()].get_or_init(|| self.decode(source)) {
                    Ok(sheet) => canvas.draw(sheet, -part.x, -part.y),
                    Err(why) => canvas.draw(&or_stand_in(source, Err(why.clone())), 0, 0),
                }
                png(canvas.into_image().hue_turned(*hue))
            }
            Recipe::Stack(sources, (width, height)) => {
                let mut canvas = Canvas::new(*width, *height);
                for source in sources {
                    let image = or_stand_in(source, self.decode(source));
                    canvas.draw(&image, (width - image.width()) / 2, (height - image.height()) / 2);
                }
                png(canvas.into_image())
            }
            Recipe::Window(source, tone) => {
                png(window(&or_stand_in(source, self.decode(source)), *tone))
            }
            Recipe::Autotiles(source, autotiles) => {
                let sheet = match source {
                    Ok(source) => or_stand_in(source, self.decode(source)),
                    Err(stand_in) => stand_in.draw(),
                };
                let blocks = autotiles.blocks(&sheet);
                png(Plan::new(&blocks, autotiles.size).map_or(sheet.clone(), |plan| plan.image()))
            }
        };
        Made { bytes, extension: "", trouble }
    }

    fn decode(&self, source: &Source) -> Result<Image, String> {
        Image::decode(&self.project.bytes(&source.path)?).map_err(|error| error.to_string())
    }

    fn sound(&self, path: Option<&str>) -> Made {
        let silence =
            |trouble| Made { bytes: SILENCE.as_bytes().into(), extension: ".mml", trouble };
        let Some(path) = path else { return silence(None) };
        let playable =
            self.project.bytes(path).and_then(|bytes| match Sound::load(path, bytes.clone()) {
                Ok(_) => Ok(bytes),
                Err(errors) => Err(errors.into_iter().map(|error| error.message).collect()),
            });
        match playable {
            Ok(bytes) => Made { bytes, extension: ".ogg", trouble: None },
            Err(why) => {
                silence(Some((path.into(), format!("cannot be played ({why}), so it is silent"))))
            }
        }
    }
}

/// A skin's middle is stretched, so the frame's own middle, which holds arrows, is left out.
fn window(sheet: &Image, [red, green, blue]: [i32; 3]) -> Image {
    const SIDE: i32 = 96;
    const EDGE: i32 = 24;
    let mut canvas = Canvas::new(SIDE, SIDE);
    let [red, green, blue] = [red, green, blue].map(|part| part.clamp(-255, 255) as i16);
    let background =
        sheet.part(Rect::new(0, 0, SIDE, SIDE)).tone(Tone { red, green, blue, ..Tone::default() });
    canvas.draw_scaled(background.opacity(224), canvas.bounds().inset(4, 4));
    let is_edge = |x, y| !Rect::new(0, 0, SIDE, SIDE).inset(EDGE, EDGE).contains(x, y);
    let frame = Image::from_fn(SIDE, SIDE, |x, y| {
        if is_edge(x, y) { sheet.color_at(SIDE + x, y) } else { Color::CLEAR }
    });
    canvas.draw(&frame, 0, 0);
    canvas.into_image()
}
