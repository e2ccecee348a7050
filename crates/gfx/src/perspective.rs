//! Upright walls, a floor and a ceiling, seen by an eye that is level and halfway up the walls.
//!
//! What such an eye sees above the horizon mirrors what it sees below. So each texel is kept beside
//! its mirror image, and one look-up paints two pixels.

use multiversion::multiversion;

use crate::{Canvas, Color, Image, Rect, pixel};

/// A texel above the horizon in the high half, and its mirror image in the low.
type Pair = u64;

const LANES: Pair = 0x00ff_00ff_00ff_00ff;
/// One, in the fixed point of texture coordinates.
const ONE: f32 = 65536.0;
/// The texels in a pixel from which a smaller copy is used. Pixel art should stay sharp for long.
const CROWDED: f32 = 1.6;
/// The cells along each side of a [`Paving`], after which it repeats.
const PAVING: usize = 16;

/// Pictures made ready for perspective, each with smaller and smaller copies for the distance.
#[derive(Default)]
pub struct Textures(Vec<Pair>);

/// One picture among some [`Textures`].
#[derive(Clone, Copy, Debug)]
pub struct Texture {
    start: u32,
    /// Of the largest copy, which is stored column by column from the horizon out.
    size: (u32, u32),
}

/// One column of the screen's worth of a wall.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slice {
    start: u32,
    step: u32,
    /// The rows that it covers on each side of the horizon.
    rows: u32,
    light: u32,
    fog: Pair,
}

/// Where one row of the screen lies on the floor, in cells.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    /// Under the row's first pixel.
    pub from: [f32; 2],
    /// From each pixel to the next.
    pub step: [f32; 2],
    /// How much of the floor a pixel covers.
    pub blur: f32,
    /// From 0, all fog, to 1.
    pub light: f32,
}

/// The floor and ceiling of each cell near the eye.
pub struct Paving {
    side: u32,
    /// Twice as many as there are cells, so that indexing it needs no check. The rest are 0.
    starts: [u32; 2 * PAVING * PAVING],
}

impl Paving {
    /// The same everywhere.
    pub fn new(usual: Texture) -> Self {
        Self {
            side: usual.size.0,
            starts: std::array::from_fn(
                |cell| if cell < PAVING * PAVING { usual.start } else { 0 },
            ),
        }
    }

    /// Gives one cell another texture of the same size.
    pub fn lay(&mut self, (x, y): (i32, i32), texture: Texture) {
        self.starts[y as usize % PAVING * PAVING + x as usize % PAVING] = texture.start;
    }
}

fn halved((width, height): (u32, u32)) -> (u32, u32) {
    (width.div_ceil(2), height.div_ceil(2))
}

impl Texture {
    /// The copy to use where a pixel would cover this many texels of the largest one.
    fn copy(mut self, mut texels: f32) -> Self {
        while texels > CROWDED && self.size.0.min(self.size.1) > 1 {
            self = Self { start: self.start + self.size.0 * self.size.1, size: halved(self.size) };
            texels /= 2.0;
        }
        self
    }

    /// The column `along` the wall, from 0 to 1, which is `pixels` high and of which each pixel
    /// covers `blur` of the wall's width. `light` runs from 0, all `fog`, to 1.
    pub fn slice(self, along: f32, pixels: f32, blur: f32, light: f32, fog: Color) -> Slice {
        let half = (pixels / 2.0).clamp(0.01, 8192.0);
        let Self { start, size } =
            self.copy((self.size.1 as f32 / half).max(self.size.0 as f32 * blur));
        let column = ((along * size.0 as f32) as u32).min(size.0 - 1);
        let (light, fog) = shade(light, fog);
        // Rounded down, so that the middle of the last row is still on the texture.
        let step = ((size.1 as f32 * ONE / half) as u32).saturating_sub(1);
        Slice { start: start + column * size.1, step, rows: (half + 0.499) as u32, light, fog }
    }
}

/// What to multiply a pair by, of 256, and what then to add to it.
fn shade(light: f32, fog: Color) -> (u32, Pair) {
    let light = (light.clamp(0.0, 1.0) * 256.0) as u32;
    let fog = Pair::from(fog.with_alpha(255).pixel());
    (light, dimmed(fog << 32 | fog, 256 - light))
}

#[inline(always)]
fn dimmed(pair: Pair, light: u32) -> Pair {
    let light = Pair::from(light);
    ((pair & LANES).wrapping_mul(light) >> 8 & LANES)
        | ((pair >> 8 & LANES).wrapping_mul(light) & !LANES)
}

/// How many texels from the horizon a row of a slice is.
#[inline(always)]
fn outward(row: u32, step: u32) -> u32 {
    row.wrapping_mul(step).wrapping_add(step >> 1) >> 16
}

