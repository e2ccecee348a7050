//! Battles: what can be ordered, what is told, and how it looks.

mod chaos;
mod orders;
mod pace;
mod screenshots;
mod text_mode;

use std::sync::Arc;

use yusha_data::GameData;
use yusha_ui::Play;

use crate::player::{Player, load};

const THREE: &str = r#"["rin", "bram", "mira"]"#;

/// A game that starts with a script. Nothing in it misses, or hits critically.
struct Arena {
    heroes: &'static str,
    /// More keys of `[battle]`, and then more tables of `game.toml`.
    rules: &'static str,
    script: String,
    /// The troops' own scripts.
    scripts: &'static str,
}

impl Arena {
    fn against(troop: &str) -> Self {
        Self { heroes: THREE, rules: "", script: format!("battle {troop}"), scripts: "" }
    }

    #[track_caller]
    fn game(&self) -> Arc<GameData> {
        let Self { heroes, rules, scripts, .. } = self;
        let script: String = self.script.lines().map(|line| format!("  {line}\n")).collect();
        load(&format!(
            "=== game.toml\nid = \"test\"\ntitle = \"Arena\"\nstart = \"here\"\n\
             [party]\nheroes = {heroes}\nsize = 8\nfighters = 8\nitems = {{ herb = 1, bomb = 2, letter = 1 }}\n\
             [battle]\nevade = 0\norder = \"a.speed\"\n{critical}\n{rules}\n\
             === data/tables.toml\n{tables}\n\
             === maps/here.map\n[legend]\n. = grass\nS = grass @start\n[layer]\n{row}{row}{row}{row}{row}{row}{row}\
             ..........S.........\n{row}{row}{row}{row}{row}{row}{row}\
             === maps/here.yusha\non enter\n{script}=== scripts/troops.yusha\n{scripts}",
            critical = if rules.contains("critical") { "" } else { "critical = 0" },
            tables = include_str!("tables.toml"),
            row = "....................\n",
        ))
    }

    /// A player at the first hero's commands.
    #[track_caller]
    fn fight(&self, language: &str) -> Player {
        let mut player = Player::start(&self.game(), language);
        player.wait_for_rows();
        player
    }
}

impl Player {
    /// Waits until a message with these words has just come up.
    #[track_caller]
    fn wait_for_line(&mut self, words: &str) -> &mut Self {
        let mut told = Vec::new();
        for _ in 0..3000 {
            let fresh = self.play.take_narration();
            if fresh.iter().any(|line| line.contains(words)) {
                return self;
            }
            told.extend(fresh);
            self.wait(1);
        }
        panic!("`{words}` was not among {told:#?}");
    }

    /// All that is told until the player is next needed.
    #[track_caller]
    fn watch(&mut self) -> Vec<String> {
        self.wait_until(needs_player).play.take_narration()
    }
}

fn needs_player(play: &Play) -> bool {
    play.model().is_none_or(|(model, _)| !model.busy)
}
