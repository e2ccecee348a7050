//! Falling blocks: steer each piece down, and fill rows to clear them.

mod piece;
mod well;

use std::sync::Arc;

use serde::Serialize;
use yusha_data::Button;
use yusha_data::minigame::blocks::{Settings, TOP_SPEED};

use super::board::shuffle;
use super::{Keys, MinigameEvent, Referee, Rules, Verdict};
use crate::Rng;
pub use piece::{Piece, Shape};
pub use well::{Block, Well};

/// Steps that full rows take to go.
pub const CLEARING: u32 = 20;
/// Steps that a piece takes to fall one row, at each speed.
const FALL: [u32; TOP_SPEED as usize] = [56, 46, 37, 29, 22, 17, 13, 10, 8, 6, 5, 4, 3, 2, 1];
/// The same while down is held.
const SOFT_FALL: u32 = 2;
/// Steps that a piece may lie on the pile before it sets.
const SETTING: u32 = 30;
/// Times that moving a piece on the pile buys it that time again, for each row that it reaches.
const REPRIEVES: u32 = 15;
/// A held arrow glides after this many steps: just long enough for a tap to move by one cell.
const GLIDE_AFTER: u32 = 9;
const GLIDE_EVERY: u32 = 2;
/// Points for one to four rows at once, at the first speed.
const POINTS: [i32; 4] = [100, 300, 500, 800];
/// Points for each clear just before this one.
const STREAK_POINTS: i32 = 50;

/// A game of falling blocks.
#[derive(Clone, Debug, Serialize)]
pub struct Blocks {
    #[serde(skip)]
    pub settings: Arc<Settings>,
    pub well: Well,
    /// `None` while rows are clearing, and once the game is over.
    pub piece: Option<Piece>,
    pub held: Option<Shape>,
    /// Whether this piece may be put by: not if it came by that way.
    pub can_hold: bool,
    pub lines: u32,
    pub points: i32,
    /// Steps until the full rows are gone.
    pub clearing: u32,
    /// The coming pieces. Each seven hold one of every shape.
    queue: Vec<Shape>,
    fall: Fall,
    /// The way that is held, and for how many steps.
    glide: (i32, u32),
    streak: i32,
    has_overflowed: bool,
}

/// How the piece in play is getting on.
#[derive(Clone, Debug, Default, Serialize)]
struct Fall {
    /// Steps since it last came down a row.
    hanging: u32,
    resting: u32,
    reprieves: u32,
    lowest: i32,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlocksEvent {
    Shifted,
    Turned,
    Held,
    /// A piece has set, after being dropped by so many rows.
    Set {
        piece: Piece,
        dropped: i32,
    },
    Cleared {
        rows: usize,
        points: i32,
    },
    Faster,
    Overflowed,
}

impl Blocks {
    pub(super) fn new(settings: Arc<Settings>, rng: &mut Rng) -> Self {
        let mut game = Self {
            well: Well::new(&settings),
            settings,
            piece: None,
            held: None,
            can_hold: true,
            lines: 0,
            points: 0,
            clearing: 0,
            queue: Vec::new(),
            fall: Fall::default(),
            glide: (0, 0),
            streak: 0,
            has_overflowed: false,
        };
        let first = game.deal(rng);
        game.bring_in(first);
        game
    }

    /// The coming pieces that the player may see.
    pub fn preview(&self) -> &[Shape] {
        &self.queue[..self.settings.preview]
    }

    /// From 1 to [`TOP_SPEED`].
    pub fn speed(&self) -> u32 {
        let gained = self.lines.checked_div(self.settings.faster_every).unwrap_or(0);
        self.settings.speed.saturating_add(gained).min(TOP_SPEED)
    }

    fn deal(&mut self, rng: &mut Rng) -> Shape {
        if self.queue.len() <= self.settings.preview {
            let mut bag = Shape::ALL;
            shuffle(&mut bag, rng);
            self.queue.extend(bag);
        }
        self.queue.remove(0)
    }

    fn bring_in(&mut self, shape: Shape) {
        let x = (self.settings.columns as i32 - shape.span()) / 2;
        let piece = Piece { shape, turns: 0, x, y: -shape.cells()[0].1 };
        self.piece = [piece, piece.moved(0, -1)].into_iter().find(|&piece| self.well.fits(piece));
        self.fall = Fall { lowest: piece.y, ..Fall::default() };
        self.has_overflowed |= self.piece.is_none();
    }

    /// The way to move on this step. Of two arrows, the later counts.
    fn steer(&mut self, keys: Keys) -> i32 {
        let arrows = [(Button::Left, -1), (Button::Right, 1)];
        let among =
            |buttons: crate::Buttons| arrows.into_iter().filter(move |it| buttons.has(it.0));
        let (way, steps) = self.glide;
        self.glide = match among(keys.pressed).next() {
            None if among(keys.held).any(|(_, held)| held == way) => (way, steps.wrapping_add(1)),
            fresh => (fresh.or(among(keys.held).next()).map_or(0, |(_, way)| way), 0),
        };
        let (way, steps) = self.glide;
        let glides = steps.checked_sub(GLIDE_AFTER).is_some_and(|since| since % GLIDE_EVERY == 0);
        if steps == 0 || glides { way } else { 0 }
    }

