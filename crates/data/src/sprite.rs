//! Character sheets: the `[sprites.NAME]` rows, and the PNGs in `art/characters/` that have no row.

use yusha_gfx::{Flip, Rect};

use crate::tiles::{Tile, art_unit, pair, undeclared_art};
use crate::toml::{Fields, Tables, Value};
use crate::{Art, Diagnostic, Dir, GameData, Id, Kind, Loader, Spot, Table};

const FOLDER: &str = "art/characters";

/// How someone or something on a map looks.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub art: Id<Art>,
    /// The tile size that it is drawn for, if it should grow with larger tiles.
    pub unit: Option<i32>,
    /// How far its feet are above the bottom of its cell, in its own pixels.
    pub lift: i32,
    /// How far its middle is to the right of its cell's, in its own pixels.
    pub shift: i32,
    /// Whether it is a thing, which bushes do not hide.
    pub object: bool,
    /// Whether a shadow is drawn under its feet.
    pub shadow: bool,
    /// The frames of a walk, by column. One round takes two steps.
    pub cycle: Vec<u8>,
    /// The column of the frame in which it stands still.
    pub stand: u8,
    /// The first frame of each direction, and whether it is mirrored.
    rows: [(Rect, bool); 8],
}

impl Kind for Sprite {
    const NAME: &'static str = "sprite";
    const MAY_BE_SPARE: bool = true;
}

/// How a sheet is cut up.
struct Cut {
    frames: i32,
    /// The direction of each row.
    rows: Vec<Dir>,
    /// Whether the second half of the rows lies to the right of the first, as WOLF has it.
    folded: bool,
    /// Which of a sheet's eight characters it is, from 0.
    character: Option<i32>,
}

impl Cut {
    fn new(frames: i32, rows: &[Dir]) -> Self {
        Self { frames, rows: rows.to_vec(), folded: false, character: None }
    }

    /// The frames across and down of one character.
    fn block(&self) -> (i32, i32) {
        let rows = self.rows.len() as i32;
        if self.folded { (self.frames * 2, rows / 2) } else { (self.frames, rows) }
    }

    /// The frames across and down of the whole picture.
    fn grid(&self) -> (i32, i32) {
        let (across, down) = self.block();
        if self.character.is_some() { (across * 4, down * 2) } else { (across, down) }
    }

    fn divides(&self, area: Rect) -> bool {
        let (across, down) = self.grid();
        area.w % across == 0 && area.h % down == 0
    }

    fn sprite(&self, art: Id<Art>, area: Rect, unit: Option<i32>) -> Sprite {
        let ((across, down), (columns, rows)) = (self.block(), self.grid());
        let (w, h) = (area.w / columns, area.h / rows);
        let character = self.character.unwrap_or(0);
        let first = |row: i32| {
            let x = character % 4 * across + row / down * self.frames;
            Rect::new(area.x + x * w, area.y + (character / 4 * down + row % down) * h, w, h)
        };
        let drawn =
            |dir: Dir| self.rows.iter().position(|&row| row == dir).map(|i| first(i as i32));
        let or_mirrored = |dir: Dir| {
            let (x, y) = dir.delta();
            let mirrored = || Some((drawn(Dir::from_delta(-x, y)?)?, true));
            drawn(dir).map(|frame| (frame, false)).or_else(mirrored)
        };
        let rows = Dir::WORDS.map(|(_, dir)| {
            let sideways = || or_mirrored(dir.parts()?.0);
            or_mirrored(dir).or_else(sideways).unwrap_or((first(0), false))
        });
        // Three and five frames swing to and fro about the middle one; other counts go round.
        let last = self.frames as u8 - 1;
        let swings = matches!(self.frames, 3 | 5);
        let (cycle, stand) = match swings {
            true => {
                let middle = last / 2;
                ((0..middle).rev().chain(1..=last).chain((middle..last).rev()).collect(), middle)
            }
            false => ((1..=last).chain([0]).collect(), 0),
        };
        Sprite { art, unit, lift: 0, shift: 0, object: false, shadow: false, cycle, stand, rows }
    }
}

impl Sprite {
    /// The pixels of one frame, and how they are mirrored.
    pub fn frame(&self, facing: Dir, column: u8) -> (Rect, Flip) {
        let (first, mirrored) = self.rows[facing as usize];
        let flip = if mirrored { Flip::HORIZONTAL } else { Flip::NONE };
        (first.offset(i32::from(column) * first.w, 0), flip)
    }

    pub(crate) fn declare(tables: &Tables) {
        tables.declare::<Self>("sprites");
        for (id, path) in Self::without_rows(tables) {
            tables.loader().declare::<Self>(&id, &Spot::file(path));
        }
    }

    pub(crate) fn read_all(tables: &Tables, tiles: &Table<Tile>) -> Table<Self> {
        // Errors stop the game, so what stands in for a broken sprite is never drawn.
        let broken = || Cut::new(1, &[Dir::Down]).sprite(Id::new(0), Rect::default(), None);
        let mut sprites =
            tables.read("sprites", |row| Self::read(row, tiles).unwrap_or_else(broken));
        for (id, path) in Self::without_rows(tables) {
            let (loader, next) = (tables.loader(), Id::<Self>::new(sprites.len()));
            let sprite = loader.for_row(next, || Self::from_picture(loader, path));
            sprites.insert(&id, sprite.unwrap_or_else(broken));
        }
        sprites
    }

