//! One fighter as the screen knows it, which is as far as the events have been played.

use yusha_data::party::{self, Gauge, Stat, State};
use yusha_data::{Art, Id};
use yusha_gfx::Image;
use yusha_rules::battle::Origin;
use yusha_rules::party::{Change, MAX_TP, Vitals, Who};

use super::pictures;
use super::plan::{CHIP, Plan};
use crate::{Context, Look};

/// Ticks that a step forward takes.
pub const STRIDE: i32 = 8;
/// Ticks for which an enemy's gauge shows after it has moved.
const GAUGE_TICKS: u32 = 70;
/// The share of the way that a gauge, or a fighter changing places, goes in a tick.
const EASE: f32 = 0.14;

/// What a fighter is seen doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Rest,
    Arrive,
    Strike,
    Cast,
    Use,
    Flinch,
    Dodge,
    Fall,
    Flee,
    Cheer,
}

/// What a fighter is drawn from.
pub enum Figure {
    Hero(party::Look),
    Enemy {
        /// At its full size on this screen.
        picture: Image,
        /// The same, if a crowd has made it smaller.
        shrunk: Option<Image>,
        hover: i32,
        is_boss: bool,
    },
}

pub struct Actor {
    pub who: Who,
    pub origin: Origin,
    /// With its letter.
    pub name: String,
    pub letter: Option<char>,
    pub vitals: Vitals,
    /// HP, MP and TP as the gauges show them, on their way to the truth.
    pub shown: [f32; 3],
    pub states: Vec<Id<State>>,
    pub buffs: Vec<(Id<Stat>, i8)>,
    pub fallen: bool,
    /// It has run away, or been taken out of the party.
    pub gone: bool,
    pub figure: Figure,
    pub likeness: Image,
    pub shadow: Image,
    /// Where its feet belong and where they are, in the screen's pixels.
    pub home: (i32, i32),
    pub feet: Option<(f32, f32)>,
    /// Which of the plan's cards is a hero's.
    pub card: usize,
    pub motion: Motion,
    /// Ticks since the motion began.
    pub age: u32,
    /// How far it has stepped forward, up to [`STRIDE`].
    pub step: i32,
    pub gauge_ticks: u32,
}

impl Actor {
    pub fn new(
        who: Who,
        origin: Origin,
        letter: Option<u8>,
        vitals: Vitals,
        plan: &Plan,
        cx: &Context,
    ) -> Self {
        let (look, game) = (&cx.look, cx.game());
        let side = (CHIP - 4) * plan.scale;
        let (name, figure, likeness) = match (who, origin) {
            (Who::Enemy(enemy), _) => {
                let enemy = &game.enemies[enemy];
                let (image, zoom) = match enemy.picture {
                    Some(art) => {
                        (look.image(art).hue_turned(enemy.hue), pictures::zoom_of(art, plan, look))
                    }
                    None => (pictures::shade(), plan.zoom),
                };
                let likeness = pictures::enemy_likeness(&image, side);
                let (picture, hover) = (image.enlarged(zoom), enemy.hover * zoom);
                (
                    enemy.name.as_str(),
                    Figure::Enemy { picture, shrunk: None, hover, is_boss: enemy.boss },
                    likeness,
                )
            }
            (Who::Hero(hero), origin) => {
                let (name, hero) = match origin {
                    Origin::Party(member) => {
                        let member = cx.world().party().member(member);
                        (member.name(game), member.look(game))
                    }
                    _ => (game.heroes[hero].name.as_str(), game.heroes[hero].look),
                };
                (name, Figure::Hero(hero), pictures::hero_likeness(hero, side, look))
            }
        };
        let mut actor = Self {
            who,
            origin,
            name: name.to_owned(),
            letter: None,
            vitals,
            shown: [vitals.hp, vitals.mp, vitals.tp].map(|value| value as f32),
            states: Vec::new(),
            buffs: Vec::new(),
            fallen: false,
            gone: false,
            figure,
            likeness,
            shadow: pictures::shadow(18 * plan.zoom, plan.zoom),
            home: (0, 0),
            feet: None,
            card: 0,
            motion: Motion::Rest,
            age: 0,
            step: 0,
            gauge_ticks: 0,
        };
        if let Some(letter) = letter {
            actor.give_letter(letter, look);
        }
        actor
    }

    pub fn give_letter(&mut self, letter: u8, look: &Look) {
        let letter = char::from(b'A' + letter % 26);
        self.name = look.phrase("battle.lettered", &[("name", &self.name), ("letter", &letter)]);
        self.letter = Some(letter);
    }

