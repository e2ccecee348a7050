//! Who can step where.

use yusha_data::map::{Craft, Habit, Height};
use yusha_data::{Cell, Dir, GameData, Pos, Terrain};

use super::{FOLLOWERS, Field, HERO};

/// What a step would meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Open(Pos),
    /// A jump over a ledge, to this cell.
    Ledge(Pos),
    Wall,
    /// The ground is open, but this walker is in the way.
    Someone(usize),
}

/// Whom a step must go round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Minding {
    Nobody,
    /// Those who will never move aside by themselves.
    Standers,
    Everyone,
    /// The followers too, as a wanderer does out of politeness.
    Followers,
}

/// Who is stepping, and how.
#[derive(Clone, Copy)]
pub(crate) struct Stepper {
    pub walker: usize,
    pub craft: Option<Craft>,
    pub minding: Minding,
}

impl Field {
    #[inline]
    pub(crate) fn terrain<'a>(&'a self, game: &'a GameData) -> &'a Terrain {
        &self.layout(game).terrain
    }

    /// The ground of a cell on the map, made walkable if a bridge lies on it.
    #[inline]
    pub(crate) fn ground(&self, game: &GameData, pos: Pos) -> Cell {
        let cell = self.terrain(game).cell(pos);
        let bridged = (cell.closed != 0 || cell.ledge.is_some() || cell.damage > 0)
            && self.covering(game, pos).any(|walker| self.walkers[walker].look.bridge);
        if bridged { Cell { region: cell.region, tag: cell.tag, ..Cell::default() } } else { cell }
    }

    /// What a step from `from` would meet.
    #[inline]
    pub(crate) fn way(&self, game: &GameData, stepper: Stepper, from: Pos, dir: Dir) -> Way {
        let Some(to) = self.terrain(game).wrap(from.step(dir)) else { return Way::Wall };
        if self.walkers[stepper.walker].look.ghost || stepper.craft == Some(Craft::Airship) {
            return Way::Open(to);
        }
        match dir.parts() {
            None => self.straight_way(game, stepper, from, to, dir),
            Some((sideways, upright)) => {
                self.diagonal_way(game, stepper, from, [sideways, upright])
            }
        }
    }

    /// Where a step would end once the wanderers have moved aside.
    pub(crate) fn open_step(
        &self,
        game: &GameData,
        walker: usize,
        craft: Option<Craft>,
        from: Pos,
        dir: Dir,
    ) -> Option<Pos> {
        let minding = if walker == HERO { Minding::Standers } else { Minding::Nobody };
        match self.way(game, Stepper { walker, craft, minding }, from, dir) {
            Way::Open(to) | Way::Ledge(to) => Some(to),
            Way::Wall | Way::Someone(_) => None,
        }
    }

    /// A diagonal step cuts no corner: both ways round must be open.
    fn diagonal_way(&self, game: &GameData, stepper: Stepper, from: Pos, [a, b]: [Dir; 2]) -> Way {
        let round = |first, second| match self.way(game, stepper, from, first) {
            Way::Open(corner) => self.way(game, stepper, corner, second),
            blocked => blocked,
        };
        match (round(a, b), round(b, a)) {
            (Way::Wall | Way::Ledge(_), _) | (_, Way::Wall | Way::Ledge(_)) => Way::Wall,
            (Way::Open(_), other) | (other, _) => other,
        }
    }

    #[inline]
    fn straight_way(&self, game: &GameData, stepper: Stepper, from: Pos, to: Pos, dir: Dir) -> Way {
        let there = self.ground(game, to);
        let open = match stepper.craft {
            Some(craft) => there.floats(craft),
            None => self.can_leave(game, from, dir) && !there.closes(dir.opposite()),
        };
        match there.ledge {
            Some(over)
                if over == dir && stepper.craft.is_none() && self.can_leave(game, from, dir) =>
            {
                self.landing(game, stepper, to, dir)
            }
            Some(_) => Way::Wall,
            None if open => self.blocker(game, stepper, to).map_or(Way::Open(to), Way::Someone),
            None => Way::Wall,
        }
    }

    /// Whoever was put inside a wall, as on a door, can always step out of it.
    #[inline]
    pub(crate) fn can_leave(&self, game: &GameData, from: Pos, dir: Dir) -> bool {
        let here = self.ground(game, from);
        !here.closes(dir) || here.is_solid()
    }

    /// The cell whose events a blocked step walks into. A fence between the two cells stops that,
    /// unless the game says otherwise.
    pub(crate) fn bump(&self, game: &GameData, from: Pos, dir: Dir) -> Option<Pos> {
        let to = self.terrain(game).wrap(from.step(dir)).filter(|_| !dir.is_diagonal())?;
        let there = self.ground(game, to);
        let is_open =
            self.can_leave(game, from, dir) && (there.is_solid() || !there.closes(dir.opposite()));
        (is_open || game.field.reach_over_fences && self.is_taken(to)).then_some(to)
    }

