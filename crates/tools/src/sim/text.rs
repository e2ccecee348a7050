//! A report as tables for a terminal.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use super::{ActFigures, Endurance, LONGEST_OUTING, Odds, Report};

/// A share of 1 in percent. Only all or none of something is shown as 100% or 0%.
pub(super) fn percent(share: f64) -> String {
    match 100.0 * share {
        points @ (0.0 | 100.0) => format!("{points}%"),
        points => format!("{:.1}%", if points < 100.0 { points.clamp(0.1, 99.9) } else { points }),
    }
}

pub(super) fn interval((low, high): (f64, f64)) -> String {
    format!("{:.1}–{:.1}", (1000.0 * low).floor() / 10.0, (1000.0 * high).ceil() / 10.0)
}

/// A mean, with fewer decimals as it grows.
pub(super) fn figure(mean: f64) -> String {
    match mean {
        0.0 => "0".into(),
        ..0.01 => "<0.01".into(),
        ..1.0 => format!("{mean:.2}"),
        ..100.0 => format!("{mean:.1}"),
        _ => format!("{mean:.0}"),
    }
}

impl Odds {
    pub(super) fn least_level_in_words(&self) -> String {
        self.least_level.map_or("never".into(), |level| format!("level {level}"))
    }
}

impl ActFigures {
    /// What doing without it does to the win rate and to the rounds.
    pub(super) fn absence(&self) -> [String; 2] {
        self.without.map_or_else(Default::default, |change| {
            [format!("{:+.1}%", 100.0 * change.win_rate), format!("{:+.1}", change.mean_turns)]
        })
    }
}

impl Report {
    /// Who fought, and how.
    pub(super) fn summary(&self) -> String {
        let run = match (self.areas.first(), self.results.first()) {
            (Some(area), _) => format!("{} outings each, ", area.outings),
            (None, Some(odds)) => format!("{} battles each, ", odds.battles),
            (None, None) => String::new(),
        };
        format!("{}: {run}policy {}, seed {}", self.party.join(", "), self.policy, self.seed)
    }

    /// What the author should look into.
    pub(super) fn warnings(&self) -> Vec<String> {
        let endless = self.results.iter().filter(|odds| odds.endless > 0).map(|odds| {
            let Odds { troop, level, endless, battles, .. } = odds;
            let limit = odds.turns_histogram.len() - 1;
            format!(
                "{troop} at level {level}: {endless} of {battles} battles never end \
                 (stopped after {limit} rounds)."
            )
        });
        let tireless = self.areas.iter().filter_map(|area| {
            let count = area.battles_histogram.get(LONGEST_OUTING)?;
            Some(format!(
                "{} at level {}: {count} of {} outings need no rest (stopped after \
                 {LONGEST_OUTING} battles).",
                area.area(),
                area.level,
                area.outings
            ))
        });
        endless.chain(tireless).collect()
    }

    fn odds_row(&self, odds: &Odds) -> Vec<String> {
        vec![
            odds.troop.clone(),
            odds.level.to_string(),
            percent(odds.win_rate),
            interval(odds.win_interval),
            figure(odds.mean_turns),
            format!("{:.0}%", 100.0 * odds.hp_share()),
            figure(odds.mean_mp_spent),
            figure(odds.mean_items()),
            percent(odds.fall_rate),
            if self.areas.is_empty() {
                odds.least_level_in_words()
            } else {
                odds.battles.to_string()
            },
        ]
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", printable(&self.summary()))?;
        let heads = "area|level|battles|9 in 10 last|defeated|steps|exp|gold|levels up";
        table(out, heads, self.areas.iter().map(area_row))?;
        let last = if self.areas.is_empty() { "90% from" } else { "battles" };
        let heads = format!("troop|level|wins|95% sure|rounds|HP left|MP|items|falls|{last}");
        table(out, &heads, self.results.iter().map(|odds| self.odds_row(odds)))?;
        if let [odds] = &self.results[..] {
            details(out, odds)?;
        }
        self.warnings().iter().try_for_each(|warning| write!(out, "\nwarning: {warning}"))?;
        match self.results.len() {
            2.. => {
                write!(out, "\nFor who falls and which skills matter, give one --troop and level.")
            }
            _ => Ok(()),
        }
    }
}

fn area_row(area: &Endurance) -> Vec<String> {
    let mut row = vec![area.area(), area.level.to_string(), figure(area.mean_battles)];
    row.extend([area.safe_battles.to_string(), percent(area.wipe_rate)]);
    let means = [area.mean_steps, area.mean_experience, area.mean_gold, area.mean_levels_gained];
    row.extend(means.map(figure));
    row
}

fn details(out: &mut fmt::Formatter, odds: &Odds) -> fmt::Result {
    let heroes = odds.heroes.iter().map(|hero| {
        let means = [hero.mean_damage_dealt, hero.mean_damage_taken, hero.mean_mp_spent];
        [hero.name.clone(), percent(hero.fall_rate)].into_iter().chain(means.map(figure)).collect()
    });
    table(out, "hero|falls|dealt|taken|MP", heroes)?;
    let row = |act: &ActFigures| {
        let mut row = vec![act.name.clone(), figure(act.mean_uses), percent(act.damage_share)];
        row.extend([figure(act.mean_healing), figure(act.mean_kills)]);
        row.extend(act.absence());
        row
    };
    let heads = "skill or item|uses|damage|healing|kills|without it: wins|rounds";
    table(out, heads, odds.skills.iter().map(row))?;
    table(out, "enemy move|uses|damage|healing|kills", odds.enemy_moves.iter().map(row))
}

/// Writes rows under `heads`, which are apart by `|`. The first column is of names.
fn table(
    out: &mut fmt::Formatter,
    heads: &str,
    rows: impl Iterator<Item = Vec<String>>,
) -> fmt::Result {
    let heads: Vec<String> = heads.split('|').map(str::to_owned).collect();
    let rows = rows.map(|row| row.iter().map(|cell| printable(cell)).collect());
    let rows: Vec<Vec<String>> = std::iter::once(heads).chain(rows).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    writeln!(out)?;
    for row in &rows {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            if column == 0 { format!("{cell}{gap}") } else { format!("  {gap}{cell}") }
        });
        writeln!(out, "{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}

/// A name with nothing in it that a terminal would obey.
fn printable(name: &str) -> String {
    name.replace(char::is_control, " ")
}
