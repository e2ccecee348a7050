//! Commands, lists and targets, with the buttons.

use yusha_data::Button;
use yusha_rules::Prompt;

use super::Arena;
use crate::player::Player;

fn actions(player: &mut Player) -> Vec<String> {
    let by_hero =
        |line: &String| ["Rin ", "Bram ", "Mira "].iter().any(|name| line.starts_with(name));
    player.watch().into_iter().filter(|line| by_hero(line) && !line.contains("damage")).collect()
}

fn refusal(player: &Player, label: &str) -> Option<String> {
    player.model().rows.into_iter().find(|row| row.label == label).unwrap().refusal
}

#[test]
fn cancel_goes_back_a_window_and_then_a_hero_and_frees_the_item() {
    let mut player = Arena::against("pack").fight("en");
    assert_eq!(player.labels(), ["Attack", "Skills", "Items", "Guard", "Repeat", "Auto", "Flee"]);
    assert!(!player.model().cancellable);
    player.choose("Items").choose("Herb").choose("Mira").choose("Items");
    assert_eq!(player.labels(), ["Herb", "Bomb"]);
    assert_eq!(refusal(&player, "Herb").as_deref(), Some("There is none left."));
    assert_eq!(player.press(Button::Cancel).model().title, "What will Bram do?");
    assert_eq!(player.focused().as_deref(), Some("Items"));
    assert_eq!(player.press(Button::Cancel).model().title, "What will Rin do?");
    assert_eq!(refusal(player.choose("Items"), "Herb"), None);
}

#[test]
fn what_cannot_be_chosen_says_why() {
    let mut player = Arena::against("pack").fight("en");
    assert_eq!(refusal(&player, "Repeat").as_deref(), Some("There is no last round to repeat."));
    assert_eq!(
        refusal(player.choose("Guard"), "Skills").as_deref(),
        Some("No skills have been learned.")
    );
    player.choose("Guard").choose("Skills");
    assert_eq!(refusal(&player, "Meteor").as_deref(), Some("Not enough MP."));
    assert_eq!(refusal(&player, "Recall").as_deref(), Some("There is nobody to use it on."));
}

#[test]
fn targets_are_listed_left_to_right_and_a_group_once() {
    let mut player = Arena::against("pack").fight("en");
    assert_eq!(player.choose("Attack").labels(), ["Slime A", "Wolf", "Slime B"]);
    assert_eq!((player.play.row_at(160, 130), player.play.row_at(160, 60)), (Some(1), None));
    player.pick(0).choose("Guard").choose("Skills").choose("Wildfire");
    assert_eq!(player.labels(), ["Slime ×2", "Wolf"]);
}

#[test]
fn a_lone_enemy_needs_no_choosing_and_help_opens_on_the_weakest() {
    let script = "hurt bram 20 hp\nbattle lone".to_owned();
    let mut player = Arena { script, ..Arena::against("") }.fight("en");
    assert_eq!(player.choose("Attack").model().title, "What will Bram do?");
    assert_eq!(player.choose("Items").choose("Herb").focused().as_deref(), Some("Bram"));
}

#[test]
fn repeat_gives_the_last_orders_and_a_list_opens_on_its_last_choice() {
    let mut player = Arena::against("leader").fight("en");
    player.choose("Attack").choose("Guard").choose("Skills").choose("Sap");
    let first = actions(&mut player);
    assert_eq!(first, ["Bram stands guard.", "Rin attacks!", "Mira casts Sap!"]);
    assert_eq!(actions(player.choose("Repeat")), first);
    assert_eq!(
        player.choose("Guard").choose("Guard").choose("Skills").focused().as_deref(),
        Some("Sap")
    );
}

#[test]
fn auto_goes_on_from_round_to_round_until_cancel() {
    let mut player = Arena { heroes: r#"["bram"]"#, ..Arena::against("leader") }.fight("en");
    player.play.take_narration();
    let told = player.choose("Auto").wait_for_line("Round 2").press(Button::Cancel).watch();
    assert!(!told.contains(&"Round 3.".to_owned()), "{told:?}");
    assert_eq!(player.model().title, "What will Bram do?");
}

#[test]
fn fleeing_either_ends_the_battle_or_costs_the_round() {
    let script = || "battle lone (can flee)".to_owned();
    let mut player =
        Arena { script: script(), rules: "escape = 100", ..Arena::against("") }.fight("en");
    assert_eq!(player.choose("Flee").watch().last().unwrap(), "You get away.");
    assert!(player.play.model().is_none());

    let mut player =
        Arena { script: script(), rules: "escape = 0", ..Arena::against("") }.fight("en");
    assert_eq!(actions(player.choose("Flee")), [""; 0]);
    assert_eq!(player.model().title, "What will Rin do?");
}

#[test]
fn a_defeat_is_played_out_before_the_game_is_over_and_can_be_retried() {
    let mut player = Arena { rules: "defeat = \"retry\"", ..Arena::against("golem") }.fight("en");
    let told = player.choose("Attack").choose("Attack").choose("Attack").watch();
    assert_eq!(told[told.len() - 2..], ["Mira falls!", "The party has fallen..."]);
    assert!(matches!(player.play.world().prompt(), Prompt::GameOver { can_retry: true }));
    assert!(player.pick(0).wait(2).wait_for_rows().text().contains("Rin (HP 42/42"));
}
