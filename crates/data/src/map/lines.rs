//! The top-level lines of a script file: a map's settings, its events, and shared scripts.

use super::read_event::{self, Draft};
use super::roll::{self, MAP_EVENT};
use super::{Craft, Encounter, Encounters, Event, Height, Role, Trigger, Vehicle, shorthand};
use crate::battle::Troop;
use crate::field::Privilege;
use crate::script::commands::Row;
use crate::script::compile::{Compiler, Token};
use crate::script::outline::Line;
use crate::script::{Moment, Recurs, Script, TroopScript};
use crate::{Type, limits};

type FileLine = Row<for<'a> fn(&mut Compiler<'a>, &'a Line<'a>) -> Option<()>>;

/// What any script file may hold.
pub(crate) const ANYWHERE: &[FileLine] = &[
    FileLine {
        name: "event",
        forms: &["event NAME [at X,Y [to X,Y]|PLACE] [if CONDITION]"],
        about: "A person, a thing or a trigger, which is there only while the condition holds. Without `at`, it stands on the map's \
                mark of the same name. An event in `scripts/` has no place, and runs on every map.",
        example: "event ferryman at 2,2\n  sprite sailor\n  on talk\n    Ferryman: Fine day.",
        read: |c, line| shorthand::event(c, line, Role::Event),
    },
    FileLine {
        name: "script",
        forms: &["script NAME[(NAME[: TYPE], ...)] [gives TYPE]"],
        about: "A shared script, which any script, item, skill or menu entry can run. An argument with no type is a number.",
        example: "script tip(words: text, price) gives flag\n  > {words}\n  return gold >= price",
        read: shared_script,
    },
    FileLine {
        name: "troop",
        forms: &[
            "troop TROOP",
            "  on start|round|orders|action|round end [if CONDITION] [(once|each round)]",
            "  when CONDITION [(each round|always)]",
        ],
        about: "Scripts that run inside a troop's battles: at the start, before each round's orders, after them, after each action, after each round, \
                or once a battle as soon as a condition holds. The words in brackets change how often one may run.",
        example: "troop slimes\n  on round if round = 2\n    > The slimes wobble nervously.\n  when enemy(1).hp_percent < 50\n    reveal enemy(2)",
        read: troop,
    },
    FileLine {
        name: "speaker",
        forms: &["speaker NAME face FILE"],
        about: "Gives every line of that speaker a portrait. A hero has theirs already.",
        example: "speaker Elder face elder",
        read: listed,
    },
    FileLine {
        name: "text",
        forms: &["text NAME, ..."],
        about: "Declares story variables that hold a text.",
        example: "text nickname",
        read: listed,
    },
    FileLine {
        name: "texts",
        forms: &["texts NAME, ..."],
        about: "Declares lists of texts.",
        example: "texts rumours",
        read: listed,
    },
    FileLine {
        name: "numbers",
        forms: &["numbers NAME, ..."],
        about: "Declares lists of numbers.",
        example: "numbers scores",
        read: listed,
    },
    FileLine {
        name: "flag",
        forms: &["flag NAME, ..."],
        about: "Declares flags, which is never required.",
        example: "flag gate_open",
        read: listed,
    },
    FileLine {
        name: "number",
        forms: &["number NAME, ..."],
        about: "Declares numbers, which is never required.",
        example: "number fish",
        read: listed,
    },
];