    pub fn is_hero(&self) -> bool {
        matches!(self.who, Who::Hero(_))
    }

    pub fn is_standing(&self) -> bool {
        !self.fallen && !self.gone
    }

    pub fn begin(&mut self, motion: Motion) {
        (self.motion, self.age) = (motion, 0);
    }

    /// A gauge's true value and its maximum.
    pub fn gauge(&self, gauge: Gauge) -> (i32, i32) {
        match gauge {
            Gauge::Hp => (self.vitals.hp, self.vitals.max_hp),
            Gauge::Mp => (self.vitals.mp, self.vitals.max_mp),
            Gauge::Tp => (self.vitals.tp, MAX_TP),
        }
    }

    /// How far a gauge has slid.
    pub fn shown(&self, gauge: Gauge) -> i32 {
        let shown = self.shown[gauge as usize];
        let value = self.gauge(gauge).0;
        if shown == value as f32 { value } else { shown.round() as i32 }
    }

    /// Takes note of a change.
    pub fn change(&mut self, change: Change) {
        match change {
            Change::Gauge { gauge: Gauge::Hp, now, .. } => {
                (self.vitals.hp, self.gauge_ticks) = (now, GAUGE_TICKS)
            }
            Change::Gauge { gauge: Gauge::Mp, now, .. } => self.vitals.mp = now,
            Change::Gauge { gauge: Gauge::Tp, now, .. } => self.vitals.tp = now,
            Change::Maximums(vitals) => self.vitals = vitals,
            Change::Fell => {
                (self.fallen, self.vitals.hp) = (true, 0);
                self.states.clear();
                self.buffs.clear();
            }
            Change::Revived { hp } => (self.fallen, self.vitals.hp) = (false, hp),
            Change::StateAdded(state) if !self.states.contains(&state) => self.states.push(state),
            Change::StateRemoved(state) => self.states.retain(|&held| held != state),
            Change::Buff { stat, level, .. } => {
                self.buffs.retain(|buff| buff.0 != stat);
                self.buffs.extend((level != 0).then_some((stat, level)));
            }
            Change::BuffEnded(stat) => self.buffs.retain(|buff| buff.0 != stat),
            _ => {}
        }
    }

    /// The icons of its states, the most pressing first, and then one for buffs each way.
    pub fn icons(&self, look: &Look) -> Vec<Id<Art>> {
        let game = &look.game;
        let mut states = self.states.clone();
        states.extend(self.fallen.then_some(State::FALLEN));
        states.sort_by_key(|&state| -game.states[state].priority);
        let of_state = |state| game.states[state].icon;
        let arrows = [("up", 1), ("down", -1)]
            .into_iter()
            .filter(|(_, sign)| self.buffs.iter().any(|buff| buff.1.signum() == *sign));
        states
            .into_iter()
            .filter_map(of_state)
            .chain(arrows.filter_map(|(name, _)| look.icon(name)))
            .collect()
    }

    /// Its states and buffs in words.
    pub fn conditions(&self, look: &Look) -> Vec<String> {
        let game = &look.game;
        let states =
            self.fallen.then_some(State::FALLEN).into_iter().chain(self.states.iter().copied());
        let buffs = self.buffs.iter().map(|&(stat, level)| {
            look.phrase(
                "battle.buff",
                &[("stat", &game.stats[stat].name), ("level", &format!("{level:+}"))],
            )
        });
        states.map(|state| game.states[state].name.clone()).chain(buffs).collect()
    }

    pub fn tick(&mut self, is_forward: bool) {
        self.age = self.age.saturating_add(1);
        self.gauge_ticks = self.gauge_ticks.saturating_sub(1);
        self.step = (self.step + if is_forward { 1 } else { -1 }).clamp(0, STRIDE);
        for gauge in [Gauge::Hp, Gauge::Mp, Gauge::Tp] {
            self.shown[gauge as usize] = approach(self.shown[gauge as usize], self.gauge(gauge).0);
        }
        self.feet = self.feet.map(|(x, y)| (approach(x, self.home.0), approach(y, self.home.1)));
    }
}

fn approach(from: f32, to: i32) -> f32 {
    let gap = to as f32 - from;
    let next = from + (gap.abs() * EASE).max(0.3).copysign(gap);
    // A step too small for a large number to hold would never arrive.
    if gap.abs() < 0.5 || next == from { to as f32 } else { next }
}
