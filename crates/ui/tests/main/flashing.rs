//! Scripts strobe the screen, and the frames are held to WCAG 2.3.1.
//!
//! The meter here shares nothing with the engine's guard. It follows the standard's own figures
//! for each pixel, and does not ask that the pixels of an area flash in step.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use yusha_data::files::Bundle;
use yusha_data::map::locate;
use yusha_data::{Button, GameData};
use yusha_gfx::{Color, Image};
use yusha_ui::{Memory, Options, TICK};

use crate::player::{Player, elder, load_bundle, meadow};

/// Every second pixel each way of a 320×240 screen is measured.
const SIZE: (usize, usize) = (160, 120);
/// Ten degrees of the field of view: 341×256 of 1024×768.
const FIELD: (usize, usize) = (SIZE.0 / 3, SIZE.1 / 3);

/// A pixel's value, and whether it can be one end of a transition on its own account.
type Reading = (f64, bool);

/// The readings for general flashes and for red flashes.
fn readings(pixel: u32) -> [Reading; 2] {
    let [r, g, b] = [16, 8, 0].map(|shift| match f64::from(pixel >> shift & 255) / 255.0 {
        c if c <= 0.04045 => c / 12.92,
        c => ((c + 0.055) / 1.055).powf(2.4),
    });
    let luminance = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    [
        (luminance, luminance < 0.8),
        ((r - g - b).max(0.0) * 320.0, r > 0.0 && r / (r + g + b) >= 0.8),
    ]
}

#[derive(Clone)]
struct History {
    /// The lowest and the highest reading since the last transition.
    low: Reading,
    high: Reading,
    rising: Option<bool>,
    /// The frames of the transitions in the last second.
    transitions: VecDeque<usize>,
}

impl History {
    fn add(&mut self, reading: Reading, threshold: f64, frame: usize) {
        let differs = |from: Reading, by: f64| by >= threshold && (from.1 || reading.1);
        let rose = self.rising != Some(true) && differs(self.low, reading.0 - self.low.0);
        let fell = self.rising != Some(false) && differs(self.high, self.high.0 - reading.0);
        if rose || fell {
            (self.rising, self.low, self.high) = (Some(rose), reading, reading);
            self.transitions.push_back(frame);
        } else if reading.0 < self.low.0 {
            self.low = reading;
        } else if reading.0 > self.high.0 {
            self.high = reading;
        }
    }
}

#[derive(Default)]
struct Meter {
    known: HashMap<u32, [Reading; 2]>,
    pixels: Vec<(u32, [History; 2])>,
    frame: usize,
    /// The largest share of a field that has flashed more than three times in a second, by kind.
    worst: [f64; 2],
}

impl Meter {
    fn add(&mut self, frame: &[u32]) {
        self.frame += 1;
        let mut flashing = [Vec::new(), Vec::new()];
        for index in 0..SIZE.0 * SIZE.1 {
            let pixel = frame[index / SIZE.0 * 4 * SIZE.0 + index % SIZE.0 * 2];
            if self.pixels.get(index).is_some_and(|(last, _)| *last == pixel) {
                continue;
            }
            let now = *self.known.entry(pixel).or_insert_with(|| readings(pixel));
            if index == self.pixels.len() {
                let fresh =
                    |at| History { low: at, high: at, rising: None, transitions: [].into() };
                self.pixels.push((pixel, now.map(fresh)));
            }
            self.pixels[index].0 = pixel;
            for (kind, history) in self.pixels[index].1.iter_mut().enumerate() {
                history.add(now[kind], [0.1, 20.0][kind], self.frame);
            }
        }
        if self.frame.is_multiple_of(10) {
            for (index, (_, histories)) in self.pixels.iter_mut().enumerate() {
                for (kind, History { transitions, .. }) in histories.iter_mut().enumerate() {
                    // A pixel counts if it was over the limit at any frame since the last look.
                    while transitions.pop_front_if(|at| *at + 70 <= self.frame).is_some() {}
                    let crowded = |nth: usize| transitions[nth] - transitions[nth - 6] < 60;
                    if (6..transitions.len()).any(crowded) {
                        flashing[kind].push(index);
                    }
                }
            }
            for (worst, pixels) in self.worst.iter_mut().zip(flashing) {
                *worst = worst.max(largest_share(&pixels));
            }
        }
    }
}

/// The largest share of any field of view that some pixels cover.
fn largest_share(pixels: &[usize]) -> f64 {
    if pixels.is_empty() {
        return 0.0;
    }
    let mut sums = vec![[0_i32; SIZE.0 + 1]; SIZE.1 + 1];
    pixels.iter().for_each(|index| sums[index / SIZE.0 + 1][index % SIZE.0 + 1] = 1);
    let mut most = 0;
    for (y, x) in (1..=SIZE.1).flat_map(|y| (1..=SIZE.0).map(move |x| (y, x))) {
        sums[y][x] += sums[y - 1][x] + sums[y][x - 1] - sums[y - 1][x - 1];
        let (top, left) = (y.saturating_sub(FIELD.1), x.saturating_sub(FIELD.0));
        most = most.max(sums[y][x] - sums[top][x] - sums[y][left] + sums[top][left]);
    }
    f64::from(most) / (FIELD.0 * FIELD.1) as f64
}

