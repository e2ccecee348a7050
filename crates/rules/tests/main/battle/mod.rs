//! The rules of battle. A test names each roll, and fails if one goes unused or unnamed.

mod auto;
mod duel;
mod edges;
mod enemies;
mod hits;
mod properties;
mod rounds;
mod world;

use duel::Setup;
use yusha_rules::{Fate, Roll};

/// An enemy with 50 HP that does nothing.
const IDLE_RAT: &str = "rat = { stats = { max_hp = 50, speed = 10 }, moves = ['wait'] }";
/// An enemy with 50 HP that hits for 7, after the heroes.
const RAT: &str = "rat = { stats = { max_hp = 50, attack = 7, speed = 10 } }";

/// An enemy's random target is the first hero, or the last.
const AT_ANN: (Roll, Fate) = (Roll::Target, Fate::Least);
const AT_BOB: (Roll, Fate) = (Roll::Target, Fate::Most);

fn setup<'a>() -> Setup<'a> {
    Setup { enemies: IDLE_RAT, ..Setup::default() }
}
