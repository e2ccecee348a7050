//! What one run of the scripts has read and written.
//!
//! The run has one value for each variable. The ledger notes for which other values it would have
//! gone the same way, so that one run stands for them all.

use std::collections::BTreeMap;

use yusha_data::script::{Expr, Operator, Query};
use yusha_rules::survey::{Part, Piece, Scope};

use super::situation::Watch;
use super::variables::Variables;
use crate::solve::relevance::{
    Nature, Relevance, comparison, inner, is_about_hero, leaves, people,
};
use crate::solve::sets::{Change, Clause, Span};

const ANY: Span = (i32::MIN, i32::MAX);

struct Entry {
    /// The first values for which the run goes this way.
    span: Span,
    /// How far it has moved from its first value; `None` once it no longer depends on that.
    moved: Option<i32>,
    /// A change that the player makes to any extent, which one run cannot show.
    sweeping: Option<Change>,
}

pub struct Ledger<'a> {
    pub relevance: &'a Relevance,
    pub variables: &'a mut Variables,
    first: &'a [i32],
    entries: BTreeMap<usize, Entry>,
    /// Something that was read and is not followed, until it is taken.
    pub unknown: Option<&'static str>,
    /// What has been asked about the hero since this was last cleared.
    pub watch: Watch,
    /// Whether anything has asked after people or cells, which change without any op.
    pub has_looked: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(relevance: &'a Relevance, variables: &'a mut Variables, first: &'a [i32]) -> Self {
        Self {
            relevance,
            variables,
            first,
            entries: BTreeMap::new(),
            unknown: None,
            watch: Watch::Nothing,
            has_looked: false,
        }
    }

    fn entry(&mut self, part: Part) -> Option<(usize, &mut Entry)> {
        let variable =
            self.relevance.tracks(part).then(|| self.variables.index(self.relevance, part))?;
        let blank = Entry { span: ANY, moved: Some(0), sweeping: None };
        Some((variable, self.entries.entry(variable).or_insert(blank)))
    }

    fn first(&self, variable: usize) -> i32 {
        self.first.get(variable).copied().unwrap_or(0)
    }

    /// The run goes this way only while a part is now within a span.
    fn bound(&mut self, part: Part, (low, high): Span) {
        let Some((_, entry)) = self.entry(part) else { return };
        if let Some(moved) = entry.moved {
            let back = |end: i32| {
                if end == ANY.0 || end == ANY.1 { end } else { end.saturating_sub(moved) }
            };
            entry.span = (entry.span.0.max(back(low)), entry.span.1.min(back(high)));
        }
    }

    /// The run depends on a part's exact value. It may also change it in any way.
    pub fn pin(&mut self, part: Part) {
        let Some((variable, _)) = self.entry(part) else { return };
        let first = self.first(variable);
        if let Some((_, entry)) = self.entry(part)
            && entry.moved.take().is_some()
        {
            entry.span = (first, first);
        }
    }

    /// The run depends on what a part's first piece has in common with those akin to it. Gives that
    /// piece, unless the run has pinned or replaced it.
    pub fn glance(&mut self, part: Part) -> Option<&Piece> {
        let (variable, _) = self.entry(part).filter(|(_, entry)| entry.moved.is_some())?;
        let first = self.first(variable);
        self.bound(part, self.variables.piece(variable, first)?.1);
        Some(self.variables.piece(variable, first)?.0)
    }

    /// A part gets a value that does not depend on its old one.
    pub fn overwrite(&mut self, part: Part) {
        if let Some((_, entry)) = self.entry(part) {
            entry.moved = None;
        }
    }

    pub fn sweep(&mut self, part: Part, change: Change) {
        if let Some((_, entry)) = self.entry(part) {
            entry.sweeping = Some(change);
        }
    }

    /// Whether a part is at least so much.
    pub fn is_at_least(&mut self, scope: Scope, part: Part, least: i32) -> bool {
        let holds = amount(scope, part) >= least;
        self.bound(part, if holds { (least, ANY.1) } else { (ANY.0, least - 1) });
        holds
    }

    /// A part is about to rise or fall. Gives whether it stays within its limits.
    pub fn add(&mut self, scope: Scope, part: Part, more: i32) -> bool {
        let Some((variable, _)) = self.entry(part).filter(|_| more != 0) else { return true };
        let domain = self.variables.domain(variable);
        let mut passes = |end: i32, is_past: i32| match more > 0 {
            _ if end == ANY.0 || end == ANY.1 => false,
            true => self.is_at_least(scope, part, end.saturating_sub(more).saturating_add(is_past)),
            false => {
                !self.is_at_least(scope, part, end.saturating_sub(more).saturating_add(1 - is_past))
            }
        };
        let end = |(least, most): Span| if more > 0 { most } else { least };
        if passes(end(domain.limits), 1) {
            return false;
        }
        let stops = passes(end(domain.bounds), 0);
        if let Some((_, entry)) = self.entry(part) {
            entry.moved = entry.moved.filter(|_| !stops).map(|moved| moved.saturating_add(more));
        }
        true
    }

    /// The rules have raised a part from `before`, and never raise it past `ceiling`.
    pub fn gained(&mut self, scope: Scope, part: Part, before: i32, ceiling: i32) {
        let Some((variable, _)) = self.entry(part) else { return };
        let (now, domain) = (amount(scope, part), self.variables.domain(variable));
        let ceiling = ceiling.min(domain.bounds.1);
        if before >= ceiling {
            self.bound(part, (ceiling, ANY.1));
        } else if now >= ceiling {
            self.bound(part, (before, ceiling - 1));
            self.overwrite(part);
        } else if now >= domain.limits.1 {
            self.unknown = Some("a count of battles that grows without end");
            self.pin(part);
        } else {
            self.bound(part, (ANY.0, ceiling - 1 - (now - before)));
            if let Some((_, Entry { moved: Some(moved), .. })) = self.entry(part) {
                *moved += now - before;
            }
        }
    }

    /// Notes what the value of an expression depends on.
    pub fn read(&mut self, scope: Scope, expr: &Expr) {
        if let Expr::Binary(how @ (Operator::And | Operator::Or), sides) = expr {
            self.read(scope, &sides[0]);
            if (scope.number(&sides[0]) != 0) == (*how == Operator::And) {
                self.read(scope, &sides[1]);
            }
            return;
        }
        if let Some((how, [left, right])) = comparison(expr) {
            let ways = [(left, right, false), (right, left, true)];
            // Gold is never the side that is read exactly, as it has millions of values.
            let counted =
                ways.into_iter().filter_map(|way| Some((self.counted(scope, way.0)?, way)));
            if let Some((part, (leaf, other, is_mirrored))) =
                counted.min_by_key(|it| it.0 != Part::Gold)
            {
                self.read(scope, other);
                return self.compare(scope, part, leaf, (how, is_mirrored), scope.number(other));
            }
        }
        match matches!(expr, Expr::Read(_) | Expr::Query(_)).then(|| self.nature(scope, expr)) {
            Some(Nature::Part(part)) => self.pin(part),
            Some(Nature::Unknown(what)) => self.unknown = Some(what),
            Some(Nature::Button) => self.unknown = Some("which buttons are pressed"),
            Some(Nature::Settled) if is_about_hero(expr) => {
                let is_facing =
                    matches!(expr, Expr::Query(query) if matches!(**query, Query::Faces(..)));
                self.watch = self.watch.max(if is_facing { Watch::Facing } else { Watch::Cell });
            }
            Some(Nature::Settled) | None => {}
        }
        self.has_looked |= matches!(expr, Expr::Query(query) if !people(query).is_empty() || matches!(**query, Query::Ground(..) | Query::Riding(_)));
        for one in inner(expr) {
            self.read(scope, one);
        }
    }

    fn nature(&self, scope: Scope, leaf: &Expr) -> Nature {
        self.relevance.nature(scope.game, leaf, scope.me)
    }

    /// The part that an expression simply counts.
    fn counted(&self, scope: Scope, expr: &Expr) -> Option<Part> {
        match matches!(expr, Expr::Read(_) | Expr::Query(_)).then(|| self.nature(scope, expr))? {
            Nature::Part(
                part @ (Part::Number(_) | Part::Item(_) | Part::Gold | Part::Defeated(_)),
            ) => Some(part),
            _ => None,
        }
    }

    /// Notes the values of `leaf` that compare with `mark` as its own does.
    fn compare(
        &mut self,
        scope: Scope,
        part: Part,
        leaf: &Expr,
        (how, is_mirrored): (Operator, bool),
        mark: i32,
    ) {
        use Operator::*;
        let value = scope.number(leaf);
        // The first values of the stretches that the comparison cuts the numbers into.
        let cuts: &[i32] = match (how, is_mirrored) {
            (Less | AtLeast, false) | (Greater | AtMost, true) => &[mark],
            (Less | AtLeast, true) | (Greater | AtMost, false) => &[mark.saturating_add(1)],
            _ => &[mark, mark.saturating_add(1)],
        };
        let low = cuts.iter().rfind(|&&cut| cut <= value).map(|cut| cut.saturating_sub(value));
        let high = cuts.iter().find(|&&cut| cut > value).map(|cut| (cut - 1).saturating_sub(value));
        // There is less room for an item the more there is of it.
        let is_room = matches!(leaf, Expr::Query(query) if matches!(**query, Query::Room(_)));
        let (low, high) =
            if is_room { (high.map(|it| -it), low.map(|it| -it)) } else { (low, high) };
        let now = amount(scope, part);
        self.bound(
            part,
            (
                low.map_or(ANY.0, |it| now.saturating_add(it)),
                high.map_or(ANY.1, |it| now.saturating_add(it)),
            ),
        );
    }

    /// Whether a condition holds, or else what it would take to know.
    pub fn decide(&mut self, scope: Scope, condition: &Expr) -> Result<bool, Nature> {
        let natures = leaves(condition).into_iter().map(|leaf| self.nature(scope, leaf));
        let open = natures.filter(|it| matches!(it, Nature::Button | Nature::Unknown(_)));
        let Some(open) = open.max_by_key(|it| *it != Nature::Button) else {
            self.read(scope, condition);
            return Ok(scope.number(condition) != 0);
        };
        match condition {
            Expr::Not(inner) => self.decide(scope, inner).map(|holds| !holds),
            Expr::Binary(how @ (Operator::And | Operator::Or), sides) => {
                let settles = Ok(*how == Operator::Or);
                match self.decide(scope, &sides[0]) {
                    first if first == settles => first,
                    Ok(_) => self.decide(scope, &sides[1]),
                    Err(_) if self.decide(scope, &sides[1]) == settles => settles,
                    Err(_) => Err(open),
                }
            }
            _ => Err(open),
        }
    }

    /// The present values of all that has been touched.
    pub fn touched(&mut self, scope: Scope) -> Vec<(usize, i32)> {
        let mut changed = Vec::new();
        for &variable in self.entries.keys() {
            let now = self.variables.read(self.relevance, scope, variable);
            changed.extend((now != self.first(variable)).then_some((variable, now)));
        }
        changed
    }

    /// Has the run stand only for states in which these variables have its own first values.
    pub fn narrow(&mut self, variables: impl Iterator<Item = usize>) {
        for variable in variables {
            let first = self.first(variable);
            self.entries.entry(variable).and_modify(|entry| entry.span = (first, first));
        }
    }

    /// The run as clauses, given the world that it ended in.
    pub fn close(self, scope: Scope) -> Vec<Clause> {
        let Self { relevance, variables, entries, .. } = self;
        let clause = |(variable, entry): (usize, Entry)| {
            let (least, most) = variables.domain(variable).bounds;
            let span = (entry.span.0.max(least), entry.span.1.min(most));
            let change = entry.sweeping.unwrap_or_else(|| match entry.moved {
                Some(0) => Change::Keep,
                Some(moved) => Change::Add(moved),
                None => match variables.read(relevance, scope, variable) {
                    now if span == (now, now) => Change::Keep,
                    now => Change::Set(now),
                },
            });
            (change != Change::Keep || span != (least, most)).then_some(Clause {
                variable,
                span,
                change,
            })
        };
        entries.into_iter().filter_map(clause).collect()
    }
}

/// The value of a part that is a number.
pub fn amount(scope: Scope, part: Part) -> i32 {
    if let Piece::Number(value) = scope.piece(part) { value } else { 0 }
}
