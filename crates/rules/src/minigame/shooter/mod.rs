//! The shooter: see off everything on the timeline before the ships or the planet are lost.

mod bullet;
mod ship;

use std::sync::Arc;

use serde::Serialize;
use yusha_data::minigame::shooter::{FIELD, Foe, Settings, is_on_field};

use super::{Keys, MinigameEvent, PIXEL, Place, Referee, Rules, Stride, Verdict};
pub use bullet::Bullet;
use bullet::Volley;
pub use ship::Ship;

/// How far from its middle the ship can be hit, and how far it reaches for a gift, in pixels.
const SHIP_REACH: i32 = 2;
const GIFT_REACH: i32 = 18;
const GIFT_FALL: i32 = PIXEL * 3 / 4;
/// The line that an enemy crosses to strike the planet.
const SURFACE: i32 = (FIELD.1 - 4) * PIXEL;
/// Pixels past its own size that an enemy must be from the field to have left it.
const MARGIN: i32 = 24;
/// For a gift, for each ship that is left at a win, and for a planet that is untouched.
const GIFT_POINTS: i32 = 500;
const SHIP_POINTS: i32 = 1000;
const PLANET_POINTS: i32 = 3000;

/// A defence of the planet.
#[derive(Clone, Debug, Serialize)]
pub struct Shooter {
    #[serde(skip)]
    pub settings: Arc<Settings>,
    /// Steps since the start: the timeline's frame.
    pub frame: u32,
    pub ship: Ship,
    /// Ships that are left, this one included.
    pub lives: u32,
    /// The damage that the planet can still take.
    pub planet: Option<i32>,
    pub enemies: Vec<Enemy>,
    /// The ship's bullets, and the enemies'.
    pub shots: Vec<Bullet>,
    pub bullets: Vec<Bullet>,
    pub gifts: Vec<Stride>,
    /// How many of the timeline's enemies have come.
    pub arrived: usize,
    points: i32,
    has_boss_escaped: bool,
}

/// An enemy that has come and not yet gone.
#[derive(Clone, Debug, Serialize)]
pub struct Enemy {
    pub stride: Stride,
    /// An index into the settings' kinds.
    pub kind: usize,
    pub hp: i32,
    /// Its index in the timeline, which tells it from every other.
    pub arrival: usize,
    /// Steps since it came onto the field, if it has.
    seen_for: Option<u32>,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShooterEvent {
    Fired,
    EnemyFired,
    BossCame,
    /// The enemy of this arrival took a hit, and lives.
    Hit {
        arrival: usize,
        at: Place,
    },
    Destroyed {
        kind: usize,
        at: Place,
    },
    ShipLost(Place),
    PlanetStruck(Place),
    GiftTaken(Place),
}

impl Shooter {
    pub(super) fn new(settings: Arc<Settings>) -> Self {
        Self {
            frame: 0,
            ship: Ship::new(0),
            lives: settings.lives,
            planet: settings.planet,
            enemies: Vec::new(),
            shots: Vec::new(),
            bullets: Vec::new(),
            gifts: Vec::new(),
            arrived: 0,
            points: 0,
            has_boss_escaped: false,
            settings,
        }
    }

    /// The HP that the bosses on the field have left, and had, if there is one.
    pub fn boss_hp(&self) -> Option<(i32, i32)> {
        let each = self.enemies.iter().map(|enemy| (enemy.hp, &self.settings.kinds[enemy.kind]));
        let bosses = each.filter(|(_, kind)| kind.is_boss).map(|(hp, kind)| (hp, kind.hp));
        bosses.reduce(|sum, one| (sum.0 + one.0, sum.1 + one.1))
    }

    fn bring_in(&mut self, settings: &Settings, tell: &mut impl FnMut(ShooterEvent)) {
        let coming = settings.timeline[self.arrived..].iter();
        for arrival in coming.take_while(|arrival| arrival.frame <= self.frame) {
            let (kind, stride) = (arrival.kind, Stride::at(arrival.place(&settings.paths, 0)));
            let Foe { hp, is_boss, .. } = settings.kinds[kind];
            self.enemies.push(Enemy { stride, kind, hp, arrival: self.arrived, seen_for: None });
            self.arrived += 1;
            if is_boss {
                tell(ShooterEvent::BossCame);
            }
        }
    }

