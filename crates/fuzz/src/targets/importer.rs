//! Damaged RPG Maker projects. Whatever is imported must load without an error.

use serde_json::{Value, json};
use yusha_data::files::{Bundle, Folder, Layered};
use yusha_data::{GameData, Severity};
use yusha_gfx::Canvas;

use crate::case::{self, Case};
use crate::seeds::{Seeds, written};
use crate::{json, player, text};

/// Some of the codes of event commands, by their first and last.
const CODES: [(usize, usize); 6] =
    [(101, 140), (201, 251), (281, 285), (301, 303), (311, 357), (401, 413)];
const PICTURES: [&str; 5] =
    ["tilesets/Floor", "characters/Folk", "faces/Folk", "pictures/Sea", "enemies/Bat"];

pub fn importer(_: &Seeds, case: &mut Case) -> Option<()> {
    let mut project = written(include_str!("../../seeds/project.txt"));
    let commands: Value = serde_json::from_slice(&project.remove("commands")?).expect("it is JSON");
    for (path, bytes) in &mut project {
        let mut value: Value = serde_json::from_slice(bytes).expect("a seed is JSON");
        fill_lists(case, &mut value, commands.as_array()?);
        if case.one_in(if path.contains("Map0") { 2 } else { 6 }) {
            json::damage(case, &mut value, 6);
        }
        *bytes = value.to_string().into_bytes();
        if case.one_in(150) {
            text::damage_bytes(case, bytes);
        }
    }
    for name in PICTURES {
        let [width, height] = [(); 2].map(|()| *case.pick(&[1, 7, 24, 64, 96, 128]));
        project.insert(format!("img/{name}.png"), Canvas::new(width, height).into_image().to_png());
    }

    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let [source, game] = ["project", "game"].map(|name| folder.path().join(name));
    for (path, bytes) in &project {
        case.keep(path, bytes);
        case::write(&source, path, bytes);
    }
    yusha_import::import(&source, &game).ok()?;
    assert_eq!(folder.path().read_dir().ok()?.count(), 2, "it wrote outside the game's folder");
    let own = Folder::open(&game).expect("the game was written");
    let loaded = GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) });
    if let Some(error) = loaded.diagnostics.iter().find(|it| it.severity == Severity::Error) {
        panic!("{}: {}: {}", error.code, error.message, error.spot);
    }
    player::exercise(case, &loaded.game?, None);
    Some(())
}

/// Gives every page and common event some commands, each written as `[code, parameters...]`.
fn fill_lists(case: &mut Case, value: &mut Value, commands: &[Value]) {
    match value {
        Value::String(mark) if mark == "COMMANDS" => {
            let mut indent = 0;
            let one = |_| {
                let mut command = case.pick(commands).as_array().cloned().unwrap_or_default();
                let mut code = command.remove(0);
                let mut parameters = Value::from(command);
                if case.one_in(3) {
                    json::damage(case, &mut parameters, 3);
                } else if case.one_in(10) {
                    let &(first, last) = case.pick(&CODES);
                    code = (first + case.below(last - first + 1)).into();
                }
                let line = json!({ "code": code, "indent": indent, "parameters": parameters });
                indent = match code.as_u64() {
                    Some(111 | 112 | 402 | 411 | 601) => indent + 1,
                    _ => indent - usize::from(indent > 0 && case.one_in(3)),
                };
                line
            };
            *value = (0..12).map(one).collect();
        }
        Value::Array(list) => list.iter_mut().for_each(|it| fill_lists(case, it, commands)),
        Value::Object(members) => {
            members.values_mut().for_each(|it| fill_lists(case, it, commands))
        }
        _ => {}
    }
}
