//! Generated floors as cells, so that a change to the generator cannot move a wall, and charts.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yusha_data::dungeon::{FLOOR, Plan, Purpose, WALL};
use yusha_data::{Area, GameData, Pos};

use crate::dungeon::{Chart, Charts, Floor};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedFloor {
    /// `#` is a wall.
    rows: Vec<String>,
    pieces: BTreeMap<String, Option<Pos>>,
}

impl SavedFloor {
    pub fn of(plan: &Plan, floor: &Floor) -> Self {
        let row =
            |row: &[u8]| row.iter().map(|&cell| if cell == WALL { '#' } else { '.' }).collect();
        Self {
            rows: floor.cells.chunks(plan.lattice.size.0 as usize).map(row).collect(),
            pieces: plan
                .pieces
                .iter()
                .map(|piece| piece.key.clone())
                .zip(floor.spots.iter().copied())
                .collect(),
        }
    }

    /// `None` if the plan has changed so that the floor lacks something that it must hold.
    pub fn restore(&self, game: &GameData, plan: &Plan) -> Option<Arc<Floor>> {
        let (width, height) = plan.lattice.size;
        (self.rows.len() == height as usize
            && self.rows.iter().all(|row| row.len() == width as usize))
        .then_some(())?;
        let spot = |piece: &yusha_data::dungeon::Piece| {
            let (width, height) = (width + 1 - piece.area.width, height + 1 - piece.area.height);
            let corners = Area { corner: Pos::default(), width, height };
            let at =
                self.pieces.get(&piece.key).copied().flatten().filter(|&at| corners.contains(at));
            (at.is_some() || matches!(piece.purpose, Purpose::Door | Purpose::Roamer)).then_some(at)
        };
        let spots = plan.pieces.iter().map(spot).collect::<Option<_>>()?;
        let cells = self
            .rows
            .iter()
            .flat_map(|row| row.bytes())
            .map(|cell| if cell == b'#' { WALL } else { FLOOR });
        Some(Arc::new(Floor::new(game, plan, cells.collect(), spots)))
    }
}

/// By the map's id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SavedCharts(BTreeMap<String, SavedChart>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedChart {
    size: (i32, i32),
    floor: String,
    /// Row by row: so many cells unseen, so many seen, and so on.
    runs: Vec<u32>,
}

impl SavedCharts {
    pub fn of(game: &GameData, charts: &Charts) -> Self {
        let saved = |chart: &Chart| {
            let mut runs = Vec::new();
            let last = chart.bounds().cells().fold(0, |run, pos| {
                if chart.has(pos) == (runs.len() % 2 == 1) {
                    return run + 1;
                }
                runs.push(run);
                1
            });
            runs.push(last);
            SavedChart { size: chart.size, floor: format!("{:x}", chart.floor), runs }
        };
        Self(
            charts
                .maps
                .iter()
                .map(|(&map, chart)| (game.maps.key(map).to_owned(), saved(chart)))
                .collect(),
        )
    }

    /// The chart of a map that has changed its size is dropped.
    pub fn restore(&self, game: &GameData) -> Charts {
        let chart = |(key, saved): (&String, &SavedChart)| {
            let map = game.maps.recall(key)?;
            let (plan, terrain) = (&game.maps[map].plan, game.maps[map].terrain());
            let size =
                plan.as_ref().map_or((terrain.width, terrain.height), |plan| plan.lattice.size);
            let floor =
                u64::from_str_radix(&saved.floor, 16).ok().filter(|_| size == saved.size)?;
            let mut chart = Chart::blank(size, floor);
            let seen =
                (0..).zip(&saved.runs).flat_map(|(nth, &run)| (0..run).map(move |_| nth % 2 == 1));
            chart
                .bounds()
                .cells()
                .zip(seen)
                .filter(|&(_, seen)| seen)
                .for_each(|(pos, _)| chart.add(pos));
            Some((map, chart))
        };
        let mut charts = Charts::default();
        charts.maps.extend(self.0.iter().filter_map(chart));
        charts
    }
}
