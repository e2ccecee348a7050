//! Does one action in a real world, and runs on to the next decision.

mod battles;
mod time;

use yusha_data::battle::Troop;
use yusha_data::field::Privilege;
use yusha_data::map::{Event as MapEvent, Habit, Map};
use yusha_data::script::{Ask, Op};
use yusha_data::{Dir, Id, MenuEntry, Pos};
use yusha_rules::battle::{Act, Outcome};
use yusha_rules::survey::{LONG_WAIT, Part, Premise, Site};
use yusha_rules::town::{Visit, VisitCommand};
use yusha_rules::{Buttons, Command, Edit, Event, Prompt, World};

use super::actions::{Action, Kind};
use super::situation::{Odds, Stage};
use super::watcher::Watcher;
use super::zones::Zones;
use super::{Doubt, Trust, commands};
use crate::solve::relevance::Measure;
use crate::solve::sets::Change;

pub struct Attempt<'a> {
    pub world: World,
    pub watcher: Watcher<'a>,
    pub zones: &'a Zones,
    pub events: Vec<Event>,
    /// A parallel script that has turned out never to come to rest.
    pub restless: Option<Id<MapEvent>>,
}

impl Attempt<'_> {
    /// Gives a command, and `None` if it is refused.
    pub fn apply(&mut self, command: impl Into<Command>) -> Option<()> {
        self.events.clear();
        let command = command.into();
        let is_tick = matches!(command, Command::Tick(_) | Command::Next);
        self.watcher.expect_change(!is_tick);
        self.watcher.deeds += u32::from(!is_tick);
        let result = self.world.apply_observed(&command, &mut self.events, &mut self.watcher);
        self.watcher.expect_change(!is_tick);

        self.watcher.notice(self.world.scope(), true);
        result.ok()
    }

    /// Does an action, and gives `None` if it cannot be done.
    pub fn act(&mut self, action: &Action) -> Option<()> {
        let game = self.world.game().clone();
        let hero = self.world.field().hero();
        let (pos, dir) = action.stand.unwrap_or((hero.pos, hero.facing));
        match action.kind {
            Kind::Begin => {
                self.watcher.arrive(self.world.scope(), Some(game.start.map));
                self.apply(Premise::Arrive)
            }
            Kind::Idle | Kind::Repeat(_) => None,
            Kind::Step => {
                self.read_cells(Zones::crossed(self.world.scope(), pos, dir), pos);
                self.apply(Command::Step(dir))
            }
            Kind::Search => {
                self.read_cells(self.world.scope().earshot(pos, dir).collect(), pos);
                self.apply(Command::Search)
            }
            Kind::Meet { event, talk } => {
                self.watcher.read_variant(self.world.scope(), event);
                let field = self.world.field();
                field
                    .variant(&game, field.event_walker(&game, event)?)
                    .filter(|it| it.habit != Habit::Stand)?;
                self.apply(Premise::Meet { event, talk })
            }
            Kind::Patrol(event, (route, flag, on)) => {
                self.watcher.read_variant(self.world.scope(), event);
                let (field, row) = (self.world.field(), &game.events[event]);
                field
                    .variant(&game, field.event_walker(&game, event)?)
                    .filter(|it| it.habit == Habit::Patrol(route))?;
                self.watcher.distrust(
                    Trust::Blind,
                    Some(Doubt::at(
                        &row.file,
                        row.line,
                        "this patrol changes a flag as it goes".into(),
                    )),
                );
                self.watcher.ledger.overwrite(Part::Flag(flag));
                self.apply(Edit::Flag(flag, on))
            }
            Kind::Earn => {
                let pays = |troop: Id<Troop>| {
                    game.troops[troop].members.iter().any(|it| game.enemies[it.enemy].gold > 0)
                };
                self.find_troop(pos, pays)?;
                self.watcher.ledger.sweep(Part::Gold, Change::Raise(game.party.max_gold));
                Some(())
            }
            Kind::Fall => {
                let troop = self.find_troop(pos, |_| true)?;
                self.apply(Edit::Battle(troop))?;
                self.end_battle(Outcome::Lost, 0)
            }
            Kind::Encounter(wanted) => {
                let troop = self.find_troop(pos, |troop| troop == wanted)?;
                self.apply(Edit::Battle(troop))
            }
            Kind::Discard(item) => {
                self.open_menu()?;
                self.has(Part::Item(item), 1)?;
                self.watcher.ledger.sweep(Part::Item(item), Change::Lower);
                Some(())
            }
            Kind::Use(act, town) => self.use_in_field(act, town),
            Kind::Menu(script) => {
                self.open_menu()?;
                for entry in &game.menu {
                    if let MenuEntry::Script { script: listed, flag: Some(flag), .. } = *entry
                        && listed == script
                    {
                        self.watcher.ledger.pin(Part::Flag(flag));
                    }
                }
                self.apply(Command::Run(script))
            }
            Kind::Equip(_, item) | Kind::Unequip(item) => {
                self.open_menu()?;
                if let Kind::Equip(..) = action.kind {
                    self.has(Part::Item(item), 1)?;
                }
                self.watcher.ledger.pin(Part::Roster);
                let command = commands::plain(&self.world, &action.kind)?;
                self.watcher.ledger.pin(Part::Item(item));
                self.watcher.pin_gear(self.world.scope());
                self.apply(command)
            }
            Kind::Fork(site, value, odds) => self.take_fork(site, value, odds),
            Kind::Answer(ref command) => self.answer(command),
            Kind::PickOther => {
                // The bag may well hold nothing else.
                self.watcher.distrust(Trust::Mishap, None);
                let item = commands::unnamed_item(&self.world, |item| {
                    !self.watcher.ledger.relevance.tracks(Part::Item(item))
                })?;
                self.apply(Edit::Give(item, 1))?;
                self.apply(Command::PickItem(item))
            }
            Kind::Outcome(outcome, drops) => {
                self.opening_script().is_none().then_some(())?;
                self.end_battle(outcome, drops)
            }
            Kind::TroopScript(nth) => self.run_troop_script(nth),
            Kind::Visit(ref command) => self.visit(command),
            Kind::SellOthers | Kind::Donate => {
                let (change, cause) = match action.kind {
                    Kind::Donate => {
                        (Change::Lower, "what the church's services would cost is not known")
                    }
                    _ => (Change::Raise(game.party.max_gold), Doubt::SALES),
                };
                self.watcher.distrust(Trust::Guess, Some(self.doubt(cause)));
                self.watcher.ledger.sweep(Part::Gold, change);
                Some(())
            }
            Kind::Roughly => {
                self.watcher.distrust(Trust::Guess, None);
                self.watcher.ledger.sweep(Part::Gold, Change::Lower);
                Some(())
            }
            Kind::TooMany(cause) => {
                self.watcher.distrust(Trust::Blind, Some(self.doubt(cause)));
                None
            }
            Kind::Timer(_) | Kind::Elapse(_) | Kind::Choose(_) | Kind::Tally(_) => {
                self.apply(commands::plain(&self.world, &action.kind)?)
            }
        }
    }

    /// A doubt about the op that the world has stopped at, or else about its map.
    pub fn doubt(&self, cause: &'static str) -> Doubt {
        let site =
            self.world.prompt_site().or_else(|| self.world.strands().find_map(|it| it.last()));
        let (game, map) = (self.world.game(), self.world.field().map);
        match site.or(self.watcher.covered.last().copied()) {
            Some(site) => Doubt::on(game, site, cause.into()),
            None => Doubt::at(&format!("maps/{}", game.maps.key(map)), 0, cause.into()),
        }
    }

    fn has(&mut self, part: Part, least: i32) -> Option<()> {
        self.watcher.ledger.is_at_least(self.world.scope(), part, least).then_some(())
    }

    fn is_allowed(&mut self, privilege: Privilege) -> Option<()> {
        self.watcher.ledger.pin(Part::Forbidden(privilege));
        self.world.allows(privilege).then_some(())
    }

    fn open_menu(&mut self) -> Option<()> {
        self.is_allowed(Privilege::Menu)
    }

    fn read_cells(&mut self, cells: Vec<Pos>, own: Pos) {
        for event in
            cells.into_iter().chain([own]).filter_map(|pos| self.zones.covers.get(&pos)).flatten()
        {
            self.watcher.read_variant(self.world.scope(), *event);
        }
    }

    fn use_in_field(&mut self, act: Act, town: Option<Id<Map>>) -> Option<()> {
        let game = self.world.game().clone();
        self.open_menu()?;
        let held = if let Act::Item(item) = act { Some(item) } else { act.consumes(&game) };
        held.map_or(Some(()), |item| self.has(Part::Item(item), 1))?;
        if let Some(town) = town {
            self.watcher.ledger.pin(Part::Forbidden(Privilege::Return));
            self.has(Part::Town(town), 1)?;
        }
        if let Act::Skill(_) = act {
            self.watcher.ledger.pin(Part::Roster);
        }
        let command = match (commands::usage(&self.world, act), act) {
            (Some(command), _) => {
                let spent = act.consumes(&game).map(Part::Item);
                if let Some(part) = spent {
                    self.watcher.ledger.add(self.world.scope(), part, -1);
                }
                Command::Party(command)
            }
            // The heroes might have learnt it by now, but that is nothing to count on.
            (None, Act::Skill(skill)) if self.watcher.ledger.relevance.may_learn(skill) => {
                self.watcher.distrust(Trust::Mishap, None);
                Premise::Cast(skill, town).into()
            }
            (None, _) => return None,
        };
        self.apply(command)?;
        commands::destination(&self.world, town).map_or(Some(()), |choice| self.apply(choice))
    }

    fn take_fork(&mut self, site: Site, value: i32, odds: Odds) -> Option<()> {
        let is_polled = Stage::of(&self.world) == Some(Stage::Rest) && odds != Odds::Dice;
        let cause = match odds {
            Odds::Unknown(what) => Some(Doubt::depends(what)),
            Odds::Unconverted if value == 1 => Some("this condition could not be converted".into()),
            _ => None,
        };
        self.watcher.forced = Some((site, value));
        let waits = self
            .world
            .strands()
            .map(|strand| strand.ticks)
            .filter(|&ticks| ticks < LONG_WAIT)
            .max();
        let may_wait =
            self.world.game().scripts[site.script].ops.iter().any(|op| matches!(op, Op::Wait(_)));
        for _ in 0..if may_wait { 2 * LONG_WAIT } else { waits.unwrap_or(0) + 3 } {
            self.apply(Command::Tick(Buttons::NONE))?;
            if self.watcher.forced.is_none() {
                if let Some(cause) = cause {
                    // Any further fork of a parallel script goes only its usual way.
                    let trust = if is_polled { Trust::Blind } else { Trust::Guess };
                    self.watcher.distrust(trust, Some(Doubt::on(self.world.game(), site, cause)));
                }
                return Some(());
            }
        }
        None
    }

    fn answer(&mut self, command: &Command) -> Option<()> {
        let site = self.world.prompt_site();
        let op =
            site.map(|site| (site.script, &self.world.game().scripts[site.script].ops[site.op]));
        match (command, op) {
            (Command::PickItem(item), _) => self.has(Part::Item(*item), 1)?,
            (Command::EnterNumber(_) | Command::EnterText(_), Some((script, Op::Ask(ask)))) => {
                self.world.check(command).ok()?;
                if let Ask::Number { into, .. } | Ask::Text { into, .. } = **ask
                    && let Measure::Part(part) = Measure::of_slot(script, into)
                {
                    self.watcher.ledger.overwrite(part);
                }
            }
            _ => {}
        }
        self.apply(command.clone())
    }

    fn visit(&mut self, command: &VisitCommand) -> Option<()> {
        let game = self.world.game().clone();
        let Prompt::Visit(&visit) = self.world.prompt() else { return None };
        let mut goods = None;
        match (visit, command) {
            (Visit::Shop(counter), &VisitCommand::Buy { item, .. }) => {
                let wares = game.shops[counter.shop].goods.iter().filter(|ware| ware.item == item);
                wares
                    .flat_map(|ware| ware.flag)
                    .for_each(|flag| self.watcher.ledger.pin(Part::Flag(flag)));
                let stack = game.items[item].stack.unwrap_or(game.party.stack) as i32;
                self.has(Part::Item(item), stack).is_none().then_some(())?;
                goods = Some((item, 1));
            }
            (_, &VisitCommand::Sell { item, .. }) => {
                self.has(Part::Item(item), 1)?;
                goods = Some((item, -1));
            }
            (_, VisitCommand::Exit) => {}
            (Visit::Tavern(_), _) => {
                self.watcher.ledger.pin(Part::Roster);
                // One recruit is as good as another, and a party has room for only so many.
                let party = self.world.party();
                let is_recruit =
                    |id: &&yusha_rules::party::MemberId| id.index() >= game.heroes.len();
                let has_enough = party.waiting().iter().any(|id| is_recruit(&id))
                    || party.order().len() >= game.party.size;
                (!has_enough || !matches!(command, VisitCommand::Register { .. })).then_some(())?;
            }
            _ => {}
        }
        if let (Visit::Shop(counter), Some((item, 1))) = (visit, goods)
            && !self.watcher.ledger.relevance.tracks(Part::Gold)
        {
            counter.buying_price(self.world.view(), item)?;
            let stack = game.items[item].stack.unwrap_or(game.party.stack) as i32;
            self.watcher.distrust(Trust::Guess, None);
            self.watcher.ledger.sweep(Part::Item(item), Change::Raise(stack));
            return Some(());
        }
        let price = i32::try_from(visit.price(self.world.view(), command)).ok()?;
        match price {
            1.. => self.has(Part::Gold, price)?,
            0 => {}
            _ => self.has(Part::Gold, game.party.max_gold + price + 1).is_none().then_some(())?,
        }
        let command = Command::Visit(command.clone());
        self.world.check(&command).ok()?;
        for (part, more) in goods
            .map(|(item, more)| (Part::Item(item), more))
            .into_iter()
            .chain([(Part::Gold, -price)])
        {
            self.watcher.ledger.add(self.world.scope(), part, more);
        }
        self.apply(command)
    }

    /// Puts the hero on a cell.
    pub fn stand(&self, pos: Pos, facing: Dir) -> (Part, yusha_rules::survey::Piece) {
        let at =
            yusha_data::map::Location { map: self.world.field().map, pos, facing: Some(facing) };
        (Part::Hero, yusha_rules::survey::Piece::Place(Some(at)))
    }
}
