//! The lines under an event: how it looks, how it moves and what it does.

use super::{Event, Habit, Manner, Trigger, Variant};
use crate::script::commands::Row;
use crate::script::compile::Compiler;
use crate::script::outline::Line;
use crate::script::{Expr, Script};
use crate::{Diagnostic, Dir, Id, Spot, Type};

/// The variant being read.
pub(crate) struct Draft {
    pub event: Id<Event>,
    pub variant: Variant,
    speed_said: bool,
    /// Where each trigger's block is, to catch a second one.
    blocks: [Option<Spot>; Trigger::WORDS.len()],
}

impl Draft {
    /// Goes on from the event's own lines so far.
    pub fn of(c: &Compiler, event: Id<Event>) -> Self {
        let variant = c.out.events[event].variants[0].clone();
        Self { event, variant, speed_said: false, blocks: Default::default() }
    }

    /// People who stroll look hurried at the hero's speed.
    pub fn take_up(&mut self, habit: Habit) -> Option<()> {
        self.variant.habit = habit;
        if !self.speed_said {
            self.variant.look.pace = 32;
        }
        Some(())
    }
}

type EventLine = Row<for<'a> fn(&mut Compiler<'a>, &mut Draft, &'a Line<'a>) -> Option<()>>;

pub(crate) const LINES: &[EventLine] = &[
    EventLine {
        name: "on",
        forms: &["on talk|step|touch|enter|auto|parallel [if CONDITION]"],
        about: "The lines under it are a script, which that trigger starts.",
        example: "on talk\n  Elder: Good morning.",
        read: trigger,
    },
    EventLine {
        name: "when",
        forms: &["when CONDITION"],
        about: "A variant. While its condition holds, the lines under it replace the event's own lines of the same kind. \
                The last variant that holds is in force. It takes over no `on auto` or `on parallel`.",
        example: "when storm\n  facing up\n  on talk\n    Elder: What weather!",
        read: |c, _, _| {
            c.words
                .fail("one `when` cannot be inside another", "join the two conditions with `and`")
        },
    },
    EventLine {
        name: "gone",
        forms: &["gone"],
        about: "The event is not there: it is not seen, blocks nobody and runs nothing.",
        example: "when storm\n  gone",
        read: |_, draft, _| {
            draft.variant.gone = true;
            Some(())
        },
    },
    EventLine {
        name: "facing",
        forms: &["facing DIRECTION"],
        about: "The way that it faces at first.",
        example: "facing left",
        read: |c, draft, _| {
            c.words.one_of("a direction", &Dir::WORDS).map(|dir| draft.variant.facing = dir)
        },
    },
    EventLine {
        name: "name",
        forms: &["name \"WORDS\""],
        about: "What text mode calls it. Without this, its id is used.",
        example: "name \"the old ferryman\"",
        read: |c, draft, _| c.label().map(|name| c.out.events[draft.event].name = Some(name)),
    },
    EventLine {
        name: "lasting",
        forms: &["lasting"],
        about: "It stays where scripts moved it, even after the hero leaves the map.",
        example: "lasting",
        read: |c, draft, _| {
            c.out.events[draft.event].lasting = true;
            Some(())
        },
    },
    EventLine {
        name: "number",
        forms: &["number NUMBER"],
        about: "Lets a shared script mean a different event on each map: `event(3)` is the one with that number on the map that the hero is on. `me.number` and `event_at(X, Y)` read it.",
        example: "number 3",
        read: |c, draft, _| {
            c.out.events[draft.event].number = c.words.whole(1..=u16::MAX.into())? as u16;
            Some(())
        },
    },
    EventLine {
        name: "wander",
        forms: &["wander [within CELLS]"],
        about: "It strolls about, up to 3 cells from where it started, and keeps off doors and other triggers.",
        example: "wander within 5",
        read: |c, draft, _| draft.take_up(Habit::Wander { range: within(c, 3)? }),
    },
    EventLine {
        name: "approach",
        forms: &["approach [within CELLS]"],
        about: "It comes toward a hero who is within 6 cells, and strolls otherwise.",
        example: "approach within 8",
        read: |c, draft, _| draft.take_up(Habit::Approach { sight: within(c, 6)? }),
    },
    EventLine {
        name: "flee",
        forms: &["flee [within CELLS]"],
        about: "It runs from a hero who is within 4 cells, and strolls otherwise.",
        example: "flee",
        read: |c, draft, _| draft.take_up(Habit::Flee { sight: within(c, 4)? }),
    },
    EventLine {
        name: "patrol",
        forms: &["patrol MOVE, ..."],
        about: "It walks a route again and again, and waits for anyone in its way.",
        example: "patrol left 3, wait 1, right 3, wait 1",
        read: |c, draft, _| draft.take_up(Habit::Patrol(c.route()?)),
    },
    EventLine {
        name: "stand",
        forms: &["stand"],
        about: "It stays put, as events do unless told otherwise.",
        example: "when storm\n  stand",
        read: |_, draft, _| {
            draft.variant.habit = Habit::Stand;
            Some(())
        },
    },
    EventLine {
        name: "rest",
        forms: &["rest TIME"],
        about: "How long it pauses between steps, on average, when it wanders, approaches or flees.",
        example: "rest 0.5",
        read: |c, draft, _| c.fixed_time().map(|ticks| draft.variant.rest = Some(ticks)),
    },
];

