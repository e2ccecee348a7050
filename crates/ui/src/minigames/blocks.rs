//! Falling blocks: the well, the piece put by at its left and the coming ones at its right.

use yusha_data::Button;
use yusha_gfx::{Color, Rect};
use yusha_rules::minigame::blocks::{Block, Blocks, BlocksEvent, CLEARING, Piece, Shape};
use yusha_rules::minigame::{Board, MinigameEvent};

use super::sparks::Sparks;
use super::stage::{COLORS, FRAME, STAGE, Stage, middle, square};
use super::view::{Grid, Stat, View, Voice, phrase, stat, word};
use crate::{Context, Look};

const CELL: i32 = 10;
const SIDEBAR: i32 = 72;
/// The height of the plaques' column, and the room for one waiting piece.
const HEIGHT: i32 = 212;
const SLOT: i32 = 26;
/// Ticks that the trail of a dropped piece lasts.
const TRAIL: i32 = 10;

/// The frames of the sheet that follow the seven shapes'.
const RUBBLE: i32 = 7;
const GHOST: i32 = 8;
const EMPTY: i32 = 9;

pub struct BlocksView {
    /// The last piece to be dropped, by how many rows, and the ticks left of its trail.
    trail: Option<(Piece, i32, i32)>,
    /// The rows, from the bottom, that have turned to stone since the well overflowed.
    ruin: Option<i32>,
    rows: i32,
    sparks: Sparks,
}

fn well(game: &Blocks) -> Rect {
    Grid::within(STAGE, game.settings.columns, game.settings.rows, CELL).area
}

/// The columns at the left and the right of the well.
fn sidebars(game: &Blocks) -> (Rect, Rect) {
    let all = STAGE.centered(well(game).w + 2 * (FRAME + 4 + SIDEBAR), HEIGHT);
    (all.split_left(SIDEBAR).0, all.split_right(SIDEBAR).0)
}

/// Draws a plaque with a caption over some waiting pieces.
fn draw_shapes(key: &str, shapes: &[Option<Shape>], opacity: u8, column: Rect, stage: &mut Stage) {
    let height = stage.plaque_height(1) + SLOT * shapes.len() as i32;
    let (caption, rest) = stage.plaque(Rect { h: height, ..column }, false).split_top(stage.line());
    stage.text(&word(stage.look, key), caption, 1, COLORS.grey);
    for (nth, shape) in (0..).zip(shapes).filter_map(|(nth, shape)| Some((nth, (*shape)?))) {
        let (cells, block) = (shape.cells(), square(stage.art("blocks"), shape as i32));
        let (top, rows) = (cells[0].1, 1 + cells[3].1 - cells[0].1);
        let slot = Rect { y: rest.y + nth * SLOT, h: SLOT, ..rest };
        let place = slot.centered(shape.span() * CELL, rows * CELL);
        for (x, y) in cells {
            stage.put(block.opacity(opacity), place.x + x * CELL, place.y + (y - top) * CELL);
        }
    }
}

impl BlocksView {
    fn draw_well(&self, game: &Blocks, well: Rect, stage: &mut Stage) {
        let (sheet, columns) = (stage.art("blocks"), game.settings.columns as i32);
        let put = |stage: &mut Stage, frame, (x, y): (i32, i32)| {
            stage.put(square(sheet, frame), well.x + x * CELL, well.y + y * CELL);
        };
        let full = if game.clearing > 0 { game.well.full_rows() } else { Vec::new() };
        // A full row goes from its middle outward.
        let gone = (CLEARING - game.clearing) as i32 * (columns + 4) / CLEARING as i32;
        for (x, y) in (0..self.rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let frame = match game.well.block(x, y) {
                Some(_) if full.contains(&y) && (2 * x + 1 - columns).abs() < gone => EMPTY,
                Some(_) if self.ruin.is_some_and(|rows| y >= self.rows - rows) => RUBBLE,
                Some(Block::Of(shape)) => shape as i32,
                Some(Block::Rubble) => RUBBLE,
                None => EMPTY,
            };
            put(stage, frame, (x, y));
        }
        if let Some((piece, dropped, left)) = self.trail {
            let (cells, light) = (piece.cells(), Color::hex(0xc6f1ec).with_alpha((left * 7) as u8));
            let is_top = |&&(x, y): &&(i32, i32)| !cells.contains(&(x, y - 1));
            for &(x, y) in cells.iter().filter(is_top) {
                let area = Rect::new(
                    well.x + x * CELL,
                    well.y + (y - dropped) * CELL,
                    CELL,
                    dropped * CELL,
                );
                stage.canvas.gradient(stage.real(area), light.with_alpha(0), light);
            }
        }
        if let Some(piece) = game.piece {
            if game.settings.ghost {
                game.well
                    .landing(piece)
                    .cells()
                    .into_iter()
                    .for_each(|cell| put(stage, GHOST, cell));
            }
            for cell in piece.cells() {
                put(stage, piece.shape as i32, cell);
            }
        }
    }
}

