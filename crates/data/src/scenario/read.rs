//! Reads the lines of a test file.

use super::check::{check, events, expectation, tactic, target, unknown, words};
use super::{Arrangement, Intent, Scenario, Step, Target, Usable};
use crate::party::{Hero, Item, Skill, State};
use crate::script::compile::{Compiler, File, Token};
use crate::script::outline::Line;
use crate::script::{Expr, Script, Slot};
use crate::{Button, Dir, Id, Type, limits};

type Read = fn(&mut Compiler) -> Option<Intent>;

/// Each step's first words, how it is written, and its reader. Longer openings come first.
const STEPS: &[(&str, &[&str], Read)] = &[
    ("seed", &["seed N"], |c| Some(Intent::Seed(c.words.whole(0..=i32::MAX)? as u64))),
    ("start at", &["start at MAP", "start at MAP.PLACE", "start at MAP X,Y"], |c| {
        c.location().map(Intent::Start)
    }),
    ("party", &["party HERO, HERO"], |c| {
        let mut heroes = vec![c.words.id()?];
        while c.words.eat(",") {
            heroes.push(c.words.id()?);
        }
        Some(Intent::Arrange(Arrangement::Party(heroes)))
    }),
    ("level", &["level N"], |c| {
        Some(Intent::Arrange(Arrangement::Level(c.words.whole(1..=limits::LEVEL)?)))
    }),
    ("give", &["give [N] ITEM", "give N gold"], |c| match c.purely(Compiler::loot)? {
        (loot, Expr::Number(count @ 1..)) => Some(Intent::Arrange(Arrangement::Give(loot, count))),
        _ => c.words.expected("a number above 0, written out"),
    }),
    ("set", &["set FLAG", "set NUMBER to N"], |c| set(c, true)),
    ("unset", &["unset FLAG"], |c| set(c, false)),
    ("encounters", &["encounters on|off"], |c| {
        let on = c.words.one_of("`on` or `off`", &[("on", true), ("off", false)])?;
        Some(Intent::Arrange(Arrangement::Encounters(on)))
    }),
    ("go to", &["go to MAP|EVENT|PLACE", "go to [MAP] X,Y"], |c| target(c).map(Intent::Go)),
    ("talk to", &["talk to [MAP.]EVENT"], meet),
    ("open", &["open [MAP.]EVENT"], meet),
    ("read", &["read [MAP.]EVENT"], meet),
    ("board", &["board VEHICLE"], |c| Some(Intent::Go(Target::Vehicle(c.words.id()?)))),
    ("walk", &["walk DIRECTION [N]"], |c| {
        Some(Intent::Walk(c.words.one_of("a direction", &Dir::WORDS)?, count(c)?))
    }),
    ("search", &["search"], |_| Some(Intent::Search)),
    ("hunt", &["hunt"], |_| Some(Intent::Hunt)),
    ("choose", &["choose \"WORDS\""], |c| words(c).map(Intent::Choose)),
    ("cancel", &["cancel"], |_| Some(Intent::Cancel)),
    ("enter", &["enter N", "enter \"TEXT\""], |c| match c.words.peek() {
        Some(Token::Quoted(_)) => words(c).map(Intent::EnterText),
        _ => c.words.whole(-i32::MAX..=i32::MAX).map(Intent::EnterNumber),
    }),
    ("pick", &["pick ITEM"], |c| c.words.id().map(Intent::Pick)),
    ("fight", &["fight [(attack|auto|careful)]"], |c| tactic(c).map(Intent::Fight)),
    ("win", &["win"], |_| Some(Intent::Win)),
    ("lose", &["lose"], |_| Some(Intent::Lose)),
    ("skip", &["skip"], |_| Some(Intent::Skip)),
    ("flee", &["flee"], |_| Some(Intent::Flee)),
    ("use", &["use ITEM|SKILL [on HERO]"], |c| {
        let is_item = c.words.peek_word().and_then(|word| c.loader.peek::<Item>(word)).is_some();
        let skill = if is_item { None } else { c.words.eat_id::<Skill>() };
        let usable = skill.map(Usable::Skill).or_else(|| c.words.id().map(Usable::Item))?;
        Some(Intent::Use(usable, on_hero(c)?))
    }),
    ("equip", &["equip ITEM [on HERO]"], |c| Some(Intent::Equip(c.words.id()?, on_hero(c)?))),
    ("menu", &["menu SCRIPT"], |c| c.words.id::<Script>().map(Intent::Menu)),
    ("buy", &["buy [N] ITEM"], |c| count(c).and_then(|n| Some(Intent::Buy(c.words.id()?, n)))),
    ("sell", &["sell [N] ITEM"], |c| count(c).and_then(|n| Some(Intent::Sell(c.words.id()?, n)))),
    ("stay", &["stay"], |_| Some(Intent::Stay)),
    ("revive", &["revive HERO"], |c| Some(Intent::Cure(State::FALLEN, c.words.id()?))),
    ("cure", &["cure STATE on HERO"], |c| {
        let state = c.words.id()?;
        c.words.need("on")?;
        Some(Intent::Cure(state, c.words.id()?))
    }),
    ("recruit", &["recruit HERO"], |c| c.words.id().map(Intent::Recruit)),
    ("press", &["press BUTTON"], |c| Some(Intent::Hold(Some(button(c)?), 1))),
    ("hold", &["hold BUTTON for TIME"], |c| {
        let button = button(c)?;
        c.words.need("for")?;
        Some(Intent::Hold(Some(button), c.fixed_time()?))
    }),
    ("wait until", &["wait until CONDITION"], |c| check(c).map(Intent::WaitUntil)),
    ("wait", &["wait TIME", "wait until CONDITION"], |c| Some(Intent::Hold(None, c.fixed_time()?))),
    ("repeat until", &["repeat until CONDITION"], |c| {
        Some(Intent::RepeatUntil(check(c)?, body(c)?))
    }),
    ("repeat", &["repeat N times", "repeat until CONDITION"], |c| {
        let times = count(c)?;
        c.words.need("times")?;
        Some(Intent::Repeat(times, body(c)?))
    }),
    ("expect", &["expect CONDITION", "expect level N beats TROOP N to N%"], expectation),
];

