//! What each step of a scenario does.

use yusha_data::motion::SECOND;
use yusha_data::party::{Hero, Item};
use yusha_data::scenario::{Arrangement, Check, Intent, Step, Usable};
use yusha_data::script::Loot;
use yusha_data::{Button, Diagnostic, Id};
use yusha_rules::battle::{Act, BattleCommand, Outcome};
use yusha_rules::minigame::{Tally, Verdict as Result};
use yusha_rules::party::{MemberId, PartyCommand, SavedParty};
use yusha_rules::town::VisitCommand;
use yusha_rules::{Buttons, Command, Edit, Offer, Prompt};

use super::player::{Player, Verdict, mentions};

/// Turns of a `repeat until`, and ticks of a `wait until`, after which it is given up.
const TURNS: u32 = 1_000;
const PATIENCE: u32 = 10 * 60 * SECOND;

type Stopped = std::result::Result<(), Box<Diagnostic>>;

impl Player {
    /// Takes steps until one fails.
    pub fn take_all(&mut self, steps: &[Step]) -> Stopped {
        steps.iter().try_for_each(|step| {
            let fail = |player: &Self, why| player.failure(step, why);
            self.count().map_err(|why| fail(self, why))?;
            if step.intent.needs_story() {
                self.begin().map_err(|why| fail(self, why))?;
            }
            match &step.intent {
                Intent::Repeat(times, inner) => (0..*times).try_for_each(|_| self.take_all(inner)),
                Intent::RepeatUntil(check, inner) => {
                    for _ in 0..TURNS {
                        if self.finds(check).map_err(|why| fail(self, why))? {
                            return Ok(());
                        }
                        self.take_all(inner)?;
                    }
                    Err(fail(self, format!("after {TURNS} turns, {}", self.instead(check))))
                }
                intent => self.take(intent).map_err(|why| fail(self, why)),
            }
        })
    }

    fn failure(&self, Step { spot, intent }: &Step, why: String) -> Box<Diagnostic> {
        let line = &spot.source.text[spot.span.clone().unwrap_or_default()];
        let message = match (intent, line.split_once(char::is_whitespace)) {
            (Intent::Expect(_) | Intent::Balance(_), Some((_, expected))) => {
                format!("expected `{}`, but {why}", expected.trim())
            }
            _ => format!("cannot `{line}`: {why}"),
        };
        let (game, field) = (self.world.game(), self.world.field());
        let place =
            format!("the hero is on `{}` at {}", game.maps.key(field.map), field.hero().pos);
        let help = match self.said.last() {
            Some(words) => {
                format!("{place}; the last message was \"{}\"", words.replace('\n', " "))
            }
            None => place,
        };
        let problem = Diagnostic::error("test-failed", spot, message);
        Box::new(if self.has_begun { problem.help(help) } else { problem })
    }

    fn take(&mut self, intent: &Intent) -> Verdict {
        if intent.needs_story() && !matches!(intent, Intent::Expect(_)) {
            self.said.clear();
        }
        match *intent {
            Intent::Seed(seed) => self.seed = seed,
            Intent::Start(at) => self.start = at,
            Intent::Arrange(ref change) => self.arrange(change)?,
            Intent::Go(ref target) => self.go(target)?,
            Intent::Walk(dir, steps) => self.walk(dir, steps)?,
            Intent::Search => self.take_control().and_then(|()| self.act(Command::Search))?,
            Intent::Hunt => self.hunt()?,
            Intent::Choose(ref words) => self.choose(words)?,
            Intent::Cancel if matches!(self.world.prompt(), Prompt::Visit(_)) => {
                self.visit(VisitCommand::Exit)?;
            }
            Intent::Cancel => self.act(Command::Cancel)?,
            Intent::EnterNumber(number) => self.act(Command::EnterNumber(number))?,
            Intent::EnterText(ref text) => self.act(Command::EnterText(text.as_str().into()))?,
            Intent::Pick(item) => self.act(Command::PickItem(item))?,
            Intent::Fight(tactic) => self.fight(tactic)?,
            Intent::Win => self.decide(Outcome::Won, Result::Won)?,
            Intent::Lose => self.decide(Outcome::Lost, Result::Lost)?,
            Intent::Skip => self.act(Edit::Tally(Tally { verdict: Result::Skipped, score: 0 }))?,
            Intent::Flee => self.flee()?,
            Intent::Use(what, on) => self.employ(what, on.map(MemberId::from))?,
            Intent::Equip(item, hero) => self.equip(item, hero)?,
            Intent::Menu(script) => {
                self.take_control().and_then(|()| self.act(Command::Run(script)))?
            }
            Intent::Buy(item, count) => self.visit(VisitCommand::Buy { item, count })?,
            Intent::Sell(item, count) => self.visit(VisitCommand::Sell { item, count })?,
            Intent::Stay => self.visit(VisitCommand::Stay)?,
            Intent::Cure(state, hero) => {
                self.visit(VisitCommand::Cure { member: hero.into(), state })?
            }
            Intent::Recruit(hero) => self.recruit(hero)?,
            Intent::Hold(button, ticks) => self.hold(button, ticks)?,
            Intent::WaitUntil(ref check) => self.wait_until(check)?,
            Intent::Expect(ref check) if !self.finds(check)? => return Err(self.instead(check)),
            Intent::Balance(ref balance) => self.weigh(balance)?,
            Intent::Expect(_) | Intent::Repeat(..) | Intent::RepeatUntil(..) => {}
        }
        Ok(())
    }

