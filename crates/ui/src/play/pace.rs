//! Turns the time between frames into ticks, so that a game runs at one speed on any monitor.

use std::time::Duration;

/// The length of a tick.
pub const TICK: Duration = Duration::from_nanos(16_666_667);
/// The most ticks that one frame runs. Below 10 frames a second the game slows down.
const MOST_TICKS: f64 = 6.0;
/// How far from a whole number of refreshes a frame may be, and still count as that number.
const JITTER: f64 = 0.25;
/// The share of the smoothed-away time that each frame makes up.
const CORRECTION: f64 = 1.0 / 32.0;

/// All its times are in ticks.
pub(super) struct Pace {
    refresh: f64,
    last_frame: f64,
    /// Time that has passed but has not been counted yet.
    owed: f64,
    between: f64,
}

impl Pace {
    pub(super) fn new(refresh: Duration) -> Self {
        // At 60 Hz the fraction never moves. Near 1 it shows a tick almost as soon as it has run.
        Self { refresh: ticks(refresh), last_frame: 0.0, owed: 0.0, between: 0.9 }
    }

    pub(super) fn set_refresh(&mut self, refresh: Duration) {
        self.refresh = ticks(refresh);
    }

    /// Takes the time since the last frame, and says how many ticks to run before this one.
    /// A `speed` of 1 is sixty a second.
    pub(super) fn advance(&mut self, elapsed: Duration, speed: f64) -> u32 {
        // A machine that is always slow keeps up, but the time lost in one stall is let go.
        let usual = self.last_frame.max(self.refresh).max(1.0);
        let elapsed = ticks(elapsed).min(2.0 * usual).min(MOST_TICKS);
        self.last_frame = elapsed;
        // The monitor shows frames evenly however unevenly the clock is read.
        let even = (elapsed / self.refresh).round() * self.refresh;
        let counted = if (elapsed - even).abs() < JITTER * self.refresh { even } else { elapsed };
        self.owed += elapsed - counted;
        let step = (counted + self.owed * CORRECTION).max(0.0);
        self.owed -= step - counted;
        let due = self.between + step * speed;
        self.between = due.fract();
        due as u32
    }

    /// How far the frame is from the last tick to the next, from 0 to 1.
    pub(super) fn between(&self) -> f32 {
        self.between as f32
    }
}

fn ticks(time: Duration) -> f64 {
    time.div_duration_f64(TICK)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATES: [f64; 6] = [30.0, 59.94, 60.0, 75.0, 144.0, 240.0];

    fn period(hertz: f64) -> Duration {
        Duration::from_secs_f64(1.0 / hertz)
    }

    /// The game's time at each frame of a minute, with the clock read up to `late_ms` late.
    fn minute(believed: f64, real: f64, late_ms: f64) -> Vec<f64> {
        let mut pace = Pace::new(period(believed));
        let read_at = |frame: u32| {
            let lateness = f64::from(frame * frame % 101 * 37 % 101) / 100.0 * late_ms / 1000.0;
            Duration::from_secs_f64(f64::from(frame) / real + lateness)
        };
        let mut ticks = 0;
        let time = |frame| {
            ticks += pace.advance(read_at(frame) - read_at(frame - 1), 1.0);
            f64::from(ticks) + f64::from(pace.between())
        };
        (1..=(60.0 * real).round() as u32).map(time).collect()
    }

    #[test]
    fn a_minute_is_3600_ticks_whatever_the_monitor_does_or_claims() {
        for believed in RATES {
            for real in RATES {
                let end = *minute(believed, real, 0.8).last().unwrap();
                assert!((end - 3600.0).abs() < 17.0, "{end} at {real} Hz, taken for {believed}");
            }
            let end = *minute(believed, believed, 0.8).last().unwrap();
            assert!((end - 3600.0).abs() < 2.0, "{end} at {believed} Hz");
        }
    }

    #[test]
    fn a_scroll_varies_by_at_most_a_pixel_although_the_clock_is_read_unevenly() {
        for hertz in RATES {
            for speed in [1.0, 2.0, 4.0] {
                let places: Vec<f64> = minute(hertz, hertz, 0.8);
                let moves =
                    places.windows(2).map(|t| (t[1] * speed) as i32 - (t[0] * speed) as i32);
                let (least, most) = (moves.clone().min().unwrap(), moves.max().unwrap());
                assert!(most - least <= 1, "{least} to {most} px at {hertz} Hz, speed {speed}");
            }
        }
    }

    #[test]
    fn at_60_hz_every_frame_is_one_tick() {
        let times = minute(60.0, 60.0, 3.0);
        assert!(times.windows(2).all(|t| t[1].floor() - t[0].floor() == 1.0));
    }

    #[test]
    fn a_stall_is_not_made_up() {
        for stall_ms in [80, 500, 3_600_000] {
            let mut pace = Pace::new(TICK);
            assert_eq!(pace.advance(TICK, 1.0), 1);
            assert_eq!(pace.advance(Duration::from_millis(stall_ms), 1.0), 2);
            assert!((0..100).all(|_| pace.advance(TICK, 1.0) == 1));
        }
    }

    #[test]
    fn a_machine_that_manages_15_frames_a_second_keeps_the_speed() {
        assert!((minute(60.0, 15.0, 0.0).last().unwrap() - 3600.0).abs() < 3.0);
    }
}
