//! A report as one page with plots.

use maud::{Markup, html};

use super::text::{figure, interval, percent};
use super::{ActFigures, Endurance, Odds, Report};
use crate::page::{self, Axis, Columns, Lines, Series, meter};

const LEVEL: Axis = Axis { label: "Level", unit: "" };
const WINS: Axis = Axis { label: "wins", unit: "%" };
const SHARE: Axis = Axis { label: "share", unit: "%" };

impl Report {
    /// The page for a game called `title`.
    pub fn html(&self, title: &str) -> String {
        let troops: Vec<_> = self.results.chunk_by(|one, next| one.troop == next.troop).collect();
        let areas = self.areas.chunk_by(|one, next| one.area() == next.area());
        let body = html! {
            @for levels in areas { (area(levels)) }
            section {
                h2 { "At a glance" }
                p.faint { "Means for one battle. The dark line on a bar is the 95% interval." }
                @for problem in self.errors.iter().chain(&self.warnings()) { p.warning { (problem) } }
                (self.overview(&troops))
            }
            @for (nth, levels) in troops.iter().enumerate() { (self.troop(nth, levels)) }
        };
        page::document(title, "Battle simulation", &self.summary(), body)
    }

    fn overview(&self, troops: &[&[Odds]]) -> Markup {
        html! {
            div.scroll { table #overview {
                (heads(&["Troop", "Level", "Wins", "Rounds", "HP left", "MP", "Items", "A hero falls"],
                    self.areas.is_empty().then_some("Wins 90% from")))
                tbody {
                    @for (nth, levels) in troops.iter().enumerate() {
                        @let odds = closest(levels);
                        tr {
                            th scope="row" {
                                a href={ "#troop-" (nth) } { (odds.troop) }
                                span.faint.aside { (odds.enemies) }
                            }
                            (cells(odds))
                            @if self.areas.is_empty() { td { (odds.least_level_in_words()) } }
                        }
                    }
                }
            } }
        }
    }

    fn troop(&self, nth: usize, levels: &[Odds]) -> Markup {
        let odds = closest(levels);
        let mut figures = vec![
            ("Wins", percent(odds.win_rate)),
            ("95% interval", interval(odds.win_interval)),
            ("Rounds", figure(odds.mean_turns)),
            ("HP lost", figure(odds.mean_hp_lost)),
            ("MP spent", figure(odds.mean_mp_spent)),
            ("Items used", figure(odds.mean_items())),
        ];
        figures
            .extend(self.areas.is_empty().then(|| ("Wins 90% from", odds.least_level_in_words())));
        let rounds = Axis { label: "Rounds", unit: "" };
        html! {
            section #{ "troop-" (nth) } {
                h2 { (odds.troop) span.faint.aside { (odds.enemies) } }
                @if levels.len() > 1 { (sweep(levels)) }
                p.faint { "At level " (odds.level) ", over " (odds.battles) " battles" }
                (page::figures(figures))
                div.panels {
                    div.stack {
                        (histogram("How long battles last", rounds, &odds.turns_histogram))
                        (heroes(odds))
                    }
                    div.stack {
                        (acts("What the heroes use", &odds.skills))
                        (absences(&odds.skills))
                    }
                    (acts("What the enemies do", &odds.enemy_moves))
                }
            }
        }
    }
}

/// Of the levels that were tried, the one that says most: the first to win nine in ten, if any.
fn closest(levels: &[Odds]) -> &Odds {
    levels.iter().find(|odds| odds.win_rate >= 0.9).unwrap_or(&levels[levels.len() - 1])
}

fn heads(names: &[&str], last: Option<&str>) -> Markup {
    html! { thead { tr { @for name in names.iter().chain(&last) { th scope="col" { (name) } } } } }
}

fn cells(odds: &Odds) -> Markup {
    html! {
        td { (odds.level) }
        td { (percent(odds.win_rate)) (meter(odds.win_rate, Some(odds.win_interval))) }
        td { (figure(odds.mean_turns)) }
        td { (format!("{:.0}%", 100.0 * odds.hp_share())) (meter(odds.hp_share(), None)) }
        td { (figure(odds.mean_mp_spent)) }
        td { (figure(odds.mean_items())) }
        td { (percent(odds.fall_rate)) }
    }
}

