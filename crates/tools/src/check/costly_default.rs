//! `costly-default`: a choice that opens on an answer that costs something, when another does not.

use yusha_data::script::{Change, ChoiceOption, Expr, Loot, Op, Operator, PartyOp, SceneOp};
use yusha_data::{Diagnostic, GameData};

use super::{Subject, flow};

/// What an op takes from the player.
fn cost(game: &GameData, op: &Op) -> Option<String> {
    let is_loss = |amount: &Expr| match amount {
        Expr::Number(amount) => *amount < 0,
        Expr::Binary(Operator::Subtract, both) => matches!(both[0], Expr::Number(0)),
        _ => false,
    };
    Some(match op {
        Op::Party(PartyOp::Take(Loot::Gold, _)) => "takes gold".to_owned(),
        Op::Party(PartyOp::Take(Loot::Item(item), _)) => {
            format!("takes `{}`", game.items.key(*item))
        }
        Op::Party(PartyOp::Leave(hero)) => format!("makes `{}` leave", game.heroes.key(*hero)),
        Op::Party(PartyOp::Change(_, Change::Hp { amount, .. })) if is_loss(amount) => {
            "hurts the party".to_owned()
        }
        Op::Scene(SceneOp::Battle { .. }) => "starts a battle".to_owned(),
        Op::Scene(SceneOp::GameOver) => "loses the game".to_owned(),
        _ => return None,
    })
}

/// The first thing that an answer may cost before the player is asked again.
fn cost_of(game: &GameData, ops: &[Op], answer: &ChoiceOption) -> Option<String> {
    let asks = |op: &Op| matches!(op, Op::Ask(_));
    flow::onward(ops, answer.target, asks).into_iter().filter_map(|at| ops.get(at)).find_map(|op| {
        match *op {
            Op::Call { script, .. } => {
                flow::ops(game, [script]).take_while(|op| !asks(op)).find_map(|op| cost(game, op))
            }
            _ => cost(game, op),
        }
    })
}

pub(super) fn find(subject: &Subject) -> Vec<Diagnostic> {
    let (game, mut found) = (&**subject.game, Vec::new());
    for (script, options) in flow::choices(game) {
        let cost = |answer| cost_of(game, &script.ops, answer);
        // It opens on the last safe answer that is not greyed.
        let mut is_behind = false;
        let safe = options.iter().rev().filter(|answer| answer.safe);
        for answer in
            safe.take_while(|answer| !std::mem::replace(&mut is_behind, answer.condition.is_none()))
        {
            if let Some(cost) = cost(answer)
                && let Some(free) =
                    options.iter().find(|other| cost_of(game, &script.ops, other).is_none())
            {
                let [label, free] = [answer, free].map(|answer| &game.texts[answer.label.text]);
                let message = format!("this choice opens on \"{}\", which {cost}", label.source);
                let problem = Diagnostic::warning(
                    "costly-default",
                    &subject.index.line(&script.file, answer.line),
                    message,
                );
                found.push(problem.help(format!(
                    "move `(safe)` to \"{}\", so that a hasty press costs nothing",
                    free.source
                )));
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::check::rig::{assert_finds, event};

    #[track_caller]
    fn check(lines: &str, expected: &[&str]) {
        assert_finds(
            "costly-default",
            &(event("talk", lines) + "=== scripts/a.yusha\nscript pay\n  take 5 gold"),
            expected,
        );
    }

    #[test]
    fn the_safe_answer_is_the_one_that_costs() {
        check(
            "ask\n  \"Yes\" (safe)\n    take 40 gold\n  \"No\"",
            &[":4 opens on \"Yes\", which takes gold"],
        );
        check(
            "ask\n  \"Yes\" (safe)\n  \"No\"\n    stop\ncall pay",
            &[":4 move `(safe)` to \"No\""],
        );
        check("ask\n  \"Yes\" (safe)\n    hurt party 10 hp\n  \"No\"", &[":4 hurts"]);
    }

    #[test]
    fn a_choice_that_opens_on_a_free_answer_or_has_none_is_fine() {
        check("ask\n  \"Yes\"\n    take 40 gold\n  \"No\"", &[]);
        check("ask\n  \"Yes\" (safe)\n    take 40 gold\n  \"No\" (safe)", &[]);
        check("ask\n  \"Gladly\" (safe)\n  \"If I must\"\ntake 40 gold", &[]);
        check(
            "ask\n  \"Browse\" (safe)\n    ask\n      \"Buy\"\n        call pay\n      \"No\"\n  \"Leave\"",
            &[],
        );
    }
}
