//! A small game from a few lines of text, and plain words for playing it.

use std::sync::Arc;

use yusha_data::files::{Bundle, Layered};
use yusha_data::{Button, Dir, GameData, Pos};
use yusha_rules::field::Walker;
use yusha_rules::*;

const BASE: &str = r##"
=== data/rig.toml
[heroes.rin]
name = "Rin"
[heroes.mira]
name = "Mira"
[items.herb]
name = "Herb"
stack = 5
[items.letter]
[states.poison]
[enemies.slime]
stats = { max_hp = 1, attack = 1 }
[enemies.dragon]
stats = { max_hp = 9999, attack = 999, speed = 999 }
[troops.slimes]
enemies = ["slime", "slime"]
[troops.dragon]
enemies = ["dragon"]
[tiles.floor]
color = "#448844"
[tiles.block]
color = "#444444"
solid = true
[tiles.drop]
color = "#886644"
ledge = "down"
[tiles.desk]
color = "#884444"
counter = true
[tiles.rail]
color = "#888844"
closed = ["right"]
[tiles.lava]
color = "#ff4444"
damage = 5
[tiles.weeds]
color = "#226622"
bush = true
"##;

const LEGEND: &str = "[legend]\n. = floor\n# = block\nv = drop\nc = desk\n| = rail\n! = lava\n\" = weeds\n~ = water\n1 = floor region 1\nS = floor @start\n[layer]";

/// Loads a game. In a `.map` file, `GRID` stands for the usual legend.
#[track_caller]
pub fn game(files: &str) -> Arc<GameData> {
    let manifest = "=== game.toml\nid = \"rig\"\ntitle = \"Rig\"\nstart = \"here\"\n";
    let text = format!(
        "{manifest}{BASE}\n{}",
        files.replace("GRID", LEGEND).replace("=== game.toml\n", manifest)
    );
    let loaded = GameData::load(Layered {
        own: Bundle::from_text(&text),
        stock: Bundle::new(yusha_stock::ASSETS),
    });
    loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()))
}

/// The files of a game whose map `here` is `grid`, with the lines `script` and then any other files.
pub fn files(grid: &str, script: &str) -> String {
    format!("=== maps/here.map\nGRID\n{}\n=== maps/here.yusha\n{script}", grid.replace(' ', "\n"))
}

/// A world, and the events that it has given.
#[derive(Clone)]
pub struct Rig {
    pub world: World,
    pub events: Vec<Event>,
}

impl Rig {
    /// `grid` has its rows apart by spaces.
    #[track_caller]
    pub fn new(grid: &str, script: &str) -> Self {
        Self::of(game(&files(grid, script)), 1)
    }

    /// A game that runs `lines` as it begins.
    #[track_caller]
    pub fn running(lines: &str, rest: &str) -> Self {
        let lines: String = lines.lines().map(|line| format!("  {line}\n")).collect();
        Self::new("S.... ..... .....", &format!("on enter\n{lines}{rest}"))
    }

    pub fn of(game: Arc<GameData>, seed: u64) -> Self {
        let mut events = Vec::new();
        Self { world: World::new(game, seed, &mut events), events }
    }

    pub fn for_tools(self) -> Self {
        Self { world: self.world.for_tools(), ..self }
    }

    #[track_caller]
    pub fn apply(&mut self, command: impl Into<Command>) -> &mut Self {
        let command = command.into();
        if let Err(refusal) = self.world.apply(&command, &mut self.events) {
            panic!("{command:?} was refused ({refusal:?}) at {:?}", self.world.prompt());
        }
        self
    }

    #[track_caller]
    pub fn hold(&mut self, buttons: impl Into<Buttons>, ticks: usize) -> &mut Self {
        let buttons = buttons.into();
        for _ in 0..ticks {
            self.apply(Command::Tick(buttons));
        }
        self
    }

    #[track_caller]
    pub fn idle(&mut self, ticks: usize) -> &mut Self {
        self.hold(Buttons::NONE, ticks)
    }

    #[track_caller]
    pub fn tap(&mut self, button: Button) -> &mut Self {
        self.idle(1).hold(button, 1).run_on()
    }

