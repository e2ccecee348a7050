//! Tilesets: one sheet cut into tiles, or a collection of pictures.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use yusha_gfx::{Flip, Rect};

use super::element::{Broken, Element, reject};
use crate::tiles::Sheet;
use crate::{Loader, Source, Spot, limits};

/// A tile's number in a map, with its flips in the top bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gid(pub u32);

impl Gid {
    /// The fourth bit turns hexagons, and is set by some versions on other maps too.
    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    pub fn flip(self) -> Flip {
        let bit = |place: u32| self.0 >> place & 1 == 1;
        Flip { horizontal: bit(31), vertical: bit(30), diagonal: bit(29) }
    }
}

/// A tileset until it is first used, and then what reading it gave.
type Unread = OnceCell<Option<Rc<Tileset>>>;

/// The tilesets of a map or a template. Each is read when a tile of it is first used, as maps
/// often keep links to tilesets that are long gone.
pub(super) struct Tilesets(Vec<(u32, Element, Unread)>);

impl Tilesets {
    /// Takes the tilesets out of a map or a template.
    pub fn take_from(loader: &Loader, owner: &mut Element) -> Self {
        let links = owner.children.extract_if(.., |child| child.name == "tileset");
        let mut links: Vec<_> = links
            .filter_map(|link| {
                Some((link.need(loader, "firstgid", 1..=u32::MAX)?, link, OnceCell::new()))
            })
            .collect();
        if let Some((_, extra, _)) = links.get(limits::TILED_FILES) {
            let message = format!("this map passes the limit of {} tilesets", limits::TILED_FILES);
            crate::tiles::report_limit(loader, &extra.spot, message);
            links.truncate(limits::TILED_FILES);
        }
        links.sort_by_key(|(first, ..)| *first);
        Self(links)
    }

    /// The tile that something at `spot` uses.
    pub fn tile(&self, loader: &Loader, gid: Gid, spot: &Spot) -> Option<SetTile<'_>> {
        const HELP: &str = "its tileset may have shrunk or been removed; repaint it in Tiled";
        let unknown = || format!("tile {} is used here, but no tileset has it", gid.number());
        let after = self.0.partition_point(|(first, ..)| *first <= gid.number());
        let Some((first, link, set)) = self.0[..after].last() else {
            return reject(loader, spot, unknown(), HELP);
        };
        let set = set.get_or_init(|| Tileset::shared(loader, link)).as_deref()?;
        let tile = SetTile::read(loader, set, gid.number() - first);
        if tile.exists() { Some(tile) } else { reject(loader, spot, unknown(), HELP) }
    }
}

pub(crate) struct Tileset {
    source: Arc<Source>,
    /// The elements that describe tiles, by the tiles' ids and sorted.
    described: Vec<(u32, Description)>,
    cut: Option<Cut>,
    pub offset: (i32, i32),
    /// Whether tiles are stretched to the map's cells.
    pub fills_cell: bool,
    /// Whether stretching keeps their proportions.
    pub keeps_shape: bool,
    /// The point of a tile object that lies at its position, in fractions of its size.
    pub alignment: (f64, f64),
}

/// A `tile` element's bytes in the file, and the element once it has been read from them: `None`
/// inside if it is damaged.
struct Description(Range<usize>, OnceCell<Option<Box<Element>>>);

struct Cut {
    sheet: Sheet,
    first: Rect,
    spacing: i32,
    columns: u32,
    rows: u32,
}

impl Tileset {
    /// A file that many maps link to is read once.
    fn shared(loader: &Loader, link: &Element) -> Option<Rc<Self>> {
        let read = || Self::read(loader, link).map(Rc::new);
        let Some(source) = link.attribute("source") else { return read() };
        let path = loader.resolve(&source.value, &source.spot)?;
        let known = loader.tilesets.borrow().get(&path).cloned();
        known.or_else(|| {
            read().inspect(|set| _ = loader.tilesets.borrow_mut().insert(path, set.clone()))
        })
    }

    fn read(loader: &Loader, link: &Element) -> Option<Self> {
        let file = match link.attribute("source") {
            Some(source) => Some(Element::open(loader, source, "tileset")?),
            None => None,
        };
        let root = file.as_ref().unwrap_or(link);
        let mut described = Vec::new();
        for tile in root.all("tile") {
            let description = match &tile.unread {
                Some(bytes) => Description(bytes.clone(), OnceCell::new()),
                None => Description(0..0, Some(Box::new(tile.clone())).into()),
            };
            described.push((tile.need(loader, "id", 0..=u32::MAX)?, description));
        }
        described.sort_by_key(|&(id, _)| id);
        let cut = match image_of(root) {
            Some(image) => Some(Cut::read(loader, root, image)?),
            None => None,
        };
        let offset = |key| root.child("tileoffset")?.number(loader, key, -32_768..=32_768);
        let alignment = root.get("objectalignment").filter(|&word| word != "unspecified");
        let along = |start, end| match alignment.unwrap_or("bottomleft") {
            word if word.contains(start) => 0.0,
            word if word.contains(end) => 1.0,
            _ => 0.5,
        };
        Some(Self {
            described,
            cut,
            offset: (offset("x").unwrap_or(0), offset("y").unwrap_or(0)),
            fills_cell: root.get("tilerendersize") == Some("grid"),
            keeps_shape: root.get("fillmode") == Some("preserve-aspect-fit"),
            alignment: (along("left", "right"), along("top", "bottom")),
            source: root.spot.source.clone(),
        })
    }
}

