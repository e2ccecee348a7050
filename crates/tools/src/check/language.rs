//! The findings for each language: `untranslated`, `broken-placeholder`, `missing-glyph` and `too-wide`.

use std::collections::{BTreeSet, HashMap};

use yusha_data::language::po::Entry;
use yusha_data::language::{Message, Translation};
use yusha_data::{Diagnostic, GameData, Spot};
use yusha_gfx::Font;
use yusha_ui::Look;

use super::Subject;

/// Findings of one kind that are listed for a language. One just begun would have thousands.
const LISTED: usize = 10;

pub(super) fn find(Subject { game, .. }: &Subject) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let own = game.own_messages();
    for language in game.words.languages() {
        let (look, translation) =
            (Look::new((*game).clone(), Some(language)), game.translations.get(language));
        let messages = translation.map(|_| game.messages(language)).unwrap_or_default();
        let is_own = language == game.settings.language;
        // What a player of this language reads, and where each text of it is written.
        let mut texts: Vec<(&str, String, Spot)> = Vec::new();
        if is_own {
            texts.extend(
                own.iter().map(|message| {
                    (message.context.as_str(), message.text.clone(), place(message))
                }),
            );
        }
        if let Some(translation) = translation {
            let live = translation.entries().into_iter().filter(|entry| !entry.is_obsolete);
            let entries: Entries = live.map(|entry| (entry.key(), entry)).collect();
            found.extend(untranslated(&messages, &entries, translation, language));
            for message in &messages {
                let Some(entry) = entry_of(&entries, message) else { continue };
                let Some(forms) = entry.usable_forms() else { continue };
                found.extend(broken_placeholder(message, &forms, translation.spot(entry), game));
                texts.push((&message.context, forms.concat(), translation.spot(entry)));
            }
        }
        found.extend(too_wide(&look, &texts));
        let reworded = game
            .words
            .written_in(language)
            .into_iter()
            .flat_map(|wording| wording.keys().filter_map(|key| wording.get(key)));
        let others = reworded.chain([game.words.name_of(language)]).collect();
        texts.push((
            "",
            others,
            translation.map_or_else(
                || Spot::file(&format!("lang/{language}")),
                |it| Spot::file(&it.source.path),
            ),
        ));
        found.extend(missing_glyphs(&texts, look.font(), language));
    }
    found
}

/// The entries of a PO file that are not obsolete, by context and text.
type Entries = HashMap<(String, String), Entry>;

fn entry_of<'a>(entries: &'a Entries, message: &Message) -> Option<&'a Entry> {
    entries.get(&(message.context.clone(), message.text.clone()))
}

fn place(message: &Message) -> Spot {
    message.spot.clone().unwrap_or_else(|| Spot::file("game.toml"))
}

fn untranslated(
    messages: &[Message],
    entries: &Entries,
    translation: &Translation,
    language: &str,
) -> Vec<Diagnostic> {
    let entry_of = |message: &Message| entry_of(entries, message);
    let warning = |spot: &Spot, message: String| Diagnostic::warning("untranslated", spot, message);
    let is_open = |entry: &&Entry| entry.is_fuzzy || entry.forms.contains(&String::new());
    let open: Vec<_> = messages.iter().filter_map(entry_of).filter(is_open).collect();
    let finding = |entry: &&Entry| {
        let (state, help) = match (entry.is_fuzzy, entry.has_work()) {
            (true, _) => (
                "has a fuzzy translation, which is not used",
                "check it, and take out the line `#, fuzzy`",
            ),
            (_, true) => ("lacks a plural form", "fill in every `msgstr`"),
            _ => {
                ("is not translated", "fill in its `msgstr`; until then players read the original")
            }
        };
        warning(&translation.spot(entry), format!("{} {state}", excerpt(&entry.text))).help(help)
    };
    let mut found: Vec<_> = open.iter().take(LISTED).map(finding).collect();
    if let Some(next) = open.get(LISTED) {
        let message = format!(
            "of {} texts, {} are not translated into `{language}` yet",
            messages.len(),
            open.len()
        );
        found.push(warning(&translation.spot(next), message).help("a PO editor can list the rest"));
    }
    let mut absent = messages.iter().filter(|message| entry_of(message).is_none());
    if let Some(first) = absent.next() {
        let (path, others) = (&translation.source.path, absent.count());
        let others =
            if others > 0 { format!(", nor are {others} more texts") } else { String::new() };
        let message = format!("{} is not in {path}{others}", excerpt(&first.text));
        let spot = first.spot.clone().unwrap_or_else(|| Spot::file(path));
        found
            .push(warning(&spot, message).help(format!("run `yusha translate --lang {language}`")));
    }
    found
}

fn broken_placeholder(
    message: &Message,
    forms: &[&str],
    spot: Spot,
    game: &GameData,
) -> Option<Diagnostic> {
    let slip = game.slip(message, forms)?;
    let (effect, help) = match slip.is_used {
        true => ("is incomplete", "put it wherever the sentence needs it"),
        false => (
            "is not used",
            "copy what is in braces from the original, and write `{{` for a brace itself",
        ),
    };
    Some(
        Diagnostic::warning(
            "broken-placeholder",
            &spot,
            format!("this translation {effect}: {}", slip.message),
        )
        .help(help),
    )
}

