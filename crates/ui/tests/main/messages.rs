//! The message window and scripts' questions.

use yusha_data::Button;

use crate::player::talk;

#[test]
fn a_press_shows_the_whole_page_and_the_next_closes_it_without_talking_again() {
    let mut player = talk("Elder: The flame of the lighthouse has been stolen, {hero}.", "en");
    assert_eq!(player.wait(5).text(), "Elder: The flame of the lighthouse has been stolen, Rin.");
    assert!(player.press(Button::Confirm).play.model().is_some());
    assert!(player.hold(Button::Confirm, 60).play.model().is_none());
}
