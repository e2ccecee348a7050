//! The one who plays a scenario: reads the messages, and fights what gets in the way.

use std::sync::Arc;

use yusha_data::GameData;
use yusha_data::map::Location;
use yusha_rules::battle::{BattleCommand, BattleEvent, Outcome, Tactic};
use yusha_rules::party::Party;
use yusha_rules::town::{Visit, VisitCommand};
use yusha_rules::{Asking, Command, Event, Prompt, Question, Speech, World};

use crate::sim;

/// Messages in a row, and commands in one test, after which something is taken never to end.
const MESSAGES: usize = 10_000;
const COMMANDS: u32 = 5_000_000;

/// Why a step failed, in words for the author.
pub(super) type Verdict<T = ()> = Result<T, String>;

#[derive(Clone)]
pub(super) struct Player {
    /// An arena until the game has begun.
    pub world: World,
    pub has_begun: bool,
    pub seed: u64,
    pub start: Location,
    /// The messages since the last action began.
    pub said: Vec<String>,
    /// Whether the last walk came to its goal, or gave up.
    pub arrived: Option<bool>,
    /// How the last battle ended.
    pub outcome: Option<Outcome>,
    /// Whether this is a copy that only looks for a way, and so wins its battles unfought.
    pub is_scouting: bool,
    /// Whether the message that is up has been put in `said`.
    has_read: bool,
    commands: u32,
}

impl Player {
    pub fn new(game: &Arc<GameData>) -> Self {
        Self {
            world: World::arena(game.clone(), Party::new(game)),
            has_begun: false,
            seed: 0,
            start: game.start,
            said: Vec::new(),
            arrived: None,
            outcome: None,
            is_scouting: false,
            has_read: false,
            commands: 0,
        }
    }

    pub fn game(&self) -> Arc<GameData> {
        self.world.game().clone()
    }

