//! All that is on the screen in a battle, under the windows that take orders.

use std::cell::RefCell;
use std::collections::BTreeMap;

use yusha_data::battle::{Troop, View};
use yusha_data::script::EFFECT_FRAME_TICKS;
use yusha_data::{Art, Id, Palette};
use yusha_gfx::{Image, Rect};
use yusha_rules::battle::{Act, FighterId, Origin};
use yusha_rules::{Prompt, Stage};

use super::actor::{Actor, Figure};
use super::log::Log;
use super::plan::Plan;
use super::popup::Popup;
use super::{cards, figures, formation, pictures, strip};
use crate::field::Painter;
use crate::{Context, Look, Pen};

/// A script that plays effects without waiting keeps only this many.
const MOST_EFFECTS: usize = 64;

/// How dark a spell makes the backdrop, of 255, and how much darker it gets in a tick.
const DUSK: u8 = 84;
const DUSK_STEP: u8 = 4;

/// An effect animation on a fighter.
struct Effect {
    art: Id<Art>,
    on: FighterId,
    age: u32,
    ticks: u32,
}

pub struct Scene {
    pub plan: Plan,
    pub actors: BTreeMap<FighterId, Actor>,
    pub log: Log,
    /// Those still to act this round.
    pub order: Vec<FighterId>,
    /// Whoever is acting, or being given an order.
    pub forward: Option<FighterId>,
    /// Whether the heroes fight on by themselves.
    pub is_auto: bool,
    /// Each hero's last skill or item, which its list opens on.
    pub last_acts: BTreeMap<FighterId, Act>,
    /// Whether a spell is darkening the backdrop, and how far it has, up to [`DUSK`].
    pub is_dim: bool,
    dimness: u8,
    /// Ticks for which a heavy blow still shakes the ground.
    pub quake: u32,
    pub ticks: u32,
    pub painter: RefCell<Painter>,
    troop: Option<Id<Troop>>,
    backdrop_art: Option<Id<Art>>,
    backdrop: Option<Image>,
    /// What scripts had put on the screen for the map, which a battle does not show.
    map_stage: Stage,
    effects: Vec<Effect>,
    popups: Vec<Popup>,
}

impl Scene {
    pub fn new(backdrop: Option<Id<Art>>, cx: &Context) -> Self {
        Self {
            plan: Plan::new(1, &cx.look),
            actors: BTreeMap::new(),
            log: Log::default(),
            order: Vec::new(),
            forward: None,
            is_auto: false,
            last_acts: BTreeMap::new(),
            is_dim: false,
            dimness: 0,
            quake: 0,
            ticks: 0,
            painter: RefCell::default(),
            troop: cx.world().battle().map(|battle| battle.troop()),
            backdrop_art: backdrop,
            backdrop: None,
            map_stage: cx.world().stage().clone(),
            effects: Vec::new(),
            popups: Vec::new(),
        }
    }

    pub fn name(&self, fighter: FighterId) -> &str {
        self.actors.get(&fighter).map_or("", |actor| &actor.name)
    }

    /// The heroes who have a card.
    pub fn heroes(&self) -> impl Iterator<Item = (FighterId, &Actor)> {
        self.actors
            .iter()
            .filter(|(_, actor)| actor.is_hero() && !actor.gone)
            .map(|(id, actor)| (*id, actor))
    }

    /// The enemies who are still in the fight.
    pub fn enemies(&self) -> impl Iterator<Item = &Actor> {
        self.actors.values().filter(|actor| !actor.is_hero() && actor.is_standing())
    }

    /// Finds everyone a place, once the cast has changed.
    pub fn arrange(&mut self, cx: &Context) {
        let look = &cx.look;
        self.plan = Plan::new(self.heroes().count(), look);
        if self.backdrop.is_none() && !cx.is_text_mode() {
            self.backdrop = Some(pictures::backdrop(self.backdrop_art, &self.plan, look));
        }
        let arena = self.plan.arena;
        let depth = (arena.h * 2 / 5).min(look.game.settings.screen_height / 5);
        let (party_side, troop_side) = match self.plan.view {
            View::Front => (arena, arena),
            View::Side => arena.inset(arena.w / 40, 0).split_right(arena.w / 3),
        };
        let places = formation::file(self.plan.cards.len(), party_side, depth);
        let heroes = self.actors.values_mut().filter(|actor| actor.is_hero() && !actor.gone);
        for ((card, hero), home) in heroes.enumerate().zip(places) {
            (hero.card, hero.home) = (card, home);
        }
        self.arrange_enemies(troop_side, depth, look);
        for actor in self.actors.values_mut() {
            actor.feet.get_or_insert((actor.home.0 as f32, actor.home.1 as f32));
        }
    }

