//! Putting gear on and taking it off.

use super::*;

#[test]
fn gear_is_swapped_in_place_or_refused_when_the_bag_is_full() {
    let mut camp = Camp::new("bag_size = 2\nitems = { potion = 1, sword = 1 }");
    assert_eq!(camp.equip("ann", "shield", ""), Err(Reason::BagFull));
    camp.equip("ann", "weapon", "sword").unwrap();
    assert_eq!(camp.bag(), "1 potion, 1 sword");

    // The claymore frees one place, and would bring two things off.
    let mut camp = Camp::new("bag_size = 2\nitems = { potion = 1, claymore = 1 }");
    assert_eq!(camp.equip("ann", "weapon", "claymore"), Err(Reason::BagFull));
    assert_eq!(Camp::new("items.shield = 2").equip("ann", "shield", ""), Err(Reason::BagFull));
}

#[test]
fn a_two_handed_weapon_and_a_shield_each_take_the_other_off() {
    let mut camp = Camp::new("items.claymore = 1");
    camp.equip("ann", "weapon", "claymore").unwrap();
    assert_eq!((camp.bag(), camp.stat("ann", "attack")), ("1 sword, 1 shield".into(), 22));
    camp.equip("ann", "shield", "shield").unwrap();
    assert_eq!((camp.bag(), camp.stat("ann", "attack")), ("1 sword, 1 claymore".into(), 10));
}

#[test]
fn a_preview_is_what_the_change_would_make() {
    let mut camp = Camp::new("items.claymore = 1");
    let weapon = camp.game.slots.find("weapon").unwrap();
    let preview = camp.body("ann").wearing(&camp.game, weapon, Some(camp.item("claymore")));
    assert_ne!(preview, *camp.body("ann"));
    camp.equip("ann", "weapon", "claymore").unwrap();
    assert_eq!(preview, *camp.body("ann"));
}

#[test]
fn gear_must_suit_the_hero_and_the_slot_and_a_cursed_piece_stays_on() {
    let mut camp = Camp::new("items = { sword = 1, shackle = 1 }");
    assert_eq!(camp.equip("bob", "weapon", "sword"), Err(Reason::CannotWear));
    assert_eq!(camp.equip("ann", "head", "sword"), Err(Reason::CannotWear));
    assert_eq!(camp.equip("ann", "weapon", "claymore"), Err(Reason::NoneLeft));
    camp.equip("bob", "body", "shackle").unwrap();
    assert_eq!(camp.equip("bob", "body", ""), Err(Reason::Locked));
}

#[test]
fn when_maximum_hp_falls_current_hp_is_clamped() {
    let mut camp = Camp::new("items = { girdle = 1, potion = 1 }");
    camp.equip("ann", "accessory", "girdle").unwrap();
    assert_eq!(camp.body("ann").hp(), 50);
    camp.use_on("potion", "ann").unwrap();
    assert_eq!(camp.body("ann").hp(), 75);
    camp.equip("ann", "accessory", "").unwrap();
    assert_eq!(camp.body("ann").hp(), 50);
}
