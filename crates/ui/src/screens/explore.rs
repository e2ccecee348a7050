//! The map as a list of things to do, for text mode.

use yusha_data::field::Privilege;
use yusha_data::{Button, Dir, Pos};
use yusha_rules::{Buttons, Command, Goal, Meeting, Prompt};

use super::Menu;
use crate::automap::Landmark;
use crate::hud::place_name;
use crate::{Context, Model, Next, Row, Screen};

/// Ticks for which a button is held for a script that reads it: enough to be seen as a press.
const PRESS_TICKS: usize = 2;

/// Something to do on the map.
#[derive(Clone)]
pub enum Doing {
    Command(Command),
    Press(Button),
    Menu,
}

/// Whoever and whatever can be walked to, then single steps, searching, waiting and the menu.
pub struct Explore;

impl Explore {
    fn row(command: Command, cx: &Context) -> Option<Row<Doing>> {
        let look = &cx.look;
        let (label, detail) = match command {
            Command::WalkTo(goal) => describe(goal, cx)?,
            Command::Step(dir) => {
                (look.phrase("explore.step", &[("direction", &compass(dir, cx))]), String::new())
            }
            Command::Search => (look.word("explore.search"), String::new()),
            _ => return None,
        };
        Some(Row::new(label, Doing::Command(command)).detail(detail))
    }
}

impl Screen for Explore {
    type Choice = Doing;

    fn model(&self, cx: &Context) -> Model<Doing> {
        let (look, world) = (&cx.look, cx.world());
        let open = world
            .options()
            .into_iter()
            .filter(|offer| offer.refusal.is_none() || matches!(offer.command, Command::Step(_)));
        let mut rows: Vec<_> = open.filter_map(|offer| Self::row(offer.command, cx)).collect();
        if let Some(pos) = world.frontier().filter(|_| cx.is_roaming()) {
            let further = Doing::Command(Command::WalkTo(Goal::Cell(pos)));
            rows.insert(
                0,
                Row::new(look.word("dungeon.explore"), further).detail(distance(pos, cx)),
            );
        }
        if matches!(world.prompt(), Prompt::Buttons) {
            let label = |button: Button| look.word(&format!("explore.press_{}", button.word()));
            rows.extend(
                Buttons::ALL.iter().map(|button| Row::new(label(button), Doing::Press(button))),
            );
        }
        rows.push(Row::new(look.word("explore.wait"), Doing::Command(Command::Wait)));
        if cx.is_roaming() && world.allows(Privilege::Menu) {
            rows.push(Row::new(look.word("menu.title"), Doing::Menu));
        }
        let (Pos { x, y }, facing) =
            (world.field().hero().pos, compass(world.field().hero().facing, cx));
        let title = look.phrase(
            "explore.here",
            &[("place", &place_name(cx)), ("x", &x), ("y", &y), ("direction", &facing)],
        );
        Model::new(title, rows)
            .lines(open_ways(cx))
            .lines(crate::hud::as_lines(cx))
            .cancellable(false)
    }

    fn choose(&mut self, doing: Doing, cx: &mut Context) -> Next {
        let commands = match doing {
            Doing::Menu => return Next::replace(Menu::for_player()),
            Doing::Command(command) => vec![command],
            Doing::Press(button) => {
                let press = std::iter::repeat_n(button.into(), PRESS_TICKS);
                [Buttons::NONE].into_iter().chain(press).map(Command::Tick).collect()
            }
        };
        if let Err(why) = commands.into_iter().try_for_each(|command| cx.apply(command)) {
            cx.narrate(why);
        }
        if cx.is_roaming() {
            let _ = cx.apply(Command::RunOn);
        }
        Next::Close
    }
}

fn compass(dir: Dir, cx: &Context) -> String {
    cx.look.word(&format!("compass.{}", dir.word()))
}

/// In a dungeon, the sides of the hero's cell that have no wall.
fn open_ways(cx: &Context) -> Option<String> {
    let (world, here) = (cx.world(), cx.world().field().hero().pos);
    world.chart()?;
    let is_open = |&dir: &Dir| {
        world.layout().terrain.wrap(here.step(dir)).is_some_and(|to| {
            !world.ground(to).closes(dir.opposite()) && !world.ground(here).closes(dir)
        })
    };
    let ways: Vec<_> = [Dir::Up, Dir::Right, Dir::Down, Dir::Left]
        .into_iter()
        .filter(is_open)
        .map(|dir| compass(dir, cx))
        .collect();
    (!ways.is_empty()).then(|| {
        cx.look.phrase("dungeon.ways", &[("ways", &ways.join(&cx.look.word("text.comma")))])
    })
}

/// What going to a goal is called, and how far it is. In a dungeon, only what has been found is.
fn describe(goal: Goal, cx: &Context) -> Option<(String, String)> {
    let (game, look, world) = (cx.game(), &cx.look, cx.world());
    let (meeting, pos) = world
        .describe(goal)
        .filter(|&(_, pos)| world.chart().is_none_or(|chart| chart.has(pos)))?;
    if let (Goal::Event(event), Some(_)) = (goal, &world.map().plan)
        && game.events[event].name.is_none()
    {
        let key = match Landmark::of(world, world.field().event_walker(game, event)?) {
            Some(Landmark::StairsUp) => Some("dungeon.go_up"),
            Some(Landmark::StairsDown) => Some("dungeon.go_down"),
            Some(Landmark::Lock) => Some("dungeon.open_lock"),
            Some(Landmark::Door) => Some("dungeon.open_door"),
            Some(Landmark::Chest) => Some("dungeon.open_chest"),
            None if meeting == Meeting::Open => return None,
            _ => None,
        };
        if let Some(key) = key {
            return Some((look.word(key), distance(pos, cx)));
        }
    }
    let named = |name, id: &str| crate::hud::name_or_id(name, id, game);
    let name = match (meeting, goal) {
        (Meeting::Enter(Some(map)), _) => named(game.maps[map].settings.name, game.maps.key(map)),
        (_, Goal::Event(event)) => named(game.events[event].name, game.events.key(event)),
        (_, Goal::Vehicle(vehicle)) => {
            named(game.vehicles[vehicle].name, game.vehicles.key(vehicle))
        }
        (_, Goal::Cell(Pos { x, y })) => format!("{x},{y}"),
    };
    let key = match meeting {
        Meeting::Talk => "explore.talk",
        Meeting::Open => "explore.open",
        Meeting::Read => "explore.read",
        Meeting::Examine => "explore.examine",
        Meeting::Fight => "explore.fight",
        Meeting::Board => "explore.board",
        Meeting::Enter(_) => "explore.enter",
        Meeting::WalkTo => "explore.walk",
    };
    Some((look.phrase(key, &[("name", &name)]), distance(pos, cx)))
}

/// How far a cell is from the hero's, in words.
pub(super) fn distance(pos: Pos, cx: &Context) -> String {
    let (look, here) = (&cx.look, cx.world().field().hero().pos);
    if pos == here {
        return look.word("dungeon.underfoot");
    }
    let leg = |steps: i32, back: Dir, on: Dir| {
        let direction = compass(if steps < 0 { back } else { on }, cx);
        (steps != 0).then(|| {
            look.phrase("explore.distance", &[("count", &steps.abs()), ("direction", &direction)])
        })
    };
    let legs =
        [leg(pos.y - here.y, Dir::Up, Dir::Down), leg(pos.x - here.x, Dir::Left, Dir::Right)];
    legs.into_iter().flatten().collect::<Vec<_>>().join(&look.word("text.comma"))
}
