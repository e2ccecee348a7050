//! Reads the plain parts of JavaScript and writes them in the engine's terms. Nothing is run.

mod formula;
mod parse;
mod script;

pub use formula::formula;
pub use script::Translator;

/// A piece of JavaScript.
#[derive(Clone, Debug, PartialEq)]
enum Js {
    Number(f64),
    Text(String),
    List(Vec<Js>),
    /// A name with what follows it, such as `$gameActors.actor().level`, and all that stood in
    /// its brackets.
    Path(String, Vec<Js>),
    Unary(&'static str, Box<Js>),
    Binary(&'static str, Box<[Js; 2]>),
    /// The statement and the operator alike.
    If(Box<[Js; 3]>),
    Assign(Box<[Js; 2]>),
    Block(Vec<Js>),
}

impl Js {
    fn whole(&self) -> Option<i32> {
        match *self {
            Self::Number(number) if number.fract() == 0.0 && number < 1e9 => Some(number as i32),
            _ => None,
        }
    }
}

const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 5;
const PRODUCT: u8 = 6;
const POWER: u8 = 8;
const ATOM: u8 = 9;

/// A formula or a script's expression, and how tightly it holds together. Both languages bind
/// their operators alike.
#[derive(Clone, Debug, PartialEq)]
struct Term(String, u8);

impl Term {
    fn atom(text: impl ToString) -> Self {
        Self(text.to_string(), ATOM)
    }

    fn call(name: &str, arguments: &[Self]) -> Self {
        Self::atom(format!("{name}({})", crate::toml::joined(arguments.iter().map(|term| &term.0))))
    }

    /// Its text where nothing looser than `least` may stand.
    fn within(&self, least: u8) -> String {
        if self.1 >= least { self.0.clone() } else { format!("({})", self.0) }
    }

    /// Joins two terms with one of JavaScript's operators.
    fn join(&self, sign: &str, right: &Self) -> Self {
        let (sign, binds) = match sign {
            "||" => ("or", OR),
            "&&" => ("and", AND),
            "==" | "===" => ("=", COMPARISON),
            "!=" | "!==" => ("!=", COMPARISON),
            "+" | "-" => (sign, SUM),
            "*" | "/" | "%" => (sign, PRODUCT),
            "**" => ("^", POWER),
            _ => (sign, COMPARISON),
        };
        let left = self.within(if binds == POWER { ATOM } else { binds });
        Self(format!("{left} {sign} {}", right.within(binds + 1)), binds)
    }

    fn not(&self) -> Self {
        Self(format!("not {}", self.within(COMPARISON)), NOT)
    }

    fn negative(&self) -> Self {
        Self(format!("-{}", self.within(ATOM)), PRODUCT)
    }

    /// Whether it is well within the engine's limits on one expression.
    fn fits(&self) -> bool {
        let signs = self.0.chars().filter(|&c| c.is_ascii_punctuation() && c != '_');
        let depths = self.0.chars().scan(0, |depth, c| {
            *depth += i32::from(c == '(') - i32::from(c == ')');
            Some(*depth)
        });
        signs.count() + self.0.matches(' ').count() / 2 < 450 && depths.max() < Some(24)
    }
}
