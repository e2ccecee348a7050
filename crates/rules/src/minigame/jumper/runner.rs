//! The hero's body: running, jumping, falling, and being stopped by the course.

use std::ops::RangeInclusive;

use serde::Serialize;
use yusha_data::Button;
use yusha_data::minigame::jumper::{CELL, Course, LIFT_WIDTH, Settings};
use yusha_data::motion::SECOND;

use crate::minigame::{Keys, PIXEL, Place, Stride};

pub(super) const SPAN: i32 = CELL * PIXEL;
pub(super) const HALF_WIDTH: i32 = 5 * PIXEL;
pub(super) const HEIGHT: i32 = 20 * PIXEL;
/// Steps from the ground to the top of a full jump.
const RISE: i32 = 22;
/// Under a cell a step, so that nothing is passed through.
const FASTEST_RISE: i32 = SPAN - PIXEL;
const FASTEST_FALL: i32 = 5 * PIXEL;
/// What is gained or lost of the running speed in a step.
const GRIP: i32 = PIXEL / 5;
/// Steps after running off an edge in which a jump still counts, and before landing in which one
/// is remembered. Neither gives a second jump.
const GRACE: u32 = 6;

/// The hero on the course. The place is the middle of the feet.
#[derive(Clone, Debug, Serialize)]
pub struct Runner {
    pub stride: Stride,
    pub velocity: (i32, i32),
    pub faces_left: bool,
    pub is_grounded: bool,
    /// The lift that is being stood on.
    lift: Option<usize>,
    /// Steps left in which a jump may start, and in which one is wanted.
    footing: u32,
    wish: u32,
    /// Whether letting go of the button cuts this rise short.
    is_jumping: bool,
}

impl Runner {
    /// Standing in a cell.
    pub(super) fn at((x, y): (i32, i32)) -> Self {
        Self {
            stride: Stride::at((x * SPAN + SPAN / 2, (y + 1) * SPAN)),
            velocity: (0, 0),
            faces_left: false,
            is_grounded: true,
            lift: None,
            footing: GRACE,
            wish: 0,
            is_jumping: false,
        }
    }

    /// Leaves the ground at `percent` of a jump's speed.
    pub(super) fn launch(&mut self, percent: i32, settings: &Settings) {
        self.velocity.1 = -(gravity(settings) * RISE * percent / 100).min(FASTEST_RISE);
        (self.is_grounded, self.lift, self.footing, self.wish) = (false, None, 0, 0);
        self.is_jumping = percent <= 100;
    }

    /// Takes the buttons, and gives whether a jump began.
    pub(super) fn steer(&mut self, keys: Keys, settings: &Settings) -> bool {
        let way = i32::from(keys.held.has(Button::Right)) - i32::from(keys.held.has(Button::Left));
        let goal = way * settings.speed * PIXEL / SECOND as i32;
        let speed = &mut self.velocity.0;
        // The first step from a standstill is a whole pixel, so that it shows.
        let grip = if *speed == 0 { PIXEL } else { GRIP };
        *speed += (goal - *speed).clamp(-grip, grip);
        self.faces_left = if way == 0 { self.faces_left } else { way < 0 };

        let has_jump =
            |buttons: crate::Buttons| buttons.has(Button::Confirm) || buttons.has(Button::Up);
        self.wish = if has_jump(keys.pressed) { GRACE } else { self.wish.saturating_sub(1) };
        self.footing = if self.is_grounded { GRACE } else { self.footing.saturating_sub(1) };
        let jumps = self.wish > 0 && self.footing > 0;
        if jumps {
            self.launch(100, settings);
        } else {
            let is_cut = self.is_jumping && self.velocity.1 < 0 && !has_jump(keys.held);
            let pull = gravity(settings) * if is_cut { 3 } else { 1 };
            self.velocity.1 = (self.velocity.1 + pull).min(FASTEST_FALL);
        }
        jumps
    }

    /// Moves across and then up or down, from one frame of the lifts to the next.
    pub(super) fn advance(&mut self, course: &Course, frame: u32) {
        let (x, y) = self.stride.to;
        let carried = self.lift.map_or(0, |lift| {
            course.lifts[lift].place(frame + 1).0 - course.lifts[lift].place(frame).0
        });
        let x = self.run((x, y), self.velocity.0 + carried, course);
        let y = if self.velocity.1 < 0 {
            self.rise((x, y), course)
        } else {
            self.fall((x, y), course, frame + 1)
        };
        self.stride.go((x, y));
    }

    fn run(&mut self, (x, y): Place, dx: i32, course: &Course) -> i32 {
        let column = (x + dx + if dx > 0 { HALF_WIDTH - 1 } else { -HALF_WIDTH }).div_euclid(SPAN);
        if !cells(y - HEIGHT, y).any(|row| course.cell(column, row).is_solid()) {
            return x + dx;
        }
        self.velocity.0 = 0;
        if dx > 0 { column * SPAN - HALF_WIDTH } else { (column + 1) * SPAN + HALF_WIDTH }
    }

    fn rise(&mut self, (x, y): Place, course: &Course) -> i32 {
        let row = (y + self.velocity.1 - HEIGHT).div_euclid(SPAN);
        if cells(x - HALF_WIDTH, x + HALF_WIDTH).any(|column| course.cell(column, row).is_solid()) {
            self.velocity.1 = 0;
            return (row + 1) * SPAN + HEIGHT;
        }
        y + self.velocity.1
    }

    fn fall(&mut self, (x, y): Place, course: &Course, frame: u32) -> i32 {
        let (passed, row) = (y..=y + self.velocity.1, (y + self.velocity.1).div_euclid(SPAN));
        let mut under =
            cells(x - HALF_WIDTH, x + HALF_WIDTH).map(|column| course.cell(column, row));
        let floor =
            Some(row * SPAN).filter(|top| passed.contains(top) && under.any(|it| it.is_floor()));
        let lifts = course.lifts.iter().map(|lift| lift.place(frame)).enumerate();
        let reach = LIFT_WIDTH * PIXEL / 2 + HALF_WIDTH;
        let mut lifts = lifts.filter(|(_, at)| passed.contains(&at.1) && (at.0 - x).abs() < reach);
        let lift = if floor.is_none() { lifts.next() } else { None };
        let ground = floor.or(lift.map(|(_, at)| at.1));
        (self.is_grounded, self.lift) = (ground.is_some(), lift.map(|(index, _)| index));
        if self.is_grounded {
            self.velocity.1 = 0;
        }
        ground.unwrap_or(*passed.end())
    }
}

/// The pull that brings a jump to its height in [`RISE`] steps.
fn gravity(settings: &Settings) -> i32 {
    (2 * settings.jump * PIXEL + RISE * (RISE + 1) - 1) / (RISE * (RISE + 1))
}

/// The columns, or the rows, that a stretch from `from` up to `to` lies in.
pub(super) fn cells(from: i32, to: i32) -> RangeInclusive<i32> {
    from.div_euclid(SPAN)..=(to - 1).div_euclid(SPAN)
}
