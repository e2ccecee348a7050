//! Which ops change something relevant, and what they read in doing so.

use yusha_data::battle::{Defeat, Troop};
use yusha_data::map::{Event, Habit, Manner};
use yusha_data::party::{Action, Deed};
use yusha_data::script::{
    Ask, BattleOp, Change, Expr, FieldOp, Heading, ListOp, Loot, Move, Op, Operator, PartyOp,
    Route, SceneOp, Script, Slot, Who,
};
use yusha_data::{Flag, GameData, Id};
use yusha_rules::survey::Part;
use yusha_rules::town::Counter;

use super::{Measure, Relevance};

/// For a command that adds to a variable or takes from it: 1 or -1, and how much.
pub fn amount_added(slot: Slot, value: &Expr) -> Option<(i32, &Expr)> {
    let Expr::Binary(how @ (Operator::Add | Operator::Subtract), sides) = value else {
        return None;
    };
    let [Expr::Read(read), amount] = &**sides else { return None };
    (*read == slot).then_some((if *how == Operator::Add { 1 } else { -1 }, amount))
}

/// The expressions that decide what an op does, other than a call's arguments.
pub fn operands(op: &Op) -> Vec<&Expr> {
    match op {
        Op::Set(slot @ Slot::Number(_), value) => {
            vec![amount_added(*slot, value).map_or(value, |it| it.1)]
        }
        Op::JumpUnless(one, _)
        | Op::Set(_, one)
        | Op::Wait(one)
        | Op::Return(Some(one))
        | Op::List(_, ListOp::Push(one) | ListOp::Remove(one) | ListOp::RemoveAt(one))
        | Op::Scene(SceneOp::Inn(one))
        | Op::Party(PartyOp::Give(_, one) | PartyOp::Take(_, one))
        | Op::Field(FieldOp::StartTimer { ticks: one, .. }) => vec![one],
        Op::List(_, ListOp::SetAt(low, high)) | Op::Roll { low, high, .. } => vec![low, high],
        Op::Field(FieldOp::Go(to) | FieldOp::Place(_, to)) => vec![&to.x, &to.y],
        Op::Ask(ask) => match &**ask {
            Ask::Choice { options, .. } => {
                options.iter().flat_map(|option| &option.condition).collect()
            }
            Ask::Number { low, high, .. } => vec![low, high],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// What a skill or an item does to the field.
pub fn closing_deeds(action: &Action) -> impl Iterator<Item = Deed> {
    action.closing_effects.iter().map(|effect| effect.deed)
}

impl Relevance {
    /// Whether an op changes something relevant.
    pub(super) fn is_effect(&self, game: &GameData, script: Id<Script>, op: &Op) -> bool {
        let is_kept =
            |slot| Measure::of_slot(script, slot).part().is_some_and(|part| self.tracks(part));
        match op {
            Op::Set(slot, _) | Op::List(slot, _) => is_kept(*slot),
            Op::Call { script, .. } => self.slice(*script).acts,
            Op::Ask(ask) => {
                matches!(**ask, Ask::Number { into, .. } | Ask::Text { into, .. } if is_kept(into))
            }
            Op::Scene(scene) => self.is_scene_relevant(game, script, scene),
            Op::Party(change) => self.changes_party(change),
            Op::Field(change) => self.changes_field(game, script, change),
            Op::Battle(change) => {
                matches!(change, BattleOp::End) && self.slice(script).reads_result
            }
            Op::Jump(_)
            | Op::JumpUnless(..)
            | Op::Return(_)
            | Op::Wait(_)
            | Op::WaitForMoves(_)
            | Op::WaitForButton
            | Op::Roll { .. }
            | Op::Unconverted { .. }
            | Op::Say(_)
            | Op::Stage(_)
            | Op::Sound(_) => false,
        }
    }

    fn is_scene_relevant(&self, game: &GameData, script: Id<Script>, scene: &SceneOp) -> bool {
        let has_gold = self.tracks(Part::Gold);
        match *scene {
            SceneOp::Ending { .. } | SceneOp::GameOver => true,
            SceneOp::Battle { troop, can_lose, .. } => {
                self.slice(script).reads_result
                    || game.battle.defeat == Defeat::Church && !can_lose
                    || has_gold
                    || self.is_troop_relevant(game, troop)
            }
            SceneOp::Minigame(_) => self.slice(script).reads_result,
            SceneOp::Shop(shop) => {
                let is_traded = |item| {
                    Counter { shop }.selling_price(game, item).is_ok()
                        || game.shops[shop].goods.iter().any(|ware| ware.item == item)
                };
                has_gold
                    || self.parts.iter().any(|it| matches!(*it, Part::Item(it) if is_traded(it)))
            }
            SceneOp::Inn(_) => has_gold,
            SceneOp::Church => has_gold || self.tracks(Part::Haven),
            SceneOp::Tavern => self.tracks(Part::Roster),
            SceneOp::Credits(_) | SceneOp::Save | SceneOp::Menu => false,
        }
    }

    /// Whether beating a troop does more for the story than bring in gold.
    pub fn is_troop_relevant(&self, game: &GameData, troop: Id<Troop>) -> bool {
        let counts = |enemy| {
            self.tracks(Part::Defeated(enemy))
                || game.enemies[enemy].drops.iter().any(|loot| self.tracks(Part::Item(loot.item)))
        };
        let mut scripts = game.troop_scripts.get(troop.index()).into_iter().flatten();
        game.troops[troop].members.iter().any(|member| counts(member.enemy))
            || scripts.any(|one| self.slice(one.script).acts)
    }

    fn changes_party(&self, change: &PartyOp) -> bool {
        let has_roster = self.tracks(Part::Roster);
        match *change {
            PartyOp::Give(loot, _) | PartyOp::Take(loot, _) => self.tracks(part_of(loot)),
            PartyOp::Join(_) | PartyOp::Leave(_) => has_roster,
            PartyOp::Change(_, Change::Learn(skill) | Change::Forget(skill)) => {
                self.skills.contains(&skill)
            }
            PartyOp::Change(_, Change::Class(_)) => self.classes,
            PartyOp::Change(_, Change::Equip(_) | Change::Unequip(_) | Change::EmptySlot(_)) => {
                !self.worn.is_empty()
            }
            PartyOp::Change(_, Change::Reset) => {
                self.classes || !self.worn.is_empty() || !self.skills.is_empty()
            }
            PartyOp::Change(..) | PartyOp::Unlock(_) => false,
        }
    }

    fn changes_field(&self, game: &GameData, script: Id<Script>, change: &FieldOp) -> bool {
        let any = |who, holds: &dyn Fn(Id<Event>) -> bool| {
            matches!(who, Who::Hero | Who::Vehicle(_))
                || self.named(game, script, who).into_iter().any(holds)
        };
        match *change {
            FieldOp::Curtain
            | FieldOp::Go(_)
            | FieldOp::Board(_)
            | FieldOp::Disembark
            | FieldOp::Redraw(_) => true,
            FieldOp::Place(who, _) => any(who, &|event| self.event(event).is_placed),
            FieldOp::Move(who, route) => {
                self.sets_flags(&game.routes[route]).next().is_some()
                    || any(who, &|event| self.is_moved_by(event, &game.routes[route]))
            }
            FieldOp::Vanish(who) => self
                .named(game, script, who)
                .into_iter()
                .any(|event| self.tracks(Part::Vanished(event))),
            FieldOp::Allow(privilege, _) => self.tracks(Part::Forbidden(privilege)),
            FieldOp::StartTimer { .. } | FieldOp::StopTimer => self.has_timer,
            FieldOp::Followers(_) | FieldOp::Gather => false,
        }
    }

    /// The relevant flags that a route sets or clears.
    pub fn sets_flags<'a>(&'a self, route: &'a Route) -> impl Iterator<Item = Part> + 'a {
        route.moves.iter().filter_map(|(one, _)| match one {
            Move::SetFlag(flag, _) => Some(Part::Flag(*flag)).filter(|&part| self.tracks(part)),
            _ => None,
        })
    }

    /// The relevant flags that an event's patrols set or clear, each with the route.
    pub fn patrol_flags<'a>(
        &'a self,
        game: &'a GameData,
        event: &'a Event,
    ) -> impl Iterator<Item = (Id<Route>, Id<Flag>, bool)> + 'a {
        let routes = event
            .variants
            .iter()
            .filter_map(|it| if let Habit::Patrol(route) = it.habit { Some(route) } else { None });
        routes.flat_map(move |route| {
            game.routes[route].moves.iter().filter_map(move |&(one, _)| match one {
                Move::SetFlag(flag, on) if self.tracks(Part::Flag(flag)) => Some((route, flag, on)),
                _ => None,
            })
        })
    }

    /// Whether a route changes anything relevant about an event.
    pub fn is_moved_by(&self, event: Id<Event>, route: &Route) -> bool {
        let standing = self.event(event);
        route.moves.iter().any(|(one, _)| match one {
            Move::Step(_) | Move::Backward | Move::To(_) => standing.is_placed,
            Move::Jump(x, y) => standing.is_placed && (*x, *y) != (0, 0),
            Move::Face(_) | Move::Change(Manner::Fixed(_)) => standing.is_faced,
            Move::Change(manner) => standing.is_placed && changes_passage(*manner),
            Move::Wait(_) | Move::Sound(_) | Move::SetFlag(..) => false,
        })
    }

    /// The events that a script's name for someone may stand for.
    pub(super) fn named(&self, game: &GameData, script: Id<Script>, who: Who) -> Vec<Id<Event>> {
        let owners = &self.slice(script).owners;
        match who {
            Who::Me => owners.clone(),
            Who::Event(event) => vec![event],
            Who::Numbered(number) => game
                .events
                .iter()
                .filter(|(_, row)| row.number == number)
                .map(|(id, _)| id)
                .collect(),
            Who::Hero | Who::Follower(_) | Who::Vehicle(_) => Vec::new(),
        }
    }
}

pub fn part_of(loot: Loot) -> Part {
    match loot {
        Loot::Gold => Part::Gold,
        Loot::Item(item) => Part::Item(item),
    }
}

pub(super) fn changes_passage(manner: Manner) -> bool {
    use Manner::*;
    matches!(manner, Sprite(_) | Height(_) | Solid(_) | Ghost(_) | Bridge(_))
}

/// Whether where a route leads depends on which way the walker faces at first.
pub(super) fn depends_on_facing(route: &Route) -> bool {
    route
        .moves
        .iter()
        .any(|(one, _)| matches!(one, Move::Backward | Move::Step(Heading::Turned(_))))
}

/// Whether an event ever stands still.
pub(super) fn ever_stands(event: &Event) -> bool {
    event.area.is_some() && event.variants.iter().any(|one| !one.gone && one.habit == Habit::Stand)
}
