//! Everything that goes in the bag: things to use, gear to wear and key items.

use super::{Action, GearSlot, GearType, Nature, Stat, Traits, by_id, icon, ids, name, text};
use crate::toml::Fields;
use crate::{Art, Id, limits};

/// Something that the party can carry.
#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    pub description: String,
    pub icon: Option<Id<Art>>,
    pub price: i32,
    /// What shops pay for it, if not their usual share of the price.
    pub sell_price: Option<i32>,
    /// It cannot be sold or thrown away, and always fits in the bag.
    pub key: bool,
    /// The menu does not list it: it is a tally for scripts.
    pub hidden: bool,
    /// How many the bag holds, if not the game's usual number.
    pub stack: Option<u32>,
    /// Using it uses it up.
    pub consumed: bool,
    /// What using it does. An item with no use can be used nowhere.
    pub action: Action,
    pub gear: Option<Gear>,
}

/// What an item does when it is worn.
#[derive(Clone, Debug)]
pub struct Gear {
    pub slot: Id<GearSlot>,
    /// Gear with no type fits everyone.
    pub gear_type: Option<Id<GearType>>,
    /// Other slots that it keeps empty, as a two-handed sword does the shield's.
    pub blocks: Vec<Id<GearSlot>>,
    pub stats: Vec<(Id<Stat>, i32)>,
    pub traits: Traits,
}

impl Item {
    pub(super) fn read(row: &Fields) -> Self {
        let amount = |key| row.get(key).whole(0..=limits::AMOUNT);
        let key = row.get("key").flag().unwrap_or(false);
        let gear = Gear::read(row);
        let mut action = Action::read(row, Nature::Certain);
        if action.is_idle() && !row.get("use").is_present() {
            (action.in_battle, action.in_field) = (false, false);
        }
        Self {
            name: name(row),
            description: text(row, "description").unwrap_or_default(),
            icon: icon(row),
            price: amount("price").unwrap_or(0),
            sell_price: amount("sell_price"),
            key,
            hidden: row.get("hidden").flag().unwrap_or(false),
            stack: row.get("stack").whole(1..=999_999),
            consumed: row.get("consumed").flag().unwrap_or(!key && gear.is_none()),
            action,
            gear,
        }
    }
}

impl Gear {
    fn read(row: &Fields) -> Option<Self> {
        let slot = row.get("slot");
        let gear_type = row.get("type").id();
        let blocks = ids(row.get("blocks"));
        let stats = by_id(row.get("stats"), |value| value.whole(-limits::AMOUNT..=limits::AMOUNT));
        let traits = Traits::read(row.get("traits"));
        let mut worn = ["type", "blocks", "stats", "traits"].into_iter().map(|key| row.get(key));
        if !slot.is_present()
            && let Some(value) = worn.find(|value| value.is_present())
        {
            let message = format!("`{}` only counts on gear that is worn", value.key());
            return value.reject(message, "say where it is worn, for example: slot = \"weapon\"");
        }
        Some(Self { slot: slot.id()?, gear_type, blocks, stats, traits })
    }
}
