//! Finds what the manual says of a key.

use std::collections::HashMap;

/// Where the keys under a path are explained, as `page#heading`, the likeliest first. A path's
/// stars and brackets are left out, and the rule that matches latest in it is tried first.
const PLACES: &[(&str, &[&str])] = &[
    ("game", &["game#game.toml", "game"]),
    ("game.party", &["party#`[party]` in game.toml"]),
    ("game.battle", &["battle#`[battle]` in game.toml"]),
    ("game.theme", &["interface#Theme"]),
    ("game.theme.font", &["languages#Fonts"]),
    ("game.title_screen", &["interface#Title screen"]),
    ("game.menu", &["game#The menu"]),
    ("game.renamed", &["saves#Renaming"]),
    ("data", &["game#Tables"]),
    ("data.album", &["game#The album"]),
    ("data.heroes", &["party#Heroes and classes", "party#The party"]),
    ("data.classes", &["party#Heroes and classes", "party#The party"]),
    ("data.skills", &["party#Skills and items", "party#The party", "import"]),
    ("data.items", &["party#Skills and items", "party#Gear", "party#The party", "import"]),
    ("data.states", &["party#States", "party#The party"]),
    ("data.stats", &["party#Stats", "party#The party"]),
    ("data.slots", &["party#Gear", "party#The party"]),
    ("data.elements", &["party#The party"]),
    ("data.gear_types", &["party#The party"]),
    ("data.skill_types", &["party#The party"]),
    ("data.shops", &["party#Towns", "party#The party"]),
    ("data.enemies", &["battle#Enemies"]),
    ("data.troops", &["battle#Troops", "party#The party"]),
    ("data.tiles", &["maps#Tiles", "maps#Ground", "maps#Autotiles", "maps#Stamps"]),
    ("data.sprites", &["maps#Characters"]),
    ("data.dungeon_themes", &["dungeons#Themes"]),
    ("data.effects", &["effects"]),
    ("traits", &["party#Traits"]),
    ("effects", &["party#Effects"]),
    ("moves", &["battle#Moves"]),
    ("minigames", &["minigames#Your own", "minigames", "shooter"]),
    ("timeline", &["shooter#Timeline"]),
    ("kinds", &["shooter#Kinds"]),
    ("paths", &["shooter#Paths"]),
    ("patterns", &["shooter#Patterns"]),
];

/// The table rows and sentences under each `page#heading`, and of each whole page.
pub struct Manual(HashMap<String, Vec<Passage>>);

#[derive(Clone)]
struct Passage {
    /// The part that names keys: a row's first cell, or all of a sentence.
    subject: String,
    words: String,
    is_row: bool,
}

impl Manual {
    pub fn read() -> Self {
        let mut sections: HashMap<String, Vec<Passage>> = HashMap::new();
        for path in super::files_under(&super::repository().join("docs")) {
            let Ok(text) = std::fs::read_to_string(&path) else { continue };
            let page = path.file_stem().unwrap().to_str().unwrap();
            let prose: String = text.split("```").step_by(2).collect();
            let mut heading = "";
            for block in prose.split("\n\n").map(str::trim) {
                if block.starts_with('#') {
                    heading = block.trim_start_matches(['#', ' ']);
                    continue;
                }
                for place in [page.to_owned(), format!("{page}#{heading}")] {
                    sections.entry(place).or_default().extend(passages(&without_links(block)));
                }
            }
        }
        Self(sections)
    }

    pub fn explain(&self, path: &str) -> Option<String> {
        let path = path.replace(".*", "").replace(".[]", "");
        let (parent, key) = path.rsplit_once('.')?;
        let parent = format!(".{parent}.");
        let end = |part: &str| Some(parent.rfind(&format!(".{part}."))? + part.len());
        let mut rules: Vec<_> =
            PLACES.iter().filter_map(|(part, places)| Some((end(part)?, places))).collect();
        rules.sort_by_key(|&(end, _)| std::cmp::Reverse(end));
        rules.iter().find_map(|(_, places)| {
            let all = || places.iter().filter_map(|&place| self.0.get(place));
            let rows = all().find_map(|section| {
                let rows = section.iter().filter(|one| one.is_row && names(&one.subject, key));
                let rows: Vec<&str> = rows.map(|one| one.words.as_str()).collect();
                (!rows.is_empty()).then(|| rows.join("\n\n"))
            });
            let of_parent =
                || self.explain(parent.trim_matches('.')).filter(|words| names(words, key));
            let sentence = || all().flatten().find(|one| !one.is_row && names(&one.words, key));
            rows.or_else(of_parent).or_else(|| sentence().map(|one| one.words.clone()))
        })
    }
}

/// Whether `key` is a word of some code in `text`.
fn names(text: &str, key: &str) -> bool {
    let code = text.split('`').skip(1).step_by(2);
    code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .any(|word| word == key)
}

fn without_links(text: &str) -> String {
    let mut rest = text.to_owned();
    while let Some((before, after)) = rest.split_once("](") {
        let (start, label) = before.rsplit_once('[').unwrap_or(("", before));
        rest = format!("{start}{label}{}", after.split_once(')').map_or("", |(_, after)| after));
    }
    rest
}

fn passages(block: &str) -> Vec<Passage> {
    if !block.starts_with('|') {
        let prose = block.replace("\n- ", " ").replace('\n', " ");
        let sentences = prose.trim_start_matches("- ").split_inclusive(". ").map(str::trim);
        return sentences
            .map(|words| Passage { subject: words.into(), words: words.into(), is_row: false })
            .collect();
    }
    let mut rows = block
        .lines()
        .map(|row| row[1..row.len() - 1].split('|').map(str::trim).collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let passage = |cells: Vec<&str>| {
        let said = header.iter().zip(&cells).skip(1).filter(|(_, cell)| !cell.is_empty());
        let said = said.map(|(&column, cell)| match column {
            "Default" | "Of" => format!("{column}: {cell}."),
            _ => format!("{}.", cell.trim_end_matches('.')),
        });
        let words = format!("{}: {}", cells[0], said.collect::<Vec<_>>().join(" "));
        Passage { subject: cells[0].into(), words, is_row: true }
    };
    rows.skip(1).map(passage).collect()
}
