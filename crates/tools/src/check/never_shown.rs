//! `never-shown`: a variant of an event that can never be in force.

use yusha_data::Diagnostic;
use yusha_data::map::Variant;
use yusha_data::script::Expr;

use super::Subject;
use super::logic::Ranges;

/// Later variants that are weighed against one. More could only hide it further.
const RIVALS: usize = 32;

/// What must be so for a variant to be in force: its own condition holds, and no later one does.
pub(super) fn in_force(variants: &[Variant], nth: usize) -> impl Iterator<Item = (&Expr, bool)> {
    let own = variants[nth].condition.iter().map(|condition| (condition, true));
    own.chain(
        variants[nth + 1..]
            .iter()
            .take(RIVALS)
            .filter_map(|later| Some((later.condition.as_ref()?, false))),
    )
}

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    // Code that an import could not convert may have set any variable.
    let ranges = if subject.index.unconverted.is_empty() {
        Ranges::of(subject.game)
    } else {
        Ranges::default()
    };
    let mut found = Vec::new();
    for (_, event) in subject.game.events.iter() {
        // The event's own lines and the engine's variants have no `when` line.
        for (nth, variant) in
            event.variants.iter().enumerate().filter(|(_, variant)| variant.line > 0)
        {
            let conditions = || in_force(&event.variants, nth);
            if ranges.can_hold(conditions()) {
                continue;
            }
            let own = || conditions().take(1);
            let hides = |&later: &&Variant| {
                let fails = later.condition.iter().map(|one| (one, false));
                !ranges.can_hold(variant.condition.iter().map(|one| (one, true)).chain(fails))
            };
            let (why, help) = match event.variants[nth + 1..].iter().take(RIVALS).find(hides) {
                _ if !ranges.can_hold(own()) && Ranges::default().can_hold(own()) => (
                    "no script gives its variables such values".to_owned(),
                    "correct the condition, or the script that should meet it",
                ),
                _ if !ranges.can_hold(own()) => (
                    "its condition is never true".to_owned(),
                    "correct the condition, or remove the variant",
                ),
                Some(later) if later.line > 0 => (
                    format!("`when {}` comes later and holds whenever it does", later.key),
                    "the last variant that holds is in force, so move this one below that",
                ),
                _ => (
                    "whenever it holds, a later one does too".to_owned(),
                    "the last variant that holds is in force, so move this one down",
                ),
            };
            let spot = subject.index.line(&event.file, variant.line);
            found.push(
                Diagnostic::warning(
                    "never-shown",
                    &spot,
                    format!("this variant can never show: {why}"),
                )
                .help(help),
            );
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::check::rig::assert_finds;

    #[track_caller]
    fn check(conditions: &[&str], script: &str, expected: &[&str]) {
        let variants: String =
            conditions.iter().map(|one| format!("  when {one}\n    facing up\n")).collect();
        assert_finds(
            "never-shown",
            &format!("event one at 1,1\n{variants}on enter\n  {script}"),
            expected,
        );
    }

    #[test]
    fn a_later_variant_hides_an_earlier_one() {
        check(&["a and b", "a"], "set a\n  set b", &[":2 `when a` comes later"]);
        check(&["n >= 5", "n >= 3"], "add 1 to n", &[":2 `when n >= 3`"]);
        check(&["c", "a", "not a"], "set a\n  set c", &[":2 a later one"]);
        check(&["gold > 100", "gold > 10"], "wait 1", &[":2"]);
    }

    #[test]
    fn a_condition_that_nothing_meets() {
        check(&["a and not a"], "set a", &[":2 never true"]);
        check(&["n > 5 and n < 6"], "add 1 to n", &[":2 never true"]);
        check(&["n = 3"], "set n to 1\n  set n to 2", &[":2 no script gives"]);
        check(&["a"], "clear a", &[":2 no script gives"]);
    }

    #[test]
    fn variants_in_a_working_order_are_left_alone() {
        check(&["a", "a and b"], "set a\n  set b", &[]);
        check(&["a", "not a"], "set a", &[]);
        check(&["n >= 3", "n >= 5"], "add 1 to n", &[]);
        check(&["n = 3", "n * 2 > m"], "set n to random(1, 3)\n  set m to 9", &[]);
        check(&["a"], "move hero set a", &[]);
        check(&["unset"], "wait 1", &[]);
        check(&["a"], "clear a\n  unconverted \"$gameSwitches.setValue(1, true)\"", &[]);
    }
}
