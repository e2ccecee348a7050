//! A report as one web page: the verdict, the story's graph, the route on the maps and the level curve.

use base64::Engine;
use maud::{Markup, html};
use unicode_width::UnicodeWidthChar;
use yusha_data::{GameData, Pos};
use yusha_rules::World;

use super::play::{Playthrough, Reading};
use super::story::Milestone;
use super::{DeadEnd, Note, Report};
use crate::page::{Axis, Lines, Series, document, figures, meter};

/// A milestone's box and the room around it, in pixels.
const BOX: (usize, usize) = (232, 58);
const PITCH: (usize, usize) = (252, 92);
/// The most boxes in a row of the graph, and the letters that fit in one.
const ROW: usize = 4;
const LETTERS: usize = 33;
/// The most maps that are pictured, and the longest side of a picture.
const MOST_PICTURES: usize = 60;
const PICTURE_SIDE: i32 = 1024;

impl Report {
    pub fn page(&self, game: &GameData) -> String {
        let (verdict, meaning) = self
            .headline()
            .split_once(": ")
            .map(|(a, b)| (a.to_owned(), b.to_owned()))
            .unwrap_or_default();
        let mut headline = vec![
            ("Verdict", verdict),
            ("Dead ends", self.dead_ends.to_string()),
            ("Maps reached", format!("{} of {}", self.maps_reached, self.maps_total)),
        ];
        if let Some(play) = &self.play {
            headline.extend([
                ("Play time", format!("{:.0} min", play.play_minutes)),
                ("Battles", play.battles.to_string()),
                ("Defeats", play.defeats.to_string()),
            ]);
        }
        let body = html! {
            section #verdict {
                (figures(headline))
                p { (code(&format!("{}{}", meaning[..1].to_uppercase(), &meaning[1..]))) }
                @if !self.obstacles.is_empty() { h3 { "What blocks the way" } ol { @for note in &self.obstacles { li { (sentence(note)) } } } }
                @if !self.doubts.is_empty() { h3 { "What could not be seen" } ul { @for doubt in &self.doubts { li { (code(&doubt.to_string())) } } } }
                @if !self.maps_missed.is_empty() { p.warning { "Not reached: " (self.maps_missed.join(", ")) } }
                details { summary.faint { "What this assumes" } ul { @for assumption in &self.assumptions { li { (assumption) } } } }
            }
            @for (nth, dead_end) in self.witnesses.iter().enumerate() { (witness(nth, dead_end)) }
            @if !self.story.is_empty() {
                section #story {
                    h2 { "The story" }
                    p.faint { "What must be done to reach an ending. Each box needs those that point to it." }
                    div.scroll { (graph(&self.story)) }
                }
            }
            @if let Some(play) = &self.play { (levels(play)) (route(game, play)) }
        };
        document(&game.settings.title, "Story report", &self.coverage(), body)
    }
}

/// Text in which names stand between backticks.
fn code(text: &str) -> Markup {
    html! { @for (nth, part) in text.split('`').enumerate() { @if nth % 2 == 1 { code { (part) } } @else { (part) } } }
}

fn place(note: &Note) -> Option<String> {
    note.file.as_ref().map(|file| format!("{file}:{}", note.line.unwrap_or(1)))
}

fn sentence(note: &Note) -> Markup {
    html! { (code(&note.text)) @if let Some(place) = place(note) { " " span.faint { (place) } } }
}

fn witness(nth: usize, dead_end: &DeadEnd) -> Markup {
    html! {
        section.dead-end {
            h2 { "Dead end " (nth + 1) }
            ol { @for (at, step) in dead_end.steps.iter().enumerate() {
                @if at == dead_end.fatal { li.warning { strong { "No way back: " } (sentence(step)) } } @else { li { (sentence(step)) } }
            } }
            p { (code(&dead_end.plight)) }
        }
    }
}

fn clipped(text: &str) -> String {
    let mut width = 0;
    let kept: String = text
        .chars()
        .filter(|&it| it != '`')
        .take_while(|it| {
            width += it.width().unwrap_or(0);
            width <= LETTERS
        })
        .collect();
    if width > LETTERS { kept + "…" } else { kept }
}

