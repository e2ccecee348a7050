//! What lies over the map between screens: the name of the place, word of an autosave, and a script's timer.

use yusha_data::field::Privilege;
use yusha_data::language::id_as_name;
use yusha_data::script::Text;
use yusha_data::{GameData, Id, Palette};
use yusha_gfx::Rect;
use yusha_rules::stage::Content;
use yusha_rules::{Line, World};

use crate::{Context, GAP, MARGIN, Pen};

/// Ticks after arriving at which the place's name slides in, and at which it has gone again.
const BANNER: (u64, u64) = (14, 190);
/// Ticks that it takes to slide.
const SLIDE: u64 = 14;
/// Ticks for which an autosave is told of.
const AUTOSAVE_SHOWN: u64 = 90;
/// Seconds below which the timer turns red.
const URGENT: u32 = 10;

/// The name that players see or, failing that, the id made readable.
pub fn name_or_id(name: Option<Id<Text>>, id: &str, game: &GameData) -> String {
    name.map_or_else(|| game.gloss(&id_as_name(id)), |name| Line::from(name).plain(game))
}

/// What the map that the hero is on is called.
pub fn place_name(cx: &Context) -> String {
    let world = cx.world();
    let (game, map) = (cx.game(), world.map());
    let name = name_or_id(map.settings.name, game.maps.key(world.field().map), game);
    match map.plan.as_ref().filter(|plan| plan.floors > 1 && map.settings.name.is_some()) {
        Some(plan) => cx.look.phrase("dungeon.floor", &[("name", &name), ("depth", &plan.depth)]),
        None => name,
    }
}

fn seconds_left(world: &World) -> Option<u32> {
    world.timer().map(|ticks| ticks.div_ceil(60))
}

fn countdown(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The timer, and the texts and gauges that scripts have put on the screen, in words.
pub fn as_lines(cx: &Context) -> Vec<String> {
    let (look, game) = (&cx.look, cx.game());
    let overlays =
        cx.world().stage().overlays.iter().filter_map(|overlay| match &overlay.content {
            Content::Picture { .. } => None,
            Content::Text { line, .. } => Some(line.plain(game)),
            Content::Gauge { value, most, .. } => {
                let name = game.overlays.key(overlay.name).replace('_', " ");
                Some(
                    look.phrase(
                        "explore.gauge",
                        &[("name", &name), ("value", value), ("most", most)],
                    ),
                )
            }
        });
    let timer = seconds_left(cx.world())
        .map(|seconds| look.phrase("explore.timer", &[("time", &countdown(seconds))]));
    overlays.chain(timer).collect()
}

/// Draws the timer and, if no window is in its way, the banner.
pub fn draw(is_clear: bool, pen: &mut Pen, cx: &Context) {
    if let Some(arrived_at) = cx.arrived_at.filter(|_| is_clear) {
        draw_banner(cx.ticks - arrived_at, pen, cx);
    }
    if let Some((at, has_worked)) = cx.keeping.autosaved.filter(|_| is_clear) {
        draw_autosave(cx.ticks - at, has_worked, pen);
    }
    if let Some(seconds) = seconds_left(cx.world()) {
        let (look, text) = (&cx.look, countdown(seconds));
        let width = look.window_width(look.width(&text));
        let top = match cx.world().map().settings.first_person {
            Some(_) => crate::automap::corner_window(look).bottom() + 2,
            None => MARGIN,
        };
        let window = Rect::new(look.desk().right() - width, top, width, look.line + 8);
        pen.window(window);
        pen.center(
            &text,
            window,
            if seconds <= URGENT { look.palette.red } else { look.palette.text },
        );
    }
}

/// Says in a corner that the game has saved by itself or, for longer, that it could not.
fn draw_autosave(age: u64, has_worked: bool, pen: &mut Pen) {
    let (look, colors) = (pen.look, Palette::ON_DARK);
    let (key, color, ticks) = match has_worked {
        true => ("slots.autosaved", colors.text, AUTOSAVE_SHOWN),
        false => ("slots.not_autosaved", colors.red, 4 * AUTOSAVE_SHOWN),
    };
    if age < ticks {
        let (words, desk) = (look.word(key), look.desk());
        pen.outlined(
            &words,
            desk.right() - look.width(&words),
            desk.bottom() - look.line,
            color,
            1,
        );
    }
}

fn draw_banner(age: u64, pen: &mut Pen, cx: &Context) {
    let shown = age.saturating_sub(BANNER.0).min(BANNER.1.saturating_sub(age)).min(SLIDE) as i32;
    if shown == 0
        || !cx.world().allows(Privilege::Banners)
        || cx.world().map().settings.name.is_none()
    {
        return;
    }
    let (look, name) = (&cx.look, place_name(cx));
    let (width, height) =
        (look.window_width(look.width(&name) + 2 * GAP).min(look.desk().w), look.line + 10);
    // Slowing as it arrives.
    let hidden = (SLIDE as i32 - shown).pow(2) * (height + MARGIN) / (SLIDE as i32).pow(2);
    let window = Rect::new(MARGIN, MARGIN - hidden, width, height);
    pen.window(window);
    pen.center(&name, window.inset(MARGIN, 0), look.palette.text);
}
