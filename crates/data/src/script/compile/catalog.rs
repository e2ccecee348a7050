//! The first pass over the script files: everything that has a name is listed, so that any line
//! can name it, whichever file is compiled first.

use std::sync::Arc;

use foldhash::HashMap;

use super::{MapDraft, Words};
use crate::files::stem_path;
use crate::party::Item;
use crate::script::Script;
use crate::script::outline::{Line, outline};
use crate::variable::Access;
use crate::{Art, Diagnostic, Id, Loader, Source, Spot, Type};

const EXTENSION: &[&str] = &["yusha"];

/// How scripts write each type.
pub(crate) const TYPES: [(&str, Type); 5] = [
    ("flag", Type::Flag),
    ("number", Type::Number),
    ("text", Type::Text),
    ("numbers", Type::Numbers),
    ("texts", Type::Texts),
];

/// The text of every script file. The outlines in a [`Catalog`] borrow from it.
pub(crate) struct ScriptFiles {
    shared: Vec<Arc<Source>>,
    maps: Vec<Arc<Source>>,
    tests: Vec<Arc<Source>>,
}

impl ScriptFiles {
    pub fn read(loader: &Loader, with_tests: bool) -> Self {
        let read = |folder| {
            loader
                .list(folder, EXTENSION)
                .into_iter()
                .filter_map(|path| loader.own_text(path))
                .collect()
        };
        let tests = with_tests.then_some(crate::scenario::FOLDER);
        let folders = ["scripts", "maps", "data", "lang"].into_iter().chain(tests);
        for path in folders.flat_map(|folder| loader.list(folder, &["txt"])) {
            // Notepad adds this, and Windows then hides it.
            if crate::files::has_extension(stem_path(path), &["yusha", "map", "toml", "po"]) {
                let problem = Diagnostic::error(
                    "stray-file",
                    &Spot::file(path),
                    "this file's name ends in `.txt`, so it would not be read",
                );
                loader.report(problem.help(format!("rename it to `{}`", stem_path(path))));
            }
        }
        let tests = tests.map(read).unwrap_or_default();
        Self { shared: read("scripts"), maps: read("maps"), tests }
    }
}

/// One script file, outlined.
pub(crate) struct File<'a> {
    pub source: &'a Arc<Source>,
    pub lines: Vec<Line<'a>>,
}

impl<'a> File<'a> {
    /// The top-level lines that start with one of `keywords`, each with the words after it.
    pub fn lines_of<'s>(
        &'s self,
        loader: &'s Loader,
        keywords: &'s [&str],
    ) -> impl Iterator<Item = (String, &'s Line<'a>, Words<'s>)> {
        self.lines
            .iter()
            .map(|line| (line.keyword(), line))
            .filter(|(keyword, _)| keywords.contains(&keyword.as_str()))
            .map(move |(keyword, line)| {
                let mut words = Words::new(loader, self.source, line.text);
                words.skip();
                (keyword, line, words)
            })
    }
}

/// What a shared script takes and gives.
pub(crate) struct Signature {
    pub name: String,
    pub parameters: Vec<(String, Type)>,
    pub gives: Option<Type>,
    pub header: String,
    pub spot: Spot,
}

/// Everything that scripts can name.
pub(crate) struct Catalog<'a> {
    pub shared: Vec<File<'a>>,
    pub maps: Vec<MapDraft<'a>>,
    pub tests: Vec<File<'a>>,
    /// By the id of the shared script.
    pub signatures: Vec<Signature>,
    pub speakers: HashMap<String, Id<Art>>,
    /// The items that cannot be lost.
    pub key_items: Vec<Id<Item>>,
    /// Maps' script files, until [`Catalog::load_maps`] pairs them with layouts.
    pub(super) unpaired: Vec<File<'a>>,
}

impl<'a> Catalog<'a> {
    /// Declares the shared scripts and the variables, which tables may name.
    pub fn declare(loader: &Loader, files: &'a ScriptFiles) -> Self {
        let outlined = |sources: &'a [Arc<Source>]| {
            sources.iter().map(|source| File { source, lines: outline(loader, source) }).collect()
        };
        let (shared, unpaired): (Vec<_>, Vec<_>) = (outlined(&files.shared), outlined(&files.maps));
        let (mut signatures, mut speakers) = (Vec::<Signature>::new(), HashMap::default());
        for file in shared.iter().chain(&unpaired) {
            for (_, line, words) in file.lines_of(loader, &["script"]) {
                let Some(signature) = signature(line, words) else { continue };
                match signatures
                    .get(loader.declare::<Script>(&signature.name, &signature.spot).index())
                {
                    Some(first) => {
                        loader.report_twice(&signature.name, &signature.spot, &first.spot)
                    }
                    None => signatures.push(signature),
                }
            }
            for (keyword, _, mut words) in file.lines_of(loader, &TYPES.map(|(word, _)| word)) {
                let kind = TYPES
                    .into_iter()
                    .find(|(word, _)| *word == keyword)
                    .map_or(Type::Flag, |(_, kind)| kind);
                while let Some((name, spot)) = words.new_name("a name") {
                    loader.variable(&name, kind, Access::Declare, &spot);
                    if !words.eat(",") {
                        words.end();
                        break;
                    }
                }
            }
            speakers.extend(
                file.lines_of(loader, &["speaker"]).filter_map(|(_, _, words)| speaker(words)),
            );
        }
        let tests = outlined(&files.tests);
        Self {
            shared,
            tests,
            maps: Vec::new(),
            signatures,
            speakers,
            key_items: Vec::new(),
            unpaired,
        }
    }

    pub fn script_names(&self) -> impl Iterator<Item = &str> {
        self.signatures.iter().map(|signature| signature.name.as_str())
    }
}

fn signature(line: &Line, mut words: Words) -> Option<Signature> {
    words.forms = &["script NAME", "script NAME(NAME, NAME: text) gives number"];
    let (name, spot) = words.new_name("the script's name")?;
    let mut signature =
        Signature { name, parameters: Vec::new(), gives: None, header: line.text.to_owned(), spot };
    // A script whose first line has a slip is still declared, so that its callers are not errors.
    let mut rest = || {
        if words.eat("(") {
            while !words.eat(")") {
                let (name, _) = words.new_name("a name or `)`")?;
                signature.parameters.push((
                    name,
                    if words.eat(":") { words.one_of("a type", &TYPES)? } else { Type::Number },
                ));
                words.eat(",");
            }
        }
        if words.eat("gives") {
            signature.gives = Some(words.one_of("a type", &TYPES)?);
        }
        words.end()
    };
    rest();
    Some(signature)
}

fn speaker(mut words: Words) -> Option<(String, Id<Art>)> {
    words.forms = &["speaker NAME face FILE", "speaker \"TWO WORDS\" face FILE"];
    let (name, _) = words.file_name("the speaker's name")?;
    words.need("face")?;
    let (face, spot) = words.file_name("the name of a picture in art/faces/")?;
    words.end()?;
    Some((name, words.loader.art("art/faces", &face, &spot)?))
}
