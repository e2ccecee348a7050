//! Reads Tiled's JSON files into the tree that their TMX twins would give.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Attribute, Broken, Element};
use crate::{Source, Spot};

/// Values stay as slices of the file until they are needed, so each knows its place.
type Members<'a> = BTreeMap<String, &'a RawValue>;

/// The lists that are read, and what TMX calls one of their entries.
const LISTS: [(&str, &str); 7] = [
    ("layers", "layer"),
    ("tilesets", "tileset"),
    ("tiles", "tile"),
    ("objects", "object"),
    ("properties", "property"),
    ("animation", "frame"),
    ("chunks", "chunk"),
];

pub(super) fn parse(source: &Arc<Source>) -> Result<Element, Broken> {
    let mut reader = Reader { source, count: 0 };
    let root: &RawValue = reader.read(&source.text)?;
    if !root.get().starts_with('{') {
        return Ok(Element::new("", source.of(root.get())));
    }
    let mut root = reader.element("", root, 0)?;
    // Files from before Tiled 1.0 do not say what they are.
    let guess = match (root.get("orientation"), root.get("tilewidth")) {
        (Some(_), Some(_)) => "map",
        (None, Some(_)) => "tileset",
        _ => "",
    };
    root.name = root.get("type").unwrap_or(guess).to_owned();
    Ok(root)
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    count: usize,
}

impl<'a> Reader<'a> {
    fn read<T: Deserialize<'a>>(&self, text: &'a str) -> Result<T, Broken> {
        serde_json::from_str(text).map_err(|error| {
            let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let message = error.to_string();
            let why = message.split(" at line ").next().unwrap_or_default();
            Broken::syntax(&self.source.of(&text[text.floor_char_boundary(at)..]), why)
        })
    }

    fn spot(&self, value: &RawValue) -> Spot {
        self.source.of(value.get())
    }

    /// A string's content, or any other value as it is written.
    fn text(&self, value: &'a RawValue) -> Result<String, Broken> {
        match value.get() {
            quoted if quoted.starts_with('"') => self.read(quoted),
            other => Ok(other.to_owned()),
        }
    }

    fn attribute(&self, key: &str, value: &'a RawValue) -> Result<Attribute, Broken> {
        Ok(Attribute { key: key.to_owned(), value: self.text(value)?, spot: self.spot(value) })
    }

    fn start(&mut self, name: &str, value: &RawValue, depth: usize) -> Result<Element, Broken> {
        let element = Element::new(name, self.spot(value));
        self.count += 1;
        Broken::check_limits(&element.spot, self.count, depth)?;
        Ok(element)
    }

    fn element(
        &mut self,
        name: &str,
        value: &'a RawValue,
        depth: usize,
    ) -> Result<Element, Broken> {
        let mut element = self.start(name, value, depth)?;
        let members: Members = self.read(value.get())?;
        for (key, &value) in &members {
            let entry = LISTS.iter().find(|(list, _)| list == key).map(|&(_, entry)| entry);
            match (key.as_str(), value.get().as_bytes().first(), entry) {
                (_, Some(b'n'), _) => {}
                (_, Some(b'['), Some(entry)) => {
                    for value in self.read::<Vec<&RawValue>>(value.get())? {
                        element.children.push(self.element(entry, value, depth + 1)?);
                    }
                }
                ("properties", Some(b'{'), _) => self.old_properties(&mut element, value)?,
                ("tiles" | "tileproperties", Some(b'{'), _) => {
                    self.old_tiles(&mut element, key, value, depth)?;
                }
                ("data", ..) => {
                    element.text = self.text(value)?.trim_matches(['[', ']']).to_owned();
                    element.spot = self.spot(value);
                }
                ("polygon" | "polyline", Some(b'['), _) => {
                    element.children.push(self.line(key, value)?)
                }
                ("ellipse" | "capsule" | "point", Some(b't'), _) => {
                    element.children.push(self.start(key, value, 0)?)
                }
                ("object" | "objectgroup" | "tileset" | "tileoffset", Some(b'{'), _) => {
                    element.children.push(self.element(key, value, depth + 1)?);
                }
                (_, Some(b'{' | b'['), _) => {}
                _ => element.attributes.push(self.attribute(key, value)?),
            }
        }
        move_into_children(&mut element);
        Ok(element)
    }

    fn line(&mut self, name: &str, value: &'a RawValue) -> Result<Element, Broken> {
        #[derive(Deserialize)]
        struct Point {
            x: f64,
            y: f64,
        }
        let points: Vec<Point> = self.read(value.get())?;
        let points = points.iter().map(|Point { x, y }| format!("{x},{y} ")).collect();
        let mut line = self.start(name, value, 0)?;
        line.attributes.push(Attribute {
            key: "points".into(),
            value: points,
            spot: self.spot(value),
        });
        Ok(line)
    }

    /// Before Tiled 1.2, properties were an object by name.
    fn old_properties(&mut self, owner: &mut Element, value: &'a RawValue) -> Result<(), Broken> {
        for (name, value) in self.read::<Members>(value.get())? {
            let mut property = self.start("property", value, 0)?;
            let name = Attribute { key: "name".into(), value: name, spot: self.spot(value) };
            property.attributes = vec![name, self.attribute("value", value)?];
            owner.children.push(property);
        }
        Ok(())
    }

    /// Before Tiled 1.2, tiles were an object by id, and their properties another.
    fn old_tiles(
        &mut self,
        tileset: &mut Element,
        key: &str,
        value: &'a RawValue,
        depth: usize,
    ) -> Result<(), Broken> {
        for (id, value) in self.read::<Members>(value.get())? {
            let mut tile = match key {
                "tiles" => self.element("tile", value, depth + 1)?,
                _ => self.start("tile", value, 0)?,
            };
            if key == "tileproperties" {
                self.old_properties(&mut tile, value)?;
            }
            tile.attributes.push(Attribute { key: "id".into(), value: id, spot: self.spot(value) });
            tileset.children.push(tile);
        }
        Ok(())
    }
}

/// JSON writes as members of a layer or a tileset what TMX gives an element of its own.
fn move_into_children(element: &mut Element) {
    let child = |element: &mut Element, name: &str, keys: [(&str, &str); 2]| {
        let mut child = Element::new(name, element.spot.clone());
        for (old, new) in keys {
            let moved = element.attributes.extract_if(.., |attribute| attribute.key == old);
            child.attributes.extend(moved.map(|moved| Attribute { key: new.into(), ..moved }));
        }
        child
    };
    if element.get("image").is_some() {
        let image = child(element, "image", [("image", "source"), ("transparentcolor", "trans")]);
        element.children.push(image);
    }
    if element.name != "layer" {
        return;
    }
    match element.get("type") {
        Some("tilelayer") | None => {
            let keys = [("encoding", "encoding"), ("compression", "compression")];
            let mut data = child(element, "data", keys);
            data.text = std::mem::take(&mut element.text);
            data.children =
                element.children.extract_if(.., |child| child.name == "chunk").collect();
            element.children.push(data);
        }
        Some(kind) => element.name = kind.to_owned(),
    }
    element.attributes.retain(|attribute| attribute.key != "type");
}
