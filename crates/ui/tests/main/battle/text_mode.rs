//! Battles in a terminal.

use super::Arena;
use crate::player::transcript;

/// Asserts that these lines are in the transcript, in this order.
#[track_caller]
fn check(arena: Arena, input: &str, lines: &str) {
    let said = transcript(&arena.game(), &input.replace(", ", "\n"));
    let mut rest = said.lines();
    for line in lines.lines().map(str::trim) {
        assert!(rest.any(|said| said == line), "`{line}` is missing or out of order in:\n{said}");
    }
}

#[test]
fn commands_come_with_all_that_the_window_shows() {
    check(
        Arena { script: "inflict poison on bram\nbattle pack".into(), ..Arena::against("") },
        "guard, back",
        "Slime ×2 and Wolf draw near!
         What will Rin do?
         Rin (HP 42/42, MP 10/10)
         Bram (HP 42/42, MP 10/10, Poison)
         Enemies: Slime A (HP 100%), Wolf (HP 100%), Slime B (HP 100%)
         Likely order: Rin, Bram, Mira, Wolf, Slime A, Slime B
         1. Attack
         6. Auto
         What will Bram do?
         0. Back
         What will Rin do?",
    );
}

#[test]
fn lists_and_targets_are_numbered_and_a_round_is_told() {
    check(
        Arena::against("pack"),
        "items, bomb, items, herb, rin, skills, ember, wolf",
        "Items
         Herb: on whom?
         Ember: on whom?
         Round 1.
         Rin uses Bomb.
         Slime A takes 9 damage.
         Slime B takes 9 damage.
         Bram uses Herb.
         Mira casts Ember!
         Wolf takes 12 damage.
         Enemies: Slime A (HP 70%), Wolf (HP 48%), Slime B (HP 70%)",
    );
}

#[test]
fn states_buffs_and_calls_for_help_are_told() {
    check(
        Arena { script: "inflict sleep on bram\nbattle leader".into(), ..Arena::against("") },
        "guard, skills, venom, guard, skills, sap, 1",
        "Bram is fast asleep.
         Pack leader is poisoned!
         Pack leader howls for help!
         Wolf appears!
         Pack leader suffers 9 damage.
         Pack leader's Defense falls!",
    );
}

#[test]
fn a_victory_tells_its_spoils_and_levels_and_the_story_goes_on() {
    check(
        Arena { script: "battle pack\n> Quiet again.".into(), ..Arena::against("") },
        "skills, cleave, auto",
        "Wolf is defeated!
         Victory!
         Gained 60 experience.
         Found 17 G.
         Found Herb ×2.
         Rin reaches level 4!
         Max HP: 42 to 48
         Rin learns Rally!
         Mira reaches level 4!
         Quiet again.",
    );
}

#[test]
fn a_troop_talks_asks_and_breaks_off_the_battle() {
    let scripts = "troop lone\n  on round end\n    Slime: Mercy!\n    ask\n      \"Spare it\"\n        wait 1\n        \
                   transform enemy(1) into wolf\n        end battle\n      \"Never\"";
    check(
        Arena { scripts, script: "battle lone\n> It is gone.".into(), ..Arena::against("") },
        "guard, guard, guard, spare",
        "Slime attacks!
         Slime: Mercy!
         1. Spare it
         Slime turns into Wolf!
         It is gone.",
    );
}

#[test]
fn one_battle_can_follow_another_at_once() {
    check(
        Arena { script: "battle lone\nbattle odd".into(), ..Arena::against("") },
        "skills, cleave, auto",
        "Slime draws near!
         Victory!
         Shade, Bat and Ooze draw near!
         What will Rin do?",
    );
}
