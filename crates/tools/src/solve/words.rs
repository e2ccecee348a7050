//! Puts the model's steps into plain words, each with its place in the files.

use serde::Serialize;
use yusha_data::map::{Event, Map, Role, Trigger, Variant};
use yusha_data::script::{Ask, FieldOp, Op};
use yusha_data::{GameData, Id};
use yusha_rules::battle::Outcome;
use yusha_rules::minigame::Verdict;
use yusha_rules::survey::{Part, Site};
use yusha_rules::town::VisitCommand;
use yusha_rules::{Command, Line};

use super::flood::Step;
use super::model::{Kind, Model, Odds, Rule, Stage};

/// A sentence, and the line that it is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    pub text: String,
    pub file: Option<String>,
    pub line: Option<u32>,
}

impl Note {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), file: None, line: None }
    }

    pub fn at_op(text: impl Into<String>, game: &GameData, site: Site) -> Self {
        let script = &game.scripts[site.script];
        Self {
            file: Some(script.file.to_string()),
            line: script.lines.get(site.op).copied(),
            ..Self::plain(text)
        }
    }

    pub fn at_event(text: impl Into<String>, event: &Event) -> Self {
        Self { file: Some(event.file.to_string()), line: Some(event.line), ..Self::plain(text) }
    }
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}  ({file}:{line})", self.text),
            (Some(file), None) => write!(f, "{}  ({file})", self.text),
            (None, _) => f.write_str(&self.text),
        }
    }
}

/// A map as its author knows it.
pub fn map_name(game: &GameData, map: Id<Map>) -> String {
    format!("`{}`", game.maps.key(map))
}

pub fn event_name(game: &GameData, event: Id<Event>) -> String {
    let key = game.events.key(event);
    format!("`{}`", key.split_once('.').map_or(key, |(_, own)| own))
}

pub fn part_name(game: &GameData, part: Part) -> Option<String> {
    let key = match part {
        Part::Flag(flag) => game.variables.flags.key(flag),
        Part::Number(number) => game.variables.numbers.key(number),
        Part::Record(record) => game.variables.records.key(record),
        Part::Item(item) => game.items.key(item),
        Part::Defeated(enemy) => return Some(format!("beating `{}`", game.enemies.key(enemy))),
        Part::Gold => return Some("gold".into()),
        Part::Roster => return Some("the party".into()),
        _ => return None,
    };
    Some(format!("`{key}`"))
}

/// The event that runs a script when the hero meets it.
pub fn owner(game: &GameData, map: Id<Map>, site: Site) -> Option<Id<Event>> {
    let runs_it = |variant: &Variant| {
        [Trigger::Talk, Trigger::Step, Trigger::Touch]
            .iter()
            .any(|&it| variant.on(it) == Some(site.script))
    };
    let has_it = |event: &Id<Event>| game.events[*event].variants.iter().any(runs_it);
    super::relevance::events_of(game, map).find(has_it)
}

/// What a step is, and what comes of it. `None` for one that is only walking on, or reading on.
pub fn describe(model: &Model, step: &Step, before: &[i32]) -> Option<Note> {
    let (game, rule) = (&*model.game, &model.rules[step.rule]);
    let outcomes = outcomes(model, step, before);
    let mut note = deed(model, rule).or_else(|| {
        let site = rule.covered.first().filter(|_| !outcomes.is_empty())?;
        Some(Note::at_op("Go on", game, *site))
    })?;
    if !outcomes.is_empty() {
        note.text += &format!(": {}", outcomes.join(", "));
    }
    Some(note)
}

/// The same for a step that must be told, however plain.
pub fn describe_anyway(model: &Model, step: &Step, before: &[i32]) -> Note {
    let action = &model.rules[step.rule].action;
    describe(model, step, before).unwrap_or_else(|| match action.stand {
        Some((pos, dir)) => Note::plain(format!(
            "Step {} from {pos} on {}",
            dir.word(),
            map_name(&model.game, model.rules[step.rule].maps[0])
        )),
        None => Note::plain("Go on"),
    })
}

