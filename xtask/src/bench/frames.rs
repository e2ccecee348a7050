//! What a frame costs, by `yusha bench`.

use serde_json::Value;

use super::Target::{self, AtMost};
use super::program::finish;
use super::{Yusha, games, median, row};
use crate::Result;

/// The target of a frame at 816x624, in microseconds.
pub const MV_FRAME: Target = AtMost(300.0);

/// A figure of the first result of `yusha bench`.
fn figure(yusha: &Yusha, arguments: &str, key: &str) -> Result<f64> {
    median(5, || {
        let timed = yusha.json(&format!("bench {arguments}"))?;
        Ok(timed["results"][0][key].as_f64().ok_or("`bench` gave no such figure")?)
    })
}

/// The results of `yusha bench`: name and mean time, slowest first.
pub fn results(yusha: &Yusha, arguments: &str) -> Result<Vec<(String, f64)>> {
    let timed = yusha.json(&format!("bench {arguments}"))?;
    let one = |it: &Value| Some((it["map"].as_str()?.to_owned(), it["mean_us"].as_f64()?));
    let mut results: Vec<_> =
        timed["results"].as_array().into_iter().flatten().filter_map(one).collect();
    results.sort_by(|a, b| b.1.total_cmp(&a.1));
    if results.is_empty() { Err("`bench` timed nothing".into()) } else { Ok(results) }
}

pub fn maps(yusha: &Yusha) -> Result {
    let frame = |what: &str, arguments: &str, target| -> Result {
        row(what, figure(yusha, arguments, "mean_us")?, "µs", target);
        Ok(())
    };
    frame("The sample's village", "--map village", AtMost(30.0))?;
    let (slowest, time) = results(yusha, "--frames 600")?.swap_remove(0);
    row(&format!("The sample's slowest map, {slowest}"), time, "µs", Target::None);
    games::crowd(yusha, "crowd", "")?;
    games::crowd(yusha, "crowd_mv", games::MV_SCREEN)?;
    for (count, most) in [(100, 30.0), (1000, 60.0), (5000, 200.0)] {
        frame(&format!("{count} walkers"), &format!("crowd --map walkers_{count}"), AtMost(most))?;
    }
    frame("100 walkers at 816x624", "crowd_mv --map walkers_100", MV_FRAME)?;
    frame("First person", "//examples/labyrinth --map gatehouse", AtMost(150.0))?;
    frame("The shooter, 2,000 bullets", "//examples/arcade --minigame storm", AtMost(300.0))?;
    games::floors(yusha, "floors")?;
    for kind in ["maze", "rooms"] {
        let time = figure(yusha, &format!("floors --map {kind} --frames 1"), "generate_us")?;
        row(&format!("Generating 255x255 {kind}"), time / 1e3, "ms", AtMost(5.0));
    }
    Ok(())
}

pub fn screens(yusha: &Yusha) -> Result {
    let all = |game: &str, arguments: &str| -> Result {
        for (name, time) in results(yusha, arguments)? {
            row(&format!("{game}: {name}"), time, "µs", Target::None);
        }
        Ok(())
    };
    all("The sample's menus", "--menus --frames 600")?;
    finish(&mut yusha.command("solve --play --record sample.replay"))?;
    all("The sample played through", "--replay sample.replay")?;
    for id in ["janken", "slide", "mines", "reversi", "blocks", "shooter", "jumper"] {
        all("Mini-game", &format!("--minigame {id} --frames 600"))?;
    }
    games::crowd(yusha, "crowd_mv", games::MV_SCREEN)?;
    let menus = results(yusha, "crowd_mv --menus --frames 600")?;
    // The screens' names are those of types, and a save is no frame.
    if let Some((name, time)) = menus.iter().find(|(name, _)| !name.contains(' ')) {
        row(&format!("816x624: the slowest menu, {name}"), *time, "µs", MV_FRAME);
    }
    for (heroes, enemies, view) in [(4, 3, "front"), (4, 3, "side"), (8, 16, "side")] {
        games::battle(yusha, "battle", heroes, enemies, view)?;
        finish(&mut yusha.command("solve battle --play --record battle.replay"))?;
        let time = median(5, || {
            let screens = results(yusha, "battle --replay battle.replay")?.into_iter();
            Ok(screens
                .filter(|(name, _)| name.contains("Battle"))
                .map(|it| it.1)
                .next()
                .ok_or("no battle")?)
        })?;
        row(
            &format!("816x624: a battle of {heroes} against {enemies}, {view}"),
            time,
            "µs",
            MV_FRAME,
        );
    }
    Ok(())
}
