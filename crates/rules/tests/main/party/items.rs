//! The bag, and skills and items on the field.

use yusha_data::Dir;
use yusha_rules::{Command, Refusal};

use super::*;
use crate::rig::Rig;

#[test]
fn the_bag_closes_the_gap_when_something_runs_out_and_can_be_sorted() {
    let mut camp = Camp::new("");
    for item in ["crest", "shield", "seed", "sword", "potion"] {
        camp.party.give(&camp.game, camp.item(item), 1);
    }
    camp.use_on("seed", "bob").unwrap();
    assert_eq!(camp.bag(), "1 crest, 1 shield, 1 sword, 1 potion");
    camp.apply(PartyCommand::SortBag).unwrap();
    assert_eq!(camp.bag(), "1 potion, 1 sword, 1 shield, 1 crest");
}

#[test]
fn the_bag_has_limits_but_a_key_item_always_fits_and_cannot_be_thrown_away() {
    let mut camp = Camp::new("bag_size = 1");
    let fitted =
        ["potion", "seed", "crest"].map(|key| camp.party.give(&camp.game, camp.item(key), 5));
    assert_eq!(fitted, [3, 0, 5]);
    let mut discard =
        |key, count| camp.apply(PartyCommand::Discard { item: camp.item(key), count });
    assert_eq!(discard("crest", 1), Err(Reason::KeyItem));
    assert_eq!(discard("potion", 4), Err(Reason::NoneLeft));
    assert_eq!(discard("potion", 2), Ok(()));
    assert_eq!(camp.bag(), "1 potion, 5 crest");
}

#[test]
fn what_would_change_nothing_is_refused_and_kept() {
    let mut camp = Camp::new("items = { potion = 1, feather = 1 }");
    assert_eq!(camp.use_on("potion", "ann"), Err(Reason::NoEffect));
    assert_eq!(camp.use_on("feather", "ann"), Err(Reason::TargetStanding));
    camp.wound("ann", 999);
    assert_eq!(camp.use_on("potion", "ann"), Err(Reason::TargetFallen));
    camp.use_on("feather", "ann").unwrap();
    assert_eq!((camp.bag(), camp.body("ann").hp()), ("1 potion".into(), 25));
}

#[test]
fn a_skill_on_the_field_costs_its_mp() {
    let mut camp = Camp::new("");
    camp.wound("ann", 49);
    let (skill, target) = (camp.game.skills.find("mend").unwrap(), Some(camp.hero("ann")));
    let [ann, bob] =
        ["ann", "bob"].map(|user| PartyCommand::UseSkill { user: camp.hero(user), skill, target });
    let results = [ann, bob, bob, bob].map(|command| camp.apply(command));
    assert_eq!(results, [Err(Reason::NotKnown), Ok(()), Ok(()), Err(Reason::NoMp)]);
    assert_eq!((camp.body("ann").hp(), camp.body("bob").mp()), (41, 2));
}

#[test]
fn walking_lets_poison_bite_and_other_states_wear_off() {
    let mut camp = Camp::new("steps_per_round = 2");
    camp.afflict("ann", "venom");
    camp.afflict("bob", "daze");
    let mut walk = |steps| {
        (0..steps).for_each(|_| camp.party.step(&camp.game, 0, &mut Vec::new()));
        (camp.body("ann").hp(), camp.body("bob").states().count())
    };
    assert_eq!([1, 1, 2, 100].map(&mut walk), [(50, 1), (45, 1), (40, 0), (1, 0)]);
}

#[test]
fn first_aid_revives_cures_and_heals_with_magic_before_items() {
    let mut camp = Camp::new("items = { potion = 3, remedy = 1, feather = 1, seed = 1 }");
    assert_eq!(camp.view().first_aid(), None);
    camp.wound("ann", 999);
    camp.afflict("bob", "venom");
    let mut uses = 0;
    while let Some(command) = camp.view().first_aid() {
        camp.apply(command).unwrap();
        uses += 1;
    }
    assert_eq!((uses, camp.body("ann").hp(), camp.body("bob").states().count()), (3, 45, 0));
    assert_eq!(camp.bag(), "3 potion, 1 seed");
}

const TRAVEL: &str = "=== maps/cave.map\nGRID\nS.\n=== maps/cave.yusha\ndungeon exit here 1,1\n\
    === maps/wild.map\nGRID\nS.........\n=== maps/wild.yusha\nencounters every 1 steps at least 1\n  slimes\n\
    === data/travel.toml\n[items]\nwing = { effects = [{ return = true }] }\n\
    rope = { effects = [{ leave = true }] }\nbell = { effects = [{ repel = 4 }] }\n";

fn travelling(to: &str) -> Rig {
    let script = format!(
        "town at 2,0\non enter\n  once\n    give wing\n    give rope\n    give bell\n    go {to}\n{TRAVEL}"
    );
    let mut rig = Rig::new("S.. ...", &script);
    rig.run_on();
    rig
}

fn using(rig: &Rig, item: &str) -> Command {
    let item = rig.world.game().items.find(item).unwrap();
    Command::Party(PartyCommand::UseItem { item, target: None })
}

#[test]
fn one_item_leaves_a_dungeon_and_another_returns_to_town() {
    let mut rig = travelling("cave.start");
    let (wing, rope, not_here) =
        (using(&rig, "wing"), using(&rig, "rope"), Refusal::from(Reason::NotHere));
    assert_eq!(rig.world.check(&wing), Err(not_here));
    rig.apply(rope).run_on();
    assert_eq!((rig.map(), rig.at(), rig.count("rope")), ("here", (1, 1), 0));

    let mut rig = travelling("wild.start");
    assert_eq!(rig.world.check(&using(&rig, "rope")), Err(not_here));
    rig.apply(wing).run_on();
    assert_eq!((rig.map(), rig.at(), rig.count("wing")), ("here", (2, 0), 0));
}

#[test]
fn an_item_repels_enemies_for_its_steps() {
    let mut rig = travelling("wild.start");
    let bell = using(&rig, "bell");
    assert!(!rig.apply(bell).step(Dir::Right, 4).in_battle());
    assert!(rig.step(Dir::Right, 1).in_battle());
}

#[test]
fn an_item_for_oneself_is_offered_for_each_hero() {
    let mut camp = Camp::new(
        "items = { tonic = 1 }\n=== data/more.toml\n[items.tonic]\ntarget = 'self'\nheal = 5",
    );
    camp.wound("bob", 9);
    let offers = camp.party.options(&camp.game, Surroundings::default()).into_iter();
    let usable = offers.filter(|offer| offer.reason.is_none()).map(|offer| offer.command);
    let uses: Vec<_> = usable.filter(|it| matches!(it, PartyCommand::UseItem { .. })).collect();
    assert_eq!(
        uses,
        [PartyCommand::UseItem { item: camp.item("tonic"), target: Some(camp.hero("bob")) }]
    );
}
