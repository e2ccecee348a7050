//! Every window of a battle, both views, and the extremes of size.

use yusha_data::Button;

use super::Arena;
use crate::player::{LANGUAGES, Player};

const FOUR: &str = r#"["rin", "bram", "mira", "odo"]"#;
const EIGHT: &str = r#"["rin", "bram", "mira", "odo", "fen", "tam", "ivy", "max"]"#;

#[test]
fn a_battle_from_the_wipe_to_the_level_up() {
    for language in LANGUAGES {
        let mut player = Player::start(&Arena::against("pack").game(), language);
        if language == "en" {
            player
                .wait(16)
                .screenshot("battle_wipe")
                .wait_for_line("Wolf")
                .wait(24)
                .screenshot("battle_opening");
        }
        player.wait_for_rows().screenshot("battle_commands");
        player.pick(0).focus_on(1).screenshot("battle_target").press(Button::Confirm);
        player.pick(2).wait(1).screenshot("battle_items").pick(1);
        player.pick(1).focus_on(1).screenshot("battle_skills").press(Button::Confirm).pick(0);
        player.play.take_narration();
        player.wait_for_line("Wolf").wait(8).screenshot("battle_blow");
        player.wait_for_rows().pick(1).pick(0).pick(5).watch();
        player.wait(40).screenshot("battle_spoils").press(Button::Confirm);
        player.wait(60).screenshot("battle_level_up");
    }
}

#[test]
fn spells_and_their_numbers() {
    let script = "hurt bram 33 hp\nbattle pack".to_owned();
    let arena =
        Arena { heroes: FOUR, script, rules: "critical = \"100 * a.hero\"", ..Arena::against("") };
    let mut player = arena.fight("en");
    player.choose("Attack").choose("Wolf").choose("Guard");
    player
        .choose("Skills")
        .choose("Mend")
        .wait(4)
        .screenshot("battle_ally")
        .press(Button::Confirm)
        .choose("Guard");
    player.wait_for_line("critical").wait(8).screenshot("battle_critical");
    player.wait_for_line("recovers").wait(6).screenshot("battle_healing");
    player
        .choose("Guard")
        .choose("Guard")
        .choose("Skills")
        .choose("Wildfire")
        .pick(0)
        .choose("Guard");
    player.wait_for_line("Slime A takes").wait(7).screenshot("battle_fire");
    player
        .choose("Guard")
        .choose("Guard")
        .choose("Skills")
        .choose("Sap")
        .choose("Wolf")
        .choose("Guard");
    player.wait_for_line("falls").wait(12).screenshot("battle_debuff");
}

#[test]
fn side_view_with_battler_sheets_and_walking_sprites() {
    let script = "inflict poison on mira\nbattle pack".to_owned();
    let mut player =
        Arena { heroes: FOUR, rules: "view = \"side\"", script, scripts: "" }.fight("en");
    player.screenshot("battle_side").choose("Attack").pick(0).choose("Auto");
    player.wait_for_line("takes").wait(7).screenshot("battle_side_blow");
    player.watch();
    player.wait(50).screenshot("battle_side_victory");
}

#[test]
fn eight_heroes_against_sixteen_at_any_size() {
    let sizes = [
        ("crowd", ""),
        ("crowd_side", "view = \"side\"\nshow_tp = true"),
        ("crowd_tiny", "[screen]\nwidth = 160\nheight = 144"),
        ("crowd_wide", "view = \"side\"\n[screen]\nwidth = 640\nheight = 360"),
    ];
    for (name, rules) in sizes {
        let script = "inflict poison on fen\ninflict fallen on ivy\nbattle horde".to_owned();
        Arena { heroes: EIGHT, rules, script, scripts: "" }
            .fight("en")
            .screenshot(&format!("battle_{name}"));
    }
}

#[test]
fn other_screens_and_skins() {
    let rules = "show_tp = true\n[screen]\nwidth = 816\nheight = 624";
    Arena { heroes: FOUR, rules, ..Arena::against("pack") }.fight("en").screenshot("battle_large");
    let mut player = Player::with_settings(&Arena::against("pack").game(), "large_text = on");
    player.wait_for_rows().screenshot("battle_large_text");
    let rules = "[theme]\nwindow = \"parchment\"";
    Arena { heroes: r#"["mira"]"#, rules, ..Arena::against("odd") }
        .fight("en")
        .screenshot("battle_parchment");
}

#[test]
fn a_boss_talks_over_the_battle_and_falls_with_ceremony() {
    let scripts =
        "troop king\n  on start\n    Moth King: Who comes to take my light?\n    reveal enemy(2)";
    let mut player = Player::start(&Arena { scripts, ..Arena::against("king") }.game(), "en");
    player.watch();
    player.wait(60).screenshot("battle_talk").press(Button::Confirm);
    player
        .choose("Flee")
        .screenshot("battle_no_escape")
        .choose("Skills")
        .choose("Cleave")
        .choose("Auto");
    player.wait_for_line("King is defeated").wait(45).screenshot("battle_boss_falls");
}

#[test]
fn a_troop_s_tint_is_shown_and_the_map_s_is_not() {
    let sky = |script: &str, scripts| {
        let arena =
            Arena { script: format!("{script}\nbattle lone"), scripts, ..Arena::against("") };
        arena.fight("en").frame().color_at(160, 80)
    };
    let by_day = sky("", "");
    assert_eq!(sky("tint night", ""), by_day);
    assert!(sky("", "troop lone\n  on start\n    tint night").g < by_day.g);
}