/// What has become of a variable, if it has changed and is worth telling.
pub fn change(model: &Model, variable: usize, before: &[i32], after: &[i32]) -> Option<String> {
    let (old, new) = (before.get(variable).copied().unwrap_or(0), *after.get(variable)?);
    let (part, by) = (model.variables.part(variable), i64::from(new) - i64::from(old));
    let name = part_name(&model.game, part).filter(|_| by != 0)?;
    let verb = if by > 0 { "gain" } else { "lose" };
    Some(match part {
        Part::Item(_) if by.abs() == 1 => format!("{verb} {name}"),
        Part::Item(_) | Part::Gold => format!("{verb} {} {name}", by.abs()),
        Part::Number(_) => format!("{name} is {new}"),
        // An event's own flags are its own business.
        Part::Flag(_) if !name.contains('.') => {
            format!("{name} is {}", if new == 1 { "set" } else { "cleared" })
        }
        _ => return None,
    })
}

fn outcomes(model: &Model, step: &Step, before: &[i32]) -> Vec<String> {
    let (game, rule) = (&*model.game, &model.rules[step.rule]);
    let change = |variable| change(model, variable, before, &step.values);
    let mut all: Vec<String> =
        model.sets.each(rule.clauses).filter_map(|clause| change(clause.variable)).collect();
    all.reverse();
    let arrival = rule.maps.last().filter(|&&map| map != rule.maps[0] && !is_door(game, rule));
    all.extend(arrival.map(|&map| format!("arrive on {}", map_name(game, map))));
    all
}

/// Whether a rule is a step that does nothing but lead to another map.
fn is_door(game: &GameData, rule: &Rule) -> bool {
    let goes = |site: &Site| {
        matches!(
            game.scripts[site.script].ops[site.op],
            Op::Field(FieldOp::Curtain | FieldOp::Go(_))
        )
    };
    rule.action.kind == Kind::Step && rule.maps.len() > 1 && rule.covered.iter().any(goes)
}

