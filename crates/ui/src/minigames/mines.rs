//! Minesweeper: turf that is dug away in waves, flags, and a spade or a flag for the pointer.

use yusha_data::{Button, narrow};
use yusha_gfx::Rect;
use yusha_rules::minigame::mines::{Mines, MinesEvent, Patch};
use yusha_rules::minigame::{Board, MinigameEvent, Move};

use super::sparks::Sparks;
use super::stage::{COLORS, FRAME, STAGE, Stage, middle, square};
use super::view::{ARROWS, Grid, Pick, Stat, View, Voice, phrase, stat, word};
use crate::{Context, Input, Look, Row};

/// The plaques over the field, and the room under them.
const BAR: i32 = 26;
const ROOM: Rect = Rect::new(8, BAR + 10, 304, 196);
const TOOL_WIDTH: i32 = 72;
/// The sides of a cell that there is art for.
const LARGE: i32 = 16;
const SMALL: i32 = 10;
/// Ticks that a flood takes to go one cell.
const FLOODING: u32 = 2;

/// The frames of the sheet.
const TURF: i32 = 0;
const SAND: i32 = 2;
const FLAG: i32 = 4;
const MINE: i32 = 5;
const CRATER: i32 = 6;
const CROSS: i32 = 7;

pub struct MinesView {
    /// For each cell, the ticks until its turf is seen to go.
    waits: Vec<u32>,
    /// Whether confirm and the pointer plant flags, rather than dig.
    is_flagging: bool,
    sparks: Sparks,
}

fn grid(game: &Mines) -> Grid {
    let (columns, rows) = (game.settings.columns, game.settings.rows);
    let fits = columns as i32 * LARGE <= ROOM.w && rows as i32 * LARGE <= ROOM.h;
    Grid::within(ROOM, columns, rows, if fits { LARGE } else { SMALL })
}

/// The plaque of numbers, and that of the tool.
fn bar(game: &Mines) -> (Rect, Rect) {
    let field = grid(game).area.inset(-FRAME, -FRAME);
    let bar = Rect { y: field.y - BAR - 2, ..STAGE.centered(field.w.max(156), BAR) };
    let (tool, numbers) = bar.split_right(TOOL_WIDTH);
    (Rect { w: numbers.w - 2, ..numbers }, tool)
}

fn patch_name(patch: Patch, look: &Look) -> String {
    match patch {
        Patch::Closed => word(look, "mines.closed"),
        Patch::Flagged => word(look, "mines.flag"),
        Patch::Open(count) => count.to_string(),
        Patch::Blown => word(look, "mines.mine"),
    }
}

impl MinesView {
    /// The frames that make up a cell, from the ground up.
    fn frames(&self, cell: usize, game: &Mines) -> [Option<i32>; 3] {
        let columns = game.settings.columns;
        let (x, y) = ((cell % columns) as i32, (cell / columns) as i32);
        let (turf, sand) = (TURF + i32::from((x * 7 + y * 3 + x * y) % 5 == 0), SAND + (x + y) % 2);
        let is_mine = game.revealed().and_then(|mines| mines.get(cell).copied());
        let (ground, thing) = match (game.cells[cell], is_mine) {
            _ if self.waits[cell] > 0 => (turf, None),
            (Patch::Flagged, Some(false)) => return [turf, FLAG, CROSS].map(Some),
            (Patch::Closed, Some(true)) if game.lives() == 0 => (sand, Some(MINE)),
            (Patch::Flagged, _) | (Patch::Closed, Some(true)) => (turf, Some(FLAG)),
            (Patch::Closed, _) => (turf, None),
            (Patch::Open(count), _) => (sand, (count > 0).then_some(CROSS + i32::from(count))),
            (Patch::Blown, _) => (sand, Some(CRATER)),
        };
        [Some(ground), thing, None]
    }

    fn tool_name(&self, look: &Look) -> String {
        word(look, if self.is_flagging { "mines.flag" } else { "mines.dig" })
    }

    fn draw_bar(&self, game: &Mines, stage: &mut Stage) {
        let ((numbers, tool), icons) = (bar(game), stage.art("mine_icons"));
        let (lives, room) = (game.settings.lives > 1, stage.plaque(numbers, false));
        let unmarked = if game.left() == 0 { 0 } else { game.unmarked() };
        let counts = [(0, unmarked.to_string()), (1, game.lives().to_string())];
        let shown = &counts[..1 + usize::from(lives)];
        let room = room.centered(36 * shown.len() as i32, room.h);
        let tool = stage.plaque(tool, self.is_flagging);
        let places = (0..).map(|nth| Rect { x: room.x + 36 * nth, w: 36, ..room });
        let label = (2 + i32::from(self.is_flagging), self.tool_name(stage.look));
        for ((icon, text), place) in shown.iter().zip(places).chain([(&label, tool)]) {
            let (picture, rest) = place.split_left(LARGE + 2);
            stage.center(square(icons, *icon), middle(picture));
            stage.text(text, rest, 1, COLORS.text);
        }
    }
}

impl View for MinesView {
    type Game = Mines;
    const KEY: &'static str = "mines";
    const ASIDE: Button = Button::Dash;

    fn game(board: &Board) -> Option<&Mines> {
        if let Board::Mines(game) = board { Some(game) } else { None }
    }

    fn new(game: &Mines) -> Self {
        Self { waits: vec![0; game.cells.len()], is_flagging: false, sparks: Sparks::default() }
    }

    fn about(game: &Mines, look: &Look) -> String {
        phrase(look, "mines.about", &[("count", &game.settings.mines)])
    }

    fn controls(_: &Mines) -> Vec<(&'static [Button], &'static str)> {
        vec![(ARROWS, "move"), (&[Button::Confirm], "mines.dig"), (&[Button::Dash], "mines.flag")]
    }

