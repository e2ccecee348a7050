//! Writes TOML as a person would lay it out.

use std::fmt::Display;

/// Lists that are longer than this are broken over lines.
const WIDTH: usize = 100;

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "")
}

pub fn list(entries: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", joined(entries))
}

pub fn joined(entries: impl IntoIterator<Item = impl Display>) -> String {
    entries.into_iter().map(|entry| entry.to_string()).collect::<Vec<_>>().join(", ")
}

/// Lines of a comment, in TOML or in a script.
pub fn comment(text: &str) -> impl Iterator<Item = String> {
    let lines = text.trim().split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    lines.map(|line| format!("# {}", line.trim_end().replace(char::is_control, " ")))
}

/// The keys of one table, in order.
#[derive(Default)]
pub struct Row(Vec<(String, String)>);

impl Row {
    /// A value that is written as it is.
    pub fn set(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.0.push((key.into(), value.to_string()));
        self
    }

    /// A value, unless it is what the engine would take anyway.
    pub fn unless<T: Display + PartialEq>(&mut self, key: &str, value: T, usual: T) -> &mut Self {
        if value == usual { self } else { self.set(key, value) }
    }

    /// A text, unless it is empty.
    pub fn text(&mut self, key: &str, text: &str) -> &mut Self {
        if text.trim().is_empty() { self } else { self.set(key, quoted(text)) }
    }

    /// The id of something, if there is one.
    pub fn id(&mut self, key: &str, id: Option<impl AsRef<str>>) -> &mut Self {
        self.text(key, id.as_ref().map_or("", AsRef::as_ref))
    }

    /// A list of values that are written as they are, unless it is empty.
    pub fn list(&mut self, key: &str, entries: &[impl Display]) -> &mut Self {
        let short = list(entries);
        if entries.is_empty() {
            return self;
        } else if key.len() + short.len() + 3 <= WIDTH {
            return self.set(key, short);
        }
        let mut lines: Vec<String> = Vec::new();
        for entry in entries.iter().map(|entry| format!(" {entry},")) {
            match lines.last_mut() {
                Some(line) if !entry.contains('{') && line.len() + entry.len() <= WIDTH => {
                    *line += &entry
                }
                _ => lines.push(format!(" {entry}")),
            }
        }
        self.set(key, format!("[\n{}\n]", lines.join("\n")))
    }

    /// A table inside this one, unless it is empty: on one line if it fits.
    pub fn table(&mut self, key: &str, inner: &Self) -> &mut Self {
        let short = inner.inline();
        if short.contains('\n') || key.len() + short.len() + 3 > WIDTH {
            let dotted =
                inner.0.iter().map(|(name, value)| (format!("{key}.{name}"), value.clone()));
            self.0.extend(dotted);
        } else if !inner.0.is_empty() {
            self.set(key, short);
        }
        self
    }

    pub fn inline(&self) -> String {
        format!("{{ {} }}", joined(self.0.iter().map(|(key, value)| format!("{key} = {value}"))))
    }

    pub fn lines(&self) -> String {
        self.0.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
    }

    /// The table under its header, with a blank line after it.
    pub fn under(&self, header: &str) -> String {
        format!("[{header}]\n{}\n", self.lines())
    }
}
