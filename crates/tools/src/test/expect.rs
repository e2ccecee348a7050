//! Holding the world to what a test expects.

use yusha_data::scenario::{Balance, Check, Claim};
use yusha_data::script::{Expr, Operator};
use yusha_rules::stage::Content;
use yusha_rules::{Edit, Prompt, Value};

use super::player::{Player, Verdict, mentions};
use crate::sim;

/// Battles fought for one expectation of balance, which gives its rate to within about 2%.
const BATTLES: u64 = 2_000;

impl Player {
    pub fn finds(&self, check: &Check) -> Verdict<bool> {
        let prompt = self.world.prompt();
        let is_so = match &check.claim {
            Claim::Holds(condition) => self.world.value(condition).number() != 0,
            Claim::Said(words) => self.words().iter().any(|text| mentions(text, words)),
            Claim::Offered(words) => {
                self.answers().iter().any(|(label, open)| *open && mentions(label, words))
            }
            Claim::Reachable(target) => self.can_reach(target)?,
            Claim::Battle(troop) => {
                self.world.battle().is_some_and(|it| troop.is_none_or(|troop| it.troop() == troop))
            }
            Claim::Ending => matches!(prompt, Prompt::Ending(_)),
            Claim::GameOver => matches!(prompt, Prompt::GameOver { .. }),
        };
        Ok(is_so != check.negated)
    }

    /// What is so instead, for a check that has failed.
    pub fn instead(&self, check: &Check) -> String {
        match &check.claim {
            Claim::Holds(condition) => self.explain(condition),
            Claim::Said(_) if self.words().is_empty() => "nothing was said".into(),
            Claim::Said(_) => {
                let words = self.words();
                let latest = words[words.len().saturating_sub(5)..].iter().map(|text| quoted(text));
                format!("what was said is {}", latest.collect::<Vec<_>>().join(", "))
            }
            Claim::Reachable(_) if check.negated => "a way is open".into(),
            Claim::Reachable(_) => "no open way leads there".into(),
            _ => self.situation(),
        }
    }

    /// The messages since the last action began, and the texts on the screen.
    fn words(&self) -> Vec<String> {
        let shown =
            self.world.stage().overlays.iter().filter_map(|overlay| match &overlay.content {
                Content::Text { line, .. } => Some(line.plain(self.world.game())),
                _ => None,
            });
        self.said.iter().cloned().chain(shown).collect()
    }

    /// The value that made a condition false, where it has one.
    fn explain(&self, condition: &Expr) -> String {
        let found = match condition {
            Expr::Binary(Operator::And, both) => {
                let first_holds = self.world.value(&both[0]).number() != 0;
                let part = if first_holds { "last part" } else { "first part" };
                return format!("in its {part}, {}", self.explain(&both[usize::from(first_holds)]));
            }
            Expr::Binary(Operator::Or, _) => None,
            Expr::Binary(_, both) | Expr::Same(both) => match &both[0] {
                Expr::Position(inside) => Some(&inside[0]),
                left => Some(left),
            },
            _ => None,
        };
        found.map_or("it is not so".into(), |it| format!("it is {}", shown(&self.world.value(it))))
    }

    /// Fights many battles with a rested copy of the party, and checks how many are won.
    pub fn weigh(&self, balance: &Balance) -> Verdict {
        let mut arena = self.world.to_arena();
        if let Some(level) = balance.level {
            let edit = Edit::Level(level).into();
            arena.apply(&edit, &mut Vec::new()).map_err(|refusal| refusal.to_string())?;
        }
        let odds = sim::odds(&arena, balance.troop, balance.tactic, self.seed, BATTLES)?;
        let wins = (odds.win_rate * BATTLES as f64).round() as u64;
        let (least, most) = (balance.rate.0 as u64 * BATTLES, balance.rate.1 as u64 * BATTLES);
        (least..=most).contains(&(100 * wins)).then_some(()).ok_or_else(|| {
            let (rate, level) = (100.0 * odds.win_rate, odds.level);
            format!("at level {level} the party wins {rate:.1}% of {BATTLES} battles")
        })
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Text(text) => quoted(text),
        Value::List(all) => format!("[{}]", all.iter().map(shown).collect::<Vec<_>>().join(", ")),
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace(char::is_control, " "))
}
