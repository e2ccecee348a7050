//! Choosing whom an action is for, by pointing at them.

use yusha_data::battle::View;
use yusha_data::party::Target;
use yusha_data::{Dir, Palette};
use yusha_gfx::{Color, Rect};
use yusha_rules::Command;
use yusha_rules::battle::{Act, BattleCommand, FighterId, Order};

use super::actor::Figure;
use super::orders::{AT_ONCE, asked, condition, give};
use super::scene::Scene;
use super::{Shared, figures};
use crate::{Context, GAP, Layout, Manner, Model, Next, Page, Pen, Row, Screen};

/// Ticks in one slow glow of a target.
const GLOW: u32 = 70;

pub struct Targets {
    scene: Shared,
    act: Act,
    /// The screens that close once the order is given, this one included.
    depth: usize,
}

impl Targets {
    pub fn new(scene: Shared, act: Act, depth: usize) -> Self {
        Self { scene, act, depth }
    }

    fn order(&self, target: FighterId) -> BattleCommand {
        BattleCommand::Order(Order { act: self.act, target: Some(target) })
    }

    fn aim(&self, cx: &Context) -> Target {
        self.act.action(cx.game()).target
    }

    /// Everyone whom choosing a fighter would reach.
    fn reach(&self, chosen: FighterId, cx: &Context) -> Vec<FighterId> {
        asked(cx)
            .into_iter()
            .flat_map(|(battle, hero)| battle.reach(hero, self.aim(cx), chosen))
            .collect()
    }
}

impl Screen for Targets {
    type Choice = FighterId;
    const MANNER: Manner = AT_ONCE;

    fn model(&self, cx: &Context) -> Model<FighterId> {
        let (scene, look) = (self.scene.borrow(), &cx.look);
        let mut choices: Vec<_> = asked(cx)
            .into_iter()
            .flat_map(|(battle, hero)| battle.choices(hero, self.aim(cx)))
            .collect();
        // A group is offered once, and enemies in the order that left and right pass them.
        choices.retain(|&id| self.reach(id, cx).first().is_none_or(|&first| first == id));
        if self.aim(cx).is_hostile() && !cx.is_text_mode() {
            choices.sort_by_key(|id| scene.actors.get(id).map(|actor| actor.home));
        }
        let row = |id: FighterId| {
            let (actor, count) = (scene.actors.get(&id)?, self.reach(id, cx).len());
            let row = match actor.who {
                yusha_rules::party::Who::Enemy(enemy) if count > 1 => Row::new(
                    look.phrase(
                        "battle.several",
                        &[("name", &look.game.enemies[enemy].name), ("count", &count)],
                    ),
                    id,
                ),
                _ => Row::new(&actor.name, id).detail(condition(actor, look)),
            };
            Some(row.refused(cx.refusal(&Command::Battle(self.order(id)))))
        };
        let title = look.phrase("battle.target", &[("action", &self.act.name(cx.game()))]);
        Model::new(title, choices.into_iter().filter_map(row))
    }

    /// Help opens on whoever needs it most.
    fn first_focus(&self, model: &Model<FighterId>, cx: &Context) -> Option<usize> {
        let scene = self.scene.borrow();
        let health = |row: &Row<FighterId>| {
            let vitals =
                scene.actors.get(&row.choice).filter(|_| !self.aim(cx).is_hostile())?.vitals;
            Some(vitals.hp_percent())
        };
        let rows = model.rows.iter().enumerate();
        rows.min_by_key(|(_, row)| (row.refusal.is_some(), health(row))).map(|(index, _)| index)
    }

    fn layout(&self, model: &Model<FighterId>, cx: &Context) -> Layout {
        let scene = self.scene.borrow();
        Layout::Places(
            model
                .rows
                .iter()
                .map(|row| scene.plan.of_real(scene.place(row.choice, &cx.look)))
                .collect(),
        )
    }

    fn draw(&self, page: &Page<FighterId>, pen: &mut Pen, cx: &Context) {
        let (scene, look, Some(row)) = (self.scene.borrow(), pen.look, page.focused()) else {
            return;
        };
        let inside = pen.window(scene.plan.banner_of(1, look));
        let action = self.act.name(cx.game());
        let x = pen.text(action, inside.x, inside.y, look.palette.grey) + 2 * GAP;
        pen.arrow(x, inside.y + look.line / 2, Dir::Right, look.palette.grey);
        let rest = inside.split_left(x - inside.x + 3 * GAP).1;
        match &row.refusal {
            Some(why) if page.refused => pen.left(why, rest, look.palette.red),
            refusal => {
                pen.left(
                    &row.label,
                    rest,
                    if refusal.is_some() { pen.disabled() } else { look.palette.text },
                );
                let conditions = scene
                    .actors
                    .get(&row.choice)
                    .map(|actor| actor.conditions(look))
                    .unwrap_or_default();
                let room = rest.split_left(look.width(&row.label) + 2 * GAP).1;
                if room.w > 3 * look.font().height() {
                    pen.right(&look.list(conditions), room, look.palette.accent);
                }
            }
        }
        for target in self.reach(row.choice, cx) {
            point_at(target, &scene, pen);
        }
    }

    fn choose(&mut self, target: FighterId, cx: &mut Context) -> Next {
        give(self.order(target), self.depth, &self.scene, cx)
    }
}

/// Lights a fighter up and hangs a pointer over it.
fn point_at(target: FighterId, scene: &Scene, pen: &mut Pen) {
    let Some(actor) = scene.actors.get(&target) else { return };
    let (plan, place) = (&scene.plan, scene.place(target, pen.look));
    if let Figure::Enemy { .. } = actor.figure {
        let glow = 30 + figures::arc(scene.ticks % GLOW, GLOW, 70) as u8;
        figures::draw_lit(actor, Color::WHITE.with_alpha(glow), scene, pen);
        figures::draw_badges(actor, true, plan, pen);
    } else {
        pen.highlight(
            scene.card(actor).inset(
                if plan.card_lines == 3 { 4 } else { 0 },
                if plan.card_lines == 3 { 4 } else { 0 },
            ),
            true,
        );
    }
    let area = plan.of_real(place);
    let clearance = if !actor.is_hero() && !actor.icons(pen.look).is_empty() { 9 } else { 2 };
    let is_card = actor.is_hero() && plan.view == View::Front;
    let tip = if is_card { area.y + 2 } else { area.y - clearance };
    let tip = tip.max(plan.banner_of(1, pen.look).bottom() + 9) - (scene.ticks / 20 % 2) as i32;
    draw_pointer(area.x + area.w / 2, tip, pen);
}

/// A large arrowhead with its tip at a point.
fn draw_pointer(x: i32, y: i32, pen: &mut Pen) {
    let palette = Palette::ON_DARK;
    let slice = |row: i32| Rect::new(x - row, y - row - 1, 2 * row + 1, 1);
    (0..6).for_each(|row| pen.fill(slice(row).inset(-1, -1), palette.shadow));
    (0..6)
        .for_each(|row| pen.fill(slice(row), if row == 5 { palette.text } else { palette.accent }));
}
