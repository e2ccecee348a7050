//! Decides what each nook holds, and where the locks stand.

use yusha_data::Pos;
use yusha_data::dungeon::{Plan, Purpose};

use super::Luck;
use super::warren::Warren;

/// A lock shuts off at most one in this many of the crossings that were still open.
const SHARE: u32 = 3;

/// The crossing of each piece that takes a nook and, for a lock, the first one behind it.
/// A lock that stands in the entrance of a fixed room has none.
pub(super) fn arrange(plan: &Plan, warren: &mut Warren, luck: &mut Luck) -> Vec<Option<Pos>> {
    let mut at = vec![None; plan.pieces.len()];
    let mut free = warren.nooks.clone();
    if let Some(stairs) = plan.find(&Purpose::StairsUp).filter(|_| !free.is_empty()) {
        at[stairs] = Some(free.remove(0));
    }
    let locks: Vec<(usize, usize)> = (0..)
        .map_while(|nth| plan.find(&Purpose::Lock(nth)).zip(plan.find(&Purpose::Key(nth))))
        .collect();
    let mut guarded = None;
    if let Some(goal) = plan.goal().filter(|&goal| plan.pieces[goal].purpose.takes_nook()) {
        guarded = take_farthest(warren, &mut free);
        at[goal] = guarded;
    }
    for (nth, &(lock, key)) in locks.iter().enumerate() {
        at[lock] =
            guarded.map(|nook| shut_off(warren, nook, &free, locks.len() - nth, nth as u8 + 1));
        guarded = take_farthest(warren, &mut free);
        at[key] = guarded;
    }
    for (at, _) in at.iter_mut().zip(&plan.pieces).filter(|(_, piece)| piece.purpose.takes_nook()) {
        *at = at.or_else(|| luck.take(&mut free));
    }
    at
}

/// The farthest nook that no lock guards yet.
fn take_farthest(warren: &Warren, free: &mut Vec<Pos>) -> Option<Pos> {
    let open = (0..free.len()).filter(|&nth| warren[free[nth]].zone == 0);
    open.max_by_key(|&nth| warren[free[nth]].depth).map(|nth| free.swap_remove(nth))
}

/// What a branch of the tree holds.
#[derive(Clone, Copy, Default)]
struct Branch {
    crossings: u32,
    nooks: u32,
    has_lock: bool,
}

/// Makes `zone` of the largest branch round `nook` that leaves free nooks for `keys` outside it.
/// The nook alone always does. Gives the branch's first crossing.
fn shut_off(warren: &mut Warren, nook: Pos, free: &[Pos], keys: usize, zone: u8) -> Pos {
    let mut branches =
        vec![Branch::default(); (warren.bounds.width * warren.bounds.height) as usize];
    free.iter().for_each(|&at| branches[warren.slot(at)].nooks = 1);
    for &at in warren.order[1..].iter().rev() {
        let (own, parent) = (branches[warren.slot(at)], warren.slot(at.step(warren[at].back)));
        let is_open = warren[at].zone == 0;
        branches[parent].crossings += if is_open { own.crossings + 1 } else { 0 };
        branches[parent].nooks += if is_open { own.nooks } else { 0 };
        branches[parent].has_lock |= own.has_lock || !is_open;
    }
    let whole = branches[warren.slot(warren.order[0])];
    let may_shut = |at: &Pos| {
        let Branch { crossings, nooks, has_lock } = branches[warren.slot(*at)];
        !has_lock && crossings * SHARE <= whole.crossings && (whole.nooks - nooks) as usize >= keys
    };
    let way_back = std::iter::successors(Some(nook), |&at| Some(at.step(warren[at].back)));
    let first =
        way_back.take_while(may_shut).filter(|&at| warren[at].has_doorway).last().unwrap_or(nook);
    warren[first].zone = zone;
    for nth in 1..warren.order.len() {
        let at = warren.order[nth];
        if warren[at.step(warren[at].back)].zone == zone {
            warren[at].zone = zone;
        }
    }
    first
}
