//! Turns the lines of a script into ops.

mod catalog;
mod drafts;
mod expression;
mod files;
mod function;
mod names;
mod phrase;
mod route;
mod safe;
mod term;

use std::sync::Arc;

pub(crate) use catalog::{Catalog, File, ScriptFiles, TYPES};
pub(crate) use drafts::MapDraft;
pub(crate) use expression::Operand;
pub(crate) use files::{Compiled, compile};
pub use files::{Moment, Recurs, TroopScript};

use foldhash::{HashMap, HashSet};

use super::commands;
use super::outline::Line;
pub(crate) use super::words::{Token, Words};
use super::{Expr, Op, Script};
use crate::{Diagnostic, Id, Loader, Source, Spot, Type};

/// Whose lines are being compiled.
#[derive(Clone, Default)]
pub(crate) struct Owner {
    /// `village.elder`, or a shared script's name. `my` flags and translation keys start with it.
    pub key: String,
    /// The index of the map whose file this is.
    pub map: Option<usize>,
    pub in_battle: bool,
}

/// A loop that `break` and `continue` can leave. The jumps are aimed once its end is known.
#[derive(Default)]
pub(crate) struct Loop {
    pub breaks: Vec<usize>,
    pub continues: Vec<usize>,
}

/// The script being built.
#[derive(Default)]
pub(crate) struct Body {
    pub script: Script,
    /// The local variables in sight, innermost last.
    pub names: Vec<(String, usize)>,
    pub loops: Vec<Loop>,
    pub labels: HashMap<String, (usize, Spot)>,
    pub gotos: Vec<(usize, String, Spot)>,
    pub gives: Option<Type>,
    /// The choices whose safe answer the author did not mark.
    pub unmarked: Vec<usize>,
}

