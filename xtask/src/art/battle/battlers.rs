//! Poses one shared body into each hero's side-view sheet, as the file `motions` directs.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::shapes::numbers;
use crate::Result;
use crate::art::grids::Grids;
use crate::art::sprite::{CLEAR, Colour, Sprite};

/// The colours in which the shared sleeves and legs are drawn.
const CLOTH: &[Colour] = b"pqs";
/// Each hero, and what those colours become.
const HEROES: [(&str, &[Colour]); 6] = [
    ("hero", CLOTH),
    ("warrior", b"234"),
    ("mage", b"EFG"),
    ("cleric", b"345"),
    ("thief", b"123"),
    ("monk", b"CDI"),
];
const FRAME: i32 = 32;
const INK: Colour = b'0';
/// Marks the hand in an arm, and the place where a weapon or an item is held.
const GRIP: Colour = b'+';
const SKIN: Colour = b'U';

/// The sheet of each hero, by name.
pub fn sheets(folder: &Path) -> Result<Vec<(String, Sprite)>> {
    let grids = Grids::read(folder)?;
    let motions = fs::read_to_string(folder.join("motions"))?;
    let sheet = |(hero, cloth)| {
        let sheet = Figure { hero, cloth, grids: &grids }.sheet(&motions);
        Ok((format!("battlers/{hero}"), sheet.map_err(|error| format!("motions: {error}"))?))
    };
    HEROES.into_iter().map(sheet).collect()
}

struct Figure<'a> {
    hero: &'a str,
    cloth: &'a [Colour],
    grids: &'a Grids,
}

impl Figure<'_> {
    fn sheet(&self, motions: &str) -> Result<Sprite> {
        let mut sheet = Sprite::new(9 * FRAME, 6 * FRAME);
        let mut poses = BTreeMap::new();
        let mut motion = 0;
        for line in motions.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["pose", name, ref parts @ ..] => {
                    poses.insert(name, self.pose(parts)?);
                }
                ["motion", title, first, second, third] => {
                    for (frame, name) in (0..).zip([first, second, third]) {
                        let pose = poses.get(name).ok_or_else(|| format!("no pose `{name}`"))?;
                        let pose = if title == "escape" { turned_away(pose) } else { pose.clone() };
                        sheet.put(&pose, (motion / 6 * 3 + frame) * FRAME, motion % 6 * FRAME);
                    }
                    motion += 1;
                }
                _ => return Err(format!("`{line}` is neither a pose nor a motion").into()),
            }
        }
        Ok(sheet)
    }

    /// Each layer gets an outline of its own, which keeps an arm apart from the chest behind it.
    fn pose(&self, words: &[&str]) -> Result<Sprite> {
        let &[legs, lean, face, arm, held, extra] = words else {
            return Err(format!("`{}` should be six words", words.join(" ")).into());
        };
        let [x, y] = numbers(lean)?.map(|by| by as i32);
        let mut body = self.layer("legs", legs, 0, 0)?;
        body.put(&self.layer("torso", "side", x, y)?, 0, 0);
        let mut head = self.layer("head", "side", x, y)?;
        head.put(&self.layer("face", face, x, y)?, 0, 0);
        let arm = self.layer("arm", arm, x, y)?;
        let (hand, handle) = (grip(&arm), grip(&self.part("held", held)?));
        let held = self.layer("held", held, hand.0 - handle.0, hand.1 - handle.1)?;

        let mut pose = self.layer("extra", extra, 0, 0)?;
        for layer in [body, head, held, arm] {
            pose.put(&layer.swapped(&[GRIP], &[SKIN]).outlined(INK), 0, 0);
        }
        Ok(if legs == "lying" { laid_down(&pose) } else { pose })
    }

    fn layer(&self, kind: &str, name: &str, x: i32, y: i32) -> Result<Sprite> {
        Ok(self.part(kind, name)?.crop(-x, -y, FRAME, FRAME))
    }

    /// The hero's own version of a part, or else the shared one.
    fn part(&self, kind: &str, name: &str) -> Result<Sprite> {
        let shared = if name == "-" { "nothing".to_owned() } else { format!("{kind}_{name}") };
        match self.grids.get(&format!("{}_{shared}", self.hero)) {
            Ok(own) => Ok(own.clone()),
            Err(_) => Ok(self.grids.get(&shared)?.swapped(CLOTH, self.cloth)),
        }
    }
}

fn grip(part: &Sprite) -> (i32, i32) {
    part.points().find(|&(x, y)| part.get(x, y) == GRIP).unwrap_or_default()
}

/// A figure stands right of the middle to leave room for its weapon, and stays there as it turns.
fn turned_away(pose: &Sprite) -> Sprite {
    pose.mirrored().crop(-7, 0, FRAME, FRAME)
}

/// Turns a figure onto its back and lets it sink to the floor.
fn laid_down(pose: &Sprite) -> Sprite {
    let turned = Sprite::from_fn(FRAME, FRAME, |x, y| pose.get(y, FRAME - 1 - x));
    let lowest = turned.points().filter(|&(x, y)| turned.get(x, y) != CLEAR).last();
    turned.crop(0, lowest.map_or(0, |(_, y)| y + 1 - FRAME), FRAME, FRAME)
}
