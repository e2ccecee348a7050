//! Short animations that change nothing: blasts, dust and the points that float up from them.

use yusha_gfx::Rect;

use super::stage::{COLORS, Stage, square};

/// Ticks that one frame shows for, and that a number floats for.
const FRAME_TICKS: i32 = 4;
const FLOATING: i32 = 40;
/// More than this at once could not be told apart.
const MOST: usize = 64;

/// The animations that are playing.
#[derive(Default)]
pub struct Sparks(Vec<Spark>);

struct Spark {
    shown: Shown,
    at: (i32, i32),
    /// Below 0 while it waits to start.
    age: i32,
}

enum Shown {
    Strip(&'static str),
    Points(i32),
}

impl Sparks {
    /// Plays a strip of square frames from `art/minigames` round a point, after `delay` ticks.
    pub fn add(&mut self, strip: &'static str, at: (i32, i32), delay: i32) {
        self.push(Spark { shown: Shown::Strip(strip), at, age: -delay });
    }

    /// Floats a number up from a point.
    pub fn add_points(&mut self, points: i32, at: (i32, i32)) {
        self.push(Spark { shown: Shown::Points(points), at, age: 0 });
    }

    fn push(&mut self, spark: Spark) {
        if self.0.len() == MOST {
            self.0.remove(0);
        }
        self.0.push(spark);
    }

    pub fn animate(&mut self) {
        self.0.iter_mut().for_each(|spark| spark.age += 1);
        self.0.retain(|spark| spark.age < FLOATING);
    }

    pub fn is_playing(&self) -> bool {
        !self.0.is_empty()
    }

    /// `camera` is the point that lies at the stage's top left corner.
    pub fn draw(&self, stage: &mut Stage, camera: (i32, i32)) {
        for Spark { shown, at, age } in self.0.iter().filter(|spark| spark.age >= 0) {
            let (x, y) = (at.0 - camera.0, at.1 - camera.1);
            match *shown {
                Shown::Strip(name) => {
                    stage.center(square(stage.art(name), age / FRAME_TICKS), (x, y))
                }
                Shown::Points(points) => {
                    let area = Rect::new(x - 40, y - 8 - age.min(&24) / 2, 80, 16);
                    stage.text(&points.to_string(), area, 1, COLORS.accent);
                }
            }
        }
    }
}
