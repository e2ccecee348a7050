//! Chests, people, enemies and furniture, standing in the corridor.

use std::ops::Range;

use yusha_data::map::{Role, Trigger};
use yusha_data::script::{Op, SceneOp};
use yusha_data::tiles::Tile;
use yusha_data::{Art, Dir, Id, Pos};
use yusha_gfx::{Canvas, Color, Flip, Rect};
use yusha_rules::field::Figure;

use super::cells::{Cells, Frame, picture_for};
use super::gallery::{Gallery, frame_of};
use super::sight::{Eye, Point, WALL_HEIGHT, light};

/// How wide one tile of a map's own art stands, in cells.
const TILE_WIDTH: f32 = 0.5;
/// The pixels of a monster's or a theme's picture to a cell, at the stock tile size.
const FINE_UNIT: f32 = 96.0;
/// Nothing stands higher than this, so that it clears the ceiling.
const TALLEST: f32 = 0.94 * WALL_HEIGHT;
/// What is nearer than this is on the hero's own cell.
const UNDERFOOT: f32 = 0.7;
const SHADOW: Color = Color::rgba(0x0d, 0x0a, 0x16, 0x60);

/// A picture that stands on the floor and faces the eye.
pub(super) struct Standee {
    pub at: Point,
    pub walker: Option<usize>,
    art: Id<Art>,
    frame: (Rect, Flip),
    /// The frame's pixels to the side of a map's tile.
    unit: i32,
    /// Above the floor, in cells.
    pub lift: f32,
    opacity: u8,
    has_shadow: bool,
}

impl Standee {
    /// `ahead` is the way that the eye looks.
    pub fn of_figure(cells: Cells, figure: Figure, at: Point, ahead: Dir) -> Self {
        let (game, walker) = (cells.world.game(), figure.walker);
        let sprite = &game.sprites[figure.sprite];
        let fine_unit = (FINE_UNIT * TILE_WIDTH) as i32;
        let (art, frame, unit) = if let Some(art) = picture_for(&cells.theme.figures, figure.sprite)
        {
            let frame = frame_of(&game.assets, (art, Frame::of(walker.facing)), 1.0);
            (art, (frame, Flip::NONE), frame.h)
        } else if let Some(art) = monster(cells, figure.index) {
            let unit = game.assets.unit(art).unwrap_or(game.settings.tile_size) * fine_unit / 20;
            (art, (game.assets.image(art).bounds(), Flip::NONE), unit)
        } else {
            // Whoever stands still looks at the party. A thing's rows are not directions.
            let turns = std::iter::successors(Some((ahead, walker.facing)), |(a, b)| {
                Some((a.turned_right(), b.turned_right()))
            });
            let seen =
                turns.take(4).find(|&(ahead, _)| ahead == Dir::Up).filter(|_| walker.is_moving());
            let facing = if sprite.object {
                walker.facing
            } else {
                seen.map_or(Dir::Down, |(_, facing)| facing)
            };
            let step = walker
                .cycle(cells.world.ticks())
                .map(|phase| usize::from(phase) * sprite.cycle.len() / 256);
            let frame = sprite.frame(facing, step.map_or(sprite.stand, |step| sprite.cycle[step]));
            (sprite.art, frame, sprite.unit.unwrap_or(game.settings.tile_size))
        };
        let (opacity, has_shadow) = (walker.look.opacity, sprite.shadow);
        Self { at, walker: Some(figure.index), art, frame, unit, lift: 0.0, opacity, has_shadow }
    }

