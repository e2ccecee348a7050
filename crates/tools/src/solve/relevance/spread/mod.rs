//! Spreads relevance from the ops that have it to all that they depend on, until it spreads no more.

mod tables;

use yusha_data::map::{Craft, Event, Habit, Trigger, Variant};
use yusha_data::party::Deed;
use yusha_data::script::{
    Ask, Expr, Fact, FieldOp, Heading, Move, Op, PartyOp, Query, Script, Slot, Who,
};
use yusha_data::{GameData, Id};
use yusha_rules::Line;
use yusha_rules::survey::{Part, Site};

use super::effects::{changes_passage, depends_on_facing, ever_stands};
use super::{
    Detail, Measure, Nature, Relevance, Standing, amount_added, closing_deeds, comparison, inner,
    nature, operands, part_of, shape,
};
use crate::solve::Doubt;

struct Spread<'a> {
    game: &'a GameData,
    found: Relevance,
    /// Rises whenever something new is found.
    news: usize,
}

/// Where an expression stands.
#[derive(Clone, Copy)]
enum Within {
    Script(Id<Script>),
    Condition(Option<Id<Event>>),
}

pub fn spread(game: &GameData, detail: Detail) -> Relevance {
    let found = Relevance {
        detail,
        scripts: shape::blank_slices(game),
        events: vec![Standing::default(); game.events.len()],
        learnt_in_play: learnt_in_play(game).collect(),
        ..Relevance::default()
    };
    let mut spread = Spread { game, found, news: 0 };
    let mut before = None;
    while before.replace(spread.extent()) != Some(spread.extent()) {
        game.scripts.ids().for_each(|script| spread.through_script(script));
        game.events.ids().for_each(|event| spread.through_event(event));
        spread.through_menu();
        spread.through_battles();
        spread.through_shops();
    }
    Relevance { doubts: spread.doubts(), ..spread.found }
}

fn learnt_in_play(game: &GameData) -> impl Iterator<Item = Id<yusha_data::party::Skill>> {
    let talents = game.classes.iter().map(|(_, class)| &class.talents);
    let talents = talents.chain(game.heroes.iter().map(|(_, hero)| &hero.talents));
    let by_level = talents
        .flat_map(|it| it.skills.iter().map(|&(skill, _)| skill).chain(it.traits.skills.clone()));
    let by_gear =
        game.items.iter().flat_map(|(_, item)| &item.gear).flat_map(|it| it.traits.skills.clone());
    let effects = game.items.iter().flat_map(|(_, item)| &item.action.effects);
    let by_item =
        effects.filter_map(|it| if let Deed::Learn(skill) = it.deed { Some(skill) } else { None });
    by_level.chain(by_gear).chain(by_item)
}

/// Turns a flag on, and gives 1 if it was off.
fn raise(flag: &mut bool, on: bool) -> usize {
    usize::from(on && !std::mem::replace(flag, true))
}

