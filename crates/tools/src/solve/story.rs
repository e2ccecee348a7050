//! The story as a graph: the turning points on one way to an ending, and which each needs.

use std::collections::{BTreeMap, BTreeSet};

use yusha_rules::survey::Part;

use super::flood::Step;
use super::model::{Model, Stage};
use super::sets::Change;
use super::words::{Note, describe_anyway, map_name};

/// Something that the player does from having control to having it again, and that moves the story on.
#[derive(Debug)]
pub struct Milestone {
    pub deed: Note,
    pub map: String,
    /// What it brings about.
    pub gains: Vec<String>,
    /// The earlier milestones that it, or the way to it, depends on.
    pub needs: BTreeSet<usize>,
    pub is_ending: bool,
}

pub fn milestones(model: &Model, way: &[Step], start: &[i32]) -> Vec<Milestone> {
    let is_story = |variable| {
        !matches!(
            model.variables.part(variable),
            Part::Haven | Part::Town(_) | Part::Mooring(_) | Part::Left(_) | Part::Vanished(_)
        )
    };
    let (mut all, mut before) = (Vec::<Milestone>::new(), start);
    // Who last changed each variable, and whom the way to each map has needed.
    let (mut makers, mut ways) =
        (BTreeMap::<usize, usize>::new(), BTreeMap::<_, BTreeSet<usize>>::new());
    let mut pending = BTreeSet::new();
    for scene in way.chunk_by(|_, next| *model.stage(model.rules[next.rule].from) != Stage::Rest) {
        let (first, last) = (&model.rules[scene[0].rule], &scene[scene.len() - 1]);
        let clauses = scene.iter().flat_map(|step| model.sets.each(model.rules[step.rule].clauses));
        let reads = clauses.filter(|it| {
            !matches!(it.change, Change::Set(_))
                || it.span != model.variables.domain(it.variable).bounds
        });
        pending.extend(reads.filter_map(|clause| makers.get(&clause.variable)));
        pending.extend(ways.get(&first.maps[0]).into_iter().flatten());
        let differs = |&variable: &usize| {
            is_story(variable)
                && before.get(variable).copied().unwrap_or(0) != last.values[variable]
        };
        let changed: Vec<usize> = (0..last.values.len()).filter(differs).collect();
        let end = model.rules[last.rule].to;
        let is_ending = end.is_some_and(|to| *model.stage(to) == Stage::Ending);
        if !changed.is_empty() || is_ending || all.is_empty() {
            let mut deed = describe_anyway(model, &scene[0], before);
            deed.text = deed.text.split(": ").next().unwrap_or_default().to_owned();
            let gain =
                |&variable: &usize| super::words::change(model, variable, before, &last.values);
            let mut needs = std::mem::take(&mut pending);
            needs.extend((needs.is_empty() && !all.is_empty()).then_some(0));
            let gains = changed.iter().filter_map(gain).collect();
            makers.extend(changed.into_iter().map(|variable| (variable, all.len())));
            pending.extend(
                model.rules[last.rule]
                    .maps
                    .last()
                    .filter(|&&map| map != first.maps[0])
                    .map(|_| all.len()),
            );
            all.push(Milestone {
                deed,
                map: map_name(&model.game, first.maps[0]),
                gains,
                needs,
                is_ending,
            });
        }
        if let Some(map) =
            end.map(|to| model.world(to).field().map).filter(|&map| map != first.maps[0])
        {
            ways.entry(map).or_insert_with(|| pending.clone());
            pending.clear();
        }
        before = &last.values;
    }
    drop_implied(&mut all);
    all
}

/// Leaves out each need that another need has in turn.
fn drop_implied(all: &mut [Milestone]) {
    let mut ancestors: Vec<BTreeSet<usize>> = Vec::new();
    for milestone in all {
        let implied: BTreeSet<usize> =
            milestone.needs.iter().flat_map(|&need| &ancestors[need]).copied().collect();
        ancestors.push(&implied | &milestone.needs);
        milestone.needs.retain(|need| !implied.contains(need));
    }
}
