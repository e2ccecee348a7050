//! A Tiled file as a tree in the words of TMX, whichever format it was saved in.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;
use std::sync::Arc;

use yusha_gfx::Color;

use crate::{Diagnostic, Loader, Source, Spot, limits};

/// The farthest that anything may be placed or sized, in pixels.
const FAR: f64 = 1e7;

#[derive(Clone)]
pub(super) struct Element {
    pub name: String,
    pub attributes: Vec<Attribute>,
    /// The lists `properties` and `animation` are left out, and their entries moved up to here.
    pub children: Vec<Element>,
    pub text: String,
    pub spot: Spot,
    /// All its bytes in the file, if its children have been skipped until they are needed.
    pub unread: Option<Range<usize>>,
}

#[derive(Clone)]
pub(super) struct Attribute {
    pub key: String,
    pub value: String,
    pub spot: Spot,
}

/// What is wrong with a file's syntax or size.
pub(super) struct Broken(pub Diagnostic);

impl Broken {
    pub fn syntax(spot: &Spot, why: impl Display) -> Self {
        let problem =
            Diagnostic::error("syntax", spot, format!("this Tiled file is damaged: {why}"));
        Self(
            problem
                .help("it may be cut off or wrongly merged; restore it, or save it again in Tiled"),
        )
    }

    /// Checks the element at `spot`, which is the `count`th of its file and `depth` deep.
    pub fn check_limits(spot: &Spot, count: usize, depth: usize) -> Result<(), Self> {
        if count <= limits::TILED_ELEMENTS && depth <= limits::TILED_NESTING {
            return Ok(());
        }
        let message = format!(
            "a Tiled file is limited to {} elements, nested {} deep",
            limits::TILED_ELEMENTS,
            limits::TILED_NESTING
        );
        Err(Self(Diagnostic::error("limit", spot, message).help("split it into several files")))
    }
}

impl Element {
    pub fn new(name: &str, spot: Spot) -> Self {
        let (attributes, children) = (Vec::new(), Vec::new());
        Self {
            name: name.to_owned(),
            attributes,
            children,
            text: String::new(),
            spot,
            unread: None,
        }
    }

    /// Reads XML or JSON, whatever the file is called.
    pub fn parse(loader: &Loader, source: &Arc<Source>) -> Option<Self> {
        let parsed = match source.text.trim_start().starts_with(['{', '[']) {
            true => super::json::parse(source),
            false => super::xml::parse(source, 0..source.text.len()),
        };
        parsed.map_err(|Broken(problem)| loader.report(problem)).ok()
    }

    /// Reads the file that an attribute names, which must hold a `kind`.
    pub fn open(loader: &Loader, link: &Attribute, kind: &str) -> Option<Self> {
        let path = loader.resolve(&link.value, &link.spot)?;
        let source = loader.text(&path, &link.spot)?;
        let root = Self::parse(loader, &source)?;
        if root.name != kind {
            let message = format!("`{}` is not a Tiled {kind}", link.value);
            return reject(loader, &link.spot, message, "choose the file again in Tiled");
        }
        Some(root)
    }

    pub fn attribute(&self, key: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attribute(key).map(|attribute| attribute.value.as_str())
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> + Clone {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Tiled 1.9 writes `class` where the versions before and after it write `type`.
    pub fn class(&self) -> Option<&str> {
        ["class", "type"].iter().filter_map(|key| self.get(key)).find(|class| !class.is_empty())
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key).map(|value| !matches!(value, "0" | "false"))
    }

    /// A number, if it is there. One that is wrong is reported.
    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        loader: &Loader,
        key: &str,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        let Attribute { value, spot, .. } = self.attribute(key)?;
        value.trim().parse().ok().filter(|number| range.contains(number)).or_else(|| {
            let message =
                format!("`{key}` must be a number from {} to {}", range.start(), range.end());
            reject(loader, spot, message, "correct it in Tiled")
        })
    }

    /// A number that must be there.
    pub fn need<T: FromStr + PartialOrd + Display>(
        &self,
        loader: &Loader,
        key: &str,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        if self.attribute(key).is_none() {
            let message = format!("this {} has no `{key}`", self.name);
            return reject(loader, &self.spot, message, "open the file in Tiled and save it again");
        }
        self.number(loader, key, range)
    }

    /// A position or a length in pixels.
    pub fn pixels(&self, loader: &Loader, key: &str) -> Option<f64> {
        self.number(loader, key, -FAR..=FAR)
    }

    /// A colour, written `rrggbb` or `aarrggbb`, with or without `#`.
    pub fn color(&self, loader: &Loader, key: &str) -> Option<Color> {
        let Attribute { value, spot, .. } = self.attribute(key).filter(|a| !a.value.is_empty())?;
        let digits = value.trim_start_matches('#');
        let (alpha, rgb) =
            digits.split_at_checked(digits.len().saturating_sub(6)).unwrap_or_default();
        Color::parse(&format!("#{rgb}{alpha}")).or_else(|| {
            reject(loader, spot, format!("`{value}` is not a colour"), "write it as #rrggbb")
        })
    }

    /// The custom property of this name.
    pub fn property(&self, name: &str) -> Option<&Self> {
        self.all("property")
            .find(|p| p.get("name").is_some_and(|n| n.trim().eq_ignore_ascii_case(name)))
    }

    /// The value of a custom property. TMX keeps one of several lines as text.
    pub fn value(&self) -> &str {
        self.get("value").unwrap_or(&self.text)
    }
}

/// Reports a problem in a Tiled file, and gives `None`.
pub(super) fn reject<T>(
    loader: &Loader,
    spot: &Spot,
    message: impl Into<String>,
    help: &str,
) -> Option<T> {
    loader.report(Diagnostic::error("bad-map", spot, message).help(help));
    None
}
