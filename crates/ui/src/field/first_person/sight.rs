//! The eye, and what each of its lines of sight meets first. Lengths are in cells, from the top
//! left corner of the hero's cell.

/// How far behind the middle of its cell the eye is, so that the ways to each side can be seen.
const SETBACK: f32 = 0.4;
/// Pixels to a cell at a depth of 1, for each pixel of the screen's height. The wall of the next
/// cell then shows each texel of the stock art as two pixels at 320×240.
const FOCUS: f32 = 0.72;
/// How high the walls are.
pub(super) const WALL_HEIGHT: f32 = 80.0 / 96.0;
/// The depth at which the fog hides everything.
pub(super) const RANGE: f32 = 7.0;
/// Nothing nearer than this is drawn.
pub(super) const NEAR: f32 = 0.05;

/// A place on the floor.
pub(super) type Point = [f32; 2];
/// A cell, counted from the hero's.
pub(super) type Offset = (i32, i32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    pub at: Point,
    pub forward: Point,
    right: Point,
    /// Pixels to a cell at a depth of 1.
    pub focus: f32,
    middle: f32,
}

/// Where a line of sight crosses an upright plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hit {
    pub depth: f32,
    /// From 0 at the plane's left, as it is seen, to 1.
    pub along: f32,
    /// How squarely it is met: 1 for a wall straight ahead.
    pub facing: f32,
}

impl Eye {
    /// For someone who stands at `middle` and has turned `quarters` clockwise from north.
    pub fn new(middle: Point, quarters: f32, (width, height): (i32, i32)) -> Self {
        let (sin, cos) = (quarters * std::f32::consts::FRAC_PI_2).sin_cos();
        let forward = [sin, -cos];
        Self {
            at: [0, 1].map(|axis| middle[axis] - forward[axis] * SETBACK),
            forward,
            right: [cos, sin],
            focus: FOCUS * height.min(width * 3 / 4).max(1) as f32,
            middle: width as f32 / 2.0,
        }
    }

    /// The line of sight through the middle of a column, as long as a depth of 1.
    pub fn ray(&self, column: usize) -> Point {
        let aside = (column as f32 + 0.5 - self.middle) / self.focus;
        [self.forward[0] + self.right[0] * aside, self.forward[1] + self.right[1] * aside]
    }

    /// The depth of a point, and the column that it would be in at a depth of at least [`NEAR`].
    pub fn project(&self, point: Point) -> (f32, f32) {
        let along =
            |axis: Point| (point[0] - self.at[0]) * axis[0] + (point[1] - self.at[1]) * axis[1];
        let depth = along(self.forward);
        (depth, self.middle + along(self.right) / depth.max(NEAR) * self.focus)
    }

    /// Where a ray crosses the plane on which `axis` is `level`, along the cell that starts at `from`.
    pub fn cross(&self, ray: Point, axis: usize, level: f32, from: f32) -> Hit {
        let depth = (level - self.at[axis]) / ray[axis];
        let along = self.at[1 - axis] + ray[1 - axis] * depth - from;
        let is_mirrored = (ray[axis] > 0.0) == (axis == 1);
        Hit { depth, along: if is_mirrored { 1.0 - along } else { along }, facing: ray[axis].abs() }
    }

    /// The first wall in range along a ray, and the axis that its face lies across.
    #[inline]
    pub fn cast(
        &self,
        ray: Point,
        mut is_wall: impl FnMut(Offset) -> bool,
    ) -> Option<(Offset, usize, Hit)> {
        let mut cell = self.at.map(|at| at.floor() as i32);
        let stride = ray.map(|part| 1.0 / part.abs());
        let mut next = [0, 1].map(|axis| {
            let within = self.at[axis] - cell[axis] as f32;
            (if ray[axis] > 0.0 { 1.0 - within } else { within }).max(f32::EPSILON) * stride[axis]
        });
        loop {
            let axis = usize::from(next[1] < next[0]);
            if next[axis] > RANGE {
                return None;
            }
            let goes_on = ray[axis] > 0.0;
            cell[axis] += if goes_on { 1 } else { -1 };
            if is_wall((cell[0], cell[1])) {
                let level = (cell[axis] + i32::from(!goes_on)) as f32;
                return Some((
                    (cell[0], cell[1]),
                    axis,
                    self.cross(ray, axis, level, cell[1 - axis] as f32),
                ));
            }
            next[axis] += stride[axis];
        }
    }
}

/// How much of the light comes back from a depth: all from the next cell, and none from [`RANGE`].
pub(super) fn light(depth: f32) -> f32 {
    let left = ((RANGE - depth) / (RANGE - 0.9)).clamp(0.0, 1.0);
    left * (0.55 + 0.45 * left)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cells that a column's line of sight passes through, as cells aside and ahead of the
    /// hero's, found by creeping along it.
    fn cells_in_line(column: usize, width: usize) -> Vec<Offset> {
        let slope = (column as f64 + 0.5 - width as f64 / 2.0) / (0.54 * width as f64);
        let point = |depth: f64| ((slope * depth).round() as i32, (depth - 0.4).round() as i32);
        let mut cells: Vec<_> = (0..70_000).map(|step| point(f64::from(step) / 10_000.0)).collect();
        cells.dedup();
        cells
    }

    #[test]
    fn every_arrangement_of_the_near_cells_shows_what_is_in_line() {
        const WIDTH: usize = 20;
        // Three across and five deep, but for the hero's own.
        let bit = |(aside, ahead): Offset| {
            let is_near = (-1..=1).contains(&aside) && (0..=4).contains(&ahead);
            if is_near { 1 << (ahead * 3 + aside + 1) } else { 0 }
        };
        let lines: Vec<_> = (0..WIDTH).map(|column| cells_in_line(column, WIDTH)).collect();
        assert!((1..=4).all(|ahead| {
            (-1..=1).all(|aside| lines.iter().any(|line| line.contains(&(aside, ahead))))
        }));
        for quarters in 0..4 {
            let eye = Eye::new([0.5, 0.5], quarters as f32, (WIDTH as i32, WIDTH as i32 * 3 / 4));
            let as_seen = |(x, y): Offset| [(x, -y), (y, x), (-x, y), (-y, -x)][quarters];
            for walls in (0..1 << 15).filter(|walls| walls & bit((0, 0)) == 0) {
                for (column, line) in lines.iter().enumerate() {
                    let seen = eye.cast(eye.ray(column), |cell| walls & bit(as_seen(cell)) != 0);
                    let expected = line.iter().copied().find(|&cell| walls & bit(cell) != 0);
                    assert_eq!(
                        seen.map(|(cell, ..)| as_seen(cell)),
                        expected,
                        "{walls:015b}, {quarters}, {column}"
                    );
                }
            }
        }
    }
}
