//! Saves the search from going round once for each coin or item, by guessing that what can be
//! done again and again can be done to any extent. Where a verdict would rest on such a guess, the
//! search is done again in more [`Detail`].

use yusha_rules::survey::Part;

use super::model::{Kind, Model, Rule, Trust};
use super::relevance::Detail;
use super::sets::{Change, Clause};

/// How often a rule must have led to something new.
const TIMES: usize = 4;

/// Adds a rough twin of a rule that has led to something new so many times, if it can repeat.
pub fn widen(model: &mut Model, rule: usize, times: usize) -> Option<()> {
    let Rule { from, to, clauses, trust, .. } = model.rules[rule];
    (times == TIMES && trust == Trust::Sure && model.relevance.detail < Detail::Coins)
        .then_some(())?;
    let widened = |clause: Clause| {
        let (low, high) = clause.span;
        let is_plentiful = match model.variables.part(clause.variable) {
            Part::Item(item) => !model.game.items[item].key,
            part => part == Part::Gold,
        };
        let change = match clause.change {
            Change::Set(value) if !(low..=high).contains(&value) => return None,
            Change::Add(more) if more.unsigned_abs() > high.abs_diff(low) => return None,
            Change::Add(more @ 1..) if is_plentiful => Change::Raise(high + more),
            Change::Add(_) if is_plentiful => Change::Lower,
            change => change,
        };
        Some(Clause { change, ..clause })
    };
    let rough = model.sets.each(clauses).map(widened).collect::<Option<_>>()?;
    let rough = Some(model.sets.clauses(rough)).filter(|&rough| rough != clauses)?;
    model.add_rule(Rule {
        from,
        to,
        clauses: rough,
        action: Kind::Roughly.into(),
        trust: Trust::Guess,
        doubt: None,
        covered: Box::default(),
        maps: Box::default(),
    });
    Some(())
}