    fn without_rows<'a>(tables: &Tables<'a>) -> Vec<(String, &'a str)> {
        undeclared_art(tables.loader(), FOLDER, tables.rows("sprites").into_iter().map(Value::key))
    }

    /// A 3x4 sheet or, if the picture cannot be one, a still.
    fn from_picture(loader: &Loader, path: &str) -> Option<Self> {
        /// No character is this small, so such a picture is one frame.
        const TINY_FRAME: i32 = 8;
        let art = loader.art_at(path, &Spot::file(path))?;
        let (width, height) = loader.art_size(art);
        let (whole, walking) = (Rect::new(0, 0, width, height), Cut::new(3, &Dir::STRAIGHT));
        let walks = walking.divides(whole) && width / 3 >= TINY_FRAME && height / 4 >= TINY_FRAME;
        let cut = if walks { walking } else { Cut::new(1, &[Dir::Down]) };
        let object = !walks || path.contains('!');
        let unit = art_unit(loader, art);
        // A game's own sheets often have their shadows painted in; the stock ones do not.
        Some(Self { object, shadow: !object && unit.is_some(), ..cut.sprite(art, whole, unit) })
    }

    fn read(row: &Fields, tiles: &Table<Tile>) -> Option<Self> {
        let loader = row.loader();
        let (image, tile) = (row.get("image"), row.get("tile"));
        let still = row.get("still").flag().unwrap_or(tile.is_present());
        let cut = read_cut(row, still);
        let column = |value: Value| value.whole(0..=cut.frames as u8 - 1);
        let cycle: Vec<u8> = row.get("cycle").list().filter_map(column).collect();
        let stand = column(row.get("stand"));
        let (at, size) = (pair(row.get("at"), 0..=32_768), pair(row.get("frame"), 1..=1024));
        let (lift, object) = (row.get("lift").whole(-256..=256), row.get("object").flag());
        let (object, shadow) = (object.unwrap_or(still), row.get("shadow").flag());

        let sprite = if tile.is_present() {
            let named = &tiles[tile.id()?];
            let strip = named.strip();
            let strip = strip.or_else(|| tile.reject("this tile has no picture", "use another"))?;
            let mut block = strip.block(0, 0);
            if strip.edges.is_some() {
                (block.w, block.h) = (strip.unit, strip.unit);
            }
            // A stamp lies as it would if its letter were on the event's cell.
            let (right, below) = named.overhang();
            let (shift, lift) =
                (right * strip.unit + (strip.unit - block.w) / 2, -below * strip.unit);
            Self { shift, lift, ..cut.sprite(strip.art, block, Some(strip.unit)) }
        } else {
            let art = match image.is_present() {
                true => image.art(FOLDER),
                false => loader.art(FOLDER, row.key(), row.spot()),
            }?;
            cut.sprite(art, area(row, &cut, art, at, size)?, art_unit(loader, art))
        };
        Some(Self {
            lift: lift.unwrap_or(sprite.lift),
            object,
            shadow: shadow.unwrap_or(!object && sprite.unit.is_some()),
            stand: stand.unwrap_or(sprite.stand),
            cycle: if cycle.is_empty() { sprite.cycle } else { cycle },
            ..sprite
        })
    }
}

impl GameData {
    /// The sprite that a save names, unless it is gone or an export has left its picture out.
    pub fn recall_sprite(&self, key: &str) -> Option<Id<Sprite>> {
        self.sprites.recall(key).filter(|&id| !self.assets.is_left_out(self.sprites[id].art))
    }
}

fn read_cut(row: &Fields, still: bool) -> Cut {
    let frames = row.get("frames").whole(1..=64).unwrap_or(if still { 1 } else { 3 });
    let listed: Vec<Dir> =
        row.get("rows").list().take(8).filter_map(|v| v.word(&Dir::WORDS)).collect();
    let directions = row.get("directions");
    let count = directions.whole(1..=8).and_then(|count| match count {
        1 | 4 | 8 => Some(count),
        _ => directions.reject("`directions` must be 1, 4 or 8", "for others, list the `rows`"),
    });
    let usual = Dir::WORDS.map(|(_, dir)| dir);
    let usual = &usual[..count.unwrap_or(if still { 1 } else { 4 })];
    Cut {
        folded: listed.is_empty() && count == Some(8),
        character: row.get("character").whole(1..=8).map(|number| number - 1),
        ..Cut::new(frames, if listed.is_empty() { usual } else { &listed })
    }
}

/// The part of the picture that `cut` divides.
fn area(
    row: &Fields,
    cut: &Cut,
    art: Id<Art>,
    at: Option<(i32, i32)>,
    frame: Option<(i32, i32)>,
) -> Option<Rect> {
    let ((width, height), (across, down)) = (row.loader().art_size(art), cut.grid());
    let (x, y) = at.unwrap_or((0, 0));
    let (w, h) = frame.map_or((width - x, height - y), |(w, h)| (w * across, h * down));
    let area = Rect::new(x, y, w, h);
    if !area.is_empty() && cut.divides(area) && area.right() <= width && area.bottom() <= height {
        return Some(area);
    }
    let message = format!(
        "a picture of {width}x{height} px does not hold {across} frames across by {down} down"
    );
    let help = "correct `frames`, `directions` or `frame`, or resize the picture";
    row.loader().report(Diagnostic::error("bad-sheet", row.spot(), message).help(help));
    None
}
