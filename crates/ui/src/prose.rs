//! A script's text with its colours, icons and pauses, cut into pages and drawn.

use std::ops::Range;

use yusha_data::script::Part;
use yusha_data::{Art, Id, Palette};
use yusha_gfx::Edge;
use yusha_rules::Line;

use crate::{ICON, Look, Pen};

/// Stands in the text for an icon.
const ICON_MARK: char = '\u{fffc}';
/// Stands in the text for the start of a new page.
const PAGE_MARK: char = '\x0c';
/// More than any page holds. Wrapping looks no further, so that a huge text costs no more a page.
const PAGE_BYTES: usize = 4096;

/// Text, and the directions that stand at its byte offsets.
#[derive(Clone, Debug, Default)]
pub struct Prose {
    pub text: String,
    pub directions: Vec<(usize, Part)>,
}

impl Prose {
    /// One of the game's lines with its values filled in.
    pub fn of(line: &Line, look: &Look) -> Self {
        let mut prose = Self::default();
        for part in line.parts(&look.game) {
            match part {
                Part::Value(index) => prose.text += &line.value(*index, &look.game),
                part => prose.push(part.clone()),
            }
        }
        prose
    }

    /// Adds words or a direction at the end.
    pub fn push(&mut self, part: Part) {
        match part {
            Part::Words(words) => self.text += &words,
            Part::Page => self.text.push(PAGE_MARK),
            direction => {
                let is_icon = matches!(direction, Part::Icon(_));
                self.directions.push((self.text.len(), direction));
                self.text.extend(is_icon.then_some(ICON_MARK));
            }
        }
    }

    /// The words of a stretch alone.
    pub fn plain(&self, range: Range<usize>) -> String {
        self.text[range].replace(ICON_MARK, "").replace(PAGE_MARK, "\n").trim().to_owned()
    }

    /// All the words alone.
    pub fn words(&self) -> String {
        self.plain(0..self.text.len())
    }

    /// The width of one line.
    pub fn width(&self, line: Range<usize>, look: &Look) -> i32 {
        self.text[line].chars().map(|c| advance(c, look)).sum()
    }

    /// The lines of a stretch, wrapped to a width.
    pub fn wrap(&self, range: Range<usize>, width: i32, look: &Look) -> Vec<Range<usize>> {
        let lines = yusha_gfx::wrap(&self.text[range.clone()], width, |c| advance(c, look));
        lines.into_iter().map(|line| line.start + range.start..line.end + range.start).collect()
    }

    /// The lines of the page that starts at `start`, and where the next page starts, if any does.
    /// A page that overflows ends with a sentence where it can.
    pub fn page(
        &self,
        start: usize,
        width: i32,
        rows: usize,
        look: &Look,
    ) -> (Vec<Range<usize>>, Option<usize>) {
        let far = self.text.floor_char_boundary(start + PAGE_BYTES);
        let mut end = self.text[start..far].find(PAGE_MARK).map_or(far, |at| start + at);
        let mut lines = self.wrap(start..end, width, look);
        if let Some(overflow) = lines.get(rows) {
            let second_line = lines[1.min(rows - 1)].start;
            end = self.last_sentence_end(second_line..overflow.start).unwrap_or(overflow.start);
            lines = self.wrap(start..end, width, look);
        }
        let rest = self.text[end..].trim_start();
        (lines, (!rest.is_empty()).then_some(self.text.len() - rest.len()))
    }

    fn last_sentence_end(&self, range: Range<usize>) -> Option<usize> {
        let ends = self.text[range.clone()]
            .char_indices()
            .rev()
            .map(|(at, c)| (range.start + at + c.len_utf8(), c));
        let mut ends = ends.filter(|&(end, c)| match (c, self.text[end..].chars().next()) {
            ('\n', _) | ('.' | '!' | '?', Some(' ')) => true,
            ('。' | '！' | '？', Some(next)) => !"」』）。！？…".contains(next),
            _ => false,
        });
        ends.next().map(|(end, _)| end)
    }

    /// Draws one line from its top left corner. `bare` text is outlined, having no window.
    pub fn draw(&self, line: Range<usize>, mut x: i32, y: i32, bare: bool, pen: &mut Pen) {
        let palette = if bare { Palette::ON_DARK } else { pen.look.palette };
        let edge = if bare { Edge::Outline(palette.shadow) } else { Edge::Shadow(palette.shadow) };
        let (mut color, mut from) = (palette.text, line.start);
        for (at, direction) in self.directions.iter().take_while(|(at, _)| *at < line.end) {
            if *at > from {
                x = pen.letters(&self.text[from..*at], x, y, color, edge, 1);
                from = *at;
            }
            match *direction {
                Part::Ink(ink) => color = palette.ink(ink),
                Part::Icon(icon) if *at >= line.start => {
                    (x, from) = (draw_icon(icon, x, y, pen), at + ICON_MARK.len_utf8());
                }
                _ => {}
            }
        }
        pen.letters(&self.text[from..line.end], x, y, color, edge, 1);
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Self {
        Self { text, directions: Vec::new() }
    }
}

fn advance(c: char, look: &Look) -> i32 {
    if c == ICON_MARK { ICON + 2 } else { look.font().advance(c) }
}

fn draw_icon(icon: Id<Art>, x: i32, y: i32, pen: &mut Pen) -> i32 {
    pen.icon(icon, x, y);
    x + advance(ICON_MARK, pen.look)
}
