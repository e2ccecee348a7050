//! `yusha new`: a small working game, with the files that editors and Tiled want.

mod grammar;

use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::{open, print, tileset, write};

/// The starter keeps these without their dots, since packages leave hidden files out.
const HIDDEN: [&str; 3] = ["editor/", "vscode/", "taplo.toml"];
const GRAMMAR: &str = ".vscode/extensions/yusha/yusha.tmLanguage.json";
/// What the starter's own manifests say, which each game replaces.
const ID_LINE: &str = "id = \"my-game\"";
const TITLE_LINE: &str = "title = \"My Game\"";
const ID_LENGTH: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder, which must be new or empty; its name becomes the id and the title
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language of the game and its comments [default: the system's, or else en]
    #[arg(long, value_name = "L", value_parser = ["en", "ja"])]
    lang: Option<String>,
}

pub fn run(Arguments { folder, lang }: Arguments) -> Result<(), Failure> {
    let refuse =
        |why: &dyn std::fmt::Display| Failure::Call(format!("`{}` {why}", folder.display()));
    let is_japanese =
        lang.or_else(sys_locale::get_locale).is_some_and(|code| code.starts_with("ja"));
    // The real path has a name even when the folder was given as `.`.
    let made = std::fs::create_dir_all(&folder).and_then(|()| folder.canonicalize());
    // Only now does a path that passes through a missing folder and `..` lead anywhere.
    if folder.exists() && !folder.read_dir().is_ok_and(|mut inside| inside.next().is_none()) {
        return Err(refuse(&"is not an empty folder; give the new game another name"));
    }
    let real = made.map_err(|error| refuse(&format!("cannot be made: {error}")))?;
    let name = real.file_name().unwrap_or_default().to_string_lossy();

    let own = if is_japanese { "ja/" } else { "en/" };
    for &(path, bytes) in yusha_stock::STARTER {
        match path.strip_prefix(own).or(path.strip_prefix("all/")) {
            Some(open::MANIFEST) => {
                let text = manifest(&String::from_utf8_lossy(bytes), &name);
                write::inside(&folder, open::MANIFEST, text.as_bytes())?;
            }
            Some(path) if HIDDEN.iter().any(|hidden| path.starts_with(hidden)) => {
                write::inside(&folder, format!(".{path}"), bytes)?;
            }
            Some(path) => write::inside(&folder, path, bytes)?,
            None => {}
        }
    }
    write::inside(&folder, GRAMMAR, format!("{:#}\n", grammar::textmate()).as_bytes())?;
    let stock = tileset::of_stock("stock.png")?;
    write::inside(&folder, "tiled/stock.png", &stock.image.to_png())?;
    write::inside(&folder, "tiled/stock.tsx", stock.tsx.as_bytes())?;
    print::line(next_steps(&folder, is_japanese))
}

fn manifest(starter: &str, name: &str) -> String {
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return starter.to_owned();
    }
    let id: String = words
        .join("-")
        .to_lowercase()
        .chars()
        .filter(|&c| c == '-' || c.is_alphanumeric())
        .take(ID_LENGTH)
        .collect();
    let capital = |word: &str| -> String {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    };
    let title: Vec<String> =
        name.split(['-', '_', ' ']).filter(|word| !word.is_empty()).map(capital).collect();
    // A JSON string is also a TOML one.
    let title = serde_json::Value::from(title.join(" ").replace(char::is_control, ""));
    starter
        .replace(ID_LINE, &format!("id = \"{id}\""))
        .replace(TITLE_LINE, &format!("title = {title}"))
}

fn next_steps(folder: &Path, is_japanese: bool) -> String {
    let folder = folder.display();
    match is_japanese {
        true => format!(
            "`{folder}` にゲームを作りました。そのフォルダーで:\n\n  \
             yusha          遊ぶ（ファイルを保存すると、すぐ反映されます）\n  \
             yusha check    まちがいを探す\n  \
             yusha stock    使える絵や音を見る\n\n\
             まずは maps/village.yusha のセリフを書きかえてみましょう。"
        ),
        false => format!(
            "Made a game in `{folder}`. In that folder:\n\n  \
             yusha          plays it, and takes up each file that you save\n  \
             yusha check    finds mistakes\n  \
             yusha stock    lists the art and sounds that you can use\n\n\
             Start by changing what someone says in maps/village.yusha."
        ),
    }
}