fn within(c: &mut Compiler, default: u16) -> Option<u16> {
    if c.words.eat("within") {
        c.words.whole(1..=10_000).map(|cells| cells as u16)
    } else {
        Some(default)
    }
}

pub(super) fn trigger<'a>(
    c: &mut Compiler<'a>,
    draft: &mut Draft,
    line: &'a Line<'a>,
) -> Option<()> {
    let spot = c.words.spot();
    let trigger = c.words.one_of("a trigger", &Trigger::WORDS);
    let word = trigger.map_or("", |trigger| Trigger::WORDS[trigger as usize].0);
    if let Some(first) =
        trigger.and_then(|trigger| draft.blocks[trigger as usize].replace(spot.clone()))
    {
        c.loader.report_twice(&format!("on {word}"), &spot, &first);
    }
    let script = handler(c, &draft.variant, word, line, |c| {
        let condition = if c.words.eat("if") { c.condition() } else { Expr::Number(1) };
        c.only_if(condition, Compiler::block);
    });
    draft.variant.scripts[trigger? as usize] = Some(script).filter(|_| !line.children.is_empty());
    Some(())
}

/// Builds one of a variant's scripts, under a key that does not depend on the order of anything.
pub(super) fn handler<'a>(
    c: &mut Compiler<'a>,
    variant: &Variant,
    trigger: &str,
    line: &Line,
    build: impl FnOnce(&mut Compiler<'a>),
) -> Id<Script> {
    let when =
        if variant.key.is_empty() { String::new() } else { format!(" when {}", variant.key) };
    c.script(&format!("{}{when} on {trigger}", c.owner.key), line, build)
}

fn read_line<'a>(c: &mut Compiler<'a>, draft: &mut Draft, line: &'a Line<'a>) {
    c.enter(line);
    if crate::script::commands::dialogue::split(line.text).is_some() {
        let keyword = line.keyword();
        let is_setting = (LINES.iter().map(|row| row.name).chain(Compiler::manner_words()))
            .any(|name| name.split(' ').next() == Some(&keyword));
        let (message, help) = match is_setting && line.text.starts_with(&keyword) {
            true => ("this line needs no colon", "take out the `:`"),
            false => ("dialogue must be inside a script", "put it under a line `on talk`"),
        };
        c.words.fail_at::<()>(line.text, message, help);
        return;
    }
    c.read(line.text);
    let read = if let Some(row) = Row::pick(c, LINES.iter()) {
        (row.read)(c, draft, line)
    } else if let Some(manner) = c.manner() {
        draft.speed_said |= matches!(manner, Some(Manner::Pace(_)));
        manner.map(|manner| draft.variant.look.change(manner))
    } else if crate::script::commands::is_command(&line.keyword()) {
        c.words.fail("a command must be inside a script", "put it under a line such as `on talk`")
    } else {
        c.words.unknown(
            "a line that describes an event",
            LINES.iter().map(|row| row.name).chain(Compiler::manner_words()),
        )
    };
    c.finish_line(read);
}

