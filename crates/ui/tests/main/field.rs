//! The map view, by the pixels that it draws.

use yusha_data::files::{Bundle, Layered};
use yusha_data::{Button, GameData};
use yusha_gfx::{Canvas, Color, Image, Rect};
use yusha_rules::{Buttons, Command, World};
use yusha_ui::field::FieldView;
use yusha_ui::{Look, Pen};

const GREEN: Color = Color::hex(0x008000);
const BLUE: Color = Color::hex(0x0000ff);
const RED: Color = Color::hex(0xff0000);
/// The middle of the screen, which is inside the hero while the camera is free.
const MIDDLE: (i32, i32) = (160, 120);

const BASE: &str = r##"
=== game.toml
id = "view"
title = "View"
start = "m"
=== data/things.toml
[heroes.rin]
sprite = "dummy"
[tiles.lawn]
color = "#008000"
[tiles.weeds]
color = "#008000"
bush = true
[tiles.roof]
color = "#0000ff"
above = true
"##;

/// A sheet of solid 16x24 frames. Red is 200 plus the column, and green the row.
fn dummy() -> Image {
    Image::from_fn(48, 96, |x, y| Color::rgb(200 + (x / 16) as u8, (y / 24) as u8, 0))
}

/// A lawn with the hero's start, and other letters, at some cells.
fn lawn(width: usize, height: usize, letters: &[(usize, usize, char)]) -> String {
    let letter = |x, y| letters.iter().find(|l| (l.0, l.1) == (x, y)).map_or('.', |l| l.2);
    let rows: String =
        (0..height).flat_map(|y| (0..width).map(move |x| letter(x, y)).chain(['\n'])).collect();
    format!("ground lawn\n[legend]\nS = @start\nw = weeds\nR = roof\n[layer]\n{rows}")
}

struct Game {
    world: World,
    view: FieldView,
    look: Look,
}

impl Game {
    fn new(map: &str, script: &str) -> Self {
        Self::of(&format!("=== maps/m.map\n{map}\n=== maps/m.yusha\n{script}"))
    }

    fn of(files: &str) -> Self {
        let own = Bundle::from_text(&format!("{BASE}\n{files}"))
            .with("art/characters/dummy.png", dummy().to_png())
            .with("art/characters/block.png", Image::filled(16, 22, BLUE).to_png())
            .with("art/pictures/red.png", Image::filled(20, 10, RED).to_png())
            .with(
                "art/pictures/stripes.png",
                Image::from_fn(64, 8, |x, _| Color::rgb(x as u8, 0, 99)).to_png(),
            );
        let loaded = GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) });
        let game = loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()));
        let mut events = Vec::new();
        let world = World::new(game.clone(), 1, &mut events);
        let mut view = FieldView::new(&world);
        events.iter().for_each(|event| view.observe(event, &world));
        Self { world, view, look: Look::new(game, None) }
    }

    /// A wide lawn on which a script runs as the game begins.
    fn running(script: &str) -> Self {
        let lines: String = script.lines().map(|line| format!("  {line}\n")).collect();
        Self::new(&lawn(60, 40, &[(30, 20, 'S')]), &format!("on enter\n{lines}"))
    }

    fn hold(&mut self, buttons: impl Into<Buttons>, ticks: u32) -> &mut Self {
        let (tick, mut events) = (Command::Tick(buttons.into()), Vec::new());
        for _ in 0..ticks {
            self.world.apply(&tick, &mut events).unwrap();
            events.drain(..).for_each(|event| self.view.observe(&event, &self.world));
            self.view.tick(&self.world);
        }
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(Buttons::NONE, ticks)
    }

    fn frame_at(&self, between: f32) -> Image {
        let (width, height) =
            (self.look.game.settings.screen_width, self.look.game.settings.screen_height);
        let mut canvas = Canvas::new(width, height);
        self.view.draw(&self.world, &mut Pen::new(&mut canvas, &self.look, 0, between));
        canvas.into_image()
    }

    fn frame(&self) -> Image {
        self.frame_at(1.0)
    }

    fn color(&self, (x, y): (i32, i32)) -> Color {
        self.frame().color_at(x, y)
    }

    fn corner(&self, between: f32) -> (i32, i32) {
        let view = self.view.view(&self.world, between);
        (view.x, view.y)
    }
}

