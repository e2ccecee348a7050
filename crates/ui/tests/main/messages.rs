//! The message window and scripts' questions.

use yusha_data::Button;

use yusha_ui::Play;

use crate::player::{Player, talk};

#[test]
fn a_press_shows_the_whole_page_and_the_next_closes_it_without_talking_again() {
    let mut player = talk("Elder: The flame of the lighthouse has been stolen, {hero}.", "en");
    assert_eq!(player.wait(5).text(), "Elder: The flame of the lighthouse has been stolen, Rin.");
    assert!(player.press(Button::Confirm).play.model().is_some());
    assert!(player.hold(Button::Confirm, 60).play.model().is_none());
}

const FERRY: &str =
    "Elder: The crossing is 40 gold. Coming?\nask\n  \"Yes\"\n    take 40 gold\n  \"Not yet\"";

fn gold(player: &Player) -> i32 {
    player.play.world().party().gold()
}

/// Every page of the messages that are up, one after another.
fn pages(player: &mut Player) -> Vec<String> {
    std::iter::from_fn(|| {
        let page = player.play.model().map(|_| player.text())?;
        player.read_on();
        Some(page)
    })
    .collect()
}

#[test]
fn a_long_message_turns_its_pages_at_sentences_and_loses_nothing() {
    let sentence = "The road runs past the salt pans and on to the sea, they say.";
    let pages = pages(&mut talk(&format!("> {}", [sentence; 5].join(" ")), "en"));
    assert_eq!(pages, [[sentence; 2].join(" "), [sentence; 2].join(" "), sentence.to_owned()]);
}

#[test]
fn a_long_japanese_line_with_no_spaces_or_stops_loses_nothing() {
    let words = "灯台の炎を取り戻すために海辺の村から草原をぬけて".repeat(8);
    let pages = pages(&mut talk(&format!("> {words}"), "ja"));
    assert!(pages.len() > 2);
    assert_eq!(pages.concat(), words);
}

#[test]
fn directions_in_the_text_turn_pages_wait_and_close() {
    assert_eq!(
        pages(&mut talk("> One{page}Two{press} more\n> Three", "en")),
        ["One", "Two more", "Two more", "Three"]
    );
    let mut player = talk("> Look{pause 1} out!{close}", "en");
    assert!(player.wait(60).play.model().is_some());
    assert!(player.wait(40).play.model().is_none());
}

#[test]
fn the_window_stays_open_between_two_messages() {
    let mut player = talk("> One\n> Two", "en");
    let frame_corner = player.wait(30).frame().color_at(8, 234);
    assert_eq!(player.hold(Button::Confirm, 1).frame().color_at(8, 234), frame_corner);
    assert_eq!(player.text(), "Two");
}

#[test]
fn the_map_moves_on_under_a_message() {
    let mut player = talk("> Hello", "en");
    let before = player.play.world().ticks();
    assert_eq!(player.wait(30).play.world().ticks(), before + 30);
}

#[test]
fn mashing_at_any_pace_buys_nothing() {
    for rest in [1, 5, 12, 25, 60] {
        let mut player = talk(FERRY, "en");
        for _ in 0..30 {
            player.hold(Button::Confirm, 1).wait(rest);
        }
        assert_eq!(gold(&player), 120);
    }
}

#[test]
fn a_choice_opens_on_its_safe_answer_and_ignores_confirm_until_seen() {
    let mut player = talk(FERRY, "en");
    player.wait_until(|play: &Play| play.model().is_some_and(|(model, _)| model.rows.len() == 2));
    assert_eq!(player.press(Button::Confirm).focused().unwrap(), "Not yet");
    assert_eq!(gold(player.press(Button::Up).press(Button::Confirm)), 80);
}

#[test]
fn a_choice_with_no_safe_answer_opens_on_none() {
    let mut player = talk("ask\n  \"Ten\"\n    take 10 gold\n  \"Twenty\"\n    take 20 gold", "en");
    assert_eq!(player.wait_for_rows().press(Button::Confirm).press(Button::Cancel).focused(), None);
    assert_eq!(gold(player.press(Button::Up).press(Button::Confirm)), 100);
}

#[test]
fn a_number_is_dialled_digit_by_digit() {
    let mut player = talk("ask number bet from 0 to 99\ntake bet gold", "en");
    player.wait(5).press(Button::Up).press(Button::Left).press(Button::Up).press(Button::Up);
    assert_eq!(gold(player.wait(20).press(Button::Confirm)), 120 - 21);
}

#[test]
fn a_name_is_spelt_in_latin_and_kana() {
    let mut player = talk("ask name of rin\n> {hero}", "en");
    player.wait_for_rows().press(Button::Cancel).press(Button::Cancel).choose("a");
    player.press(Button::PageDown).choose("き").press(Button::PageDown).choose("ヴ").choose("Done");
    assert_eq!(player.text(), "Raきヴ");
}

#[test]
fn an_item_is_picked_from_the_bag() {
    let mut player = talk("give letter\nask item\n  letter\n    > Go in.\n  else\n    > No.", "en");
    assert_eq!(player.wait_for_rows().focused().unwrap(), "Nothing");
    assert_eq!(player.choose("Sealed letter").text(), "Go in.");
}

#[test]
fn credits_end_by_themselves_and_the_ending_leads_to_the_title() {
    let mut player = talk("credits\n  Thank you.\nending", "en");
    player.wait_until(|play| play.model().is_some_and(|(model, _)| model.title == "The End"));
    assert_eq!(player.press(Button::Confirm).text(), "The Salt Road");
}

#[test]
fn a_script_that_never_waits_stops_with_its_file_and_line() {
    let mut player = talk("repeat\n  add 1 to laps", "en");
    assert!(player.wait_for_rows().text().contains("maps/here.yusha, line "), "{}", player.text());
    assert_eq!(player.choose("Back to the title").text(), "The Salt Road");
}

#[test]
fn a_level_that_a_script_gives_is_shown_between_its_lines_unless_it_is_given_quietly() {
    let told = |line: &str| {
        let game = crate::player::elder(&format!("> Kneel.\n{line}\n> Rise."));
        crate::player::transcript(&game, "new game\nelder\n")
    };
    let loud = told("raise party 2 levels");
    let places = ["Kneel.", "reaches level 3!", "Rise."].map(|words| loud.find(words));
    assert!(places[0].is_some() && places.is_sorted(), "{loud}");
    for line in
        ["raise party 2 levels (quietly)", "raise party 900 exp (quietly)", "raise party 1 exp"]
    {
        let quiet = told(line);
        assert!(quiet.contains("Rise.") && !quiet.contains("reaches"), "{quiet}");
    }
}