/// A game that is dark but for what a script, run again and again, puts on the screen.
fn strobe(script: &str) -> Arc<GameData> {
    let body: String = script.split("; ").map(|line| format!("    {line}\n")).collect();
    let files = format!(
        "=== game.toml\nid = \"a\"\ntitle = \"A\"\n=== data/a.toml\n[heroes.rin]\n\
         === maps/a.map\n[legend]\n. = grass\n[layer]\n{}\
         === maps/a.yusha\non enter\n  repeat\n{body}",
        "....................\n".repeat(15)
    );
    let plain = |w, h, rgb| Image::filled(w, h, Color::hex(rgb)).to_png();
    let square =
        |x: i32, y: i32| if (x / 8 + y / 8) % 2 == 0 { Color::WHITE } else { Color::BLACK };
    load_bundle(
        Bundle::from_text(&files)
            .with("art/pictures/patch.png", &*plain(50, 50, 0xffffff))
            .with("art/pictures/spark.png", &*plain(24, 24, 0xffffff))
            // These two differ by only 0.02 in luminance.
            .with("art/pictures/red.png", &*plain(320, 240, 0xe00000))
            .with("art/pictures/grey.png", &*plain(320, 240, 0x767676))
            .with("art/pictures/board.png", &*Image::from_fn(328, 240, square).to_png()),
    )
}

/// Checks that a script asks for flashes of a kind, and that the player is shown none of any.
#[track_caller]
fn check(script: &str, kind: usize) {
    let mut player = Player::start(&strobe(script), "en");
    let (mut asked, mut shown) = (Meter::default(), Meter::default());
    for _ in 0..140 {
        player.play.frame(TICK);
        shown.add(player.play.shown().pixels());
        if asked.worst[kind] <= 0.25 {
            asked.add(player.frame().pixels());
        }
    }
    assert!(asked.worst[kind] > 0.25, "`{script}` is too mild to test with: {:?}", asked.worst);
    assert!(shown.worst.iter().all(|&share| share <= 0.25), "`{script}` shows {:?}", shown.worst);
}

const GENERAL: usize = 0;
const RED: usize = 1;

#[test]
fn flashes_are_softened() {
    check("flash white over 4 ticks; wait 2 ticks", GENERAL);
    check("tint -255,-255,-255 over 0; flash red over 12 ticks; wait 2 ticks", RED);
}

#[test]
fn tints_are_softened() {
    check("tint -255,-255,-255 over 0; wait; tint 255,255,255 over 0; wait", GENERAL);
    check("tint dark over 8 ticks; tint none over 8 ticks", GENERAL);
}

#[test]
fn pictures_are_softened_even_if_small_or_balanced() {
    check("show picture patch at 93,71; wait 3 ticks; hide pictures; wait 3 ticks", GENERAL);
    check(
        "show picture board at 0,0; wait 4 ticks; show picture board at -8,0; wait 4 ticks",
        GENERAL,
    );
}

#[test]
fn red_against_an_equally_bright_grey_is_softened() {
    check("show picture red as it; wait 5 ticks; show picture grey as it; wait 5 ticks", RED);
}

/// How many of the next frames the guard changes.
pub fn frames_softened(player: &mut Player, frames: usize) -> usize {
    let is_softened = |_: &usize| player.run(1).play.is_softened();
    (0..frames).filter(is_softened).count()
}

#[test]
fn what_is_within_the_limits_passes_untouched() {
    let slow = "flash white over 10 ticks; wait 15 ticks";
    let small = "show picture spark at 90,90; wait 2 ticks; hide pictures; wait 2 ticks";
    let credits = format!("credits{}", ";   MMMMMMMM WWWWWWWW MMMMMMMM WWWWWWWW".repeat(20));
    for script in [slow, small, "weather storm; shake; wait 1", &credits] {
        assert_eq!(frames_softened(&mut Player::start(&strobe(script), "en"), 400), 0, "{script}");
    }
}

#[test]
fn the_picture_is_true_again_soon_after_a_strobe() {
    let game = elder("repeat 20 times\n  flash white over 2 ticks\n  wait 2 ticks");
    let mut player = Player::start(&game, "en");
    assert!(frames_softened(player.press(Button::Confirm), 90) > 50);
    assert_eq!(frames_softened(player.run(70), 30), 0);
    let frame = player.frame();
    assert!(player.play.shown().pixels() == frame.pixels());
}

#[test]
fn running_and_spinning_in_first_person_pass_untouched_but_hide_no_strobe() {
    let strobe = "event storm\n  on parallel\n    tint dark over 0\n    wait 3 ticks\n    \
                  tint none over 0\n    wait 3 ticks";
    let ring = "#########\n#S......#\n#.#.#.#.#\n#.......#\n#########";
    for (theme, script) in [("brick", ""), ("cave", ""), ("brick", strobe)] {
        let game = meadow(&format!(
            "=== maps/ring.map\n[legend]\n# = stone_wall\n. = stone_floor\nS = stone_floor @start\n\
             [layer]\n{ring}\n=== maps/ring.yusha\nfirst person {theme}\n{script}"
        ));
        let options = Options { at: locate(&game.maps, "ring").ok(), ..Options::default() };
        let mut player = Player::with(&game, Memory::default(), options);
        player.key("ArrowLeft").run(20).play.key_down("ShiftLeft", "");
        for key in ["ArrowUp", "ArrowDown", "ArrowRight"] {
            player.play.key_down(key, "");
            let softened = frames_softened(&mut player, 70);
            assert!(
                if script.is_empty() { softened == 0 } else { softened > 50 },
                "{theme} {key}: {softened}"
            );
            player.play.key_up(key);
        }
    }
}