/// The tests of one file.
pub(crate) fn read_file<'a>(c: &mut Compiler<'a>, file: &'a File<'a>) -> Vec<Scenario> {
    let read = |line: &'a Line<'a>| {
        let errors = c.loader.error_count();
        c.start(line);
        c.words.forms = &["test \"WHAT IT SHOWS\""];
        let name = c.words.need("test").and_then(|()| words(c));
        let steps = name.is_some().then(|| body(c)).flatten();
        if let Some(steps) = &steps {
            check_opening(c, steps, true);
        }
        Scenario {
            name: name.unwrap_or_else(|| line.text.to_owned()),
            spot: c.source.of(line.text),
            steps: steps.filter(|_| c.loader.error_count() == errors),
        }
    };
    file.lines.iter().map(read).collect()
}

/// The steps under the current line, which ends here.
fn body(c: &mut Compiler) -> Option<Vec<Step>> {
    c.words.end()?;
    let lines = std::mem::take(&mut c.children);
    if lines.is_empty() {
        return c.words.fail("there are no steps under this line", "indent the steps below it");
    }
    let step = |line| {
        c.start(line);
        let intent = match STEPS.iter().find(|(opening, ..)| c.words.eat(opening)) {
            Some(&(_, forms, read)) => {
                c.words.forms = forms;
                read(c)
            }
            None => {
                let first_word = |opening: &'static str| opening.split(' ').next();
                let near = STEPS.iter().find(|it| first_word(it.0) == c.words.peek_word());
                c.words.forms = near.map_or(&[], |&(_, forms, _)| forms);
                let known = STEPS.iter().filter_map(|it| first_word(it.0));
                c.words.unknown("a step, such as `talk to`", known.filter(|_| near.is_none()))
            }
        };
        c.finish_line(intent.as_ref().map(drop));
        Some(Step { spot: c.source.of(line.text), intent: intent? })
    };
    Some(lines.iter().filter_map(step).collect())
}

/// Reports a `seed` or a `start at` that comes once the game is under way.
fn check_opening(c: &Compiler, steps: &[Step], mut is_early: bool) {
    for Step { spot, intent } in steps {
        match intent {
            Intent::Seed(_) | Intent::Start(_) if !is_early => {
                let message = "the game has begun by this line";
                let problem = crate::Diagnostic::error("script-syntax", spot, message);
                c.loader.report(problem.help("move it to the top of the test"));
            }
            Intent::Repeat(_, inner) | Intent::RepeatUntil(_, inner) => {
                check_opening(c, inner, false)
            }
            _ => {}
        }
        is_early &= !intent.needs_story();
    }
}

impl Intent {
    /// Whether the game must have begun. Until then a test sets the scene, and no script has run.
    pub fn needs_story(&self) -> bool {
        use Intent::*;
        !matches!(self, Seed(_) | Start(_) | Arrange(_) | Equip(..) | Balance(_))
    }
}

/// An event, even if a map has the same name.
fn meet(c: &mut Compiler) -> Option<Intent> {
    let (name, spot) = c.words.name("an event")?;
    let events = events(c, &name);
    if events.is_empty() {
        return unknown(c, "event", (&name, &spot), c.out.events.keys());
    }
    Some(Intent::Go(Target::Events(events)))
}

fn set(c: &mut Compiler, on: bool) -> Option<Intent> {
    let (name, spot) = c.variable_name()?;
    let kind = if on && c.words.eat("to") { Type::Number } else { Type::Flag };
    Some(Intent::Arrange(match c.variable(&name, kind, crate::variable::Access::Write, &spot)? {
        Slot::Number(number) => Arrangement::Number(number, c.words.whole(-i32::MAX..=i32::MAX)?),
        Slot::Flag(flag) => Arrangement::Flag(flag, on),
        Slot::Record(_) | Slot::Local(_) => return None,
    }))
}

/// A number if one is next, and otherwise 1.
fn count(c: &mut Compiler) -> Option<u32> {
    match c.words.peek() {
        Some(Token::Whole(_)) => c.words.whole(1..=999_999).map(|count| count as u32),
        _ => Some(1),
    }
}

fn on_hero(c: &mut Compiler) -> Option<Option<Id<Hero>>> {
    if c.words.eat("on") { c.words.id().map(Some) } else { Some(None) }
}

fn button(c: &mut Compiler) -> Option<Button> {
    c.words.one_of("a button", &Button::WORDS)
}
