//! What the debug view draws: collision, events, running scripts, what is pointed at, and mistakes.

use yusha_data::motion::SECOND;
use yusha_data::{Diagnostic, Dir, Palette};
use yusha_gfx::{Color, Rect};
use yusha_rules::Running;

use super::Debugger;
use crate::{Context, GAP, Pen};

const WALL: Color = Color::rgb(0xff, 0x40, 0x40);
const LEDGE: Color = Color::rgb(0x60, 0xe0, 0xff);
const EVENT: Color = Color::rgb(0xff, 0xe8, 0x40);
/// Ticks for which a reload is announced, for each line of its news.
const NEWS_TICKS: u64 = 3 * SECOND as u64 / 2;
/// Running scripts, and mistakes, that are listed.
const LISTED: usize = 4;

/// Hatches walls, lines closed sides and ledges, and frames events.
pub fn draw_cells(pen: &mut Pen, cx: &Context) {
    let (world, thickness) = (cx.world(), pen.look.scale);
    let (field, terrain) = (world.field(), &world.layout().terrain);
    for (pos, place) in cx.view.cells_on_screen(world, pen.between) {
        let cell = terrain.cell(pos);
        if cell.is_solid() {
            pen.canvas.fill(place, WALL.with_alpha(80));
            for step in 0..place.w.min(place.h) {
                pen.canvas.dot(place.right() - 1 - step, place.y + step, WALL);
            }
        }
        for dir in Dir::STRAIGHT.into_iter().filter(|_| !cell.is_solid()) {
            let (side, _) = match dir {
                Dir::Up => place.split_top(2 * thickness),
                Dir::Down => place.split_bottom(2 * thickness),
                Dir::Left => place.split_left(2 * thickness),
                _ => place.split_right(2 * thickness),
            };
            let color = if cell.closes(dir) { WALL } else { Color::CLEAR };
            pen.canvas.fill(side, if cell.ledge == Some(dir) { LEDGE } else { color });
        }
        if field.events_at(world.game(), pos).next().is_some() {
            pen.canvas.frame(place.inset(thickness, thickness), Palette::ON_DARK.shadow);
            (0..thickness).for_each(|ring| pen.canvas.frame(place.inset(ring, ring), EVENT));
        }
    }
}

/// Where the running scripts are, as `file:line`.
pub fn script_lines(cx: &Context) -> Vec<String> {
    let line = |Running { script, line, is_parallel }| {
        let key = if is_parallel { "debug.parallel" } else { "debug.running" };
        cx.look.phrase(key, &[("file", &cx.game().scripts[script].file), ("line", &line)])
    };
    cx.world().running().take(LISTED).map(line).collect()
}

/// Lists at the top left whatever is unusual just now.
pub fn draw_status(debugger: &Debugger, pen: &mut Pen, cx: &Context) {
    let (look, mut lines) = (&cx.look, Vec::new());
    if let Some((news, at)) = &debugger.news
        && cx.ticks - at < NEWS_TICKS * news.lines().count() as u64
    {
        lines.extend(news.lines().map(str::to_owned));
    }
    if debugger.is_paused {
        lines.push(look.phrase("debug.paused", &[("tick", &cx.world().ticks())]));
    }
    lines.extend(debugger.vision.map(|vision| look.word(&format!("debug.{}", vision.word()))));
    if debugger.shows_workings && cx.arrived_at.is_some() {
        lines.extend(script_lines(cx));
    }
    draw_note(&lines, 0, 0, pen);
}

/// The coordinates of the cell under the mouse, and where each event on it is written.
pub fn tip((x, y): (i32, i32), cx: &Context) -> Vec<String> {
    let (world, game, look) = (cx.world(), cx.game(), &cx.look);
    let Some(pos) = cx.view.cell_at(world, x, y) else { return Vec::new() };
    let region = world.layout().terrain.cell(pos).region;
    let key = if region == 0 { "debug.cell" } else { "debug.cell_in_region" };
    let mut events: Vec<_> = world.field().events_at(game, pos).collect();
    let drawn = cx.view.walker_at(world, x, y).and_then(|it| world.field().event_of(game, it));
    events.extend(drawn.filter(|event| !events.contains(event)));
    let written = events.into_iter().take(LISTED).map(|id| {
        let (name, event) = (game.events.key(id), &game.events[id]);
        let name = name.rsplit('.').next().unwrap_or(name);
        look.phrase("debug.event", &[("name", &name), ("file", &event.file), ("line", &event.line)])
    });
    let cell = look.phrase(key, &[("x", &pos.x), ("y", &pos.y), ("region", &region)]);
    [cell].into_iter().chain(written).collect()
}

pub fn draw_tip(mouse: (i32, i32), pen: &mut Pen, cx: &Context) {
    let Some(pos) = cx.view.cell_at(cx.world(), mouse.0, mouse.1) else { return };
    let (cell, scale) = (cx.view.cell_on_screen(cx.world(), pos, 1.0), pen.look.scale);
    pen.canvas.frame(cell, Color::WHITE);
    let lines = tip(mouse, cx);
    let height = lines.len() as i32 * pen.look.line + 2;
    let y =
        if cell.y / scale >= height { cell.y / scale - height } else { cell.bottom() / scale + 2 };
    draw_note(&lines, cell.x / scale, y, pen);
}

/// Light lines on dark strips, moved left as far as it takes to keep them on the screen.
fn draw_note(lines: &[String], x: i32, y: i32, pen: &mut Pen) {
    let look = pen.look;
    for (row, line) in (0..).zip(lines) {
        let width = look.width(line) + 2 * GAP;
        let strip = Rect::new(x.min(look.screen.w - width), y + row * look.line, width, look.line);
        pen.fill(strip, Palette::ON_DARK.shadow.with_alpha(225));
        pen.outlined(line, strip.x + GAP, strip.y, Palette::ON_DARK.text, 1);
    }
}

/// The first mistakes, in a window at the top that leaves the game in view and in the player's hands.
pub fn draw_mistakes(mistakes: &[Diagnostic], pen: &mut Pen) {
    if mistakes.is_empty() {
        return;
    }
    let (look, palette) = (pen.look, pen.look.palette);
    let (width, most) =
        (look.inside(look.desk()).w, (look.desk().h / 3 / look.line).max(3) as usize);
    let (mut lines, mut shown) = (Vec::new(), 0);
    for Diagnostic { spot, message, help, .. } in mistakes.iter().take(LISTED) {
        let place =
            spot.line().map_or(spot.path().to_owned(), |line| format!("{}:{line}", spot.path()));
        let parts = [(place.as_str(), palette.red), (message, palette.text)];
        let parts = parts.into_iter().chain(help.as_deref().map(|help| (help, palette.accent)));
        let wrapped = parts.flat_map(|(text, color)| {
            look.font().wrap(text, width).into_iter().map(move |line| (line.to_owned(), color))
        });
        let wrapped: Vec<_> = wrapped.take(most).collect();
        if lines.len() + wrapped.len() > most {
            break;
        }
        lines.extend(wrapped);
        shown += 1;
    }
    let footer = match mistakes.len() - shown {
        0 => look.word("debug.still_running"),
        more => look.phrase("debug.more_mistakes", &[("count", &more)]),
    };
    lines.push((footer, palette.grey));
    let area = pen.window(Rect { h: look.window_height(lines.len()), ..look.desk() });
    for (index, (line, color)) in lines.iter().enumerate() {
        pen.left(line, look.line_in(area, index), *color);
    }
}
