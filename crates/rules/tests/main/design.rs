//! Guards of the design, on the sample: any legal command is safe, and any prompt can be saved.

use std::collections::BTreeSet;
use std::sync::Arc;

use yusha_data::GameData;
use yusha_data::files::{Bundle, Layered};
use yusha_data::map::locate;
use yusha_rules::{Command, Edit, Prompt, Rng, Roll, Save, World};

fn sample() -> Arc<GameData> {
    let (own, stock) = (Bundle::new(yusha_stock::SAMPLE), Bundle::new(yusha_stock::ASSETS));
    GameData::load(Layered { own, stock }).game.unwrap()
}

fn kind(world: &World) -> &'static str {
    match world.prompt() {
        Prompt::Field => "field",
        Prompt::Busy | Prompt::Buttons => "busy",
        Prompt::Asking(_) => "asking",
        Prompt::Battle(_) => "battle",
        Prompt::Visit(_) => "visit",
        Prompt::Minigame(_) => "mini-game",
        Prompt::Ending(_) | Prompt::GameOver { can_retry: false } => "over",
        Prompt::GameOver { .. } => "fallen",
        Prompt::Fault(fault) => panic!("{fault}"),
    }
}

/// A legal command, each kind of command being as likely as another. `None` once the game is over.
fn any_command(world: &World, rng: &mut Rng) -> Option<Command> {
    let mut below = |limit: usize| rng.below(Roll::Script, limit as u32) as usize;
    let (legal, refused): (Vec<_>, Vec<_>) =
        world.options().into_iter().partition(|offer| offer.refusal.is_none());
    if !refused.is_empty() {
        let (mut tried, command) = (world.clone(), &refused[below(refused.len())].command);
        assert!(tried.apply(command, &mut Vec::new()).is_err(), "{command:?}");
        assert_eq!(tried.hash(), world.hash(), "{command:?} was refused, yet changed something");
    }
    assert_eq!(legal.is_empty(), kind(world) == "over", "at {:?}", world.prompt());
    let mut commands: Vec<Command> = legal.into_iter().map(|offer| offer.command).collect();
    let mut kinds: Vec<_> = commands.iter().map(std::mem::discriminant).collect();
    kinds.dedup();
    let chosen = *kinds.get(below(kinds.len().max(1)))?;
    commands.retain(|command| std::mem::discriminant(command) == chosen);
    Some(commands.swap_remove(below(commands.len())))
}

/// Plays at random on each map in turn, with a party that can afford things, and calls `look`
/// before each command.
fn roam(commands: usize, mut look: impl FnMut(&World, &Command)) {
    let (game, mut events, mut seen) = (sample(), Vec::new(), BTreeSet::new());
    for (seed, map) in (0..).zip(game.maps.keys()) {
        let start = locate(&game.maps, map).unwrap();
        let mut world = World::begin(game.clone(), seed, start, &mut events).for_debugging();
        if matches!(world.prompt(), Prompt::Field) {
            for command in [Edit::Gold(900).into(), Edit::Level(6).into(), Command::Wait] {
                world.apply(&command, &mut events).unwrap();
            }
        }
        let mut rng = Rng::new(seed, 0);
        for _ in 0..commands {
            let Some(command) = any_command(&world, &mut rng) else { break };
            seen.insert(kind(&world));
            look(&world, &command);
            world.apply(&command, &mut events).unwrap_or_else(|why| panic!("{command:?}: {why}"));
            events.clear();
        }
    }
    let wanted = BTreeSet::from(["field", "busy", "asking", "battle", "visit"]);
    assert!(seen.is_superset(&wanted), "the play met only {seen:?}");
}

#[test]
fn random_legal_commands_never_panic_and_never_leave_no_option() {
    roam(400, |_, _| {});
}

#[test]
fn saving_and_loading_at_every_prompt_changes_nothing() {
    roam(90, |world, command| {
        let bytes = world.save(0).unwrap().to_bytes();
        let restored = Save::read(&bytes).unwrap().load(world.game().clone()).unwrap();
        let (mut loaded, mut kept) = (restored.world, world.clone());
        assert_eq!((loaded.hash(), restored.losses), (kept.hash(), vec![]), "{:?}", world.prompt());
        // What the hash leaves out, being derived, shows in what happens next.
        for world in [&mut loaded, &mut kept] {
            world.apply(command, &mut Vec::new()).unwrap();
        }
        assert_eq!(loaded.hash(), kept.hash(), "after {command:?}");
    });
}
