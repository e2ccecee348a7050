//! The built-in functions of expressions, such as `min(a, b)`.

use super::Compiler;
use super::term::{Term, flag, number};
use crate::Type;
use crate::script::{Expr, Ground, Operator, Query};

pub(super) const FUNCTIONS: [&str; 15] = [
    "event_at", "random", "min", "max", "abs", "length", "position", "count", "room", "defeated",
    "distance", "region", "tag", "blocked", "moving",
];

impl Compiler<'_> {
    pub(super) fn function(&mut self, name: &str) -> Option<Term> {
        self.words.skip();
        self.words.skip();
        let term = match name {
            "random" => {
                let (low, high) = self.pair()?;
                (self.roll(low, high)?, Type::Number)
            }
            "min" | "max" => {
                let (a, b) = self.pair()?;
                (
                    Expr::binary(if name == "min" { Operator::Min } else { Operator::Max }, a, b),
                    Type::Number,
                )
            }
            "abs" => {
                // Not max(x, -x): nested, that would double the expression at every level.
                let value = self.number()?;
                (Expr::binary(Operator::Gap, value, Expr::Number(0)), Type::Number)
            }
            "length" => {
                let operand = self.operand()?;
                let inner = match operand.kind() {
                    Some(Type::Text) => self.settle(operand, Type::Text)?,
                    _ => self.list(operand)?.0,
                };
                (Expr::Length(Box::new(inner)), Type::Number)
            }
            "position" => {
                let list = self.operand()?;
                self.words.need(",")?;
                (self.position_in(list, Self::operand)?, Type::Number)
            }
            "count" => number(Query::Count(self.words.id()?)),
            "room" => number(Query::Room(self.words.id()?)),
            "defeated" => number(Query::Defeated(self.words.id()?)),
            "moving" => flag(Query::Moving(self.who()?)),
            "distance" => {
                let from = self.who()?;
                self.words.need(",")?;
                number(Query::Distance(from, self.who()?))
            }
            "event_at" => self.pair().map(|(x, y)| number(Query::NumberAt(x, y)))?,
            "region" | "tag" => {
                let (x, y) = self.pair()?;
                number(Query::Ground(
                    if name == "tag" { Ground::Tag } else { Ground::Region },
                    x,
                    y,
                ))
            }
            _ => {
                let (x, y) = self.pair()?;
                flag(Query::Ground(Ground::Blocked, x, y))
            }
        };
        self.words.need(")")?;
        Some(term)
    }
}