/// Each milestone lies in the first row with room below all that it needs.
fn graph(story: &[Milestone]) -> Markup {
    let (mut cells, mut rows) = (Vec::<(usize, usize)>::new(), Vec::<usize>::new());
    for milestone in story {
        let least = milestone.needs.iter().map(|&need| cells[need].1 + 1).max().unwrap_or(0);
        let least = if milestone.is_ending { rows.len() } else { least };
        let row = (least..rows.len()).find(|&row| rows[row] < ROW).unwrap_or(rows.len());
        rows.resize(rows.len().max(row + 1), 0);
        cells.push((rows[row], row));
        rows[row] += 1;
    }
    let widest = rows.iter().copied().max().unwrap_or(1);
    let corner = |at: usize| {
        (
            (2 * cells[at].0 + widest - rows[cells[at].1]) * PITCH.0 / 2 + 10,
            cells[at].1 * PITCH.1 + 2,
        )
    };
    let (width, height) = (widest * PITCH.0, rows.len() * PITCH.1 + BOX.1 + 4 - PITCH.1);
    html! {
        svg.graph width=(width) height=(height) viewBox={"0 0 " (width) " " (height)} role="img" aria-label="The story's graph" {
            @for (at, milestone) in story.iter().enumerate() { @for &need in &milestone.needs {
                @let ((x1, y1), (x2, y2)) = (corner(need), corner(at));
                @let (x1, y1, x2) = (x1 + BOX.0 / 2, y1 + BOX.1, x2 + BOX.0 / 2);
                path.need d=(format!("M{x1} {y1}C{x1} {0} {x2} {1} {x2} {2}m-4 -6l4 6l4 -6", y1 + 24, y2 - 24, y2 - 1)) {}
            } }
            @for (at, milestone) in story.iter().enumerate() {
                @let (x, y) = corner(at);
                @let gains = if milestone.is_ending { "The ending".into() } else { milestone.gains.join(", ") };
                g.milestone.ending[milestone.is_ending] transform={"translate(" (x) " " (y) ")"} {
                    title { (milestone.deed) "\n" (gains) }
                    rect width=(BOX.0) height=(BOX.1) rx="8" {}
                    text.deed x="10" y="19" { (clipped(&milestone.deed.text)) }
                    text x="10" y="35" { (clipped(&gains)) }
                    text.where x="10" y="50" { (clipped(&place(&milestone.deed).unwrap_or(milestone.map.clone()))) }
                }
            }
        }
    }
}

fn levels(play: &Playthrough) -> Markup {
    let curve = |title, label, of: fn(&Reading) -> i32| {
        let steps = play
            .readings
            .windows(2)
            .flat_map(|pair| [(pair[0].minutes, of(&pair[0])), (pair[1].minutes, of(&pair[0]))]);
        let points = steps
            .chain(play.readings.last().map(|last| (last.minutes, of(last))))
            .map(|(x, y)| (x, y.into()))
            .collect();
        let series = vec![Series { name: String::from(title), points, band: Vec::new() }];
        Lines {
            title,
            x: Axis { label: "Minutes", unit: "" },
            y: Axis { label, unit: "" },
            series,
            goal: None,
        }
        .draw()
    };
    let longest = play.areas.iter().map(|area| area.minutes).fold(f64::EPSILON, f64::max);
    html! {
        section #levels {
            h2 { "The play-through" }
            @if let Some(why) = &play.stopped { p.warning { "It did not finish: " (code(why)) "." } }
            p.faint { "A place that is too hard shows as defeats, or as a long climb in level just before it." }
            div.panels.pair { (curve("Level", "Level", |it| it.level)) (curve("Gold", "Gold", |it| it.gold)) }
            div.scroll { table {
                thead { tr { @for name in ["Map", "Level", "Gold", "Battles", "Defeats", "Minutes"] { th { (name) } } } }
                tbody { @for area in &play.areas { tr {
                    th { (area.map) }
                    td { (super::text::range(area.level)) }
                    td { (super::text::range(area.gold)) }
                    td { (area.battles) }
                    td { (area.defeats) }
                    td { (format!("{:.1}", area.minutes)) (meter(area.minutes / longest, None)) }
                } } }
            } }
        }
    }
}

fn route(game: &GameData, play: &Playthrough) -> Markup {
    let sights = &play.route.sights;
    html! {
        section #route {
            h2 { "The route" }
            p.faint { "Each walk begins at a ring. The more often a path was taken, the bolder it is." }
            div.panels { @for world in sights.iter().take(MOST_PICTURES) {
                figure.plot { figcaption { (game.maps.key(world.field().map)) } (walked(world, play)) }
            } }
            @if sights.len() > MOST_PICTURES { p.faint { "And " (sights.len() - MOST_PICTURES) " more maps." } }
        }
    }
}

fn walked(world: &World, play: &Playthrough) -> Markup {
    let (terrain, map) = (&world.layout().terrain, world.field().map);
    let picture = crate::render::map(world).ok().map(|image| {
        let shrink = (image.width().max(image.height()) + PICTURE_SIDE - 1) / PICTURE_SIDE;
        let image = if shrink > 1 {
            image.shrunk(image.width() / shrink, image.height() / shrink)
        } else {
            image
        };
        format!(
            "data:image/png;base64,{}",
            base64::engine::general_purpose::STANDARD.encode(image.to_png())
        )
    });
    let legs = || play.route.legs.iter().filter(|(own, _)| *own == map).map(|(_, cells)| cells);
    let points =
        |cells: &[Pos]| cells.iter().map(|pos| format!("{},{} ", pos.x, pos.y)).collect::<String>();
    html! {
        svg.route viewBox={"-0.5 -0.5 " (terrain.width) " " (terrain.height)} role="img" aria-label="The route on this map" {
            @if let Some(picture) = picture { image href=(picture) x="-0.5" y="-0.5" width=(terrain.width) height=(terrain.height) preserveAspectRatio="none" {} }
            @for class in ["casing", "trail"] { @for cells in legs() { polyline class=(class) points=(points(cells)) {} } }
            @for cells in legs() { circle cx=(cells[0].x) cy=(cells[0].y) r="0.4" {} }
        }
    }
}