    /// `middle` is that of its cell. What can be walked over lies small, in a corner of the cell.
    pub fn of_tile(tile: &Tile, pos: Pos, middle: Point, clock: u64) -> Option<Self> {
        let strip = tile.strip()?;
        let step = clock / u64::from(strip.ticks.max(1)) % u64::from(strip.steps());
        let corner =
            |axis: usize, parity: i32| middle[axis] + if parity & 2 == 0 { -0.3 } else { 0.3 };
        let (at, unit) = match tile.footprint() {
            0 => ([corner(0, pos.x + pos.y), corner(1, pos.x - pos.y)], 2 * strip.unit),
            _ => (middle, strip.unit),
        };
        let frame = (strip.block(0, step as u32), Flip::NONE);
        Some(Self {
            at,
            walker: None,
            art: strip.art,
            frame,
            unit,
            lift: 0.0,
            opacity: u8::MAX,
            has_shadow: false,
        })
    }

    /// Draws it in the columns where no wall is nearer. Gives its place, if any of it shows.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        gallery: &mut Gallery,
        cells: Cells,
        eye: &Eye,
        depths: &[f32],
    ) -> Option<Rect> {
        let (depth, column) = Some(eye.project(self.at)).filter(|&(depth, _)| depth > UNDERFOOT)?;
        let (frame, flip) = self.frame;
        let cutout = gallery.cutout(&cells.world.game().assets, self.art, frame, self.unit);
        let (part, per_cell) = (cutout.part, eye.focus / depth);
        let texel = (TILE_WIDTH / self.unit.max(1) as f32)
            .min(TALLEST / part.h.max(part.w).max(1) as f32)
            * per_cell;
        let off_middle = (part.x as f32 + (part.w - frame.w) as f32 / 2.0)
            * if flip.horizontal { -texel } else { texel };
        let (width, height) = (part.w as f32 * texel, part.h as f32 * texel);
        let floor = canvas.height() as f32 / 2.0 + WALL_HEIGHT / 2.0 * per_cell;
        let [x, y, w, h] = [
            column + off_middle - width / 2.0,
            floor - self.lift * per_cell - height,
            width,
            height,
        ];
        let area =
            Rect::new(x.round() as i32, y.round() as i32, w.round() as i32, h.round() as i32);

        let haze = cells.theme.fog.with_alpha(255 - (light(depth) * 255.0) as u8);
        let picture = cutout.image.sprite().flip(flip).flash(haze).opacity(self.opacity);
        let oval =
            Rect::new(area.x, floor as i32, area.w, 0).inset(area.w / 12, -(area.w / 10).max(1));
        let mut shows = false;
        for run in runs(depths, area.x..area.right(), depth) {
            shows = true;
            canvas.clipped(Rect::new(run.start, 0, run.len() as i32, canvas.height()), |canvas| {
                if self.has_shadow {
                    crate::field::people::draw_oval(
                        canvas,
                        oval,
                        (0, 0),
                        1,
                        SHADOW.faded(self.opacity),
                    );
                }
                canvas.draw_scaled(picture, area);
            });
        }
        shows.then_some(area)
    }
}

/// The picture of the first monster that an `enemy` brings.
fn monster(cells: Cells, walker: usize) -> Option<Id<Art>> {
    let (game, field) = (cells.world.game(), cells.world.field());
    field.event_of(game, walker).filter(|&event| game.events[event].role == Role::Enemy)?;
    game.scripts[field.variant(game, walker)?.on(Trigger::Touch)?].ops.iter().find_map(
        |op| match op {
            Op::Scene(SceneOp::Battle { troop, .. }) => {
                game.enemies[game.troops[*troop].members.first()?.enemy].picture
            }
            _ => None,
        },
    )
}

/// The stretches of some columns in which the walls are farther off than `depth`.
fn runs(depths: &[f32], columns: Range<i32>, depth: f32) -> impl Iterator<Item = Range<i32>> {
    let within = |column: i32| column.clamp(0, depths.len() as i32);
    let mut next = within(columns.start);
    let stretches = depths[next as usize..within(columns.end).max(next) as usize]
        .chunk_by(move |a, b| (*a > depth) == (*b > depth));
    stretches.filter_map(move |stretch| {
        next += stretch.len() as i32;
        (stretch[0] > depth).then_some(next - stretch.len() as i32..next)
    })
}
