//! The pictures that the importer draws itself: stand-ins for what is missing, and map markings.

use yusha_gfx::{Canvas, Color, Edge, Font, Image, Rect, TextStyle};

const PINK: Color = Color::hex(0xe0409a);
const INK: Color = Color::hex(0x2a1830);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum StandIn {
    /// Nothing to see, on purpose.
    Blank,
    /// A question mark on a plate of this size.
    Picture(i32, i32),
    /// A sheet of pawns of a tile's size: this many frames across and down.
    Walkers(i32, (i32, i32)),
    /// Five cels of a burst, each of this size.
    Burst(i32),
    /// A sheet of this size, with plates that show how RPG Maker's flags treat each part.
    Ground((i32, i32), Vec<(Rect, i32)>),
    /// Tiles of a size: the 16 shadows.
    Shadows(i32),
    /// Tiles of a size: a row of the 16 ways to close a cell's sides, then the 256 regions.
    Markings(i32),
}

impl StandIn {
    pub fn draw(&self) -> Image {
        let (width, height) = match *self {
            Self::Blank => (1, 1),
            Self::Picture(width, height) | Self::Ground((width, height), _) => (width, height),
            Self::Walkers(size, (across, down)) => (size * across, size * down),
            Self::Burst(size) => (5 * size, size),
            Self::Shadows(size) => (16 * size, size),
            Self::Markings(size) => (16 * size, 17 * size),
        };
        let mut canvas = Canvas::new(width, height);
        let cells = |size: i32| {
            let across = width / size;
            (0..across * (height / size))
                .map(move |at| (at, Rect::new(at % across * size, at / across * size, size, size)))
        };
        match *self {
            Self::Blank => {}
            Self::Picture(..) => {
                let whole = canvas.bounds();
                plate(&mut canvas, whole, PINK.with_alpha(200));
                label(&mut canvas, whole, "?", (width.min(height) / 24).clamp(1, 6));
            }
            Self::Walkers(size, _) => {
                cells(size).for_each(|(_, cell)| pawn(&mut canvas, cell, cell.y / size % 4))
            }
            Self::Burst(size) => {
                cells(size).for_each(|(step, cell)| burst(&mut canvas, cell, step))
            }
            Self::Ground(_, ref parts) => {
                parts.iter().for_each(|&(part, flags)| plate(&mut canvas, part, ground(flags)))
            }
            Self::Shadows(size) => {
                cells(size).for_each(|(bits, cell)| shadow(&mut canvas, cell, bits))
            }
            Self::Markings(size) => {
                cells(size).for_each(|(at, cell)| marking(&mut canvas, cell, at))
            }
        }
        canvas.into_image()
    }
}

fn plate(canvas: &mut Canvas, area: Rect, colour: Color) {
    canvas.fill(area, colour);
    canvas.frame(area, INK.with_alpha(colour.a / 3));
}

fn label(canvas: &mut Canvas, area: Rect, text: &str, scale: i32) {
    let font = Font::SMALL;
    let place = area.centered(font.width(text) * scale, font.height() * scale);
    let style =
        TextStyle { scale, edge: Edge::Outline(INK), ..TextStyle::new(&font, Color::WHITE) };
    canvas.draw_text(text, place.x, place.y, style);
}

/// Its eyes show which way it faces: down, left, right or up.
fn pawn(canvas: &mut Canvas, cell: Rect, facing: i32) {
    let unit = (cell.w / 16).max(1);
    let part = |x: i32, y: i32, w: i32, h: i32| {
        Rect::new(cell.x + x * unit, cell.y + y * unit, w * unit, h * unit)
    };
    for area in [part(5, 9, 6, 6), part(4, 3, 8, 7)] {
        canvas.fill(area.inset(-unit, -unit), INK);
        canvas.fill(area, PINK);
    }
    let eyes: &[i32] = [&[6, 9][..], &[5], &[10], &[]][facing as usize];
    eyes.iter().for_each(|&x| canvas.fill(part(x, 6, 1, 2), Color::WHITE));
}

fn burst(canvas: &mut Canvas, cell: Rect, step: i32) {
    let (reach, side) = ((step + 1) * cell.w / 18, (6 - step) * cell.w / 64);
    let spark = cell.centered(side, side);
    for (x, y) in [(-10, 0), (10, 0), (0, -10), (0, 10), (-7, -7), (7, -7), (-7, 7), (7, 7)] {
        canvas.fill(spark.offset(x * reach / 10, y * reach / 10), Color::hex(0xfff0b0));
    }
}

fn ground(flags: i32) -> Color {
    match flags {
        _ if flags & 0x10 != 0 => Color::hex(0x584a6e).with_alpha(110),
        _ if flags & 0xf == 0 && flags & 0x100 != 0 => Color::hex(0xb06aa0),
        _ if flags & 0xf == 0 && flags & 0x40 != 0 => Color::hex(0x8fb07a),
        _ if flags & 0xf == 0 => Color::hex(0xc9c2ae),
        _ if flags & 0x600 != 0x600 && flags & 0xf == 0xf => Color::hex(0x5f86b8),
        _ if flags & 0xf == 0xf => Color::hex(0x5c5468),
        _ => Color::hex(0x958d8c),
    }
}

fn shadow(canvas: &mut Canvas, cell: Rect, bits: i32) {
    let half = cell.w / 2;
    for quarter in (0..4).filter(|quarter| bits >> quarter & 1 == 1) {
        let area = Rect::new(cell.x + quarter % 2 * half, cell.y + quarter / 2 * half, half, half);
        canvas.fill(area, Color::BLACK.with_alpha(128));
    }
}

fn marking(canvas: &mut Canvas, cell: Rect, at: i32) {
    if at >= 16 {
        canvas.fill(cell, PINK.hue_turned(at * 47).with_alpha(110));
        return label(canvas, cell, &(at - 16).to_string(), (cell.w / 24).max(1));
    }
    let bar = (cell.w / 8).max(1);
    let sides =
        [cell.split_bottom(bar), cell.split_left(bar), cell.split_right(bar), cell.split_top(bar)];
    canvas.fill(cell, Color::hex(if at == 15 { 0xd03030 } else { 0x30c060 }).with_alpha(90));
    for (_, (side, _)) in (0..).zip(sides).filter(|(bit, _)| at >> bit & 1 == 1) {
        canvas.fill(side, Color::hex(0xd03030));
    }
}
