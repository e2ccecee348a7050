//! Finds ways to earn gold over and over, such as an enemy that comes back, so that the search
//! need not go round once for every coin.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use yusha_rules::survey::Part;

use super::Budget;
use super::model::{Kind, Model, Rule, Trust};
use super::sets::{Change, Clause, Set};

/// Looks for a round that begins with a rule which has paid `times` now, and adds it as a rule of
/// its own. It looks harder the more often the rule has paid.
pub fn find(
    model: &mut Model,
    rule: usize,
    states: Set,
    times: usize,
    budget: &Budget,
) -> Option<()> {
    let gold = model.variables.find(Part::Gold).filter(|_| matches!(times, 8 | 64 | 512))?;
    let (Rule { from, clauses, trust, .. }, most) = (&model.rules[rule], model.game.party.max_gold);
    let (from, clauses) = (*from, *clauses);
    let pays =
        |clause: Clause| clause.variable == gold && matches!(clause.change, Change::Add(1..));
    (*trust == Trust::Sure && model.sets.each(clauses).any(pays)).then_some(())?;
    let guards =
        model.sets.each(clauses).map(|clause| Clause { change: Change::Keep, ..clause }).collect();
    let guards = model.sets.clauses(guards);
    let admitted = model.sets.image(states, guards);
    let start = model.sets.sample(admitted, model.variables.len());

    let round = find_round(model, rule, &start, gold, times * 40, budget)?;
    let touched = round
        .iter()
        .flat_map(|&rule| model.sets.each(model.rules[rule].clauses))
        .map(|it| it.variable);
    let clause = |variable: usize| match start.get(variable).copied().unwrap_or(0) {
        value if variable == gold => {
            Clause { variable, span: (value, most), change: Change::Raise(most) }
        }
        value => Clause { variable, span: (value, value), change: Change::Keep },
    };
    let clauses = touched.collect::<BTreeSet<_>>().into_iter().map(clause).collect();
    let (clauses, covered) = (model.sets.clauses(clauses), model.rules[rule].covered.clone());
    let (action, maps) = (Kind::Repeat(round.into()).into(), model.rules[rule].maps.clone());
    model.add_rule(Rule {
        from,
        to: Some(from),
        clauses,
        action,
        trust: Trust::Sure,
        doubt: None,
        covered,
        maps,
    });
    Some(())
}

/// Rules that lead back to where `first` starts, with more gold and nothing else changed.
fn find_round(
    model: &mut Model,
    first: usize,
    start: &[i32],
    gold: usize,
    most_states: usize,
    budget: &Budget,
) -> Option<Vec<usize>> {
    let most = model.game.party.max_gold;
    let without_gold = |values: &[i32]| {
        let others = values
            .iter()
            .copied()
            .enumerate()
            .filter(|&(variable, value)| variable != gold && value != 0);
        others.collect::<Vec<_>>()
    };
    let (home, values) =
        ((model.rules[first].from, without_gold(start)), model.after(first, start));
    // Each state with its values, the rule that led to it and the place of the state before.
    let mut seen = IndexMap::<_, _, FxBuildHasher>::default();
    seen.insert((model.rules[first].to?, without_gold(&values)), (values, first, usize::MAX));
    for at in 0..most_states {
        let (&(situation, _), (values, ..)) = seen.get_index(at)?;
        let values = values.clone();
        if seen.get_index_of(&home) == Some(at) {
            let back = std::iter::successors(seen.get_index(at), |(_, (.., before))| {
                seen.get_index(*before)
            });
            let mut round: Vec<usize> = back.map(|(_, (_, rule, _))| *rule).collect();
            round.reverse();
            return (values[gold] > start[gold]).then_some(round);
        }
        for rule in model.rules_for(situation, &values, budget)? {
            let Rule { to: Some(to), trust: Trust::Sure, clauses, .. } = model.rules[rule] else {
                continue;
            };
            // It must work as well with more gold, all the way up.
            let suits_riches = |it: Clause| {
                it.span.1 >= most / 2 && matches!(it.change, Change::Keep | Change::Add(_))
            };
            if model.sets.each(clauses).filter(|it| it.variable == gold).all(suits_riches) {
                let after = model.after(rule, &values);
                seen.entry((to, without_gold(&after))).or_insert((after, rule, at));
            }
        }
    }
    None
}
