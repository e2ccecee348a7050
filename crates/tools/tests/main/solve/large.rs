//! Things that can be done in any order do not multiply the work.

use std::fmt::Write;

use yusha_tools::solve::Verdict::{DeadEnds, Safe};

use super::{Folder, one_map};

fn field() -> String {
    vec![".".repeat(42); 30].join(" ")
}

/// Cells with room to walk between them.
fn spots() -> impl Iterator<Item = (usize, String)> {
    (0..).map(|nth| (nth, format!("{},{}", 1 + nth % 20 * 2, 2 + nth / 20 * 2)))
}

fn altar(condition: &str) -> String {
    format!("event altar at 41,0\n  on step\n    if {condition}\n      ending\n")
}

#[test]
fn chests_and_talk_that_nothing_needs_are_not_even_looked_at() {
    let mut events = altar("true");
    for (nth, at) in spots().take(230) {
        match nth {
            ..200 => writeln!(events, "chest c{nth} at {at} with {}", if nth % 2 == 0 { "herb" } else { "7 gold" }),
            _ => writeln!(events, "event p{nth} at {at}\n  sprite man\n  on talk\n    once\n      > Hello.\n      set met{nth}"),
        }
        .unwrap();
    }
    let report = one_map(&field(), &events).expect(Safe, &[]);
    assert!(report.situations < 10 && report.variables < 5, "{report}");
}

#[test]
fn forty_switches_that_are_all_needed() {
    let switches: String = spots()
        .take(40)
        .map(|(nth, at)| {
            format!("event s{nth} at {at}\n  sprite man\n  on talk\n    toggle on{nth}\n")
        })
        .collect();
    let all: Vec<String> = (0..40).map(|nth| format!("on{nth}")).collect();
    let report = one_map(&field(), &(switches + &altar(&all.join(" and ")))).expect(Safe, &[]);
    assert!(report.rules < 200, "{report}");
}

#[test]
fn sixty_keys_to_be_gathered_before_a_way_of_no_return() {
    let chests: String =
        spots().take(60).map(|(nth, at)| format!("chest c{nth} at {at} with key\n")).collect();
    let game = |least: u32| {
        let door = format!("door out at 41,0 to b 0,0 if has {least} key\n");
        one_map(&field(), &format!("{chests}{door}")).map("b", &field(), &altar("has 50 key"))
    };
    game(50).expect(Safe, &[]);
    assert_eq!(game(49).expect(DeadEnds, &[]).witnesses[0].steps.len(), 1 + 49 + 1);
}

#[test]
fn thirty_people_who_leave_once_they_have_spoken() {
    let people = spots().take(30).map(|(nth, at)| {
        format!("event p{nth} at {at} if not my gone\n  sprite man\n  on talk\n    set my gone\n")
    });
    let report =
        one_map(&field(), &(people.collect::<String>() + &altar("true"))).expect(Safe, &[]);
    assert!(report.situations < 40, "{report}");
}

#[test]
fn a_long_story_that_goes_back_and_forth() {
    let name = |map: usize| if map == 0 { "a".to_owned() } else { format!("m{map}") };
    let mut game = Folder::default();
    for map in 0..30 {
        let mut events = format!(
            "chest box at 2,2 with herb\nevent sage at 2,0\n  sprite man\n  on talk\n    if step = {}\n      add 1 to step\n",
            map * 7 % 30
        );
        events += &if map > 0 {
            format!("door back at 0,1 to {} 3,1\n", name(map - 1))
        } else {
            String::new()
        };
        events += &if map < 29 {
            format!("door on at 4,1 to {} 1,1\n", name(map + 1))
        } else {
            "event end at 4,1 if step = 30\n  on step\n    ending\n".into()
        };
        game = game.map(&name(map), "..... ..... .....", &events);
    }
    game.expect(Safe, &["Reached 30 of 30 maps"]);
}
