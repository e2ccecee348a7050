//! The `[battle]` table of `game.toml`. What it leaves out plays much like Dragon Quest.

use crate::formula::{Formula, Input, Role, Vocabulary};
use crate::party::{Element, Percent, capped_list};
use crate::toml::{Fields, Value};
use crate::{Art, Audio, Id, limits};

/// How a battle is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Front,
    Side,
}

/// What happens when the whole party falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defeat {
    GameOver,
    /// The player may fight the same battle again, as the party was before it.
    Retry,
    /// The party wakes at the last church, poorer.
    Church,
}

/// What an action does when the target chosen for it has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retarget {
    /// It takes another of the same kind, or else the first on that side.
    Group,
    First,
    /// It is wasted.
    Never,
}

/// Where a reflected spell that was cast on several lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reflection {
    /// On the caster's side, once, however many reflected it.
    Side,
    /// On the caster, once for each who reflected it.
    Caster,
}

/// The rules of battle. Formulas for chances give percent.
#[derive(Clone, Debug)]
pub struct BattleRules {
    pub view: View,
    pub backdrop: Option<Id<Art>>,
    /// The shapes of the numbers that spring from fighters.
    pub digits: Option<Id<Art>>,
    pub music: Option<Id<Audio>>,
    pub victory: Option<Id<Audio>>,
    /// Whether screens show TP.
    pub shows_tp: bool,
    /// Whether TP can change an outcome: a skill costs it, or a formula or a script reads it.
    pub tp_matters: bool,
    /// Whether an enemy's gauge shows when it is aimed at or hit.
    pub shows_enemy_hp: bool,
    pub defeat: Defeat,
    /// The share of its gold that the party loses by [`Defeat::Church`].
    pub defeat_cost: Percent,
    /// A battle ends undecided after this round.
    pub round_limit: u16,
    /// Whether a round keeps its order when speeds change.
    pub fixed_order: bool,
    pub retarget: Retarget,
    /// How often each place in the marching order is picked on. The last weight goes for the rest.
    pub place_weights: Vec<u32>,
    pub reflection: Reflection,
    /// The strength left after each further reflection or counter; at 0 there are none.
    pub bounce: Percent,
    /// Allies with less than this share of their HP are covered.
    pub cover_below: Percent,
    /// What each level of a buff adds to a stat, and how many levels there are each way.
    pub buff_step: Percent,
    pub buff_levels: i8,
    /// If set, an enemy drops moves that weigh this much less than its best, and the rest weigh
    /// what they have above that line.
    pub weight_window: Option<u32>,
    /// Whether an enemy with no usable move attacks, or else waits.
    pub attack_when_stuck: bool,
    /// The element of heroes who hold no weapon.
    pub unarmed_element: Option<Id<Element>>,
    /// The share of experience that goes to the fallen, and to those who did not fight.
    pub fallen_experience: Percent,
    pub reserve_experience: Percent,
    /// The highest goes first.
    pub order: Formula,
    pub hit: Formula,
    pub evade: Formula,
    pub magic_evade: Formula,
    pub critical: Formula,
    /// What `damage` becomes on a critical hit, and against a guard.
    pub critical_damage: Formula,
    pub guard_damage: Formula,
    /// Scales the chance of states and debuffs, in percent.
    pub luck: Formula,
    pub start_tp: Formula,
    /// The TP that `a` gains by taking `damage`.
    pub damage_tp: Formula,
    /// In these three, `a` is the mean of the party and `b` that of the troop.
    pub escape: Formula,
    pub first_strike: Formula,
    pub ambush: Formula,
    /// The steps until the next random battle.
    pub encounter_steps: Formula,
}

