//! The turn-based games.

use std::collections::HashSet;

use yusha_data::minigame::janken::Hand;
use yusha_data::minigame::reversi::Side;
use yusha_rules::minigame::mines::Patch;
use yusha_rules::minigame::reversi::{ReversiEvent, cells};
use yusha_rules::minigame::{Foul, MinigameCommand, MinigameEvent, Move, Verdict};
use yusha_rules::{Command, Refusal, Rng, Roll};

use super::{board, with};
use crate::rig::Rig;

fn foul(rig: &Rig, it: Move) -> Option<Foul> {
    match rig.world.check(&Command::Minigame(MinigameCommand::Move(it))) {
        Err(Refusal::Minigame(foul)) => Some(foul),
        _ => None,
    }
}

#[test]
fn janken_goes_to_more_than_half_the_rounds_and_ties_do_not_count() {
    let mut rig = Rig::started(&with("janken", "best_of = 5\npattern = \"rock\""), 0);
    for hand in [Hand::Paper, Hand::Rock, Hand::Scissors, Hand::Rock, Hand::Paper, Hand::Scissors] {
        rig.make(Move::Throw(hand));
    }
    assert_eq!((board!(rig, Janken).taken, rig.verdict()), ([2, 2], None));
    assert_eq!(rig.clone().make(Move::Throw(Hand::Paper)).verdict(), Some(Verdict::Won));
    assert_eq!(rig.make(Move::Throw(Hand::Scissors)).verdict(), Some(Verdict::Lost));
}

#[test]
fn every_deal_of_a_small_slide_is_one_that_moves_can_reach() {
    for (columns, rows) in [(2_usize, 2), (2, 3), (3, 2)] {
        let count = columns * rows;
        let solved: Vec<usize> = (0..count).collect();
        let (mut reached, mut fresh) = (HashSet::new(), vec![solved.clone()]);
        while let Some(tiles) = fresh.pop() {
            let gap = tiles.iter().position(|&tile| tile == count - 1).unwrap();
            let far = |cell: usize| {
                (cell % columns).abs_diff(gap % columns) + (cell / columns).abs_diff(gap / columns)
            };
            for cell in (0..count).filter(|&cell| far(cell) == 1) {
                let mut next = tiles.clone();
                next.swap(cell, gap);
                fresh.extend(reached.insert(next.clone()).then_some(next));
            }
        }
        let game = with("slide", &format!("columns = {columns}\nrows = {rows}"));
        for seed in 0..100 {
            let tiles = board!(Rig::started(&game, seed), Slide).tiles.clone();
            assert!(reached.contains(&tiles) && tiles != solved, "{tiles:?}");
        }
    }
}

#[test]
fn every_deal_of_a_large_slide_has_the_parity_that_can_be_solved() {
    for (columns, rows, extra) in [(4, 4, ""), (5, 3, ""), (12, 12, ""), (4, 5, "shuffle = 33")] {
        let game = with("slide", &format!("columns = {columns}\nrows = {rows}\n{extra}"));
        for seed in 0..100 {
            let mut slide = board!(Rig::started(&game, seed), Slide).clone();
            // Each move is one swap, and takes the gap one cell from or towards home.
            let (gap_far, mut swaps) =
                (columns - 1 - slide.gap % columns + rows - 1 - slide.gap / columns, 0);
            for cell in 0..slide.tiles.len() {
                while let tile = slide.tiles[cell]
                    && tile != cell
                {
                    slide.tiles.swap(cell, tile);
                    swaps += 1;
                }
            }
            assert!(swaps > 0 && swaps % 2 == gap_far % 2, "{columns}x{rows}, seed {seed}");
        }
    }
}

#[test]
fn a_slide_is_lost_when_its_moves_run_out() {
    let mut rig = Rig::started(&with("slide", "shuffle = 9\nmoves = 9"), 0);
    let gap = board!(rig, Slide).gap;
    assert_eq!(foul(&rig, Move::Slide(gap ^ 5)), Some(Foul::OutOfLine));
    (0..9).for_each(|turn| _ = rig.make(Move::Slide(gap ^ (1 - turn % 2))));
    assert_eq!(rig.verdict(), Some(Verdict::Lost));
}

#[test]
fn the_first_dig_is_safe_even_when_every_other_cell_is_a_mine() {
    let (full, roomy) = (with("mines", "mines = 80"), with("mines", "mines = 72"));
    for cell in 0..81 {
        assert_eq!(
            Rig::started(&full, cell as u64).make(Move::Open(cell)).verdict(),
            Some(Verdict::Won)
        );
        let mut rig = Rig::started(&roomy, cell as u64);
        assert_eq!(board!(rig.make(Move::Open(cell)), Mines).cells[cell], Patch::Open(0));
    }
}

