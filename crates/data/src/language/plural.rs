//! Which form of a word a number takes: a PO header's `Plural-Forms`.

use super::Known;

/// More forms than any language has.
pub(super) const MOST_FORMS: usize = 10;
/// Far longer than any language's rule. It also bounds how deeply one nests.
const LONGEST_RULE: usize = 500;

type Operation = fn(u64, u64) -> u64;

/// C's operators, from the loosest to the tightest. A longer sign comes before its prefix.
const LEVELS: [&[(&str, Operation)]; 6] = [
    &[("||", |a, b| u64::from(a != 0 || b != 0))],
    &[("&&", |a, b| u64::from(a != 0 && b != 0))],
    &[("==", |a, b| u64::from(a == b)), ("!=", |a, b| u64::from(a != b))],
    &[
        ("<=", |a, b| u64::from(a <= b)),
        (">=", |a, b| u64::from(a >= b)),
        ("<", |a, b| u64::from(a < b)),
        (">", |a, b| u64::from(a > b)),
    ],
    &[("+", u64::wrapping_add), ("-", u64::wrapping_sub)],
    &[
        ("*", u64::wrapping_mul),
        ("/", |a, b| a.checked_div(b).unwrap_or(0)),
        ("%", |a, b| a.checked_rem(b).unwrap_or(0)),
    ],
];

/// A language's rule for plurals.
#[derive(Clone, Debug)]
pub struct PluralRule {
    /// How many forms there are.
    pub forms: usize,
    /// The expression in `n`, without spaces. It is short, and is worked out as it is read.
    expression: String,
}

impl PluralRule {
    /// The usual rule of a language.
    pub fn of(code: &str) -> Self {
        Self::parse(Known::plural_forms(code)).unwrap_or(Self { forms: 1, expression: "0".into() })
    }

    /// Reads `nplurals=2; plural=(n != 1);`. The error says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text: String = text.split_whitespace().collect();
        let value = |key| text.split(';').find_map(|part| part.strip_prefix(key));
        let forms = value("nplurals=")
            .and_then(|forms| forms.parse().ok())
            .filter(|forms| (1..=MOST_FORMS).contains(forms));
        let forms = forms.ok_or("must give `nplurals`, from 1 to 10")?;
        let expression = value("plural=").unwrap_or_default();
        if expression.len() > LONGEST_RULE {
            return Err("has a `plural` past the limit of 500 characters");
        }
        let rule = Self { forms, expression: expression.to_owned() };
        match (0..200).map(|n| rule.evaluate(n)).max() {
            Some(Some(last)) if last < forms as u64 => Ok(rule),
            Some(Some(_)) => Err("picks a form beyond `nplurals`"),
            _ => Err("must give `plural`, as an expression in `n`"),
        }
    }

    /// The form for a number, from 0.
    pub fn form(&self, count: i64) -> usize {
        self.evaluate(count.unsigned_abs())
            .map_or(0, |form| form.min(self.forms as u64 - 1) as usize)
    }

    fn evaluate(&self, n: u64) -> Option<u64> {
        let mut reader = Reader { rest: &self.expression, n };
        reader.choice().filter(|_| reader.rest.is_empty())
    }
}

struct Reader<'a> {
    rest: &'a str,
    n: u64,
}

impl Reader<'_> {
    fn eat(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn choice(&mut self) -> Option<u64> {
        let condition = self.level(0)?;
        if !self.eat("?") {
            return Some(condition);
        }
        let (yes, _, no) = (self.choice()?, self.eat(":").then_some(())?, self.choice()?);
        Some(if condition != 0 { yes } else { no })
    }

    fn level(&mut self, level: usize) -> Option<u64> {
        let Some(operators) = LEVELS.get(level) else { return self.atom() };
        let mut value = self.level(level + 1)?;
        while let Some((_, operate)) = operators.iter().find(|(sign, _)| self.eat(sign)) {
            value = operate(value, self.level(level + 1)?);
        }
        Some(value)
    }

    fn atom(&mut self) -> Option<u64> {
        if self.eat("n") {
            Some(self.n)
        } else if self.eat("!") {
            Some(u64::from(self.atom()? == 0))
        } else if self.eat("(") {
            self.choice().filter(|_| self.eat(")"))
        } else {
            let end = self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len());
            let (digits, rest) = self.rest.split_at(end);
            self.rest = rest;
            digits.parse().ok()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_take_their_language_s_forms() {
        let forms = |code| [0, 1, 2, 5, 11, 21, 22, 112, -1].map(|n| PluralRule::of(code).form(n));
        assert_eq!(forms("en"), [1, 0, 1, 1, 1, 1, 1, 1, 0]);
        assert_eq!(forms("fr-CA"), [0, 0, 1, 1, 1, 1, 1, 1, 0]);
        assert_eq!(forms("ru"), [2, 0, 1, 2, 2, 0, 1, 2, 0]);
        assert_eq!(forms("pl"), [2, 0, 1, 2, 2, 2, 1, 2, 0]);
        assert_eq!(forms("cs"), [2, 0, 1, 2, 2, 2, 2, 2, 0]);
        assert_eq!(forms("ro"), [1, 0, 1, 1, 1, 2, 2, 1, 0]);
        assert_eq!(forms("ja"), [0; 9]);
    }

    #[test]
    fn a_rule_that_cannot_work_is_refused() {
        let deep = format!("nplurals=2; plural={}n;", "(".repeat(100_000));
        for rule in [
            "nplurals=INTEGER; plural=EXPRESSION;",
            "nplurals=2; plural=n;",
            "nplurals=2; plural=(n;",
            &deep,
        ] {
            assert!(PluralRule::parse(rule).is_err(), "{rule}");
        }
    }
}
