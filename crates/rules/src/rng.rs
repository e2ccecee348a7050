//! Streams of random numbers, in which tests and tools can assume named rolls.

use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// What a random number decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Roll {
    /// The steps until the next random battle.
    Encounter,
    /// Which troop is met.
    Troop,
    Wander,
    /// A number that a script asks for.
    Script,
    /// Whether an `unconverted` condition holds. It is never drawn: it is `No` unless assumed.
    Unconverted,
    FirstStrike,
    Ambush,
    Escape,
    Order,
    ExtraAction,
    /// Which move an enemy makes.
    Move,
    Target,
    /// Which side a confused fighter turns on. `Yes` is the enemy's.
    Side,
    Counter,
    Reflect,
    Hit,
    Evade,
    Critical,
    Variance,
    /// The `random` of any formula but the order's and the encounter's.
    Formula,
    /// Whether an effect of a skill or an item takes hold.
    Effect,
    Duration,
    /// Whether damage ends a state.
    Wake,
    Drop,
    /// Anything in a mini-game.
    Minigame,
    /// The seed of a floor that is new on each visit.
    Floor,
}

/// How an assumed roll comes out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// The chance comes off.
    Yes,
    No,
    Least,
    Middle,
    Most,
    /// This many above the least.
    Nth(u32),
}

/// One stream. A roll whose result is certain draws nothing and uses no assumption.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng {
    generator: Pcg32,
    assumed: Vec<(Roll, Fate)>,
}

impl Rng {
    /// The stream numbered `stream` of a seed. Neighbouring seeds and streams are unrelated.
    pub fn new(seed: u64, stream: u64) -> Self {
        let state = xxhash_rust::xxh3::xxh3_64_with_seed(&stream.to_le_bytes(), seed);
        Self { generator: Pcg32::new(state, stream), assumed: Vec::new() }
    }

    /// Decides the next `roll` of its kind that is not decided already.
    pub fn assume(&mut self, roll: Roll, fate: Fate) {
        self.assumed.push((roll, fate));
    }

    /// The assumptions that no roll has used yet.
    pub fn unused(&self) -> &[(Roll, Fate)] {
        &self.assumed
    }

    /// Whether a roll that otherwise never comes off has been assumed to.
    pub fn is_assumed(&mut self, roll: Roll) -> bool {
        self.take_assumed(roll, 2) == Some(0)
    }

    /// Any 32 bits.
    #[inline]
    pub fn draw(&mut self, roll: Roll) -> u32 {
        self.scaled(roll, 1 << 32)
    }

    /// A number from 0 up to, but not including, `count`.
    #[inline]
    pub fn below(&mut self, roll: Roll, count: u32) -> u32 {
        if count <= 1 { 0 } else { self.scaled(roll, u64::from(count)) }
    }

    /// A number from `least` to `most`, both included; `least` if they are the wrong way round.
    pub fn between(&mut self, roll: Roll, least: i32, most: i32) -> i32 {
        if most <= least {
            return least;
        }
        least.wrapping_add_unsigned(self.scaled(roll, u64::from(most.abs_diff(least)) + 1))
    }

    /// Whether something with a chance of `percent` happens.
    #[inline]
    pub fn chance(&mut self, roll: Roll, percent: f64) -> bool {
        const PER_PERCENT: f64 = u32::MAX as f64 / 100.0;
        percent > 0.0 && (percent >= 100.0 || f64::from(self.draw(roll)) < percent * PER_PERCENT)
    }

    /// One of `options`, each as likely as its weight. `None` if all weigh nothing.
    #[inline]
    pub fn weighted<T>(
        &mut self,
        roll: Roll,
        mut options: impl Iterator<Item = (T, u32)> + Clone,
    ) -> Option<T> {
        let (count, total) = options.clone().fold((0, 0u32), |(count, total), (_, weight)| {
            (count + u32::from(weight > 0), total.saturating_add(weight))
        });
        let mut rest = if count > 1 { self.below(roll, total) } else { 0 };
        options.find_map(|(option, weight)| match rest.checked_sub(weight) {
            Some(less) => {
                rest = less;
                None
            }
            None => Some(option),
        })
    }

    #[inline]
    fn scaled(&mut self, roll: Roll, count: u64) -> u32 {
        if !self.assumed.is_empty()
            && let Some(assumed) = self.take_assumed(roll, count)
        {
            return assumed;
        }
        ((u64::from(self.generator.next_u32()) * count) >> 32) as u32
    }

    #[cold]
    fn take_assumed(&mut self, roll: Roll, count: u64) -> Option<u32> {
        let at = self.assumed.iter().position(|&(assumed, _)| assumed == roll)?;
        let most = (count - 1) as u32;
        Some(match self.assumed.remove(at).1 {
            Fate::Yes | Fate::Least => 0,
            Fate::No | Fate::Most => most,
            Fate::Middle => (count / 2) as u32,
            Fate::Nth(nth) => nth.min(most),
        })
    }
}
