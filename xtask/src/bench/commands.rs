//! How long each subcommand takes, from launch to exit.

use std::fs;
use std::path::Path;
use std::time::Instant;

use super::Target::{self, AtLeast, AtMost};
use super::program::{finish, milliseconds, time};
use super::{Yusha, frames, games, median, row};
use crate::Result;

/// The size of project that the targets are set for.
const LARGE: usize = 250;

pub fn battles(yusha: &Yusha) -> Result {
    const BATTLES: u32 = 1_000_000;
    let rate = |policy: &str, threads: u32| -> Result<f64> {
        let options = format!("--policy {policy} --battles {BATTLES} --threads {threads}");
        let mut sim = yusha.command(&format!("sim //examples/reference-fight {options}"));
        median(3, || Ok(f64::from(BATTLES) * 1e3 / time(&mut sim)?))
    };
    let one = rate("auto", 1)?;
    row("The reference fight, auto, one core", one, "/s", AtLeast(300_000.0));
    row("The same on two cores", rate("auto", 2)? / one, "x", AtLeast(1.8));
    row("The reference fight, attack, one core", rate("attack", 1)?, "/s", Target::None);
    Ok(())
}

/// A game, with how to name it in a row.
struct Timed<'a> {
    yusha: &'a Yusha,
    name: &'a str,
    folder: &'a str,
}

impl Timed<'_> {
    fn row(&self, command: &str, options: &str, target: Target) -> Result {
        let time = self.yusha.time(format!("{command} {} {options}", self.folder).trim_end())?;
        row(format!("{}: {command} {options}", self.name).trim_end(), time, "ms", target);
        Ok(())
    }

    /// What works on any game. `target` is for checking and for starting.
    fn common_rows(&self, target: Target) -> Result {
        self.row("check", "", target)?;
        self.row("play", "--text --save-dir saves", target)?;
        self.row("export", "--pack -o packs", Target::None)?;
        self.row("translate", "--lang fr", Target::None)?;
        Ok(fs::remove_file(self.yusha.path(self.folder).join("lang/fr.po"))?)
    }
}

pub fn on_our_games(yusha: &Yusha) -> Result {
    row("new", time(&mut yusha.command("new fresh"))?, "ms", Target::None);
    copy(&crate::repository().join("crates/stock/sample"), &yusha.path("sample"))?;
    for (name, folder) in [("A new game", "fresh"), ("The sample", "sample")] {
        let game = Timed { yusha, name, folder };
        game.common_rows(Target::None)?;
        game.row("test", "", Target::None)?;
        game.row("sim", "", Target::None)?;
        game.row("render", "--map village -o village.png", Target::None)?;
        game.row("solve", "", AtMost(1000.0))?;
        game.row("solve", "--play", AtMost(5000.0))?;
    }
    games::chests(yusha, "chests")?;
    Timed { yusha, name: "200 chests", folder: "chests" }.row("solve", "", AtMost(1000.0))?;
    games::saga(yusha, "saga", LARGE, 100)?;
    let saga = Timed { yusha, name: "250 maps, 100 story steps", folder: "saga" };
    saga.row("check", "", AtMost(500.0))?;
    saga.row("solve", "", AtMost(10_000.0))?;
    row(
        &format!("{}: solve's memory", saga.name),
        yusha.memory("solve saga")?,
        "MiB",
        AtMost(953.0),
    );
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result {
    if from.is_file() {
        return Ok(fs::copy(from, to).map(drop)?);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.flatten().try_for_each(|it| copy(&it.path(), &to.join(it.file_name())))
}

/// Times each project, and then the one with the most maps grown to 250 maps and to ten times its own.
pub fn on_imports(yusha: &Yusha) -> Result {
    let mut largest = None;
    for project in &yusha.projects {
        let name = project.file_name().unwrap_or_default().to_string_lossy();
        largest = largest.max(Some((imported(yusha, project, &name, true)?, project)));
    }
    let (maps, project) = largest.ok_or("name the folders of some RPG Maker projects")?;
    for maps in [LARGE, maps * 10].into_iter().filter(|&grown| grown > maps) {
        let folder = format!("grown_{maps}");
        games::grown(yusha, project, &folder, maps)?;
        imported(yusha, &yusha.path(folder), "The largest, grown", false)?;
    }
    Ok(())
}

/// Gives the number of the project's maps.
fn imported(yusha: &Yusha, project: &Path, name: &str, is_real: bool) -> Result<usize> {
    let folder = "imported";
    let _ = fs::remove_dir_all(yusha.path(folder));
    let start = Instant::now();
    let report = finish(yusha.command(&format!("import --json -o {folder}")).arg(project))?;
    let took = milliseconds(start.elapsed());
    let report: serde_json::Value = serde_json::from_slice(&report)?;
    let maps = report["ids"]["maps"].as_object().map_or(0, |maps| maps.len());
    let within = |most| if maps <= LARGE { AtMost(most) } else { Target::None };
    let game = Timed { yusha, name: &format!("{name} ({maps} maps)"), folder };
    row(&format!("{}: import", game.name), took, "ms", within(5000.0));
    game.common_rows(within(500.0))?;
    if is_real {
        let times = frames::results(yusha, &format!("{folder} --frames 300"))?;
        row(
            &format!("{}: the median map", game.name),
            times[times.len() / 2].1,
            "µs",
            frames::MV_FRAME,
        );
        row(&format!("{}: the slowest map", game.name), times[0].1, "µs", frames::MV_FRAME);
    }
    Ok(maps)
}
