//! What clicks, taps and the wheel come to, and the buttons in the corner that touch needs.

use yusha_data::field::Privilege;
use yusha_data::map::Trigger;
use yusha_data::{Button, Dir, Pos};
use yusha_gfx::{Canvas, Color, Rect};
use yusha_rules::{Buttons, Command, Goal};

use super::Play;
use crate::controls::Gesture;
use crate::layer::Action;
use crate::screens::{Confirm, Log, leaving};
use crate::{GAP, Next, Pen, Target};

/// Ticks for which the cell that was clicked stays marked.
const MARK_TICKS: u64 = 24;
/// The size of a button in the corner.
const CORNER: (i32, i32) = (21, 15);

impl Play {
    /// Carries out a gesture, and gives the buttons that it presses for this tick.
    pub(super) fn obey(&mut self, gesture: Gesture) -> Buttons {
        let scale = self.cx.look.scale;
        match gesture {
            Gesture::Point(x, y) => {
                self.act(Action::Point(x.div_euclid(scale), y.div_euclid(scale)))
            }
            Gesture::Click(x, y) => return self.click(x, y, false),
            Gesture::Aside => {
                return self.stack.top().map_or(Button::Cancel, |top| top.manner.aside).into();
            }
            Gesture::Tap(x, y) => return self.click(x, y, true),
            Gesture::Wheel(lines) | Gesture::Drag(lines) => {
                if self.model().is_some_and(|(model, _)| model.rows.is_empty()) {
                    self.cx.input.scroll(lines);
                    return if lines < 0 { Button::Up } else { Button::Down }.into();
                }
                self.act(Action::Scroll { lines, or_move: matches!(gesture, Gesture::Wheel(_)) });
            }
            Gesture::Hurry(on) => self.cx.input.hurry(on),
            Gesture::Log if self.stack.depth_of::<Log>().is_some() => return Button::Cancel.into(),
            Gesture::Log if self.cx.arrived_at.is_some() => {
                self.follow(Next::open(Log::new(&self.cx)))
            }
            Gesture::Suspend
                if self.cx.can_suspend() && self.stack.depth_of::<Confirm>().is_none() =>
            {
                self.follow(Next::open(leaving::ask_to_suspend(&self.cx)))
            }
            Gesture::Log | Gesture::Suspend => {}
            Gesture::Control(name) if self.is_listening() => self.act(Action::Enter(name)),
            Gesture::Control(_) => {}
        }
        Buttons::NONE
    }

    fn click(&mut self, real_x: i32, real_y: i32, by_finger: bool) -> Buttons {
        let (x, y) = (real_x.div_euclid(self.cx.look.scale), real_y.div_euclid(self.cx.look.scale));
        let mut corner = self.corner_buttons().into_iter();
        if let Some((_, button)) = corner.find(|(area, _)| area.contains(x, y)) {
            return button.into();
        }
        match self.target_at(x, y) {
            Some(Target::Tab(tab)) => self.act(Action::TurnTo(tab)),
            Some(Target::Scroll(lines)) => self.act(Action::Scroll { lines, or_move: false }),
            Some(Target::Button(button)) => return button.into(),
            None => match self.model() {
                None if self.cx.is_roaming()
                    && self.world().map().settings.first_person.is_some() =>
                {
                    return self.steer(x, y).into();
                }
                None if self.cx.is_roaming() => return self.walk_to(real_x, real_y),
                None => return Button::Confirm.into(),
                Some((model, _)) if model.rows.is_empty() && model.entry.is_none() => {
                    return Button::Confirm.into();
                }
                Some(_) => self.act(Action::Click { x, y, by_finger }),
            },
        }
        Buttons::NONE
    }

    /// Has the top screen place its widgets, with no pixel drawn, to learn which is at a point.
    fn target_at(&self, x: i32, y: i32) -> Option<Target> {
        let (width, height) = self.screen_size();
        Canvas::new(width, height).clipped(Rect::default(), |canvas| {
            let mut pen = Pen::new(canvas, &self.cx.look, self.cx.ticks, 1.0);
            pen.probe = Some((x, y));
            match self.stack.top() {
                Some(top) => top.draw(true, &mut pen, &self.cx),
                None => self.draw_map(&mut pen),
            }
            pen.found
        })
    }

    /// In first person the sides of the screen turn, its foot steps back or aside, and its middle
    /// goes forward, or talks if the way is barred.
    fn steer(&self, x: i32, y: i32) -> Button {
        let (world, screen) = (self.world(), self.cx.look.screen);
        let hero = world.field().hero();
        let ahead = world.layout().terrain.wrap(hero.pos.step(hero.facing));
        let is_barred =
            ahead.is_some_and(|to| world.ground(to).counter || world.field().is_taken(to));
        match (4 * x / screen.w, 5 * y / screen.h) {
            (..=0, 4..) => Button::PageUp,
            (3.., 4..) => Button::PageDown,
            (_, 4..) => Button::Down,
            (..=0, _) => Button::Left,
            (3.., _) => Button::Right,
            _ if is_barred => Button::Confirm,
            _ => Button::Up,
        }
    }

