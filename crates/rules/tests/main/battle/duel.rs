//! A battle from a few lines of TOML, told back as plain lines. Every roll in it must be named.

use std::sync::Arc;

use yusha_data::files::{Bundle, Layered};
use yusha_data::party::Gauge;
use yusha_data::{GameData, Id, Loaded};
use yusha_rules::battle::*;
use yusha_rules::party::{Body, Cause, Change, Party, PartyEvent, Reason, View, Who};
use yusha_rules::{Event, Fate, Rng, Roll};

/// Nothing is left to chance unless a test's own rows bring it in.
const RULES: [&str; 4] =
    ["order = 'a.speed'", "evade = 'b.evade'", "critical = 'a.critical'", "luck = 100"];

/// Ann and Bob have 100 HP, hit for 10 and know every skill of the test. Ann is the quicker.
const BASE: &str = r#"
[classes.plain.stats]
max_hp = 100
max_mp = 20
attack = 10

[skills]
attack = { damage = "a.attack", variance = 0, effects = [{ attack_states = true }] }
wait = {}

[elements]
fire = {}
ice = {}

[items]
potion = { effects = [{ hp = 30 }] }

[states]
poison = { lingers = true, traits = { hp_regen = -10 } }
sleep = { restriction = "cannot_act", rounds = 2, ends_on_damage = 50 }
"#;

/// What a test says about its game.
#[derive(Clone, Copy, Default)]
pub struct Setup<'a> {
    /// Lines of `[battle]` and of `[party]`.
    pub battle: &'a str,
    pub party: &'a str,
    /// Traits of Ann and of Bob. Bob comes along only if he has some, even empty ones.
    pub ann: &'a str,
    pub bob: Option<&'a str>,
    /// The lines of `[skills]` and of `[enemies]`.
    pub skills: &'a str,
    pub enemies: &'a str,
    /// The enemies met, apart by spaces; by default `rat`.
    pub troop: &'a str,
    pub more: &'a str,
}

impl Setup<'_> {
    pub fn load(self) -> Loaded {
        let key = |line: &str| line.split_once('=').map(|(key, _)| key.trim().to_owned());
        let rules =
            RULES.iter().filter(|rule| !self.battle.lines().any(|own| key(own) == key(rule)));
        let rules: Vec<_> = rules.copied().chain([self.battle]).collect();
        let known: Vec<_> = self.skills.lines().filter_map(key).chain(["wait".into()]).collect();
        let hero = |name: &str, speed: i32, traits: &str| {
            format!(
                "[heroes.{name}]\nclass = 'plain'\nstats.speed = {speed}\nskills = {known:?}\n\
                 traits = {{ {traits} }}\n"
            )
        };
        let troop = if self.troop.is_empty() { "rat" } else { self.troop };
        let text = format!(
            "=== game.toml\nid = 'duel'\ntitle = 'Duel'\n[battle]\n{}\n[party]\nheroes = {:?}\n{}\n\
             === maps/here.map\nground grass\n[layer]\n..\n=== data/base.toml\n{BASE}\n\
             === data/own.toml\n{}{}[troops.foes]\nenemies = {:?}\n[skills]\n{}\n[enemies]\n{}\n\
             === data/more.toml\n{}\n",
            rules.join("\n"),
            &["ann", "bob"][..1 + usize::from(self.bob.is_some())],
            self.party,
            hero("ann", 30, self.ann),
            hero("bob", 20, self.bob.unwrap_or("")),
            troop.split(' ').collect::<Vec<_>>(),
            self.skills,
            self.enemies,
            self.more,
        );
        GameData::load(Layered {
            own: Bundle::from_text(&text),
            stock: Bundle::new(yusha_stock::ASSETS),
        })
    }

    #[track_caller]
    pub fn begin(self) -> Duel {
        self.begin_on(Terms { can_flee: true, ..Terms::SCRIPTED }, &[])
    }

    #[track_caller]
    pub fn begin_on(self, terms: Terms, rolls: &[(Roll, Fate)]) -> Duel {
        let loaded = self.load();
        let game = loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()));
        let (mut party, mut rng, mut events) = (Party::new(&game), Rng::new(0, 0), Vec::new());
        rolls.iter().for_each(|&(roll, fate)| rng.assume(roll, fate));
        let cx = &mut Context {
            game: &game,
            party: &mut party,
            facts: &(),
            rng: &mut rng,
            events: &mut events,
        };
        let mut battle = Battle::begin(cx, Id::new(0), terms);
        battle.run(cx);
        events.retain(|event| !matches!(event, Event::Battle(BattleEvent::Entered { .. })));
        Duel { game, party, battle, rng, events }
    }
}

pub struct Duel {
    pub game: Arc<GameData>,
    pub party: Party,
    pub battle: Battle,
    rng: Rng,
    events: Vec<Event>,
}

impl Duel {
    /// Decides the next rolls. Each must be used by the end of the next [`Duel::check`].
    pub fn rolls(&mut self, rolls: &[(Roll, Fate)]) -> &mut Self {
        rolls.iter().for_each(|&(roll, fate)| self.rng.assume(roll, fate));
        self
    }

    /// Gives orders such as `attack rat_b, potion ann`, and checks all that follows from them.
    #[track_caller]
    pub fn check(&mut self, orders: &str, expected: &[&str]) -> &mut Self {
        for order in orders.split(", ").filter(|order| !order.is_empty()) {
            self.order(order).unwrap_or_else(|reason| panic!("`{order}` was refused: {reason}"));
        }
        assert_eq!(self.told(), expected);
        assert_eq!(self.rng.unused(), [], "a named roll went unused");
        assert!(self.rng == Rng::new(0, 0), "a roll was made that the test did not name");
        self
    }