#[test]
fn a_flood_opens_all_round_every_nought_and_the_numbers_are_true() {
    let game = with("mines", "columns = 18\nrows = 11\nmines = 30");
    for seed in 0..20 {
        let mut rig = Rig::started(&game, seed);
        while rig.verdict().is_none() {
            let cell =
                board!(rig, Mines).cells.iter().rposition(|&it| it == Patch::Closed).unwrap();
            rig.make(Move::Open(cell));
        }
        let field = board!(rig, Mines);
        let mines = field.revealed().unwrap();
        assert_eq!(mines.iter().filter(|&&it| it).count(), 30);
        for (cell, &patch) in field.cells.iter().enumerate() {
            let Patch::Open(count) = patch else { continue };
            assert_eq!(field.around(cell).filter(|&it| mines[it]).count(), usize::from(count));
            assert!(
                count > 0 || field.around(cell).all(|it| matches!(field.cells[it], Patch::Open(_)))
            );
        }
    }
}

#[test]
fn a_flag_guards_its_cell_and_a_number_with_its_flags_opens_the_rest() {
    let game = with("mines", "columns = 2\nrows = 2\nmines = 1");
    let mut rig = Rig::started(&game, 0);
    assert_eq!(foul(rig.make(Move::Open(0)), Move::Open(0)), Some(Foul::Opened));
    let verdicts = [1, 2, 3].map(|cell| {
        let mut rig = rig.clone();
        assert_eq!(foul(rig.make(Move::Flag(cell)), Move::Open(cell)), Some(Foul::Flagged));
        rig.make(Move::Open(0)).verdict().unwrap()
    });
    assert_eq!(verdicts.iter().filter(|&&it| it == Verdict::Won).count(), 1);
}

/// The games of 100 that the computer wins against a player who turns the most discs.
fn wins_against_greed(strength: &str) -> usize {
    let games = ["dark", "light"]
        .map(|side| with("reversi", &format!("opponent = \"{strength}\"\nside = \"{side}\"")));
    let wins = |&seed: &u64| {
        let (mut rig, mut rng) = (Rig::started(&games[seed as usize % 2], seed), Rng::new(seed, 0));
        while rig.verdict().is_none() {
            let position = board!(rig, Reversi).position;
            if rig.world.minigame().unwrap().is_thinking() {
                rig.idle(1);
            } else {
                let greed =
                    |&cell: &usize| (position.turned_by(cell).count_ones(), rng.draw(Roll::Script));
                rig.make(Move::Place(cells(position.moves()).max_by_key(greed).unwrap()));
            }
        }
        let end = board!(rig, Reversi);
        end.leader().is_some_and(|side| end.is_computer(side))
    };
    (0..100).filter(wins).count()
}

#[test]
fn the_top_strength_beats_a_greedy_player_95_times_in_100_and_the_others_less() {
    let wins = ["easy", "normal", "hard"].map(wins_against_greed);
    assert!(wins[2] >= 95 && wins.is_sorted() && wins[0] < 95, "{wins:?}");
}

#[test]
fn the_computer_spreads_its_thinking_over_ticks() {
    let mut rig = Rig::started(&with("reversi", "opponent = \"hard\""), 0);
    let mut longest = 0;
    for _ in 0..12 {
        let cell = cells(board!(rig, Reversi).position.moves()).next().unwrap();
        assert_eq!(foul(rig.make(Move::Place(cell)), Move::Place(0)), Some(Foul::OutOfTurn));
        longest = longest
            .max((1..).find(|_| !rig.idle(1).world.minigame().unwrap().is_thinking()).unwrap());
    }
    assert!((2..120).contains(&longest), "{longest}");
}

#[test]
fn a_side_with_no_move_passes_and_the_discs_decide() {
    let board = format!("xo......\n{}xo....oo", "........\n".repeat(6));
    let mut rig = Rig::started(
        &with("reversi", &format!("opponent = \"human\"\nboard = '''\n{board}'''")),
        0,
    );
    assert_eq!(foul(&rig, Move::Place(1)), Some(Foul::Taken));
    assert_eq!(foul(&rig, Move::Place(3)), Some(Foul::TurnsNothing));
    let passed = MinigameEvent::Reversi(ReversiEvent::Passed(Side::Light));
    assert_eq!(rig.make(Move::Place(2)).told().last(), Some(&passed));
    assert_eq!(rig.make(Move::Place(58)).verdict(), Some(Verdict::Won));
    assert_eq!(rig.world.minigame().unwrap().score(), 6);
}