    /// Sends the hero to whoever or whatever is at a pixel of the map, or else next to it.
    fn walk_to(&mut self, x: i32, y: i32) -> Buttons {
        let world = self.cx.world();
        let Some(cell) = self.cx.view.cell_at(world, x, y) else { return Buttons::NONE };
        let (game, field, terrain) = (world.game(), world.field(), &world.layout().terrain);
        if cell == field.hero().pos {
            return Button::Confirm.into();
        }
        let goal = |walker| {
            let vehicle = || field.vehicle_of(walker).map(Goal::Vehicle);
            field.event_of(game, walker).map(Goal::Event).or_else(vehicle)
        };
        let mut beside: Vec<Pos> =
            Dir::STRAIGHT.iter().filter_map(|&dir| terrain.wrap(cell.step(dir))).collect();
        beside.sort_by_key(|&pos| {
            let (x, y) = terrain.offset(field.hero().pos, pos);
            x.abs() + y.abs()
        });
        let walkers = self.cx.view.walker_at(world, x, y).into_iter().chain(field.on(cell));
        // A wide event may be a stretch of floor, so it is meant only if the cell cannot be reached.
        // One that is only stepped on is never meant: it may be a trap laid across trees.
        let talks = |&walker: &usize| {
            field.variant(game, walker).is_some_and(|it| it.on(Trigger::Talk).is_some())
        };
        let wide = field.covering(game, cell).filter(talks).filter_map(goal);
        let ground =
            [Goal::Cell(cell)].into_iter().chain(wide).chain(beside.into_iter().map(Goal::Cell));
        let goals: Vec<Goal> = walkers.filter_map(goal).chain(ground).collect();
        match goals.into_iter().find(|&goal| self.cx.apply(Command::WalkTo(goal)).is_ok()) {
            Some(_) => self.clicked = Some((cell, self.cx.ticks)),
            None => self.cx.sound("refuse"),
        }
        Buttons::NONE
    }

    /// The buttons that stand in for keys, from the top right corner leftward.
    fn corner_buttons(&self) -> Vec<(Rect, Button)> {
        let (can_cancel, can_confirm) = match self.model() {
            Some((model, _)) => {
                let is_message = self.stack.lets_time_pass() && model.rows.is_empty();
                let is_dial = model.entry.is_some() && model.rows.is_empty();
                (model.cancellable && (is_dial || !is_message), is_dial && !self.is_listening())
            }
            None => (self.cx.is_roaming() && self.world().allows(Privilege::Menu), false),
        };
        let look = &self.cx.look;
        let has_automap =
            self.stack.is_empty() && self.world().map().settings.first_person.is_some();
        let right =
            if has_automap { crate::automap::corner_window(look).x - GAP } else { look.screen.w };
        let cancel = Rect::new(right - CORNER.0, 0, CORNER.0, CORNER.1);
        let width = look.width(&look.word("controls.ok")) + 6 * GAP;
        let confirm = Rect::new(cancel.x - 2 * GAP - width, 0, width, look.line + 2 * GAP);
        let buttons =
            [(can_cancel, (cancel, Button::Cancel)), (can_confirm, (confirm, Button::Confirm))];
        buttons.into_iter().filter_map(|(is_there, button)| is_there.then_some(button)).collect()
    }

    /// Draws what only a player with a mouse or a touch screen needs.
    pub(super) fn draw_pointing(&self, pen: &mut Pen) {
        if !self.controls.pointer.is_in_use {
            return;
        }
        let age = |&(_, at): &(Pos, u64)| self.cx.ticks - at;
        if let Some(mark) =
            self.clicked.filter(|mark| age(mark) < MARK_TICKS && self.stack.is_empty())
        {
            let cell = self.cx.view.cell_on_screen(self.world(), mark.0, pen.between);
            let left = (255 - 255 * age(&mark) / MARK_TICKS) as u8;
            for ring in 0..pen.look.scale {
                pen.canvas.frame(cell.inset(ring, ring), Color::WHITE.with_alpha(left));
            }
            pen.canvas.fill(cell, Color::WHITE.with_alpha(left / 4));
        }
        if let Some(stick) = self.controls.pointer.stick.as_ref().filter(|stick| !stick.is_tap) {
            for ((x, y), radius) in [(stick.centre, stick.reach), (stick.at, stick.reach / 2)] {
                for dy in 1 - radius..radius {
                    let half = (radius * radius - dy * dy).isqrt();
                    let row = Rect::new(x.saturating_sub(half), y.saturating_add(dy), 2 * half, 1);
                    pen.canvas.fill(row, Color::WHITE.with_alpha(64));
                }
            }
        }
        let text = pen.look.palette.text;
        for (area, button) in self.corner_buttons() {
            // The window hangs from beyond the edge, like a tab.
            pen.window(Rect { y: area.y - 8, h: area.h + 8, ..area });
            let (x, y) = (area.x + area.w / 2, area.h / 2 - 2);
            if button == Button::Confirm {
                pen.center(&pen.look.word("controls.ok"), area.offset(0, -2), text);
            } else if self.stack.is_empty() {
                [-3, 0, 3]
                    .into_iter()
                    .for_each(|dy| pen.fill(Rect::new(x - 4, y + dy, 9, 1), text));
            } else {
                for (dx, dy) in (-3..=3).flat_map(|step| [(step, step), (step, -step)]) {
                    pen.fill(Rect::new(x + dx, y + dy, 1, 1), text);
                }
            }
        }
    }
}
