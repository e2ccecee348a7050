//! The top-level lines of a script file: a map's settings, its events, and shared scripts.

use super::read_line::{encounters, listed, map_script, privilege, shared_script, troop, vehicle};
use super::{Role, shorthand};
use crate::field::Privilege;
use crate::script::commands::Row;
use crate::script::compile::Compiler;
use crate::script::outline::Line;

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
