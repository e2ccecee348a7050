//! The solver against brute force, on random games.

use rayon::prelude::*;
use yusha_tools::solve::Verdict;

use super::invention::invent;
use super::{brute_force, solved};

const GAMES: u64 = 2000;

#[test]
fn the_solver_never_disagrees_with_brute_force() {
    let verdict_of = |seed| {
        let folder = invent(seed);
        let game = folder.load();
        let (report, truth) = (solved(&game), brute_force::search(&game));
        let context = || {
            format!(
                "seed {seed}: {:?}\n{report}\n{}",
                truth.verdict,
                folder.files.iter().map(|it| format!("--- {}\n{}", it.0, it.1)).collect::<String>()
            )
        };
        assert!([truth.verdict, Verdict::Unknown].contains(&report.verdict), "{}", context());
        for witness in &report.witnesses {
            let end = witness.recording.replay(&game).unwrap().unwrap();
            assert!(truth.is_stuck(&end), "{}", context());
        }
        report.verdict
    };
    let verdicts: Vec<Verdict> = (0..GAMES).into_par_iter().map(verdict_of).collect();
    let share = |verdict| {
        verdicts.iter().filter(|&&it| it == verdict).count() as f64 / verdicts.len() as f64
    };
    let shares =
        [Verdict::Safe, Verdict::DeadEnds, Verdict::Impossible, Verdict::Unknown].map(share);
    assert!(shares[3] <= 0.05 && shares[..3].iter().all(|&share| share > 0.15), "{shares:?}");
}
