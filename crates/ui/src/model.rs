//! What a screen says and offers, before any pixel. The window and text mode both show this.

use yusha_data::{Art, Id};

/// The content of a screen whose rows stand for values of `C`.
#[derive(Clone, Debug, PartialEq)]
pub struct Model<C> {
    /// What the screen is called, or what it asks.
    pub title: String,
    /// What it tells besides its rows, a plain line each: gold, a hero's stats.
    pub lines: Vec<String>,
    /// What can be chosen.
    pub rows: Vec<Row<C>>,
    /// The names of its pages, which left and right turn.
    pub tabs: Vec<String>,
    /// The page that is shown.
    pub tab: usize,
    /// What can be typed in place of choosing a row, where there is a keyboard for it.
    pub entry: Option<Entry>,
    /// Whether it is playing something back and will move on without the player.
    pub busy: bool,
    /// Whether cancel leaves it.
    pub cancellable: bool,
}

/// Something that a screen lets the player type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A whole number in a range.
    Number { least: i64, most: i64 },
    /// A name of at most this many characters.
    Name { length: usize },
    /// A move on a board, in the way that the screen's lines explain.
    Move,
}

/// One thing that can be chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Row<C> {
    pub label: String,
    pub icon: Option<Id<Art>>,
    /// Shown at the right: a count or a price.
    pub value: String,
    /// A description, shown while the row has the focus.
    pub help: String,
    /// In words, whatever the screen draws for this row by itself: gauges, a stat preview.
    pub detail: String,
    /// Why it cannot be chosen.
    pub refusal: Option<String>,
    pub choice: C,
}

impl<C> Model<C> {
    /// A screen that cancel leaves.
    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row<C>>) -> Self {
        Self {
            title: title.into(),
            lines: Vec::new(),
            rows: rows.into_iter().collect(),
            tabs: Vec::new(),
            tab: 0,
            entry: None,
            busy: false,
            cancellable: true,
        }
    }

    /// A screen that is playing something back.
    pub fn busy() -> Self {
        Self { busy: true, cancellable: false, ..Self::new("", []) }
    }

    /// Adds lines to tell.
    pub fn lines(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.lines.extend(lines);
        self
    }

    /// Gives it pages, of which `tab` is shown.
    pub fn tabs(self, tabs: impl IntoIterator<Item = String>, tab: usize) -> Self {
        Self { tabs: tabs.into_iter().collect(), tab, ..self }
    }

    /// Says whether cancel leaves it.
    pub fn cancellable(self, cancellable: bool) -> Self {
        Self { cancellable, ..self }
    }

    /// The same words without the screen's own values, for whoever only shows them.
    pub fn outline(&self) -> Model<()> {
        let row = |row: &Row<C>| Row {
            label: row.label.clone(),
            icon: row.icon,
            value: row.value.clone(),
            help: row.help.clone(),
            detail: row.detail.clone(),
            refusal: row.refusal.clone(),
            choice: (),
        };
        Model {
            title: self.title.clone(),
            lines: self.lines.clone(),
            rows: self.rows.iter().map(row).collect(),
            tabs: self.tabs.clone(),
            tab: self.tab,
            entry: self.entry,
            busy: self.busy,
            cancellable: self.cancellable,
        }
    }
}

impl<C> Row<C> {
    /// A row that can be chosen.
    pub fn new(label: impl Into<String>, choice: C) -> Self {
        Self {
            label: label.into(),
            icon: None,
            value: String::new(),
            help: String::new(),
            detail: String::new(),
            refusal: None,
            choice,
        }
    }

    /// Gives it an icon.
    pub fn icon(self, icon: Option<Id<Art>>) -> Self {
        Self { icon, ..self }
    }

    /// Gives it a count or a price.
    pub fn value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    /// Gives it a description.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Puts in words what the screen draws for it.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Greys it out, if there is a reason.
    pub fn refused(self, refusal: Option<String>) -> Self {
        Self { refusal, ..self }
    }
}
