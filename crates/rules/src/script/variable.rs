//! Changing variables.

use std::sync::Arc;

use yusha_data::script::{Expr, ListOp, Slot};
use yusha_data::{GameData, Id, Number, limits};

use super::Thread;
use crate::state::{Cx, State};
use crate::{Cause, Value};

impl State {
    #[inline]
    pub(super) fn store(&mut self, game: &GameData, thread: &mut Thread, slot: Slot, value: Value) {
        match slot {
            Slot::Flag(flag) => self.stale |= self.story.set_flag(flag, value.number() != 0),
            Slot::Number(number) => self.set_number(game, number, value.number()),
            Slot::Record(record) => {
                (self.story.records[record.index()], self.stale) = (value, true)
            }
            Slot::Local(local) => thread.set_local(local, value),
        }
    }

    /// A counter that no event here watches can change on every tick at no cost.
    pub(crate) fn set_number(&mut self, game: &GameData, number: Id<Number>, value: i32) {
        let changed = std::mem::replace(&mut self.story.numbers[number.index()], value) != value;
        self.stale |=
            changed && game.maps[self.field.map].watch.numbers.binary_search(&number).is_ok();
    }

    /// An entry that the list does not have is left alone.
    pub(super) fn change_list(
        &mut self,
        cx: &mut Cx,
        thread: &mut Thread,
        slot: Slot,
        change: &ListOp,
    ) -> Result<(), Cause> {
        let (list, first, second) = self.work_out(cx, thread, |eval| {
            let (ListOp::Push(first)
            | ListOp::Remove(first)
            | ListOp::RemoveAt(first)
            | ListOp::SetAt(first, _)) = change;
            let second =
                if let ListOp::SetAt(_, second) = change { Some(eval.value(second)) } else { None };
            (eval.value(&Expr::Read(slot)), eval.value(first), second)
        })?;
        let Value::List(mut list) = list else { return Ok(()) };
        // With the variable emptied, the list is changed in place unless something else shares it.
        self.store(cx.game, thread, slot, Value::Number(0));
        let entries = Arc::make_mut(&mut list);
        let index = usize::try_from(first.number())
            .ok()
            .and_then(|nth| nth.checked_sub(1))
            .filter(|&index| index < entries.len());
        match (change, index, second) {
            (ListOp::Push(_), ..) => entries.push(first),
            (ListOp::Remove(_), ..) => {
                drop(entries.iter().position(|entry| *entry == first).map(|at| entries.remove(at)))
            }
            (ListOp::RemoveAt(_), Some(index), _) => drop(entries.remove(index)),
            (_, Some(index), Some(value)) => entries[index] = value,
            _ => {}
        }
        let length = entries.len();
        // Charged by length, so that an endless loop over a long list is caught as quickly.
        cx.budget = cx.budget.saturating_sub(length as u32 / 64);
        self.store(cx.game, thread, slot, Value::List(list));
        if length > limits::LIST_LENGTH { Err(Cause::ListTooLong) } else { Ok(()) }
    }
}
