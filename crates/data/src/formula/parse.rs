//! Turns a formula's tokens into a tree, checking every name.

use std::ops::Range;

use super::node::{Binary, Node, Unary};
use super::token::{Token, tokens};
use super::{Formula, Role, Vocabulary, complain};
use crate::party::{Slot, Stat};
use crate::{Diagnostic, Loader, Spot, limits};

/// Operators by how tightly they bind, loosest first.
const OPERATORS: &[(&str, u8, Binary)] = &[
    ("or", 1, Binary::Or),
    ("and", 2, Binary::And),
    ("<", 4, Binary::Less),
    ("<=", 4, Binary::AtMost),
    (">", 4, Binary::Greater),
    (">=", 4, Binary::AtLeast),
    ("==", 4, Binary::Equal),
    ("=", 4, Binary::Equal),
    ("!=", 4, Binary::Unequal),
    ("+", 5, Binary::Add),
    ("-", 5, Binary::Subtract),
    ("*", 6, Binary::Multiply),
    ("/", 6, Binary::Divide),
    ("%", 6, Binary::Remainder),
    ("^", 8, Binary::Power),
];
const NOT: u8 = 3;
const NEGATE: u8 = 7;

const UNARY: &[(&str, Unary)] = &[
    ("floor", Unary::Floor),
    ("ceil", Unary::Ceil),
    ("round", Unary::Round),
    ("abs", Unary::Abs),
    ("sqrt", Unary::Sqrt),
    ("log", Unary::Log),
    ("exp", Unary::Exp),
];
const OTHER_FUNCTIONS: &[&str] = &["min", "max", "clamp", "if", "random", "flag", "number"];

struct Parser<'a> {
    loader: &'a Loader,
    vocabulary: Vocabulary,
    place: &'a dyn Fn(Range<usize>) -> Spot,
    tokens: &'a [Token],
    end: &'a Token,
    depth: usize,
    random: bool,
}