impl Textures {
    /// Adds a part of a picture as a wall.
    pub fn wall(&mut self, image: &Image, part: Rect) -> Texture {
        let texel = |x: u32, y: i32| image.color_at(part.x + x as i32, part.y + y).pixel();
        let size = (part.w.max(1) as u32, (part.h.max(1) as u32).div_ceil(2));
        self.add(size, |x, out| {
            [texel(x, (part.h - 1) / 2 - out as i32), texel(x, part.h / 2 + out as i32)]
        })
    }

    /// Adds a floor and a ceiling, both stretched to `side` texels, a power of two.
    pub fn ground(&mut self, floor: &Image, ceiling: &Image, side: u32) -> Texture {
        let texel = |image: &Image, x: u32, y: u32| {
            let scaled = |at: u32, size: i32| (at * size as u32 / side) as i32;
            image.color_at(scaled(x, image.width()), scaled(y, image.height())).pixel()
        };
        self.add((side, side), |x, y| [texel(ceiling, x, y), texel(floor, x, y)])
    }

    fn add(&mut self, mut size: (u32, u32), texels: impl Fn(u32, u32) -> [u32; 2]) -> Texture {
        let points =
            |(width, height)| (0..width).flat_map(move |x| (0..height).map(move |y| (x, y)));
        let texture = Texture { start: self.0.len() as u32, size };
        let pair = |[upper, lower]: [u32; 2]| Pair::from(upper) << 32 | Pair::from(lower);
        self.0.extend(points(size).map(|(x, y)| pair(texels(x, y))));
        while size.0.min(size.1) > 1 {
            let larger = self.0.len() - (size.0 * size.1) as usize;
            for (x, y) in points(halved(size)) {
                let four = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(across, down)| {
                    let (x, y) = ((2 * x + across).min(size.0 - 1), (2 * y + down).min(size.1 - 1));
                    self.0[larger + (x * size.1 + y) as usize]
                });
                let mean = |shift: u32| {
                    (four.iter().map(|pair| pair >> shift & LANES).sum::<Pair>() >> 2 & LANES)
                        << shift
                };
                self.0.push(mean(0) | mean(8));
            }
            size = halved(size);
        }
        texture
    }
}

impl Slice {
    #[inline(always)]
    fn texel(&self, row: u32, textures: &Textures) -> Pair {
        textures.0[self.start.wrapping_add(outward(row, self.step)) as usize]
    }
}

impl Canvas {
    /// Each row above the horizon with its mirror image, from the horizon out.
    fn mirrored_rows(&mut self) -> impl Iterator<Item = (u32, (&mut [u32], &mut [u32]))> {
        let (width, half) = (self.width().max(1) as usize, self.height() as usize / 2);
        let (upper, lower) = self.image.pixels.split_at_mut(width * half);
        (0..).zip(upper.rchunks_exact_mut(width).zip(lower.chunks_exact_mut(width)))
    }

    /// Paints a canvas of even height, whatever its clip: a slice for each column, and floor and
    /// ceiling round them. `stretch` is asked about each row, counted from the horizon.
    pub fn draw_walls(
        &mut self,
        textures: &Textures,
        slices: &[Slice],
        paving: &Paving,
        fog: Color,
        stretch: impl Fn(u32) -> Stretch,
    ) {
        if !self.paints_anything() {
            return;
        }
        let mut columns = Columns::new(slices);
        for (row, (upper, lower)) in self.mirrored_rows() {
            draw_row(textures, &mut columns, paving, fog, stretch(row), row, (upper, lower));
        }
    }

    /// Lays slices that can be seen through over what [`Canvas::draw_walls`] drew, from a column on.
    pub fn draw_slices(&mut self, textures: &Textures, first: usize, slices: &[Slice]) {
        if !self.paints_anything() {
            return;
        }
        let rows = slices.iter().map(|slice| slice.rows).max().unwrap_or(0);
        for (row, (upper, lower)) in self.mirrored_rows().take(rows as usize) {
            for ((upper, lower), slice) in upper.iter_mut().zip(lower).skip(first).zip(slices) {
                let texel = if row < slice.rows { slice.texel(row, textures) } else { 0 };
                if texel == 0 {
                    continue;
                }
                let lit = dimmed(texel, slice.light);
                for (pixel, shift) in [(upper, 32), (lower, 0)] {
                    let (alpha, lit, fog) = (
                        (texel >> shift) as u32 >> 24,
                        (lit >> shift) as u32,
                        (slice.fog >> shift) as u32,
                    );
                    *pixel = match alpha {
                        0 => *pixel,
                        255 => lit.wrapping_add(fog) | 0xff00_0000,
                        _ => pixel::over(
                            pixel::add(lit, pixel::scale(fog, alpha)) & 0x00ff_ffff | alpha << 24,
                            *pixel,
                        ),
                    };
                }
            }
        }
    }
}

