//! Works out which answer to a choice is safe: the one that commits the player to nothing.

use std::collections::BTreeSet;

use crate::script::{Ask, FieldOp, Op, PartyOp, SceneOp};

/// Ops followed from one answer. Past this, the answer counts as a commitment.
const HORIZON: usize = 2_000;

/// Marks the safe answers of the choice at index `ask`.
///
/// An answer is safe if every change that can follow it can follow all the others too. So "No" is
/// safe whether the payment is written under "Yes", or after the choice with "No" stopping short.
pub(super) fn infer(ops: &mut [Op], ask: usize) {
    let Op::Ask(question) = &ops[ask] else { return };
    let Ask::Choice { options, .. } = &**question else { return };
    let changes: Vec<_> = options.iter().map(|option| changes_from(ops, option.target)).collect();
    let is_safe = |own: &BTreeSet<usize>| changes.iter().all(|other| own.is_subset(other));
    let safe: Vec<bool> = changes.iter().map(is_safe).collect();
    if let Op::Ask(question) = &mut ops[ask]
        && let Ask::Choice { options, .. } = &mut **question
    {
        options.iter_mut().zip(safe).for_each(|(option, safe)| option.safe = safe);
    }
}

/// The ops that change something and can run from `start` on, before the next choice.
fn changes_from(ops: &[Op], start: usize) -> BTreeSet<usize> {
    let (mut seen, mut changes, mut next) = (BTreeSet::new(), BTreeSet::new(), vec![start]);
    while let Some(at) = next.pop() {
        let Some(op) = ops.get(at).filter(|_| seen.insert(at)) else { continue };
        if seen.len() > HORIZON {
            changes.insert(start);
            break;
        }
        if commits(op) {
            changes.insert(at);
        }
        match op {
            Op::Jump(to) => next.push(*to),
            Op::JumpUnless(_, to) => next.extend([at + 1, *to]),
            Op::Return(_) => {}
            // What a later choice leads to is decided there, but it is one press nearer.
            Op::Ask(ask) if matches!(**ask, Ask::Choice { .. } | Ask::Item { .. }) => {}
            _ => next.push(at + 1),
        }
    }
    changes
}

fn commits(op: &Op) -> bool {
    match op {
        Op::Set(..) | Op::List(..) | Op::Call { .. } | Op::Battle(_) | Op::Return(Some(_)) => true,
        Op::Party(op) => !matches!(op, PartyOp::Unlock(_)),
        Op::Scene(op) => !matches!(op, SceneOp::Credits(_)),
        Op::Field(op) => !matches!(op, FieldOp::Move(..) | FieldOp::Gather | FieldOp::Followers(_)),
        Op::Ask(_) => true,
        Op::Jump(_) | Op::JumpUnless(..) | Op::Return(None) | Op::Roll { .. } => false,
        Op::Unconverted { .. } => false,
        Op::Wait(_) | Op::WaitForMoves(_) | Op::WaitForButton => false,
        Op::Say(_) | Op::Stage(_) | Op::Sound(_) => false,
    }
}