/// Reads an event's lines onto `draft`, then its variants. `built_in` come before the author's.
pub(super) fn body<'a>(
    c: &mut Compiler<'a>,
    mut draft: Draft,
    lines: &'a [Line<'a>],
    built_in: impl FnOnce(&Variant) -> Vec<Variant>,
) {
    let (whens, own): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.keyword() == "when");
    for line in own {
        read_line(c, &mut draft, line);
    }
    let mut inherited = Variant { gone: false, ..draft.variant.clone() };
    for trigger in [Trigger::Auto, Trigger::Parallel] {
        inherited.scripts[trigger as usize] = None;
    }
    let mut variants = vec![draft.variant];
    variants.extend(built_in(&inherited));
    let mut seen = foldhash::HashMap::default();
    for line in whens {
        c.start(line);
        c.words.forms = &["when CONDITION"];
        c.words.skip();
        let (mark, spot) = (c.words.mark(), c.words.spot());
        let condition = Some(
            c.purely(|c| c.expression(Type::Flag))
                .and_then(|read| c.words.end().map(|()| read))
                .unwrap_or(Expr::Number(0)),
        );
        let key = c.words.since(mark);
        if let Some(first) = seen.insert(key.clone(), spot.clone()).filter(|_| !key.is_empty()) {
            c.loader.report_twice(&format!("when {key}"), &spot, &first);
        }
        let variant =
            Variant { key, condition, line: spot.line().unwrap_or(0) as u32, ..inherited.clone() };
        let mut inner = Draft {
            event: draft.event,
            variant,
            speed_said: draft.speed_said,
            blocks: Default::default(),
        };
        line.children.iter().for_each(|line| read_line(c, &mut inner, line));
        variants.push(inner.variant);
    }
    variants.shrink_to_fit();
    c.out.events[draft.event].variants = variants;
    c.children = &[];
    c.read(&c.source.text[..0]);
}

/// Checks that an event that is seen or met has a place to be.
pub(super) fn check_place(c: &Compiler, event: Id<Event>, spot: &Spot) {
    let event = &c.out.events[event];
    let is_met = |variant: &Variant| {
        variant.look.sprite.is_some()
            || [Trigger::Talk, Trigger::Step, Trigger::Touch]
                .iter()
                .any(|&trigger| variant.on(trigger).is_some())
    };
    let has_marks = c.owner.map.is_none_or(|map| c.catalog.maps[map].layout.is_some());
    if event.area.is_none() && has_marks && event.variants.iter().any(is_met) {
        let help = match event.map {
            Some(_) => "add `at X,Y` after its name, or mark a cell of the map with its name",
            None => {
                "an event in scripts/ runs on every map, with `on enter`, `on auto` and `on parallel` only"
            }
        };
        c.loader.report(
            Diagnostic::error(
                "no-place",
                spot,
                "this event is nowhere, so it cannot be seen or met",
            )
            .help(help),
        );
    }
    if event.is_wide()
        && event
            .variants
            .iter()
            .any(|variant| variant.look.blocks() || variant.habit != Habit::Stand)
    {
        let problem = Diagnostic::error(
            "no-place",
            spot,
            "an event that is larger than one cell cannot block the way or move",
        );
        c.loader.report(problem.help("give it one cell, or take out its sprite and its habit"));
    }
}

/// An event whose lines are typed into a Tiled object.
pub(crate) fn in_mark<'a>(
    c: &mut Compiler<'a>,
    event: Id<Event>,
    lines: &'a [Line<'a>],
    spot: &Spot,
) {
    body(c, Draft::of(c, event), lines, |_| Vec::new());
    check_place(c, event, spot);
}
