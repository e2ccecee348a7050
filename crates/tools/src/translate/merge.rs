//! Carries a translator's work over to the texts that a game has now.

use std::collections::HashMap;

use yusha_data::language::po::Entry;

/// How alike a text must be to an old one of the same speaker and place, and to any other.
const ALIKE: (f64, f64) = (0.4, 0.7);
/// Letters of a text that are compared.
const COMPARED: usize = 300;
/// Comparisons that one update may make, so that a game rewritten throughout still takes seconds.
const MOST_COMPARISONS: usize = 300_000;

/// Fills blank entries from old ones, and adds those that found no place as obsolete.
pub fn merge(mut entries: Vec<Entry>, old: &[Entry]) -> Vec<Entry> {
    let worth_keeping =
        |entry: &&Entry| !entry.is_header() && (entry.has_work() || !entry.comments.is_empty());
    let mut old: Vec<&Entry> = old.iter().filter(worth_keeping).collect();
    old.sort_by_key(|entry| entry.is_obsolete);
    let mut by_key = HashMap::new();
    old.retain(|&entry| *by_key.entry(entry.key()).or_insert(entry) == entry);
    let mut by_text: HashMap<&str, &Entry> = HashMap::new();
    old.iter()
        .filter(|entry| entry.has_work())
        .for_each(|entry| _ = by_text.entry(&entry.text).or_insert(entry));

    let mut new: Vec<&mut Entry> = Vec::new();
    for entry in &mut entries {
        match by_key.remove(&entry.key()) {
            Some(same) => inherit(entry, same),
            None => new.push(entry),
        }
    }
    let mut orphans: Vec<&Entry> =
        old.into_iter().filter(|entry| by_key.contains_key(&entry.key())).collect();

    // A line that has only moved, or whose event was renamed, needs no second look.
    let line = |entry: &Entry| Some((speaker(entry)?.to_owned(), entry.text.clone()));
    let mut moved: HashMap<_, Vec<&Entry>> = HashMap::new();
    orphans.iter().rev().for_each(|entry| moved.entry(line(entry)).or_default().push(entry));
    new.retain_mut(|entry| {
        let Some(same) = line(entry).and_then(|line| moved.get_mut(&Some(line))?.pop()) else {
            return true;
        };
        by_key.remove(&same.key());
        inherit(entry, same);
        false
    });
    orphans.retain(|entry| by_key.contains_key(&entry.key()));

    let mut comparisons = MOST_COMPARISONS;
    for entry in new {
        let older = by_text
            .get(entry.text.as_str())
            .copied()
            .or_else(|| nearest(entry, &orphans, &mut comparisons));
        if let Some(older) = older {
            inherit(entry, older);
            entry.make_fuzzy(older);
        }
    }
    // Even one that was the model for a fuzzy entry stays, in case the change is taken back.
    let obsolete = |entry: &Entry| Entry {
        is_obsolete: true,
        notes: Vec::new(),
        references: Vec::new(),
        ..entry.clone()
    };
    entries.extend(orphans.into_iter().map(obsolete));
    entries
}

/// Who says a script's line: empty for narration, and nothing if it is no line at all.
fn speaker(entry: &Entry) -> Option<&str> {
    Some(entry.context.as_ref()?.rsplit_once("@ ")?.0)
}

fn inherit(entry: &mut Entry, old: &Entry) {
    let Entry { comments, flags, is_fuzzy, previous, .. } = old.clone();
    (entry.comments, entry.flags, entry.is_fuzzy, entry.previous) =
        (comments, flags, is_fuzzy, previous);
    let is_same_shape = old.forms.len() == entry.forms.len() && old.plural == entry.plural;
    for (index, form) in entry.forms.iter_mut().enumerate() {
        form.clone_from(&old.forms[index.min(old.forms.len() - 1)]);
    }
    // The forms that there is no longer a place for are work too.
    let spare = old.forms.iter().skip(entry.forms.len()).filter(|form| !form.is_empty());
    entry.comments.extend(spare.cloned());
    if !is_same_shape && old.has_work() {
        entry.make_fuzzy(old);
    }
}

/// The old entry that a text was most likely rewritten from.
fn nearest<'a>(entry: &Entry, orphans: &[&'a Entry], comparisons: &mut usize) -> Option<&'a Entry> {
    let start = |entry: &Entry| entry.text.chars().take(COMPARED).collect::<String>();
    // A table's field has one text, so whatever it says now is a rewriting of what it said.
    let is_field = speaker(entry).is_none()
        && entry.context.as_ref().is_some_and(|context| context.contains('.'));
    let least = [(true, if is_field { 0.0 } else { ALIKE.0 }), (false, ALIKE.1)];
    least.into_iter().find_map(|(is_neighbour, least)| {
        let candidates = orphans
            .iter()
            .filter(|old| old.has_work() && (old.context == entry.context) == is_neighbour);
        let allowed = *comparisons;
        let scored = candidates.take(allowed).map(|&old| {
            *comparisons -= 1;
            (strsim::sorensen_dice(&start(entry), &start(old)), old)
        });
        scored
            .filter(|scored| scored.0 >= least)
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map(|best| best.1)
    })
}
