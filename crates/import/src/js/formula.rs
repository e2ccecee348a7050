//! Damage formulas.

use std::collections::BTreeMap;

use yusha_data::limits;
use yusha_data::party::Rate;

use super::parse::parse;
use super::{COMPARISON, Js, Term};
use crate::job::Job;
use crate::json::Json;
use crate::names::STATS;
use crate::project::Table;
use crate::tables::has_trait;

/// RPG Maker's short names for the parameters and the rates, each in its order.
pub const PARAMETERS: [&str; 8] = ["mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk"];
const RATES: [&str; 20] = [
    "hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg", "tgr", "grd", "rec",
    "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr",
];

/// A formula in the engine's terms, and whether it does all that the code did: a statement such as
/// `b.addState(4);` is left out. `None` if the value itself cannot be translated.
pub fn formula(job: &mut Job, code: &str) -> Option<(String, bool)> {
    let mut reader = Reader { job, locals: BTreeMap::new(), is_whole: true };
    let value = reader.block(&parse(code)?)?;
    Some((value.0, reader.is_whole))
}

struct Reader<'j, 'a> {
    job: &'j mut Job<'a>,
    /// Each local variable stands for the term that it was given.
    locals: BTreeMap<String, Term>,
    is_whole: bool,
}

impl Reader<'_, '_> {
    /// The value of some statements, which is that of the last.
    fn block(&mut self, statements: &[Js]) -> Option<Term> {
        let Some((last, earlier)) = statements.split_last() else { return Some(Term::atom(0)) };
        for statement in earlier {
            let locals = self.locals.clone();
            if self.term(statement).is_none() {
                (self.locals, self.is_whole) = (locals, false);
            }
        }
        self.term(last)
    }

    fn term(&mut self, js: &Js) -> Option<Term> {
        let term = match js {
            Js::Number(number) => Term::atom(number.min(limits::AMOUNT.into())),
            Js::Unary("!", inner) => self.term(inner)?.not(),
            Js::Unary(_, inner) => self.term(inner)?.negative(),
            Js::Binary(sign, both) => {
                let (left, right) = (self.term(&both[0])?, self.term(&both[1])?);
                // On numbers, these two give one of their sides and not 0 or 1.
                match (*sign, left.1.max(right.1) > COMPARISON) {
                    ("||", true) => Term::call("if", &[left.clone(), left, right]),
                    ("&&", true) => Term::call("if", &[left, right, Term::atom(0)]),
                    _ => left.join(sign, &right),
                }
            }
            Js::If(parts) => self.branch(parts)?,
            Js::Block(statements) => self.block(statements)?,
            Js::Assign(both) => {
                let Js::Path(name, _) = &both[0] else { return None };
                let value = self.term(&both[1]).filter(|_| !name.contains(['.', '[']))?;
                self.locals.insert(name.clone(), value.clone());
                value
            }
            Js::Path(path, arguments) => self.path(path, arguments)?,
            Js::Text(_) | Js::List(_) => return None,
        };
        term.fits().then_some(term)
    }

    /// After it, a variable that only one side changed depends on the test.
    fn branch(&mut self, [test, then, otherwise]: &[Js; 3]) -> Option<Term> {
        let (test, before) = (self.term(test)?, self.locals.clone());
        let then = self.term(then)?;
        let after_then = std::mem::replace(&mut self.locals, before);
        let otherwise = self.term(otherwise)?;
        for (name, value) in after_then {
            let other = self.locals.entry(name).or_insert(Term::atom(0));
            if *other != value {
                *other = Some(Term::call("if", &[test.clone(), value, other.clone()]))
                    .filter(Term::fits)?;
            }
        }
        Some(Term::call("if", &[test, then, otherwise]))
    }

    fn path(&mut self, path: &str, arguments: &[Js]) -> Option<Term> {
        if let Some(local) = self.locals.get(path) {
            return Some(local.clone());
        }
        let number = || arguments.first()?.whole();
        Some(match path.split_once('.') {
            Some((who @ ("a" | "b"), fact)) => self.fighter(who, fact, number())?,
            Some(("Math", function)) => {
                let terms: Option<Vec<_>> = arguments.iter().map(|js| self.term(js)).collect();
                math(function.trim_end_matches("()"), &terms?)?
            }
            _ => match path {
                "true" => Term::atom(1),
                "false" => Term::atom(0),
                "$gameTroop.turnCount()" => Term::atom("round"),
                "$gameParty.highestLevel()" => Term::atom("party_level"),
                "v[]" | "$gameVariables.value()" => {
                    Term::atom(format!("number({})", self.job.find(Table::Variables, number()?)?))
                }
                "$gameSwitches.value()" => {
                    Term::atom(format!("flag({})", self.job.flag(number()?)))
                }
                _ => return None,
            },
        })
    }

    fn fighter(&mut self, who: &str, fact: &str, number: Option<i32>) -> Option<Term> {
        let of = |value: &str| Term::atom(format!("{who}.{value}"));
        if let Some(stat) = PARAMETERS.iter().position(|&name| name == fact) {
            return Some(of(STATS[stat]));
        }
        if let Some(rate) = RATES.iter().position(|&name| name == fact) {
            return Some(of(Rate::ALL[rate].0).join("/", &Term::atom(100)));
        }
        Some(match fact.trim_start_matches('_') {
            fact @ ("hp" | "mp" | "tp" | "level") => of(fact),
            "param()" => of(STATS.get(number? as usize)?),
            "hpRate()" => of("hp").join("/", &of("max_hp")),
            "mpRate()" => of("mp").join("/", &Term::call("max", &[of("max_mp"), Term::atom(1)])),
            "tpRate()" => of("tp").join("/", &Term::atom(100)),
            "isActor()" => of("hero"),
            "isEnemy()" => of("hero").not(),
            "isGuard()" => {
                let guards = self
                    .job
                    .project
                    .table(Table::States)
                    .rows()
                    .filter(|(_, state)| has_trait(state, 62, 1));
                let ids = guards.filter_map(|(number, _)| self.job.find(Table::States, number));
                ids.map(|id| of(&format!("has({id})"))).reduce(|a, b| a.join("||", &b))?
            }
            "isAlive()" => of("hp").join(">", &Term::atom(0)),
            "isDead()" => of("hp").join("==", &Term::atom(0)),
            "friendsUnit().aliveMembers().length" if who == "a" => Term::atom("allies"),
            "isStateAffected()" => of(&format!("has({})", self.job.find(Table::States, number?)?)),
            _ => return None,
        })
    }
}

fn math(function: &str, terms: &[Term]) -> Option<Term> {
    Some(match (function, terms) {
        ("floor" | "ceil" | "round" | "abs" | "sqrt" | "log" | "exp", [_])
        | ("min" | "max", [_, _, ..])
        | ("random", []) => Term::call(function, terms),
        ("min" | "max", [only]) => only.clone(),
        ("randomInt", [_]) => Term::call("random", terms),
        ("pow", [base, power]) => base.join("**", power),
        ("log10", [_]) => Term::call("log", terms).join("/", &Term::atom("log(10)")),
        ("PI", []) => Term::atom(std::f64::consts::PI),
        _ => return None,
    })
}