impl Spread<'_> {
    fn extent(&self) -> usize {
        let found = &self.found;
        self.news + found.parts.len() + found.skills.len() + found.worn.len()
    }

    fn doubts(&self) -> Vec<Doubt> {
        let (game, found) = (self.game, &self.found);
        let in_battle = game
            .actions()
            .filter(|it| it.in_battle && !game.troops.is_empty())
            .flat_map(closing_deeds)
            .filter_map(|deed| match deed {
                Deed::Run(script) if found.slice(script).acts => Some(Doubt::on(
                    game,
                    Site { script, op: 0 },
                    "a skill or an item can run this in any battle".into(),
                )),
                _ => None,
            });
        in_battle.collect()
    }

    fn track(&mut self, part: Part) {
        self.found.parts.insert(part);
    }

    fn slice(&mut self, script: Id<Script>) -> &mut super::Slice {
        &mut self.found.scripts[script.index()]
    }

    /// From the last op back, as an op mostly depends on those before it.
    fn through_script(&mut self, id: Id<Script>) {
        let (game, script) = (self.game, &self.game.scripts[id]);
        for (at, op) in script.ops.iter().enumerate().rev() {
            if let Op::Call { script: callee, arguments, result } = op {
                self.through_call(id, *callee, arguments, *result);
            }
            if let Op::Field(FieldOp::Move(who, _) | FieldOp::Vanish(who)) = op {
                self.through_move(id, *who, op);
            }
            let (is_effect, slice) = (self.found.is_effect(game, id, op), self.found.slice(id));
            let is_local = |slot| matches!(slot, Slot::Local(local) if slice.locals[local]);
            let is_relevant = !slice.ops[at]
                && (is_effect
                    || slice.ops[slice.regions[at].clone()].contains(&true)
                    || match op {
                        Op::Set(slot, _) | Op::List(slot, _) => is_local(*slot),
                        Op::Roll { into, .. } | Op::Unconverted { into } => slice.locals[*into],
                        Op::Call { script, .. } => self.found.slice(*script).matters,
                        Op::Return(Some(_)) => slice.gives_value,
                        // These hold the hero, which an automatic script may do for ever.
                        Op::Say(_) | Op::WaitForButton => slice.is_automatic,
                        Op::Wait(_) => slice.is_automatic || slice.is_background && slice.acts,
                        Op::Ask(ask) => {
                            slice.is_automatic
                                || matches!(**ask, Ask::Number { into, .. } | Ask::Text { into, .. } if is_local(into))
                        }
                        Op::Jump(_) => {
                            (slice.acts || !slice.is_background)
                                && shape::may_loop_for_ever(script, at)
                        }
                        _ => false,
                    });
            self.news += raise(&mut self.slice(id).acts, is_effect);
            if is_relevant {
                self.mark(id, at, op);
            }
            if let Op::Field(FieldOp::StartTimer { then: Some(then), .. }) = op {
                let matters = self.found.slice(*then).matters;
                self.news += raise(&mut self.found.has_timer, matters);
            }
        }
    }

    fn mark(&mut self, id: Id<Script>, at: usize, op: &Op) {
        let slice = self.slice(id);
        (slice.ops[at], slice.matters) = (true, true);
        self.news += 1;
        let counted = match op {
            Op::Set(slot @ Slot::Number(_), value) => Some((
                Measure::of_slot(id, *slot),
                amount_added(*slot, value).unwrap_or((0, value)),
            )),
            Op::Party(PartyOp::Take(loot, amount)) => {
                Some((Measure::Part(part_of(*loot)), (-1, amount)))
            }
            _ => None,
        };
        if let Some((measure, (sign, amount))) = counted {
            let usage = self.found.usages.entry(measure).or_default();
            let constant = if let Expr::Number(amount) = *amount { Some(amount) } else { None };
            let way = constant.map(|amount| sign * amount.signum());
            usage.rises |= sign != 0 && way.is_none_or(|way| way > 0);
            usage.falls |= sign != 0 && way.is_none_or(|way| way < 0);
            usage.travel = usage.travel.saturating_add(constant.map_or(100, i32::saturating_abs));
        }
        match op {
            Op::List(slot, _) => self.need(Within::Script(id), &Expr::Read(*slot)),
            Op::Ask(ask) => {
                if let Ask::Item { cases, .. } = &**ask {
                    cases.iter().for_each(|&(item, _)| self.track(Part::Item(item)));
                }
            }
            Op::Field(FieldOp::Move(who, _) | FieldOp::Place(who, _)) => {
                self.slice(id).moves_people = true;
                if let (Who::Event(event), Op::Field(FieldOp::Place(..))) = (*who, op) {
                    self.track(Part::Left(event));
                }
            }
            Op::Field(FieldOp::Board(_) | FieldOp::Disembark) => self.slice(id).moves_people = true,
            _ => {}
        }
        for expr in operands(op) {
            self.need(Within::Script(id), expr);
        }
    }

    fn through_call(
        &mut self,
        id: Id<Script>,
        callee: Id<Script>,
        arguments: &[Expr],
        result: Option<usize>,
    ) {
        let (caller, called) = (self.found.slice(id), self.found.slice(callee));
        let is_wanted = result.is_some_and(|local| caller.locals[local]);
        let reads_result = called.reads_result || caller.reads_result;
        let (is_positional, moves_people) = (called.is_positional, called.moves_people);
        self.news += raise(&mut self.slice(callee).gives_value, is_wanted)
            + raise(&mut self.slice(callee).reads_result, reads_result)
            + raise(&mut self.slice(id).reads_result, reads_result)
            + raise(&mut self.slice(id).is_positional, is_positional)
            + raise(&mut self.slice(id).moves_people, moves_people);
        for (nth, argument) in arguments.iter().enumerate() {
            if self.found.slice(callee).locals[nth] {
                self.need(Within::Script(id), argument);
            }
        }
    }

    /// What moving someone, or making them vanish, makes relevant about them.
    fn through_move(&mut self, id: Id<Script>, who: Who, op: &Op) {
        let game = self.game;
        for event in self.found.named(game, id, who) {
            let (row, standing) = (&game.events[event], self.found.event(event));
            let Op::Field(FieldOp::Move(_, route)) = op else {
                if standing.is_placed || self.found.answers(row, &Trigger::WORDS.map(|it| it.1)) {
                    self.track(Part::Vanished(event));
                }
                continue;
            };
            let route = &game.routes[*route];
            let gains_bulk = route
                .moves
                .iter()
                .any(|it| matches!(it.0, Move::Change(how) if changes_passage(how)));
            let own = &mut self.found.events[event.index()];
            self.news += raise(&mut own.is_placed, gains_bulk && ever_stands(row))
                + raise(&mut own.is_faced, standing.is_placed && depends_on_facing(route))
                + raise(&mut own.varies, standing.is_placed && (gains_bulk || standing.is_faced));
            for (one, _) in route.moves.iter().filter(|_| standing.is_placed) {
                if let Move::Step(Heading::Toward(other) | Heading::Away(other)) = one {
                    self.need(Within::Script(id), &Expr::query(Query::X(*other)));
                }
            }
        }
    }

    fn through_event(&mut self, event: Id<Event>) {
        let (game, row) = (self.game, &self.game.events[event]);
        let flies = game.vehicles.iter().any(|(_, vehicle)| vehicle.craft == Craft::Airship);
        // An airship lands on nobody, even if they block no one.
        let passage = |variant: &Variant| {
            let stands = !variant.gone && variant.habit == Habit::Stand && row.area.is_some();
            [variant.look.blocks(), variant.look.bridge, flies].map(|it| it && stands)
        };
        let may_be_absent = row.variants.iter().all(|one| one.condition.is_some())
            || self.found.tracks(Part::Vanished(event));
        let passages: Vec<_> =
            row.variants.iter().map(passage).chain(may_be_absent.then_some([false; 3])).collect();
        let shifts = passages.windows(2).any(|pair| pair[0] != pair[1]);
        let is_met = self.found.answers(row, &[Trigger::Talk, Trigger::Step, Trigger::Touch]);
        let is_placed = ever_stands(row) && (is_met || passages.iter().any(|it| it[0] || it[1]));
        // Of two on one cell, only one is talked to.
        let rivals = row
            .map
            .iter()
            .flat_map(|&map| game.maps[map].events.clone())
            .map(|at| &game.events[Id::new(at)]);
        let is_rival =
            |other: &Event| other.area == row.area && self.found.answers(other, &[Trigger::Talk]);
        let talks =
            row.variants.len() > 1 && row.variants.iter().any(|it| it.on(Trigger::Talk).is_some());
        let varies = shifts
            || self.found.patrol_flags(game, row).next().is_some()
            || self.found.answers(row, &Trigger::WORDS.map(|it| it.1))
            || self.found.event(event).varies
            || talks && rivals.into_iter().any(is_rival);

        let own = &mut self.found.events[event.index()];
        self.news += raise(&mut own.shifts, shifts)
            + raise(&mut own.is_placed, is_placed)
            + raise(&mut own.varies, varies);
        if row.lasting && own.is_placed {
            self.track(Part::Left(event));
        }
        for condition in row.variants.iter().filter(|_| varies).flat_map(|it| &it.condition) {
            self.need(Within::Condition(Some(event)), condition);
        }
    }

    /// Makes everything that an expression reads relevant.
    fn need(&mut self, within: Within, expr: &Expr) {
        let script = if let Within::Script(script) = within { script } else { Id::new(0) };
        if let Some((_, [leaf, Expr::Number(mark)] | [Expr::Number(mark), leaf])) = comparison(expr)
            && let Some(measure) = Measure::of(script, leaf)
        {
            self.found.usages.entry(measure).or_default().marks.insert(*mark);
            return self.need_leaf(within, leaf);
        }
        if let Some(measure) = Measure::of(script, expr) {
            self.found.usages.entry(measure).or_default().is_exact = true;
        }
        match expr {
            Expr::Read(_) | Expr::Query(_) => self.need_leaf(within, expr),
            Expr::Text(phrase) if phrase.values.is_empty() => {
                self.found.passwords.insert(Line::from(phrase.text).plain(self.game));
            }
            _ => {}
        }
        for one in inner(expr) {
            self.need(within, one);
        }
    }

    fn need_leaf(&mut self, within: Within, leaf: &Expr) {
        let game = self.game;
        if let Nature::Part(part) = self.found.nature(game, leaf, None) {
            self.track(part);
        }
        if let Within::Script(id) = within {
            let slice = &mut self.found.scripts[id.index()];
            self.news += raise(&mut slice.is_positional, nature::is_about_hero(leaf));
            self.news += match leaf {
                Expr::Read(Slot::Local(local)) => raise(&mut slice.locals[*local], true),
                Expr::Query(query) => {
                    use Query::*;
                    raise(
                        &mut slice.reads_result,
                        matches!(**query, Won | Lost | Fled | Skipped | Score),
                    )
                }
                _ => 0,
            };
        }
        let Expr::Query(query) = leaf else { return };
        match **query {
            Query::Timer => self.news += raise(&mut self.found.has_timer, true),
            Query::PartySize => self.found.party_size = true,
            Query::Fact(_, Fact::Is(_)) => self.news += raise(&mut self.found.classes, true),
            Query::Fact(_, Fact::Knows(skill)) => _ = self.found.skills.insert(skill),
            Query::Fact(_, Fact::Wears(item)) => {
                self.found.shown_off.insert(item);
                self.wear(item);
            }
            _ => {}
        }
        for who in nature::people(query) {
            let events = match (within, who) {
                (Within::Condition(me), Who::Me) => Vec::from_iter(me),
                (Within::Condition(_), _) => self.found.named(game, Id::new(0), who),
                (Within::Script(id), _) => self.found.named(game, id, who),
            };
            for event in events.into_iter().filter(|&event| ever_stands(&game.events[event])) {
                let own = &mut self.found.events[event.index()];
                self.news += raise(&mut own.is_placed, true)
                    + raise(&mut own.is_faced, matches!(**query, Query::Faces(..)));
            }
        }
    }
}
