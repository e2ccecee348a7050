//! Expressions: operators, their order and their types.

use super::{Compiler, Token};
use crate::motion::SECOND;
use crate::script::words::SECONDS;
use crate::script::{Expr, Operator, Slot};
use crate::variable::Access;
use crate::{Diagnostic, Spot, Type, Variable, limits};

/// An expression that has been read.
pub(crate) enum Operand {
    Typed(Expr, Type, Spot),
    /// A variable that nothing has used yet, so that its use decides whether it is a flag or a number.
    New(String, Spot),
}

impl Operand {
    pub fn kind(&self) -> Option<Type> {
        match self {
            Self::Typed(_, kind, _) => Some(*kind),
            Self::New(..) => None,
        }
    }

    fn spot(&self) -> &Spot {
        let (Self::Typed(_, _, spot) | Self::New(_, spot)) = self;
        spot
    }
}

/// Each operator with how tightly it binds. `not` binds between `and` and the comparisons.
const OPERATORS: [(&str, (Operator, u8)); 16] = [
    ("or", (Operator::Or, 1)),
    ("and", (Operator::And, 2)),
    ("is not", (Operator::Unequal, COMPARISON)),
    ("is", (Operator::Equal, COMPARISON)),
    ("=", (Operator::Equal, COMPARISON)),
    ("==", (Operator::Equal, COMPARISON)),
    ("!=", (Operator::Unequal, COMPARISON)),
    ("<", (Operator::Less, COMPARISON)),
    ("<=", (Operator::AtMost, COMPARISON)),
    (">", (Operator::Greater, COMPARISON)),
    (">=", (Operator::AtLeast, COMPARISON)),
    ("+", (Operator::Add, SUM)),
    ("-", (Operator::Subtract, SUM)),
    ("*", (Operator::Multiply, 6)),
    ("/", (Operator::Divide, 6)),
    ("%", (Operator::Remainder, 6)),
];
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const TIGHTEST: u8 = 7;

/// The ticks in a number of seconds.
fn seconds(seconds: f64) -> Expr {
    Expr::Number((seconds * f64::from(SECOND)).round() as i32)
}

