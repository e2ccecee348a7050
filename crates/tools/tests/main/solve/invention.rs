//! Makes up small games of keys, doors, flags, counters, shops, ledges, people in the way, timers,
//! parallel scripts and vehicles.

use yusha_rules::{Rng, Roll};

use super::Folder;

const SIZE: (usize, usize) = (4, 3);

struct Inventor {
    dice: Rng,
    /// The cells of each map that can be stood on, and those that have nothing on them yet.
    open: [Vec<String>; 2],
    free: [Vec<String>; 2],
    named: usize,
}

pub fn invent(seed: u64) -> Folder {
    let mut inventor = Inventor {
        dice: Rng::new(seed, 0),
        open: Default::default(),
        free: Default::default(),
        named: 0,
    };
    let grids = [0, 1].map(|map| inventor.grid(map));
    let mut events = [String::new(), String::new()];
    for (map, (_, water)) in grids.iter().enumerate().take(1) {
        events[map] += &water.first().map_or(String::new(), |at| format!("boat punt at {at}\n"));
    }
    for map in [0, 1] {
        let (at, to) = (inventor.take(map), inventor.place(1 - map));
        let lock = inventor.pick(&["", "", "", "", "", " needs key", " if f0", " if not f1"]);
        if let Some(at) = at.filter(|_| map == 0 || inventor.below(4) > 0) {
            events[map] += &format!("door out at {at} to {to}{lock}\n");
        }
    }
    let (map, condition) = (inventor.below(2), inventor.condition());
    let condition = inventor
        .pick(&["true", "not f0", "not has key or n >= 2", "gold >= 10", &condition, &condition])
        .to_owned();
    let at = inventor.take(map).unwrap_or_else(|| "0,0".into());
    events[map] += &format!("event goal at {at}\n  on step\n    if {condition}\n      ending\n");
    for _ in 0..3 + inventor.below(4) {
        let map = inventor.below(2);
        events[map] += &inventor.event(map).unwrap_or_default();
    }
    let late = format!("script late\n{}", inventor.block(1, None));
    let settings = format!(
        "[field]\nspeed = \"fastest\"\ndiagonal = {}\n[party]\nmax_gold = 30\nstack = 3\ngold = {}",
        inventor.below(8) == 0,
        inventor.pick(&[0, 10, 10, 20])
    );
    Folder::default()
        .map("a", &grids[0].0, &events[0])
        .map("b", &grids[1].0, &events[1])
        .file("scripts/late.yusha", &late)
        .settings(&settings)
}

