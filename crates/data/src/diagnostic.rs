//! Problems found in a game, each with its place and a likely fix.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use foldhash::HashMap;

use crate::{Spot, limits};

/// An error stops a game from running; a warning does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// One problem.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// A stable name for the kind of problem, such as `unknown-key`.
    pub code: &'static str,
    pub severity: Severity,
    pub spot: Spot,
    pub message: String,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(code: &'static str, spot: &Spot, message: impl Into<String>) -> Self {
        let (spot, message) = (spot.clone(), message.into());
        Self { code, severity: Severity::Error, spot, message, help: None }
    }

    pub fn warning(code: &'static str, spot: &Spot, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, spot, message) }
    }

    /// Adds a likely fix.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Offers the nearest of `known` as the fix, or lists them if they are few.
    /// A fix given earlier stands unless one of them is near.
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        if let Some(near) = nearest(typed, known.iter().copied()) {
            self.help(format!("did you mean `{near}`?"))
        } else if self.help.is_none() && (1..=30).contains(&known.len()) {
            self.help(format!("use one of: {}", known.join(", ")))
        } else {
            self
        }
    }

    /// The problem as a compiler would print it, with an excerpt of the file.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code));
        group = match &self.spot.span {
            Some(span) => {
                // Only the first line, and only near the place: a map file may be one huge line.
                let text = &self.spot.source.text;
                let line_start = text[..span.start].rfind('\n').map_or(0, |i| i + 1);
                let line_end = text[span.start..].find('\n').map_or(text.len(), |i| span.start + i);
                let from = text.ceil_char_boundary(line_start.max(span.start.saturating_sub(200)));
                let to = text.floor_char_boundary(line_end.min(span.start + 400));
                let mark = span.start - from..span.end.min(to) - from;
                group.element(
                    Snippet::source(&text[from..to])
                        .path(self.spot.path())
                        .line_start(self.spot.line().unwrap_or(1))
                        .annotation(AnnotationKind::Primary.span(mark)),
                )
            }
            None => group.element(Origin::path(self.spot.path())),
        };
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// The one of `known` that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    known
        .into_iter()
        .filter(|name| length <= 100 && name.chars().count().abs_diff(length) <= allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// Collects problems, so that one run reports them all.
#[derive(Default)]
pub struct Report {
    found: RefCell<Vec<Diagnostic>>,
    errors: Cell<usize>,
    errors_kept: Cell<usize>,
    per_file: RefCell<HashMap<(Arc<str>, bool), usize>>,
}

impl Report {
    pub fn add(&self, diagnostic: Diagnostic) {
        let mut per_file = self.per_file.borrow_mut();
        // Counted apart, so that a flood of warnings cannot hide an error.
        let key = (diagnostic.spot.source.path.clone(), diagnostic.severity == Severity::Error);
        self.errors.set(self.errors.get() + usize::from(key.1));
        if key.1 && self.errors_kept.get() > limits::ERRORS {
            return;
        }
        let is_error = key.1;
        let count = per_file.entry(key).or_default();
        *count += 1;
        if *count > limits::PROBLEMS_PER_FILE + 1 {
            return;
        }
        self.errors_kept.set(self.errors_kept.get() + usize::from(is_error));
        let message = if is_error && self.errors_kept.get() > limits::ERRORS {
            format!("more than {} errors in this game", limits::ERRORS)
        } else if *count > limits::PROBLEMS_PER_FILE {
            format!("more than {} problems in this file", limits::PROBLEMS_PER_FILE)
        } else {
            return self.found.borrow_mut().push(diagnostic);
        };
        let last = Diagnostic { code: "too-many-problems", message, ..diagnostic };
        self.found.borrow_mut().push(last.help("mend the ones above, then check again"));
    }

    /// Whether further errors in `path` would be dropped, so that looking for fixes is wasted.
    pub fn is_full(&self, path: &Arc<str>) -> bool {
        let per_file = self.per_file.borrow();
        self.errors_kept.get() > limits::ERRORS
            || per_file.get(&(path.clone(), true)).is_some_and(|&n| n > limits::PROBLEMS_PER_FILE)
    }

    pub fn has_errors(&self) -> bool {
        self.error_count() > 0
    }

    pub fn error_count(&self) -> usize {
        self.errors.get()
    }

    /// As [`Report::finish`], among some that were found before.
    pub fn after(self, earlier: Vec<Diagnostic>) -> Vec<Diagnostic> {
        self.found.borrow_mut().splice(..0, earlier);
        self.finish()
    }

    /// The problems in the order of their files and lines, each once.
    pub fn finish(self) -> Vec<Diagnostic> {
        let mut found = self.found.into_inner();
        let key =
            |d: &Diagnostic| (d.spot.source.path.clone(), d.spot.span.as_ref().map(|s| s.start));
        // A file that could not be read may have set it.
        if found.iter().any(|problem| problem.code == "encoding") {
            found.retain(|problem| problem.code != "never-set");
        }
        found.sort_by_key(key);
        found.dedup_by(|a, b| key(a) == key(b) && a.message == b.message);
        found
    }
}
