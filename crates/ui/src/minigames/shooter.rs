//! The shooter: stars going by, the planet below, and everything in the air between.

use yusha_data::Button;
use yusha_data::minigame::shooter::{FIELD, Picture};
use yusha_data::motion::{SECOND, cycle};
use yusha_gfx::{Color, Rect, Sprite};
use yusha_rules::minigame::shooter::{Bullet, Shooter, ShooterEvent};
use yusha_rules::minigame::{Board, MinigameEvent, Place};

use super::sparks::Sparks;
use super::stage::{COLORS, STAGE, Stage, square};
use super::view::{ARROWS, Stat, View, Voice, phrase, pixels, stat, word};
use crate::{Context, Look};

/// Ticks from a hit that knocks an enemy back until another can, and for which the planet shows one.
const JOLT: i32 = 30;
const ACHE: i32 = 40;
const WARNING: i32 = 150;
const STARS: i32 = 42;

#[derive(Default)]
pub struct ShooterView {
    sparks: Sparks,
    /// The enemies that have just been hit, each with the ticks left of its jolt.
    jolts: Vec<(usize, i32)>,
    /// Ticks left of the planet's ache, and of the warning of a boss.
    ache: i32,
    warning: i32,
    /// Ticks since the start. Unlike the game's frame, it goes on once the game is over.
    age: u32,
}

/// One frame of a picture. It is `None` only in a game that has no stock art.
fn frame_of<'a>(picture: Picture, index: u32, look: &'a Look) -> Option<Sprite<'a>> {
    let (w, h) = picture.size;
    Some(look.image(picture.art?).part(Rect::new(index as i32 * w, 0, w, h)))
}

fn draw_bullets(bullets: &[Bullet], game: &Shooter, stage: &mut Stage) {
    // Bullets come in volleys, so one look-up serves many.
    for volley in bullets.chunk_by(|one, next| one.pattern == next.pattern && one.age == next.age) {
        let picture = game.settings.patterns[usize::from(volley[0].pattern)].picture;
        let index = cycle(volley[0].age.into(), picture.frames as u32, 6);
        let Some(sprite) = frame_of(picture, index, stage.look) else { continue };
        for bullet in volley {
            stage.center(sprite, pixels(bullet.stride.place(stage.progress)));
        }
    }
}

impl ShooterView {
    fn draw_sky(&self, game: &Shooter, stage: &mut Stage) {
        let flown = i64::from(self.age) * i64::from(game.settings.scroll) / i64::from(SECOND);
        let flown = (flown % (1 << 24)) as i32;
        let sky = stage.backdrop.unwrap_or_else(|| stage.art("space"));
        if sky.coverage() != yusha_gfx::Coverage::Opaque {
            stage.fill(STAGE, COLORS.shadow);
        }
        stage.tile(sky, STAGE, 0, flown / 2);
        for star in 0..STARS {
            let (depth, scatter) = (1 + star % 3, star * star * 97 + star * 41);
            let y = (scatter * 13 + flown * depth).rem_euclid(FIELD.1 + 8) - 8;
            let color = [0x473d5c, 0x5f6279, 0x769bcb][depth as usize - 1];
            stage.fill(Rect::new(scatter % FIELD.0, y, 1, depth), Color::hex(color));
        }
        if game.planet.is_some() {
            let planet = stage.art("planet");
            let sag = self.ache / 10;
            stage.put(planet, 0, FIELD.1 - planet.height() + sag);
        }
    }

    fn draw_ship(&self, game: &Shooter, stage: &mut Stage) {
        let (ship, picture) = (&game.ship, game.settings.ship.picture);
        let (x, y) = pixels(ship.stride.place(stage.progress));
        let index = match picture.frames {
            3 => (ship.bank + 1) as u32,
            frames => cycle(self.age.into(), frames as u32, 6),
        };
        if game.settings.ship.has_exhaust {
            let exhaust = square(stage.art("exhaust"), cycle(self.age.into(), 3, 4) as i32);
            stage.center(exhaust, (x, y + picture.size.1 / 2 + 2));
        }
        if let Some(it) = frame_of(picture, index, stage.look) {
            stage.center(it, (x, y));
        }
        if ship.shelter > 0 {
            let opacity = (ship.shelter * 6).min(255) as u8;
            stage.center(stage.art("bubble").sprite().opacity(opacity), (x, y));
        }
        if ship.is_careful {
            stage.center(stage.art("core"), (x, y));
        }
    }

    fn draw_numbers(&self, game: &Shooter, score: i32, stage: &mut Stage) {
        let (bar, icons) = (Rect::new(6, 2, FIELD.0 - 12, 16), stage.art("shooter_icons"));
        stage.put(square(icons, 0), bar.x, bar.y + 2);
        stage.text(&format!("×{}", game.lives), bar.split_left(14).1, 0, COLORS.text);
        stage.text(&format!("{score:06}"), bar, 1, COLORS.text);
        if let Some(planet) = game.planet.zip(game.settings.planet) {
            // The corner is left for the pointer's pause button.
            let gauge = bar.split_right(76).0.split_left(56).0.centered(56, 5);
            stage.put(square(icons, 1), gauge.x - 16, bar.y + 2);
            stage.gauge(gauge, planet, if self.ache > 0 { COLORS.red } else { COLORS.hp });
        }
        if let Some(hp) = game.boss_hp() {
            stage.gauge(Rect::new(70, bar.bottom() + 2, 180, 3), hp, Color::hex(0xd6503c));
        }
    }