impl View for BlocksView {
    type Game = Blocks;
    const KEY: &'static str = "blocks";
    const TABLE: &'static str = "wallpaper";

    fn game(board: &Board) -> Option<&Blocks> {
        if let Board::Blocks(game) = board { Some(game) } else { None }
    }

    fn new(game: &Blocks) -> Self {
        Self { trail: None, ruin: None, rows: game.settings.rows as i32, sparks: Sparks::default() }
    }

    fn about(game: &Blocks, look: &Look) -> String {
        match game.settings.lines {
            Some(lines) => phrase(look, "blocks.about", &[("count", &lines)]),
            None => word(look, "blocks.about_endless"),
        }
    }

    fn controls(game: &Blocks) -> Vec<(&'static [Button], &'static str)> {
        let mut controls: Vec<(&[Button], _)> = vec![
            (&[Button::Left, Button::Right], "move"),
            (&[Button::Confirm], "blocks.turn"),
            (&[Button::Dash], "blocks.turn_back"),
            (&[Button::Down], "blocks.lower"),
            (&[Button::Up], "blocks.drop"),
        ];
        controls.extend(game.settings.hold.then_some((&[Button::PageUp][..], "blocks.hold")));
        controls
    }

    fn stats(&self, game: &Blocks, cx: &Context) -> Vec<Stat> {
        let goal = game.settings.lines.map(|goal| format!("/{goal}")).unwrap_or_default();
        vec![
            stat(&cx.look, "blocks.lines", format!("{}{goal}", game.lines)),
            stat(&cx.look, "speed", game.speed()),
            stat(&cx.look, "score", game.points),
        ]
    }

    fn area(game: &Blocks) -> Rect {
        let (left, right) = sidebars(game);
        Rect { w: right.right() - left.x, ..left }
    }

    fn hear(&mut self, event: &MinigameEvent, game: &Blocks, voice: &mut Voice) {
        let (MinigameEvent::Blocks(event), well) = (event, well(game)) else { return };
        let row_middle = |y: i32| middle(Rect { y: well.y + y * CELL, h: CELL, ..well });
        voice.sound(match *event {
            BlocksEvent::Shifted => "step",
            BlocksEvent::Turned => "turn",
            BlocksEvent::Held => "slide",
            BlocksEvent::Set { piece, dropped } => {
                self.trail = Some((piece, dropped, TRAIL));
                "land"
            }
            BlocksEvent::Cleared { rows, points } => {
                let full = game.well.full_rows();
                for (x, y) in full.iter().map(|&y| row_middle(y)) {
                    for far in (CELL..well.w / 2).step_by(2 * CELL as usize) {
                        let delay = far * CLEARING as i32 * 3 / (2 * well.w);
                        [x - far, x + far]
                            .into_iter()
                            .for_each(|x| self.sparks.add("glint", (x, y), delay));
                    }
                }
                self.sparks.add_points(points, row_middle(full.first().map_or(0, |y| y - 1)));
                if rows == 4 { "clear_four" } else { "clear" }
            }
            BlocksEvent::Faster => "buff",
            BlocksEvent::Overflowed => {
                self.ruin = Some(0);
                "debuff"
            }
        });
    }

    fn animate(&mut self, _: &Blocks, _: &mut Voice) {
        self.trail =
            self.trail.map(|(piece, rows, left)| (piece, rows, left - 1)).filter(|it| it.2 > 0);
        self.ruin = self.ruin.map(|rows| (rows + 1).min(self.rows));
        self.sparks.animate();
    }

    fn is_busy(&self) -> bool {
        self.sparks.is_playing() || self.ruin.is_some_and(|rows| rows < self.rows)
    }

    fn draw(&self, game: &Blocks, stage: &mut Stage, cx: &Context) {
        let (well, (left, right)) = (well(game), sidebars(game));
        stage.clipped(well, |stage| self.draw_well(game, well, stage));
        stage.frame(well);
        if game.settings.hold {
            draw_shapes(
                "blocks.hold",
                &[game.held],
                if game.can_hold { 255 } else { 110 },
                left,
                stage,
            );
        }
        let coming: Vec<Option<Shape>> = game.preview().iter().copied().map(Some).collect();
        if !coming.is_empty() {
            draw_shapes("blocks.next", &coming, 255, right, stage);
        }
        let stats = self.stats(game, cx);
        let (counts, score) = stats.split_at(2);
        stage.stats(counts, left);
        stage.stats(score, right);
        self.sparks.draw(stage, (0, 0));
    }
}