impl Inventor {
    fn below(&mut self, count: usize) -> usize {
        self.dice.below(Roll::Script, count as u32) as usize
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())].clone()
    }

    /// A map's rows, and its cells of water.
    fn grid(&mut self, map: usize) -> (String, Vec<String>) {
        let (mut rows, mut water, has_river) =
            (Vec::new(), Vec::new(), map == 0 && self.below(5) == 0);
        for y in 0..SIZE.1 {
            let cell = |x| {
                let ground = match (x, y) {
                    (0, 0) => '.',
                    (2, _) if has_river => '~',
                    (_, 1) => self.pick(&['.', '.', '.', '.', '#', 'v']),
                    _ => {
                        if self.below(20) == 0 {
                            '#'
                        } else {
                            '.'
                        }
                    }
                };
                let at = format!("{x},{y}");
                water.extend((ground == '~').then(|| at.clone()));
                self.open[map].extend((ground == '.').then(|| at.clone()));
                self.free[map].extend((ground == '.' && (x, y) != (0, 0)).then_some(at));
                ground
            };
            rows.push((0..SIZE.0).map(cell).collect::<String>());
        }
        (rows.join(" "), water)
    }

    fn take(&mut self, map: usize) -> Option<String> {
        let nth = self.below(self.free[map].len());
        (!self.free[map].is_empty()).then(|| self.free[map].swap_remove(nth))
    }

    fn place(&mut self, map: usize) -> String {
        format!("{} {}", ["a", "b"][map], self.pick(&self.open[map].clone()))
    }

    fn condition(&mut self) -> String {
        let plain = [
            "f0",
            "f1",
            "not f0",
            "not f1",
            "has key",
            "has herb",
            "not has key",
            "n >= 2",
            "n = 1",
            "gold >= 10",
            "gold < 10",
        ];
        match self.below(5) {
            0 => {
                format!("{} {} {}", self.pick(&plain), self.pick(&["and", "or"]), self.pick(&plain))
            }
            _ => self.pick(&plain).into(),
        }
    }

    fn event(&mut self, map: usize) -> Option<String> {
        self.named += 1;
        let (name, at) = (format!("e{}", self.named), self.take(map)?);
        Some(match self.below(12) {
            0 | 1 => format!(
                "chest {name} at {at} with {}\n",
                self.pick(&["key", "key", "herb", "10 gold"])
            ),
            2 => format!("gate {name} at {at} needs key\n"),
            3 => format!("event {name} at {at} if {}\n  sprite man\n", self.condition()),
            4 => format!(
                "event {name} at {at}\n  sprite man\n  on talk\n    {}\n",
                self.pick(&["shop store", "inn 10"])
            ),
            5 => {
                let (wait, flag) =
                    (self.pick(&["", "    wait 5\n", "    wait 0.05\n"]), self.pick(&["f0", "f1"]));
                format!(
                    "event {name}\n  on parallel\n{wait}    if {}\n      set {flag}\n",
                    self.condition()
                )
            }
            6 => format!(
                "event {name} if ({}) and not my done\n  on auto\n    set my done\n{}",
                self.condition(),
                self.block(2, None)
            ),
            7 | 8 => format!("event {name} at {at}\n  on step\n{}", self.block(2, Some(false))),
            _ => {
                let first = format!(
                    "event {name} at {at}\n  sprite man\n  on talk\n{}",
                    self.block(2, Some(true))
                );
                match self.below(4) {
                    0 => format!("{first}  when {}\n    gone\n", self.condition()),
                    1 => format!(
                        "{first}  when {}\n    on talk\n{}",
                        self.condition(),
                        self.block(3, Some(true))
                    ),
                    _ => first,
                }
            }
        })
    }

    /// Some commands. `person` says whether `me` is one, and is `None` if they run wherever the hero is.
    fn block(&mut self, depth: usize, person: Option<bool>) -> String {
        (0..1 + self.below(2)).map(|_| self.command(depth, person)).collect()
    }

    fn command(&mut self, depth: usize, person: Option<bool>) -> String {
        let indent = "  ".repeat(depth);
        let head = match self.below(if depth < 4 { 20 } else { 14 }) {
            14 | 15 => format!("if {}", self.condition()),
            16 if person.is_some() => {
                self.named += 1;
                format!("once time{}", self.named)
            }
            17 => "if random(1, 3) = 2".into(),
            18 => {
                let (yes, no) = (self.block(depth + 2, person), self.block(depth + 2, person));
                return format!(
                    "{indent}ask\n{indent}  \"Yes\" if {}\n{yes}{indent}  \"No\"\n{no}",
                    self.condition()
                );
            }
            19 => format!(
                "battle dummy (can flee, can lose)\n{indent}if {}",
                self.pick(&["won", "lost", "fled"])
            ),
            simple => {
                let line = match simple {
                    0..=3 => format!(
                        "{} {}",
                        self.pick(&["set", "set", "clear", "toggle"]),
                        self.pick(&["f0", "f1"])
                    ),
                    4 => format!("if n < 3\n{indent}  add 1 to n"),
                    5 => format!("if not has {0}\n{indent}  give {0}", self.pick(&["key", "herb"])),
                    6 => format!("take {}", self.pick(&["key", "herb", "10 gold"])),
                    7 => {
                        let map = self.below(2);
                        format!("go {} (instant)", self.place(map))
                    }
                    8 => self
                        .pick(&[
                            "start timer 30 then late",
                            "start timer 30 then late",
                            "stop timer",
                        ])
                        .into(),
                    9 if person == Some(true) => {
                        self.pick(&["move me left", "move me down", "vanish me"]).into()
                    }
                    10 if person.is_some() => {
                        self.pick(&["move hero up", "move hero backward"]).into()
                    }
                    11 => self.pick(&["game over", "set n to 0", "stop"]).into(),
                    _ => "> Hello.".into(),
                };
                return format!("{indent}{line}\n");
            }
        };
        format!("{indent}{head}\n{}", self.block(depth + 1, person))
    }
}