    fn arrange_enemies(&mut self, area: Rect, depth: i32, look: &Look) {
        let members = self.troop.map_or(&[][..], |troop| &look.game.troops[troop].members);
        let place_of = |actor: &Actor| match actor.origin {
            Origin::Troop(index) => members.get(usize::from(index))?.at,
            _ => None,
        };
        let enemies =
            self.actors.values_mut().filter(|actor| !actor.is_hero() && actor.is_standing());
        let (placed, lined): (Vec<_>, Vec<_>) =
            enemies.partition(|actor| place_of(actor).is_some());
        let size = |actor: &&mut Actor| match &actor.figure {
            Figure::Enemy { picture, hover, .. } => (picture.width(), picture.height() + hover),
            Figure::Hero(_) => (0, 0),
        };
        let formation =
            formation::line_up(&lined.iter().map(size).collect::<Vec<_>>(), area, depth);
        let lined = lined
            .into_iter()
            .zip(formation.feet)
            .map(|(actor, feet)| (actor, feet, formation.eighths));
        let placed =
            placed.into_iter().filter_map(|actor| place_of(actor).map(|at| (actor, at, 8)));
        for (actor, home, eighths) in lined.chain(placed) {
            let Figure::Enemy { picture, shrunk, .. } = &mut actor.figure else { continue };
            let (width, height) = (picture.width() * eighths / 8, picture.height() * eighths / 8);
            *shrunk = (eighths < 8).then(|| pictures::shrunk(picture, width, height));
            (actor.home, actor.shadow) = (home, pictures::shadow(width * 4 / 5, self.plan.zoom));
        }
    }

    /// Where a fighter is on the screen, at rest. In front view a hero is their card.
    pub fn place(&self, fighter: FighterId, look: &Look) -> Rect {
        match self.actors.get(&fighter) {
            Some(hero) if hero.is_hero() && self.plan.view == View::Front => {
                self.plan.real(self.card(hero))
            }
            Some(actor) => figures::body(actor, &self.plan, look),
            None => Rect::default(),
        }
    }

    /// A hero's card, in the interface's pixels.
    pub fn card(&self, hero: &Actor) -> Rect {
        self.plan.cards.get(hero.card).copied().unwrap_or(self.plan.panel)
    }

    /// Plays an effect on a fighter, and gives the ticks that it lasts.
    pub fn play(&mut self, art: Id<Art>, on: FighterId, look: &Look) -> u32 {
        let ticks = look.game.assets.effect_ticks(art);
        self.effects.push(Effect { art, on, age: 0, ticks });
        self.effects.drain(..self.effects.len().saturating_sub(MOST_EFFECTS));
        ticks
    }

    /// Whether an effect is playing on a fighter.
    pub fn is_playing_on(&self, fighter: FighterId) -> bool {
        self.effects.iter().any(|effect| effect.on == fighter)
    }

    /// Shows a number or a word on a fighter, above any that it has already.
    pub fn pop_up(&mut self, popup: Popup) {
        self.popups.iter_mut().filter(|old| old.on == popup.on).for_each(Popup::make_way);
        self.popups.push(popup);
    }

    pub fn tick(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
        for (&id, actor) in &mut self.actors {
            actor.tick(self.forward == Some(id));
        }
        self.effects.retain_mut(|effect| {
            effect.age += 1;
            effect.age < effect.ticks
        });
        self.popups.retain_mut(Popup::tick);
        self.log.tick();
        self.quake = self.quake.saturating_sub(1);
        self.dimness = match self.is_dim {
            true => (self.dimness + DUSK_STEP).min(DUSK),
            false => self.dimness.saturating_sub(DUSK_STEP),
        };
    }

    /// Paints every pixel of the screen.
    pub fn draw(&self, pen: &mut Pen, cx: &Context) {
        let shake =
            cx.view.shake(pen.look, 0.0) + figures::sway(self.quake, pen.look) * self.plan.zoom;
        if let Some(backdrop) = &self.backdrop {
            pen.canvas.draw(backdrop, 0, 0);
            if shake != 0 {
                pen.canvas.draw(backdrop, shake, 0);
            }
        }
        if pen.look.flashes {
            pen.canvas.fill(pen.canvas.bounds(), Palette::ON_DARK.shadow.with_alpha(self.dimness));
        }
        figures::draw(self, shake, pen);
        // A message lies where the cards are, and would leave the heads sticking out.
        if !matches!(cx.world().prompt(), Prompt::Asking(_))
            || cx.peek_battle_event().is_some()
            || self.log.is_open
        {
            figures::draw_onlookers(self, pen);
        }
        cx.view.draw_over_battle(cx.world(), &self.map_stage, pen);
        cards::draw(self, pen);
        self.effects.iter().for_each(|effect| self.draw_effect(effect, pen));
        strip::draw(self, pen);
        for popup in &self.popups {
            popup.draw(self.popup_anchor(popup.on, pen.look), pen);
        }
    }

    fn popup_anchor(&self, fighter: FighterId, look: &Look) -> (i32, i32) {
        let place = self.place(fighter, look);
        let y = match self.actors.get(&fighter) {
            Some(hero) if hero.is_hero() => place.y + 4 * self.plan.scale,
            _ => place.y + place.h * 3 / 5,
        };
        (place.x + place.w / 2, y)
    }

    fn draw_effect(&self, effect: &Effect, pen: &mut Pen) {
        let look = pen.look;
        if let Some(animation) = look.game.assets.animation(effect.art) {
            let body = self.place(effect.on, look);
            return animation.draw(pen.canvas, &look.game.assets, effect.age, body);
        }
        let (side, zoom) =
            (look.image(effect.art).height(), pictures::zoom_of(effect.art, &self.plan, look));
        let frame = Rect::new((effect.age / EFFECT_FRAME_TICKS) as i32 * side, 0, side, side);
        let mut painter = self.painter.borrow_mut();
        let picture = painter.part(&look.game.assets, effect.art.into(), frame, zoom);
        pen.canvas
            .draw_scaled(picture, self.place(effect.on, look).centered(side * zoom, side * zoom));
    }
}
