//! The outlines of Tiled objects, and the cells that they stand for.

use std::f64::consts::TAU;

use super::element::{Element, reject};
use crate::{Area, Cell, Dir, Loader, Pos};

pub(super) type Point = (f64, f64);

/// A filled outline, a line or a point.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    points: Vec<Point>,
    filled: bool,
}

/// Turns a point clockwise about the origin, with the same result on every platform.
pub(super) fn turned((x, y): Point, degrees: f64) -> Point {
    let (sin, cos) = libm::sincos(degrees * TAU / 360.0);
    (x * cos - y * sin, x * sin + y * cos)
}

impl Shape {
    pub fn rectangle((x, y): Point, (w, h): Point) -> Self {
        Self { points: vec![(x, y), (x + w, y), (x + w, y + h), (x, y + h)], filled: true }
    }

    /// The outline of an object of this size, before it is turned and placed.
    pub fn read(loader: &Loader, object: &Element, (w, h): Point) -> Option<Self> {
        const ELLIPSE_SIDES: i32 = 16;
        if object.child("ellipse").is_some() {
            let around = (0..ELLIPSE_SIDES)
                .map(|i| turned((0.5, 0.0), f64::from(i * 360) / f64::from(ELLIPSE_SIDES)));
            return Some(Self {
                points: around.map(|(x, y)| ((x + 0.5) * w, (y + 0.5) * h)).collect(),
                filled: true,
            });
        }
        if object.child("capsule").is_some() {
            // The halves of a circle, pulled apart along the longer side.
            let radius = w.min(h) / 2.0;
            let around = (0..ELLIPSE_SIDES).map(|i| {
                turned((radius, 0.0), (f64::from(i) + 0.5) * 360.0 / f64::from(ELLIPSE_SIDES))
            });
            let pulled = |at: f64, side: f64| at + if at > 0.0 { side - radius } else { radius };
            let points = around.map(|(x, y)| (pulled(x, w), pulled(y, h))).collect();
            return Some(Self { points, filled: true });
        }
        let Some(line) = object.child("polygon").or(object.child("polyline")) else {
            return Some(Self::rectangle((0.0, 0.0), (w, h)));
        };
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() <= 1e7);
        let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
        let points = line.get("points").unwrap_or_default().split_whitespace().map(point);
        let mut points: Vec<Point> = points.collect::<Option<_>>().or_else(|| {
            reject(loader, &line.spot, "these points are damaged", "draw the shape again in Tiled")
        })?;
        points.resize(points.len().max(1), (0.0, 0.0));
        Some(Self { points, filled: line.name == "polygon" })
    }

    pub fn map(mut self, change: impl Fn(Point) -> Point) -> Self {
        self.points.iter_mut().for_each(|point| *point = change(*point));
        self
    }

    fn corners(&self) -> (Point, Point) {
        self.points.iter().fold((self.points[0], self.points[0]), |(least, most), &(x, y)| {
            ((least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y)))
        })
    }

    /// For a shape measured in cells: those whose middles are within its bounds or, along a side
    /// where it is too thin for that, the one that holds its own middle.
    pub fn area(&self) -> Area {
        let span = |from: f64, to: f64| {
            let (first, past) = ((from - 0.5).ceil(), (to - 0.5).ceil());
            match past > first {
                true => (first as i32, (past - first) as i32),
                false => (f64::midpoint(from, to).floor() as i32, 1),
            }
        };
        let (least, most) = self.corners();
        let ((x, width), (y, height)) = (span(least.0, most.0), span(least.1, most.1));
        Area { corner: Pos::new(x, y), width, height }
    }

    /// How many steps [`Shape::cells`] takes.
    pub fn work(&self) -> i64 {
        let Area { width, height, .. } = self.area();
        (i64::from(width + 2) * i64::from(height + 2))
            .saturating_mul(self.points.len() as i64 / 4 + 1)
    }

    fn sides(&self) -> impl Iterator<Item = (Point, Point)> {
        let next = self.points.iter().copied().cycle().skip(1);
        self.points.iter().copied().zip(next).take(self.points.len() - usize::from(!self.filled))
    }

    /// Where its sides cross the level line at `y`, or the upright line there if `upright`.
    fn crossings(&self, y: f64, upright: bool) -> impl Iterator<Item = f64> {
        let swap = move |(x, y): Point| if upright { (y, x) } else { (x, y) };
        let sides = self.sides().map(move |(a, b)| (swap(a), swap(b)));
        sides
            .filter(move |(a, b)| (a.1 > y) != (b.1 > y))
            .map(move |(a, b)| a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0))
    }

    /// The cells of a shape that is measured in cells.
    pub fn cells(&self) -> Vec<Pos> {
        let area = self.area();
        let inside = |pos: &Pos| {
            let (x, y) = (f64::from(pos.x) + 0.5, f64::from(pos.y) + 0.5);
            self.crossings(y, false).filter(|&at| at > x).count() % 2 == 1
        };
        match area.width == 1 || area.height == 1 {
            true => area.cells().collect(),
            false => area.cells().filter(inside).collect(),
        }
    }

    /// The sides of cells that a solid shape closes. A line, or a strip along the border between
    /// cells, is a fence; anything else fills its cells.
    pub fn walls(&self) -> Vec<(Pos, u8)> {
        let (least, most) = self.corners();
        let middle = (f64::midpoint(least.0, most.0), f64::midpoint(least.1, most.1));
        let strip = |from: f64, to: f64, length: f64| {
            let border = f64::midpoint(from, to).round();
            length > 0.5 && from >= border - 0.25 && to <= border + 0.25
        };
        let line = |points| Self { points, filled: false }.fences();
        if !self.filled {
            self.fences()
        } else if strip(least.1, most.1, most.0 - least.0) {
            line(vec![(least.0, middle.1), (most.0, middle.1)])
        } else if strip(least.0, most.0, most.1 - least.1) {
            line(vec![(middle.0, least.1), (middle.0, most.1)])
        } else {
            self.cells().into_iter().map(|pos| (pos, Cell::SOLID)).collect()
        }
    }

    /// Closes the way between each two cells whose middles a line separates.
    fn fences(&self) -> Vec<(Pos, u8)> {
        let Area { corner, width, height } = self.area();
        let fence = |at: f64, before: Dir| {
            let (cell, past_middle) = (at.floor(), at - at.floor() >= 0.5);
            (cell as i32, 1 << if past_middle { before.opposite() } else { before } as u8)
        };
        let mut fences = Vec::new();
        for y in corner.y..corner.y + height {
            let crossings = self.crossings(f64::from(y) + 0.5, false);
            fences.extend(
                crossings.map(|at| fence(at, Dir::Left)).map(|(x, side)| (Pos::new(x, y), side)),
            );
        }
        for x in corner.x..corner.x + width {
            let crossings = self.crossings(f64::from(x) + 0.5, true);
            fences.extend(
                crossings.map(|at| fence(at, Dir::Up)).map(|(y, side)| (Pos::new(x, y), side)),
            );
        }
        fences
    }
}
