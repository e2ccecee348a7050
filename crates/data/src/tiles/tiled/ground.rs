//! What the classes and properties of tiles, layers and objects say about the ground.

use std::str::FromStr;

use yusha_gfx::Flip;

use super::element::Element;
use crate::{Cell, Diagnostic, Dir, Loader, plain_id};

/// What something adds to the cells that it lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ground {
    adds: Cell,
    /// Kept apart from the sides in `adds`, so that switching it off leaves those closed.
    solid: bool,
    /// Whether it first wipes out what the layers beneath said.
    bridge: bool,
    /// Whether it alone says who may pass. Bushes, ladders and the like beneath it still count.
    decides: bool,
    pub above: bool,
}

impl Ground {
    pub fn closing(closed: u8) -> Self {
        Self { adds: Cell { closed, ..Cell::default() }, ..Self::default() }
    }

    /// Whether all that it adds is to close every side.
    pub fn is_wall(self) -> bool {
        self.cell() == Self::closing(Cell::SOLID).adds
    }

    fn cell(self) -> Cell {
        Cell { closed: if self.solid { Cell::SOLID } else { self.adds.closed }, ..self.adds }
    }

    /// Whether it says anything about walking.
    pub fn matters(self) -> bool {
        self.bridge || self.decides || self.cell() != Cell::default()
    }

    /// What a class or a property of this name switches on or off, if it is one of ours.
    fn switch(&mut self, name: &str) -> Option<&mut bool> {
        let adds = &mut self.adds;
        match name {
            "solid" | "collides" | "collision" | "collisions" => Some(&mut self.solid),
            "bridge" => Some(&mut self.bridge),
            "decides" => Some(&mut self.decides),
            "above" => Some(&mut self.above),
            "counter" => Some(&mut adds.counter),
            "bush" => Some(&mut adds.bush),
            "ladder" => Some(&mut adds.ladder),
            "boat" => Some(&mut adds.boat),
            "ship" => Some(&mut adds.ship),
            "no_landing" => Some(&mut adds.no_landing),
            _ => None,
        }
    }

    /// This, and what a layer's name says: "Collision", "Above player".
    pub fn with_layer_name(mut self, name: &str) -> Self {
        let name = plain_id(name).to_lowercase();
        match name.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()) {
            Some("collision" | "collisions" | "solid") => self.solid = true,
            Some("above" | "over" | "overhead") => self.above = true,
            _ => {}
        }
        self
    }

    /// This, overruled by an element's class and properties.
    pub fn with(mut self, loader: &Loader, element: &Element) -> Self {
        if let Some(flag) = self.switch(&element.class().unwrap_or_default().to_lowercase()) {
            *flag = true;
        }
        for property in element.all("property") {
            let name = property.get("name").unwrap_or_default().to_lowercase();
            let value = plain_id(property.value().trim()).to_lowercase();
            let expected = self.set(&name, &value).err();
            // Only a warning, as another program's property may have the same name.
            if let Some(expected) = expected {
                let message = format!("property `{name}` is ignored, as it is not {expected}");
                let problem = Diagnostic::warning("bad-property", &property.spot, message);
                loader
                    .report(problem.help("correct its value, or rename it if it is not for Yusha"));
            }
        }
        self
    }

    /// The error says what the value should have been.
    fn set(&mut self, name: &str, value: &str) -> Result<(), &'static str> {
        fn number<T: FromStr>(value: &str, expected: &'static str) -> Result<T, &'static str> {
            value.parse().map_err(|_| expected)
        }
        let side = |word: &str| {
            let found = Dir::STRAIGHT.into_iter().find(|dir| dir.word() == word);
            found.ok_or("down, left, right or up")
        };
        match name {
            "closed" => {
                let mut words = value.split([',', ' ']).filter(|word| !word.is_empty());
                self.adds.closed = words
                    .try_fold(0, |bits, word| side(word).map(|side| bits | 1 << side as u8))?;
            }
            _ if value.is_empty() => {}
            "region" => self.adds.region = number(value, "a number from 0 to 255")?,
            "tag" => self.adds.tag = number(value, "a number from 0 to 255")?,
            "damage" => self.adds.damage = number(value, "a number from 0 to 65535")?,
            "ledge" => self.adds.ledge = Some(side(value)?),
            _ => match (self.switch(name), value) {
                (None, _) => {}
                (Some(flag), "true" | "1" | "yes") => *flag = true,
                (Some(flag), "false" | "0" | "no") => *flag = false,
                _ => return Err("true or false"),
            },
        }
        Ok(())
    }

    /// The same for a tile that is flipped.
    pub fn flipped(mut self, flip: Flip) -> Self {
        let turn = |dir: Dir| {
            let (x, y) = dir.delta();
            let (x, y) = if flip.diagonal { (y, x) } else { (x, y) };
            let sign = |flipped: bool| if flipped { -1 } else { 1 };
            Dir::from_delta(x * sign(flip.horizontal), y * sign(flip.vertical)).unwrap_or(dir)
        };
        let closed = Dir::STRAIGHT.into_iter().filter(|&side| self.adds.closes(side));
        self.adds.closed = closed.fold(0, |bits, side| bits | 1 << turn(side) as u8);
        self.adds.ledge = self.adds.ledge.map(turn);
        self
    }

    pub fn lay_on(self, cell: &mut Cell) {
        let own = self.cell();
        let was = match (self.bridge, self.decides) {
            (true, _) => Cell { region: cell.region, ..Cell::default() },
            (_, true) => Cell {
                closed: 0,
                ledge: None,
                boat: false,
                ship: false,
                no_landing: false,
                ..*cell
            },
            _ => *cell,
        };
        let topmost = |own: u8, was: u8| if own > 0 { own } else { was };
        let solid = own.counter || own.boat || own.ship;
        *cell = Cell {
            closed: if solid && !self.bridge && !self.decides {
                Cell::SOLID
            } else {
                was.closed | own.closed
            },
            ledge: own.ledge.or(was.ledge),
            counter: was.counter || own.counter,
            bush: was.bush || own.bush,
            ladder: was.ladder || own.ladder,
            // A rock in the sea stops ships too.
            boat: own.boat || was.boat && !own.is_solid(),
            ship: own.ship || was.ship && !own.is_solid(),
            no_landing: was.no_landing || own.no_landing,
            region: topmost(own.region, was.region),
            tag: topmost(own.tag, was.tag),
            damage: was.damage.max(own.damage),
        };
    }
}
