//! Colour puzzles: the switches of one map, and the pictures that its scripts show.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use yusha_data::map::{Map, Role, Trigger};
use yusha_data::script::{Content, Op, StageOp};
use yusha_data::{Art, Diagnostic, GameData, Id};
use yusha_gfx::{Canvas, Color, Image, Rect, Tone, Vision};

use super::{SOLE_CUE, finding};
use crate::check::colors::{confusion, distance};
use crate::check::{Subject, flow};

/// The pixels along a side of a picture that are compared, at most.
const SAMPLES: i32 = 48;
/// The different looks on one map that are compared with each other, at most.
const LOOKS: usize = 100;
/// Colours that are nearer than this are the same.
const SAME: f32 = 6.0;

/// The vision with which two pictures look alike, if one is the other in different colours.
pub(super) fn recoloured(one: &Image, other: &Image) -> Option<Vision> {
    let pairs = one.pixels().iter().zip(other.pixels());
    if one.bounds() != other.bounds() || pairs.clone().any(|(a, b)| (a >> 31) != (b >> 31)) {
        return None;
    }
    let mut counts = BTreeMap::<(u32, u32), u32>::new();
    pairs
        .filter(|(a, _)| *a >> 31 == 1)
        .for_each(|(&a, &b)| *counts.entry((a, b)).or_default() += 1);
    let colours: Vec<_> = counts
        .into_iter()
        .map(|((a, b), count)| (Color::from_pixel(a), Color::from_pixel(b), count))
        .collect();
    let changed: Vec<_> =
        colours.iter().copied().filter(|&(a, b, _)| distance(a, b) > SAME).collect();
    let vision = confusion(&changed, SOLE_CUE)?;
    // Where one of them is plain and the other is not, the other has a mark.
    let mut firsts = HashMap::new();
    let is_marked =
        colours.iter().flat_map(|&(a, b, _)| [((0, a), b), ((1, b), a)]).any(|(plain, marked)| {
            distance(vision.see(*firsts.entry(plain).or_insert(marked)), vision.see(marked))
                > SOLE_CUE
        });
    (!is_marked).then_some(vision)
}

/// A part of a picture under a tone. With no part, the whole.
type Look = (Id<Art>, Option<[i32; 4]>, [i32; 4]);

/// A look that is small enough to compare quickly.
fn thumbnail(game: &GameData, (art, part, [red, green, blue, gray]): Look) -> Image {
    let decoded = game.assets.decode(art).unwrap_or_else(|_| Image::filled(0, 0, Color::CLEAR));
    let part = part.map_or(decoded.bounds(), |[x, y, w, h]| Rect::new(x, y, w, h));
    let stride = (part.w.max(part.h) + SAMPLES - 1) / SAMPLES;
    let size = [part.w, part.h].map(|side| side / stride.max(1));
    let mut canvas = Canvas::from(Image::from_fn(size[0], size[1], |x, y| {
        decoded.color_at(part.x + x * stride, part.y + y * stride)
    }));
    canvas.tone(Tone { red: red as i16, green: green as i16, blue: blue as i16, gray: gray as u8 });
    canvas.into_image()
}

/// A look, what it is called, and its file and line.
type Shown<'a> = (Look, &'a str, (&'a str, u32));

/// How the things that can be worked on a map look. People are told by more than their clothes.
fn switches<'a>(game: &'a GameData, map: &Map) -> Vec<Shown<'a>> {
    let mut looks = Vec::new();
    for (_, event) in flow::events_of(game, map) {
        let is_met = |trigger| event.variants.iter().any(|variant| variant.on(trigger).is_some());
        let is_worked =
            event.role != Role::Chest && [Trigger::Talk, Trigger::Step].into_iter().any(is_met);
        for variant in event.variants.iter().filter(|variant| is_worked && !variant.gone) {
            let Some((id, sprite)) = variant
                .look
                .sprite
                .map(|id| (id, &game.sprites[id]))
                .filter(|(_, sprite)| sprite.object)
            else {
                continue;
            };
            let (Rect { x, y, w, h }, _) = sprite.frame(variant.facing, sprite.stand);
            looks.push((
                (sprite.art, Some([x, y, w, h]), [0; 4]),
                game.sprites.key(id),
                (&*event.file, variant.line.max(event.line)),
            ));
        }
    }
    looks
}

