//! `yusha translate`: writes or updates a game's PO file for a language.

use std::path::PathBuf;

use yusha_data::language::normal_code;
use yusha_tools::translate::{self, Catalog};

use crate::failure::Failure;
use crate::{open, print};

/// Countries whose codes are often typed for their languages, and are those of no language.
const COUNTRIES: [(&str, &str); 6] =
    [("jp", "ja"), ("cn", "zh"), ("cz", "cs"), ("dk", "da"), ("gr", "el"), ("ua", "uk")];

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder [default: this folder]
    game: Option<PathBuf>,
    /// The language to translate into, such as fr or pt-BR
    #[arg(long, value_name = "L")]
    lang: String,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Some(language) = normal_code(&arguments.lang) else {
        return Err(Failure::Call(format!(
            "`{}` is not a language's code; use one such as fr, ja or pt-BR",
            arguments.lang
        )));
    };
    if let Some((_, code)) = COUNTRIES.iter().find(|(country, _)| *country == language) {
        return Err(Failure::Call(format!(
            "`{language}` is a country's code; its language is `{code}`"
        )));
    }
    let Some(root) = open::root(arguments.game.as_deref()) else {
        return Err(Failure::Call(
            "a translation is written into a game's folder; name one, or run this inside it".into(),
        ));
    };
    let game = open::game_to_report_on(Some(root), arguments.json)?;
    if game.messages(&language).is_empty() {
        let help = "name another language, or correct `language` in game.toml";
        return Err(Failure::Call(format!("the game is written in `{language}` already; {help}")));
    }
    let catalog = translate::update(&game, &language);
    let path = root.join(&catalog.file);
    catalog.write(root).map_err(|error| {
        Failure::Call(format!("`{}` cannot be written: {error}", path.display()))
    })?;
    if arguments.json {
        return print::line(serde_json::json!(catalog));
    }
    let Catalog { translated, fuzzy, untranslated, obsolete, .. } = catalog;
    print::line(format!(
        "{}: {translated} translated, {fuzzy} fuzzy, {untranslated} untranslated, {obsolete} obsolete",
        path.display()
    ))
}
