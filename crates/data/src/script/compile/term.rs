//! The smallest parts of an expression: values, variables, functions and questions about the game.

use super::function::FUNCTIONS;
use super::{Compiler, Operand, Token};
use crate::party::{Item, Stat};
use crate::script::{Expr, Fact, Ground, Op, Operator, Query, Role, Script, Slot, Subject, Who};
use crate::variable::Access;
use crate::{Button, Diagnostic, Dir, Spot, Type};

pub(super) type Term = (Expr, Type);

/// Words that stand for a value by themselves.
pub(super) const READINGS: [(&str, Query, Type); 19] = [
    ("party.battles", Query::Battles(0), Type::Number),
    ("party.victories", Query::Battles(1), Type::Number),
    ("party.escapes", Query::Battles(2), Type::Number),
    ("party.saves", Query::Saves, Type::Number),
    ("in battle", Query::InBattle, Type::Flag),
    ("map.width", Query::MapWidth, Type::Number),
    ("map.height", Query::MapHeight, Type::Number),
    ("gold", Query::Gold, Type::Number),
    ("steps", Query::Steps, Type::Number),
    ("timer", Query::Timer, Type::Number),
    ("ticks", Query::Ticks, Type::Number),
    ("party.size", Query::PartySize, Type::Number),
    ("round", Query::Round, Type::Number),
    ("won", Query::Won, Type::Flag),
    ("lost", Query::Lost, Type::Flag),
    ("fled", Query::Fled, Type::Flag),
    ("skipped", Query::Skipped, Type::Flag),
    ("minigame.score", Query::Score, Type::Number),
    ("aboard", Query::Riding(None), Type::Flag),
];

const FACTS: [(&str, Fact, Type); 9] = [
    ("place", Fact::Place, Type::Number),
    ("name", Fact::Name, Type::Text),
    ("level", Fact::Level, Type::Number),
    ("exp", Fact::Exp, Type::Number),
    ("hp", Fact::Hp, Type::Number),
    ("mp", Fact::Mp, Type::Number),
    ("tp", Fact::Tp, Type::Number),
    ("hp_percent", Fact::HpPercent, Type::Number),
    ("alive", Fact::Alive, Type::Flag),
];

const WALKER_FACTS: [&str; 5] = ["x", "y", "region", "tag", "number"];

pub(super) fn flag(query: Query) -> Term {
    (Expr::query(query), Type::Flag)
}

pub(super) fn number(query: Query) -> Term {
    (Expr::query(query), Type::Number)
}

