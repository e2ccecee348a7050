//! The first-person view, the automap, and dungeons in text mode.

use std::sync::Arc;

use yusha_data::files::Bundle;
use yusha_data::map::Location;
use yusha_data::{Button, Dir, GameData, Pos};
use yusha_gfx::{Color, Image};
use yusha_rules::{Rng, Roll};
use yusha_ui::{Memory, Options};

use crate::player::{LANGUAGES, Player, load, load_bundle, transcript};

const MANIFEST: &str = "=== game.toml\nid = \"crawl\"\ntitle = \"Crawl\"\nstart = \"hall\"\n";

const HALL: &str = "
=== data/things.toml
[items.key]
key = true
[enemies.skeleton]
stats = { max_hp = 9 }
[troops.skeleton]
enemies = [\"skeleton\"]
=== maps/hall.map
ground stone_floor
[legend]
# = stone_wall
~ = water
B = brazier
D = stairs_down
S = @start facing up
[layer]
#######
###D###
###.###
##...##
#~~..B#
##...##
###S###
#######
=== maps/hall.yusha
name \"Hall\"
first person
gate bars at 3,2 needs key
chest box at 2,5 with key
door down at 3,1 to hall
event monk at 2,3
  sprite monk
  on talk
    Monk: Hush.
enemy guard at 4,3 with skeleton
  stand
";

fn standing(game: &Arc<GameData>, pos: Pos, facing: Dir) -> Player {
    let at = Some(Location { pos, facing: Some(facing), ..game.start });
    Player::with(game, Memory::default(), Options { at, ..Options::default() })
}

/// A map whose walls are red, floor green and ceiling blue, and whose `post` is white.
fn painted(rows: &str, events: &str, manifest: &str) -> Arc<GameData> {
    let theme = "[dungeon_themes.flat]\nwalls = [\"red\"]\nfloor = \"green\"\nceiling = \"blue\"\nfog = \"#000000\"";
    let files = format!(
        "{MANIFEST}{manifest}\n=== data/theme.toml\n{theme}\n=== maps/hall.map\n[legend]\n# = stone_wall\n. = stone_floor\n[layer]\n{rows}\n=== maps/hall.yusha\nfirst person flat\n{events}"
    );
    let paints = [
        ("dungeons/red", 0xff0000),
        ("dungeons/green", 0x00ff00),
        ("dungeons/blue", 0x0000ff),
        ("characters/post", 0xffffff),
    ];
    load_bundle(paints.into_iter().fold(Bundle::from_text(&files), |files, (name, rgb)| {
        files.with(&format!("art/{name}.png"), &*Image::filled(16, 16, Color::hex(rgb)).to_png())
    }))
}

/// How many pixels of a column are wall, from the horizon down. Below them must be floor.
fn wall_rows(frame: &Image, x: i32) -> usize {
    let below = (frame.height() / 2..frame.height()).map(|y| frame.color_at(x, y));
    below.take_while(|color| color.g == 0).count()
}

#[test]
fn walls_stand_where_a_line_of_sight_meets_them() {
    let mut rng = Rng::new(1, 0);
    let is_wall: Vec<Vec<bool>> =
        (0..20).map(|_| (0..20).map(|_| rng.chance(Roll::Floor, 35.0)).collect()).collect();
    let row = |row: &Vec<bool>| {
        row.iter().map(|&wall| if wall { '#' } else { '.' }).chain(['\n']).collect::<String>()
    };
    let game = painted(&is_wall.iter().map(row).collect::<String>(), "", "");
    let mut walls_seen = 0;
    for (x, y) in
        (7..13).flat_map(|x| (7..13).map(move |y| (x, y))).filter(|&(x, y)| !is_wall[y][x])
    {
        for facing in Dir::STRAIGHT {
            let frame = standing(&game, Pos::new(x as i32, y as i32), facing).frame();
            let [ahead, right] = [facing, facing.turned_right()]
                .map(|dir| (f64::from(dir.delta().0), f64::from(dir.delta().1)));
            for column in (3..320).step_by(13) {
                let slope = (f64::from(column) - 159.5) / 172.8;
                let is_met = |depth: &f64| {
                    let at = |from: usize, ahead: f64, right: f64| {
                        (from as f64 + ahead * (depth - 0.4) + right * slope * depth).round()
                            as usize
                    };
                    is_wall[at(y, ahead.1, right.1)][at(x, ahead.0, right.0)]
                };
                let rows = wall_rows(&frame, column) as f64;
                match (1..2500).map(|step| f64::from(step) / 500.0).find(is_met) {
                    Some(depth) => assert!(
                        (rows - (72.0 / depth).min(120.0)).abs() < 1.0,
                        "{x},{y} {facing:?} {column}"
                    ),
                    None => assert!(rows <= 15.0, "{x},{y} {facing:?} {column}"),
                }
                walls_seen += usize::from(rows > 15.0);
            }
        }
    }
    assert!(walls_seen > 1000);
}

/// How many pixels of the post show, and how bright they are.
fn post(frame: &Image) -> (usize, u8) {
    let below = (100..240).flat_map(|y| (0..320).map(move |x| frame.color_at(x, y)));
    let white: Vec<Color> =
        below.filter(|color| color.r > 0 && color.r == color.g && color.g == color.b).collect();
    (white.len(), white.first().map_or(0, |color| color.r))
}

#[test]
fn things_are_smaller_and_dimmer_far_off_and_hidden_behind_walls() {
    let game = painted("......\n.#....\n......", "event a at 0,0\n  sprite post", "");
    let seen = |x, y| post(&standing(&game, Pos::new(x, y), Dir::Left).frame());
    let row = [1, 2, 3, 4].map(|x| seen(x, 0));
    assert!(
        row.is_sorted_by(|near, far| near.0 > far.0 && near.1 > far.1) && row[3].0 > 0,
        "{row:?}"
    );
    assert_eq!(seen(3, 2).0, 0);
    assert!((1..row[2].0).contains(&seen(3, 1).0), "the corner hides a part");
}

#[test]
fn a_step_is_even_and_the_horizon_stays_level() {
    let game = painted("#\n.\n.\n.\n.", "", "");
    let mut player = standing(&game, Pos::new(0, 4), Dir::Up);
    for tick in 1..=48 {
        let frame = player.hold(Button::Up, 1).frame();
        let above = (0..120).rev().take_while(|&y| frame.color_at(160, y).b == 0).count();
        let expected = 72.0 / (3.9 - f64::from(tick) / 16.0);
        assert!(
            (wall_rows(&frame, 160) as f64 - expected).abs() < 1.0
                && above == wall_rows(&frame, 160),
            "{tick}"
        );
    }
}

#[test]
fn a_turn_sweeps_round_at_one_pace_and_ends_square() {
    let game = painted(".......\n.......\n.......", "event a at 3,0\n  sprite post", "");
    let mut player = standing(&game, Pos::new(3, 2), Dir::Up);
    let left_edge = |frame: &Image| (0..320).find(|&x| frame.color_at(x, 140).b > 0);
    let mut edges = vec![left_edge(&player.frame())];
    edges.extend((0..4).map(|_| left_edge(&player.hold(Button::Right, 1).frame())));
    assert!(
        edges.windows(2).all(|pair| (14..22).contains(&(pair[0].unwrap() - pair[1].unwrap()))),
        "{edges:?}"
    );
    let below_the_map = |frame: Image| frame.crop(yusha_gfx::Rect::new(0, 80, 320, 160));
    assert!(
        below_the_map(player.wait(11).frame())
            == below_the_map(standing(&game, Pos::new(3, 2), Dir::Right).frame())
    );
}

#[test]
fn a_setting_makes_steps_and_turns_instant() {
    let game = painted("#\n.\n.\n.", "place start at 0,3 facing up", "");
    let mut player = Player::with_settings(&game, "instant_steps = on");
    for button in [Button::Up, Button::Left] {
        let before = player.wait(20).frame();
        let at_once = player.hold(button, 1).frame();
        assert!(at_once != before && at_once == player.wait(20).frame());
    }
}

#[test]
fn the_mouse_steers() {
    let mut player = Player::start(&load(&format!("{MANIFEST}{HALL}")), "en");
    for point in [(160, 120), (160, 120), (310, 230), (20, 230), (160, 230), (20, 120)] {
        player.click(point).run(20);
    }
    assert_eq!(player.position(), Pos::new(3, 5));
    assert!(player.click((160, 120)).run(90).text().contains("key"));
}

#[test]
fn any_size_of_screen_is_filled() {
    for (width, height) in [(321, 241), (816, 624), (640, 240), (240, 400)] {
        let frame = standing(
            &painted("#\n.", "", &format!("[screen]\nwidth = {width}\nheight = {height}")),
            Pos::new(0, 1),
            Dir::Up,
        )
        .frame();
        assert_eq!(frame.coverage(), yusha_gfx::Coverage::Opaque, "{width}x{height}");
        assert!(
            frame.color_at(width / 2, height / 2).r > 200
                && frame.color_at(width / 2, height - 1).g > 200
        );
    }
}

#[test]
fn a_hall_and_its_chart() {
    let game = load(&format!("{MANIFEST}{HALL}"));
    Player::start(&game, "en").wait(200).screenshot("first_person");
    for language in LANGUAGES {
        let mut player = Player::start(&game, language);
        player.hold(Button::Up, 48).wait(2).press(Button::Cancel).wait(10);
        player.choose(if language == "en" { "Map" } else { "ちず" }).wait(10).screenshot("automap");
    }
}

#[test]
fn text_mode_tells_what_has_been_found_and_explores_the_rest() {
    let plan = "=== maps/hall.yusha\nname \"Pit\"\nfirst person\ngenerate maze\n  size 15,15\n  seed 3\n  floors 2";
    let game = load(&format!("{MANIFEST}{plan}"));
    let first = transcript(&game, "");
    assert!(
        first.contains("Pit B1") && first.contains("Open ways: ") && !first.contains("stairs down"),
        "{first}"
    );
    let all = transcript(&game, &format!("{}stairs down\n", "explore\n".repeat(80)));
    let last = all.rsplit("Pit B1").next().unwrap();
    assert!(
        !last.split("Pit B2").next().unwrap().contains("Explore further")
            && last.contains("Take the stairs up"),
        "{last}"
    );
}
