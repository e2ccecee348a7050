//! Battles in which everything happens, played by a monkey.

use std::collections::BTreeSet;

use yusha_data::Button;
use yusha_rules::Buttons;

use super::Arena;
use crate::player::Player;

const TROOP: &str = "troop circus
  on start
    flash white
    shake
    show picture title as veil
  on round if round = 2
    reveal enemies
    leave bram
    join odo
  on round end if round = 3
    transform enemy(1) into moth_king
    heal enemies
    Slime: Again!
";

#[test]
fn random_presses_never_leave_the_cards_at_odds_with_the_battle() {
    let screens = [
        "",
        "view = \"side\"\nshow_tp = true",
        "view = \"side\"\n[screen]\nwidth = 160\nheight = 144",
    ];
    let (mut dice, mut told) = (1_u32, BTreeSet::new());
    for rules in screens {
        let script =
            "repeat 50\n  join bram\n  heal party\n  battle circus (can flee, can lose)".to_owned();
        let game = Arena { rules, script, scripts: TROOP, ..Arena::against("") }.game();
        let mut player = Player::with_settings(&game, "battle_speed = 400");
        for tick in 0..9000 {
            dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let buttons = [
                Button::Confirm,
                Button::Confirm,
                Button::Confirm,
                Button::Right,
                Button::Down,
                Button::Cancel,
            ];
            player.hold(
                buttons
                    .get((dice >> 16) as usize % 9)
                    .map_or(Buttons::NONE, |&button| button.into()),
                1,
            );
            told.extend(player.play.take_narration());
            if tick % 47 == 0 {
                player.frame();
            }
            let (world, model) = (player.play.world(), player.play.model());
            let Some(((model, _), battle)) =
                model.filter(|(model, _)| model.title.starts_with("What will")).zip(world.battle())
            else {
                continue;
            };
            let hero = battle.fighter(battle.asked().unwrap());
            let (name, vitals) =
                (world.party().member(hero.member().unwrap()).name(&game), hero.body().vitals());
            let card = format!("{name} (HP {}/{}, MP {}/", vitals.hp, vitals.max_hp, vitals.mp);
            assert!(
                model.lines.iter().any(|line| line.starts_with(&card)),
                "{card} is not in {:?}",
                model.lines
            );
        }
    }
    for words in [
        "strikes back",
        "turns the spell back",
        "runs away",
        "joins the fight",
        "turns into",
        "rises again",
        "falls!",
    ] {
        assert!(told.iter().any(|line| line.contains(words)), "`{words}` never happened");
    }
}
