//! Turns a TOML file into a tree whose every key and value knows its place.

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};
use std::sync::Arc;

use crate::composed::composed;
use crate::source::narrow;
use crate::{Diagnostic, Loader, Source, Spot};

/// A parsed value.
#[derive(Debug)]
pub struct Node {
    pub(super) spot: Spot,
    pub(super) shape: Shape,
}

#[derive(Debug)]
pub(super) enum Shape {
    Text(String),
    Whole(i64),
    Decimal(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<Entry>),
    Other,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub key: String,
    pub spot: Spot,
    pub node: Node,
}

/// Parses a TOML file. What stands around a syntax error is kept, so that it is checked too.
pub fn parse(loader: &Loader, source: &Source) -> Node {
    let source = Source::new(&source.path, narrow_syntax(&source.text));
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let mut last_line = None;
    for error in errors {
        let spot = source.at(error.span().unwrap_or(0..0));
        let first = source.text[spot.span.clone().unwrap_or(0..0)].chars().next();
        // TOML wants quotes round a Japanese key. Authors leave them out, and the meaning is plain.
        if error.message().contains("invalid unquoted key") && first.is_none_or(|c| !c.is_ascii()) {
            continue;
        }
        if loader.report.is_full(&source.path) {
            break;
        }
        let line = spot.line();
        if std::mem::replace(&mut last_line, line) != line {
            let problem = Diagnostic::error("toml-syntax", &spot, error.message());
            let typed = line.and_then(|line| source.text.lines().nth(line - 1)).unwrap_or_default();
            loader.report(problem.help(fix(error.message(), typed.trim())));
        }
    }
    if last_line.is_some() {
        loader.excuse_headings(&source.text);
    }
    Node { spot: source.at(0..0), shape: table_shape(&source, table.into_inner()) }
}

/// The likely fix for a `line` that cannot be parsed.
fn fix(message: &str, line: &str) -> &'static str {
    let value = line.split_once('=').unwrap_or_default().1.trim().to_ascii_lowercase();
    match value.as_str() {
        _ if message.contains("duplicate") => "it is further up too; rename or remove one",
        _ if line.starts_with('[') => "write a heading as `[items.magic_hat]`, with no spaces",
        "true" | "false" | "yes" | "no" => "write `true` or `false`",
        _ if value.starts_with('"') && value.matches('"').count() > 2 => {
            "write a quote inside text as \\\""
        }
        _ => "write each line as `key = value`, with text in \"quotes\"",
    }
}

fn table_shape(source: &Arc<Source>, table: DeTable) -> Shape {
    let entry = |(key, value): (Spanned<std::borrow::Cow<str>>, _)| Entry {
        spot: source.at(key.span()),
        key: composed(key.get_ref()),
        node: node(source, value),
    };
    Shape::Table(table.into_iter().map(entry).collect())
}

fn node(source: &Arc<Source>, value: Spanned<DeValue>) -> Node {
    let spot = source.at(value.span());
    let shape = match value.into_inner() {
        DeValue::String(text) => Shape::Text(text.into_owned()),
        DeValue::Integer(n) => {
            i64::from_str_radix(n.as_str(), n.radix()).map_or(Shape::Other, Shape::Whole)
        }
        DeValue::Float(n) => n.as_str().parse().map_or(Shape::Other, Shape::Decimal),
        DeValue::Boolean(flag) => Shape::Flag(flag),
        DeValue::Array(list) => Shape::List(list.into_iter().map(|v| node(source, v)).collect()),
        DeValue::Table(table) => table_shape(source, table),
        DeValue::Datetime(_) => Shape::Other,
    };
    Node { spot, shape }
}

/// Makes full-width spaces, digits and signs plain, outside strings and comments.
fn narrow_syntax(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(typed) = rest.chars().next() {
        rest = &rest[typed.len_utf8()..];
        out.push(narrow(typed));
        let triple = matches!(typed, '"' | '\'') && rest.starts_with(&format!("{typed}{typed}"));
        let length = match narrow(typed) {
            '#' => rest.find('\n').unwrap_or(rest.len()),
            _ if triple => {
                rest[2..].find(&typed.to_string().repeat(3)).map_or(rest.len(), |i| i + 5)
            }
            quote @ ('"' | '\'') => {
                let mut escaped = false;
                let end = rest.char_indices().find(|&(_, c)| {
                    let closes = if typed == quote { c == quote } else { narrow(c) == quote };
                    let ends = c == '\n' || closes && !escaped;
                    escaped = c == '\\' && quote == '"' && !escaped;
                    ends
                });
                let Some((end, closer)) = end else { return out + rest };
                out.push_str(&rest[..end]);
                out.push(narrow(closer));
                rest = &rest[end + closer.len_utf8()..];
                0
            }
            _ => 0,
        };
        out.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    out
}