    /// Blasts all over something of this size, ending in its middle.
    fn blow_up(&mut self, (x, y): Place, (w, h): (i32, i32)) {
        let count = w * h / 450;
        for nth in 0..count.min(20) {
            let at = (x + (nth * 37) % w - w / 2, y + (nth * 23) % h - h / 2);
            self.sparks.add("blast", at, nth * 8 + 8);
        }
        self.sparks.add("blast", (x, y), 0);
    }
}

impl View for ShooterView {
    type Game = Shooter;
    const KEY: &'static str = "shooter";
    const TABLE: &'static str = "wallpaper";
    const HAS_SCENERY: bool = true;
    const GRIP: Option<Button> = Some(Button::Confirm);

    fn game(board: &Board) -> Option<&Shooter> {
        if let Board::Shooter(game) = board { Some(game) } else { None }
    }

    fn new(game: &Shooter) -> Self {
        Self { age: game.frame, ..Self::default() }
    }

    fn about(game: &Shooter, look: &Look) -> String {
        let key = if game.planet.is_some() { "shooter.about" } else { "shooter.about_no_planet" };
        phrase(look, key, &[("count", &game.settings.lives)])
    }

    fn controls(_: &Shooter) -> Vec<(&'static [Button], &'static str)> {
        vec![
            (ARROWS, "move"),
            (&[Button::Confirm], "shooter.fire"),
            (&[Button::Dash], "shooter.slow"),
        ]
    }

    fn stats(&self, game: &Shooter, cx: &Context) -> Vec<Stat> {
        let planet = game.planet.map(|planet| stat(&cx.look, "shooter.planet", planet));
        [stat(&cx.look, "lives", game.lives)].into_iter().chain(planet).collect()
    }

    fn hear(&mut self, event: &MinigameEvent, game: &Shooter, voice: &mut Voice) {
        let MinigameEvent::Shooter(event) = *event else { return };
        voice.sound(match event {
            ShooterEvent::Fired => "shot",
            ShooterEvent::EnemyFired => "enemy_shot",
            ShooterEvent::BossCame => {
                self.warning = WARNING;
                "alarm"
            }
            ShooterEvent::Hit { arrival, at } => {
                // One that is hit again and again must not be made to flicker.
                if self.jolts.iter().all(|&(other, _)| other != arrival) {
                    self.jolts.push((arrival, JOLT));
                }
                self.sparks.add("spark", pixels(at), 0);
                "ping"
            }
            ShooterEvent::Destroyed { kind, at } => {
                let kind = &game.settings.kinds[kind];
                self.blow_up(pixels(at), kind.size);
                if kind.hp > 2 {
                    self.sparks.add_points(kind.points, pixels(at));
                }
                if kind.is_boss { "boss_down" } else { "burst" }
            }
            ShooterEvent::ShipLost(at) => {
                self.blow_up(pixels(at), (36, 36));
                "blast"
            }
            ShooterEvent::PlanetStruck(at) => {
                self.sparks.add("blast", (pixels(at).0, FIELD.1 - 8), 0);
                self.ache = ACHE;
                "hurt"
            }
            ShooterEvent::GiftTaken(at) => {
                self.sparks.add("glint", pixels(at), 0);
                "buff"
            }
        });
    }

    fn animate(&mut self, _: &Shooter, _: &mut Voice) {
        self.jolts.retain_mut(|(_, left)| {
            *left -= 1;
            *left > 0
        });
        (self.ache, self.warning) = ((self.ache - 1).max(0), (self.warning - 1).max(0));
        self.age = self.age.wrapping_add(1);
        self.sparks.animate();
    }

    fn is_busy(&self) -> bool {
        self.sparks.is_playing()
    }

    fn draw(&self, game: &Shooter, stage: &mut Stage, cx: &Context) {
        self.draw_sky(game, stage);
        draw_bullets(&game.shots, game, stage);
        for enemy in &game.enemies {
            let (picture, (x, y)) = (
                game.settings.kinds[enemy.kind].picture,
                pixels(enemy.stride.place(stage.progress)),
            );
            let index =
                cycle(u64::from(self.age) + 3 * enemy.arrival as u64, picture.frames as u32, 18);
            let jolt = self
                .jolts
                .iter()
                .find(|jolt| jolt.0 == enemy.arrival)
                .map_or(0, |jolt| (jolt.1 - JOLT + 6).max(0) / 3);
            if let Some(it) = frame_of(picture, index, stage.look) {
                stage.center(it, (x, y - jolt));
            }
        }
        for gift in &game.gifts {
            let star = square(stage.art("gift"), cycle(self.age.into(), 2, 16) as i32);
            stage.center(star, pixels(gift.place(stage.progress)));
        }
        self.sparks.draw(stage, (0, 0));
        if game.ship.is_present() && game.lives > 0 {
            self.draw_ship(game, stage);
        }
        // Nothing may hide what can hurt.
        draw_bullets(&game.bullets, game, stage);
        if self.warning > 0 {
            let band =
                STAGE.centered(STAGE.w, self.warning.min(WARNING - self.warning).min(11) * 2);
            stage.fill(band, Color::rgba(0x9c, 0x2b, 0x3c, 140));
            stage.clipped(band, |stage| {
                stage.text(&word(&cx.look, "shooter.warning"), band, 1, COLORS.accent)
            });
        }
        if stage.has_numbers {
            self.draw_numbers(game, cx.world().minigame().map_or(0, |bout| bout.score()), stage);
        }
    }
}
