//! SVG plots. Series differ in marker as well as colour, and every mark has a tooltip.

use maud::{Markup, html};

const WIDTH: f64 = 420.0;
const HEIGHT: f64 = 220.0;
/// The edges of the area that holds the data.
const LEFT: f64 = 46.0;
const RIGHT: f64 = WIDTH - 12.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = HEIGHT - 40.0;
/// A marker for each colour of `page.css`, drawn about the pen.
const MARKERS: [&str; 6] = [
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3-3h6v6h-6z",
    "m0-4.5l4.5 7.5h-9z",
    "m0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z",
    "m0 4.5l4.5-7.5h-9z",
    "m-1.5-4h3v2.5h2.5v3h-2.5v2.5h-3v-2.5h-2.5v-3h2.5z",
];
/// A longer line is drawn without markers.
const MARKED_POINTS: usize = 30;

/// What is measured along one side of a plot.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub label: &'a str,
    /// Follows each number, as `%` does.
    pub unit: &'a str,
}

/// One line of a plot.
pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
    /// The low and high ends of a shaded band at each point, or none.
    pub band: Vec<(f64, f64)>,
}

/// A plot of lines. The vertical axis starts at 0.
pub struct Lines<'a> {
    pub title: &'a str,
    pub x: Axis<'a>,
    pub y: Axis<'a>,
    pub series: Vec<Series>,
    /// The height of a dashed line to compare with.
    pub goal: Option<f64>,
}

/// A plot of one column for each whole number from `first`.
pub struct Columns<'a> {
    pub title: &'a str,
    pub x: Axis<'a>,
    pub y: Axis<'a>,
    pub first: f64,
    pub heights: Vec<f64>,
}

/// Turns values into places along one side.
#[derive(Clone, Copy)]
struct Scale {
    values: (f64, f64),
    pixels: (f64, f64),
}

impl Scale {
    fn across(low: f64, high: f64) -> Self {
        Self { values: (low, high.max(low + 1.0)), pixels: (LEFT, RIGHT) }
    }

    /// From 0 up to a round number that holds `high`.
    fn upward(high: f64) -> Self {
        let tight = Self { values: (0.0, high.max(1.0)), pixels: (BOTTOM, TOP) };
        Self { values: (0.0, (tight.values.1 / tight.step()).ceil() * tight.step()), ..tight }
    }

    fn at(self, value: f64) -> f64 {
        let along = (value - self.values.0) / (self.values.1 - self.values.0);
        tidy(self.pixels.0 + along * (self.pixels.1 - self.pixels.0))
    }

    /// The whole number between ticks: 1, 2 or 5 times a power of ten.
    fn step(self) -> f64 {
        let ticks = (self.pixels.1 - self.pixels.0).abs() / 32.0;
        let rough = ((self.values.1 - self.values.0) / ticks).max(1.0);
        let power = 10f64.powf(rough.log10().floor());
        [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= rough).unwrap_or(10.0) * power
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        let step = self.step();
        let (first, last) = ((self.values.0 / step).ceil(), (self.values.1 / step).floor());
        (first as i64..=last as i64).map(move |tick| tick as f64 * step)
    }
}