/// Compiles the lines of one file. A method that gives `None` has reported why.
pub(crate) struct Compiler<'a> {
    pub loader: &'a Loader,
    pub catalog: &'a Catalog<'a>,
    pub out: &'a mut Compiled,
    pub source: &'a Arc<Source>,
    pub owner: Owner,
    /// What is left of the current line.
    pub words: Words<'a>,
    /// The lines under the current one, until something takes them.
    pub children: &'a [Line<'a>],
    /// The lines after the current one in its block.
    pub siblings: &'a [Line<'a>],
    pub body: Body,
    /// Whether the current command should not wait for what it starts.
    pub meanwhile: bool,
    /// Whether the expression is asked again and again, and so may not roll or call.
    pub pure: bool,
    /// The flags of the `once` blocks seen.
    pub onces: HashSet<String>,
    line: u32,
    depth: usize,
    size: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(
        loader: &'a Loader,
        catalog: &'a Catalog<'a>,
        out: &'a mut Compiled,
        source: &'a Arc<Source>,
    ) -> Self {
        Self {
            loader,
            catalog,
            out,
            source,
            owner: Owner::default(),
            words: Words::new(loader, source, &source.text[..0]),
            children: &[],
            siblings: &[],
            body: Body::default(),
            meanwhile: false,
            pure: false,
            onces: HashSet::default(),
            line: 0,
            depth: 0,
            size: 0,
        }
    }

    /// Makes `line` the current line, without cutting it into words.
    pub fn enter(&mut self, line: &'a Line<'a>) {
        self.line = self.source.of(line.text).line().unwrap_or(0) as u32;
        self.children = &line.children;
        self.read(&line.text[..0]);
        (self.meanwhile, self.size) = (false, 0);
    }

    /// Makes `line` the current line.
    pub fn start(&mut self, line: &'a Line<'a>) {
        self.enter(line);
        self.read(line.text);
    }

    /// Reads words from `text`, a slice of the file, and gives back the words that were left.
    pub fn read(&mut self, text: &'a str) -> Words<'a> {
        std::mem::replace(&mut self.words, Words::new(self.loader, self.source, text))
    }

    /// Checks that a line that was read well has no words or indented lines left over.
    pub fn finish_line(&mut self, read: Option<()>) {
        if read.and_then(|()| self.words.end()).is_some()
            && let Some(stray) = self.children.first()
        {
            let problem = Diagnostic::error(
                "indentation",
                &self.source.of(stray.text),
                "the line above takes no lines under it",
            );
            self.loader.report(problem.help("indent this line like the one above"));
        }
        self.words.take_rest();
        self.children = &[];
    }

    /// Compiles the lines under the current one, which ends here.
    pub fn block(&mut self) {
        self.words.end();
        let lines = std::mem::take(&mut self.children);
        self.statements(lines);
    }

    pub fn statements(&mut self, lines: &'a [Line<'a>]) {
        let (outer, in_sight, line) =
            (std::mem::replace(&mut self.siblings, lines), self.body.names.len(), self.line);
        while let Some((line, rest)) = self.siblings.split_first() {
            self.siblings = rest;
            self.enter(line);
            let read = commands::statement(self, line);
            if read.is_none() && commands::opens_block(line) {
                // Whatever was meant, the lines under it can still be checked, as if in a loop.
                self.words.take_rest();
                self.body.loops.push(Loop::default());
                self.block();
                self.body.loops.pop();
            }
            self.finish_line(read);
        }
        self.body.names.truncate(in_sight);
        (self.siblings, self.line) = (outer, line);
        self.read(&self.source.text[..0]);
    }

    /// Moves on to the next line of this block if it starts with `keyword`, and takes that word.
    pub fn next_line_is(&mut self, keyword: &str) -> bool {
        let Some((line, rest)) =
            self.siblings.split_first().filter(|(line, _)| line.keyword() == keyword)
        else {
            return false;
        };
        self.siblings = rest;
        self.start(line);
        self.words.eat(keyword)
    }

    /// Appends an op, and gives its index.
    pub fn emit(&mut self, op: Op) -> usize {
        self.body.script.ops.push(op);
        self.body.script.lines.push(self.line);
        self.here() - 1
    }

    /// Appends the op that ends a command.
    pub fn does(&mut self, op: Op) -> Option<()> {
        self.emit(op);
        Some(())
    }

    /// Appends an op that takes time, and waits for it unless the line began with `meanwhile`.
    pub fn does_for(&mut self, op: Op, ticks: Expr) -> Option<()> {
        self.emit(op);
        if !std::mem::take(&mut self.meanwhile) && !matches!(ticks, Expr::Number(0)) {
            self.emit(Op::Wait(ticks));
        }
        Some(())
    }

    /// The index of the next op.
    pub fn here(&self) -> usize {
        self.body.script.ops.len()
    }

    /// Aims the jump at index `jump`.
    pub fn aim(&mut self, jump: usize, target: usize) {
        if let Op::Jump(to) | Op::JumpUnless(_, to) = &mut self.body.script.ops[jump] {
            *to = target;
        }
    }

    /// Aims a jump at the next op.
    pub fn land(&mut self, jump: usize) {
        self.aim(jump, self.here());
    }

    /// Emits what `inner` emits so that it runs only if `condition` holds.
    pub fn only_if(&mut self, condition: Expr, inner: impl FnOnce(&mut Self)) {
        let skip = self.emit(Op::JumpUnless(condition, 0));
        inner(self);
        self.land(skip);
    }

    /// A new local variable with no name.
    pub fn local(&mut self, kind: Type) -> usize {
        self.body.script.locals.push(kind);
        self.body.script.locals.len() - 1
    }

    /// A new local variable, in sight until the end of the block.
    pub fn named_local(&mut self, name: String, kind: Type) -> usize {
        let local = self.local(kind);
        self.body.names.push((name, local));
        local
    }

    /// Builds the script `key` from what `build` emits. `text` is the line that it is written in.
    pub fn script(&mut self, key: &str, text: &Line, build: impl FnOnce(&mut Self)) -> Id<Script> {
        let outer = std::mem::take(&mut self.body);
        build(self);
        for (jump, label, spot) in std::mem::take(&mut self.body.gotos) {
            match self.body.labels.get(&label) {
                Some(&(target, _)) => self.aim(jump, target),
                None if self.loader.report.is_full(&spot.source.path) => {}
                None => {
                    let mut labels: Vec<&str> =
                        self.body.labels.keys().map(String::as_str).collect();
                    labels.sort_unstable();
                    let problem = Diagnostic::error(
                        "unknown-id",
                        &spot,
                        format!("this script has no label `{label}`"),
                    );
                    self.loader.report(
                        problem.help(format!("add a line `label {label}`")).suggest(&label, labels),
                    );
                }
            }
        }
        let Body { mut script, unmarked, .. } = std::mem::replace(&mut self.body, outer);
        for ask in unmarked {
            safe::infer(&mut script.ops, ask);
        }
        script.ops.shrink_to_fit();
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        text.hash_into(&mut hash);
        // The count tells apart two compilers' code for the same text.
        hash.update(&(script.ops.len() as u64).to_le_bytes());
        (script.fingerprint, script.file) = (hash.digest(), self.source.path.clone());
        script.line = self.source.of(text.text).line().unwrap_or(0) as u32;
        self.out.scripts.insert(key, script)
    }
}
