//! Rebuilds the README's pictures from a recording of the sample that `solve --play` makes.

mod film;

use std::sync::Arc;
use std::time::Duration;

use yusha_data::files::{Bundle, Layered};
use yusha_data::{Button, GameData};
use yusha_gfx::{Canvas, Image};
use yusha_rules::{Buttons, Recording};
use yusha_tools::solve;
use yusha_ui::{Memory, Options, Play};

use crate::{Result, repository};

const TICKS_A_FRAME: usize = 4;

/// What the player is at. A scene is found by that, so that it outlives changes to the sample.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Doing {
    Walking,
    Talking,
    Fighting,
}

/// A map, what is done there, the ticks of that which are left out, and the frames that are kept.
type Scene = (&'static str, Doing, usize, usize);

/// In the order of the story.
const FILM: [Scene; 5] = [
    ("village", Doing::Walking, 200, 40),
    ("cave", Doing::Fighting, 200, 60),
    ("world", Doing::Walking, 330, 30),
    ("vault_2", Doing::Walking, 60, 36),
    ("frostmere", Doing::Walking, 120, 30),
];
const STILLS: [Scene; 4] = [
    ("saffron", Doing::Walking, 260, 1),
    ("vault_2", Doing::Walking, 60, 1),
    ("sphinx_hall", Doing::Fighting, 420, 1),
    ("castle_hall", Doing::Walking, 200, 1),
];
const JAPANESE_STILL: Scene = ("frostmere", Doing::Talking, 100, 1);

fn doing(play: &Play) -> Option<Doing> {
    match play.screen_name() {
        _ if play.world().battle().is_some() => Some(Doing::Fighting),
        Some(_) => Some(Doing::Talking),
        None => play.world().field().hero().is_moving().then_some(Doing::Walking),
    }
}

fn screen(play: &Play) -> Image {
    let (width, height) = play.screen_size();
    let mut canvas = Canvas::new(width, height);
    play.draw(&mut canvas, 1.0);
    canvas.into_image()
}

fn start(game: &Arc<GameData>, options: Options) -> Play {
    Play::new(game.clone(), Box::new(Memory::default()), options)
}

fn shoot(
    game: &Arc<GameData>,
    recording: &Recording,
    language: &str,
    scenes: &[Scene],
) -> Result<Vec<Image>> {
    let (replay, language) = (Some(recording.clone()), Some(language.into()));
    let (mut play, mut frames) =
        (start(game, Options { replay, language, ..Options::default() }), Vec::new());
    for &(map, wanted, mut left_out, length) in scenes {
        while left_out > 0 {
            if !play.is_replaying() {
                return Err(format!("the play has too little of {wanted:?} on `{map}`").into());
            }
            play.tick(Buttons::NONE);
            let is_there = game.maps.key(play.world().field().map) == map;
            left_out -= usize::from(is_there && doing(&play) == Some(wanted));
        }
        for _ in 0..length {
            frames.push(screen(&play));
            (0..TICKS_A_FRAME).for_each(|_| play.tick(Buttons::NONE));
        }
    }
    Ok(frames)
}

/// The flight to the castle, which the play-through skips, flown to and fro with confirm held.
fn flight(game: &Arc<GameData>) -> Result<Vec<Image>> {
    let minigame = Some(game.minigames.find("flight").ok_or("the sample has no `flight`")?);
    let (mut play, mut frames) =
        (start(game, Options { minigame, ..Options::default() }), Vec::new());
    (0..30).for_each(|_| play.tick(Buttons::NONE));
    for tick in 0..620 {
        let way = if (tick + 20) / 40 % 2 == 0 { Button::Left } else { Button::Right };
        play.tick(if tick == 1 {
            Buttons::NONE
        } else {
            Buttons::from_iter([Button::Confirm, way])
        });
        frames.extend((tick >= 460 && tick % TICKS_A_FRAME == 0).then(|| screen(&play)));
    }
    Ok(frames)
}

fn sheet(stills: &[Image], columns: i32) -> Image {
    let (width, height) = (stills[0].width(), stills[0].height());
    Image::from_fn(width * columns, height * stills.len() as i32 / columns, |x, y| {
        stills[(y / height * columns + x / width) as usize].color_at(x % width, y % height)
    })
}

pub fn rebuild() -> Result {
    let [own, stock] = [yusha_stock::SAMPLE, yusha_stock::ASSETS].map(Bundle::new);
    let game = GameData::load(Layered { own, stock }).game.ok_or("the sample has errors")?;
    let options = solve::Options { budget: Duration::from_secs(600), play: Some(0) };
    let played = solve::solve(&game, &options, &|_| {}).play.filter(|play| play.finished);
    let recording = played.ok_or("the sample was not played through")?.recording();
    let write =
        |name: &str, bytes| std::fs::write(repository().join("docs/pictures").join(name), bytes);

    let mut title = start(&game, Options::default());
    (0..120).for_each(|_| title.tick(Buttons::NONE));
    let stills = [
        vec![screen(&title)],
        shoot(&game, &recording, "en", &STILLS)?,
        shoot(&game, &recording, "ja", &[JAPANESE_STILL])?,
    ];
    write("screens.png", sheet(&stills.concat(), 3).to_png())?;
    let frames = [shoot(&game, &recording, "en", &FILM)?, flight(&game)?].concat();
    Ok(write("play.png", film::encode(&frames, TICKS_A_FRAME as u16, 2)?)?)
}