impl Compiler<'_> {
    /// An expression of the given type.
    pub fn expression(&mut self, kind: Type) -> Option<Expr> {
        let operand = self.operand()?;
        self.settle(operand, kind)
    }

    /// An expression of any type. A new variable is taken for a number.
    pub fn any_expression(&mut self) -> Option<(Expr, Type)> {
        let operand = self.operand()?;
        let kind = operand.kind().unwrap_or(Type::Number);
        Some((self.settle(operand, kind)?, kind))
    }

    /// Arithmetic only, so that the words after it can be anything.
    pub fn number(&mut self) -> Option<Expr> {
        let operand = self.binding(SUM)?;
        self.settle(operand, Type::Number)
    }

    /// Two numbers with a comma between them.
    pub fn pair(&mut self) -> Option<(Expr, Expr)> {
        let first = self.number()?;
        self.words.need(",")?;
        Some((first, self.number()?))
    }

    /// A condition that ends its line. If it is wrong, the block under it is still checked.
    pub fn condition(&mut self) -> Expr {
        self.expression(Type::Flag).unwrap_or(Expr::Number(0))
    }

    /// What `read` reads, where rolls and calls are not allowed.
    pub fn purely<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.pure, true);
        let result = read(self);
        self.pure = before;
        result
    }

    /// A time in ticks, written as `1.5`, `2 seconds` or `10 ticks`.
    pub fn time(&mut self) -> Option<Expr> {
        let ticks = if let Some(&Token::Decimal(amount)) = self.words.peek() {
            self.words.skip();
            seconds(amount)
        } else {
            let amount = self.number()?;
            if self.words.eat("ticks") || self.words.eat("tick") {
                return Some(amount);
            }
            Expr::binary(Operator::Multiply, amount, Expr::Number(SECOND as i32))
        };
        SECONDS.into_iter().find(|unit| self.words.eat(unit));
        Some(ticks)
    }

    /// A time that is written out, from one tick to about 18 minutes.
    pub fn fixed_time(&mut self) -> Option<u16> {
        let spot = self.words.spot();
        match self.purely(Self::time)? {
            Expr::Number(ticks @ 0..=65_535) => Some(ticks as u16),
            _ => self.words.report(Diagnostic::error(
                "script-syntax",
                &spot,
                "expected a time from 0 to 1000 seconds",
            )),
        }
    }

    /// `over TIME`, or else `default` seconds.
    pub fn over(&mut self, default: f64) -> Option<Expr> {
        if self.words.eat("over") { self.time() } else { Some(seconds(default)) }
    }

    pub fn operand(&mut self) -> Option<Operand> {
        self.binding(0)
    }

    /// Checks that an operand has the type that its place wants.
    pub fn settle(&mut self, operand: Operand, wanted: Type) -> Option<Expr> {
        match operand {
            Operand::New(name, spot) => {
                Some(Expr::Read(self.variable(&name, wanted, Access::Read, &spot)?))
            }
            Operand::Typed(expr, kind, _) if kind == wanted => Some(expr),
            Operand::Typed(Expr::List(entries), ..)
                if entries.is_empty() && wanted.entry().is_some() =>
            {
                Some(Expr::List(entries))
            }
            Operand::Typed(_, kind, spot) => {
                let help = match (kind, wanted) {
                    (Type::Number, Type::Flag) => "compare it with something, such as `> 0`",
                    (Type::Text, Type::Flag) => {
                        "to ask after an item write `has herb`; after a hero, `mira in party`"
                    }
                    (Type::Number, Type::Text) => "put it in a text, such as \"{coins}\"",
                    _ => "use another value here, or give this variable another name",
                };
                let message = format!("this is {}, but {} is needed", kind.name(), wanted.name());
                self.words.report(Diagnostic::error("wrong-type", &spot, message).help(help))
            }
        }
    }

    /// The story variable `name`. Texts and lists must have been declared.
    pub fn variable(
        &mut self,
        name: &str,
        kind: Type,
        access: Access,
        spot: &Spot,
    ) -> Option<Slot> {
        if !matches!(kind, Type::Flag | Type::Number) && self.loader.variable_type(name).is_none() {
            let word =
                super::TYPES.iter().find(|(_, other)| *other == kind).map_or("", |(word, _)| word);
            let problem = Diagnostic::error(
                "unknown-id",
                spot,
                format!("`{name}` is not declared as {}", kind.name()),
            );
            return self.words.report(
                problem.help(format!(
                    "add a line `{word} {name}` at the top level of any script file"
                )),
            );
        }
        Some(match self.loader.variable(name, kind, access, spot)? {
            Variable::Flag(id) => Slot::Flag(id),
            Variable::Number(id) => Slot::Number(id),
            Variable::Record(id) => Slot::Record(id),
        })
    }

    /// An expression whose operators all bind at least as tightly as `least`.
    fn binding(&mut self, least: u8) -> Option<Operand> {
        self.size += 1;
        if self.depth > limits::NESTING || self.size > limits::EXPRESSION_SIZE {
            let message = format!(
                "this line is past the limit of {} values or {} brackets deep",
                limits::EXPRESSION_SIZE,
                limits::NESTING
            );
            return self.words.report(
                Diagnostic::error("limit", &self.words.spot(), message)
                    .help("work it out in steps with `let`"),
            );
        }
        self.depth += 1;
        let operand = self.operators(least);
        self.depth -= 1;
        operand
    }

    fn operators(&mut self, least: u8) -> Option<Operand> {
        let mut left = self.prefixed()?;
        loop {
            let spot = left.spot().clone();
            if least <= COMPARISON && self.words.eat("contains") {
                let position = self.position_in(left, |c| c.binding(SUM))?;
                left = Operand::Typed(
                    Expr::binary(Operator::Greater, position, Expr::Number(0)),
                    Type::Flag,
                    spot,
                );
                continue;
            }
            let Some(&(word, (operator, binds))) =
                OPERATORS.iter().find(|(word, _)| self.words.sees(word))
            else {
                break;
            };
            if binds < least {
                break;
            }
            self.words.eat(word);
            let right = self.binding(binds + 1)?;
            let (takes, gives) = match operator {
                Operator::Or | Operator::And => (Type::Flag, Type::Flag),
                Operator::Equal | Operator::Unequal => {
                    (left.kind().or(right.kind()).unwrap_or(Type::Number), Type::Flag)
                }
                _ if binds == COMPARISON => (Type::Number, Type::Flag),
                _ => (Type::Number, Type::Number),
            };
            let both = [self.settle(left, takes)?, self.settle(right, takes)?];
            let expr = match (takes, operator, both) {
                (Type::Flag | Type::Number, _, [a, b]) => Expr::binary(operator, a, b),
                (_, Operator::Equal, both) => Expr::Same(Box::new(both)),
                (_, _, both) => Expr::Same(Box::new(both)).negated(),
            };
            left = Operand::Typed(expr, gives, spot);
        }
        Some(left)
    }

    fn prefixed(&mut self) -> Option<Operand> {
        let spot = self.words.spot();
        if self.words.eat("not") {
            let inner = self.binding(COMPARISON)?;
            return Some(Operand::Typed(
                self.settle(inner, Type::Flag)?.negated(),
                Type::Flag,
                spot,
            ));
        }
        if self.words.eat("-") {
            let inner = self.binding(TIGHTEST)?;
            let expr = Expr::binary(
                Operator::Subtract,
                Expr::Number(0),
                self.settle(inner, Type::Number)?,
            );
            return Some(Operand::Typed(expr, Type::Number, spot));
        }
        let term = self.term()?;
        if !self.words.eat("[") {
            return Some(term);
        }
        let (list, entry) = self.list(term)?;
        let index = self.number()?;
        self.words.need("]")?;
        Some(Operand::Typed(Expr::Entry(entry, Box::new([list, index])), entry, spot))
    }

    /// Checks that an operand is a list, and gives the type of its entries.
    pub fn list(&mut self, operand: Operand) -> Option<(Expr, Type)> {
        let kind = operand.kind().filter(|kind| kind.entry().is_some()).unwrap_or(Type::Numbers);
        Some((self.settle(operand, kind)?, kind.entry()?))
    }

    /// Where in `list` the value that `read` reads is.
    pub fn position_in(
        &mut self,
        list: Operand,
        read: impl FnOnce(&mut Self) -> Option<Operand>,
    ) -> Option<Expr> {
        let (list, entry) = self.list(list)?;
        let wanted = read(self)?;
        Some(Expr::Position(Box::new([list, self.settle(wanted, entry)?])))
    }
}