/// What only a map's file may hold.
pub(crate) const IN_MAP: &[FileLine] = &[
    FileLine {
        name: "chest",
        forms: &["chest NAME [at X,Y] with [NUMBER] ITEM|gold [if CONDITION]"],
        about: "A chest that opens once, and stays shut while the bag has no room. `NAME.opened` is its flag.",
        example: "chest savings at 1,1 with 50 gold",
        read: |c, line| shorthand::event(c, line, Role::Chest),
    },
    FileLine {
        name: "door",
        forms: &[
            "door NAME [at X,Y [to X,Y]] to PLACE [facing DIRECTION] [needs ITEM] [(silent)] [if CONDITION]",
        ],
        about: "A way to somewhere else. With a `sprite` line under it, it swings open first. A key is not used up.",
        example: "door cellar at 4,1 to village.gate facing up needs letter\n  sprite door",
        read: |c, line| shorthand::event(c, line, Role::Door),
    },
    FileLine {
        name: "sign",
        forms: &["sign NAME [at X,Y] \"WORDS\" [if CONDITION]"],
        about: "Something to read.",
        example: "sign notice at 3,1 \"Beware of the slimes.\"",
        read: |c, line| shorthand::event(c, line, Role::Sign),
    },
    FileLine {
        name: "gate",
        forms: &["gate NAME [at X,Y] [needs ITEM] [if CONDITION]"],
        about: "A door across a corridor. It opens when it is walked into, and stays open. A key is used up.",
        example: "gate vault at 4,2 needs letter",
        read: |c, line| shorthand::event(c, line, Role::Gate),
    },
    FileLine {
        name: "enemy",
        forms: &["enemy NAME [at X,Y] with TROOP [if CONDITION]"],
        about: "An enemy that can be seen on the map and comes for the hero. Once beaten, it is gone until the hero next enters.",
        example: "enemy lurker at 5,5 with slimes\n  sprite bat",
        read: |c, line| shorthand::event(c, line, Role::Enemy),
    },
    FileLine {
        name: "on",
        forms: &["on enter|auto|parallel [if CONDITION]"],
        about: "A script of the map's own.",
        example: "on enter if storm\n  weather rain",
        read: map_script,
    },
    FileLine {
        name: "place",
        forms: &["place NAME at X,Y [facing DIRECTION]"],
        about: "Names a cell, as a mark in the layout does. `start` is where the hero arrives when only the map is named.",
        example: "place well at 2,5 facing up",
        read: listed,
    },
    FileLine {
        name: "name",
        forms: &["name \"WORDS\""],
        about: "What the player knows the map as.",
        example: "name \"Emberwick\"",
        read: |c, _| c.label().map(|name| c.out.settings.name = Some(name)),
    },
    FileLine {
        name: "music",
        forms: &["music NAME [volume N] [pitch N]", "music none"],
        about: "The map's music. Without this line, what is playing goes on.",
        example: "music village",
        read: |c, _| {
            c.out.settings.music =
                Some(if c.words.eat("none") { None } else { Some(c.track("audio/music")?) });
            Some(())
        },
    },
    FileLine {
        name: "ambience",
        forms: &["ambience NAME [volume N]"],
        about: "A loop that plays under the music.",
        example: "ambience waves volume 40",
        read: |c, _| c.track("audio/ambience").map(|track| c.out.settings.ambience = Some(track)),
    },
    FileLine {
        name: "backdrop",
        forms: &["backdrop NAME"],
        about: "What battles here are fought in front of.",
        example: "backdrop meadow",
        read: |c, _| c.art("art/backdrops").map(|art| c.out.settings.backdrop = Some(art)),
    },
    FileLine {
        name: "encounters",
        forms: &[
            "encounters [in region N, ...] every N steps [at least N] [backdrop NAME]",
            "  TROOP [WEIGHT] [if CONDITION]",
        ],
        about: "Random battles, that many steps apart on average and never fewer than `at least` (a third of it, unless said). \
                A region's own table replaces the map's; one with no troops makes the region safe.",
        example: "encounters every 24 steps at least 8\n  slimes 3\n  slimes 1 if storm",
        read: encounters,
    },
    FileLine {
        name: "loops",
        forms: &["loops [across|down]"],
        about: "Walking off one edge comes back in at the other.",
        example: "loops across",
        read: listed,
    },
    FileLine {
        name: "indoors",
        forms: &["indoors"],
        about: "No weather is seen here, and nothing returns the party to a town from here.",
        example: "indoors",
        read: |c, _| {
            c.out.settings.indoors = true;
            c.out.settings.privileges[Privilege::Return as usize].get_or_insert(false);
            Some(())
        },
    },
    FileLine {
        name: "town",
        forms: &["town at PLACE"],
        about: "Once it has been visited, skills and items that return to a town can arrive here.",
        example: "town at gate",
        read: |c, _| {
            c.loader.note(format!("maps.{}.town", c.owner.key), &c.words.spot());
            c.words.need("at").and_then(|()| c.location()).map(|at| c.out.settings.town = Some(at))
        },
    },
    FileLine {
        name: "dungeon",
        forms: &["dungeon exit PLACE"],
        about: "Where skills and items that leave a dungeon arrive.",
        example: "dungeon exit village.gate",
        read: |c, _| {
            c.loader.note(format!("maps.{}.dungeon", c.owner.key), &c.words.spot());
            c.words
                .need("exit")
                .and_then(|()| c.location())
                .map(|at| c.out.settings.exit = Some(at))
        },
    },
    FileLine {
        name: "first person",
        forms: &["first person [THEME]"],
        about: "The map is seen through the party's eyes. See [Dungeons](dungeons.md).",
        example: "first person cave",
        read: crate::dungeon::first_person,
    },
    FileLine {
        name: "generate",
        forms: &["generate maze|rooms", "  SETTING"],
        about: "Makes the map's floors, in place of a layout. [Dungeons](dungeons.md) lists the settings.",
        example: "generate maze\n  floors 3\n  chests 2\n    10 to 50 gold",
        read: crate::dungeon::generate,
    },
    FileLine {
        name: "floor",
        forms: &["floor N [to N]"],
        about: "The lines under it, a map's or the generator's, hold only on those floors of a generated dungeon.",
        example: "generate rooms\n  floors 3\nfloor 2 to 3\n  theme cave\n  music cave",
        read: |c, line| {
            let help = "add a `generate` line, and keep `floor` lines at the left margin";
            c.words.fail_at(line.text, "only a generated dungeon has floors", help)
        },
    },
    FileLine {
        name: "forbid",
        forms: &["forbid saving|menu|encounters|dash|return|order|banners"],
        about: "Forbids something on this map.",
        example: "forbid dash",
        read: |c, _| privilege(c, false),
    },
    FileLine {
        name: "allow",
        forms: &["allow saving|menu|encounters|dash|return|order|banners"],
        about: "Allows on this map what `[field]` in `game.toml` forbids.",
        example: "allow saving",
        read: |c, _| privilege(c, true),
    },
    FileLine {
        name: "boat",
        forms: &["boat NAME [at X,Y]"],
        about: "A vehicle for shallow water. Under it may stand `sprite`, `speed`, `name` and `music` lines. \
                With no place, it is nowhere until a script places it.",
        example: "boat punt at 6,6",
        read: vehicle,
    },
    FileLine {
        name: "ship",
        forms: &["ship NAME [at X,Y]"],
        about: "A vehicle for any water.",
        example: "ship gull\n  music field",
        read: vehicle,
    },
    FileLine {
        name: "airship",
        forms: &["airship NAME [at X,Y]"],
        about: "A vehicle that flies over everything and meets nothing. Confirm boards it and lands it.",
        example: "airship kite",
        read: vehicle,
    },
];

