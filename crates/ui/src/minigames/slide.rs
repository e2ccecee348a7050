//! The sliding puzzle: tiles cut from a picture, with the whole of it beside them.

use std::cell::OnceCell;

use yusha_data::motion::Ease;
use yusha_data::{Button, Dir};
use yusha_gfx::{Color, Coverage, Image, Rect};
use yusha_rules::minigame::slide::{Push, Slide};
use yusha_rules::minigame::{Board, MinigameEvent, Move};

use super::stage::{COLORS, FRAME, Stage};
use super::view::{ARROWS, Grid, Pick, Stat, View, Voice, phrase, stat, word};
use super::viewport::resized;
use crate::{Context, Input, Look, Row};

const ROOM: Rect = Rect::new(14, 18, 204, 204);
const SIDEBAR: Rect = Rect::new(230, 12, 84, 216);
const MODEL: i32 = SIDEBAR.w - 2 * FRAME;
/// Ticks that a tile takes to slide, and that the finished picture takes to close up.
const SLIDING: u32 = 7;
const MENDING: u32 = 50;

pub struct SlideView {
    /// The last push, and the ticks since.
    push: Option<(Push, u32)>,
    /// Ticks since it was solved.
    mended: Option<u32>,
    /// The picture at the size of the board, and at that of the model.
    pictures: OnceCell<[Image; 2]>,
}

fn grid(game: &Slide) -> Grid {
    let (columns, rows) = (game.settings.columns, game.settings.rows);
    Grid::within(ROOM, columns, rows, ROOM.w / columns.max(rows) as i32)
}

/// The middle of a picture, at the size of the board and of the model.
fn cut(picture: &Image, board: Rect) -> [Image; 2] {
    let (whole, longest) = (picture.bounds(), board.w.max(board.h));
    // Pixel art that nearly fits is better cropped than blurred.
    let nearly_fits = |spare: i32| (0..=board.w / 5).contains(&spare);
    let part = match (whole.w - board.w).min(whole.h - board.h) {
        spare if nearly_fits(spare) => whole.centered(board.w, board.h),
        _ if whole.w * board.h > whole.h * board.w => {
            whole.centered((whole.h * board.w / board.h).max(1), whole.h)
        }
        _ => whole.centered(whole.w, (whole.w * board.h / board.w).max(1)),
    };
    let full = resized(picture, part, (board.w, board.h));
    let model =
        resized(&full, full.bounds(), (board.w * MODEL / longest, board.h * MODEL / longest));
    [full, model]
}

impl SlideView {
    fn draw_tile(&self, cell: usize, game: &Slide, picture: &Image, stage: &mut Stage) {
        let (grid, tile) = (grid(game), game.tiles[cell]);
        let mut place = grid.place(cell);
        if let Some((push, age)) = self.push.as_ref().filter(|(push, _)| push.cells.contains(&cell))
        {
            let behind = Ease::Out.between(grid.side, 0, (*age).into(), SLIDING);
            place = place.offset(-push.way.delta().0 * behind, -push.way.delta().1 * behind);
        }
        stage.fill(place, Color::hex(0xd9ad6c));
        stage.put(
            picture.part(grid.place(tile).offset(-grid.area.x, -grid.area.y)),
            place.x,
            place.y,
        );
        let (light, dark) = (Color::WHITE.with_alpha(90), COLORS.shadow.with_alpha(120));
        let face = Rect { w: place.w - 1, h: place.h - 1, ..place };
        for (edge, color) in [
            (face.split_top(1), light),
            (face.split_left(1), light),
            (face.split_bottom(1), dark),
            (face.split_right(1), dark),
            (place.split_bottom(1), COLORS.shadow),
            (place.split_right(1), COLORS.shadow),
        ] {
            stage.fill(edge.0, color);
        }
        if game.settings.numbers {
            let corner =
                Rect { h: stage.line(), ..place.inset((place.w / 12).min(4), place.h / 24) };
            let color = if tile == cell { COLORS.accent } else { COLORS.text };
            stage.text(&(tile + 1).to_string(), corner, 0, color);
        }
    }
}

fn tile_name(cell: usize, game: &Slide) -> String {
    if cell == game.gap { ".".to_owned() } else { (game.tiles[cell] + 1).to_string() }
}

impl View for SlideView {
    type Game = Slide;
    const KEY: &'static str = "slide";

    fn game(board: &Board) -> Option<&Slide> {
        if let Board::Slide(game) = board { Some(game) } else { None }
    }

    fn new(game: &Slide) -> Self {
        Self { push: None, mended: game.is_solved().then_some(MENDING), pictures: OnceCell::new() }
    }