/// The smallest rectangle that holds every pixel of some kind.
fn bounds(frame: &Image, wanted: impl Fn(Color) -> bool) -> Rect {
    let mask = |x, y| if wanted(frame.color_at(x, y)) { Color::WHITE } else { Color::CLEAR };
    Image::from_fn(frame.width(), frame.height(), mask).visible_bounds(frame.bounds())
}

fn hero(frame: &Image) -> Rect {
    bounds(frame, |color| (200..203).contains(&color.r) && color.b == 0)
}

#[test]
fn the_camera_moves_the_same_distance_on_every_frame() {
    for (buttons, step) in [
        (Buttons::from(Button::Right), (1, 0)),
        (Buttons::from(Button::Up) | Button::Dash, (0, -2)),
    ] {
        let mut game = Game::new(&lawn(60, 60, &[(15, 45, 'S')]), "");
        for _ in 0..100 {
            let before = game.corner(1.0);
            assert_eq!(game.hold(buttons, 1).corner(1.0), (before.0 + step.0, before.1 + step.1));
        }
    }
}

#[test]
fn at_other_refresh_rates_the_distance_varies_by_one_pixel_and_the_hero_not_at_all() {
    for (hertz, buttons) in [59.94, 75.0, 144.0].into_iter().flat_map(|hertz| {
        [(hertz, Button::Left.into()), (hertz, Buttons::from(Button::Left) | Button::Dash)]
    }) {
        let mut game = Game::new(&format!("{}\n", lawn(30, 20, &[(3, 10, 'S')])), "loops");
        let (mut ticks, mut places) = (0, Vec::new());
        // Long enough for 59.94 Hz to need two ticks in one frame, and to cross the seam.
        for frame in 3..1100 {
            let time = f64::from(frame) * 60.0 / hertz;
            game.hold(buttons, time as u32 - std::mem::replace(&mut ticks, time as u32));
            places.push(game.corner(time.fract() as f32).0);
            if frame % 97 == 0 {
                assert_eq!(hero(&game.frame_at(time.fract() as f32)), Rect::new(152, 104, 16, 24));
            }
        }
        let distances = places.windows(2).map(|pair| pair[0] - pair[1]);
        let (least, most) = (distances.clone().min().unwrap(), distances.max().unwrap());
        assert!(least >= 0 && most > 0 && most - least <= 1, "{least} to {most} at {hertz} Hz");
    }
}

#[test]
fn a_world_that_stands_still_is_not_interpolated() {
    let mut game = Game::new(&lawn(60, 40, &[(30, 20, 'S')]), "");
    game.hold(Button::Right, 5);
    assert_ne!(game.corner(0.0), game.corner(1.0));
    game.view.tick(&game.world);
    assert_eq!(game.corner(0.0), game.corner(1.0));
}

#[test]
fn a_walk_plays_step_stand_other_step_stand_and_settles() {
    let columns = |buttons: Buttons, ticks: u32| {
        let mut game = Game::new(&lawn(60, 40, &[(30, 20, 'S')]), "");
        let held = |tick| if tick < ticks { buttons } else { Buttons::NONE };
        let mut columns: Vec<u8> =
            (0..36).map(|tick| game.hold(held(tick), 1).color(MIDDLE).r - 200).collect();
        assert_eq!(game.color(MIDDLE).g, 2, "the row for facing right");
        columns.dedup();
        columns
    };
    assert_eq!(columns(Button::Right.into(), 1), [0, 1]);
    assert_eq!(columns(Button::Right.into(), 32), [0, 1, 2, 1]);
    assert_eq!(columns(Buttons::from(Button::Right) | Button::Dash, 32), [0, 1, 2, 1, 0, 1, 2, 1]);
}

#[test]
fn the_camera_stops_at_the_edge_and_centres_a_small_map() {
    assert_eq!(Game::new(&lawn(60, 40, &[(1, 38, 'S')]), "").corner(1.0), (0, 400));
    let frame = Game::new(&lawn(6, 5, &[(1, 1, 'S')]), "").frame();
    assert_eq!(bounds(&frame, |color| color != Color::BLACK), Rect::new(112, 80, 96, 80));
}

