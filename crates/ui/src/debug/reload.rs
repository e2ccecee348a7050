//! Hot reload: a save in the old version of the game, and a load in the new.

use std::sync::Arc;

use yusha_data::{Diagnostic, GameData, Loaded, Severity, Spot};
use yusha_rules::{Edit, Loss, Origin, World};

use crate::Play;

impl Play {
    /// Takes up the latest reading of the game's files, and gives whether there has been one.
    pub(crate) fn take_reload(&mut self) -> bool {
        let reloads = self.cx.debugger.as_ref().and_then(|debugger| debugger.reloads.as_ref());
        let Some(Loaded { game, diagnostics, .. }) = reloads.and_then(|it| it.try_iter().last())
        else {
            return false;
        };
        let outcome = match game {
            Some(game) => self.carry_over(game).map_err(|mistake| vec![mistake]),
            None => {
                Err(diagnostics.into_iter().filter(|it| it.severity == Severity::Error).collect())
            }
        };
        let Some(debugger) = &mut self.cx.debugger else { return false };
        debugger.news = outcome.as_ref().ok().map(|news| (news.clone(), self.cx.ticks));
        debugger.mistakes = outcome.as_ref().err().cloned().unwrap_or_default();
        self.cx.narrate(outcome.unwrap_or_else(|_| self.cx.look.word("debug.still_running")));
        true
    }

    /// Goes on in another version of the game, and says how that went.
    fn carry_over(&mut self, game: Arc<GameData>) -> Result<String, Diagnostic> {
        if game.settings.id != self.cx.game().settings.id {
            let mistake = Diagnostic::error(
                "id-changed",
                &Spot::file("game.toml"),
                "the game's `id` has changed",
            );
            return Err(mistake.help("its saves are kept by id, so start Yusha again"));
        }
        let (cx, mut losses) = (&mut self.cx, Vec::new());
        let (arrived_at, play_ticks, liberties) =
            (cx.arrived_at, cx.play_ticks, cx.world().liberties());
        let (save, minigame) = (cx.world().checkpoint(play_ticks), cx.world().lone_minigame());
        let minigame = minigame.and_then(|old| game.minigames.find(cx.game().minigames.key(old)));
        let backlog = std::mem::take(&mut cx.backlog);
        cx.change_game(game.clone());
        let world = match (minigame, save.and_then(|save| save.load(game.clone()).ok())) {
            (Some(id), _) => Some(World::of_minigame(game, cx.ticks, id)),
            (None, restored) => restored.map(|restored| {
                losses = restored.losses;
                restored.world
            }),
        };
        let next = match world.filter(|_| arrived_at.is_some()) {
            Some(world) => {
                // No recording is being made, so nothing will ask where this world came from.
                let events = world.battle_so_far();
                let next = cx.enter(world, Origin::New { at: None }, events);
                (cx.arrived_at, cx.play_ticks, cx.backlog) = (arrived_at, play_ticks, backlog);
                let _ = cx.apply(Edit::Liberties(liberties).into());
                next
            }
            None => cx.back_to_title(),
        };
        self.follow(next);
        let look = &self.cx.look;
        let told = losses.iter().take(3).map(|loss| match loss {
            Loss::Gone { kind, id } => look.phrase("debug.gone", &[("kind", kind), ("id", id)]),
            Loss::Forgotten(id) => look.phrase("debug.forgotten", &[("id", id)]),
            Loss::Moved => look.word("debug.moved"),
            Loss::Rewound => look.word("debug.rewound"),
        });
        Ok([look.word("debug.reloaded")].into_iter().chain(told).collect::<Vec<_>>().join("\n"))
    }
}
