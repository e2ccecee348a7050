//! The debug menu, and the lists of maps, flags, numbers, items and troops that it opens.

use yusha_data::map::{Location, Map, locate};
use yusha_data::{Id, Pos};
use yusha_rules::{Command, Edit, Liberties};

use super::{next_vision, overlay};
use crate::screens::Sheet;
use crate::{Amount, Context, Layout, Manner, Model, Next, Page, Pen, Row, Screen};

/// A line of the debug menu.
#[derive(Clone, Copy)]
pub enum Tool {
    List(List),
    Liberties(Liberties),
    Gold,
    Level,
    Workings,
    Vision,
    Pause,
}

/// The debug menu.
pub struct DebugMenu;

fn switch(on: bool, cx: &Context) -> String {
    cx.look.word(if on { "settings.on" } else { "settings.off" })
}

/// Why an edit cannot be made now.
fn refusal(edit: Edit, cx: &Context) -> Option<String> {
    let fits =
        cx.arrived_at.is_some() && !cx.is_in_battle() && cx.world().check(&edit.into()).is_ok();
    (!fits).then(|| cx.look.word("debug.not_now"))
}

/// Makes an edit. One that takes the hero elsewhere closes the menu.
fn make(edit: Edit, cx: &mut Context) -> Next {
    let leaves = matches!(edit, Edit::Warp(_) | Edit::Battle(_));
    match cx.apply(Command::from(edit)) {
        Ok(()) if leaves => return Next::CloseAll,
        Ok(()) => _ = cx.take_party_events(),
        Err(why) => cx.announce(why),
    }
    Next::Stay
}

/// Asks for a number in a range, starting from `now`.
fn dial(
    what: &str,
    range: (i32, i32),
    now: i32,
    then: impl Fn(i32, &mut Context) -> Next + 'static,
) -> Next {
    let amount =
        Amount::new(what, 1, |_, _| String::new(), move |value, cx| then(value as i32, cx));
    Next::open(amount.within(range.0.min(now).into(), range.1.max(now).into(), now.into()))
}

fn level(cx: &Context) -> i32 {
    cx.world().party().marching().next().map_or(1, |(_, leader)| leader.level())
}

fn draw_sheet<C>(page: &Page<C>, pen: &mut Pen) {
    Sheet::draw(page, pen);
    pen.rows(page);
}

impl Screen for DebugMenu {
    type Choice = Tool;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<Tool> {
        let (look, world, now) = (&cx.look, cx.world(), cx.world().liberties());
        let Some(debugger) = &cx.debugger else { return Model::new("", []) };
        let row = |word: &str, tool| {
            Row::new(look.word(&format!("debug.{word}")), tool)
                .help(look.word(&format!("debug.help.{word}")))
        };
        let list = |list: List| row(list.word(), Tool::List(list));
        let (editing, roaming) =
            (refusal(Edit::Gold(0), cx), refusal(Edit::Warp(cx.game().start), cx));
        let walls = Liberties { through_walls: !now.through_walls, ..now };
        let encounters = Liberties { no_encounters: !now.no_encounters, ..now };
        let vision = debugger.vision.map(|vision| look.word(&format!("debug.{}", vision.word())));
        let edits = [
            row("through_walls", Tool::Liberties(walls)).value(switch(now.through_walls, cx)),
            row("encounters", Tool::Liberties(encounters)).value(switch(!now.no_encounters, cx)),
            list(List::Flags),
            list(List::Numbers),
            list(List::Items),
            row("gold", Tool::Gold).value(world.party().gold()),
            row("level", Tool::Level).value(level(cx)),
        ];
        let views = [
            row("workings", Tool::Workings).value(switch(debugger.shows_workings, cx)),
            row("vision", Tool::Vision).value(vision.unwrap_or_else(|| switch(false, cx))),
            row("pause", Tool::Pause).value(switch(debugger.is_paused, cx)),
        ];
        let rows = [list(List::Maps), list(List::Troops)].map(|row| row.refused(roaming.clone()));
        let rows = rows.into_iter().chain(edits.map(|row| row.refused(editing.clone())));
        let model = Model::new(
            look.word("debug.title"),
            rows.chain(views.into_iter().filter(|_| !cx.is_text_mode())),
        );
        if cx.is_text_mode() { model.lines(overlay::script_lines(cx)) } else { model }
    }

    fn layout(&self, model: &Model<Tool>, cx: &Context) -> Layout {
        Sheet::layout(model, &cx.look)
    }

    fn draw(&self, page: &Page<Tool>, pen: &mut Pen, _: &Context) {
        draw_sheet(page, pen);
    }

