//! Commands name things by number, and an update to the game numbers them anew.

use std::collections::BTreeMap;

use yusha_data::{GameData, Id, Kind, Table};

use crate::battle::{Act, BattleCommand, Order};
use crate::minigame::MinigameCommand;
use crate::party::{MemberId, PartyCommand};
use crate::town::VisitCommand;
use crate::{Command, Goal};

/// The text id of each thing that some commands name, by its kind and number: `item 3`.
pub(super) struct Cast<'a> {
    pub game: &'a GameData,
    pub keys: BTreeMap<String, String>,
}

impl Cast<'_> {
    /// Gives a command the numbers of this game, and notes those that were not yet known.
    /// `None` if it names something that is gone.
    pub fn recast(&mut self, command: &mut Command) -> Option<()> {
        let game = self.game;
        match command {
            Command::WalkTo(Goal::Event(event)) => self.id(&game.events, event),
            Command::WalkTo(Goal::Vehicle(vehicle)) => self.id(&game.vehicles, vehicle),
            Command::Run(script) => self.id(&game.scripts, script),
            Command::Minigame(MinigameCommand::Level(level)) => self.id(&game.minigames, level),
            Command::PickItem(item)
            | Command::Battle(BattleCommand::Order(Order { act: Act::Item(item), .. })) => {
                self.id(&game.items, item)
            }
            Command::Battle(BattleCommand::Order(Order { act: Act::Skill(skill), .. })) => {
                self.id(&game.skills, skill)
            }
            Command::Party(command) => self.party(command),
            Command::Visit(command) => self.visit(command),
            _ => Some(()),
        }
    }

    fn party(&mut self, command: &mut PartyCommand) -> Option<()> {
        let game = self.game;
        match command {
            PartyCommand::UseItem { item, target } => {
                self.id(&game.items, item)?;
                target.iter_mut().try_for_each(|target| self.member(target))
            }
            PartyCommand::UseSkill { user, skill, target } => {
                self.id(&game.skills, skill)?;
                target.iter_mut().chain([user]).try_for_each(|member| self.member(member))
            }
            PartyCommand::Equip { member, slot, item } => {
                self.member(member).and(self.id(&game.slots, slot))?;
                item.iter_mut().try_for_each(|item| self.id(&game.items, item))
            }
            PartyCommand::Swap(one, other) => self.member(one).and(self.member(other)),
            PartyCommand::Discard { item, .. } => self.id(&game.items, item),
            PartyCommand::SortBag => Some(()),
        }
    }

    fn visit(&mut self, command: &mut VisitCommand) -> Option<()> {
        let game = self.game;
        match command {
            VisitCommand::Buy { item, .. } | VisitCommand::Sell { item, .. } => {
                self.id(&game.items, item)
            }
            VisitCommand::Cure { member, state } => {
                self.member(member).and(self.id(&game.states, state))
            }
            VisitCommand::Register { pattern, .. } => self.id(&game.heroes, pattern),
            VisitCommand::TakeAlong(member)
            | VisitCommand::LeaveBehind(member)
            | VisitCommand::Dismiss(member) => self.member(member),
            VisitCommand::Swap(one, other) => self.member(one).and(self.member(other)),
            VisitCommand::ChangeClass { member, class } => {
                self.member(member).and(self.id(&game.classes, class))
            }
            VisitCommand::Stay | VisitCommand::Exit => Some(()),
        }
    }

    fn id<T: Kind>(&mut self, table: &Table<T>, id: &mut Id<T>) -> Option<()> {
        let key = self.key(T::NAME, id.index(), table.get(*id).map_or("", |_| table.key(*id)));
        *id = table.recall(key)?;
        Some(())
    }

    /// Those who were registered at the tavern are numbered after the game's heroes.
    fn member(&mut self, member: &mut MemberId) -> Option<()> {
        let heroes = &self.game.heroes;
        let count = heroes.len() as u32;
        let own = match member.0.checked_sub(count) {
            Some(recruit) => format!("#{recruit}"),
            None => heroes.key(Id::new(member.index())).to_owned(),
        };
        let key = self.key("member", member.index(), &own);
        *member = match key.strip_prefix('#') {
            Some(recruit) => MemberId(count.checked_add(recruit.parse().ok()?)?),
            None => heroes.recall(key)?.into(),
        };
        Some(())
    }

    fn key(&mut self, kind: &str, number: usize, own: &str) -> &str {
        self.keys.entry(format!("{kind} {number}")).or_insert_with(|| own.to_owned())
    }
}
