//! Shops and their goods.

use crate::party::{Item, text};
use crate::toml::{Fields, Value};
use crate::{Flag, Id, limits};

/// What one shop sells.
#[derive(Clone, Debug)]
pub struct Shop {
    pub name: Option<String>,
    pub goods: Vec<Ware>,
    /// Whether it buys from the party.
    pub buys: bool,
}

/// One line of a shop's list.
#[derive(Clone, Debug)]
pub struct Ware {
    pub item: Id<Item>,
    /// The price here, if not the item's own.
    pub price: Option<i32>,
    /// It is on sale only while this flag is on.
    pub flag: Option<Id<Flag>>,
}

impl Shop {
    pub(crate) fn read(row: &Fields) -> Self {
        for (nth, ware) in row.get("goods").list().enumerate() {
            row.loader().note(format!("shops.{}.{nth}", row.key()), ware.spot());
        }
        Self {
            name: text(row, "name"),
            goods: row.need("goods").list().filter_map(Ware::read).collect(),
            buys: row.get("buys").flag().unwrap_or(true),
        }
    }
}

impl Ware {
    fn read(value: Value) -> Option<Self> {
        if !value.is_table() {
            return Some(Self { item: value.id()?, price: None, flag: None });
        }
        let ware = value.fields();
        let price = ware.get("price").whole(0..=limits::AMOUNT);
        let flag = crate::battle::read_flag(ware.get("flag"));
        Some(Self { item: ware.need("item").id()?, price, flag })
    }
}
