//! Levels, curves, permanent boosts and changes of class.

use super::*;

#[test]
fn stats_follow_a_formula_points_or_a_list() {
    let mut camp = Camp::new("");
    for (level, expected) in
        [(1, [50, 15, 5]), (2, [60, 17, 7]), (6, [100, 25, 8]), (20, [240, 35, 8])]
    {
        camp.set_level("ann", level);
        assert_eq!(["max_hp", "attack", "speed"].map(|stat| camp.stat("ann", stat)), expected);
    }
}

#[test]
fn experience_brings_levels_and_every_skill_on_the_way() {
    let mut camp = Camp::new("");
    let (ann, mut events) = (camp.hero("ann"), Vec::new());
    camp.party.gain_experience(&camp.game, ann, 9, &mut events);
    assert_eq!((events.len(), camp.party.member(ann).to_next_level(&camp.game)), (0, Some(1)));
    camp.party.gain_experience(&camp.game, ann, 25, &mut events);
    assert_eq!(events[0], PartyEvent::LevelUp { member: ann, level: 4 });
    assert!(camp.party.member(ann).knows(&camp.game, camp.game.skills.find("cry").unwrap()));
    camp.party.gain_experience(&camp.game, ann, i32::MAX, &mut events);
    assert_eq!((camp.party.level(), camp.party.member(ann).to_next_level(&camp.game)), (99, None));
}

#[test]
fn a_permanent_boost_outlasts_a_level_up_a_change_of_gear_and_a_reload() {
    let mut camp = Camp::new("items.seed = 1");
    camp.use_on("seed", "ann").unwrap();
    assert_eq!(camp.stat("ann", "attack"), 10 + 5 + 3);
    camp.set_level("ann", 2);
    camp.equip("ann", "weapon", "").unwrap();
    camp.reload();
    assert_eq!(camp.stat("ann", "attack"), 12 + 3);
}

#[test]
fn a_stat_is_capped_once_after_everything_is_added_up() {
    let mut camp = Camp::new("items = { clover = 1, jinx = 1 }");
    camp.use_on("clover", "ann").unwrap();
    assert_eq!(camp.stat("ann", "luck"), 20);
    camp.reload();
    camp.equip("ann", "head", "jinx").unwrap();
    assert_eq!(camp.stat("ann", "luck"), 15 + 10 - 8);
    camp.reload();
    camp.equip("ann", "head", "").unwrap();
    assert_eq!(camp.stat("ann", "luck"), 20);
}

#[test]
fn a_change_of_class_keeps_the_way_made_toward_the_next_level() {
    let mut camp = Camp::new("");
    let (ann, monk) = (camp.hero("ann"), camp.game.classes.find("monk").unwrap());
    let own = camp.party.member(ann).class();
    camp.party.gain_experience(&camp.game, ann, 9, &mut Vec::new());
    camp.party.change_class(&camp.game, ann, own, true);
    assert_eq!(camp.party.member(ann).to_next_level(&camp.game), Some(1));
    camp.party.change_class(&camp.game, ann, monk, true);
    let whole = camp.game.classes[monk].experience_at(2);
    assert_eq!(camp.party.member(ann).to_next_level(&camp.game), Some(whole - whole * 9 / 10));
}

#[test]
fn a_change_of_class_keeps_skills_and_sheds_gear_that_no_longer_fits() {
    let mut camp = Camp::new("");
    camp.set_level("ann", 3);
    let (ann, monk) = (camp.hero("ann"), camp.game.classes.find("monk").unwrap());
    camp.party.change_class(&camp.game, ann, monk, true);
    let skills = camp.party.member(ann).skills(&camp.game);
    assert_eq!(Vec::from_iter(skills.iter().map(|&id| camp.game.skills.key(id))), ["cry", "mend"]);
    assert_eq!((camp.bag(), camp.body("ann").hp(), camp.party.level()), ("1 sword".into(), 30, 3));
    camp.reload();
}