/// Compiles one top-level line.
pub(crate) fn read<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    let rows = || ANYWHERE.iter().chain(IN_MAP);
    if c.owner.map.is_none() && IN_MAP.iter().any(|row| c.words.sees(row.name)) {
        return c.words.fail(
            "this line belongs to a map",
            "move it to that map's file in maps/, or under an `event` or a `script`",
        );
    }
    match Row::pick(c, rows()) {
        Some(row) => (row.read)(c, line),
        None if crate::script::commands::is_command(&line.keyword())
            || crate::script::commands::dialogue::split(line.text).is_some() =>
        {
            c.words.fail(
                "this line must be inside a script",
                "indent it under an event's `on talk`, or under a `script` line",
            )
        }
        None => c.words.unknown("an event, a script or a setting", rows().map(|row| row.name)),
    }
}

/// A line that the catalog has read already.
fn listed(c: &mut Compiler, _: &Line) -> Option<()> {
    c.words.take_rest();
    Some(())
}

fn privilege(c: &mut Compiler, allowed: bool) -> Option<()> {
    let privilege = c.words.one_of("something to allow or forbid", &Privilege::WORDS)?;
    c.out.settings.privileges[privilege as usize] = Some(allowed);
    Some(())
}

fn shared_script<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    let script = c.loader.defined::<Script>(c.words.peek_word()?)?;
    let signature = &c.catalog.signatures[script.index()];
    c.words.take_rest();
    c.owner.key = signature.name.clone();
    c.script(&signature.name, line, |c| {
        for (name, kind) in &signature.parameters {
            c.named_local(name.clone(), *kind);
        }
        c.body.gives = signature.gives;
        c.block();
    });
    Some(())
}

fn map_script<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    c.owner.key = format!("{}.{MAP_EVENT}", c.owner.key);
    let mut draft = Draft::of(c, c.loader.peek::<Event>(&c.owner.key)?);
    for (word, trigger) in Trigger::WORDS.into_iter().filter(|(word, _)| c.words.sees(word)) {
        if matches!(trigger, Trigger::Talk | Trigger::Step | Trigger::Touch) {
            return c
                .words
                .fail(format!("a map has no `on {word}`"), "indent it under an `event` line");
        } else if draft.variant.on(trigger).is_some() {
            return c.words.fail(
                format!("this map has an `on {word}` already"),
                "join the two, or put this one under an `event` line",
            );
        }
    }
    read_event::trigger(c, &mut draft, line)?;
    c.out.events[draft.event].variants[0] = draft.variant;
    Some(())
}

