//! Coming to a floor: generating it, filling its chests, and finding the party its cell.

use std::collections::BTreeSet;
use std::sync::Arc;

use yusha_data::dungeon::{Plan, Purpose};
use yusha_data::map::{Location, Map};
use yusha_data::{Dir, GameData, Id, Pos};

use super::Floor;
use crate::state::{Dice, State};
use crate::{Roll, Story};

impl Floor {
    /// The floor that the party finds on coming to a map, if the map is generated.
    pub(crate) fn visit(
        game: &GameData,
        map: Id<Map>,
        story: &mut Story,
        dice: &mut Dice,
    ) -> Option<Arc<Self>> {
        let plan = game.maps[map].plan.as_ref()?;
        let seed = plan.seed.unwrap_or_else(|| dice.floors.draw(Roll::Floor).into());
        for (roll, loot) in
            plan.pieces.iter().filter_map(|piece| piece.roll).zip(Self::loot(plan, seed))
        {
            story.numbers[roll.index()] = loot;
        }
        for opened in
            plan.pieces.iter().filter_map(|piece| piece.opened).filter(|_| plan.seed.is_none())
        {
            story.set_flag(opened, false);
        }
        Some(Arc::new(Self::generate(game, plan, seed)))
    }

    /// Whether a walk from a cell to the stairs up meets a lock that is shut.
    fn is_locked_in(&self, plan: &Plan, story: &Story, from: Pos) -> bool {
        let is_shut = |piece: &yusha_data::dungeon::Piece| {
            matches!(piece.purpose, Purpose::Lock(_))
                && piece.opened.is_some_and(|flag| !story.flag(flag))
        };
        let shut: BTreeSet<Pos> = plan
            .pieces
            .iter()
            .zip(&self.spots)
            .filter_map(|(piece, &at)| at.filter(|_| is_shut(piece)))
            .collect();
        let is_open = |at: &Pos| !self.layout.terrain.cell(*at).is_solid() && !shut.contains(at);
        let around = |at: &Pos| Dir::STRAIGHT.map(|dir| at.step(dir)).into_iter().filter(is_open);
        let start = self.spot(plan, &Purpose::Start);
        !shut.is_empty()
            && (shut.contains(&from)
                || !pathfinding::directed::bfs::bfs_reach(from, around).any(|at| Some(at) == start))
    }
}

impl State {
    /// The cell of this map that a destination stands for. On a floor that has only just been
    /// generated, `is_new`, a cell of some earlier floor stands for its start.
    ///
    /// Whoever is put behind the locks, as by the stairs from below, finds them open.
    pub(crate) fn admit(&mut self, game: &GameData, to: Location, is_new: bool) -> Location {
        let (Some(plan), Some(floor)) = (&game.maps[to.map].plan, self.field.floor.clone()) else {
            return to;
        };
        let is_named = to.pos.y >= plan.lattice.size.1;
        let is_sound = |at: &Pos| {
            is_named
                || !(is_new && plan.seed.is_none() || floor.layout.terrain.cell(*at).is_solid())
        };
        let start = || floor.spot(plan, &Purpose::Start);
        let pos = floor.locate(plan, to.pos).filter(is_sound).or_else(start).unwrap_or_default();
        if floor.is_locked_in(plan, &self.story, pos) {
            let locks =
                plan.pieces.iter().filter(|piece| matches!(piece.purpose, Purpose::Lock(_)));
            locks
                .filter_map(|lock| lock.opened)
                .for_each(|flag| _ = self.story.set_flag(flag, true));
            self.stale = true;
        }
        Location { pos, facing: to.facing.or(floor.facing_at(plan, pos)), ..to }
    }

    /// Whether a `go` from here to this same map would find a new floor: stairs that lead back into
    /// their own floor make a dungeon without end.
    pub(crate) fn is_on_endless_stairs(&self, game: &GameData) -> bool {
        let floor = game.maps[self.field.map].plan.as_ref().zip(self.field.floor.as_deref());
        floor.is_some_and(|(plan, floor)| {
            plan.seed.is_none()
                && floor.spot(plan, &Purpose::StairsDown) == Some(self.field.hero().pos)
        })
    }
}