/// The slices of a frame, field by field, so that loops over them vectorise.
struct Columns {
    start: Vec<u32>,
    step: Vec<u32>,
    rows: Vec<u32>,
    light: Vec<u32>,
    fog: Vec<u32>,
    /// For the row in hand: the texel of each column, the cell of the paving that it is in, and
    /// its colours.
    texels: Vec<u32>,
    cells: Vec<u32>,
    pairs: Vec<Pair>,
}

/// The cell of a wall's texel, whose entry in a [`Paving`] is 0.
const NO_CELL: u32 = (PAVING * PAVING) as u32;

impl Columns {
    fn new(slices: &[Slice]) -> Self {
        let field = |of: fn(&Slice) -> u32| slices.iter().map(of).collect();
        Self {
            start: field(|slice| slice.start),
            step: field(|slice| slice.step),
            rows: field(|slice| slice.rows),
            light: field(|slice| slice.light),
            fog: field(|slice| slice.fog as u32),
            texels: vec![0; slices.len()],
            cells: vec![0; slices.len()],
            pairs: vec![0; slices.len()],
        }
    }
}

/// Finds each texel, fetches it and lights it, in three loops: only the fetching cannot vectorise.
#[multiversion(targets("x86_64+avx2"))]
fn draw_row(
    textures: &Textures,
    columns: &mut Columns,
    paving: &Paving,
    fog: Color,
    stretch: Stretch,
    row: u32,
    halves: (&mut [u32], &mut [u32]),
) {
    let copy = Texture { start: 0, size: (paving.side, paving.side) }
        .copy(stretch.blur * paving.side as f32);
    let (bits, (floor_light, floor_fog)) =
        (copy.size.0.trailing_zeros(), shade(stretch.light, fog));
    // The whole cells come out on top, and wrap round as the paving does.
    let fixed = |cells: f32| (f64::from(cells) * f64::from(1 << 28)) as i64 as u32;
    let ([mut x, mut y], by) = (stretch.from.map(fixed), stretch.step.map(fixed));
    let width = columns.rows.len().min(halves.0.len());
    let (upper, lower) = (&mut halves.0[..width], &mut halves.1[..width]);
    let Columns { start, step, rows, light, fog, texels, cells, pairs } = columns;
    let [start, step, rows, light, fog] =
        [start, step, rows, light, fog].map(|field| &field[..width]);
    let (texels, cells) = (&mut texels[..width], &mut cells[..width]);

    for at in 0..width {
        let within = |at: u32| (at & 0x0fff_ffff) >> (28 - bits);
        let wall = start[at].wrapping_add(outward(row, step[at]));
        let floor = copy.start.wrapping_add(within(x) << bits | within(y));
        let is_wall = row < rows[at];
        texels[at] = if is_wall { wall } else { floor };
        cells[at] = if is_wall { NO_CELL } else { y >> 28 << 4 | x >> 28 };
        (x, y) = (x.wrapping_add(by[0]), y.wrapping_add(by[1]));
    }
    let found = cells.iter().zip(&*texels).map(|(&cell, &texel)| {
        textures.0[paving.starts[cell as usize % paving.starts.len()].wrapping_add(texel) as usize]
    });
    pairs.iter_mut().zip(found).for_each(|(pair, found)| *pair = found);
    light_row(upper, lower, pairs, [rows, light, fog], row, (floor_light, floor_fog as u32));
}

/// A function of its own, whose arguments are known not to overlap. The loop would not vectorise otherwise.
#[multiversion(targets("x86_64+avx2"))]
fn light_row(
    upper: &mut [u32],
    lower: &mut [u32],
    pairs: &[Pair],
    walls: [&[u32]; 3],
    row: u32,
    floor: (u32, u32),
) {
    let width = upper.len();
    let (lower, pairs) = (&mut lower[..width], &pairs[..width]);
    let (rows, light, fog) = (&walls[0][..width], &walls[1][..width], &walls[2][..width]);
    for at in 0..width {
        // A mask, as a choice between two places would become a choice between two addresses.
        let wall = u32::from(row < rows[at]).wrapping_neg();
        let (light, fog) = (light[at] & wall | floor.0 & !wall, fog[at] & wall | floor.1 & !wall);
        let lit = |texel: u32| {
            let lanes = LANES as u32;
            let dimmed = (texel & lanes).wrapping_mul(light) >> 8 & lanes
                | (texel >> 8 & lanes).wrapping_mul(light) & !lanes;
            dimmed.wrapping_add(fog) | 0xff00_0000
        };
        (upper[at], lower[at]) = (lit((pairs[at] >> 32) as u32), lit(pairs[at] as u32));
    }
}
