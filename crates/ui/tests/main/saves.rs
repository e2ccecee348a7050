//! Saving and loading through the slot list.

use std::io;
use std::sync::Arc;

use yusha_data::{Button, GameData, Palette, Pos};
use yusha_ui::{Memory, Options, Play, Storage, TextMode};

use crate::player::{Player, elder, meadow};

fn save_first_slot(player: &mut Player) -> &mut Player {
    player.press(Button::Cancel).choose("Save").choose("Slot 1")
}

/// Slot 1 saved at the start, and again one step to the right.
fn saved_twice(game: &Arc<GameData>) -> Memory {
    let mut player = Player::start(game, "en");
    save_first_slot(&mut player)
        .press(Button::Confirm)
        .press(Button::Cancel)
        .press(Button::Right)
        .wait(20);
    assert_eq!(save_first_slot(&mut player).focused().unwrap(), "No");
    assert_eq!(player.choose("Yes").text(), "Saved to slot 1.");
    player.storage
}

fn continued(game: &Arc<GameData>, storage: &Memory) -> Player {
    let mut player = Player::at_title(game, "en", storage.clone());
    assert_eq!(player.focused().unwrap(), "Continue");
    player.press(Button::Confirm).choose("Slot 1");
    player
}

fn position(player: &Player) -> Pos {
    player.play.world().field().hero().pos
}

#[test]
fn a_saved_game_continues_where_it_was() {
    let game = meadow("");
    let player = continued(&game, &saved_twice(&game));
    assert_eq!((position(&player), player.play.model()), (Pos::new(11, 6), None));
}

#[test]
fn a_damaged_save_is_explained_and_left_alone_and_its_backup_is_offered() {
    let game = meadow("");
    let mut storage = saved_twice(&game);
    let cut_off = storage.read("slot1.save").unwrap().unwrap()[..90].to_vec();
    storage.write("slot1.save", &cut_off).unwrap();
    let mut player = continued(&game, &storage);
    assert!(player.text().starts_with("This save is damaged"));
    assert_eq!(position(player.choose("Yes")), Pos::new(10, 6));
    assert_eq!(storage.read("slot1.save").unwrap().unwrap(), cut_off);

    let backup = storage.read("slot1.backup").unwrap();
    save_first_slot(&mut player).choose("Yes");
    assert_eq!(storage.read("slot1.backup").unwrap(), backup);
    assert_eq!(storage.read("slot1.damaged").unwrap().unwrap(), cut_off);
}

#[test]
fn a_save_point_goes_on_after_saving_and_after_loading() {
    let game = elder("open save\n> Rest well.");
    let mut player = Player::start(&game, "en");
    assert_eq!(player.press(Button::Confirm).choose("Slot 1").text(), "Saved to slot 1.");
    assert_eq!(player.press(Button::Confirm).text(), "Rest well.");
    assert_eq!(continued(&game, &player.storage).text(), "Rest well.");
}

#[test]
fn the_player_is_told_what_an_update_removed() {
    let before = meadow(
        "=== data/gem.toml\n[items.old_gem]\nname = \"Dull Gem\"\n=== maps/here.yusha\non enter\n  give old_gem",
    );
    let player = continued(&meadow(""), &saved_twice(&before));
    assert!(player.text().ends_with("No longer in the game: Dull Gem."), "{}", player.text());
}

#[test]
fn a_full_disk_is_reported() {
    struct Full;
    impl Storage for Full {
        fn read(&self, _: &str) -> io::Result<Option<Vec<u8>>> {
            Ok(None)
        }
        fn write(&mut self, _: &str, _: &[u8]) -> io::Result<()> {
            Err(io::Error::other("the disk is full"))
        }
    }
    let mut play = Play::new(meadow(""), Box::new(Full), Options::default());
    let mut text = TextMode::new(&mut play);
    text.begin();
    let said = ["new game", "menu", "save", "1"].map(|line| text.answer(line));
    assert!(said[3].starts_with("The game could not be saved: the disk is full."), "{}", said[3]);
}

/// A disk that fills up after so many more writes.
struct Filling(Memory, usize);

impl Storage for Filling {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.0.read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.1 = self.1.checked_sub(1).ok_or(io::ErrorKind::StorageFull)?;
        self.0.write(name, bytes)
    }
}

#[test]
fn whichever_write_finds_the_disk_full_the_slot_holds_what_the_player_was_told() {
    let game = meadow("");
    let outcomes = [0, 1, 2].map(|writes| {
        let storage = saved_twice(&game);
        let disk = Box::new(Filling(storage.clone(), writes));
        let mut play = Play::new(game.clone(), disk, Options::default());
        let mut text = TextMode::new(&mut play);
        text.begin();
        let said = ["new game", "menu", "save", "1", "yes"].map(|line| text.answer(line));
        (said[4].starts_with("Saved"), position(&continued(&game, &storage)).x)
    });
    assert_eq!(outcomes, [(false, 11), (false, 11), (true, 10)]);
}

#[test]
fn every_file_that_cannot_be_loaded_is_kept() {
    let game = meadow("");
    let mut player = Player::start(&game, "en");
    let mut foreign = player.play.world().save(0).unwrap();
    foreign.game = "another".into();
    let strangers = [b"yusha-save 9 0\n{}".to_vec(), Vec::new(), foreign.to_bytes()];
    let complaints = ["from a newer version", "is damaged", "belongs to another game"];
    for (bytes, complaint) in strangers.iter().zip(complaints) {
        player.storage.write("slot1.save", bytes).unwrap();
        assert!(continued(&game, &player.storage).text().contains(complaint));
        save_first_slot(&mut player).choose("Yes").press(Button::Confirm).press(Button::Cancel);
    }
    let kept = ["", "2", "3"].map(|n| player.storage.read(&format!("slot1.damaged{n}")).unwrap());
    assert_eq!(kept, strangers.map(Some));
}

#[test]
fn a_save_keeps_the_count_of_saves_and_the_skin_of_windows() {
    let game = elder("window parchment\n> Saved {party.saves}.");
    let mut player = Player::start(&game, "en");
    assert_eq!(player.press(Button::Confirm).wait(30).text(), "Saved 0.");
    save_first_slot(player.read_on());
    let mut player = continued(&game, &player.storage);
    // The menu's window has no text or cursor just inside its top left corner.
    let corner = player.press(Button::Cancel).wait(30).frame().color_at(10, 9);
    assert!(corner.contrast(Palette::ON_LIGHT.text) > 4.5, "{corner:?} is no parchment");
    assert_eq!(
        player.press(Button::Cancel).wait(30).press(Button::Confirm).wait(30).text(),
        "Saved 1."
    );
}
