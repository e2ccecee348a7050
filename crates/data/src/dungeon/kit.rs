//! Lists what one floor must hold, and lays it out for scripts to name.

use super::{DungeonTheme, Lattice, Piece, Plan, Purpose, Recipe, Style};
use crate::map::Role;
use crate::script::compile::{File, Token};
use crate::script::outline::Line;
use crate::tiles::{Layout, Tile};
use crate::variable::{Access, Variable};
use crate::{Area, Diagnostic, Id, Loader, Mark, Pos, Spot, Table, Type, limits};

/// The crossings along each side of a floor whose size is not given.
const USUAL_CROSSINGS: i32 = 11;

/// The game's tiles, its themes and its tile size.
pub(super) type Looks<'a> = (&'a Table<Tile>, &'a Table<DungeonTheme>, i32);

/// The pieces so far, and where the next one goes.
struct Kit<'a> {
    loader: &'a Loader,
    map: &'a str,
    spot: &'a Spot,
    pieces: Vec<Piece>,
    marks: Vec<Mark>,
    next: Pos,
}

impl Kit<'_> {
    const WIDTH: i32 = 7;

    /// Adds a piece of one cell, and a place of the same name.
    fn add(&mut self, key: String, purpose: Purpose, role: Option<Role>) {
        let variable = |name, kind| {
            self.loader.variable(
                &format!("{}.{key}.{name}", self.map),
                kind,
                Access::Both,
                self.spot,
            )
        };
        let opens =
            matches!(purpose, Purpose::Chest | Purpose::Key(_) | Purpose::Lock(_) | Purpose::Door);
        let opened = match opens.then(|| variable("opened", Type::Flag)) {
            Some(Some(Variable::Flag(flag))) => Some(flag),
            _ => None,
        };
        let roll = match (purpose == Purpose::Chest).then(|| variable("roll", Type::Number)) {
            Some(Some(Variable::Number(number))) => Some(number),
            _ => None,
        };
        let area = Area::cell(self.next);
        self.marks.push(Mark {
            name: key.clone(),
            area,
            facing: None,
            script: None,
            spot: self.spot.clone(),
        });
        self.pieces.push(Piece { key, area, purpose, role, opened, roll });
        self.next = if self.next.x + 1 < Self::WIDTH {
            Pos::new(self.next.x + 1, self.next.y)
        } else {
            Pos::new(0, self.next.y + 1)
        };
    }

    /// Finds a place for each of the author's events that is to be met, and is in no room.
    fn add_events(&mut self, file: &File, recipe: &Recipe) {
        for (keyword, line, mut words) in file
            .lines_of(self.loader, &["event", "chest", "sign", "door", "gate", "enemy", "place"])
        {
            let Some((name, spot)) = words.new_name("a name") else { continue };
            let in_room = recipe
                .rooms
                .iter()
                .flat_map(|room| &room.marks)
                .any(|mark| crate::map::map_key(&mark.name) == name);
            let has = |wanted: &[&str]| is_among(&line.children, wanted);
            if words.eat("at") {
                if matches!(words.peek(), Some(Token::Whole(_))) {
                    let help = "leave out `at` to have it put anywhere, or draw a `room` with a mark for it";
                    words.fail::<()>("a generated floor has no fixed cells", help);
                }
            } else if self.pieces.iter().any(|piece| piece.key == name && piece.role.is_none())
                || in_room
            {
            } else if self.pieces.iter().any(|piece| piece.key == name) {
                let problem = Diagnostic::error(
                    "bad-dungeon",
                    &spot,
                    format!("the generator makes an event called `{name}`"),
                );
                self.loader.report(problem.help("give yours another name"));
            } else if self.pieces.len() > 4 * limits::FLOOR_PIECES as usize {
                let message = format!("a floor is limited to {} things", 4 * limits::FLOOR_PIECES);
                return self.loader.report(
                    Diagnostic::error("limit", &spot, message).help("move some to another floor"),
                );
            } else if keyword == "enemy" {
                self.add(name, Purpose::Roamer, None);
            } else if keyword != "event"
                || has(&["sprite", "solid", "on talk"])
                || has(&["on step", "on touch"]) && leads_away(line)
            {
                self.add(name, Purpose::Fixture, None);
            } else if has(&["on step", "on touch"]) {
                self.add(name, Purpose::Roamer, None);
            }
        }
    }
}

/// Whether an event sends the party elsewhere, and so would shut a corridor as a wall does.
fn leads_away(line: &Line) -> bool {
    line.keyword() == "go" || line.children.iter().any(leads_away)
}

/// Whether one of an event's lines, or of its variants', starts with any of `wanted`.
fn is_among(lines: &[Line], wanted: &[&str]) -> bool {
    lines.iter().any(|line| {
        let text = crate::plain_id(line.text).to_lowercase();
        let starts = |phrase: &&str| {
            phrase.split(' ').eq(text.split_whitespace().take(phrase.split(' ').count()))
        };
        wanted.iter().any(starts) || line.keyword() == "when" && is_among(&line.children, wanted)
    })
}