impl BattleRules {
    pub(crate) fn read(battle: &Fields) -> Self {
        let loader = battle.loader();
        let views = [("front", View::Front), ("side", View::Side)];
        let defeats =
            [("game_over", Defeat::GameOver), ("retry", Defeat::Retry), ("church", Defeat::Church)];
        let retargets =
            [("group", Retarget::Group), ("first", Retarget::First), ("never", Retarget::Never)];
        let reflections = [("side", Reflection::Side), ("caster", Reflection::Caster)];
        let audio = |key, folder, stock| {
            battle.get(key).audio(folder).or_else(|| loader.audio_if_any(folder, stock))
        };
        let share =
            |key, stock| Percent::read_chance(battle.get(key)).unwrap_or(Percent::whole(stock));
        let formula = |key, vocabulary, stock| Formula::read_or(battle.get(key), vocabulary, stock);
        let (one, pair) = (Vocabulary::ONE, Vocabulary::PAIR);
        let damage = Vocabulary { inputs: &[Input::Damage], ..pair };
        let sides = Vocabulary { inputs: &[], random: false, ..pair };
        let flight = Vocabulary { inputs: &[Input::Attempts], ..sides };
        let steps = Vocabulary { roles: &[], inputs: &[Input::Mean, Input::Least], ..pair };
        let backdrop = battle.get("backdrop").art("art/backdrops");
        Self {
            view: battle.get("view").word(&views).unwrap_or(View::Front),
            backdrop: backdrop.or_else(|| loader.art_if_any("art/backdrops", "meadow")),
            digits: loader.art_if_any("art/battle", "digits"),
            music: audio("music", "audio/music", "battle"),
            victory: audio("victory", "audio/jingles", "victory"),
            shows_tp: battle.get("show_tp").flag().unwrap_or(false),
            shows_enemy_hp: battle.get("show_enemy_hp").flag().unwrap_or(true),
            // Known only once every file has been read.
            tp_matters: true,
            defeat: battle.get("defeat").word(&defeats).unwrap_or(Defeat::GameOver),
            defeat_cost: share("defeat_cost", 50),
            round_limit: battle.get("round_limit").whole(1..=limits::ROUNDS).unwrap_or(500),
            fixed_order: battle.get("fixed_order").flag().unwrap_or(false),
            retarget: battle.get("retarget").word(&retargets).unwrap_or(Retarget::Group),
            place_weights: capped_list(battle.get("place_weights"), limits::HEROES_IN_BATTLE)
                .filter_map(|weight| weight.whole(1..=100))
                .collect(),
            reflection: battle.get("reflect_onto").word(&reflections).unwrap_or(Reflection::Side),
            bounce: read_bounce(battle.get("bounce")).unwrap_or(Percent::NONE),
            cover_below: share("cover_below", 25),
            buff_step: share("buff_step", 25),
            buff_levels: battle.get("buff_levels").whole(1..=100).unwrap_or(2),
            weight_window: battle.get("weight_window").whole(1..=1_000_000),
            attack_when_stuck: (battle
                .get("when_stuck")
                .word(&[("attack", true), ("wait", false)]))
            .unwrap_or(true),
            unarmed_element: battle.get("unarmed_element").id(),
            fallen_experience: share("fallen_experience", 0),
            reserve_experience: share("reserve_experience", 0),
            order: formula("order", one, "a.speed * (0.75 + random() / 2)"),
            hit: formula("hit", pair, "100 + a.hit"),
            evade: formula("evade", pair, "2 + b.evade"),
            magic_evade: formula("magic_evade", pair, "b.magic_evade"),
            critical: formula("critical", pair, "4 * a.hero + a.critical - b.critical_evade"),
            critical_damage: formula("critical_damage", damage, "damage * 2"),
            guard_damage: formula("guard_damage", damage, "damage * 50 / b.guard_effect"),
            luck: formula("luck", pair, "100 + (a.luck - b.luck) / 8"),
            start_tp: formula("start_tp", one, "0"),
            damage_tp: formula("damage_tp", Vocabulary { roles: &[Role::A], ..damage }, "0"),
            escape: formula("escape", flight, "60 * a.speed / max(b.speed, 1) + 20 * attempts"),
            first_strike: formula("first_strike", sides, "if(a.speed >= b.speed, 6, 3)"),
            ambush: formula("ambush", sides, "if(a.speed >= b.speed, 3, 6)"),
            encounter_steps: formula(
                "encounter_steps",
                steps,
                "least + random(mean - least + 1) + random(mean - least + 1)",
            ),
        }
    }
}

fn read_bounce(value: Value) -> Option<Percent> {
    let ratio = value.decimal(0.0..=f64::from(limits::AMOUNT))?;
    if ratio >= 1.0 {
        return value.reject(
            "`bounce` must be below 1, or a spell between two mirrors would never die down",
            "for example: bounce = 0.5, to halve it each time",
        );
    }
    Some(Percent(crate::formula::round(ratio * 10_000.0).min(9_999)))
}