    fn move_enemies(&mut self, settings: &Settings, tell: &mut impl FnMut(ShooterEvent)) {
        let mut has_fired = false;
        for enemy in &mut self.enemies {
            let (arrival, kind) = (&settings.timeline[enemy.arrival], &settings.kinds[enemy.kind]);
            enemy.stride.go(arrival.place(&settings.paths, self.frame - arrival.frame));
            let is_seen = is_on_field(enemy.stride.to, 0);
            enemy.seen_for = enemy.seen_for.map(|steps| steps + 1).or(is_seen.then_some(0));
            let Some(age) = enemy.seen_for.filter(|_| is_seen) else { continue };
            for &pattern in &kind.guns[usize::from(2 * enemy.hp <= kind.hp)] {
                let gun = &settings.patterns[pattern];
                let is_meant = |&number: &u32| {
                    let turn = (number % 100 + enemy.arrival as u32) * settings.fierceness;
                    turn % 100 < settings.fierceness
                };
                let Some(number) = gun.volley(age).filter(is_meant) else { continue };
                let (from, ship) = (enemy.stride.to, self.ship.stride.to);
                let muzzle = (from.0 + gun.from.0 * PIXEL, from.1 + gun.from.1 * PIXEL);
                let ahead = if gun.aim { (ship.0 - muzzle.0, ship.1 - muzzle.1) } else { (0, 1) };
                let volley = Volley { pattern, number, muzzle, ahead };
                has_fired |= volley.fire(&settings.patterns, &mut self.bullets);
            }
        }
        if has_fired {
            tell(ShooterEvent::EnemyFired);
        }
    }

    /// Each shot hits the first enemy on its way.
    fn fly_shots(&mut self, settings: &Settings, tell: &mut impl FnMut(ShooterEvent)) {
        self.shots.retain_mut(|shot| {
            let pattern = &settings.patterns[usize::from(shot.pattern)];
            if !shot.fly(pattern) {
                return false;
            }
            let targets = self.enemies.iter_mut().filter(|it| it.hp > 0 && it.seen_for.is_some());
            let met = targets.filter_map(|enemy| {
                let reach = reach(&settings.kinds[enemy.kind], pattern.radius);
                Some((shot.stride.meets(enemy.stride, reach)?, enemy))
            });
            let Some((moment, enemy)) = met.min_by_key(|&(moment, _)| moment) else { return true };
            enemy.hp -= pattern.damage;
            if enemy.hp > 0 {
                let at = shot.stride.place(((moment * 100) >> 16) as i32);
                tell(ShooterEvent::Hit { arrival: enemy.arrival, at });
            }
            false
        });
    }

    /// Gives whether the ship was hit, by a bullet or by an enemy itself.
    fn fly_bullets(&mut self, settings: &Settings) -> bool {
        let (ship, mut is_hit) = (self.ship.stride, false);
        self.bullets.retain_mut(|bullet| {
            let pattern = &settings.patterns[usize::from(bullet.pattern)];
            let (flies, reach) = (bullet.fly(pattern), (pattern.radius + SHIP_REACH) * PIXEL);
            is_hit |= flies && bullet.stride.meets(ship, (reach, reach)).is_some();
            flies
        });
        let rams = |enemy: &Enemy| {
            enemy.hp > 0
                && ship.meets(enemy.stride, reach(&settings.kinds[enemy.kind], 0)).is_some()
        };
        self.ship.can_be_hit() && (is_hit || self.enemies.iter().any(rams))
    }

