//! Reads TMX, TSX and TX files.

use std::ops::Range;
use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::element::{Attribute, Broken, Element};
use crate::{Source, Spot};

/// Reads the element that these bytes of a file hold.
pub(super) fn parse(source: &Arc<Source>, bytes: Range<usize>) -> Result<Element, Broken> {
    let mut reader = Reader::from_str(&source.text[bytes.clone()]);
    let position = |reader: &Reader<_>| bytes.start + reader.buffer_position() as usize;
    let damage = |reader: &Reader<_>, error| {
        let at = bytes.start + reader.error_position() as usize;
        Broken::syntax(&source.at(at..at + 1), error)
    };
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let mut count = 0;
    loop {
        let start = position(&reader);
        let event = reader.read_event().map_err(|error| damage(&reader, error))?;
        let spot = source.at(start..position(&reader));
        let written = &source.text[spot.span.clone().unwrap_or_default()];
        let mut add_text = |text: &str| open.last_mut().map(|element| element.text.push_str(text));
        match event {
            Event::Text(_) | Event::GeneralRef(_) => {
                add_text(&unescape(written).map_err(|error| Broken::syntax(&spot, error))?);
            }
            Event::CData(text) => drop(add_text(&String::from_utf8_lossy(&text))),
            Event::Start(tag) => {
                Broken::check_limits(&spot, count, open.len())?;
                let mut opened = element(&tag, spot)?;
                match &mut open[..] {
                    // A tileset may describe thousands of tiles, of which a game uses few.
                    [root] if root.name == "tileset" && opened.name == "tile" => {
                        count += skip(&mut reader).map_err(|error| damage(&reader, error))?;
                        Broken::check_limits(&opened.spot, count, 0)?;
                        opened.unread = Some(start..position(&reader));
                        root.children.push(opened);
                    }
                    _ => open.push(opened),
                }
            }
            Event::End(_) => {
                let Some(closed) = open.pop() else { continue };
                let Some(parent) = open.last_mut() else { return Ok(closed) };
                match (parent.name.as_str(), closed.name.as_str()) {
                    // The oldest encoding has an element for each cell.
                    ("data" | "chunk", "tile") => {
                        parent.text.extend([closed.get("gid").unwrap_or("0"), ","]);
                    }
                    // Only Tiled's own brushes need these.
                    (_, "wangtile") => {}
                    (_, "properties" | "animation") => parent.children.extend(closed.children),
                    _ => {
                        count += 1;
                        parent.children.push(closed);
                    }
                }
            }
            Event::Eof => {
                return Err(match open.last() {
                    Some(last) => {
                        Broken::syntax(&last.spot, format!("`<{}>` never ends", last.name))
                    }
                    None => Broken::syntax(&source.at(0..0), "it holds neither XML nor JSON"),
                });
            }
            _ => {}
        }
    }
}

/// Reads past the element that has just been opened, and counts it and all that it holds.
fn skip(reader: &mut Reader<&[u8]>) -> quick_xml::Result<usize> {
    let (mut depth, mut count) = (1, 1);
    while depth > 0 {
        match reader.read_event()? {
            Event::Start(_) => (depth, count) = (depth + 1, count + 1),
            Event::End(_) => depth -= 1,
            Event::Eof => break,
            _ => {}
        }
    }
    Ok(count)
}

fn element(tag: &BytesStart, spot: Spot) -> Result<Element, Broken> {
    let mut element = Element::new(&String::from_utf8_lossy(tag.name().as_ref()), spot);
    let source = element.spot.source.clone();
    // Looking for repeated names takes the square of their number.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| Broken::syntax(&element.spot, error))?;
        let written = String::from_utf8_lossy(&attribute.value);
        let spot = source.of(&written);
        element.attributes.push(Attribute {
            key: String::from_utf8_lossy(attribute.key.as_ref()).into_owned(),
            value: unescape(&written).map_err(|error| Broken::syntax(&spot, error))?.into_owned(),
            spot,
        });
        Broken::check_limits(&element.spot, element.attributes.len(), 0)?;
    }
    Ok(element)
}
