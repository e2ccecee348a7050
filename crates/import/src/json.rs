//! Reads JSON as loosely as JavaScript does: what is missing or of the wrong kind is 0 or empty.

use serde_json::Value;
use yusha_data::limits::AMOUNT;

pub trait Json {
    fn number(&self) -> f64;
    fn text(&self) -> &str;
    fn list(&self) -> &[Value];

    /// A whole number, kept within what the engine can hold.
    fn int(&self) -> i32 {
        (self.number() as i32).clamp(-AMOUNT, AMOUNT)
    }

    fn on(&self) -> bool {
        self.number() != 0.0
    }

    /// A fraction as a percentage, to two places.
    fn percent(&self) -> f64 {
        percent(self.number())
    }

    /// The entry with that index, or null.
    fn at(&self, index: i32) -> &Value {
        usize::try_from(index).ok().and_then(|index| self.list().get(index)).unwrap_or(&Value::Null)
    }

    /// The objects in a list that is indexed by their numbers, which has holes.
    fn rows(&self) -> impl Iterator<Item = (i32, &Value)> {
        (0..).zip(self.list()).skip(1).filter(|(_, row)| row.is_object())
    }
}

pub fn percent(fraction: f64) -> f64 {
    ((fraction * 10_000.0).round() / 100.0).clamp(-100_000.0, 100_000.0)
}

impl Json for Value {
    fn number(&self) -> f64 {
        let number = match self {
            Self::Number(number) => number.as_f64(),
            Self::Bool(on) => Some(f64::from(*on)),
            Self::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite()).unwrap_or(0.0)
    }

    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }
}