    /// Takes away the enemies that have been destroyed, have struck the planet or have left.
    fn see_off(&mut self, settings: &Settings, tell: &mut impl FnMut(ShooterEvent)) {
        self.enemies.retain(|enemy| {
            let (arrival, kind) = (&settings.timeline[enemy.arrival], &settings.kinds[enemy.kind]);
            let (at, is_seen) = (enemy.stride.to, enemy.seen_for.is_some());
            if enemy.hp <= 0 {
                self.points = self.points.saturating_add(kind.points);
                self.gifts.extend(kind.has_gift.then_some(Stride::at(at)));
                if kind.is_boss {
                    self.bullets.clear();
                }
                tell(ShooterEvent::Destroyed { kind: enemy.kind, at });
                return false;
            }
            let lands = is_seen && enemy.stride.from.1 < SURFACE && at.1 >= SURFACE;
            let lands = lands && kind.damage > 0 && is_on_field((at.0, SURFACE), 0);
            let planet = self.planet.as_mut().filter(|_| lands);
            let has_left = is_seen
                && settings.paths[arrival.path].is_on_last_leg(self.frame - arrival.frame)
                && !is_on_field(at, MARGIN + kind.size.0.max(kind.size.1));
            let is_gone = planet.is_some() || has_left;
            if let Some(planet) = planet {
                *planet = (*planet - kind.damage).max(0);
                tell(ShooterEvent::PlanetStruck((at.0, SURFACE)));
            }
            self.has_boss_escaped |= is_gone && kind.is_boss;
            !is_gone
        });
    }

    fn drop_gifts(&mut self, settings: &Settings, tell: &mut impl FnMut(ShooterEvent)) {
        self.gifts.retain_mut(|gift| {
            gift.go((gift.to.0, gift.to.1 + GIFT_FALL));
            let reach = (GIFT_REACH * PIXEL, GIFT_REACH * PIXEL);
            let is_taken = self.ship.is_present() && gift.meets(self.ship.stride, reach).is_some();
            if is_taken {
                self.ship.power = (self.ship.power + 1).min(settings.ship.guns.len() - 1);
                self.points = self.points.saturating_add(GIFT_POINTS);
                tell(ShooterEvent::GiftTaken(gift.to));
            }
            !is_taken && is_on_field(gift.to, MARGIN)
        });
    }
}

/// How near to an enemy's middle something of this radius must come to touch it.
fn reach(kind: &Foe, radius: i32) -> Place {
    ((kind.size.0 + 2 * radius) * PIXEL / 2, (kind.size.1 + 2 * radius) * PIXEL / 2)
}

impl Rules for Shooter {
    fn score(&self) -> i32 {
        let planet = self.planet.zip(self.settings.planet);
        let bonus = SHIP_POINTS * self.lives as i32
            + planet.map_or(0, |(left, whole)| PLANET_POINTS * left / whole);
        self.points.saturating_add(if self.verdict() == Some(Verdict::Won) { bonus } else { 0 })
    }

    fn verdict(&self) -> Option<Verdict> {
        let is_lost = self.lives == 0 || self.planet == Some(0) || self.has_boss_escaped;
        let is_clear = self.arrived == self.settings.timeline.len() && self.enemies.is_empty();
        is_lost.then_some(Verdict::Lost).or(is_clear.then_some(Verdict::Won))
    }

    fn is_action(&self) -> bool {
        true
    }

    fn step(&mut self, keys: Keys, referee: &mut Referee) {
        let settings = &*self.settings.clone();
        let tell = &mut |event| referee.tell(MinigameEvent::Shooter(event));
        let volley = self.ship.step(keys, settings);
        if volley.is_some_and(|volley| volley.fire(&settings.patterns, &mut self.shots)) {
            tell(ShooterEvent::Fired);
        }
        self.bring_in(settings, tell);
        self.move_enemies(settings, tell);
        self.fly_shots(settings, tell);
        if self.fly_bullets(settings) {
            tell(ShooterEvent::ShipLost(self.ship.stride.to));
            (self.ship, self.lives) = (self.ship.next(), self.lives - 1);
        }
        self.see_off(settings, tell);
        self.drop_gifts(settings, tell);
        self.frame = self.frame.saturating_add(1);
    }
}