#[test]
fn a_small_looping_map_repeats_with_everyone_on_it() {
    let frame = Game::new(&lawn(6, 5, &[(0, 0, 'S'), (2, 2, 'R')]), "loops").frame();
    assert_eq!(frame.crop(Rect::new(0, 0, 224, 160)), frame.crop(Rect::new(96, 80, 224, 160)));
    assert_eq!(frame.color_at(MIDDLE.0 - 96, MIDDLE.1 + 80).r, 201);
}

#[test]
fn roofs_bushes_and_nearer_people_hide_the_hero() {
    let map = lawn(60, 40, &[(30, 20, 'S'), (31, 20, 'R'), (32, 20, 'w')]);
    let mut game =
        Game::new(&map, "event far at 30,19\n  sprite block\nevent near at 30,21\n  sprite block");
    assert_eq!(hero(&game.frame()), Rect::new(152, 104, 16, 18));
    assert_eq!(hero(&game.hold(Button::Right, 16).frame()), Rect::new(152, 104, 16, 8));
    assert_eq!(hero(&game.hold(Button::Right, 16).frame()), Rect::new(152, 104, 16, 19));
}

#[test]
fn a_jump_leaves_a_shadow_on_the_ground() {
    let mut game = Game::running("move hero jump");
    let highest = (0..20).map(|_| game.wait(1).frame()).min_by_key(|frame| hero(frame).y).unwrap();
    assert_eq!(hero(&highest).y, 96);
    assert!(highest.color_at(160, 126).g < GREEN.g);
}

#[test]
fn what_is_kept_drawn_equals_what_is_drawn_afresh() {
    let cell = |x: i32, y: i32| {
        ["~~~..", "~~.T.", ":::::", "..T..", ".\"\".."][(y / 2 % 5) as usize].as_bytes()
            [((x + y / 7) / 2 % 5) as usize] as char
    };
    let rows: String =
        (0..37).flat_map(|y| (0..45).map(move |x| cell(x, y)).chain(['\n'])).collect();
    let map = format!(
        "ground grass\n[legend]\n~ = water\nT = tree\n: = path\n\" = tall_grass\n[layer]\n{rows}"
    );
    let game = &mut Game::new(&map, "");
    let mut whole = Canvas::new(45 * 16, 37 * 16);
    FieldView::draw_whole_map(&game.world, &mut whole);
    let draw = |game: &Game, view: &FieldView, corner| {
        let mut canvas = Canvas::new(320, 240);
        view.draw_from(&game.world, corner, &mut Pen::new(&mut canvas, &game.look, 0, 0.0));
        canvas.into_image()
    };
    let corners =
        [(0, 0), (1, 0), (17, 15), (50, 33), (33, 50), (400, 352), (399, 340), (31, 200), (0, 0)];
    for (x, y) in corners {
        assert!(
            draw(game, &game.view, (x, y)) == whole.image().crop(Rect::new(x, y, 320, 240)),
            "at {x},{y}"
        );
    }
    let still = draw(game, &game.view, (0, 0));
    for (round, corner) in (1..).zip(corners) {
        let mut fresh = FieldView::new(&game.wait(13).world);
        (0..round * 13).for_each(|_| fresh.tick(&game.world));
        assert!(draw(game, &game.view, corner) == draw(game, &fresh, corner), "at {corner:?}");
    }
    assert!(draw(game, &game.view, (0, 0)) != still, "the water has moved");
}

#[test]
fn a_backdrop_follows_at_its_own_pace() {
    let rows = format!("{0}{1}\n{0}", format!("{}\n", ".".repeat(60)).repeat(20), "g".repeat(60));
    let mut game = Game::new(
        &format!("backdrop stripes follow 0.25\n[legend]\ng = lawn\n[layer]\n{rows}"),
        "",
    );
    let before = game.color((0, 0));
    assert_eq!(
        game.hold(Button::Right, 32).color((0, 0)),
        Color { r: (before.r + 8) % 64, ..before }
    );
}

