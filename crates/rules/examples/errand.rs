//! Loads a game and plays it through `World`, printing what is said.
//!
//! `cargo run -p yusha-rules --example errand`

use std::error::Error;

use yusha_data::GameData;
use yusha_data::files::{Bundle, Layered};
use yusha_rules::{Command, Goal, Prompt, Question, Speech, World};

const GAME: &str = r#"
=== game.toml
id = "errand"
title = "Errand"
=== maps/yard.map
ground grass
[layer]
......
......
=== maps/yard.yusha
event elder at 5,0
  sprite elder
  on talk
    Elder: Will you take ten gold?
    ask
      "Yes"
        give 10 gold
        Elder: Now you have {gold}.
        ending
      "No"
"#;

fn main() -> Result<(), Box<dyn Error>> {
    // `Folder::open(path)` reads a game from the disk instead.
    let own = Bundle::from_text(GAME);
    let loaded = GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) });
    let game = loaded.game.clone().ok_or_else(|| loaded.report())?;
    let elder = game.events.find("yard.elder").ok_or("the yard has no elder")?;

    // Sounds, blows and the like arrive here, for an interface to show.
    let mut events = Vec::new();
    let mut world = World::new(game.clone(), 0, &mut events);
    let mut errand = [Command::WalkTo(Goal::Event(elder)), Command::RunOn].into_iter();
    loop {
        let command = match world.prompt() {
            Prompt::Field => errand.next().ok_or("the errand led nowhere")?,
            Prompt::Busy => Command::RunOn,
            Prompt::Asking(asking) => {
                if let Some(Speech::Line(line)) = asking.message.as_ref().map(|said| &said.speech) {
                    println!("{}", line.plain(&game));
                }
                match asking.question {
                    Question::Choice(_) => Command::Choose(0),
                    _ => Command::Next,
                }
            }
            Prompt::Ending(_) => break,
            other => return Err(format!("this player cannot answer {other:?}").into()),
        };
        world.apply(&command, &mut events).map_err(|refusal| format!("{refusal:?}"))?;
    }
    assert_eq!(world.party().gold(), 10);
    Ok(())
}
