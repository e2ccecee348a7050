//! Shops, inns, churches and the tavern, played in text mode and with buttons.

use yusha_data::Button::{Cancel, Confirm, Up};

use crate::player::transcript;
use crate::realm::{REALM, Realm, assert_lines};

const SHOP: Realm = Realm { opening: "shop general", ..REALM };
const TAVERN: Realm = Realm { opening: "tavern", ..REALM };

#[test]
fn goods_tell_their_price_how_many_are_held_and_who_can_wear_them() {
    let lines = [
        "You have 500 G.",
        "1. Herb: 8 G - In the bag 2 - Restores 30 HP.",
        "4. Old Sword: 20 G - In the bag 0, worn 1, Rin (Equipped), Bram (Attack +4) - Attack +4",
    ];
    let said = SHOP.last_said("buy");
    assert_lines(&said, &lines);
    assert!(said.contains("Defense +12 (not now: Not enough gold.)"), "{said}");
}

#[test]
fn a_quantity_is_bought_within_the_purse() {
    let range = "Type a number from 1 to 8, or nothing to go back.";
    assert_lines(&SHOP.last_said("buy, ether"), &[range]);
    let said = SHOP.last_said("buy, ether, 3");
    assert_lines(&said, &["Bought Ether ×3 for 180 G.", "You have 320 G."]);
    let mut player = SHOP.start();
    player.choose("Buy").choose("Herb").press(Up).press(Up).press(Confirm);
    assert_eq!(player.play.world().party().gold(), 476);
}

#[test]
fn new_gear_can_be_put_on_at_the_counter() {
    assert_lines(&SHOP.last_said("buy, pot lid, 1, bram"), &["Bram: Defense 20→23"]);
    let mut player = SHOP.start();
    player.choose("Buy").choose("Pot Lid").press(Confirm);
    assert_eq!(player.focused().unwrap(), "Not now");
}

#[test]
fn key_items_cannot_be_sold() {
    let said = SHOP.last_said("sell, antidote, 12");
    let letter = "6. Sealed letter - In the bag 1 (not now: That is too important to part with.)";
    assert_lines(&said, &["Sold Antidote ×12 for 36 G.", "You have 536 G.", letter]);
}

#[test]
fn a_night_at_the_inn_restores_the_party() {
    let inn = Realm { opening: "hurt rin 70 hp\ninn 12", ..REALM };
    let said = transcript(&inn.game(), "yes\nmenu\n");
    assert_lines(
        &said,
        &["A night's rest is 12 G. Will you stay?", "Good morning! I hope you slept well."],
    );
    assert_lines(&said, &["Rin, level 5, HP 130/130, MP 10/10"]);
    assert!(said.contains("Gold 488 G"), "{said}");
    let dear = Realm { opening: "inn 501", ..REALM };
    assert_lines(&dear.last_said(""), &["1. Yes (not now: Not enough gold.)"]);
}

#[test]
fn the_night_is_dark_and_can_be_cut_short() {
    let mut player = Realm { opening: "inn 12", ..REALM }.start();
    let night = player.choose("Yes").wait(40).frame();
    assert!(night.pixels().iter().all(|&pixel| pixel == yusha_gfx::Color::BLACK.pixel()));
    player.press(Confirm).wait(40).screenshot("inn_morning").press(Confirm);
    assert_eq!((player.play.model(), player.play.world().party().gold()), (None, 488));
}

#[test]
fn the_church_revives_and_cures() {
    let church =
        Realm { opening: "inflict fallen on bram\ninflict poison on mira\nchurch", ..REALM };
    assert_lines(&church.last_said(""), &["1. Revive Bram: 60 G", "2. Cure Mira of Poison: 5 G"]);
    let said = church.last_said("revive, yes, poison, yes");
    let well = "I am glad to see you all well. Go safely.";
    assert_lines(&said, &["Mira is rid of Poison.", well, "You have 435 G."]);
}

#[test]
fn heroes_are_taken_along_left_and_reordered() {
    assert_lines(&TAVERN.last_said("take, sela"), &["Sela joins the party!"]);
    let said = TAVERN.last_said("leave a hero, bram");
    assert_lines(&said, &["Bram will wait at the tavern.", "Party 2/4"]);
    assert!(said.contains("(not now: That hero will not leave.)"), "{said}");
    let said = TAVERN.last_said("order, rin, mira");
    assert_lines(&said, &["1. Mira - level 4, HP 52/52, MP 34/34"]);
    let full = Realm { heroes: 4, ..TAVERN }.last_said("take");
    assert!(full.contains("(not now: The party is full.)"), "{full}");
}

#[test]
fn a_hero_is_registered_by_name_and_struck_off() {
    let said = TAVERN.last_said("register, mage, ヨシコ");
    assert_lines(&said, &["ヨシコ is on the register.", "Take ヨシコ along now?"]);
    assert_lines(
        &TAVERN.last_said("register, mage, Ann, yes"),
        &["Ann joins the party!", "Tavern"],
    );
    let said = TAVERN.last_said("register, mage, Ann, no, strike, ann, yes");
    assert_lines(&said, &["Ann has left for good."]);
    let mut player = TAVERN.start();
    player.choose("Register a new hero").choose("Mage").choose("A").press(Cancel).press(Cancel);
    assert_eq!(player.model().title, "What kind of hero?");
}

#[test]
fn a_class_is_previewed_and_changed_and_what_no_longer_fits_goes_in_the_bag() {
    let said = TAVERN.last_said("class");
    assert!(said.contains("(not now: That hero's level is too low.)"), "{said}");
    let said = TAVERN.last_said("class, rin");
    assert!(
        said.contains("(not now: That is their class already.)\n2. Mage - Max HP 130→60"),
        "{said}"
    );
    assert_lines(&TAVERN.last_said("class, rin, mage, yes"), &["Rin's class is now Mage!"]);
    let said = TAVERN.last_said("class, rin, mage, yes, 0, 0, menu, items, show gear");
    assert!(said.contains("Old Sword: ×1"), "{said}");
}

#[test]
fn mashing_through_the_keepers_words_spends_nothing() {
    for visit in ["shop general", "inn 12", "church", "tavern"] {
        let opening = format!("inflict poison on mira\n> Welcome!\n{visit}");
        for rest in [3, 12, 25] {
            let mut player = Realm { opening: &opening, ..REALM }.start();
            let before = player.play.world().party().clone();
            for _ in 0..40 {
                player.press(Confirm).wait(rest);
            }
            assert_eq!(player.play.world().party(), &before, "{visit}, {rest} ticks apart");
        }
    }
}
