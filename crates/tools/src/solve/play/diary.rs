//! What a play-through was like: its time, battles and levels, area by area.

use serde::Serialize;
use yusha_data::map::Map;
use yusha_data::motion::SECOND;
use yusha_data::{Id, Pos};
use yusha_rules::battle::BattleEvent;
use yusha_rules::{Command, Event, Prompt, Speech, World};

/// The seconds that a person is reckoned to take, where the game's own clock stands still.
const PER_MESSAGE: f64 = 0.8;
const PER_LETTER: f64 = 0.05;
const PER_BATTLE: f64 = 5.0;
const PER_ORDER: f64 = 1.5;
const PER_ACTION: f64 = 1.3;
const PER_DECISION: f64 = 3.0;
const PER_MINIGAME: f64 = 60.0;

/// The time spent on one map.
#[derive(Clone, Debug, Serialize)]
pub struct Area {
    pub map: String,
    /// On first coming to it, and on last leaving it.
    pub level: [i32; 2],
    pub gold: [i32; 2],
    pub battles: u32,
    pub defeats: u32,
    pub minutes: f64,
}

/// The party at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub minutes: f64,
    pub level: i32,
    pub gold: i32,
}

#[derive(Clone, Default)]
pub struct Diary {
    /// In the order that they were first come to.
    pub areas: Vec<(Id<Map>, Area)>,
    pub readings: Vec<Reading>,
    pub minutes: f64,
    pub battles: u32,
    here: usize,
    ticks: u64,
}

/// Where the hero went. Each leg is an unbroken walk on one map.
#[derive(Default)]
pub struct Route {
    pub legs: Vec<(Id<Map>, Vec<Pos>)>,
    /// How each map looked when the hero first came to it.
    pub sights: Vec<World>,
}

impl Route {
    pub fn note(&mut self, world: &World, events: &[Event]) {
        let (map, pos) = (world.field().map, world.field().hero().pos);
        let has_leapt = events.iter().any(|event| matches!(event, Event::Arrived { .. }));
        let is_near = |last: &Pos| last.steps_to(pos) < 10;
        match self
            .legs
            .last_mut()
            .filter(|(own, cells)| *own == map && !has_leapt && cells.last().is_some_and(is_near))
        {
            Some((_, cells)) => cells.extend((cells.last() != Some(&pos)).then_some(pos)),
            None => {
                self.legs.push((map, vec![pos]));
                if self.sights.iter().all(|seen| seen.field().map != map) {
                    self.sights.push(world.clone());
                }
            }
        }
    }
}

impl Diary {
    /// Notes a command that a world has just taken.
    pub fn note(&mut self, command: &Command, world: &World, events: &[Event]) {
        let mut seconds = (world.ticks() - std::mem::replace(&mut self.ticks, world.ticks()))
            as f64
            / f64::from(SECOND);
        let mut battles = 0;
        seconds += match command {
            Command::Battle(_) => PER_ORDER * world.party().fighters(world.game()).len() as f64,
            Command::Party(_) | Command::Visit(_) | Command::Choose(_) | Command::PickItem(_) => {
                PER_DECISION
            }
            Command::Minigame(_) if world.minigame().is_none() => PER_MINIGAME,
            _ => 0.0,
        };
        for event in events {
            battles += u32::from(matches!(event, Event::BattleBegan { .. }));
            seconds += match (event, world.prompt()) {
                (Event::BattleBegan { .. }, _) => PER_BATTLE,
                (Event::Battle(BattleEvent::Acted { .. }), _) => PER_ACTION,
                (Event::Asked, Prompt::Asking(asking)) => {
                    match asking.message.as_ref().map(|it| &it.speech) {
                        Some(Speech::Line(line)) => {
                            PER_MESSAGE
                                + PER_LETTER * line.plain(world.game()).chars().count() as f64
                        }
                        _ => 2.0 * PER_MESSAGE,
                    }
                }
                _ => 0.0,
            };
        }
        (self.minutes, self.battles) = (self.minutes + seconds / 60.0, self.battles + battles);
        let now = Reading {
            minutes: self.minutes,
            level: world.party().level(),
            gold: world.party().gold(),
        };
        let area = self.area(world, now);
        (area.level[1], area.gold[1]) = (now.level, now.gold);
        (area.battles, area.minutes) = (area.battles + battles, area.minutes + seconds / 60.0);
        if self.readings.last().is_none_or(|last| (last.level, last.gold) != (now.level, now.gold))
        {
            self.readings.push(now);
        }
    }

    fn area(&mut self, world: &World, now: Reading) -> &mut Area {
        let map = world.field().map;
        if self.areas.get(self.here).is_none_or(|(own, _)| *own != map) {
            self.here =
                self.areas.iter().position(|(own, _)| *own == map).unwrap_or(self.areas.len());
        }
        if self.here == self.areas.len() {
            let name = world.game().maps.key(map).to_owned();
            let area = Area {
                map: name,
                level: [now.level; 2],
                gold: [now.gold; 2],
                battles: 0,
                defeats: 0,
                minutes: 0.0,
            };
            self.areas.push((map, area));
        }
        &mut self.areas[self.here].1
    }

    /// The world has gone back to an earlier moment. The time that was lost stays spent.
    pub fn rewind(&mut self, world: &World) {
        self.ticks = world.ticks();
    }

    pub fn note_defeat(&mut self, map: Id<Map>) {
        self.areas
            .iter_mut()
            .filter(|(own, _)| *own == map)
            .for_each(|(_, area)| area.defeats += 1);
    }
}
