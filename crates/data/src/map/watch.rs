//! Sorts a map's events by what can change their variant.

use super::Event;
use crate::script::{Expr, Fact, Query, Slot, Subject};
use crate::{Id, Number};

/// Which of the events present on a map need looking at, and when, so that the others cost nothing.
/// Events are counted from the first global one, and the map's own follow those.
#[derive(Debug, Default)]
pub struct Watch {
    /// Events whose variant depends only on variables, the bag and who is in the party.
    pub story: Vec<usize>,
    /// The numbers that those read; sorted.
    pub numbers: Vec<Id<Number>>,
    /// Events whose variant depends on anything else, and so may change on any tick.
    pub restless: Vec<usize>,
    /// Events larger than one cell.
    pub wide: Vec<usize>,
}

impl Watch {
    pub(crate) fn over<'a>(events: impl Iterator<Item = &'a Event>) -> Self {
        let mut watch = Self::default();
        for (index, event) in events.enumerate() {
            let (mut any, mut restless) = (false, false);
            for condition in event.variants.iter().filter_map(|variant| variant.condition.as_ref())
            {
                any = true;
                condition.visit(&mut |expr| match expr {
                    Expr::Read(Slot::Number(number)) => watch.numbers.push(*number),
                    Expr::Query(query) => restless |= !is_story(query),
                    _ => {}
                });
            }
            if any {
                if restless { &mut watch.restless } else { &mut watch.story }.push(index);
            }
            if event.is_wide() {
                watch.wide.push(index);
            }
        }
        watch.numbers.sort_unstable();
        watch.numbers.dedup();
        watch
    }
}

fn is_story(query: &Query) -> bool {
    use Query::*;
    matches!(
        query,
        Gold | Count(_)
            | Room(_)
            | PartySize
            | Defeated(_)
            | OnMap(_)
            | Fact(Subject::Hero(_), self::Fact::InParty)
    )
}
