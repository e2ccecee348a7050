//! The warnings that an author has accepted: `# allow: CODE` by a line, a Tiled object's `allow`
//! property, and `[allow]` in `game.toml`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::HashMap;

use crate::toml::Fields;
use crate::{Diagnostic, Loader, Severity, Source, Spot, is_id_char, narrow};

/// One code that is allowed in one place.
#[derive(Clone, Debug)]
pub struct Allowance {
    pub code: String,
    /// Where that is said.
    pub spot: Spot,
    /// Whether it has silenced anything.
    pub is_used: bool,
}

/// Allowances, each with the lines that it covers.
type ByLines = Vec<(RangeInclusive<usize>, Allowance)>;

/// All that a game allows. No error can be allowed.
#[derive(Debug, Default)]
pub struct Allowances {
    /// By the file, then the code.
    lines: HashMap<(Arc<str>, String), ByLines>,
    /// By the code, each with the file or the folder that it holds in; empty for the whole game.
    files: HashMap<String, Vec<(String, Allowance)>>,
}

impl Allowances {
    /// Whether a problem is not to be reported.
    pub fn silence(&mut self, problem: &Diagnostic) -> bool {
        if problem.severity == Severity::Error {
            return false;
        }
        let (path, line) = (&problem.spot.source.path, problem.spot.line());
        let by_line =
            self.lines.get_mut(&(path.clone(), problem.code.to_owned())).into_iter().flatten();
        let by_line = by_line.filter(|(lines, _)| line.is_some_and(|line| lines.contains(&line)));
        let is_inside = |place: &str| {
            place.is_empty()
                || path
                    .strip_prefix(place)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let by_file = self
            .files
            .get_mut(problem.code)
            .into_iter()
            .flatten()
            .filter(|(place, _)| is_inside(place));
        let found = by_line.map(|(_, one)| one).chain(by_file.map(|(_, one)| one)).next();
        found.map(|allowance| allowance.is_used = true).is_some()
    }

    /// Those that stand by a line or an object.
    pub fn by_lines(&self) -> impl Iterator<Item = &Allowance> {
        self.lines.values().flatten().map(|(_, allowance)| allowance)
    }

    /// Those of `game.toml`.
    pub fn by_files(&self) -> impl Iterator<Item = &Allowance> {
        self.files.values().flatten().map(|(_, allowance)| allowance)
    }
}

/// What follows `allow:`, if a comment starts so.
fn codes_of(comment: &str) -> Option<&str> {
    comment.trim_start().strip_prefix("allow")?.trim_start().strip_prefix(|c| narrow(c) == ':')
}

impl Loader {
    /// Takes in a text's comments. One that is alone on its line holds for the next line that is not one.
    pub(crate) fn read_allow_comments(&self, source: &Arc<Source>) {
        if !source.text.contains("allow") {
            return;
        }
        let is_hash = |c| narrow(c) == '#';
        let mut waiting = Vec::new();
        for line in source.text.lines().map(str::trim) {
            waiting.extend(line.split(is_hash).skip(1).find_map(codes_of));
            if !line.is_empty() && !line.starts_with(is_hash) {
                let last = source.of(line).line().unwrap_or(0);
                for codes in waiting.drain(..) {
                    let spot = source.of(codes.trim());
                    self.allow(codes, &spot, spot.line().unwrap_or(0)..=last);
                }
            }
        }
    }

    /// Allows some codes on some lines of the file that `spot` is in. A reason may follow them, in brackets.
    pub(crate) fn allow(&self, codes: &str, spot: &Spot, lines: RangeInclusive<usize>) {
        let codes: String = codes.chars().map(narrow).take_while(|&c| c != '(').collect();
        let all = &mut self.index.borrow_mut().allowances.lines;
        for code in codes.split(|c| c != '-' && !is_id_char(c)).filter(|code| !code.is_empty()) {
            let allowance = Allowance { code: code.to_owned(), spot: spot.clone(), is_used: false };
            all.entry((spot.source.path.clone(), code.to_owned()))
                .or_default()
                .push((lines.clone(), allowance));
        }
    }

    /// Takes in `[allow]`, whose keys are codes and whose values are `true` or lists of files and folders.
    pub(crate) fn read_allow_table(&self, manifest: &Fields) {
        for entry in manifest.get("allow").entries() {
            let places: Vec<&str> = match entry.is_list() || entry.is_text() {
                true => entry.list().filter_map(|place| place.text()).collect(),
                false => Vec::from_iter((entry.flag() == Some(true)).then_some("")),
            };
            let allowance = Allowance {
                code: entry.key().to_owned(),
                spot: entry.key_spot().clone(),
                is_used: false,
            };
            let places = places
                .into_iter()
                .map(|place| (place.trim_end_matches('/').to_owned(), allowance.clone()));
            self.index
                .borrow_mut()
                .allowances
                .files
                .entry(entry.key().to_owned())
                .or_default()
                .extend(places);
        }
    }
}
