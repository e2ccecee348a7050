//! The shape of scripts, whatever they do: what each branch decides, which loops must end, and who
//! calls whom.

use std::ops::Range;

use yusha_data::map::Trigger;
use yusha_data::script::{Ask, Expr, Op, SceneOp, Script, Slot};
use yusha_data::{GameData, Id};

use super::{Slice, amount_added, leaves};

/// The ops other than the next that an op can lead to. The script's length stands for its end.
pub fn targets(script: &Script, at: usize) -> Vec<usize> {
    match &script.ops[at] {
        Op::Jump(to) | Op::JumpUnless(_, to) => vec![*to],
        Op::Return(_) | Op::Scene(SceneOp::Ending { .. } | SceneOp::GameOver) => {
            vec![script.ops.len()]
        }
        Op::Ask(ask) => match &**ask {
            Ask::Choice { options, cancel, after } => {
                options.iter().map(|option| option.target).chain(*cancel).chain([*after]).collect()
            }
            Ask::Item { cases, other, cancel } => {
                cases.iter().map(|&(_, target)| target).chain([*other, *cancel]).collect()
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// For each branch, the least stretch of ops around it that can be left only at its end.
fn regions(script: &Script) -> Vec<Range<usize>> {
    let extent = |at| {
        let targets = targets(script, at);
        (targets.iter().fold(at, |a, &b| a.min(b)), targets.iter().fold(at + 1, |a, &b| a.max(b)))
    };
    let extents: Vec<(usize, usize)> = (0..script.ops.len()).map(extent).collect();
    let region = |at: usize| {
        let (mut seen, mut whole) = (at..at, at..at + 1);
        while seen != whole {
            let fresh = (whole.start..seen.start).chain(seen.end..whole.end);
            seen = whole.clone();
            for (first, last) in fresh.map(|op| extents[op]) {
                whole = whole.start.min(first)..whole.end.max(last).min(extents.len());
            }
        }
        whole
    };
    let is_branch =
        |at: usize| !matches!(script.ops[at], Op::Jump(_) | Op::Return(_) | Op::Scene(_));
    let decides = |at: usize| is_branch(at) && !targets(script, at).is_empty();
    (0..extents.len()).map(|at| if decides(at) { region(at) } else { at + 1..at + 1 }).collect()
}

/// Whether an op jumps back to make a loop that might go on for ever. One that counts a variable
/// of its own toward its end, as `repeat` and `for` do, cannot.
pub fn may_loop_for_ever(script: &Script, at: usize) -> bool {
    let Some(head) = targets(script, at).into_iter().find(|&to| to <= at) else { return false };
    let body = &script.ops[head..=at];
    let is_counter = |leaf: &Expr| {
        let Expr::Read(local @ Slot::Local(_)) = leaf else { return false };
        let mut changes = body.iter().filter_map(|op| match op {
            Op::Set(slot, value) if slot == local => Some(amount_added(*slot, value)),
            _ => None,
        });
        matches!((changes.next(), changes.next()), (Some(Some((_, Expr::Number(1..)))), None))
    };
    let test = body.iter().find_map(|op| match op {
        Op::JumpUnless(condition, out) if *out > at => Some(condition),
        _ => None,
    });
    !test.is_some_and(|test| leaves(test).into_iter().any(is_counter))
}

/// A script, and all that it calls.
pub fn called(game: &GameData, script: Id<Script>) -> impl Iterator<Item = Id<Script>> {
    pathfinding::directed::bfs::bfs_reach(script, |&script| {
        game.scripts[script].ops.iter().filter_map(|op| match op {
            Op::Call { script, .. } => Some(*script),
            _ => None,
        })
    })
}

/// A slice for each script, with nothing relevant in it yet.
pub fn blank_slices(game: &GameData) -> Vec<Slice> {
    let blank = |(_, script): (_, &Script)| Slice {
        ops: vec![false; script.ops.len()],
        locals: vec![false; script.locals.len()],
        regions: regions(script),
        ..Slice::default()
    };
    let mut slices: Vec<Slice> = game.scripts.iter().map(blank).collect();
    for (event, row) in game.events.iter() {
        for (variant, (_, trigger)) in
            row.variants.iter().flat_map(|v| Trigger::WORDS.map(|t| (v, t)))
        {
            for script in variant.on(trigger).into_iter().flat_map(|script| called(game, script)) {
                let slice = &mut slices[script.index()];
                slice.is_automatic |= trigger == Trigger::Auto;
                slice.is_background = trigger == Trigger::Parallel
                    && (slice.is_background || slice.owners.is_empty());
                if slice.owners.last() != Some(&event) {
                    slice.owners.push(event);
                }
            }
        }
    }
    slices
}