fn vehicle<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    let (name, ..) =
        roll::heading(&mut c.words, c.owner.map.map(|map| &c.catalog.maps[map]), false)?;
    let id = c.loader.peek::<Vehicle>(&name)?;
    c.words.end()?;
    c.owner.key = name;
    let Vehicle { craft, look, .. } = &mut c.out.vehicles[id];
    look.sprite = c.loader.peek(&line.keyword());
    (look.pace, look.height) = match craft {
        Craft::Boat => (16, Height::Level),
        Craft::Ship => (8, Height::Level),
        Craft::Airship => (4, Height::Below),
    };
    for line in &line.children {
        c.start(line);
        let read = if c.words.eat("name") {
            c.label().map(|name| c.out.vehicles[id].name = Some(name))
        } else if c.words.eat("music") {
            c.track("audio/music").map(|track| c.out.vehicles[id].music = Some(track))
        } else if let Some(manner) = c.manner() {
            manner.map(|manner| c.out.vehicles[id].look.change(manner))
        } else {
            c.words.unknown("a line that describes a vehicle", ["sprite", "speed", "name", "music"])
        };
        c.finish_line(read);
    }
    Some(())
}

fn encounters<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    let mut regions = Vec::new();
    if c.words.eat("in region") || c.words.eat("in regions") {
        regions.push(c.words.whole(1..=255)? as u8);
        while c.words.eat(",") {
            regions.push(c.words.whole(1..=255)? as u8);
        }
    }
    let overlaps = |other: &Encounters| {
        other.regions == regions || other.regions.iter().any(|region| regions.contains(region))
    };
    if c.out.settings.encounters.iter().any(overlaps) {
        return c.words.fail(
            "this ground has encounters already",
            "join the two tables, or give this one `in region N`",
        );
    }
    let mut table =
        Encounters { regions, mean_steps: 1, least_steps: 0, backdrop: None, troops: Vec::new() };
    if !line.children.is_empty() || !c.words.is_empty() {
        c.words.need("every")?;
        let mean = c.words.whole(1..=10_000)?;
        let _ = (c.words.eat("steps"), c.words.eat(","));
        table.least_steps =
            if c.words.eat("at least") { c.words.whole(0..=mean)? } else { mean / 3 } as u16;
        table.mean_steps = mean as u16;
        table.backdrop = if c.words.eat("backdrop") { Some(c.art("art/backdrops")?) } else { None };
    }
    c.words.end()?;
    for line in &line.children {
        c.start(line);
        c.words.forms = &["TROOP [WEIGHT] [if CONDITION]"];
        let mut read = || {
            let troop = c.words.id()?;
            let weight = if matches!(c.words.peek(), Some(Token::Whole(_))) {
                c.words.whole(1..=10_000)? as u32
            } else {
                1
            };
            let condition = if c.words.eat("if") {
                Some(c.purely(|c| c.expression(Type::Flag))?)
            } else {
                None
            };
            table.troops.push(Encounter { troop, weight, condition });
            Some(())
        };
        let read = read();
        c.finish_line(read);
    }
    c.out.settings.encounters.push(table);
    Some(())
}

fn troop<'a>(c: &mut Compiler<'a>, line: &'a Line<'a>) -> Option<()> {
    const MOMENTS: [(&str, Moment); 6] = [
        ("on start", Moment::Start),
        ("on round end", Moment::RoundEnd),
        ("on round", Moment::Round),
        ("on orders", Moment::Orders),
        ("on action", Moment::Action),
        ("when", Moment::When),
    ];
    (c.owner.key, c.owner.in_battle) =
        (format!("troop.{}", c.words.peek_word().unwrap_or_default()), true);
    let troop = c.words.id::<Troop>()?.index();
    c.words.end()?;
    c.out.troop_scripts.resize_with(c.out.troop_scripts.len().max(troop + 1), Vec::new);
    for line in &line.children {
        c.start(line);
        let count = c.out.troop_scripts[troop].len();
        if count == limits::TROOP_SCRIPTS {
            return c.words.fail(
                format!("a troop has at most {count} scripts"),
                "join some of them with `if`",
            );
        }
        let Some(moment) = c.words.one_of("a moment of the battle", &MOMENTS) else { continue };
        let condition =
            (moment == Moment::When || c.words.eat("if")).then(|| c.purely(Compiler::condition));
        let recurs = match c.words.options(["once", "each round", "always"]) {
            Some([_, true, _]) => Recurs::EachRound,
            Some([once, _, false]) if once || moment == Moment::When => Recurs::Once,
            _ => Recurs::Always,
        };
        let script = c.script(&format!("{} {count}", c.owner.key), line, Compiler::block);
        c.out.troop_scripts[troop].push(TroopScript { moment, recurs, condition, script });
    }
    c.children = &[];
    Some(())
}
