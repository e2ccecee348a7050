//! The JSON Schemas that `yusha new` hands to editors. Their keys and types come from the loader
//! and their words from the manual. `YUSHA_BLESS=1` writes them again.

mod manual;
mod survey;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use toml::de::{DeTable, DeValue};
use yusha_data::toml::{Outline, Wanted};

/// Each schema's name, and the top of the paths of the files that it is for.
const KINDS: [(&str, &str); 3] =
    [("game", "game.toml"), ("data", "data"), ("minigame", "minigames")];

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn schema_path(kind: &str) -> PathBuf {
    repository().join(format!("crates/stock/starter/all/editor/{kind}.schema.json"))
}

fn schema(kind: &str) -> Value {
    serde_json::from_slice(&fs::read(schema_path(kind)).unwrap()).unwrap()
}

struct Writer {
    outlines: Vec<Outline>,
    manual: manual::Manual,
    unexplained: Vec<String>,
}

impl Writer {
    /// The schema of the values at one place, whose `path` is like `data.items.*.price`.
    fn write(&mut self, at: usize, path: &str, is_top: bool) -> Value {
        let Outline { mut wanted, children, .. } = self.outlines[at].clone();
        let (mut schema, mut keys, mut item) = (json!({}), Map::new(), None);
        for child in children {
            let name = self.outlines[child].name.clone();
            let path = format!("{path}.{name}");
            match name.as_str() {
                // Every file is also walked key by key, to note where its rows are.
                Outline::ANY_KEY if is_top => {}
                Outline::ANY_KEY => {
                    schema["additionalProperties"] = self.write(child, &path, false)
                }
                Outline::ITEM => item = Some(self.write(child, &path, false)),
                _ => {
                    let mut value = self.write(child, &path, false);
                    match self.manual.explain(&path) {
                        Some(words) => value["description"] = words.into(),
                        None => self.unexplained.push(path),
                    }
                    keys.insert(name, value);
                }
            }
        }
        if !keys.is_empty() {
            schema["properties"] = keys.into();
            schema.as_object_mut().unwrap().entry("additionalProperties").or_insert(false.into());
        }
        if is_top {
            wanted = [Wanted::Table].into();
        }
        // A level is named by a word of the author's own file.
        if path == "minigames.level" {
            wanted = [Wanted::Text].into();
        }

        let (mut forms, mut words) = (Vec::new(), Vec::new());
        for one in &wanted {
            match one {
                Wanted::Text => forms.push(json!({ "type": "string" })),
                Wanted::Flag => forms.push(json!({ "type": "boolean" })),
                Wanted::Whole => forms.push(json!({ "type": "integer" })),
                Wanted::Decimal => forms.push(json!({ "type": "number" })),
                Wanted::Word(word) => words.push(word),
                Wanted::Table => {
                    schema["type"] = "object".into();
                    forms.push(schema.clone());
                }
                Wanted::List | Wanted::Several => {}
            }
        }
        if !words.is_empty() {
            forms.push(json!({ "enum": words }));
        }
        if let Some(item) = item {
            forms.push(json!({ "type": "array", "items": item }));
            // A lone value is a list of one.
            forms.push(item);
        }
        match forms.len() {
            0 => json!({}),
            1 => forms.remove(0),
            _ => json!({ "anyOf": forms }),
        }
    }
}

#[test]
fn the_schemas_say_what_the_loader_reads_and_the_manual_explains() {
    let mut writer = Writer {
        outlines: survey::outlines(),
        manual: manual::Manual::read(),
        unexplained: Vec::new(),
    };
    for (kind, top) in KINDS {
        let at = survey::top(&writer.outlines, top);
        let mut written = writer.write(at, top.trim_end_matches(".toml"), true);
        written["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        if std::env::var_os("YUSHA_BLESS").is_some() {
            fs::write(schema_path(kind), format!("{written}\n")).unwrap();
        }
        assert!(
            written == schema(kind),
            "the {kind} schema is out of date; run with YUSHA_BLESS=1"
        );
    }
    assert!(
        writer.unexplained.is_empty(),
        "docs/ does not explain {}",
        writer.unexplained.join(" ")
    );
}

/// A key that is asked for only beside some other key could escape the survey.
#[test]
fn every_key_in_the_loaders_source_is_in_a_schema() {
    let schemas = KINDS.map(|(kind, _)| schema(kind).to_string()).concat();
    let mut missing = Vec::new();
    for path in files_under(&repository().join("crates/data/src")) {
        let source = fs::read_to_string(&path).unwrap();
        if source.contains("Fields") || source.contains(".fields()") {
            let asked = source.split(".get(\"").skip(1).chain(source.split(".need(\"").skip(1));
            let keys = asked.filter_map(|rest| rest.split('"').next());
            missing.extend(
                keys.filter(|key| !schemas.contains(&format!("\"{key}\":{{")))
                    .map(|key| format!("{key} in {}", path.display())),
            );
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

/// Checks the few keywords that the schemas use.
fn fits(schema: &Value, value: &DeValue) -> bool {
    if let Some(forms) = schema["anyOf"].as_array() {
        return forms.iter().any(|form| fits(form, value));
    }
    if let Some(words) = schema["enum"].as_array() {
        return value.as_str().is_some_and(|word| words.contains(&word.into()));
    }
    match (schema["type"].as_str(), value) {
        (None, _) => *schema != false,
        (Some("string"), DeValue::String(_)) | (Some("boolean"), DeValue::Boolean(_)) => true,
        (Some("integer" | "number"), DeValue::Integer(_)) => true,
        (Some("number"), DeValue::Float(_)) => true,
        (Some("array"), DeValue::Array(items)) => {
            items.iter().all(|item| fits(&schema["items"], item.get_ref()))
        }
        (Some("object"), DeValue::Table(table)) => table.iter().all(|(key, value)| {
            let own = schema["properties"].get(&**key.get_ref());
            fits(own.unwrap_or(&schema["additionalProperties"]), value.get_ref())
        }),
        _ => false,
    }
}

fn is_valid(schema: &Value, text: &str) -> bool {
    fits(schema, &DeValue::Table(DeTable::parse(text).unwrap().into_inner()))
}

#[test]
fn our_own_files_are_valid_and_mistakes_are_not() {
    let [game, data, minigame] = KINDS.map(|(kind, _)| schema(kind));
    let mut files = files_under(&repository().join("crates/stock"));
    files.extend(files_under(&repository().join("examples")));
    let mut count = 0;
    for path in files.iter().filter(|path| path.extension().is_some_and(|end| end == "toml")) {
        let schema = match path.parent().unwrap().file_name().unwrap().to_str().unwrap() {
            "data" | "defaults" => &data,
            "minigames" => &minigame,
            _ if path.ends_with("game.toml") => &game,
            _ => continue,
        };
        assert!(is_valid(schema, &fs::read_to_string(path).unwrap()), "{}", path.display());
        count += 1;
    }
    assert!(count > 40);
    for wrong in [
        "items.a.prise = 1",
        "items.a.price = 'x'",
        "items.a.price = 1.5",
        "skills.a.target = 'foe'",
        "itms = {}",
    ] {
        assert!(!is_valid(&data, wrong), "{wrong}");
    }
    assert!(!is_valid(&game, "screen.tiles = 16") && !is_valid(&minigame, "kind = 'chess'"));
}