pub(super) fn parse(
    loader: &Loader,
    text: &str,
    vocabulary: Vocabulary,
    place: &dyn Fn(Range<usize>) -> Spot,
) -> Option<Formula> {
    let tokens: Vec<Token> = tokens(text).take(2 * limits::EXPRESSION_SIZE + 1).collect();
    if tokens.len() > 2 * limits::EXPRESSION_SIZE {
        let message = format!("a formula is limited to {} operators", limits::EXPRESSION_SIZE);
        loader.report(Diagnostic::error("limit", &place(0..0), message).help("shorten it"));
        return None;
    }
    let end = Token { text: String::new(), span: text.len()..text.len() };
    let mut parser =
        Parser { loader, vocabulary, place, tokens: &tokens, end: &end, depth: 0, random: false };
    let root = parser.expression(0)?;
    match parser.tokens.first() {
        None => Some(Formula::new(root, parser.random)),
        Some(extra) => parser.unexpected(extra, "a sign such as `+` or `*`"),
    }
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a Token {
        self.tokens.first().unwrap_or(self.end)
    }

    fn next(&mut self) -> &'a Token {
        self.tokens.split_off_first().unwrap_or(self.end)
    }

    fn take(&mut self, sign: &str) -> bool {
        let found = self.peek().text == sign;
        if found {
            self.next();
        }
        found
    }

    fn expect(&mut self, sign: &str) -> Option<()> {
        if self.take(sign) { Some(()) } else { self.unexpected(self.peek(), &format!("`{sign}`")) }
    }

    fn spot(&self, token: &Token) -> Spot {
        (self.place)(token.span.clone())
    }

    fn fail<T>(&self, token: &Token, message: String, help: &str) -> Option<T> {
        complain(self.loader, &self.spot(token), message, help);
        None
    }

    fn unexpected<T>(&self, token: &Token, wanted: &str) -> Option<T> {
        let message = match token.text.as_str() {
            "" => "the formula ends too soon".to_owned(),
            text => format!("`{text}` does not belong here"),
        };
        let help = match token.text.as_str() {
            "&" | "|" | "!" => "write `and`, `or` and `not` as words".to_owned(),
            "?" => "write `if(condition, then, otherwise)`".to_owned(),
            _ => format!("{wanted} should come here"),
        };
        self.fail(token, message, &help)
    }

    fn unknown<T>(&self, token: &Token, what: &str, known: Vec<&str>) -> Option<T> {
        let message = format!("there is no {what} called `{}` in this formula", token.text);
        let problem = Diagnostic::error("bad-formula", &self.spot(token), message);
        let mut problem = problem.suggest(&token.text, known);
        problem.help.get_or_insert_with(|| "correct the name".to_owned());
        self.loader.report(problem);
        None
    }

    /// Operands joined by operators that bind more tightly than `above`.
    fn expression(&mut self, above: u8) -> Option<Node> {
        if self.depth > limits::NESTING {
            let message = format!("brackets go deeper than the limit of {}", limits::NESTING);
            return self.fail(self.peek(), message, "simplify the formula");
        }
        self.depth += 1;
        let mut left = self.operand()?;
        while let Some(&(_, binding, operator)) = OPERATORS
            .iter()
            .find(|(sign, binding, _)| *sign == self.peek().text && *binding > above)
        {
            self.next();
            // Powers group to the right.
            let right =
                self.expression(if operator == Binary::Power { NEGATE } else { binding })?;
            left = Node::binary(operator, left, right);
        }
        self.depth -= 1;
        Some(left)
    }

    fn operand(&mut self) -> Option<Node> {
        let token = self.next();
        match token.text.as_str() {
            "(" => {
                let inside = self.expression(0)?;
                self.expect(")").map(|()| inside)
            }
            "-" => {
                Some(Node::binary(Binary::Multiply, Node::constant(-1.0), self.expression(NEGATE)?))
            }
            "not" => Some(Node::Unary(Unary::Not, Box::new(self.expression(NOT)?))),
            "a" => self.fighter(token, Role::A),
            "b" => self.fighter(token, Role::B),
            text if token.is_number() => match text.parse::<f64>() {
                Ok(number) if number <= f64::from(limits::AMOUNT) => Some(Node::constant(number)),
                _ => {
                    let help = format!("write it like 12 or 0.5, up to {}", limits::AMOUNT);
                    self.fail(token, format!("`{text}` cannot be used as a number"), &help)
                }
            },
            _ if !token.is_word() => self.unexpected(token, "a number or a name"),
            _ if self.take("(") => self.call(token),
            _ => self.input(token),
        }
    }

    fn input(&self, name: &Token) -> Option<Node> {
        let inputs = self.vocabulary.inputs;
        if let Some(input) = inputs.iter().find(|input| input.name() == name.text) {
            return Some(Node::Input(*input));
        }
        if !self.vocabulary.roles.is_empty() && self.slot(&name.text).is_some() {
            let message = format!("whose `{}` is meant?", name.text);
            let help = format!("write `a.{0}` for the user or `b.{0}` for the target", name.text);
            return self.fail(name, message, &help);
        }
        self.unknown(name, "value", inputs.iter().map(|input| input.name()).collect())
    }

    fn slot(&self, name: &str) -> Option<Slot> {
        let fixed = Slot::named().find(|(word, _)| *word == name).map(|(_, slot)| slot);
        fixed.or_else(|| self.loader.peek::<Stat>(name).map(Slot::stat))
    }

    /// What follows `a` or `b`.
    fn fighter(&mut self, token: &Token, role: Role) -> Option<Node> {
        if !self.vocabulary.roles.contains(&role) {
            let known = self.vocabulary.inputs.iter().map(|input| input.name());
            let fighter = self.vocabulary.roles.first().map(|_| "a");
            return self.unknown(token, "fighter", fighter.into_iter().chain(known).collect());
        }
        self.expect(".")?;
        let name = self.word("a stat such as `attack`")?;
        if name.text == "has" {
            self.expect("(")?;
            let state = self.only_argument()?;
            return Some(Node::HasState(role, self.loader.find(&state.text, &self.spot(state))?));
        }
        if let Some(slot) = self.slot(&name.text) {
            self.loader.reads_tp.update(|reads| reads || slot == Slot::TP);
            return Some(Node::value(role, slot));
        }
        match crate::diagnostic::nearest(&name.text, Slot::named().map(|(word, _)| word)) {
            Some(near) => self.unknown(name, "stat", vec![near]),
            None => self.loader.find::<Stat>(&name.text, &self.spot(name)).and(None),
        }
    }

    fn word(&mut self, wanted: &str) -> Option<&'a Token> {
        let token = self.next();
        if token.is_word() { Some(token) } else { self.unexpected(token, wanted) }
    }

    /// An id and the bracket that closes after it.
    fn only_argument(&mut self) -> Option<&'a Token> {
        let name = self.word("an id, without quotes,")?;
        self.expect(")").map(|()| name)
    }

    fn arguments(&mut self) -> Option<Vec<Node>> {
        let mut arguments = Vec::new();
        while !self.take(")") {
            if !arguments.is_empty() && !self.take(",") {
                return self.unexpected(self.peek(), "`,` or `)`");
            }
            arguments.push(self.expression(0)?);
        }
        Some(arguments)
    }

    fn exactly<const N: usize>(&mut self, function: &Token, form: &str) -> Option<[Node; N]> {
        self.arguments()?.try_into().ok().or_else(|| self.miscounted(function, form))
    }

    fn miscounted<T>(&self, function: &Token, form: &str) -> Option<T> {
        let message = format!("`{}` has the wrong number of values", function.text);
        self.fail(function, message, &format!("write `{}({form})`", function.text))
    }

    fn call(&mut self, function: &Token) -> Option<Node> {
        let name = function.text.as_str();
        let allowed = match name {
            "random" => self.vocabulary.random,
            "flag" | "number" => self.vocabulary.story,
            _ => true,
        };
        if !allowed {
            let help = "this value must be the same each time that it is worked out";
            return self.fail(function, format!("`{name}` cannot be used here"), help);
        }
        if let Some(&(_, unary)) = UNARY.iter().find(|(word, _)| *word == name) {
            let [argument] = self.exactly(function, "x")?;
            return Some(Node::Unary(unary, Box::new(argument)));
        }
        match name {
            "flag" => {
                let flag = self.only_argument()?;
                self.loader.flag(&flag.text, &self.spot(flag)).map(Node::Flag)
            }
            "number" => {
                let number = self.only_argument()?;
                self.loader.number(&number.text, &self.spot(number)).map(Node::Number)
            }
            "random" => {
                self.random = true;
                if self.take(")") {
                    return Some(Node::Fraction);
                }
                self.exactly(function, "n").map(|[count]| Node::Below(Box::new(count)))
            }
            "min" | "max" => {
                let operator = if name == "min" { Binary::Min } else { Binary::Max };
                let arguments = self.arguments()?;
                if arguments.len() < 2 {
                    return self.miscounted(function, "x, y");
                }
                arguments.into_iter().reduce(|left, right| Node::binary(operator, left, right))
            }
            "clamp" => {
                let [x, least, most] = self.exactly(function, "x, least, most")?;
                Some(Node::binary(Binary::Min, Node::binary(Binary::Max, x, least), most))
            }
            "if" => Some(Node::If(Box::new(self.exactly(function, "condition, then, otherwise")?))),
            _ => {
                let known = UNARY.iter().map(|(word, _)| word).chain(OTHER_FUNCTIONS);
                self.unknown(function, "function", known.copied().collect())
            }
        }
    }
}