fn sweep(levels: &[Odds]) -> Markup {
    let line = |name: &str, value: &dyn Fn(&Odds) -> f64| Series {
        name: name.to_owned(),
        points: levels.iter().map(|odds| (odds.level.into(), value(odds))).collect(),
        band: Vec::new(),
    };
    let band = levels.iter().map(|odds| (100.0 * odds.win_interval.0, 100.0 * odds.win_interval.1));
    let wins = Series { band: band.collect(), ..line("Wins", &|odds| 100.0 * odds.win_rate) };
    let cost = vec![
        line("HP left", &|odds| 100.0 * odds.hp_share()),
        line("A hero falls", &|odds| 100.0 * odds.fall_rate),
    ];
    let rounds = vec![line("Rounds", &|odds| odds.mean_turns)];
    let plot = |title, y, series, goal| Lines { title, x: LEVEL, y, series, goal }.draw();
    html! {
        div.panels.sweep {
            (plot("Wins by level", WINS, vec![wins], Some(90.0)))
            (plot("What it costs", SHARE, cost, None))
            (plot("Rounds by level", Axis { label: "rounds", unit: "" }, rounds, None))
        }
    }
}

fn histogram(title: &str, x: Axis, counts: &[u64]) -> Markup {
    let (all, first) = (counts.iter().sum::<u64>() as f64, usize::from(counts.first() == Some(&0)));
    let heights = counts[first..].iter().map(|&count| 100.0 * count as f64 / all).collect();
    Columns { title, x, y: SHARE, first: first as f64, heights }.draw()
}

fn heroes(odds: &Odds) -> Markup {
    html! {
        div.scroll {
            h3 { "Who falls" }
            table.heroes {
                (heads(&["Hero", "Falls", "Dealt", "Taken"], None))
                tbody { @for hero in &odds.heroes { tr {
                    th scope="row" { (hero.name) }
                    td { (percent(hero.fall_rate)) (meter(hero.fall_rate, None)) }
                    td { (figure(hero.mean_damage_dealt)) }
                    td { (figure(hero.mean_damage_taken)) }
                } } }
            }
        }
    }
}

fn acts(title: &str, acts: &[ActFigures]) -> Markup {
    html! {
        div.scroll {
            h3 { (title) }
            table.acts {
                (heads(&["", "Uses", "Damage", "Heals"], None))
                tbody { @for act in acts { tr {
                    th scope="row" { (act.name) }
                    td { (figure(act.mean_uses)) }
                    td { (format!("{:.0}%", 100.0 * act.damage_share)) (meter(act.damage_share, None)) }
                    td { (figure(act.mean_healing)) }
                } } }
            }
        }
    }
}

fn absences(skills: &[ActFigures]) -> Markup {
    let weighed: Vec<_> = skills.iter().filter(|skill| skill.without.is_some()).collect();
    html! {
        @if !weighed.is_empty() {
            div.scroll {
                h3 { "Which skills matter" }
                table {
                    (heads(&["Without", "Wins", "Rounds"], None))
                    tbody { @for skill in weighed { tr {
                        th scope="row" { (skill.name) }
                        @for change in skill.absence() { td { (change) } }
                    } } }
                }
            }
        }
    }
}

fn area(levels: &[Endurance]) -> Markup {
    let (first, battles) = (&levels[0], Axis { label: "Battles", unit: "" });
    let line = |name: &str, value: fn(&Endurance) -> f64| Series {
        name: name.to_owned(),
        points: levels.iter().map(|area| (area.level.into(), value(area))).collect(),
        band: Vec::new(),
    };
    let series = vec![
        line("On average", |area| area.mean_battles),
        line("Nine outings in ten", |area| area.safe_battles as f64),
    ];
    let names = ["Level", "Battles", "9 in 10 last", "Defeated", "Steps", "Experience", "Gold"];
    html! {
        section.area {
            h2 { (first.area()) span.faint.aside { "until the party must rest" } }
            div.panels.sweep {
                (histogram(&format!("Battles before resting, at level {}", first.level), battles, &first.battles_histogram))
                @if levels.len() > 1 {
                    (Lines { title: "Battles by level", x: LEVEL, y: battles, series, goal: None }.draw())
                }
            }
            div.scroll { table {
                (heads(&names, Some("Levels gained")))
                tbody { @for area in levels { tr {
                    th scope="row" { (area.level) }
                    td { (figure(area.mean_battles)) }
                    td { (area.safe_battles) }
                    td { (percent(area.wipe_rate)) (meter(area.wipe_rate, None)) }
                    @for mean in [area.mean_steps, area.mean_experience, area.mean_gold, area.mean_levels_gained] {
                        td { (figure(mean)) }
                    }
                } } }
            } }
        }
    }
}
