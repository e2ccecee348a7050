//! Fonts that a game brings: TrueType, OpenType and BDF files.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use ab_glyph::{Font as _, FontVec, ScaleFont as _};

use crate::{BdfError, Glyph};

/// The sizes at which a font can be drawn. A row of a glyph must fit 64 bits, with its outline.
pub const FONT_SIZES: std::ops::RangeInclusive<i32> = 6..=48;
/// A glyph that reaches further than this from the pen, in any direction, is left out.
const REACH: f32 = 96.0;
/// Columns of a glyph that are kept.
const COLUMNS: u32 = 62;

/// Why a file is not a usable font.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FontError {
    /// A line of a BDF font is wrong.
    #[error(transparent)]
    Bdf(#[from] BdfError),
    /// A BDF font is in this character set.
    #[error("its characters are numbered by {0}, and not by Unicode")]
    Charset(String),
    /// A BDF font is of this size.
    #[error("it is {0} pixels high, and the limits are 6 and 48")]
    Size(i32),
    /// It is nothing that can be read.
    #[error("it is not a TrueType, OpenType or BDF font, or it is damaged")]
    Format,
}

/// One glyph, ready to draw.
#[derive(Default, Hash)]
pub(crate) struct Raster {
    pub advance: i32,
    /// From the pen on the baseline to its top left corner.
    pub corner: (i32, i32),
    /// Its rows where it is solid, two thirds there and one third there. Pixel fonts have only the first.
    pub planes: [Vec<u64>; 3],
}

/// One font file at one size.
#[derive(Clone)]
pub struct Typeface {
    size: i32,
    glyphs: Glyphs,
}

#[derive(Clone)]
enum Glyphs {
    Bitmaps(Arc<BTreeMap<char, Raster>>),
    /// Each is drawn when it is first needed, since a font may have tens of thousands.
    Outlines(Arc<FontVec>, Arc<[OnceLock<Box<Raster>>]>),
}

impl Typeface {
    /// Reads a font file. A BDF font has a size of its own; any other is drawn at `size`.
    pub fn read(bytes: &[u8], size: i32) -> Result<Self, FontError> {
        if bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).starts_with(b"STARTFONT") {
            return Self::of_bitmaps(&String::from_utf8_lossy(bytes));
        }
        let font = FontVec::try_from_vec(bytes.to_vec()).map_err(|_| FontError::Format)?;
        if font.codepoint_ids().next().is_none() {
            return Err(FontError::Format);
        }
        Ok(Self::of_outlines(font.into(), size))
    }

    fn of_outlines(font: Arc<FontVec>, size: i32) -> Self {
        let rasters = std::iter::repeat_with(OnceLock::new).take(font.glyph_count()).collect();
        Self {
            size: size.clamp(*FONT_SIZES.start(), *FONT_SIZES.end()),
            glyphs: Glyphs::Outlines(font, rasters),
        }
    }

    fn of_bitmaps(text: &str) -> Result<Self, FontError> {
        let mut header = text.lines().take_while(|line| !line.starts_with("STARTCHAR"));
        let field = |name| {
            header
                .clone()
                .find_map(|line| line.strip_prefix(name))
                .map(|value| value.trim().trim_matches('"'))
        };
        let charset =
            [field("CHARSET_REGISTRY "), field("CHARSET_ENCODING ")].map(Option::unwrap_or_default);
        match (charset[0].to_ascii_uppercase().as_str(), charset[1]) {
            ("" | "ISO10646" | "UNICODE" | "ISO646.1991" | "FONTSPECIFIC", _)
            | ("ISO8859", "1") => {}
            _ => return Err(FontError::Charset(charset.join("-"))),
        }
        let glyphs = Glyph::read_bdf(text)?;
        let stated = field("PIXEL_SIZE ").and_then(|size| size.parse().ok());
        let cell = header.find_map(|line| line.strip_prefix("FONTBOUNDINGBOX")).unwrap_or_default();
        let cell: Vec<i8> = cell.split_whitespace().filter_map(|n| n.parse().ok()).collect();
        let [_, height, _, bottom] =
            <[i8; 4]>::try_from(cell).map_err(|_| FontError::Format)?.map(i32::from);
        let size = stated.unwrap_or(height);
        if !FONT_SIZES.contains(&size) {
            return Err(FontError::Size(size));
        }
        let raster = |(c, Glyph { advance, rows })| {
            (
                c,
                Raster {
                    advance: i32::from(advance),
                    corner: (0, -height - bottom),
                    planes: [rows, Vec::new(), Vec::new()],
                },
            )
        };
        Ok(Self {
            size,
            glyphs: Glyphs::Bitmaps(Arc::new(glyphs.into_iter().map(raster).collect())),
        })
    }

    /// The height of its letters, in pixels.
    pub fn size(&self) -> i32 {
        self.size
    }

    /// The same at another size, unless it is a bitmap font.
    pub(crate) fn resized(&self, size: i32) -> Option<Self> {
        match &self.glyphs {
            Glyphs::Outlines(font, _) if FONT_SIZES.contains(&size) => {
                Some(Self::of_outlines(font.clone(), size))
            }
            _ => None,
        }
    }

    pub(crate) fn raster(&self, c: char) -> Option<&Raster> {
        match &self.glyphs {
            Glyphs::Bitmaps(rasters) => rasters.get(&c),
            Glyphs::Outlines(font, rasters) => {
                let id = Some(font.glyph_id(c)).filter(|id| id.0 != 0)?;
                Some(
                    rasters
                        .get(usize::from(id.0))?
                        .get_or_init(|| rasterize(font, id, self.size).into()),
                )
            }
        }
    }
}

fn rasterize(font: &FontVec, id: ab_glyph::GlyphId, size: i32) -> Raster {
    // The crate's scale is the height of a line, where a font's size is that of its em.
    let scale = size as f32 * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0);
    let advance = (font.as_scaled(scale).h_advance(id).round() as i32).clamp(0, 255);
    let outline = font.outline_glyph(id.with_scale(scale)).filter(|outline| {
        let ab_glyph::Rect { min, max } = outline.px_bounds();
        [min.x, min.y, max.x, max.y].iter().all(|reach| reach.abs() <= REACH)
            && min.x < max.x
            && min.y < max.y
    });
    let Some(outline) = outline else { return Raster { advance, ..Raster::default() } };
    let bounds = outline.px_bounds();
    let mut planes = [(); 3].map(|()| vec![0; bounds.height() as usize]);
    outline.draw(|x, y, coverage| {
        let plane = [0.72, 0.42, 0.16].iter().position(|&least| coverage >= least);
        if let Some(row) =
            plane.filter(|_| x < COLUMNS).and_then(|plane| planes[plane].get_mut(y as usize))
        {
            *row |= 1 << (63 - x);
        }
    });
    Raster { advance, corner: (bounds.min.x as i32, bounds.min.y as i32), planes }
}