impl Lines<'_> {
    pub fn draw(&self) -> Markup {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let low = points().map(|point| point.0).reduce(f64::min).unwrap_or(0.0);
        let x = Scale::across(low, points().map(|point| point.0).fold(low, f64::max));
        let y = Scale::upward(points().map(|point| point.1).chain(self.goal).fold(0.0, f64::max));
        let marks = html! {
            @if let Some(goal) = self.goal {
                path.goal d={ "M" (LEFT) " " (y.at(goal)) "H" (RIGHT) } {}
            }
            @for (nth, series) in self.series.iter().enumerate() {
                g class=(colour(nth)) { (self.line(nth, series, x, y)) }
            }
        };
        let legend = html! {
            @if self.series.len() > 1 {
                ul.legend {
                    @for (nth, series) in self.series.iter().enumerate() {
                        li {
                            svg class=(colour(nth)) viewBox="-6 -6 12 12" aria-hidden="true" {
                                path.mark d={ "M0 0" (MARKERS[nth % MARKERS.len()]) } {}
                            }
                            (series.name)
                        }
                    }
                }
            }
        };
        frame(self.title, (self.x, x), (self.y, y), marks, legend)
    }

    fn line(&self, nth: usize, series: &Series, x: Scale, y: Scale) -> Markup {
        let spot = |(across, up): (f64, f64)| format!("{} {} ", x.at(across), y.at(up));
        let banded = || series.points.iter().map(|point| point.0).zip(&series.band);
        let lows = banded().map(|(across, band)| (across, band.0));
        let highs = banded().rev().map(|(across, band)| (across, band.1));
        html! {
            @if !series.band.is_empty() {
                polygon.band points=(lows.chain(highs).map(spot).collect::<String>()) {}
            }
            polyline.line points=(series.points.iter().copied().map(spot).collect::<String>()) {
                title { (series.name) }
            }
            @for &point in series.points.iter().filter(|_| series.points.len() <= MARKED_POINTS) {
                path.mark d={ "M" (spot(point)) (MARKERS[nth % MARKERS.len()]) } {
                    title { (series.name) ", " (tip(self.x, self.y, point)) }
                }
            }
        }
    }
}

impl Columns<'_> {
    pub fn draw(&self) -> Markup {
        let x = Scale::across(self.first - 0.5, self.first + self.heights.len() as f64 - 0.5);
        let y = Scale::upward(self.heights.iter().copied().fold(0.0, f64::max));
        let width = tidy((x.at(1.0) - x.at(0.0)) * 0.8).clamp(0.5, 48.0);
        let columns = (0..).map(|nth| self.first + f64::from(nth)).zip(&self.heights);
        let marks = html! {
            g class=(colour(0)) {
                @for (across, &up) in columns.filter(|&(_, &up)| up > 0.0) {
                    @let height = tidy(BOTTOM - y.at(up)).max(0.5);
                    rect.mark x=(tidy(x.at(across) - width / 2.0)) y=(tidy(BOTTOM - height))
                        width=(width) height=(height) {
                        title { (tip(self.x, self.y, (across, up))) }
                    }
                }
            }
        };
        frame(self.title, (self.x, x), (self.y, y), marks, html! {})
    }
}

/// A bar for a table's cell, filled to `share` of 1, with a whisker over its `interval`.
pub fn meter(share: f64, interval: Option<(f64, f64)>) -> Markup {
    let percent = |share: f64| tidy(100.0 * share.clamp(0.0, 1.0));
    html! {
        svg.meter viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true" {
            rect.track width="100" height="10" {}
            rect.fill width=(percent(share)) height="10" {}
            @if let Some((low, high)) = interval {
                rect.whisker x=(percent(low)) y="4" width=(percent(high - low)) height="2" {}
            }
        }
    }
}

fn frame(title: &str, x: (Axis, Scale), y: (Axis, Scale), marks: Markup, legend: Markup) -> Markup {
    html! {
        figure.plot {
            figcaption { (title) }
            svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label=(title) {
                @for tick in y.1.ticks() {
                    path.grid d={ "M" (LEFT) " " (y.1.at(tick)) "H" (RIGHT) } {}
                    text x=(LEFT - 8.0) y=(y.1.at(tick) + 4.0) text-anchor="end" { (tick) (y.0.unit) }
                }
                @for tick in x.1.ticks() {
                    text x=(x.1.at(tick)) y=(BOTTOM + 17.0) text-anchor="middle" { (tick) (x.0.unit) }
                }
                text x=((LEFT + RIGHT) / 2.0) y=(HEIGHT - 4.0) text-anchor="middle" { (x.0.label) }
                (marks)
            }
            (legend)
        }
    }
}

fn tip(x: Axis, y: Axis, (across, up): (f64, f64)) -> String {
    format!("{} {}{}: {} {}{}", x.label, tidy(across), x.unit, y.label, tidy(up), y.unit)
}

fn colour(nth: usize) -> String {
    format!("s{}", nth % MARKERS.len())
}

fn tidy(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}
