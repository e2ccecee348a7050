//! Reversi: discs that turn over one after another, outward from the one that was placed.

use yusha_data::Button;
use yusha_data::minigame::reversi::{SIDE, Side};
use yusha_gfx::{Color, Rect};
use yusha_rules::minigame::reversi::{Reversi, ReversiEvent, cells};
use yusha_rules::minigame::{Board, MinigameEvent, Move};

use super::stage::{COLORS, FRAME, Stage, middle, square};
use super::view::{ARROWS, Grid, Pick, Stat, View, Voice, phrase, word};
use crate::{Context, Input, Look, Row};

const GRID: Grid = Grid { area: Rect::new(12, 24, 192, 192), columns: SIDE, rows: SIDE, side: 24 };
const SIDEBAR: Rect = Rect::new(214, 18, 102, 204);
const PLAYER_HEIGHT: i32 = 58;
/// The last frame of a disc turning from dark to light.
const LAST_FRAME: i32 = 5;
/// Ticks: for one frame of that, between one disc and the next along, and after the last.
const FRAME_TICKS: u32 = 3;
const STAGGER: u32 = 5;
const REST: u32 = 14;
/// Ticks for which a pass is announced.
const PASSING: u32 = 70;

pub struct ReversiView {
    /// The last disc's cell and those that it turned, and the ticks since.
    turning: Option<(usize, u64, u32)>,
    passed: Option<Side>,
    /// Ticks until the computer may move.
    wait: u32,
}

/// The tick on which a disc starts to turn.
fn delay(placed: usize, cell: usize) -> u32 {
    (placed % SIDE).abs_diff(cell % SIDE).max((placed / SIDE).abs_diff(cell / SIDE)) as u32
        * STAGGER
}

fn side_at(cell: usize, game: &Reversi) -> Option<Side> {
    [Side::Dark, Side::Light].into_iter().find(|&side| game.discs(side) >> cell & 1 == 1)
}

fn colour(side: Side, look: &Look) -> String {
    word(look, &format!("reversi.{}", side.word()))
}

fn name(side: Side, game: &Reversi, look: &Look) -> String {
    let rival = game.settings.rival.as_ref().filter(|_| side != game.settings.side);
    rival.map(|name| look.game.gloss(name)).unwrap_or_else(|| match game.settings.computer {
        None => colour(side, look),
        Some(_) => word(look, if game.is_computer(side) { "rival" } else { "you" }),
    })
}

impl ReversiView {
    /// The frame of a disc of this side, from 0 for dark.
    fn frame(&self, cell: usize, side: Side) -> i32 {
        let turned = self.turning.filter(|&(_, turned, _)| turned >> cell & 1 == 1);
        let part = turned.map_or(LAST_FRAME, |(placed, _, age)| {
            ((age.saturating_sub(delay(placed, cell)) / FRAME_TICKS) as i32).min(LAST_FRAME)
        });
        if side == Side::Light { part } else { LAST_FRAME - part }
    }

    fn news(&self, game: &Reversi, look: &Look) -> String {
        match self.passed {
            _ if game.is_over() => word(look, "reversi.over"),
            Some(side) => phrase(look, "reversi.passed", &[("side", &colour(side, look))]),
            None if game.is_computer(game.turn) => word(look, "reversi.thinking"),
            None if game.settings.computer.is_some() => word(look, "reversi.your_turn"),
            None => phrase(look, "reversi.turn", &[("side", &colour(game.turn, look))]),
        }
    }

    fn draw_sidebar(&self, game: &Reversi, stage: &mut Stage) {
        let (look, side) = (stage.look, game.settings.side);
        let (top, rest) = SIDEBAR.split_top(PLAYER_HEIGHT);
        let (bottom, rest) = rest.split_bottom(PLAYER_HEIGHT);
        for (side, place) in [(side.other(), top), (side, bottom)] {
            let has_turn = game.turn == side && !game.is_over();
            let (title, below) = stage.plaque(place, has_turn).split_top(22);
            stage.text(
                &name(side, game, look),
                title,
                1,
                if has_turn { COLORS.accent } else { COLORS.text },
            );
            let (disc, count) = below.centered(56, below.h).split_left(28);
            stage.center(square(stage.art("discs"), side as i32 * LAST_FRAME), middle(disc));
            stage.text(
                &game.discs(side).count_ones().to_string(),
                count.inset(4, 0),
                2,
                COLORS.text,
            );
        }
        let inside = stage.plaque(rest.inset(0, 12), false);
        let color = if self.passed.is_some() { COLORS.accent } else { COLORS.text };
        stage.paragraph(&self.news(game, look), inside, color);
    }
}

impl View for ReversiView {
    type Game = Reversi;
    const KEY: &'static str = "reversi";

    fn game(board: &Board) -> Option<&Reversi> {
        if let Board::Reversi(game) = board { Some(game) } else { None }
    }

    fn new(_: &Reversi) -> Self {
        Self { turning: None, passed: None, wait: 0 }
    }

    fn about(_: &Reversi, look: &Look) -> String {
        word(look, "reversi.about")
    }

    fn controls(_: &Reversi) -> Vec<(&'static [Button], &'static str)> {
        vec![(ARROWS, "move"), (&[Button::Confirm], "reversi.place")]
    }

    fn stats(&self, game: &Reversi, cx: &Context) -> Vec<Stat> {
        let stat = |side| (name(side, game, &cx.look), game.discs(side).count_ones().to_string());
        vec![stat(game.settings.side), stat(game.settings.side.other())]
    }