    /// One order, or `undo`, `repeat`, `flee`, `auto` or `careful`.
    #[track_caller]
    pub fn order(&mut self, order: &str) -> Result<(), Reason> {
        let command = match order.split_once(' ').unwrap_or((order, "")) {
            ("undo", _) => BattleCommand::Undo,
            ("repeat", _) => BattleCommand::Repeat,
            ("flee", _) => BattleCommand::Flee,
            ("auto", _) => BattleCommand::Auto(Tactic::Auto),
            ("careful", _) => BattleCommand::Auto(Tactic::Careful),
            (act, target) => {
                let skill = self.game.skills.find(act).map(Act::Skill);
                let act = skill.or(self.game.items.find(act).map(Act::Item)).expect(act);
                let target = (!target.is_empty()).then(|| self.find(target));
                BattleCommand::Order(Order { act, target })
            }
        };
        let Self { game, party, battle, rng, events } = self;
        let cx = &mut Context { game, party, facts: &(), rng, events };
        battle.apply(cx, command)?;
        battle.run(cx);
        Ok(())
    }

    pub fn view(&self) -> View<'_> {
        View { game: &self.game, party: &self.party, facts: &() }
    }

    #[track_caller]
    pub fn body(&self, name: &str) -> &Body {
        self.battle.fighter(self.find(name)).body()
    }

    /// Ann as the party has her, outside the battle.
    pub fn ann(&self) -> &Body {
        self.party.member(self.party.order()[0]).body()
    }

    pub fn count(&self, item: &str) -> u32 {
        self.party.count(self.game.items.find(item).unwrap())
    }

    #[track_caller]
    fn find(&self, name: &str) -> FighterId {
        let mut all = self.battle.heroes() | self.battle.enemies();
        all.find(|&fighter| self.name(fighter) == name).unwrap_or_else(|| panic!("no `{name}`"))
    }

    pub fn name(&self, fighter: FighterId) -> String {
        let fighter = self.battle.fighter(fighter);
        let key = match fighter.body().who() {
            Who::Hero(hero) => self.game.heroes.key(hero),
            Who::Enemy(enemy) => self.game.enemies.key(enemy),
        };
        fighter.letter().map_or(key.into(), |letter| format!("{key}_{}", char::from(b'a' + letter)))
    }

    /// A line for each action, with what it did after a colon, and one for all else of note.
    fn told(&mut self) -> Vec<String> {
        let (mut lines, mut in_action) = (Vec::<String>::new(), false);
        for event in std::mem::take(&mut self.events) {
            let Event::Battle(event) = event else { continue };
            match (event, self.words(event), lines.last_mut()) {
                (BattleEvent::Done(_), ..) => in_action = false,
                (BattleEvent::Acted { act, .. }, ..) if self.act(act) == "wait" => {}
                (_, Some(words), Some(line)) if in_action => {
                    *line += if line.contains(':') { ", " } else { ": " };
                    *line += &words;
                }
                (_, Some(words), _) => {
                    in_action = matches!(event, BattleEvent::Acted { .. });
                    lines.push(words);
                }
                _ => {}
            }
        }
        lines
    }

    fn act(&self, act: Act) -> &str {
        act.name(&self.game)
    }

    fn words(&self, event: BattleEvent) -> Option<String> {
        use BattleEvent::*;
        let name = |fighter| self.name(fighter);
        Some(match event {
            Acted { user, act, .. } if act == Act::GUARD => format!("{} guard", name(user)),
            Acted { user, act, .. } => format!("{} {}", name(user), self.act(act)),
            Failed { user, reason, .. } => format!("{} fails ({})", name(user), reason.key()),
            Idled { fighter, .. } => format!("{} idles", name(fighter)),
            Changed { fighter, change } => format!("{} {}", name(fighter), self.change(change)?),
            Entered { fighter, .. } => format!("{} comes", name(fighter)),
            Covered { by, .. } => format!("{} covers", name(by)),
            Reflected { by, .. } => format!("{} reflects", name(by)),
            Countered { by, .. } => format!("{} counters", name(by)),
            Left(fighter) => format!("{} leaves", name(fighter)),
            Transformed { fighter, .. } => format!("becomes {}", name(fighter)),
            Loot { item, kept } => format!("loot {} {kept}", self.game.items.key(item)),
            Party(PartyEvent::LevelUp { level, .. }) => format!("level {level}"),
            Party(PartyEvent::Changed { change, .. }) => self.change(change)?,
            Ended(outcome) => format!("{outcome:?}"),
            NobodyCame | FleeFailed | Experience(_) | Gold(_) => format!("{event:?}"),
            _ => return None,
        })
    }

    fn change(&self, change: Change) -> Option<String> {
        let game = &self.game;
        Some(match change {
            Change::Gauge { cause: Cause::Upkeep, .. } | Change::Maximums(_) => return None,
            Change::Gauge { by, cause: Cause::Critical, .. } => format!("{by:+}!"),
            Change::Gauge { gauge: Gauge::Hp, by, .. } => format!("{by:+}"),
            Change::Gauge { gauge, by, .. } => format!("{by:+} {gauge:?}"),
            Change::Fell => "falls".into(),
            Change::Revived { hp } => format!("rises with {hp}"),
            Change::StateAdded(state) => format!("+{}", game.states.key(state)),
            Change::StateRemoved(state) => format!("-{}", game.states.key(state)),
            Change::Buff { stat, level, .. } => format!("{} {level:+}", game.stats.key(stat)),
            Change::BuffEnded(stat) => format!("{} as usual", game.stats.key(stat)),
            Change::Learned(skill) => format!("learns {}", game.skills.key(skill)),
            other => format!("{other:?}").to_lowercase(),
        })
    }
}