fn deed(model: &Model, rule: &Rule) -> Option<Note> {
    let (game, world, map) = (&*model.game, model.world(rule.from), rule.maps[0]);
    let here = map_name(game, map);
    let item = |item| format!("`{}`", game.items.key(item));
    let event = rule.covered.iter().find_map(|&site| owner(game, map, site));
    let at_event = |verb: &str, event: Id<Event>| {
        Note::at_event(format!("{verb} {}", event_name(game, event)), &game.events[event])
    };
    let text = match &rule.action.kind {
        Kind::Begin => format!("Start a new game on {here}"),
        Kind::Step if is_door(game, rule) => {
            let text = format!("Go to {}", map_name(game, *rule.maps.last()?));
            return Some(event.map_or_else(
                || Note::plain(&text),
                |event| Note::at_event(&text, &game.events[event]),
            ));
        }
        &Kind::Meet { event, talk } => {
            return Some(at_event(if talk { "Talk to" } else { "Walk into" }, event));
        }
        Kind::Step | Kind::Search => {
            let Some(event) = event else { return travel(model, rule).map(Note::plain) };
            return Some(match (&rule.action.kind, game.events[event].role) {
                (_, Role::Chest | Role::Gate | Role::Lock) => at_event("Open", event),
                (Kind::Search, _) => at_event("Talk to", event),
                _ => at_event("Walk into", event),
            });
        }
        Kind::Earn => return Some(Note::plain(format!("Win random battles on {here}"))),
        Kind::Repeat(_) => {
            return Some(Note::at_op(
                "Earn gold here again and again",
                game,
                *rule.covered.first()?,
            ));
        }
        Kind::Fall => format!("Be wiped out in a random battle on {here}"),
        &Kind::Encounter(troop) => format!("Meet `{}` in a random battle", game.troops.key(troop)),
        &Kind::Discard(id) => format!("Throw away or use up {}, which is not a key item", item(id)),
        Kind::Use(act, _) => format!("Use {}", act.name(game)),
        &Kind::Menu(script) => {
            return Some(Note::at_op(
                format!("Choose `{}` in the menu", game.scripts.key(script)),
                game,
                Site { script, op: 0 },
            ));
        }
        &Kind::Equip(_, id) => format!("Put on {}", item(id)),
        &Kind::Unequip(id) => format!("Take off {}", item(id)),
        Kind::Timer(0) => {
            let (text, (_, then)) =
                (format!("Let the timer run out on {here}"), world.scope().timer()?);
            return Some(then.map_or_else(
                || Note::plain(&text),
                |script| Note::at_op(&text, game, Site { script, op: 0 }),
            ));
        }
        Kind::Timer(ticks) => {
            format!("Let the timer run down to {} seconds", ticks / yusha_data::motion::SECOND)
        }
        &Kind::Elapse(event) => return Some(at_event("Wait for the parallel script of", event)),
        &Kind::Fork(site, value, odds) => {
            let text = match odds {
                Odds::Dice => format!("The roll comes out as {value}"),
                Odds::Buttons => "Press the buttons that lead this way".into(),
                _ => {
                    format!("The condition {}", if value == 1 { "holds" } else { "does not hold" })
                }
            };
            return Some(Note::at_op(text, game, site));
        }
        &Kind::Choose(index) => {
            let site = world.prompt_site()?;
            let Op::Ask(ask) = &game.scripts[site.script].ops[site.op] else { return None };
            let Ask::Choice { options, .. } = &**ask else { return None };
            let text = &game.texts[options[index].label.text];
            return Some(Note {
                file: Some(text.spot.path().into()),
                line: text.spot.line().map(|line| line as u32),
                ..Note::plain(format!(
                    "Choose \"{}\"",
                    Line::from(options[index].label.text).plain(game)
                ))
            });
        }
        Kind::Answer(Command::Cancel) => "Cancel".into(),
        &Kind::Answer(Command::PickItem(id)) => format!("Pick {}", item(id)),
        Kind::Answer(Command::EnterNumber(number)) => format!("Enter {number}"),
        Kind::Answer(Command::EnterText(text)) => format!("Enter \"{text}\""),
        Kind::PickOther => "Pick some other item".into(),
        Kind::Outcome(outcome, _) => {
            let verb = match outcome {
                Outcome::Won => "Beat",
                Outcome::Lost => "Lose to",
                _ => "Flee from",
            };
            format!("{verb} `{}`", game.troops.key(world.battle()?.troop()))
        }
        Kind::Tally(tally) => match tally.verdict {
            Verdict::Skipped => "Skip the mini-game".into(),
            verdict => {
                let verb = if verdict == Verdict::Won { "Win" } else { "Lose" };
                let score = if tally.score > 0 {
                    format!(" with a score of {}", tally.score)
                } else {
                    String::new()
                };
                format!("{verb} the mini-game{score}")
            }
        },
        Kind::Visit(command) => match *command {
            VisitCommand::Buy { item: id, .. } => format!("Buy {}", item(id)),
            VisitCommand::Sell { item: id, .. } => format!("Sell {}", item(id)),
            VisitCommand::Stay => "Stay at the inn".into(),
            VisitCommand::Register { .. } => "Register a hero".into(),
            VisitCommand::TakeAlong(_) => "Take a hero along".into(),
            VisitCommand::LeaveBehind(member) => {
                let name =
                    game.heroes.get(Id::new(member.index())).map_or("a recruit", |hero| &hero.name);
                format!("Leave {name} at the tavern")
            }
            _ => return None,
        },
        _ => return None,
    };
    let site = world.prompt_site().filter(|_| *model.stage(rule.from) != Stage::Rest);
    Some(site.map_or_else(|| Note::plain(&text), |site| Note::at_op(&text, game, site)))
}

/// A step that runs no script, if it is worth telling.
fn travel(model: &Model, rule: &Rule) -> Option<String> {
    let (game, (pos, dir)) = (&*model.game, rule.action.stand?);
    let (before, after) = (model.world(rule.from), model.world(rule.to?));
    let here = map_name(game, rule.maps[0]);
    Some(match (before.story().riding, after.story().riding) {
        (None, Some(vehicle)) => format!("Board `{}`", game.vehicles.key(vehicle)),
        (Some(vehicle), None) => {
            format!("Leave `{}` at {pos} on {here}", game.vehicles.key(vehicle))
        }
        _ => {
            before.layout().terrain.cell(pos.step(dir)).ledge?;
            format!("Jump over the ledge at {} on {here}", pos.step(dir))
        }
    })
}
