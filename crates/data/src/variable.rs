//! The story's flags, numbers, texts and lists.
//!
//! A flag or a number comes into being by being used. A slip in its name is caught because the
//! misspelt one is read but never set, or set but never read.

use foldhash::HashMap;

use crate::diagnostic::nearest;
use crate::{Diagnostic, Id, Kind, Loader, Spot, Table};

/// What a variable or an expression holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Flag,
    Number,
    Text,
    Numbers,
    Texts,
}

impl Type {
    /// What messages call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flag => "a flag",
            Self::Number => "a number",
            Self::Text => "a text",
            Self::Numbers => "a list of numbers",
            Self::Texts => "a list of texts",
        }
    }

    /// The type of a list's entries.
    pub const fn entry(self) -> Option<Self> {
        match self {
            Self::Numbers => Some(Self::Number),
            Self::Texts => Some(Self::Text),
            _ => None,
        }
    }
}

/// A story variable that is on or off. It starts off.
#[derive(Clone, Debug)]
pub struct Flag;

impl Kind for Flag {
    const NAME: &'static str = "flag";
}

/// A story variable that holds a whole number. It starts at 0.
#[derive(Clone, Debug)]
pub struct Number;

/// A story variable that holds a text or a list. It starts empty.
#[derive(Clone, Debug)]
pub struct Record(pub Type);

/// Any story variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Flag(Id<Flag>),
    Number(Id<Number>),
    Record(Id<Record>),
}

/// All of a game's story variables.
#[derive(Clone, Debug, Default)]
pub struct Variables {
    pub flags: Table<Flag>,
    pub numbers: Table<Number>,
    pub records: Table<Record>,
}

/// How a file uses a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    /// The engine sets it and reads it, as it does a chest's.
    Both,
    Declare,
}

/// What is known of the variables so far.
#[derive(Default)]
pub(crate) struct Usage {
    variables: Variables,
    uses: HashMap<String, Use>,
    /// Whether the game's own files have all been read, so that what is read now is a test.
    closed: bool,
}

struct Use {
    variable: Variable,
    kind: Type,
    first: Spot,
    read: Option<Spot>,
    written: Option<Spot>,
}

impl Loader {
    /// The story flag `name`, which a table reads.
    pub fn flag(&self, name: &str, spot: &Spot) -> Option<Id<Flag>> {
        match self.variable(name, Type::Flag, Access::Read, spot)? {
            Variable::Flag(id) => Some(id),
            _ => None,
        }
    }

    /// The story number `name`, which a table or a formula reads.
    pub fn number(&self, name: &str, spot: &Spot) -> Option<Id<Number>> {
        match self.variable(name, Type::Number, Access::Read, spot)? {
            Variable::Number(id) => Some(id),
            _ => None,
        }
    }

    /// The type of the variable `name`, if anything has used it yet.
    pub(crate) fn variable_type(&self, name: &str) -> Option<Type> {
        self.variables.borrow().uses.get(name).map(|known| known.kind)
    }

    pub(crate) fn variable(
        &self,
        name: &str,
        kind: Type,
        access: Access,
        spot: &Spot,
    ) -> Option<Variable> {
        let Usage { variables, uses, closed } = &mut *self.variables.borrow_mut();
        if *closed && !uses.contains_key(name) {
            let message = format!("the game has no flag or number called `{name}`");
            let mut known: Vec<_> = uses.keys().map(String::as_str).collect();
            known.sort_unstable();
            let problem = Diagnostic::error("unknown-id", spot, message).help("correct the name");
            self.report(problem.suggest(name, known));
            return None;
        }
        let known = uses.entry(name.to_owned()).or_insert_with(|| {
            let variable = match kind {
                Type::Flag => Variable::Flag(variables.flags.insert(name, Flag)),
                Type::Number => Variable::Number(variables.numbers.insert(name, Number)),
                _ => Variable::Record(variables.records.insert(name, Record(kind))),
            };
            Use { variable, kind, first: spot.clone(), read: None, written: None }
        });
        if known.kind != kind {
            if !self.report.is_full(&spot.source.path) {
                let message = format!(
                    "`{name}` is {}, but is used here as {}",
                    known.kind.name(),
                    kind.name()
                );
                let help = format!(
                    "it is {} at {}; give one of them another name",
                    known.kind.name(),
                    known.first
                );
                self.report(Diagnostic::error("wrong-type", spot, message).help(help));
            }
            return None;
        }
        if !*closed && matches!(access, Access::Read | Access::Both) {
            known.read.get_or_insert_with(|| spot.clone());
        }
        if !*closed && matches!(access, Access::Write | Access::Both) {
            known.written.get_or_insert_with(|| spot.clone());
        }
        Some(known.variable)
    }

    /// From now on, naming a variable neither makes one nor counts as using it.
    pub(crate) fn close_variables(&self) {
        self.variables.borrow_mut().closed = true;
    }

    /// Gives up the variables, once every file has been read.
    pub(crate) fn take_variables(&self) -> Variables {
        let Usage { variables, uses, .. } = self.variables.take();
        let mut names: Vec<&str> = uses.keys().map(String::as_str).collect();
        names.sort_unstable();
        let written: Vec<&str> =
            names.iter().copied().filter(|name| uses[*name].written.is_some()).collect();
        let never_set = names.iter().filter(|name| uses[**name].written.is_none());
        let unread = written.iter().filter(|name| uses[**name].read.is_none());
        self.index.borrow_mut().unread = unread
            .filter_map(|&name| Some((name.to_owned(), uses[name].written.clone()?)))
            .collect();
        self.index.borrow_mut().unset = never_set.clone().map(|&name| name.to_owned()).collect();
        for (count, (name, spot)) in
            never_set.filter_map(|name| Some((name, uses[*name].read.as_ref()?))).enumerate()
        {
            // Each search reads every name, so only the first few get one.
            let near = (count < crate::limits::PROBLEMS_PER_FILE)
                .then(|| nearest(name, written.iter().copied()));
            let help = match near.flatten() {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("add `set {name}` to a script, or correct the name"),
            };
            self.report(
                Diagnostic::warning("never-set", spot, format!("`{name}` is read but never set"))
                    .help(help),
            );
        }
        variables
    }
}