    fn arrange(&mut self, change: &Arrangement) -> Verdict {
        let edit = match *change {
            Arrangement::Party(ref heroes) => {
                let mut party = self.world.party().clone();
                for member in party.order().to_vec() {
                    party.leave(member);
                }
                heroes.iter().for_each(|&hero| _ = party.join(hero.into()));
                Edit::Party(SavedParty::new(self.world.game(), &party))
            }
            Arrangement::Level(level) => Edit::Level(level),
            Arrangement::Give(Loot::Item(item), count) => Edit::Give(item, count.unsigned_abs()),
            Arrangement::Give(Loot::Gold, gold) => {
                Edit::Gold(self.world.party().gold().saturating_add(gold))
            }
            Arrangement::Flag(flag, on) => Edit::Flag(flag, on),
            Arrangement::Number(number, value) => Edit::Number(number, value),
            Arrangement::Encounters(on) => Edit::Encounters(on),
        };
        self.act(edit)
    }

    /// The answer with just these words, or else the only one that has them in it.
    fn choose(&mut self, words: &str) -> Verdict {
        let answers = self.answers();
        let mut fits: Vec<_> =
            (0..answers.len()).filter(|&at| mentions(&answers[at].0, words)).collect();
        if fits.len() > 1 {
            fits.retain(|&at| mentions(words, &answers[at].0));
        }
        match fits[..] {
            [at] if answers[at].1 => self.act(Command::Choose(at)),
            _ => Err(self.situation()),
        }
    }

    fn decide(&mut self, battle: Outcome, verdict: Result) -> Verdict {
        match self.world.prompt() {
            Prompt::Minigame(_) => self.act(Edit::Tally(Tally { verdict, score: 0 })),
            _ => self.act(Edit::Decide(battle)),
        }
    }

    /// Gets away without a roll, but only from a battle that allows it.
    fn flee(&mut self) -> Verdict {
        let flee = Command::Battle(BattleCommand::Flee);
        match self.world.check(&flee) {
            Ok(()) => self.act(Edit::Decide(Outcome::Fled)),
            Err(_) => self.apply(flee),
        }
    }

    fn visit(&mut self, command: VisitCommand) -> Verdict {
        self.act(Command::Visit(command))
    }

    /// Takes a waiting hero along, after registering them if they are a pattern.
    fn recruit(&mut self, hero: Id<Hero>) -> Verdict {
        let (game, mut member) = (self.game(), hero.into());
        if game.heroes[hero].recruit {
            self.visit(VisitCommand::Register {
                pattern: hero,
                name: game.heroes[hero].name.clone(),
            })?;
            member = self.world.party().waiting().last().copied().unwrap_or(member);
        }
        self.visit(VisitCommand::TakeAlong(member))
    }

    /// Uses a skill or an item from the menu or, in a battle, as the order of the hero who is asked.
    fn employ(&mut self, what: Usable, on: Option<MemberId>) -> Verdict {
        if self.world.battle().is_none() {
            self.take_control()?;
        }
        let act = match what {
            Usable::Item(item) => Act::Item(item),
            Usable::Skill(skill) => Act::Skill(skill),
        };
        let meant = |command: &Command| {
            let (used, target) = match *command {
                Command::Party(PartyCommand::UseItem { item, target }) => (Act::Item(item), target),
                Command::Party(PartyCommand::UseSkill { skill, target, .. }) => {
                    (Act::Skill(skill), target)
                }
                Command::Battle(BattleCommand::Order(order)) => (
                    order.act,
                    order.target.and_then(|id| self.world.battle()?.fighter(id).member()),
                ),
                _ => return false,
            };
            used == act && (on.is_none() || on == target)
        };
        let command =
            self.first_legal(meant).ok_or("the party does not have that, or not for that hero")?;
        self.act(command)
    }

    fn equip(&mut self, item: Id<Item>, hero: Option<Id<Hero>>) -> Verdict {
        self.take_control()?;
        let (game, party) = (self.world.game(), self.world.party());
        let mut wearers =
            party.order().iter().filter(|&&id| hero.is_none_or(|hero| id == hero.into()));
        let fit = wearers.find_map(|&id| Some((id, party.member(id).body().slot_for(game, item)?)));
        let (member, slot) = fit.ok_or("nobody who was asked to can wear it")?;
        self.act(Command::Party(PartyCommand::Equip { member, slot, item: Some(item) }))
    }

    /// The first command that is `meant` and allowed, or else the first that is meant, for its reason.
    fn first_legal(&self, meant: impl Fn(&Command) -> bool) -> Option<Command> {
        let offers = self.world.options().into_iter().filter(|offer| meant(&offer.command));
        offers.min_by_key(|offer| offer.refusal.is_some()).map(|Offer { command, .. }| command)
    }

    /// One tick, after closing any message in its way.
    fn tick(&mut self, buttons: Buttons) -> Verdict {
        self.apply(Command::Tick(buttons))?;
        while self.close_message()? {}
        Ok(())
    }

    fn hold(&mut self, button: Option<Button>, ticks: u16) -> Verdict {
        let held = button.map_or(Buttons::NONE, Buttons::from);
        // The press that began a script does not count in it until it has been let go.
        let release = button.map(|_| Buttons::NONE).into_iter();
        for (nth, buttons) in release.chain(std::iter::repeat_n(held, ticks.into())).enumerate() {
            if nth > 0 && self.world.check(&Command::Tick(buttons)).is_err() {
                break;
            }
            self.tick(buttons)?;
        }
        self.settle()
    }

    fn wait_until(&mut self, check: &Check) -> Verdict {
        for _ in 0..PATIENCE {
            if self.finds(check)? {
                return self.settle();
            }
            self.tick(Buttons::NONE)?;
        }
        Err(format!("after ten minutes, {}", self.instead(check)))
    }
}