/// The plan of the map `key`, and its kit.
pub(super) fn assemble(
    loader: &Loader,
    (tiles, themes, tile_size): Looks,
    key: &str,
    file: &File,
    recipe: &Recipe,
    depth: u32,
) -> Option<(Plan, Layout)> {
    let view = file
        .lines_of(loader, &["first"])
        .last()
        .map(|(_, _, mut words)| words.eat("person").then(|| words.eat_id()).flatten());
    let theme: Id<DungeonTheme> =
        recipe.theme.or(view.flatten()).or_else(|| loader.find("brick", &recipe.spot))?;
    // A theme whose tiles are missing has been reported.
    let overhead = &themes.get(theme).filter(|_| !tiles.is_empty())?.overhead;
    let has_exit = file.lines_of(loader, &["dungeon"]).next().is_some();

    let mut kit = Kit {
        loader,
        map: key,
        spot: &recipe.spot,
        pieces: Vec::new(),
        marks: Vec::new(),
        next: Pos::default(),
    };
    kit.add("stairs_up".into(), Purpose::StairsUp, (depth > 1 || has_exit).then_some(Role::Door));
    kit.add("start".into(), Purpose::Start, None);
    if depth < recipe.floors || recipe.beyond.is_some() {
        kit.add("stairs_down".into(), Purpose::StairsDown, Some(Role::Door));
        kit.add("end".into(), Purpose::End, None);
    }
    for nth in 0..recipe.locks.len() {
        kit.add(format!("lock_{}", nth + 1), Purpose::Lock(nth), Some(Role::Lock));
        kit.add(format!("key_{}", nth + 1), Purpose::Key(nth), Some(Role::Chest));
    }
    for nth in 1..=recipe.chests {
        kit.add(format!("chest_{nth}"), Purpose::Chest, Some(Role::Chest));
    }
    kit.add_events(file, recipe);

    let rooms: Vec<Area> = recipe.rooms.iter().map(|room| room.area).collect();
    let nooks = kit.pieces.iter().filter(|piece| piece.purpose.takes_nook()).count();
    let lattice = choose_lattice(loader, recipe, view.is_some(), &rooms, nooks)?;
    let (columns, rows) = lattice.crossings();
    let usual_doors = if recipe.style == Style::Rooms { (columns * rows / 16).min(100) } else { 0 };
    for nth in 1..=recipe.doors.unwrap_or(usual_doors as usize) {
        kit.add(format!("door_{nth}"), Purpose::Door, Some(Role::Gate));
    }

    let Kit { mut pieces, mut marks, next, .. } = kit;
    let (mut extras, mut bottom) = (Vec::new(), next.y + 1);
    for drawing in &recipe.rooms {
        let room = drawing.build(loader, tiles, overhead, &mut extras)?;
        let lowered =
            |area: Area| Area { corner: Pos::new(area.corner.x, area.corner.y + bottom), ..area };
        for mark in &drawing.marks {
            if let Some(first) = marks.iter().find(|other| other.name == mark.name) {
                loader.report_twice(&mark.name, &mark.spot, &first.spot);
            }
            marks.push(Mark { area: lowered(mark.area), ..mark.clone() });
        }
        let (key, area) =
            (format!("room {} {:08x}", drawing.name, drawing.hash), lowered(drawing.area));
        pieces.push(Piece {
            key,
            area,
            purpose: Purpose::Room(room),
            role: None,
            opened: None,
            roll: None,
        });
        bottom += area.height;
    }
    // Under the floor's own cells, so that no cell is both.
    let (width, height) = lattice.size;
    pieces.iter_mut().for_each(|piece| piece.area.corner.y += height);
    marks.iter_mut().for_each(|mark| mark.area.corner.y += height);
    let blank = vec![super::FLOOR; (width * (height + bottom)) as usize];
    let layout = Layout { marks, ..overhead.lay(tiles, tile_size, (width, 1), &blank, &[]) };

    let shortcuts = recipe.shortcuts.unwrap_or(if recipe.style == Style::Rooms { 30 } else { 5 });
    let Recipe { style, seed, floors, .. } = *recipe;
    let plan = Plan { style, lattice, seed, depth, floors, theme, shortcuts, pieces, extras };
    if let Some((_, spot)) = recipe.locks.first().filter(|_| plan.goal().is_none()) {
        let problem = Diagnostic::error(
            "bad-dungeon",
            spot,
            format!("floor {depth} has nothing for a lock to guard"),
        );
        loader.report(
            problem.help(
                "add chests or a room with one way in, or move the lock under a `floor` line",
            ),
        );
        return None;
    }
    Some((plan, layout))
}

/// The size that was asked for, or else the usual one grown until everything fits.
fn choose_lattice(
    loader: &Loader,
    recipe: &Recipe,
    first_person: bool,
    rooms: &[Area],
    nooks: usize,
) -> Option<Lattice> {
    let pitch = Lattice::new((0, 0), first_person).pitch;
    let usual = |pitch| USUAL_CROSSINGS * pitch + 1;
    let (size, spot) =
        recipe.size.clone().unwrap_or(((usual(pitch.0), usual(pitch.1)), recipe.spot.clone()));
    let grown = |size: i32, by: i32| (size + by).min(limits::FLOOR_SIDE);
    let mut larger = (0..limits::FLOOR_SIDE)
        .map(|by| Lattice::new((grown(size.0, by), grown(size.1, by)), first_person));
    let found = larger.find(|lattice| lattice.holds(rooms, nooks));
    if found.is_some_and(|found| found.size == size || recipe.size.is_none()) {
        return found;
    }
    let message = format!(
        "a floor of {},{} is too small for its stairs, chests, keys and people ({nooks}) and its rooms ({})",
        size.0,
        size.1,
        rooms.len()
    );
    let help = match found {
        Some(Lattice { size: (width, height), .. }) => {
            format!("write `size {width},{height}`, or leave the size out")
        }
        None => "spread them over more floors".to_owned(),
    };
    loader.report(Diagnostic::error("bad-dungeon", &spot, message).help(help));
    None
}