fn missing_glyphs(texts: &[(&str, String, Spot)], font: &Font, language: &str) -> Vec<Diagnostic> {
    let mut seen = BTreeSet::new();
    let finding = |(_, text, spot): &(&str, String, Spot)| {
        // What is in braces is never drawn.
        let shown = text.split('{').enumerate().map(|(at, part)| {
            part.split_once('}').filter(|_| at > 0).map_or(part, |parts| parts.1)
        });
        let missing: Vec<_> =
            shown.flat_map(str::chars).filter(|&c| !font.has(c) && seen.insert(c)).collect();
        let first = u32::from(*missing.first()?);
        let message = format!(
            "the font for `{language}` lacks {} (U+{first:04X}), and shows a box",
            excerpt(&String::from_iter(&missing))
        );
        let help = format!(
            "reword it, or put a font in fonts/ and name it under [theme]: fonts = {{ {language} = \"NAME\" }}"
        );
        Some(Diagnostic::warning("missing-glyph", spot, message).help(help))
    };
    texts.iter().filter_map(finding).take(LISTED).collect()
}

fn too_wide(look: &Look, texts: &[(&str, String, Spot)]) -> Vec<Diagnostic> {
    let finding = |misfit: yusha_ui::Misfit| {
        let (.., spot) = texts.iter().find(|text| text.0 == misfit.path)?;
        let message = format!(
            "{} is {} pixels too wide for {}, and is cut short",
            excerpt(&misfit.name),
            misfit.excess,
            misfit.window
        );
        Some(Diagnostic::warning("too-wide", spot, message).help("shorten it"))
    };
    if texts.is_empty() {
        Vec::new()
    } else {
        yusha_ui::misfits(look).into_iter().filter_map(finding).collect()
    }
}

/// The start of a text, in backquotes.
fn excerpt(text: &str) -> String {
    let start: String = text.chars().take_while(|&c| c != '\n').take(40).collect();
    format!("`{start}{}`", if start.len() < text.len() { "…" } else { "" })
}

#[cfg(test)]
mod tests {
    use crate::check::rig::{assert_finds, event};

    /// A game of one line, whose `lang/ja.po` has its translation on line 3.
    fn translated(line: &str, translation: &str) -> String {
        format!(
            "{}=== lang/ja.po\nmsgctxt \"@ here.one\"\nmsgid \"{line}\"\nmsgstr \"{translation}\"\n\n\
             msgctxt \"title\"\nmsgid \"Test\"\nmsgstr \"テスト\"\n\n\
             msgctxt \"name\"\nmsgid \"here\"\nmsgstr \"ここ\"\n\n\
             msgctxt \"name\"\nmsgid \"one\"\nmsgstr \"ひと\"\n",
            event("talk", &format!("> {line}"))
        )
    }

    #[test]
    fn empty_fuzzy_and_absent_entries_are_untranslated() {
        let whole = translated("Hello.", "やあ。");
        assert_finds("untranslated", &whole, &[]);
        assert_finds(
            "untranslated",
            &translated("Hello.", ""),
            &["ja.po:3 `Hello.` is not translated"],
        );
        assert_finds(
            "untranslated",
            &whole.replace("ja.po\n", "ja.po\n#, fuzzy\n"),
            &["ja.po:4 fuzzy"],
        );
        assert_finds(
            "untranslated",
            &whole.replace("> Hello.", "> Hi."),
            &["here.yusha:3 yusha translate --lang ja"],
        );
    }

    #[test]
    fn a_placeholder_that_is_misspelt_unclosed_or_left_out() {
        let check = |translation, expected| {
            assert_finds("broken-placeholder", &translated("Hi, {hero}.", translation), expected)
        };
        check("{color red}｛hero｝{/color}、やあ。", &[]);
        check("{勇者}、やあ。", &["ja.po:3 the original has no `{勇者}`"]);
        check("{hero、やあ。", &["ja.po:3 never closed"]);
        check("やあ。", &["ja.po:3 leaves out `{hero}`"]);
    }

    #[test]
    fn a_character_that_the_font_lacks_is_named_once_in_each_language() {
        assert_finds("missing-glyph", &translated("Café ♪", "喫茶★"), &[]);
        assert_finds(
            "missing-glyph",
            &translated("Hi 😀😀", "안녕"),
            &["ja.po:3 `안녕` (U+C548)", "here.yusha:3 `en` lacks `😀`"],
        );
    }

    #[test]
    fn a_name_that_its_list_would_cut_short() {
        let items = "=== data/a.toml\n[items]\nherb.name = \"Herb\"\nlong.name = \"The Unnecessarily Long Sword of Kings\"\n";
        let po = "=== lang/ja.po\nmsgctxt \"items.herb.name\"\nmsgid \"Herb\"\nmsgstr \"とてもよく効くと評判のありがたい薬草\"";
        assert_finds(
            "too-wide",
            &format!("{items}{po}"),
            &["a.toml:3 too wide for the bag", "ja.po:3 ありがたい"],
        );
    }
}