impl Cut {
    /// Like Tiled, this counts the columns in the picture and does not trust the file's count.
    fn read(loader: &Loader, root: &Element, image: &Element) -> Option<Self> {
        let side = |key| root.need(loader, key, 1..=32_768);
        let gap = |key| root.number(loader, key, 0..=32_768).unwrap_or(0);
        let (w, h) = side("tilewidth").zip(side("tileheight"))?;
        let (margin, spacing) = (gap("margin"), gap("spacing"));
        let (sheet, whole) = read_image(loader, image)?;
        let count =
            |length: i32, side: i32| ((length - margin + spacing) / (side + spacing)).max(0) as u32;
        let first = Rect::new(margin, margin, w, h);
        Some(Self { sheet, first, spacing, columns: count(whole.w, w), rows: count(whole.h, h) })
    }
}

/// The `image` of a tileset, a tile or a layer, unless it names nothing.
pub(super) fn image_of(owner: &Element) -> Option<&Element> {
    let named = |image: &&Element| image.get("source").is_some_and(|source| !source.is_empty());
    owner.child("image").filter(|image| named(image) || image.child("data").is_some())
}

/// The picture that an `image` names, and its bounds.
pub(super) fn read_image(loader: &Loader, image: &Element) -> Option<(Sheet, Rect)> {
    let Some(source) = image.attribute("source") else {
        let help = "save the picture as a PNG file, and choose that in Tiled";
        return reject(
            loader,
            &image.spot,
            "a picture embedded in a Tiled file cannot be used",
            help,
        );
    };
    let art = loader.art_at(&loader.resolve(&source.value, &source.spot)?, &source.spot)?;
    let (width, height) = loader.art_size(art);
    Some((
        Sheet { key: image.color(loader, "trans"), ..art.into() },
        Rect::new(0, 0, width, height),
    ))
}

/// One tile of a tileset.
#[derive(Clone, Copy)]
pub(super) struct SetTile<'a> {
    pub set: &'a Tileset,
    id: u32,
}

impl<'a> SetTile<'a> {
    fn read(loader: &Loader, set: &'a Tileset, id: u32) -> Self {
        let tile = Self { set, id };
        let unread = tile.descriptions().take_while(|it| it.1.get().is_none());
        for Description(bytes, element) in unread {
            let read = super::xml::parse(&set.source, bytes.clone());
            let read = read.map_err(|Broken(problem)| loader.report(problem));
            element.get_or_init(|| read.ok().map(Box::new));
        }
        tile
    }

    fn descriptions(self) -> impl Iterator<Item = &'a Description> + Clone {
        let all = &self.set.described;
        let later = all[all.partition_point(|&(id, _)| id < self.id)..].iter();
        later.map_while(move |(id, description)| (*id == self.id).then_some(description))
    }

    /// What its tileset says about it.
    pub fn elements(self) -> impl Iterator<Item = &'a Element> + Clone {
        self.descriptions().filter_map(|Description(_, element)| element.get()?.as_deref())
    }

    fn exists(self) -> bool {
        match &self.set.cut {
            Some(cut) => self.id < cut.columns * cut.rows,
            None => self.elements().any(|tile| image_of(tile).is_some()),
        }
    }

    pub fn picture(self, loader: &Loader) -> Option<(Sheet, Rect)> {
        if let Some(Cut { sheet, first, spacing, columns, .. }) = self.set.cut {
            let (column, row) = ((self.id % columns) as i32, (self.id / columns) as i32);
            return Some((
                sheet,
                first.offset(column * (first.w + spacing), row * (first.h + spacing)),
            ));
        }
        let (tile, image) = self.elements().find_map(|tile| Some((tile, image_of(tile)?)))?;
        let (sheet, whole) = read_image(loader, image)?;
        let get =
            |key, whole| tile.number(loader, key, 0..=32_768).filter(|&n| n > 0).unwrap_or(whole);
        let part =
            Rect::new(get("x", 0), get("y", 0), get("width", whole.w), get("height", whole.h));
        Some((sheet, part.intersect(whole)))
    }

    /// The tiles of its animation, and the milliseconds that each lasts.
    pub fn frames(self, loader: &Loader) -> Option<Vec<(Self, u32)>> {
        let frames = self.elements().flat_map(|tile| tile.all("frame")).map(|frame| {
            let tile = Self::read(loader, self.set, frame.need(loader, "tileid", 0..=u32::MAX)?);
            if !tile.exists() {
                let message =
                    format!("this frame shows tile {}, which is not in the tileset", tile.id);
                return reject(
                    loader,
                    &frame.spot,
                    message,
                    "remove it in Tiled's animation editor",
                );
            }
            Some((tile, frame.need(loader, "duration", 0..=u32::MAX)?))
        });
        frames.collect()
    }
}