#[test]
fn stock_art_grows_with_the_tiles() {
    let files = |screen: &str| {
        format!(
            "=== game.toml\nid = 'v'\ntitle = 'V'\n{screen}\n=== data/things.toml\n[heroes.rin]\nsprite = 'hero'\n=== maps/m.map\nground grass\n[legend]\n~ = water\nT = tree\nS = @start\n[layer]\n~~...\n~..T.\n..S.."
        )
    };
    let large = Game::of(&files("screen = { width = 960, height = 720, tile = 48 }")).frame();
    assert!(large == Game::of(&files("")).frame().enlarged(3));
}

#[test]
fn a_picture_moves_scales_turns_and_fades() {
    let red = |game: &mut Game, ticks| bounds(&game.wait(ticks).frame(), |color| color == RED);
    let game = &mut Game::running(
        "show picture red at 40,40 (centred)\nmove picture red to 100,40 scale 300 over 1\nmove picture red angle 90 over 1\nwait 1\nmove picture red opacity 50 over 0.1",
    );
    assert_eq!(red(game, 30), Rect::new(50, 30, 40, 20));
    assert_eq!(red(game, 120), Rect::new(85, 10, 30, 60));
    assert_eq!(game.wait(60).color((100, 40)), GREEN.mix(RED, 127));
}

#[test]
fn fades_tints_and_flashes_colour_the_screen() {
    let corner = (0, 0);
    assert_eq!(
        Game::running("fade out to white over 1").wait(30).color(corner),
        GREEN.mix(Color::WHITE, 128)
    );
    assert_eq!(
        Game::running("tint 50,-28,0 over 0.1").wait(30).color(corner),
        Color::rgb(50, 100, 0)
    );
    let mut game = Game::running("flash #ff0000 100% over 0.5");
    assert!(game.wait(1).color(corner).r > 240);
    assert_eq!(game.wait(31).color(corner), GREEN);
}

#[test]
fn a_shake_swings_both_ways_and_comes_to_rest() {
    let mut game = Game::running("shake 6 over 0.5");
    let places: Vec<i32> = (0..32).map(|_| hero(&game.wait(1).frame()).x - 152).collect();
    assert_eq!(
        (places.iter().min(), places.iter().max(), places.last()),
        (Some(&-5), Some(&5), Some(&0))
    );
}

#[test]
fn a_pan_glides_there_and_back() {
    let mut game = Game::running("pan right 5 over 1\nwait 0.5\npan back over 1");
    let start = game.corner(1.0).0;
    let places: Vec<i32> = (0..160).map(|_| game.wait(1).corner(1.0).0 - start).collect();
    assert_eq!((places[70], places[159]), (80, 0));
    assert!(places.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 3), "{places:?}");
}

#[test]
fn balloons_effects_texts_and_gauges_show_where_they_belong() {
    let extra = |game: &mut Game, ticks| {
        let (frame, plain) = (game.wait(ticks).frame(), Game::running("wait 1").frame());
        let changed =
            |x, y| if frame.color_at(x, y) == plain.color_at(x, y) { Color::CLEAR } else { RED };
        Image::from_fn(320, 240, changed).visible_bounds(frame.bounds())
    };
    for (line, room, lasts) in [
        ("balloon surprise on hero", Rect::new(152, 88, 16, 16), false),
        ("effect fire on hero", Rect::new(136, 92, 48, 48), false),
        ("show text score \"Hello\" at 300,10 (right)", Rect::new(260, 10, 40, 18), true),
        ("show gauge strain 1 of 2 width 80 at 8,40", Rect::new(8, 40, 80, 7), true),
    ] {
        let game = &mut Game::running(line);
        let shown = extra(game, 12);
        assert!(!shown.is_empty() && shown.intersect(room) == shown, "{line}: {shown:?}");
        assert_eq!(extra(game, 70).is_empty(), !lasts, "{line}");
    }
}

#[test]
fn weather_moves_and_stays_outdoors() {
    for kind in ["rain", "storm", "snow"] {
        let mut game = Game::running(&format!("weather {kind} 9 over 0.1"));
        assert!(game.wait(10).frame() != game.wait(5).frame(), "{kind}");
    }
    let mut game = Game::new(&lawn(30, 20, &[]), "indoors\non enter\n  weather storm 9 over 0.1");
    assert_eq!(game.wait(10).color((0, 0)), GREEN);
}
