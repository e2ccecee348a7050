//! The jumper: reach the goal, past pits, spikes and enemies.

mod runner;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;
use yusha_data::minigame::jumper::{Cell, Settings};
use yusha_data::motion::SECOND;

use super::{Keys, MinigameEvent, PIXEL, Place, Referee, Rules, Stride, Verdict};
pub use runner::Runner;
use runner::{HALF_WIDTH, HEIGHT, SPAN, cells};

/// Steps from a miss until the next try.
pub const TUMBLE: u32 = 70;
/// Steps of a new try in which enemies do no harm.
const SHELTER: u32 = 90;
/// The speeds off a spring and off an enemy, in percent of a jump's.
const SPRING: i32 = 140;
const REBOUND: i32 = 90;
/// Half an enemy's width, and its height.
const FOE: (i32, i32) = (5 * PIXEL, 11 * PIXEL);
/// How high the goal and a checkpoint reach above their cells, so that they cannot be leapt.
const POLE_ROWS: i32 = 8;
const COIN_POINTS: i32 = 100;
const FOE_POINTS: i32 = 200;
/// For each second that is left at the goal.
const SECOND_POINTS: i32 = 10;

/// A run along the course.
#[derive(Clone, Debug, Serialize)]
pub struct Jumper {
    #[serde(skip)]
    pub settings: Arc<Settings>,
    /// Steps since the start, which place the enemies and the lifts.
    pub frame: u32,
    pub runner: Runner,
    /// Tries that are left, this one included.
    pub lives: Option<u32>,
    /// The cell where the next try starts.
    pub checkpoint: (i32, i32),
    /// The cells whose coins have been taken.
    pub coins: BTreeSet<(i32, i32)>,
    /// The enemies that have been stamped on.
    pub beaten: BTreeSet<usize>,
    /// Steps until the next try, after a miss.
    pub tumble: u32,
    pub shelter: u32,
    has_arrived: bool,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumperEvent {
    Jumped,
    Landed,
    Sprang((i32, i32)),
    Coin((i32, i32)),
    Checkpoint,
    Stamped(Place),
    /// The hero was hurt or fell, into water if `splash`.
    Missed {
        splash: bool,
    },
    /// The next try has begun.
    Returned,
}

impl Jumper {
    pub(super) fn new(settings: Arc<Settings>) -> Self {
        Self {
            frame: 0,
            runner: Runner::at(settings.course.start),
            lives: settings.lives,
            checkpoint: settings.course.start,
            coins: BTreeSet::new(),
            beaten: BTreeSet::new(),
            tumble: 0,
            shelter: 0,
            has_arrived: false,
            settings,
        }
    }

    /// The seconds that are left, rounded up, if there is a limit.
    pub fn seconds_left(&self) -> Option<u32> {
        self.settings.seconds.map(|seconds| seconds.saturating_sub(self.frame / SECOND))
    }

    /// Acts on the cells that the hero is in. Gives a miss, if there is one.
    fn touch_cells(&mut self, tell: &mut impl FnMut(JumperEvent)) -> Option<JumperEvent> {
        let (course, (x, y)) = (&self.settings.course, self.runner.stride.to);
        let mut miss = (y - HEIGHT > course.rows * SPAN).then_some(false);
        for column in cells(x - HALF_WIDTH, x + HALF_WIDTH) {
            let is_squarely_in = (x - column * SPAN - SPAN / 2).abs() < SPAN / 2 + 2 * PIXEL;
            for row in cells(y - HEIGHT, y) {
                let is_low_in = y > row * SPAN + SPAN / 2;
                match course.cell(column, row) {
                    Cell::Coin if self.coins.insert((column, row)) => {
                        tell(JumperEvent::Coin((column, row)));
                    }
                    Cell::Spikes if is_low_in && is_squarely_in => miss = Some(false),
                    Cell::Water if is_low_in => miss = Some(true),
                    Cell::Spring if is_low_in && self.runner.velocity.1 >= 0 => {
                        self.runner.launch(SPRING, &self.settings);
                        tell(JumperEvent::Sprang((column, row)));
                    }
                    _ => {}
                }
            }
        }
        let (column, row) = (x.div_euclid(SPAN), (y - 1).div_euclid(SPAN));
        let below = (row..=row + POLE_ROWS).map(|row| (row, course.cell(column, row)));
        for (row, cell) in below.take_while(|(_, cell)| !cell.is_floor()) {
            self.has_arrived |= cell == Cell::Goal;
            if cell == Cell::Checkpoint && self.checkpoint != (column, row) {
                self.checkpoint = (column, row);
                tell(JumperEvent::Checkpoint);
            }
        }
        miss.map(|splash| JumperEvent::Missed { splash })
    }

    /// Coming down on an enemy beats it. Any other touch is a miss.
    fn touch_foes(&mut self, tell: &mut impl FnMut(JumperEvent)) -> Option<JumperEvent> {
        let (Stride { from, to: (x, y) }, mut is_hurt) = (self.runner.stride, false);
        for (index, foe) in self.settings.course.foes.iter().enumerate() {
            let at = foe.place(self.frame);
            let touches =
                (at.0 - x).abs() < FOE.0 + HALF_WIDTH && y > at.1 - FOE.1 && y - HEIGHT < at.1;
            if !touches || self.beaten.contains(&index) {
                continue;
            } else if from.1 <= at.1 - FOE.1 / 2 && y >= from.1 && !self.runner.is_grounded {
                self.beaten.insert(index);
                self.runner.launch(REBOUND, &self.settings);
                tell(JumperEvent::Stamped(at));
            } else {
                is_hurt |= self.shelter == 0;
            }
        }
        is_hurt.then_some(JumperEvent::Missed { splash: false })
    }
}

impl Rules for Jumper {
    fn score(&self) -> i32 {
        let seconds = self.seconds_left().filter(|_| self.has_arrived).unwrap_or(0);
        COIN_POINTS * self.coins.len() as i32
            + FOE_POINTS * self.beaten.len() as i32
            + SECOND_POINTS * seconds as i32
    }

    fn verdict(&self) -> Option<Verdict> {
        let is_lost = self.lives == Some(0) && self.tumble == 0 || self.seconds_left() == Some(0);
        self.has_arrived.then_some(Verdict::Won).or(is_lost.then_some(Verdict::Lost))
    }

    fn is_action(&self) -> bool {
        true
    }

    fn step(&mut self, keys: Keys, referee: &mut Referee) {
        let tell = &mut |event| referee.tell(MinigameEvent::Jumper(event));
        let frame = self.frame;
        (self.frame, self.shelter) = (frame.wrapping_add(1), self.shelter.saturating_sub(1));
        if self.tumble > 0 {
            self.tumble -= 1;
            if self.tumble == 0 && self.lives != Some(0) {
                (self.runner, self.shelter) = (Runner::at(self.checkpoint), SHELTER);
                tell(JumperEvent::Returned);
            }
            return;
        }
        if self.runner.steer(keys, &self.settings) {
            tell(JumperEvent::Jumped);
        }
        let was_grounded = self.runner.is_grounded;
        self.runner.advance(&self.settings.course, frame);
        if self.runner.is_grounded && !was_grounded {
            tell(JumperEvent::Landed);
        }
        let miss = self.touch_cells(tell).or(self.touch_foes(tell));
        if let Some(miss) = miss.filter(|_| !self.has_arrived) {
            (self.lives, self.tumble) = (self.lives.map(|lives| lives - 1), TUMBLE);
            self.runner.stride = Stride::at(self.runner.stride.to);
            tell(miss);
        }
    }
}
