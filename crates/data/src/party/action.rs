//! What using a skill or an item does.

use super::{Deed, Effect, Element, Gauge, Percent, capped_list, text};
use crate::formula::{Formula, Vocabulary};
use crate::toml::Fields;
use crate::{Art, Audio, Id, limits};

/// Whom an action is for, as its user sees them: a monster's enemies are the heroes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Nobody,
    User,
    Enemy,
    /// Every enemy of the chosen one's kind. The heroes are one group.
    EnemyGroup,
    AllEnemies,
    /// This many enemies, picked one by one; the same may be picked again.
    RandomEnemies(u8),
    Ally,
    AllAllies,
    FallenAlly,
    AllFallenAllies,
    /// One ally, standing or fallen.
    AnyAlly,
    /// All allies, standing or fallen.
    WholeParty,
    Everyone,
}

impl Target {
    /// Whether the player picks a fighter.
    #[inline]
    pub const fn is_chosen(self) -> bool {
        matches!(
            self,
            Self::Enemy | Self::EnemyGroup | Self::Ally | Self::FallenAlly | Self::AnyAlly
        )
    }

    /// Whether it is aimed at the other side.
    #[inline]
    pub const fn is_hostile(self) -> bool {
        matches!(self, Self::Enemy | Self::EnemyGroup | Self::AllEnemies | Self::RandomEnemies(_))
    }

    /// Whether it lands on several fighters at the same moment.
    #[inline]
    pub const fn is_spread(self) -> bool {
        use Target::*;
        matches!(
            self,
            EnemyGroup | AllEnemies | AllAllies | AllFallenAllies | WholeParty | Everyone
        )
    }
}

/// What can stop an action from landing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// It can miss, and be dodged, countered or covered.
    Physical,
    /// It can be resisted, reflected or covered.
    Magical,
    /// Nothing but its own `success`.
    Certain,
}

/// Which way a formula's result moves a gauge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Harm,
    Heal,
    /// The user gains what the target loses.
    Drain,
}

/// The element of some damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Elemental {
    None,
    /// The best of the user's attack elements.
    Weapon,
    Of(Id<Element>),
}

/// The formula of an action, which harms, heals or drains.
#[derive(Clone, Debug)]
pub struct Damage {
    pub gauge: Gauge,
    pub flow: Flow,
    pub formula: Formula,
    pub element: Elemental,
    pub variance: Percent,
    pub can_be_critical: bool,
}

/// The part that skills and items share.
#[derive(Clone, Debug)]
pub struct Action {
    pub target: Target,
    pub in_battle: bool,
    pub in_field: bool,
    pub nature: Nature,
    pub success: Percent,
    /// Added to the user's place in the turn order.
    pub priority: i32,
    pub hits: u8,
    /// TP that the user gains for each hit that lands.
    pub tp_gain: i32,
    pub damage: Option<Damage>,
    /// What happens to each target after the damage, in order.
    pub effects: Vec<Effect>,
    /// What then happens to the user, such as recoil.
    pub own_effects: Vec<Effect>,
    /// What happens once, after the last target.
    pub closing_effects: Vec<Effect>,
    /// A picture of art/effects, played on each target.
    pub animation: Option<Id<Art>>,
    pub sound: Option<Id<Audio>>,
    /// What is said in place of the usual line. It may hold `{user}` and `{name}`.
    pub message: Option<String>,
}

const TARGETS: &[(&str, Target)] = &[
    ("nobody", Target::Nobody),
    ("self", Target::User),
    ("enemy", Target::Enemy),
    ("enemy_group", Target::EnemyGroup),
    ("all_enemies", Target::AllEnemies),
    ("random_enemies", Target::RandomEnemies(1)),
    ("ally", Target::Ally),
    ("all_allies", Target::AllAllies),
    ("fallen_ally", Target::FallenAlly),
    ("all_fallen_allies", Target::AllFallenAllies),
    ("any_ally", Target::AnyAlly),
    ("whole_party", Target::WholeParty),
    ("everyone", Target::Everyone),
];

const FORMULAS: [(&str, Gauge, Flow); 6] = [
    ("damage", Gauge::Hp, Flow::Harm),
    ("heal", Gauge::Hp, Flow::Heal),
    ("drain", Gauge::Hp, Flow::Drain),
    ("mp_damage", Gauge::Mp, Flow::Harm),
    ("mp_heal", Gauge::Mp, Flow::Heal),
    ("mp_drain", Gauge::Mp, Flow::Drain),
];

impl Action {
    /// The effect that raises the fallen, if it has one.
    pub fn revival(&self) -> Option<(Percent, Percent)> {
        self.effects.iter().find_map(|effect| match effect.deed {
            Deed::Revive(share) => Some((effect.chance, share)),
            _ => None,
        })
    }

    /// The gauge that it mainly fills, if any.
    pub fn restores(&self) -> Option<Gauge> {
        let healed = self.damage.as_ref().filter(|damage| damage.flow == Flow::Heal);
        healed.map(|damage| damage.gauge).or(self.effects.iter().find_map(|effect| {
            match effect.deed {
                Deed::Restore { gauge, amount, share } if amount > 0 || share.0 > 0 => Some(gauge),
                _ => None,
            }
        }))
    }

    /// Whether it has no formula and no effect.
    pub fn is_idle(&self) -> bool {
        self.damage.is_none()
            && [&self.effects, &self.own_effects, &self.closing_effects]
                .iter()
                .all(|list| list.is_empty())
    }