    fn choose(&mut self, tool: Tool, cx: &mut Context) -> Next {
        let (gold, most_gold) = (cx.world().party().gold(), cx.game().party.max_gold);
        let top_level = yusha_data::limits::LEVEL;
        let Some(debugger) = &mut cx.debugger else { return Next::Close };
        match tool {
            Tool::List(list) => return Next::open(list),
            Tool::Liberties(liberties) => return make(Edit::Liberties(liberties), cx),
            Tool::Gold => {
                return dial(&cx.look.word("debug.gold"), (0, most_gold), gold, |to, cx| {
                    make(Edit::Gold(to), cx)
                });
            }
            Tool::Level => {
                return dial(&cx.look.word("debug.level"), (1, top_level), level(cx), |to, cx| {
                    make(Edit::Level(to), cx)
                });
            }
            Tool::Workings => debugger.shows_workings ^= true,
            Tool::Vision => debugger.vision = next_vision(debugger.vision),
            Tool::Pause => debugger.is_paused ^= true,
        }
        Next::Stay
    }
}

/// All of one kind of thing, by id.
#[derive(Clone, Copy)]
pub enum List {
    Maps,
    /// The named places of a map.
    Places(Id<Map>),
    Troops,
    Flags,
    Numbers,
    Items,
}

/// What choosing from a [`List`] does.
#[derive(Clone)]
pub enum Pick {
    Edit(Edit),
    Map(Id<Map>),
    Cell(Id<Map>),
    Number(Id<yusha_data::Number>),
}

impl List {
    fn word(self) -> &'static str {
        match self {
            Self::Maps | Self::Places(_) => "warp",
            Self::Troops => "battle",
            Self::Flags => "flags",
            Self::Numbers => "numbers",
            Self::Items => "items",
        }
    }

    fn rows(self, cx: &Context) -> Vec<Row<Pick>> {
        let (game, world) = (cx.game(), cx.world());
        let (flags, numbers, story) =
            (&game.variables.flags, &game.variables.numbers, world.story());
        match self {
            Self::Maps => {
                game.maps.ids().map(|id| Row::new(game.maps.key(id), Pick::Map(id))).collect()
            }
            Self::Places(map) => {
                let places = game.maps[map]
                    .places
                    .keys()
                    .map(|place| format!("{}.{place}", game.maps.key(map)));
                let row = |written: String| {
                    let to = locate(&game.maps, &written).ok()?;
                    Some(Row::new(written, Pick::Edit(Edit::Warp(to))).value(to.pos))
                };
                let cell = Row::new(cx.look.word("debug.any_cell"), Pick::Cell(map));
                let mut rows: Vec<_> = [game.maps.key(map).to_owned()]
                    .into_iter()
                    .chain(places)
                    .filter_map(row)
                    .collect();
                rows.insert(rows.len().min(1), cell);
                rows
            }
            Self::Troops => {
                let row = |id| Row::new(game.troops.key(id), Pick::Edit(Edit::Battle(id)));
                game.troops.ids().map(row).collect()
            }
            Self::Flags => {
                let row = |id| {
                    let toggle = Pick::Edit(Edit::Flag(id, !story.flag(id)));
                    Row::new(flags.key(id), toggle).value(switch(story.flag(id), cx))
                };
                flags.ids().map(row).collect()
            }
            Self::Numbers => {
                let row = |id| Row::new(numbers.key(id), Pick::Number(id)).value(story.number(id));
                numbers.ids().map(row).collect()
            }
            Self::Items => {
                let row = |id| {
                    let row = Row::new(game.items.key(id), Pick::Edit(Edit::Give(id, 1)));
                    row.icon(game.items[id].icon).value(format!("×{}", world.party().count(id)))
                };
                game.items.ids().map(row).collect()
            }
        }
    }
}

impl Screen for List {
    type Choice = Pick;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<Pick> {
        let mut rows = self.rows(cx);
        if !matches!(self, Self::Places(_)) {
            rows.sort_by(|one, other| one.label.cmp(&other.label));
        }
        let none = rows.is_empty().then(|| cx.look.word("debug.none"));
        Model::new(cx.look.word(&format!("debug.{}", self.word())), rows).lines(none)
    }

    fn layout(&self, model: &Model<Pick>, cx: &Context) -> Layout {
        Sheet::layout(model, &cx.look)
    }

    fn draw(&self, page: &Page<Pick>, pen: &mut Pen, _: &Context) {
        draw_sheet(page, pen);
    }

    fn choose(&mut self, pick: Pick, cx: &mut Context) -> Next {
        const LARGEST: i32 = 99_999_999;
        match pick {
            Pick::Edit(edit) => make(edit, cx),
            Pick::Map(map) => Next::open(Self::Places(map)),
            Pick::Number(id) => {
                let (name, now) =
                    (cx.game().variables.numbers.key(id), cx.world().story().number(id));
                dial(name, (-LARGEST, LARGEST), now, move |to, cx| make(Edit::Number(id, to), cx))
            }
            Pick::Cell(map) => {
                let terrain = cx.game().maps[map].terrain();
                let (right, bottom) = (terrain.width - 1, terrain.height - 1);
                dial("X", (0, right), 0, move |x, _| {
                    dial("Y", (0, bottom), 0, move |y, cx| {
                        make(Edit::Warp(Location { map, pos: Pos::new(x, y), facing: None }), cx)
                    })
                })
            }
        }
    }
}
