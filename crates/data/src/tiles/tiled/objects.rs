//! Object layers: tiles placed freely, shapes that change the ground, and marks.

use std::rc::Rc;

use foldhash::HashMap;

use super::builder::Builder;
use super::element::{Element, reject};
use super::ground::Ground;
use super::layers::Leaf;
use super::placed::{Objects, Shown};
use super::shape::{Point, Shape, turned};
use super::tile::UsedTile;
use super::tileset::{Gid, Tilesets};
use crate::tiles::report_limit;
use crate::{Area, Cell, Diagnostic, Dir, Loader, Mark, Pos, is_id, is_id_char, limits, plain_id};

/// The classes that make an object a mark. One without a class is a mark too.
const MARK_CLASSES: [&str; 4] = ["event", "area", "arrival", "mark"];

pub(super) struct Template {
    root: Element,
    tilesets: Tilesets,
}

/// The templates read so far, by their paths as the map writes them.
pub(super) type Templates = HashMap<String, Option<Rc<Template>>>;

/// An object, over the object of its template.
#[derive(Clone, Copy)]
struct Object<'a> {
    own: &'a Element,
    template: Option<&'a Element>,
}

impl<'a> Object<'a> {
    fn find<T>(self, get: impl Fn(&'a Element) -> Option<T>) -> Option<T> {
        get(self.own).or_else(|| get(self.template?))
    }

    fn pixels(self, loader: &Loader, key: &str) -> f64 {
        self.find(|element| element.pixels(loader, key)).unwrap_or(0.0)
    }
}

impl Builder<'_> {
    pub(super) fn object_layer(&mut self, leaf: &Leaf) -> Objects {
        let objects = leaf.element.all("object").filter_map(|element| self.object(leaf, element));
        let mut shown: Vec<(f64, Shown)> = objects.collect();
        if leaf.element.get("draworder") != Some("index") {
            shown.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Objects::new(shown.into_iter().map(|(_, tile)| tile).collect())
    }

    fn template(&mut self, object: &Element) -> Option<Rc<Template>> {
        let (loader, link) = (self.loader, object.attribute("template")?);
        if self.templates.len() >= limits::TILED_FILES && !self.templates.contains_key(&link.value)
        {
            let message = format!("this map passes the limit of {} templates", limits::TILED_FILES);
            report_limit(loader, &link.spot, message);
            return None;
        }
        let read = || {
            let mut root = Element::open(loader, link, "template")?;
            Some(Rc::new(Template { tilesets: Tilesets::take_from(loader, &mut root), root }))
        };
        self.templates.entry(link.value.clone()).or_insert_with(read).clone()
    }

    /// Takes in one object. If it shows a tile, gives that and how far down the map it stands.
    fn object(&mut self, leaf: &Leaf, own: &Element) -> Option<(f64, Shown)> {
        let (loader, template) = (self.loader, self.template(own));
        let object =
            Object { own, template: template.as_ref().and_then(|t| t.root.child("object")) };
        let gid = object.find(|element| element.number(loader, "gid", 0..=u32::MAX));
        let tile = match gid.map(Gid).filter(|gid| gid.number() != 0) {
            None => None,
            Some(gid) => {
                let from_template = template.as_ref().filter(|_| own.get("gid").is_none());
                let tile = match from_template {
                    Some(template) => Rc::new(UsedTile::read(
                        loader,
                        template.tilesets.tile(loader, gid, &own.spot)?,
                    )?),
                    None => self.tile(gid, &own.spot)?,
                };
                Some((tile, gid.flip()))
            }
        };

        let get = |key| object.pixels(loader, key);
        let (at, degrees, size) =
            ((get("x"), get("y")), get("rotation"), (get("width"), get("height")));
        let (origin, cell) = (self.origin(), self.cell_size());
        let shift = (at.0 + leaf.offset.0 - origin.0, at.1 + leaf.offset.1 - origin.1);
        let in_cells = |shape: Shape| {
            shape
                .map(|point| turned(point, degrees))
                .map(|(x, y)| ((x + shift.0) / cell.0, (y + shift.1) / cell.1))
        };

        let (mut shown, mut collision, mut ground) = (None, Vec::new(), leaf.ground);
        let outline = match &tile {
            None => {
                let shaped = |element| {
                    ["ellipse", "capsule", "polygon", "polyline"]
                        .iter()
                        .any(|name| Element::child(element, name).is_some())
                };
                Shape::read(
                    loader,
                    object.find(|element| shaped(element).then_some(element)).unwrap_or(own),
                    size,
                )?
            }
            Some((tile, flip)) => {
                let or_own = |length: f64, own: f64| if length > 0.0 { length } else { own };
                let (w, h): Point = (or_own(size.0, tile.size.0), or_own(size.1, tile.size.1));
                let foot = (-tile.alignment.0 * w, (1.0 - tile.alignment.1) * h);
                let placing = tile.place(foot, (w, h), *flip);
                let opacity = object.find(|element| element.number(loader, "opacity", 0.0..=1.0));
                let alpha = (f64::from(leaf.tint.a) * opacity.unwrap_or(1.0)).round() as u8;
                shown = Some(tile.shown(placing, degrees, at, leaf.tint.with_alpha(alpha)));
                collision.extend(tile.collision(placing).map(in_cells));
                if tile.ground.matters() {
                    ground = tile.ground.flipped(*flip);
                }
                // A tall thing stands on its bottom row.
                Shape::rectangle((foot.0, foot.1 - h.min(cell.1)), (w, h.min(cell.1)))
            }
        };
        let outline = in_cells(outline);
        let ground = object
            .template
            .into_iter()
            .chain([own])
            .fold(ground, |ground, element| ground.with(loader, element));
        if leaf.is_fixed() {
            self.lay_shape(&outline, ground, &own.spot);
            for shape in &collision {
                self.lay_shape(shape, Ground::closing(Cell::SOLID), &own.spot);
            }
        }
        self.mark(object, tile.as_ref().map(|(tile, _)| &**tile), outline.area());

        let visible =
            leaf.visible && object.find(|element| element.flag("visible")).unwrap_or(true);
        let mut shown = shown.filter(|_| visible)?;
        shown.above |= ground.above;
        self.count_drawn(&shown, 1);
        Some((at.1, shown))
    }

    fn mark(&mut self, object: Object, tile: Option<&UsedTile>, area: Area) -> Option<()> {
        let (loader, spot) = (self.loader, &object.own.spot);
        // As in Tiled, what neither the object nor its template says comes from its tile.
        let class = object.find(Element::class).or_else(|| tile?.class.as_deref());
        let property = |name: &str| {
            let of_tile =
                || tile?.properties.iter().find(|(key, _)| *key == name).map(|(_, found)| found);
            object.find(|element| element.property(name)).or_else(of_tile)
        };
        if class
            .is_some_and(|class| !MARK_CLASSES.iter().any(|ours| ours.eq_ignore_ascii_case(class)))
        {
            return None;
        }
        let script = property("script").filter(|p| {
            matches!(p.get("type"), None | Some("string")) && !p.value().trim().is_empty()
        });
        let name = object.find(|element| element.get("name").filter(|name| !name.is_empty()));
        // An object keeps its number for life, so a save can remember an unnamed event by it.
        let numbered = || Some(format!("object_{}", script.and(object.own.get("id"))?));
        let name = name.map(|name| plain_id(name.trim()).replace(|c| !is_id_char(c), "_"));
        let name = name.filter(|name| is_id(name)).or_else(numbered)?;

        let (left, top) = (area.corner.x.max(0), area.corner.y.max(0));
        let width = (area.corner.x + area.width).min(self.terrain.width) - left;
        let height = (area.corner.y + area.height).min(self.terrain.height) - top;
        if width <= 0 || height <= 0 {
            return script.and_then(|_| {
                reject(
                    loader,
                    spot,
                    format!("`{name}` is off the map"),
                    "move it onto the map in Tiled",
                )
            });
        }
        if let Some(&first) = self.mark_names.get(&name) {
            let first: &Mark = &self.marks[first];
            if script.is_some() || first.script.is_some() {
                loader.report_twice(&name, spot, &first.spot);
            } else if class.is_some() && object.own.get("name") == Some(&name) {
                let problem = Diagnostic::warning(
                    "duplicate-id",
                    spot,
                    format!("an earlier object is called `{name}` too"),
                );
                loader.report(problem.help("scripts find only that one; rename either in Tiled"));
            }
            return None;
        }
        let facing = property("facing").and_then(|property| {
            Dir::WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(property.value().trim()))
        });
        if let Some((allow, script)) = property("allow").zip(script) {
            let first = script.spot.line().unwrap_or(1);
            loader.allow(
                allow.value(),
                &script.spot,
                first..=first + script.value().lines().count().max(1) - 1,
            );
        }
        self.mark_names.insert(name.clone(), self.marks.len());
        self.marks.push(Mark {
            name,
            area: Area { corner: Pos::new(left, top), width, height },
            facing: facing.map(|&(_, dir)| dir),
            script: script.map(|property| property.value().to_owned()),
            spot: script.map_or(spot, |property| &property.spot).clone(),
        });
        Some(())
    }
}
