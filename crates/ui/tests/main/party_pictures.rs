//! A picture of each of the party's and the town's screens, in both languages and at awkward sizes.

use yusha_data::Button::{Cancel, Confirm, Down, Right, Up};

use crate::player::{LANGUAGES, Player};
use crate::realm::{REALM, Realm};

fn each(opening: &str, photograph: impl Fn(Realm)) {
    let opening = format!("{}\n{opening}", REALM.opening);
    for language in LANGUAGES {
        photograph(Realm { language, opening: &opening, ..REALM });
    }
}

#[test]
fn items() {
    each("", |realm| {
        let mut player = realm.menu(0);
        player.focus_on(1).screenshot("items").press(Confirm).wait(8).screenshot("item_verbs");
        player.pick(0).pick(0).screenshot("item_target").press(Cancel);
        player.press(Right).focus_on(0).screenshot("items_gear");
    });
}

#[test]
fn skills_status_and_order() {
    each("raise mira 30 exp", |realm| {
        let mut player = realm.menu(1);
        player.focus_on(2).screenshot("whose").press(Confirm).wait(8).screenshot("skills");
        realm
            .menu(3)
            .pick(0)
            .wait(8)
            .screenshot("status")
            .press(Right)
            .press(Right)
            .screenshot("status_ill");
        realm.menu(4).pick(0).press(Down).screenshot("order");
    });
}

#[test]
fn equipment() {
    each("", |realm| {
        realm
            .menu(2)
            .pick(0)
            .wait(8)
            .screenshot("equipment")
            .pick(0)
            .screenshot("equipment_preview");
    });
}

#[test]
fn album() {
    each("unlock lighthouse_dark\nunlock title", |realm| {
        realm.menu(6).screenshot("album").pick(0).screenshot("album_picture");
    });
}

#[test]
fn bestiary() {
    for language in LANGUAGES {
        let mut player = Realm { language, ..REALM }.after_a_battle();
        player.press(Cancel).pick(5).wait(8).screenshot("bestiary");
        player.press(Confirm).screenshot("bestiary_page");
    }
}

#[test]
fn shop() {
    each("shop general", |realm| {
        let mut player = realm.start();
        player.screenshot("shop").pick(0).focus_on(4).screenshot("shop_buy");
        player.pick(5).wait(8).press(Up).screenshot("shop_amount");
        player.press(Confirm).focus_on(2).screenshot("shop_wear");
        player.press(Cancel).press(Cancel).pick(1).focus_on(1).screenshot("shop_sell");
    });
}

#[test]
fn inn_and_church() {
    each("inn 12", |realm| {
        realm.start().screenshot("inn");
    });
    each("inflict fallen on bram\nchurch", |realm| {
        realm.start().focus_on(0).screenshot("church");
    });
}

#[test]
fn tavern() {
    each("tavern", |realm| {
        let mut player = realm.start();
        player.screenshot("tavern").pick(1).focus_on(1).screenshot("tavern_leave");
        player.press(Cancel).pick(3).wait(8).screenshot("tavern_register");
        player.press(Cancel).pick(5).pick(0).focus_on(1).screenshot("tavern_class");
    });
}

/// Eight heroes on the usual screen, on the smallest and on a large one.
#[test]
fn crowds_and_screen_sizes() {
    let cases = [
        ("crowd", ""),
        ("small", "screen = { width = 160, height = 144 }"),
        ("large_font", "theme = { font = 16 }"),
        ("wide", "screen = { width = 480, height = 360 }\ntheme = { window = \"parchment\" }"),
    ];
    for (name, manifest) in cases {
        let realm = Realm { heroes: 8, manifest, ..REALM };
        let shoot = |player: &mut Player, screen| {
            _ = player.wait(8).screenshot(&format!("{name}_{screen}"))
        };
        shoot(&mut realm.menu(3), "menu");
        shoot(realm.menu(3).pick(5), "status");
        shoot(realm.menu(2).pick(0).pick(0), "equipment");
        shoot(Realm { opening: "shop general", ..realm }.start().pick(0).focus_on(4), "shop");
    }
}
