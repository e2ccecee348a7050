//! Text with braces in it: `{hero}`, `{color red}`, `{pause}`.

use super::{Compiler, Token};
use crate::script::{Expr, Ink, Part, Phrase, Role, Text};
use crate::{Id, Type, narrow};

/// A phrase being put together from one or more lines.
#[derive(Default)]
struct Draft {
    parts: Vec<Part>,
    values: Vec<Expr>,
    count: Option<usize>,
}

impl Draft {
    fn push(&mut self, c: char) {
        match self.parts.last_mut() {
            Some(Part::Words(words)) => words.push(c),
            _ => self.parts.push(Part::Words(c.into())),
        }
    }
}

impl<'a> Compiler<'a> {
    /// Text in quotes, where `\"` is a quote and `\n` a new line.
    pub fn quoted_phrase(&mut self) -> Option<Phrase> {
        let text = self.words.quoted()?;
        self.phrase(&[text], None, true)
    }

    /// Says what a phrase is for.
    pub fn cast(&mut self, phrase: Phrase, role: Role) -> Phrase {
        let text = &mut self.out.texts[phrase.text];
        text.role = text.role.max(role);
        phrase
    }

    /// Text in quotes that holds no values, such as a map's name.
    pub fn label(&mut self) -> Option<Id<Text>> {
        let text = match self.words.peek() {
            Some(Token::Quoted(_)) => self.words.quoted()?,
            Some(_) => self.words.take_rest(),
            None => return self.words.expected("a name"),
        };
        let phrase = self.purely(|c| c.phrase(&[text], None, true))?;
        match phrase.values.is_empty() {
            true => Some(self.cast(phrase, Role::Name).text),
            false => {
                self.words.fail_at(text, "a name cannot hold values", "take out the part in braces")
            }
        }
    }

    /// The text of `lines`, which are slices of the file, each on a line of its own.
    pub fn phrase(
        &mut self,
        lines: &[&'a str],
        speaker: Option<&str>,
        escapes: bool,
    ) -> Option<Phrase> {
        let (mut draft, mut sound) = (Draft::default(), true);
        for (index, line) in lines.iter().enumerate() {
            if index > 0 {
                draft.push('\n');
            }
            sound &= self.cut(line, escapes, &mut draft).is_some();
        }
        let source = lines.join("\n");
        let hash =
            xxhash_rust::xxh3::xxh3_64(format!("{}\n{source}", speaker.unwrap_or("")).as_bytes());
        let key = format!("{}#{:012x}", self.owner.key, hash >> 16);
        draft.parts.shrink_to_fit();
        let text = Text {
            source,
            parts: draft.parts,
            speaker: speaker.map(str::to_owned),
            role: self
                .out
                .texts
                .find(&key)
                .map(|twin| self.out.texts[twin].role)
                .unwrap_or_default(),
            count: draft.count,
            spot: lines.first().map_or_else(|| self.words.spot(), |line| self.source.of(line)),
        };
        let text = self.out.texts.insert(&key, text);
        sound.then_some(Phrase { text, values: draft.values })
    }

    fn cut(&mut self, mut rest: &'a str, escapes: bool, draft: &mut Draft) -> Option<()> {
        while let Some(c) = rest.chars().next() {
            let here = rest;
            rest = &rest[c.len_utf8()..];
            match (narrow(c), rest.chars().next()) {
                ('{' | '}', Some(next)) if next == c => {
                    draft.push(c);
                    rest = &rest[c.len_utf8()..];
                }
                ('{', _) => {
                    let Some((end, closer)) = rest.char_indices().find(|&(_, c)| narrow(c) == '}')
                    else {
                        return self.words.fail_at(
                            here,
                            "this `{` is never closed",
                            "add `}`, or write `{{` for the brace itself",
                        );
                    };
                    let outer = self.read(&rest[..end]);
                    let read = self.braces(draft).and_then(|()| self.words.end());
                    self.words = outer;
                    read?;
                    rest = &rest[end + closer.len_utf8()..];
                }
                ('\\', Some(next @ ('"' | '\\' | 'n'))) if escapes && c == '\\' => {
                    draft.push(if next == 'n' { '\n' } else { next });
                    rest = &rest[1..];
                }
                _ => draft.push(c),
            }
        }
        Some(())
    }

    fn braces(&mut self, draft: &mut Draft) -> Option<()> {
        const PLAIN: [(&str, Part); 4] = [
            ("press", Part::Press),
            ("page", Part::Page),
            ("fast", Part::Fast),
            ("close", Part::Close),
        ];
        self.words.forms = &[
            "{hero}, {coins}, {color red}, {/color}, {icon herb}, {pause}, {press}, {page}, {fast} or {close}",
        ];
        let is_variable =
            self.words.peek_word().is_some_and(|word| self.find_local(word).is_some());
        let mut eat = |word| !is_variable && self.words.eat(word);
        let part = if let Some((_, part)) = PLAIN.into_iter().find(|(word, _)| eat(word)) {
            part
        } else if eat("/ color") || eat("/ colour") {
            Part::Ink(Ink::Plain)
        } else if eat("color") || eat("colour") {
            Part::Ink(if self.words.is_empty() {
                Ink::Accent
            } else {
                self.words.one_of("a colour", &Ink::WORDS)?
            })
        } else if eat("icon") {
            Part::Icon(self.art("art/icons")?)
        } else if eat("pause") {
            Part::Pause(if self.words.is_empty() {
                Part::USUAL_PAUSE
            } else {
                self.fixed_time()?.into()
            })
        } else {
            let (value, kind) = self.any_expression()?;
            draft.count = draft.count.or((kind == Type::Number).then_some(draft.values.len()));
            draft.values.push(value);
            Part::Value(draft.values.len() - 1)
        };
        draft.parts.push(part);
        Some(())
    }
}
