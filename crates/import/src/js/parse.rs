//! Parses expressions, `if`, blocks and `var`. Anything else, such as a loop, gives `None`.

use super::Js;

/// Longer code is never plain, and this bounds the depth of every tree.
const MOST_TOKENS: usize = 600;
const DEEPEST: usize = 60;

/// Longer signs come before the ones that they start with.
const SIGNS: [&str; 34] = [
    "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "**", "+=", "-=", "*=", "/=", "++", "--",
    "+", "-", "*", "/", "%", "<", ">", "=", "!", "?", ":", "(", ")", "[", "]", "{", "}", ",", ";",
];

/// Operators by how tightly they bind, loosest first.
const LEVELS: [&[&str]; 7] = [
    &["||"],
    &["&&"],
    &["===", "!==", "==", "!="],
    &["<", "<=", ">", ">="],
    &["+", "-"],
    &["*", "/", "%"],
    &["**"],
];

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Number(f64),
    Text(&'a str),
    Word(&'a str),
    Sign(&'static str),
}

fn tokens(mut rest: &str) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    while tokens.len() < MOST_TOKENS {
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return Some(tokens) };
        let end = |within: &dyn Fn(char) -> bool| rest.find(|c| !within(c)).unwrap_or(rest.len());
        let (token, length) = if rest.starts_with("//") {
            (None, end(&|c| c != '\n'))
        } else if let Some(comment) = rest.strip_prefix("/*") {
            (None, comment.find("*/")? + 4)
        } else if rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit()) {
            let length = end(&|c| c.is_ascii_digit() || c == '.');
            (Some(Token::Number(rest[..length].parse().ok()?)), length)
        } else if first == '"' || first == '\'' {
            let length = rest[1..].find(first)?;
            (Some(Token::Text(&rest[1..=length])), length + 2)
        } else if is_word(first) {
            (Some(Token::Word(&rest[..end(&is_word)])), end(&is_word))
        } else {
            let sign = SIGNS.into_iter().chain(["."]).find(|sign| rest.starts_with(sign))?;
            (Some(Token::Sign(sign)), sign.len())
        };
        tokens.extend(token);
        rest = &rest[length..];
    }
    None
}

/// The statements of some code.
pub(super) fn parse(code: &str) -> Option<Vec<Js>> {
    let tokens = tokens(code)?;
    let mut parser = Parser { tokens: &tokens, depth: 0 };
    parser.statements().filter(|_| parser.tokens.is_empty())
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    depth: usize,
}

impl Parser<'_> {
    fn eat(&mut self, wanted: &str) -> bool {
        let found =
            matches!(self.tokens, [Token::Word(next) | Token::Sign(next), ..] if *next == wanted);
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }

    fn need(&mut self, wanted: &str) -> Option<()> {
        self.eat(wanted).then_some(())
    }

    fn deeper(&mut self, read: fn(&mut Self) -> Option<Js>) -> Option<Js> {
        self.depth += 1;
        let js = (self.depth < DEEPEST).then(|| read(self))?;
        self.depth -= 1;
        js
    }

    fn statements(&mut self) -> Option<Vec<Js>> {
        let mut statements = Vec::new();
        while !matches!(self.tokens, [] | [Token::Sign("}"), ..]) {
            if !self.eat(";") {
                statements.push(self.deeper(Self::statement)?);
            }
        }
        Some(statements)
    }

    fn statement(&mut self) -> Option<Js> {
        if self.eat("{") {
            let inside = self.statements()?;
            return self.need("}").map(|()| Js::Block(inside));
        }
        if self.eat("if") {
            let ((), test, ()) = (self.need("(")?, self.expression()?, self.need(")")?);
            let then = self.deeper(Self::statement)?;
            let otherwise = if self.eat("else") {
                self.deeper(Self::statement)?
            } else {
                Js::Block(Vec::new())
            };
            return Some(Js::If(Box::new([test, then, otherwise])));
        }
        let _ = self.eat("var") || self.eat("let") || self.eat("const");
        let statement = self.expression()?;
        // Two values side by side are a slip, unless the first is a call that ends its line.
        let ended = self.eat(";") || self.eat(",");
        let is_action = matches!(&statement, Js::Assign(_))
            || matches!(&statement, Js::Path(path, _) if path.ends_with(')'));
        let ends = matches!(self.tokens, [] | [Token::Sign("}") | Token::Word("else"), ..]);
        (ended || ends || is_action).then_some(statement)
    }

    fn expression(&mut self) -> Option<Js> {
        self.deeper(|parser| {
            let left = parser.binary(0)?;
            if parser.eat("?") {
                let (then, (), otherwise) =
                    (parser.expression()?, parser.need(":")?, parser.expression()?);
                return Some(Js::If(Box::new([left, then, otherwise])));
            }
            let signs = ["=", "+=", "-=", "*=", "/=", "++", "--"];
            let Some(sign) = signs.into_iter().find(|sign| parser.eat(sign)) else {
                return Some(left);
            };
            let right = if sign.ends_with('=') { parser.expression()? } else { Js::Number(1.0) };
            let value = match sign {
                "=" => right,
                _ => Js::Binary(&sign[..1], Box::new([left.clone(), right])),
            };
            Some(Js::Assign(Box::new([left, value])))
        })
    }

    fn binary(&mut self, level: usize) -> Option<Js> {
        let Some(signs) = LEVELS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(sign) = signs.iter().find(|sign| self.eat(sign)) {
            left = Js::Binary(sign, Box::new([left, self.binary(level + 1)?]));
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Js> {
        if let Some(sign) = ["!", "-", "+"].into_iter().find(|sign| self.eat(sign)) {
            let inner = self.deeper(Self::unary)?;
            return Some(if sign == "+" { inner } else { Js::Unary(sign, Box::new(inner)) });
        }
        match *self.tokens.split_off_first()? {
            Token::Number(number) => Some(Js::Number(number)),
            Token::Text(text) => Some(Js::Text(text.into())),
            Token::Word(word) => self.path(word.into()),
            Token::Sign("[") => self.list("]").map(Js::List),
            Token::Sign("(") => self.expression().filter(|_| self.eat(")")),
            Token::Sign(_) => None,
        }
    }

    fn path(&mut self, mut path: String) -> Option<Js> {
        let mut arguments = Vec::new();
        loop {
            if self.eat(".") {
                let Token::Word(member) = self.tokens.split_off_first()? else { return None };
                path = format!("{path}.{member}");
            } else if let Some(brackets) =
                ["()", "[]"].into_iter().find(|pair| self.eat(&pair[..1]))
            {
                arguments.extend(self.list(&brackets[1..])?);
                path += brackets;
            } else {
                return Some(Js::Path(path, arguments));
            }
        }
    }

    fn list(&mut self, closer: &str) -> Option<Vec<Js>> {
        let mut entries = Vec::new();
        while !self.eat(closer) {
            if !entries.is_empty() {
                self.need(",")?;
            }
            entries.push(self.expression()?);
        }
        Some(entries)
    }
}