    /// The first cell past a ledge, however many cells deep the ledge is drawn.
    fn landing(&self, game: &GameData, stepper: Stepper, ledge: Pos, dir: Dir) -> Way {
        const DEEPEST: usize = 8;
        let beyond =
            std::iter::successors(Some(ledge), |pos| self.terrain(game).wrap(pos.step(dir)));
        let landing =
            beyond.take(DEEPEST + 1).find(|&pos| self.ground(game, pos).ledge != Some(dir));
        match landing.map(|pos| (pos, self.ground(game, pos))) {
            Some((pos, cell)) if cell.is_footing() => {
                self.blocker(game, stepper, pos).map_or(Way::Ledge(pos), Way::Someone)
            }
            _ => Way::Wall,
        }
    }

    /// The first walker on a cell that the stepper must go round.
    #[inline]
    pub(crate) fn blocker(&self, game: &GameData, stepper: Stepper, pos: Pos) -> Option<usize> {
        // What is drawn above or below the people passes over or under them.
        if stepper.minding == Minding::Nobody
            || stepper.walker != HERO && self.walkers[stepper.walker].look.height != Height::Level
        {
            return None;
        }
        let blocks = |&other: &usize| {
            let stands = || {
                self.walkers[other].task.is_none()
                    && self.variant(game, other).is_none_or(|variant| variant.habit == Habit::Stand)
            };
            match FOLLOWERS.contains(&other) {
                true => stepper.minding == Minding::Followers,
                false => {
                    other != stepper.walker
                        && self.walkers[other].look.blocks()
                        && (stepper.minding != Minding::Standers || stands())
                }
            }
        };
        self.on(pos).filter(blocks).min()
    }

    /// The `number` of a walker that is an event, or 0.
    pub(crate) fn number_of(&self, game: &GameData, walker: usize) -> u16 {
        self.event_of(game, walker).map_or(0, |event| game.events[event].number)
    }

    /// Whether anyone who blocks the way is on a cell.
    pub fn is_taken(&self, pos: Pos) -> bool {
        self.on(pos)
            .any(|walker| !FOLLOWERS.contains(&walker) && self.walkers[walker].look.blocks())
    }

    /// Starts a step or a jump. The followers go after the hero.
    #[inline]
    pub(crate) fn step_to(
        &mut self,
        game: &GameData,
        walker: usize,
        to: Pos,
        by: (i32, i32),
        duration: u16,
        jumps: bool,
    ) {
        if walker == HERO && by != (0, 0) {
            self.close_ranks(game, duration);
        }
        self.put(walker, to);
        self.walkers[walker].set_out(by, duration, jumps);
        if !jumps && self.terrain(game).cell(to).ladder {
            self.walkers[walker].turn(Dir::Up);
        }
    }

    /// Each follower sets out for the cell of the one in front, the short way if the map loops.
    pub(crate) fn close_ranks(&mut self, game: &GameData, duration: u16) {
        for follower in FOLLOWERS.rev() {
            let (from, to) = (self.walkers[follower].pos, self.walkers[follower - 1].pos);
            let by = self.terrain(game).offset(from, to);
            let Some(dir) =
                Dir::from_delta(by.0, by.1).filter(|_| self.walkers[follower].task.is_none())
            else {
                continue;
            };
            self.walkers[follower].turn(dir);
            let far = by.0.abs().max(by.1.abs());
            self.step_to(
                game,
                follower,
                to,
                if far > 100 { (0, 0) } else { by },
                duration,
                far > 1,
            );
        }
    }

    /// Takes a way that is open. Gives whether it was.
    #[inline]
    pub(crate) fn take(
        &mut self,
        game: &GameData,
        walker: usize,
        way: Way,
        dir: Dir,
        pace: u16,
    ) -> bool {
        match way {
            Way::Open(to) => self.step_to(game, walker, to, dir.delta(), pace, false),
            Way::Ledge(to) => {
                let (from, terrain) = (self.walkers[walker].pos, self.terrain(game));
                let cells = std::iter::successors(Some(from), |pos| terrain.wrap(pos.step(dir)))
                    .skip(1)
                    .take_while(|&pos| pos != to)
                    .count() as i32
                    + 1;
                // As long as walking there would take, so that the camera keeps its speed.
                self.step_to(
                    game,
                    walker,
                    to,
                    (dir.delta().0 * cells, dir.delta().1 * cells),
                    pace * cells as u16,
                    true,
                );
            }
            Way::Wall | Way::Someone(_) => return false,
        }
        true
    }
}