fn pictures<'a>(game: &'a GameData, map: &Map) -> Vec<Shown<'a>> {
    let mut looks = Vec::new();
    for script in flow::closure(
        game,
        flow::events_of(game, map).flat_map(|(_, event)| flow::scripts_of(event)),
    ) {
        let script = &game.scripts[script];
        for (op, &line) in script.ops.iter().zip(&script.lines) {
            if let Op::Stage(op) = op
                && let StageOp::Show { content: Content::Picture { art, .. }, pose, .. } = &**op
            {
                looks.push((
                    (*art, None, pose.tone.unwrap_or_default()),
                    game.assets.art.key(*art),
                    (&*script.file, line),
                ));
            }
        }
    }
    looks
}

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    let (game, mut found) = (&**subject.game, Vec::new());
    let (mut thumbnails, mut compared) = (HashMap::new(), BTreeSet::new());
    for mut shown in
        game.maps.iter().flat_map(|(_, map)| [switches(game, map), pictures(game, map)])
    {
        let mut seen = BTreeSet::new();
        shown.retain(|(look, ..)| seen.insert(*look));
        shown.truncate(LOOKS);
        let size = |(art, part, _): Look| part.map_or(game.assets.size(art), |[.., w, h]| (w, h));
        for (nth, &(look, name, (file, line))) in shown.iter().enumerate() {
            let rivals = shown[..nth].iter().filter(|(other, ..)| size(*other) == size(look));
            let confused = rivals
                .filter(|(other, ..)| compared.insert((look.min(*other), look.max(*other))))
                .find_map(|&(other, first, _)| {
                    for look in [look, other] {
                        thumbnails.entry(look).or_insert_with(|| thumbnail(game, look));
                    }
                    Some((first, recoloured(&thumbnails[&other], &thumbnails[&look])?))
                });
            if let Some((first, vision)) = confused {
                let spot = subject.index.line(file, line);
                let what = if first == name {
                    format!("two looks of `{name}` differ only in colour, and")
                } else {
                    format!("`{first}` and `{name}` differ only in colour, and")
                };
                found.push(finding(&spot, &what, vision, "give each a shape or a mark of its own"));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use yusha_gfx::{Color, Image};

    use crate::check::rig::{assert_with, event};

    fn orb(rgb: u32, is_marked: bool) -> Image {
        Image::from_fn(16, 16, |x, y| match (x - 8).pow(2) + (y - 8).pow(2) {
            0..=4 if is_marked => Color::BLACK,
            0..=36 => Color::hex(rgb),
            37..=49 => Color::hex(0x1b1528),
            _ => Color::CLEAR,
        })
    }

    #[track_caller]
    fn check_switches(one: Image, other: Image, expected: &[&str]) {
        let switch = |name: &str, x: i32| {
            format!("event {name} at {x},1\n  sprite {name}\n  on talk\n    > Click.\n")
        };
        let pictures = [("art/characters/left.png", one), ("art/characters/right.png", other)];
        assert_with(
            "confusable-colors",
            &(switch("left", 1) + &switch("right", 3)),
            &pictures,
            expected,
        );
    }

    #[test]
    fn switches_that_differ_only_in_red_and_green() {
        for (red, green) in
            [(0xd03030, 0x30a030), (0xff0000, 0x00ff00), (0xff0000, 0x008000), (0xd6503c, 0x5aa346)]
        {
            check_switches(
                orb(red, false),
                orb(green, false),
                &[":5 `left` and `right` differ only in colour"],
            );
        }
    }

    #[test]
    fn a_mark_or_colours_that_everyone_tells_apart_are_enough() {
        check_switches(orb(0xd03030, false), orb(0x30a030, true), &[]);
        check_switches(orb(0xd03030, false), orb(0x3050e0, false), &[]);
        check_switches(orb(0xffffff, false), orb(0x404040, false), &[]);
        check_switches(orb(0xd03030, false), orb(0xd03030, false), &[]);
    }

    #[test]
    fn pictures_that_one_map_shows() {
        let pictures = [
            ("art/pictures/ruby.png", orb(0xd03030, false)),
            ("art/pictures/jade.png", orb(0x30a030, false)),
        ];
        assert_with(
            "confusable-colors",
            &event("talk", "show picture ruby\nshow picture jade"),
            &pictures,
            &[":4 ruby.png"],
        );
    }
}