    fn summary(game: &Reversi, score: i32, look: &Look) -> String {
        let other = game.discs(game.settings.side.other()).count_ones();
        phrase(look, "tally", &[("own", &score), ("other", &other)])
    }

    fn headline(game: &Reversi) -> Option<&'static str> {
        match (game.leader(), game.settings.computer) {
            _ if !game.is_over() => None,
            (None, _) => Some("reversi.draw"),
            (Some(Side::Dark), None) => Some("reversi.dark_wins"),
            (Some(Side::Light), None) => Some("reversi.light_wins"),
            (Some(_), Some(_)) => None,
        }
    }

    fn area(_: &Reversi) -> Rect {
        GRID.area.inset(-FRAME, -FRAME)
    }

    fn hear(&mut self, event: &MinigameEvent, _: &Reversi, voice: &mut Voice) {
        match *event {
            MinigameEvent::Reversi(ReversiEvent::Placed { side, cell, turned }) => {
                let farthest = cells(turned).map(|it| delay(cell, it)).max().unwrap_or(0);
                self.wait = farthest + LAST_FRAME as u32 * FRAME_TICKS + REST;
                (self.turning, self.passed) = (Some((cell, turned, 0)), None);
                voice.sound("place");
                let (side, cell) = (colour(side, voice.look), GRID.name(cell));
                voice.say(
                    "reversi.placed",
                    &[("side", &side), ("cell", &cell), ("count", &turned.count_ones())],
                );
            }
            MinigameEvent::Reversi(ReversiEvent::Passed(side)) => {
                (self.passed, self.wait) = (Some(side), self.wait + PASSING);
                voice.say("reversi.passed", &[("side", &colour(side, voice.look))]);
            }
            _ => {}
        }
    }

    fn animate(&mut self, _: &Reversi, voice: &mut Voice) {
        self.wait = self.wait.saturating_sub(1);
        if let Some((placed, turned, age)) = &mut self.turning {
            *age = age.saturating_add(1);
            if cells(*turned).any(|cell| delay(*placed, cell) + 2 * FRAME_TICKS == *age) {
                voice.sound("flip");
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.wait > 0
    }

    fn draw(&self, game: &Reversi, stage: &mut Stage, _: &Context) {
        let (discs, marks) = (stage.art("discs"), stage.art("reversi_marks"));
        stage.put(stage.art("reversi_board"), GRID.area.x, GRID.area.y);
        stage.frame(GRID.area);
        for (cell, side) in (0..SIDE * SIDE).filter_map(|cell| Some((cell, side_at(cell, game)?))) {
            let (frame, place) = (self.frame(cell, side), GRID.place(cell));
            let (disc, lift) = (square(discs, frame), 2 * frame.min(LAST_FRAME - frame));
            stage.put(disc.tint(Color::BLACK.with_alpha(70)), place.x + 1, place.y + 1);
            stage.put(disc, place.x, place.y - lift);
        }
        if game.settings.hints && stage.cursor.is_some() {
            for cell in cells(game.position.moves()) {
                stage.center(square(marks, 0), middle(GRID.place(cell)));
            }
        }
        if let Some(place) = game.last.map(|cell| GRID.place(cell)) {
            stage.put(square(marks, 1), place.right() - 9, place.y + 1);
        }
        self.draw_sidebar(game, stage);
        if let Some(cell) = stage.cursor {
            stage.mark(GRID.place(cell).inset(1, 1));
        }
    }

    fn cells(&self, game: &Reversi, look: &Look) -> Vec<(Row<Pick>, Rect)> {
        let cell = |cell| {
            let disc = side_at(cell, game).map(|side| colour(side, look)).unwrap_or_default();
            (Row::new(GRID.name(cell), Pick::Move(Move::Place(cell))).value(disc), GRID.place(cell))
        };
        (0..SIDE * SIDE).map(cell).collect()
    }

    fn home(game: &Reversi) -> usize {
        cells(game.position.moves()).next().unwrap_or(0)
    }

    /// The page buttons go from one legal move to the next.
    fn steer(&self, cursor: usize, game: &Reversi, input: &Input) -> (usize, Option<Pick>) {
        let mut moves = cells(game.position.moves());
        let found = if input.pressed(Button::PageDown) {
            moves.clone().find(|&cell| cell > cursor).or(moves.next())
        } else if input.pressed(Button::PageUp) {
            moves.clone().filter(|&cell| cell < cursor).last().or(moves.last())
        } else {
            None
        };
        (found.unwrap_or_else(|| GRID.steer(cursor, input)), None)
    }

    fn describe(&self, game: &Reversi, look: &Look) -> Vec<String> {
        let mark =
            |cell| side_at(cell, game).map_or(".", |side| ["X", "O"][side as usize]).to_owned();
        let turn = phrase(look, "reversi.to_move", &[("side", &colour(game.turn, look))]);
        GRID.spell(mark).into_iter().chain((!game.is_over()).then_some(turn)).collect()
    }

    fn choices(&self, game: &Reversi, look: &Look) -> Vec<Row<Pick>> {
        let row = |cell| {
            let turns = game.position.turned_by(cell).count_ones();
            Row::new(GRID.name(cell), Pick::Move(Move::Place(cell))).detail(phrase(
                look,
                "reversi.turns",
                &[("count", &turns)],
            ))
        };
        cells(game.position.moves()).map(row).collect()
    }
}
