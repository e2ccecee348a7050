//! Characters, faces, icons and the other pictures. An empty name is RPG Maker's "(None)".

use serde_json::Value;
use yusha_gfx::Rect;

use super::{Recipe, Source, StandIn};
use crate::job::Job;
use crate::json::Json;
use crate::toml::{Row, list};

/// The stock balloons that are nearest RPG Maker's, in its order.
const BALLOONS: [&str; 10] = [
    "surprise", "question", "music", "heart", "anger", "sweat", "anger", "silence", "idea", "sleep",
];
/// Pixels that RPG Maker draws people above the bottom of their cell.
const LIFT: i32 = 6;

fn given(name: &str) -> Option<&str> {
    Some(name).filter(|name| !name.is_empty())
}

impl Job<'_> {
    /// The project's window skin in a tone.
    pub fn window(&mut self, tone: &serde_json::Value) -> String {
        let parts =
            |tone: &serde_json::Value| [0, 1, 2].map(|part| tone[part].int().clamp(-255, 255));
        let Some(source) = self.source("system", "Window") else { return "usual".into() };
        let (tone, usual) = (parts(tone), parts(&self.project.system["windowTone"]));
        let name = if tone == usual { "Window" } else { "Toned_window" };
        self.art("windows", &format!("{tone:?}"), name, |_| Recipe::Window(source, tone))
    }

    /// One character of a sheet. `pattern` is the column in which it stands.
    pub fn sprite(&mut self, name: &str, index: i32, pattern: i32) -> Option<String> {
        let file = given(name)?.rsplit('/').next()?;
        let signs = &file[..file.len() - file.trim_start_matches(['!', '$']).len()];
        let (is_alone, pattern) =
            (signs.contains('$'), if (0..3).contains(&pattern) { pattern } else { 1 });
        let (across, down) = if is_alone { (3, 4) } else { (12, 8) };
        let fits = |source: &Source| {
            (1..=1024).contains(&(source.size.0 / across))
                && (1..=1024).contains(&(source.size.1 / down))
        };
        let (source, tile) =
            (self.source("characters", name).filter(fits), self.project.tile_size());
        let recipe = Recipe::copy(source.clone(), StandIn::Walkers(tile, (across, down)));
        let image = self.art("characters", name, name, |_| recipe);

        let character =
            if is_alone { String::new() } else { format!("_{}", index.clamp(0, 7) + 1) };
        let wanted = format!("{image}{character}{}", ["_a", "", "_c"][pattern as usize]);
        let add_row = |job: &mut Self, id: &str| {
            let mut row = Row::default();
            row.text("image", &image).unless(
                "character",
                if is_alone { 0 } else { index.clamp(0, 7) + 1 },
                0,
            );
            if let Some((w, h)) =
                source.map(|source| source.size).filter(|(w, h)| w % across + h % down > 0)
            {
                row.set("frame", list([w / across, h / down]));
            }
            row.unless("stand", pattern, 1);
            if signs.contains('!') {
                row.set("object", true)
            } else {
                row.set("lift", LIFT)
            };
            job.append("data/sprites.toml", &row.under(&format!("sprites.{id}")));
        };
        if wanted != image {
            return Some(self.asset("characters", &format!("/{wanted}"), &wanted, add_row));
        }
        // The one character of a sheet has the sheet's own name.
        self.asset("rows", &image, "row", |job, _| add_row(job, &image));
        Some(image)
    }

    pub fn sprite_or_blank(&mut self, name: &str, index: i32) -> String {
        let blank = |job: &mut Self| {
            job.art("characters", "", "blank", |_| Recipe::StandIn(StandIn::Blank))
        };
        self.sprite(name, index, 1).unwrap_or_else(|| blank(self))
    }

    /// An event that looks like a tile of sheets B to E.
    pub fn tile_sprite(&mut self, tileset: &Value, tile: i32) -> Option<String> {
        let (slot, size) = (5 + tile / 256, self.project.tile_size());
        given(tileset["tilesetNames"].at(slot).text()).filter(|_| tile < 1024)?;
        let sheet = crate::maps::plain_sheet(self, tileset, slot);
        let (column, row) = crate::maps::cell_of(tile);
        let wanted = format!("{sheet}_{}", tile % 256);
        Some(self.asset("characters", &format!("//{wanted}"), &wanted, |job, id| {
            let mut sprite = Row::default();
            sprite.text("image", &format!("../tilesets/{sheet}")).set("still", true);
            sprite.set("at", list([column * size, row * size])).set("frame", list([size, size]));
            job.append("data/sprites.toml", &sprite.under(&format!("sprites.{id}")));
        }))
    }

    /// One square of a sheet that has `across` of them in a row.
    fn square(&mut self, sheet: (&str, &str), index: i32, across: i32, side: i32) -> Recipe {
        let index = index.clamp(0, 99_999);
        let part = Rect::new(index % across * side, index / across * side, side, side);
        let stand_in = Recipe::StandIn(StandIn::Picture(side, side));
        self.source(sheet.0, sheet.1).map_or(stand_in, |source| Recipe::Cut(source, part, 0))
    }

    fn size_of(&self, key: &str, usual: i32) -> i32 {
        Some(self.project.system[key].int())
            .filter(|size| (8..=512).contains(size))
            .unwrap_or(usual)
    }

    pub fn face_size(&self) -> i32 {
        self.size_of("faceSize", 144)
    }

    pub fn face(&mut self, name: &str, index: i32) -> Option<String> {
        let wanted = format!("{}_{}", given(name)?, index.max(0) + 1);
        Some(self.art("faces", &wanted, &wanted, |job| {
            job.square(("faces", name), index, 4, job.face_size())
        }))
    }

    pub fn icon(&mut self, index: i32) -> Option<String> {
        let wanted = Some(format!("icon_{index}")).filter(|_| index > 0)?;
        let side = self.size_of("iconSize", 32);
        Some(self.art("icons", &wanted, &wanted, |job| {
            job.square(("system", "IconSet"), index, 16, side)
        }))
    }

    /// Balloons are counted from 1.
    pub fn balloon(&mut self, number: i32) -> String {
        let row = number.clamp(1, 99) - 1;
        let stock = BALLOONS.get(row as usize).copied();
        let Some(source) = self.source("system", "Balloon") else {
            return stock.unwrap_or(BALLOONS[0]).into();
        };
        let wanted = if row == 6 {
            "cobweb".into()
        } else {
            stock.map_or(format!("balloon_{number}"), str::to_owned)
        };
        self.art("balloons", &wanted, &wanted, |_| {
            Recipe::Cut(source, Rect::new(0, row * 48, 384, 48), 0)
        })
    }

    fn whole(
        &mut self,
        folder: &'static str,
        from: &str,
        name: &str,
        stand_in: StandIn,
    ) -> Option<String> {
        Some(
            self.art(folder, given(name)?, name, |job| {
                Recipe::copy(job.source(from, name), stand_in)
            }),
        )
    }

    pub fn picture(&mut self, name: &str) -> Option<String> {
        self.whole("pictures", "pictures", name, StandIn::Picture(96, 96))
    }

    pub fn parallax(&mut self, name: &str) -> Option<String> {
        let stand_in = StandIn::Ground((96, 96), vec![(Rect::new(0, 0, 96, 96), 0x10)]);
        self.whole("parallaxes", "parallaxes", name, stand_in)
    }

    pub fn enemy(&mut self, name: &str) -> Option<String> {
        let from = if self.project.system["optSideView"].on() { "sv_enemies" } else { "enemies" };
        self.whole("enemies", from, name, StandIn::Picture(120, 120))
    }

    /// A hero's side-view sheet, if the game shows any.
    pub fn battler(&mut self, name: &str) -> Option<String> {
        let name = if self.project.system["optSideView"].on() { name } else { "" };
        self.whole("battlers", "sv_actors", name, StandIn::Walkers(64, (9, 6)))
    }

    /// A sheet of an animation's cels.
    pub fn cels(&mut self, name: &str, hue: i32) -> String {
        let Some(source) = given(name).and_then(|name| self.source("animations", name)) else {
            return self.art("cels", "", "stand_in", |_| Recipe::StandIn(StandIn::Burst(192)));
        };
        let (whole, wanted) =
            (Rect::new(0, 0, source.size.0, source.size.1), format!("{name}_{hue}"));
        match hue {
            0 => self.art("cels", name, name, |_| Recipe::Copy(source)),
            _ => self.art("cels", &wanted, &wanted, |_| Recipe::Cut(source, whole, hue)),
        }
    }

    /// Two layers as one picture that fills the screen. `None` if neither is there.
    fn layered(&mut self, folder: &'static str, from: &str, names: [&str; 2]) -> Option<String> {
        let layers = (1..)
            .zip(names)
            .filter_map(|(layer, name)| self.source(&format!("{from}{layer}"), given(name)?));
        let sources = Some(layers.collect::<Vec<_>>()).filter(|sources| !sources.is_empty())?;
        let wanted = if names[0] == names[1] { names[0].to_owned() } else { names.join(" ") };
        let ((width, height), (w, h)) = (self.project.screen(), sources[0].size);
        let recipe = match &sources[..] {
            [only] if w <= width || h <= height => Recipe::Copy(only.clone()),
            _ if w < width || h < height => Recipe::Stack(sources, (w, h)),
            _ => Recipe::Stack(sources, (width, height)),
        };
        Some(self.art(folder, &format!("{from}/{}", names.join("/")), &wanted, |_| recipe))
    }

    pub fn backdrop(&mut self, floor: &str, wall: &str) -> Option<String> {
        self.layered("backdrops", "battlebacks", [floor, wall])
    }

    pub fn title_picture(&mut self, back: &str, frame: &str) -> Option<String> {
        self.layered("pictures", "titles", [back, frame])
    }
}
