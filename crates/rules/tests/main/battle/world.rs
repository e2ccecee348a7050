//! Battles inside the story: troops' scripts, flags, and what defeat does.

use yusha_rules::battle::{BattleCommand, Tactic};
use yusha_rules::{Command, Prompt};

use crate::rig::Rig;

const PUPS: &str = "=== data/pups.toml
[enemies]
pup = { stats = { max_hp = 9999 }, moves = [{ skill = 'guard', no_flag = 'angry' }, { skill = 'maul', flag = 'angry' }] }
[skills]
maul = { damage = 5, variance = 0, kind = 'certain' }
[troops]
pups = { enemies = ['pup', { enemy = 'slime', hidden = true }] }
";

fn round(rig: &mut Rig) -> Vec<String> {
    rig.apply(Command::Battle(BattleCommand::Auto(Tactic::Attack))).read()
}

#[test]
fn a_troops_scripts_talk_set_flags_bring_in_enemies_and_end_the_battle() {
    let script = "troop pups\n  on start\n    > Woof.\n  on round if round = 2\n    set angry\n    reveal enemy(2)\n  \
                  on round end if round = 2\n    > {hero.hp}\n    end battle\n";
    let mut rig = Rig::running("battle pups\n> After.", &format!("{script}{PUPS}"));
    let enemies = |rig: &Rig| rig.world.battle().unwrap().enemies().len();
    assert_eq!((rig.read(), enemies(&rig)), (vec!["Woof.".to_owned()], 1));
    assert_eq!((round(&mut rig), enemies(&rig)), (vec![], 2));
    let said = round(&mut rig);
    assert!(said[0].parse::<i32>().unwrap() <= 25, "the flag did not anger the pup: {said:?}");
    assert_eq!(said[1..], ["After."]);
}

fn lose(defeat: &str, lines: &str) -> Rig {
    let rules = format!("=== game.toml\n[party]\ngold = 101\n[battle]\ndefeat = '{defeat}'\n");
    let mut rig = Rig::running(&format!("once\n  {}", lines.replace('\n', "\n  ")), &rules);
    while !rig.run_on().in_battle() {
        rig.apply(Command::Visit(yusha_rules::town::VisitCommand::Exit));
    }
    rig.fight();
    rig
}

#[test]
fn defeat_can_end_the_game() {
    let rig = lose("game_over", "battle dragon");
    assert!(matches!(rig.world.prompt(), Prompt::GameOver { can_retry: false }));
}

#[test]
fn defeat_can_offer_the_same_battle_again_with_the_party_as_it_was() {
    let mut rig = lose("retry", "battle dragon");
    assert!(matches!(rig.world.prompt(), Prompt::GameOver { can_retry: true }));
    let battle = rig.apply(Command::Retry).world.battle().unwrap();
    assert_eq!(battle.fighter(battle.heroes().first().unwrap()).body().hp(), 30);
}

#[test]
fn defeat_can_wake_the_party_at_the_last_church_with_half_its_gold() {
    let mut rig =
        lose("church", "move hero right\nchurch\nmove hero down\nbattle dragon\ngive herb");
    assert_eq!(rig.read(), ["Woke(50)"]);
    let party = rig.world.party();
    assert_eq!((rig.at(), party.gold(), rig.count("herb")), ((1, 0), 51, 0));
    assert_eq!(party.member(party.order()[0]).body().hp(), 30);
}

#[test]
fn the_story_goes_on_after_a_battle_that_may_be_lost() {
    let mut rig = lose("game_over", "battle dragon (can lose)\nif lost\n  > {hero.hp}");
    assert_eq!(rig.read(), ["1"]);
}
