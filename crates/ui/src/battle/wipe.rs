//! Going into a battle and coming out of it, with no flash.

use yusha_data::{Art, Id};
use yusha_gfx::{Canvas, Color, Rect};
use yusha_rules::{Event, Prompt};

use super::{Battle, pictures};
use crate::{Context, Manner, Model, Next, Page, Pen, Screen};

/// Ticks in which the diamonds close over the map, and in which they open on the battle.
const CLOSING: u32 = 34;
pub const OPENING: u32 = 20;
/// Ticks of each half of the fade back to the map.
pub const FADE: u32 = 14;
/// The distance between diamonds, in the interface's pixels.
const CELL: i32 = 20;

const OVER_THE_MAP: Manner = Manner { unrolls: false, clicks: false, ..Manner::PAGE };

/// The map, as a battle closes in on it.
pub struct Encounter {
    backdrop: Option<Id<Art>>,
    age: u32,
}

impl Encounter {
    /// Starts to play back the battle that the world has begun.
    pub fn new(cx: &mut Context) -> Self {
        cx.sound("encounter");
        let backdrop = match cx.next_battle_event() {
            Some(Event::BattleBegan { backdrop, .. }) => backdrop,
            _ => None,
        };
        if let Some(art) = backdrop.filter(|_| !cx.is_text_mode()) {
            cx.look.image(art);
        }
        pictures::send_for_enemies(cx);
        pictures::send_for_heroes(cx);
        Self { backdrop, age: 0 }
    }
}

impl Screen for Encounter {
    type Choice = ();
    const MANNER: Manner = OVER_THE_MAP;

    fn model(&self, _cx: &Context) -> Model<()> {
        Model::busy()
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.age += 1;
        if self.age <= CLOSING && !cx.is_text_mode() {
            return Next::Stay;
        }
        Next::replace(Battle::new(self.backdrop, cx))
    }

    fn draw(&self, _page: &Page<()>, pen: &mut Pen, _cx: &Context) {
        draw_diamonds(self.age as f32 / CLOSING as f32, pen.look.scale, pen.canvas);
    }
}

/// Uncovers a battle that has been on the screen for `age` ticks.
pub fn draw_opening(age: u32, pen: &mut Pen) {
    if age < OPENING {
        draw_diamonds(1.0 - age as f32 / OPENING as f32, pen.look.scale, pen.canvas);
    }
}

/// Covers a share of the screen with diamonds, which grow from its edges inward.
fn draw_diamonds(share: f32, scale: i32, canvas: &mut Canvas) {
    let (width, height) = (canvas.width() / scale, canvas.height() / scale);
    let (across, down) = (width / CELL / 2 + 1, height / CELL / 2 + 1);
    for (column, row) in (-across..=across).flat_map(|x| (-down..=down).map(move |y| (x, y))) {
        let distance = (column as f32).hypot(row as f32) / (across as f32).hypot(down as f32);
        let grown = (share * 2.0 - (1.0 - distance)).clamp(0.0, 1.0);
        let reach = (grown * (CELL + 1) as f32) as i32;
        let (x, y) = (width / 2 + column * CELL, height / 2 + row * CELL);
        for dy in -reach.min(CELL / 2)..reach.min(CELL / 2) {
            let half = (reach - dy.abs()).min(CELL / 2);
            let line = Rect::new((x - half) * scale, (y + dy) * scale, 2 * half * scale, scale);
            canvas.fill(line, Color::BLACK);
        }
    }
}

/// Darkens the screen as far as it is `ticks` into a fade.
pub fn draw_fade(ticks: u32, pen: &mut Pen) {
    let darkness = (ticks.min(FADE) * 255 / FADE) as u8;
    pen.canvas.fill(pen.canvas.bounds(), Color::BLACK.with_alpha(darkness));
}

/// Closes the battle. The map comes up out of the dark, unless something else is to fill the screen.
pub fn back_to_field(cx: &Context) -> Next {
    let is_over = matches!(cx.world().prompt(), Prompt::GameOver { .. } | Prompt::Ending(_));
    if is_over || cx.is_in_battle() || cx.is_text_mode() {
        return Next::Close;
    }
    Next::replace(Return { ticks_left: FADE })
}

struct Return {
    ticks_left: u32,
}

impl Screen for Return {
    type Choice = ();
    const MANNER: Manner = OVER_THE_MAP;

    fn model(&self, _cx: &Context) -> Model<()> {
        Model::busy()
    }

    fn tick(&mut self, _cx: &mut Context) -> Next {
        self.ticks_left -= 1;
        if self.ticks_left == 0 { Next::Close } else { Next::Stay }
    }

    fn draw(&self, _page: &Page<()>, pen: &mut Pen, _cx: &Context) {
        draw_fade(self.ticks_left, pen);
    }
}