    fn stats(&self, game: &Mines, cx: &Context) -> Vec<Stat> {
        let lives = (game.settings.lives > 1).then(|| stat(&cx.look, "lives", game.lives()));
        [stat(&cx.look, "mines.mines", game.unmarked())].into_iter().chain(lives).collect()
    }

    fn summary(game: &Mines, score: i32, look: &Look) -> String {
        phrase(
            look,
            "mines.summary",
            &[("count", &score), ("most", &(score as usize + game.left()))],
        )
    }

    fn area(game: &Mines) -> Rect {
        let (numbers, tool) = bar(game);
        let bottom = grid(game).area.bottom() + FRAME;
        Rect { w: tool.right() - numbers.x, h: bottom - numbers.y, ..numbers }
    }

    fn hear(&mut self, event: &MinigameEvent, game: &Mines, voice: &mut Voice) {
        let (MinigameEvent::Mines(event), grid) = (event, grid(game)) else { return };
        match *event {
            MinesEvent::Opened(ref cells) => {
                cells.iter().for_each(|&(cell, steps)| self.waits[cell] = steps * FLOODING);
                for &(cell, _) in cells.iter().filter(|&&(_, steps)| steps == 0) {
                    self.sparks.add("clods", middle(grid.place(cell)), 0);
                }
                voice.sound(if cells.len() > 8 { "flood" } else { "dig" });
                voice.say("mines.opened", &[("count", &cells.len())]);
            }
            MinesEvent::Blew(cell) => {
                self.sparks.add("blast", middle(grid.place(cell)), 0);
                voice.sound("blast");
                voice.say("mines.blew", &[("cell", &grid.name(cell))]);
            }
            MinesEvent::Flagged(_) => voice.sound("flag"),
            MinesEvent::Unflagged(_) => voice.sound("cancel"),
        }
    }

    fn animate(&mut self, _: &Mines, _: &mut Voice) {
        self.waits.iter_mut().for_each(|wait| *wait = wait.saturating_sub(1));
        self.sparks.animate();
    }

    fn is_busy(&self) -> bool {
        self.sparks.is_playing() || self.waits.iter().any(|&wait| wait > 0)
    }

    fn draw(&self, game: &Mines, stage: &mut Stage, _: &Context) {
        let grid = grid(game);
        let sheet = stage.art(if grid.side == LARGE { "mines" } else { "small_mines" });
        for cell in 0..game.cells.len() {
            let place = grid.place(cell);
            for frame in self.frames(cell, game).into_iter().flatten() {
                stage.put(square(sheet, frame), place.x, place.y);
            }
        }
        stage.frame(grid.area);
        self.draw_bar(game, stage);
        if let Some(cell) = stage.cursor {
            stage.mark(if cell < game.cells.len() { grid.place(cell) } else { bar(game).1 });
        }
        self.sparks.draw(stage, (0, 0));
    }

    fn cells(&self, game: &Mines, look: &Look) -> Vec<(Row<Pick>, Rect)> {
        let grid = grid(game);
        let cell = |(cell, &patch): (usize, &Patch)| {
            let flags = self.is_flagging && !matches!(patch, Patch::Open(_));
            let it = if flags { Move::Flag(cell) } else { Move::Open(cell) };
            (
                Row::new(grid.name(cell), Pick::Move(it)).value(patch_name(patch, look)),
                grid.place(cell),
            )
        };
        let tool = (Row::new(self.tool_name(look), Pick::Tool), bar(game).1);
        game.cells.iter().enumerate().map(cell).chain([tool]).collect()
    }

    fn home(game: &Mines) -> usize {
        game.settings.rows / 2 * game.settings.columns + game.settings.columns / 2
    }

    fn steer(&self, cursor: usize, game: &Mines, input: &Input) -> (usize, Option<Pick>) {
        let is_on_tool = cursor >= game.cells.len();
        let cursor = match input.direction() {
            Some(_) if is_on_tool => Self::home(game),
            None if is_on_tool => cursor,
            _ => grid(game).steer(cursor, input),
        };
        let flags = input.pressed(Button::Dash).then_some(Pick::Move(Move::Flag(cursor)));
        let turns = input.pressed(Button::PageUp) || input.pressed(Button::PageDown);
        (cursor, flags.or(turns.then_some(Pick::Tool)))
    }

    fn pick(&mut self, pick: Pick, voice: &mut Voice) -> Option<Move> {
        if let Pick::Move(it) = pick {
            return Some(it);
        }
        self.is_flagging ^= true;
        voice.sound("cursor");
        None
    }

    fn describe(&self, game: &Mines, look: &Look) -> Vec<String> {
        let mark = |cell| match self.frames(cell, game) {
            [.., Some(CROSS)] => "X".to_owned(),
            [_, Some(FLAG), _] => "F".to_owned(),
            [_, Some(MINE | CRATER), _] => "*".to_owned(),
            [_, Some(digit), _] => (digit - CROSS).to_string(),
            [Some(..SAND), ..] => "#".to_owned(),
            _ => ".".to_owned(),
        };
        let help = game.revealed().is_none().then(|| word(look, "mines.typing"));
        grid(game).spell(mark).into_iter().chain(help).collect()
    }

    fn understand(typed: &str, game: &Mines) -> Option<Move> {
        let typed = typed.chars().map(narrow).collect::<String>().to_lowercase();
        match typed.split_whitespace().collect::<Vec<_>>()[..] {
            [cell] => grid(game).find(cell).map(Move::Open),
            ["f" | "flag", cell] | [cell, "f" | "flag"] => grid(game).find(cell).map(Move::Flag),
            _ => None,
        }
    }
}
