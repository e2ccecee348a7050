//! Reads TMX, TSX and TX files.

use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::element::{Attribute, Broken, Element};
use crate::{Source, Spot};

pub(super) fn parse(source: &Arc<Source>) -> Result<Element, Broken> {
    let mut reader = Reader::from_str(&source.text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let mut count = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            let at = reader.error_position() as usize;
            Broken::syntax(&source.at(at..at + 1), error)
        })?;
        let spot = source.at(start..reader.buffer_position() as usize);
        let written = &source.text[spot.span.clone().unwrap_or_default()];
        let mut add_text = |text: &str| open.last_mut().map(|element| element.text.push_str(text));
        match event {
            Event::Text(_) | Event::GeneralRef(_) => {
                add_text(&unescape(written).map_err(|error| Broken::syntax(&spot, error))?);
            }
            Event::CData(text) => drop(add_text(&String::from_utf8_lossy(&text))),
            Event::Start(tag) => {
                Broken::check_limits(&spot, count, open.len())?;
                open.push(element(&tag, spot)?);
            }
            Event::End(_) => {
                let Some(closed) = open.pop() else { continue };
                let Some(parent) = open.last_mut() else { return Ok(closed) };
                match (parent.name.as_str(), closed.name.as_str()) {
                    // The oldest encoding has an element for each cell.
                    ("data" | "chunk", "tile") => {
                        parent.text.extend([closed.get("gid").unwrap_or("0"), ","]);
                    }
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