    /// Lets time pass, if it can, until there is something to decide.
    #[track_caller]
    pub fn run_on(&mut self) -> &mut Self {
        if self.world.check(&Command::RunOn).is_ok() {
            self.apply(Command::RunOn);
        }
        self
    }

    #[track_caller]
    pub fn step(&mut self, dir: Dir, times: usize) -> &mut Self {
        for _ in 0..times {
            self.apply(Command::Step(dir)).run_on();
        }
        self
    }

    /// Walks to an event of the hero's map, and talks to it or steps onto it.
    #[track_caller]
    pub fn visit(&mut self, event: &str) -> &mut Self {
        self.apply(Command::WalkTo(self.goal(event))).run_on()
    }

    #[track_caller]
    pub fn goal(&self, event: &str) -> Goal {
        let game = self.world.game();
        Goal::Event(
            game.events
                .find(&format!("{}.{event}", self.map()))
                .unwrap_or_else(|| panic!("no event `{event}`")),
        )
    }

    /// Reads messages until something else is wanted.
    #[track_caller]
    pub fn read(&mut self) -> Vec<String> {
        let mut said = Vec::new();
        let game = self.world.game().clone();
        while let Prompt::Asking(Asking { message, question }) = self.run_on().world.prompt() {
            said.extend(message.as_ref().map(|message| match &message.speech {
                Speech::Line(line) => line.plain(&game),
                other => format!("{other:?}"),
            }));
            let goes_on = matches!(question, Question::Next);
            if !goes_on || said.len() > 200 {
                break;
            }
            self.apply(Command::Next);
        }
        said
    }

    #[track_caller]
    pub fn choice(&self) -> &Choice {
        match self.world.prompt() {
            Prompt::Asking(Asking { question: Question::Choice(choice), .. }) => choice,
            other => panic!("no choice, but {other:?}"),
        }
    }

    /// Fights the battle out with the game's own auto-battle, up to any message.
    #[track_caller]
    pub fn fight(&mut self) -> &mut Self {
        while let Prompt::Battle(_) = self.run_on().world.prompt() {
            self.apply(Command::Battle(battle::BattleCommand::Auto(battle::Tactic::Auto)));
        }
        self
    }

    pub fn map(&self) -> &str {
        self.world.game().maps.key(self.world.field().map)
    }

    pub fn at(&self) -> (i32, i32) {
        let Pos { x, y } = self.world.field().hero().pos;
        (x, y)
    }

    #[track_caller]
    pub fn walker(&self, event: &str) -> &Walker {
        let Goal::Event(event) = self.goal(event) else { unreachable!() };
        &self.world.field().walkers()
            [self.world.field().event_walker(self.world.game(), event).unwrap()]
    }

    #[track_caller]
    pub fn where_is(&self, event: &str) -> (i32, i32) {
        (self.walker(event).pos.x, self.walker(event).pos.y)
    }

    #[track_caller]
    pub fn flag(&self, name: &str) -> bool {
        self.world.story().flag(self.world.game().variables.flags.find(name).unwrap())
    }

    #[track_caller]
    pub fn number(&self, name: &str) -> i32 {
        self.world.story().number(self.world.game().variables.numbers.find(name).unwrap())
    }

    #[track_caller]
    pub fn count(&self, item: &str) -> u32 {
        self.world.party().count(self.world.game().items.find(item).unwrap())
    }

    pub fn has_control(&self) -> bool {
        matches!(self.world.prompt(), Prompt::Field)
    }

    pub fn in_battle(&self) -> bool {
        self.world.battle().is_some()
    }

    #[track_caller]
    pub fn fault(&self) -> &Fault {
        match self.world.prompt() {
            Prompt::Fault(fault) => fault,
            other => panic!("no fault, but {other:?}"),
        }
    }

    /// Saves to bytes, and loads those into `game`.
    #[track_caller]
    pub fn reload_in(&self, game: Arc<GameData>) -> (Self, Vec<Loss>) {
        let bytes = self.world.save(0).unwrap().to_bytes();
        let Restored { world, losses } = Save::read(&bytes).unwrap().load(game).unwrap();
        (Self { world, events: Vec::new() }, losses)
    }
}