impl Compiler<'_> {
    pub(super) fn term(&mut self) -> Option<Operand> {
        let spot = self.words.spot();
        let (expr, kind) = match self.words.peek() {
            Some(&Token::Whole(value)) => {
                self.words.skip();
                (Expr::Number(value), Type::Number)
            }
            Some(Token::Decimal(_)) => {
                return self.words.fail(
                    "scripts count in whole numbers",
                    "multiply first and divide after: `price * 3 / 2`",
                );
            }
            Some(Token::Quoted(_)) => {
                let phrase = self.quoted_phrase()?;
                (Expr::Text(Box::new(self.cast(phrase, Role::Value))), Type::Text)
            }
            Some(Token::Sign("(")) => {
                self.words.skip();
                let inner = self.operand()?;
                self.words.need(")")?;
                return Some(inner);
            }
            Some(Token::Sign("[")) => self.list_literal()?,
            Some(Token::Word(_)) => return self.named(spot),
            _ => return self.words.expected("a value"),
        };
        Some(Operand::Typed(expr, kind, spot))
    }

    fn list_literal(&mut self) -> Option<Term> {
        self.words.skip();
        let (mut entries, mut entry) = (Vec::new(), None);
        while !self.words.eat("]") {
            if entry.is_some() {
                self.words.need(",")?;
            }
            let operand = self.operand()?;
            let kind = *entry.get_or_insert(if operand.kind() == Some(Type::Text) {
                Type::Text
            } else {
                Type::Number
            });
            entries.push(self.settle(operand, kind)?);
        }
        Some((
            Expr::List(entries),
            if entry == Some(Type::Text) { Type::Texts } else { Type::Numbers },
        ))
    }

    fn named(&mut self, spot: Spot) -> Option<Operand> {
        let typed = |(expr, kind)| Operand::Typed(expr, kind, spot.clone());
        let word = self.words.peek_word()?.to_owned();
        if let Some(local) = self.find_local(&word) {
            self.words.skip();
            return Some(typed((Expr::Read(Slot::Local(local)), self.body.script.locals[local])));
        }
        if let Some((_, query, kind)) = READINGS.into_iter().find(|(word, ..)| self.words.eat(word))
        {
            return Some(typed((Expr::query(query), kind)));
        }
        if self.words.eat("unconverted") {
            self.allow_ops("be unconverted")?;
            self.unconverted()?;
            let into = self.local(Type::Flag);
            self.emit(Op::Unconverted { into });
            return Some(typed((Expr::Read(Slot::Local(into)), Type::Flag)));
        }
        if let Some(value) = self.words.eat_one(&[("true", 1), ("false", 0)]) {
            return Some(typed((Expr::Number(value), Type::Flag)));
        }
        if self.words.peek_at(1) == Some(&Token::Sign("(")) {
            if let Some(function) = FUNCTIONS.into_iter().find(|function| self.words.sees(function))
            {
                return self.function(function).map(typed);
            }
            if self.loader.peek::<Script>(&word).is_some() {
                return self.call_for_value().map(typed);
            }
        }
        if let Some(term) = self.question() {
            return term.map(typed);
        }
        if let Some(term) = self.about_someone(&word, &spot) {
            return term.map(typed);
        }
        if let Some(item) = self.words.eat_id::<Item>() {
            return Some(typed((Expr::query(Query::ItemName(item)), Type::Text)));
        }
        let (name, spot) = self.variable_name()?;
        // `storm (safe)` is a flag and an option, but `storm(3)` was meant as a call.
        if self.words.sees("(")
            && self.words.spot().span.map(|next| next.start)
                == spot.span.clone().map(|name| name.end)
        {
            let known = FUNCTIONS.into_iter().chain(self.catalog.script_names());
            let problem = Diagnostic::error(
                "unknown-id",
                &spot,
                format!("there is no script or function called `{name}`"),
            );
            return self.words.report(self.loader.suggest(problem, &name, known));
        }
        Some(match self.loader.variable_type(&name) {
            Some(kind) => {
                typed((Expr::Read(self.variable(&name, kind, Access::Read, &spot)?), kind))
            }
            None => Operand::New(name, spot),
        })
    }

    /// A question that opens with a keyword. The outer `None` means that this is not one.
    fn question(&mut self) -> Option<Option<Term>> {
        let keyword = ["has", "chance", "pressed", "held", "riding", "in"]
            .into_iter()
            .find(|word| self.words.eat(word))?;
        let mut read = || {
            Some(match keyword {
                "has" => {
                    let (loot, amount) = self.loot()?;
                    let held = match loot {
                        crate::script::Loot::Gold => Query::Gold,
                        crate::script::Loot::Item(item) => Query::Count(item),
                    };
                    (Expr::binary(Operator::AtLeast, Expr::query(held), amount), Type::Flag)
                }
                "chance" => {
                    let percent = self.term().and_then(|term| self.settle(term, Type::Number))?;
                    self.words.eat("%");
                    let roll = self.roll(Expr::Number(1), Expr::Number(100))?;
                    (Expr::binary(Operator::AtMost, roll, percent), Type::Flag)
                }
                "pressed" | "held" => {
                    self.body.script.reads_buttons = true;
                    let button = self.words.one_of("a button", &Button::WORDS)?;
                    flag(if keyword == "held" {
                        Query::Held(button)
                    } else {
                        Query::Pressed(button)
                    })
                }
                "riding" => flag(Query::Riding(Some(self.words.id()?))),
                _ => flag(Query::OnMap(self.words.id()?)),
            })
        };
        Some(read())
    }

    /// `mira.level`, `elder.x`, `mira knows heal` and the like. The outer `None` means that this is not one.
    fn about_someone(&mut self, word: &str, spot: &Spot) -> Option<Option<Term>> {
        if matches!(self.words.peek_at(1), Some(Token::Word(next)) if next == "faces")
            || self.words.sees("event (")
        {
            let mut read = || {
                let who = self.who()?;
                if let Some(part) =
                    WALKER_FACTS.into_iter().find(|part| self.words.eat(&format!(".{part}")))
                {
                    return Some(walker_fact(who, part));
                }
                self.words.need("faces")?;
                Some(flag(Query::Faces(who, self.words.one_of("a direction", &Dir::WORDS)?)))
            };
            return Some(read());
        }
        if let Some((owner, part)) = word.rsplit_once('.') {
            let term = match (self.find_who(owner), self.find_subject(owner)) {
                (Some(who), _) if WALKER_FACTS.contains(&part) => Some(walker_fact(who, part)),
                (_, Some(subject)) => self.fact(subject, part, spot),
                _ => Some((Expr::Number(self.mark_coordinate(owner, part)?), Type::Number)),
            };
            self.words.skip();
            return Some(term);
        }
        let numbered = ["member (", "enemy ("].iter().any(|opening| self.words.sees(opening));
        (numbered || self.find_subject(word).is_some()).then(|| self.about_subject())
    }

    /// `plate.x` or `plate.y`, for a mark of this map.
    fn mark_coordinate(&self, name: &str, part: &str) -> Option<i32> {
        let places = &self.catalog.maps[self.owner.map?].places;
        let corner = places[places.find(name)?].area.corner;
        [("x", corner.x), ("y", corner.y)]
            .into_iter()
            .find(|axis| axis.0 == part)
            .map(|axis| axis.1)
    }

    fn about_subject(&mut self) -> Option<Term> {
        let subject = self.subject()?;
        if let Some(part) =
            self.words.peek_word().and_then(|word| word.strip_prefix('.')).map(str::to_owned)
        {
            let spot = self.words.spot();
            self.words.skip();
            return self.fact(subject, &part, &spot);
        }
        let fact = if self.words.eat("in party") {
            Fact::InParty
        } else if self.words.eat("knows") {
            Fact::Knows(self.words.id()?)
        } else if self.words.eat("wears") {
            Fact::Wears(self.words.id()?)
        } else if self.words.eat("has") {
            Fact::Has(self.words.id()?)
        } else if self.words.eat("is a") || self.words.eat("is an") {
            Fact::Is(self.words.id()?)
        } else {
            return Some((Expr::query(Query::Fact(subject, Fact::Name)), Type::Text));
        };
        Some(flag(Query::Fact(subject, fact)))
    }

    fn fact(&self, subject: Subject, part: &str, spot: &Spot) -> Option<Term> {
        if let Some((_, fact, kind)) = FACTS.into_iter().find(|(name, ..)| *name == part) {
            self.loader.reads_tp.update(|reads| reads || matches!(fact, Fact::Tp));
            return Some((Expr::query(Query::Fact(subject, fact)), kind));
        }
        let Some(stat) = self.loader.peek::<Stat>(part) else {
            let stats = self.loader.keys::<Stat>();
            let known =
                FACTS.iter().map(|(name, ..)| *name).chain(stats.iter().map(String::as_str));
            let problem = Diagnostic::error(
                "unknown-id",
                spot,
                format!("heroes and enemies have no `{part}`"),
            );
            return self.words.report(problem.suggest(part, known.collect::<Vec<_>>()));
        };
        Some(number(Query::Fact(subject, Fact::Stat(stat))))
    }

    /// Lists the code in quotes after `unconverted`.
    pub fn unconverted(&mut self) -> Option<()> {
        let spot = self.words.spot();
        self.words.quoted().map(|_| self.loader.report_unconverted(&spot))
    }

    pub(super) fn roll(&mut self, low: Expr, high: Expr) -> Option<Expr> {
        self.allow_ops("roll dice")?;
        let into = self.local(Type::Number);
        self.emit(Op::Roll { into, low, high });
        Some(Expr::Read(Slot::Local(into)))
    }

    fn allow_ops(&self, what: &str) -> Option<()> {
        match self.pure {
            true => self.words.fail(
                format!("this is asked again and again, so it cannot {what}"),
                "do that in a script, and keep the result in a flag or a number",
            ),
            false => Some(()),
        }
    }

    fn call_for_value(&mut self) -> Option<Term> {
        let spot = self.words.spot();
        self.call()?.or_else(|| {
            let problem = Diagnostic::error("wrong-type", &spot, "this script gives nothing back");
            self.words
                .report(problem.help("end its first line with `gives number`, or another type"))
        })
    }

    /// `name` or `name(arguments)`. Gives what the script gives back, if anything.
    pub fn call(&mut self) -> Option<Option<Term>> {
        self.allow_ops("call a script")?;
        let script = self.words.id::<Script>()?;
        let signature = self.catalog.signatures.get(script.index())?;
        let mut arguments = Vec::new();
        if !signature.parameters.is_empty() || self.words.sees("(") {
            let read = |c: &mut Self, sign: &str| match c.words.eat(sign) {
                true => Some(()),
                false => c.words.fail(
                    format!("expected `{sign}`"),
                    format!("it is written `{}`", signature.header),
                ),
            };
            read(self, "(")?;
            for (index, &(_, kind)) in signature.parameters.iter().enumerate() {
                if index > 0 {
                    read(self, ",")?;
                }
                arguments.push(self.expression(kind)?);
            }
            read(self, ")")?;
        }
        let result = signature.gives.map(|kind| (self.local(kind), kind));
        self.emit(Op::Call { script, arguments, result: result.map(|(local, _)| local) });
        Some(result.map(|(local, kind)| (Expr::Read(Slot::Local(local)), kind)))
    }
}

fn walker_fact(who: Who, part: &str) -> Term {
    let (x, y) = (Expr::query(Query::X(who)), Expr::query(Query::Y(who)));
    match part {
        "x" => (x, Type::Number),
        "y" => (y, Type::Number),
        "number" => number(Query::NumberOf(who)),
        "region" => number(Query::Ground(Ground::Region, x, y)),
        _ => number(Query::Ground(Ground::Tag, x, y)),
    }
}