    fn about(game: &Slide, look: &Look) -> String {
        match game.settings.moves {
            Some(moves) => phrase(look, "slide.about_limit", &[("count", &moves)]),
            None => word(look, "slide.about"),
        }
    }

    fn controls(_: &Slide) -> Vec<(&'static [Button], &'static str)> {
        vec![(ARROWS, "slide.slide")]
    }

    fn stats(&self, game: &Slide, cx: &Context) -> Vec<Stat> {
        let most = game.settings.moves.map(|most| format!("/{most}")).unwrap_or_default();
        vec![
            stat(&cx.look, "slide.moves", format!("{}{most}", game.moves)),
            stat(&cx.look, "slide.placed", format!("{}/{}", game.placed(), game.tiles.len() - 1)),
        ]
    }

    fn summary(_: &Slide, score: i32, look: &Look) -> String {
        phrase(look, "slide.summary", &[("count", &score)])
    }

    fn headline(game: &Slide) -> Option<&'static str> {
        game.is_solved().then_some("slide.solved")
    }

    fn area(game: &Slide) -> Rect {
        grid(game).area
    }

    fn hear(&mut self, event: &MinigameEvent, game: &Slide, voice: &mut Voice) {
        if let MinigameEvent::Slide(push) = event {
            (self.push, self.mended) = (Some((push.clone(), 1)), game.is_solved().then_some(0));
            voice.sound("slide");
        }
    }

    fn animate(&mut self, _: &Slide, voice: &mut Voice) {
        self.push = self.push.take().map(|(push, age)| (push, age + 1)).filter(|it| it.1 < SLIDING);
        if let (None, Some(age @ ..MENDING)) = (&self.push, self.mended) {
            self.mended = Some(age + 1);
            if age == 0 {
                voice.sound("clear");
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.push.is_some() || self.mended.is_some_and(|age| age < MENDING)
    }

    fn draw(&self, game: &Slide, stage: &mut Stage, cx: &Context) {
        let board = grid(game).area;
        let source =
            game.settings.picture.map_or_else(|| stage.art("puzzle"), |art| cx.look.image(art));
        stage.fill(board, Color::hex(0x2b1c26));
        // On the web a picture is clear until it has arrived, and must not be cut before.
        let unseen = || [(); 2].map(|()| Image::filled(1, 1, Color::CLEAR));
        let [picture, model] = match source.coverage() {
            Coverage::Empty => &unseen(),
            _ => self.pictures.get_or_init(|| cut(source, board)),
        };
        for cell in (0..game.tiles.len()).filter(|&cell| cell != game.gap) {
            self.draw_tile(cell, game, picture, stage);
        }
        if let Some(age) = self.mended {
            stage.put(picture.sprite().opacity((age * 255 / MENDING) as u8), board.x, board.y);
        }
        stage.frame(board);
        let place = SIDEBAR.split_top(SIDEBAR.w).0.centered(model.width(), model.height());
        stage.put(model, place.x, place.y);
        stage.frame(place);
        stage.stats(&self.stats(game, cx), SIDEBAR);
    }

    fn cells(&self, game: &Slide, _: &Look) -> Vec<(Row<Pick>, Rect)> {
        let row = |cell| Row::new(tile_name(cell, game), Pick::Move(Move::Slide(cell)));
        (0..game.tiles.len()).map(|cell| (row(cell), grid(game).place(cell))).collect()
    }

    fn home(game: &Slide) -> usize {
        game.gap
    }

    /// The arrows push tiles, so there is no cursor to see. It follows the tile that last moved,
    /// which confirm then moves back.
    fn steer(&self, cursor: usize, game: &Slide, input: &Input) -> (usize, Option<Pick>) {
        match input.direction().and_then(|(way, _)| game.tile_that_slides(way)) {
            Some(cell) => (game.gap, Some(Pick::Move(Move::Slide(cell)))),
            None => (cursor, None),
        }
    }

    fn describe(&self, game: &Slide, _: &Look) -> Vec<String> {
        grid(game).spell(|cell| tile_name(cell, game))
    }

    fn choices(&self, game: &Slide, look: &Look) -> Vec<Row<Pick>> {
        let row = |way: Dir| {
            let cell = game.tile_that_slides(way)?;
            let label =
                phrase(look, &format!("slide.{}", way.word()), &[("tile", &tile_name(cell, game))]);
            Some(Row::new(label, Pick::Move(Move::Slide(cell))))
        };
        Dir::STRAIGHT.into_iter().filter_map(row).collect()
    }
}