    /// Moves the piece to the first of some places that it fits.
    fn try_places(&mut self, mut places: impl Iterator<Item = Piece>) -> bool {
        let Some(piece) = places.find(|&piece| self.well.fits(piece)) else { return false };
        self.piece = Some(piece);
        if self.fall.resting > 0 && self.fall.reprieves < REPRIEVES {
            (self.fall.resting, self.fall.reprieves) = (0, self.fall.reprieves + 1);
        }
        true
    }

    fn handle(&mut self, keys: Keys, way: i32, referee: &mut Referee) -> Option<()> {
        let mut tell =
            |event| referee.events.push(crate::Event::Minigame(MinigameEvent::Blocks(event)));
        let holds = keys.pressed.has(Button::PageUp) || keys.pressed.has(Button::PageDown);
        if holds && self.settings.hold && self.can_hold {
            let next =
                self.held.replace(self.piece?.shape).unwrap_or_else(|| self.deal(referee.rng));
            self.bring_in(next);
            self.can_hold = false;
            tell(BlocksEvent::Held);
        }
        for (button, turns) in [(Button::Confirm, 1), (Button::Dash, 3)] {
            if keys.pressed.has(button) && self.try_places(self.piece?.kicks(turns)) {
                tell(BlocksEvent::Turned);
            }
        }
        if way != 0 && self.try_places([self.piece?.moved(way, 0)].into_iter()) {
            tell(BlocksEvent::Shifted);
        }
        Some(())
    }

    fn sink(&mut self, piece: Piece, keys: Keys, referee: &mut Referee) {
        if keys.pressed.has(Button::Up) {
            let landed = self.well.landing(piece);
            self.points = self.points.saturating_add(2 * (landed.y - piece.y));
            return self.set(landed, landed.y - piece.y, referee);
        }
        let lower = piece.moved(0, 1);
        if !self.well.fits(lower) {
            self.fall.resting += 1;
            if self.fall.resting >= SETTING {
                self.set(piece, 0, referee);
            }
            return;
        }
        let is_pushed = keys.held.has(Button::Down);
        let wait =
            FALL[self.speed() as usize - 1].min(if is_pushed { SOFT_FALL } else { u32::MAX });
        self.fall.hanging += 1;
        if self.fall.hanging >= wait || keys.pressed.has(Button::Down) {
            (self.piece, self.fall.hanging) = (Some(lower), 0);
            self.points = self.points.saturating_add(is_pushed.into());
            if lower.y > self.fall.lowest {
                self.fall = Fall { lowest: lower.y, ..Fall::default() };
            }
        }
    }

    fn set(&mut self, piece: Piece, dropped: i32, referee: &mut Referee) {
        self.well.set(piece);
        self.piece = None;
        referee.tell(MinigameEvent::Blocks(BlocksEvent::Set { piece, dropped }));
        let (rows, speed) = (self.well.full_rows().len(), self.speed());
        if rows == 0 {
            self.streak = 0;
            self.has_overflowed = piece.cells().iter().all(|&(_, y)| y < 0);
            return self.next_piece(referee.rng);
        }
        let points = (POINTS[rows - 1] + STREAK_POINTS * self.streak) * speed as i32;
        self.points = self.points.saturating_add(points);
        self.lines = self.lines.saturating_add(rows as u32);
        (self.streak, self.clearing) = ((self.streak + 1).min(20), CLEARING);
        referee.tell(MinigameEvent::Blocks(BlocksEvent::Cleared { rows, points }));
        if self.speed() > speed {
            referee.tell(MinigameEvent::Blocks(BlocksEvent::Faster));
        }
    }

    fn next_piece(&mut self, rng: &mut Rng) {
        if self.verdict().is_none() {
            let next = self.deal(rng);
            self.bring_in(next);
            self.can_hold = true;
        }
    }
}

impl Rules for Blocks {
    fn score(&self) -> i32 {
        self.points
    }

    fn verdict(&self) -> Option<Verdict> {
        let is_done =
            self.clearing == 0 && self.settings.lines.is_some_and(|goal| self.lines >= goal);
        is_done.then_some(Verdict::Won).or(self.has_overflowed.then_some(Verdict::Lost))
    }

    fn is_action(&self) -> bool {
        true
    }

    fn step(&mut self, keys: Keys, referee: &mut Referee) {
        let way = self.steer(keys);
        if self.clearing > 0 {
            self.clearing -= 1;
            if self.clearing == 0 {
                self.well.close_up();
                self.next_piece(referee.rng);
            }
        } else if let Some(piece) = self.handle(keys, way, referee).and(self.piece) {
            self.sink(piece, keys, referee);
        }
        if self.has_overflowed {
            referee.tell(MinigameEvent::Blocks(BlocksEvent::Overflowed));
        }
    }
}