    /// Starts the game with the scene as it has been set, unless it has started.
    pub fn begin(&mut self) -> Verdict {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.world = self.world.set_out(self.seed, self.start);
            self.settle()?;
        }
        Ok(())
    }

    /// Counts a step or a command toward the limit.
    pub fn count(&mut self) -> Verdict {
        self.commands += 1;
        let within = (self.commands <= COMMANDS).then_some(());
        within.ok_or_else(|| format!("this test is past the limit of {COMMANDS} commands"))
    }

    /// Gives the world one command, and no more.
    pub fn apply(&mut self, command: impl Into<Command>) -> Verdict {
        self.count()?;
        let mut events = Vec::new();
        self.world.apply(&command.into(), &mut events).map_err(|refusal| match refusal {
            yusha_rules::Refusal::Party(reason) => format!("this is refused: {reason}"),
            yusha_rules::Refusal::NotNow => format!("this cannot be done: {}", self.situation()),
            refusal => format!("this is refused: {refusal}"),
        })?;
        for event in events {
            match event {
                Event::Asked => self.has_read = false,
                Event::Reached => self.arrived = Some(true),
                Event::GaveUp => self.arrived = Some(false),
                Event::Battle(BattleEvent::Ended(outcome)) => self.outcome = Some(outcome),
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives a command, and goes on until there is something to decide.
    pub fn act(&mut self, command: impl Into<Command>) -> Verdict {
        self.apply(command).and_then(|()| self.settle())
    }

    /// Lets time pass and closes messages until there is something to decide.
    pub fn settle(&mut self) -> Verdict {
        for _ in 0..MESSAGES {
            if self.world.check(&Command::RunOn).is_ok() {
                self.apply(Command::RunOn)?;
                if matches!(self.world.prompt(), Prompt::Busy) {
                    return Err("a script has held the hero for ten minutes".into());
                }
            }
            if !self.close_message()? {
                return Ok(());
            }
        }
        Err(format!("a script never ends: it has shown {MESSAGES} messages in a row"))
    }

    /// Reads the message that is up, and closes it unless it asks something. Gives whether it did.
    pub fn close_message(&mut self) -> Verdict<bool> {
        let Asking { message, question } = match self.world.prompt() {
            Prompt::Fault(fault) => return Err(format!("a script went wrong at {fault}")),
            Prompt::Asking(asking) => asking,
            _ => return Ok(false),
        };
        if !std::mem::replace(&mut self.has_read, true) {
            let game = self.world.game();
            let words = message.as_ref().map(|message| words_of(game, &message.speech));
            self.said.extend(words);
            if let Question::Credits(line) = question {
                self.said.push(line.plain(game));
            }
        }
        let closes = self.world.check(&Command::Next).is_ok();
        if closes {
            self.apply(Command::Next)?;
        }
        Ok(closes)
    }

    /// Leaves any shop or the like, and checks that the player has control.
    pub fn take_control(&mut self) -> Verdict {
        if matches!(self.world.prompt(), Prompt::Visit(_)) {
            self.act(Command::Visit(VisitCommand::Exit))?;
        }
        match self.world.prompt() {
            Prompt::Field => Ok(()),
            _ => Err(format!("the hero is not free to move: {}", self.situation())),
        }
    }

    /// Fights until the battle is over or asks something. Losing fails, unless the story allows it.
    pub fn fight(&mut self, tactic: Tactic) -> Verdict {
        let Prompt::Battle(battle) = self.world.prompt() else {
            return Err(format!("there is nothing to fight: {}", self.situation()));
        };
        let (troop, can_lose) = (battle.troop(), battle.terms().can_lose);
        self.outcome = None;
        while self.outcome.is_none() && matches!(self.world.prompt(), Prompt::Battle(_)) {
            self.act(Command::Battle(BattleCommand::Auto(tactic)))?;
        }
        let troop = self.world.game().troops.key(troop);
        match self.outcome {
            Some(Outcome::Lost) if !can_lose => Err(format!("the party lost to `{troop}`")),
            Some(Outcome::Undecided) => Err(format!("the battle with `{troop}` never ends")),
            _ => Ok(()),
        }
    }

    /// Fights a battle that was met on the way, and then sees to the party's wounds.
    pub fn fend_off(&mut self) -> Verdict {
        self.fight(Tactic::Careful)?;
        for _ in 0..sim::REMEDIES {
            match sim::careful(&self.world) {
                Some(remedy @ Command::Party(_)) => self.apply(remedy)?,
                _ => break,
            }
        }
        Ok(())
    }

    /// What the game is waiting for, in words.
    pub fn situation(&self) -> String {
        let game = self.world.game();
        match self.world.prompt() {
            Prompt::Field => "nothing is going on".into(),
            Prompt::Busy | Prompt::Buttons => "a script is running".into(),
            Prompt::Asking(Asking { question: Question::Choice(_), .. }) => {
                let answers = self.answers().into_iter().map(|(label, open)| match open {
                    true => format!("\"{label}\""),
                    false => format!("\"{label}\" (greyed)"),
                });
                format!("the game asks for one of {}", answers.collect::<Vec<_>>().join(", "))
            }
            Prompt::Asking(Asking { question, .. }) => match question {
                Question::Item { .. } => "the game asks for an item".into(),
                Question::Number { .. } => "the game asks for a number".into(),
                Question::Text { .. } => "the game asks for a text".into(),
                _ => "a message is up".into(),
            },
            Prompt::Battle(battle) => {
                format!("a battle with `{}` is on", game.troops.key(battle.troop()))
            }
            Prompt::Visit(Visit::Shop(_)) => "a shop is open".into(),
            Prompt::Visit(Visit::Inn(_)) => "an inn offers a night".into(),
            Prompt::Visit(Visit::Church(_)) => "a church is open".into(),
            Prompt::Visit(Visit::Tavern(_)) => "the tavern is open".into(),
            Prompt::Minigame(_) => "a mini-game is on".into(),
            Prompt::Ending(_) => "the game has reached its ending".into(),
            Prompt::GameOver { .. } => "the game is over".into(),
            Prompt::Fault(fault) => format!("a script went wrong at {fault}"),
        }
    }

    /// The labels of the choice that is up, and whether each can be chosen.
    pub fn answers(&self) -> Vec<(String, bool)> {
        let Prompt::Asking(Asking { question: Question::Choice(choice), .. }) = self.world.prompt()
        else {
            return Vec::new();
        };
        let game = self.world.game();
        choice.answers.iter().map(|answer| (answer.label.plain(game), answer.open)).collect()
    }
}

/// A message in the game's own words or, if it is one of the engine's, in short English.
fn words_of(game: &GameData, speech: &Speech) -> String {
    use yusha_data::script::Loot;
    match *speech {
        Speech::Line(ref line) => line.plain(game),
        Speech::Found(Loot::Gold, count) => format!("Found {count} gold."),
        Speech::Found(Loot::Item(item), count) => {
            format!("Found {count} {}.", game.items[item].name)
        }
        Speech::NoRoom(item) => format!("No room for {}.", game.items[item].name),
        Speech::Empty => "It is empty.".into(),
        Speech::Locked => "It is locked.".into(),
        Speech::WhereTo => "Where to?".into(),
        Speech::Woke(lost) => format!("The party wakes, {lost} gold poorer."),
    }
}

/// Whether `text` holds `words`, whatever their case and however the lines are broken.
pub(super) fn mentions(text: &str, words: &str) -> bool {
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    plain(text).contains(&plain(words))
}