    /// Reads the keys that skills and items share. What is left out follows from the rest, and
    /// `hostile` is the nature of an action on enemies.
    pub(super) fn read(row: &Fields, hostile: Nature) -> Self {
        let natures = [
            ("physical", Nature::Physical),
            ("magical", Nature::Magical),
            ("certain", Nature::Certain),
        ];
        let (closing_effects, effects): (Vec<Effect>, Vec<Effect>) =
            capped_list(row.get("effects"), limits::MOVES)
                .filter_map(Effect::read)
                .partition(|effect| effect.deed.is_once());
        let (own_effects, effects): (Vec<Effect>, Vec<Effect>) =
            effects.into_iter().partition(|effect| effect.on_user);
        let flow = FORMULAS.iter().find(|(key, ..)| row.get(key).is_present()).map(|found| found.2);
        let target = read_target(row, usual_target(flow, &effects));
        let usual_nature = if target.is_hostile() { hostile } else { Nature::Certain };
        let nature = row.get("kind").word(&natures).unwrap_or(usual_nature);
        let deeds = || effects.iter().chain(&closing_effects).map(|effect| effect.deed);
        let usual_occasion = usual_occasion(target, deeds());
        let occasions = [
            ("battle", (true, false)),
            ("field", (false, true)),
            ("anywhere", (true, true)),
            ("never", (false, false)),
        ];
        let (in_battle, in_field) = row.get("use").word(&occasions).unwrap_or(usual_occasion);
        if row.get("unconverted").text().is_some() {
            row.loader().report_unconverted(row.get("unconverted").spot());
        }
        let action = Self {
            target,
            in_battle,
            in_field,
            nature,
            success: Percent::read_chance(row.get("success")).unwrap_or(Percent::ALL),
            priority: row.get("priority").whole(-99_999..=99_999).unwrap_or(0),
            hits: row.get("hits").whole(1..=limits::HITS).unwrap_or(1),
            tp_gain: row.get("tp_gain").whole(0..=100).unwrap_or(0),
            damage: read_damage(row, nature),
            effects,
            own_effects,
            closing_effects,
            animation: row.get("animation").art("art/effects"),
            sound: row.get("sound").audio("audio/sounds"),
            message: text(row, "message"),
        };
        if matches!(target, Target::FallenAlly | Target::AllFallenAllies)
            && action.revival().is_none()
            && action.closing_effects.is_empty()
        {
            let message = "this is aimed at the fallen but does not revive them";
            let problem =
                crate::Diagnostic::warning("no-revive", row.get("target").spot(), message);
            row.loader().report(problem.help("add `{ revive = 50 }` to its `effects`"));
        }
        action
    }
}

fn read_target(row: &Fields, usual: Target) -> Target {
    let picks = row.get("picks");
    match (row.get("target").word(TARGETS).unwrap_or(usual), picks.whole(1..=limits::HITS)) {
        (Target::RandomEnemies(_), Some(picks)) => Target::RandomEnemies(picks),
        (target, Some(_)) => picks
            .reject("`picks` counts random targets", "add `target = \"random_enemies\"`")
            .unwrap_or(target),
        (target, None) => target,
    }
}

fn usual_target(flow: Option<Flow>, effects: &[Effect]) -> Target {
    match (flow, effects.first().map(|effect| effect.deed)) {
        (Some(Flow::Harm | Flow::Drain), _) => Target::Enemy,
        (_, Some(Deed::Revive(_))) => Target::FallenAlly,
        (Some(Flow::Heal), _) => Target::Ally,
        (None, None) => Target::Nobody,
        (None, Some(Deed::Flee | Deed::Transform(_))) => Target::User,
        (None, Some(Deed::Inflict(_) | Deed::Debuff { .. } | Deed::RemoveBuff(_))) => Target::Enemy,
        (None, Some(_)) => Target::Ally,
    }
}

/// Whether an action can be used in battle and in the field, when the file does not say.
fn usual_occasion(target: Target, mut deeds: impl Iterator<Item = Deed>) -> (bool, bool) {
    use Deed::*;
    match deeds.next() {
        _ if target.is_hostile() || target == Target::Everyone => (true, false),
        Some(Return | Leave | Repel(_) | Grow { .. } | Learn(_)) => (false, true),
        Some(Restore { .. } | Revive(_) | Cure(_) | Run(_)) => (true, true),
        Some(_) => (true, false),
        None => (true, target != Target::Nobody),
    }
}

fn read_damage(row: &Fields, nature: Nature) -> Option<Damage> {
    let physical = nature == Nature::Physical;
    let element = row.get("element");
    let element = match element.text() {
        None if physical => Elemental::Weapon,
        None | Some("none") => Elemental::None,
        Some("weapon") => Elemental::Weapon,
        Some(_) => element.id().map_or(Elemental::None, Elemental::Of),
    };
    let variance = Percent::read_chance(row.get("variance")).unwrap_or(Percent::whole(15));
    let can_be_critical = row.get("critical").flag().unwrap_or(physical);
    let given: Vec<_> = FORMULAS.iter().filter(|(key, ..)| row.get(key).is_present()).collect();
    let &&(key, gauge, flow) = given.first()?;
    if let Some((second, ..)) = given.get(1) {
        let message = format!("`{key}` and `{second}` cannot both be given");
        return row.get(second).reject(message, "keep one, and do the rest with `effects`");
    }
    let formula = Formula::read(row.get(key), Vocabulary::PAIR)?;
    Some(Damage { gauge, flow, formula, element, variance, can_be_critical })
}
