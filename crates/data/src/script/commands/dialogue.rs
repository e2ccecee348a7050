//! Dialogue, narration and the questions that a script asks.

use super::Command;
use crate::party::Hero;
use crate::script::compile::{Compiler, Token};
use crate::script::outline::Line;
use crate::script::*;
use crate::{Type, limits, narrow};

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "ask",
        forms: &["ask", "  \"ANSWER\" [if CONDITION] [(safe, hidden)]", "  cancel"],
        about: "Offers a choice, and runs the lines under the answer. A message right before it stays up as the question. \
                An answer whose condition fails is greyed, or left out if it is `hidden`. The choice opens on its safe \
                answer: the one marked so, or else one that changes nothing that the others would not. The cancel \
                button runs the `cancel` lines, or else takes the safe answer.",
        example: "Ferryman: The crossing is 40 gold. Coming?\nask\n  \"Yes\" if gold >= 40\n    take 40 gold\n  \"Not yet\"\n    Ferryman: Suit yourself.",
        read: choice,
    },
    Command {
        name: "ask item",
        forms: &["ask item", "  ITEM", "  else", "  cancel"],
        about: "Lets the player pick something from the bag, and runs the lines under that item, or under `else`. Nothing is taken.",
        example: "Guard: Anything to show me?\nask item\n  letter\n    Guard: Go right in.\n  else\n    Guard: That will not do.",
        read: item,
    },
    Command {
        name: "ask number",
        forms: &["ask number NAME from LEAST to MOST"],
        about: "Lets the player enter a number. Cancelling leaves the variable as it was.",
        example: "ask number code from 0 to 999",
        read: |c| {
            let into = c.target_of(Type::Number)?;
            c.words.need("from")?;
            let low = c.number()?;
            c.words.need("to")?;
            let high = c.number()?;
            ask(c, Ask::Number { into, low, high })
        },
    },
    Command {
        name: "ask text",
        forms: &["ask text NAME [up to LETTERS]"],
        about: "Lets the player enter a word, in kana or Latin letters. Cancelling leaves the variable as it was.",
        example: "let password = \"\"\nask text password up to 10",
        read: |c| {
            let (into, length) = (c.target_of(Type::Text)?, length(c)?);
            ask(c, Ask::Text { into, length })
        },
    },
    Command {
        name: "ask name",
        forms: &["ask name of HERO [up to LETTERS]"],
        about: "Lets the player rename a hero.",
        example: "ask name of mira",
        read: |c| {
            c.words.need("of")?;
            let (of, length) = (c.subject()?, length(c)?);
            ask(c, Ask::Name { of, length })
        },
    },
    Command {
        name: "credits",
        forms: &["credits", "  LINES"],
        about: "Scrolls the lines under it up the screen.",
        example: "credits\n  {color}The Last Lantern{/color}\n\n  Thank you for playing.",
        read: |c| {
            c.words.end()?;
            let lines = text_lines(std::mem::take(&mut c.children));
            let phrase = c.phrase(&lines, None, false)?;
            c.does(Op::Scene(SceneOp::Credits(phrase)))
        },
    },
];

/// A line of dialogue or narration, cut up. The parts are slices of the file.
pub(crate) struct Spoken<'a> {
    speaker: &'a str,
    /// The brackets after the speaker, or nothing.
    options: &'a str,
    words: &'a str,
}

/// Cuts up `Name (options): words`, `Name「words」`, `> words` and `"words"`; `None` for a command.
pub(crate) fn split(line: &str) -> Option<Spoken<'_>> {
    let (first, none) = (line.chars().next()?, &line[..0]);
    match narrow(first) {
        '>' => {
            return Some(Spoken {
                speaker: none,
                options: none,
                words: line[first.len_utf8()..].trim_start(),
            });
        }
        '「' => return Some(Spoken { speaker: none, options: none, words: line }),
        '"' => {
            let inner = line[first.len_utf8()..].strip_suffix(|c| narrow(c) == '"');
            return inner.map(|words| Spoken { speaker: none, options: none, words });
        }
        _ => {}
    }
    let (at, mark) =
        line.char_indices().find(|&(_, c)| matches!(narrow(c), ':' | '"' | '#' | '「'))?;
    let (head, rest) = (&line[..at], &line[at + mark.len_utf8()..]);
    let words = match narrow(mark) {
        ':' => rest.trim_start(),
        '「' if !head.ends_with(char::is_whitespace)
            && !head.chars().all(|c| narrow(c).is_ascii()) =>
        {
            rest.strip_suffix('」')?
        }
        _ => return None,
    };
    let (speaker, options) = head.split_at(head.find(|c| narrow(c) == '(').unwrap_or(head.len()));
    Some(Spoken { speaker: speaker.trim_end(), options, words })
}

/// Whether `name` can stand before the colon of dialogue, and is not more likely code.
pub fn is_speaker(name: &str) -> bool {
    let first = name.split(' ').next().unwrap_or_default();
    !name.starts_with("//")
        && !["if", "else", "while", "for", "repeat", "ask", "once"].contains(&first)
}

/// Compiles a line of dialogue. The lines under it continue it, each on a line of its own.
pub(super) fn say<'a>(c: &mut Compiler<'a>, spoken: Spoken<'a>) -> Option<()> {
    let Spoken { speaker: name, options, words } = spoken;
    if name.starts_with("//") {
        return c.words.fail_at(name, "this is not a speaker's name", super::COMMENTS);
    } else if !is_speaker(name) {
        let help = match words {
            "" => "take out the `:` at the end of the line",
            _ => "put what follows the `:` on a line of its own, indented under this one",
        };
        return c.words.fail_at(name, "a command needs no colon", help);
    }
    let mut lines = text_lines(std::mem::take(&mut c.children));
    if !words.is_empty() || lines.is_empty() {
        lines.insert(0, words);
    }
    let phrase = c.phrase(&lines, Some(name).filter(|name| !name.is_empty()), false);
    let (speaker, face) = speaker(c, name)?;
    let mut say = Say { speaker, face, ..notice(Speech::Phrase(phrase?)) };
    c.read(options);
    if c.words.eat("(") {
        while !c.words.eat(")") {
            option(c, &mut say)?;
            c.words.eat(",");
        }
    }
    c.does(Op::Say(Box::new(say)))
}

/// A message with no speaker.
pub(crate) fn notice(speech: Speech) -> Say {
    Say {
        speech,
        speaker: None,
        face: Face::None,
        placement: Placement::default(),
        backing: Backing::default(),
    }
}

/// A hero speaks with their own face, and under their own name even after a renaming.
fn speaker<'a>(c: &mut Compiler<'a>, name: &'a str) -> Option<(Option<Phrase>, Face)> {
    if name.is_empty() {
        return Some((None, Face::None));
    }
    let declared = c.catalog.speakers.get(name).map(|&face| Face::Art(face));
    let hero = match crate::plain_id(name).as_str() {
        "{hero}" => Some(Subject::LEADER),
        id => c.loader.peek::<Hero>(&id.trim_matches(['{', '}']).to_lowercase()).map(Subject::Hero),
    };
    let Some(hero) = hero else {
        let name = c.phrase(&[name], None, false)?;
        return Some((Some(c.cast(name, Role::Name)), declared.unwrap_or(Face::None)));
    };
    let text = Text {
        source: "{name}".into(),
        parts: vec![Part::Value(0)],
        speaker: None,
        role: Role::Name,
        count: None,
        spot: c.source.of(name),
    };
    let values = vec![Expr::query(Query::Fact(hero.clone(), Fact::Name))];
    Some((
        Some(Phrase { text: c.out.texts.insert("#name", text), values }),
        declared.unwrap_or(Face::Of(hero)),
    ))
}

fn option(c: &mut Compiler, say: &mut Say) -> Option<()> {
    const PLACEMENTS: [(&str, Placement); 3] =
        [("top", Placement::Top), ("middle", Placement::Middle), ("bottom", Placement::Bottom)];
    const BACKINGS: [(&str, Backing); 2] = [("dim", Backing::Dim), ("clear", Backing::Clear)];
    if let Some(placement) = c.words.eat_one(&PLACEMENTS) {
        say.placement = placement;
    } else if let Some(backing) = c.words.eat_one(&BACKINGS) {
        say.backing = backing;
    } else if c.words.eat("face none") {
        say.face = Face::None;
    } else if c.words.eat("face") {
        say.face = Face::Art(c.art("art/faces")?);
    } else {
        return c.words.unknown(
            "`face NAME`, a position or `)`",
            ["face", "top", "middle", "bottom", "dim", "clear"],
        );
    }
    Some(())
}

/// Lines of plain text however they are indented, with the blank lines between them.
fn text_lines<'a>(lines: &'a [Line<'a>]) -> Vec<&'a str> {
    let mut texts = Vec::new();
    for line in lines {
        texts.extend(std::iter::repeat_n(
            &line.text[..0],
            if texts.is_empty() { 0 } else { line.gap },
        ));
        texts.push(line.text);
        texts.extend(text_lines(&line.children));
    }
    texts
}

fn ask(c: &mut Compiler, ask: Ask) -> Option<()> {
    c.does(Op::Ask(Box::new(ask)))
}

fn length(c: &mut Compiler) -> Option<usize> {
    Some(if c.words.eat("up to") {
        c.words.whole(1..=limits::NAME_LENGTH as i32)? as usize
    } else {
        8
    })
}

/// Compiles the branches under an `ask`. `head` reads each one's own line, given where its ops start.
/// Gives the index of the op that is to become the question.
fn branches<'a>(
    c: &mut Compiler<'a>,
    mut head: impl FnMut(&mut Compiler<'a>, usize) -> Option<()>,
) -> Option<usize> {
    c.words.end()?;
    let (lines, forms) = (std::mem::take(&mut c.children), c.words.forms);
    if lines.is_empty() {
        return c.words.expected("answers on indented lines");
    }
    let question = c.emit(Op::Jump(0));
    let mut exits = Vec::new();
    for line in lines {
        c.start(line);
        c.words.forms = forms;
        let start = c.here();
        if c.purely(|c| head(c, start)).is_none() {
            c.words.take_rest();
        }
        c.block();
        exits.push(c.emit(Op::Jump(0)));
    }
    for exit in exits {
        c.land(exit);
    }
    Some(question)
}

fn choice(c: &mut Compiler) -> Option<()> {
    let (mut options, mut cancel) = (Vec::new(), None);
    let question = branches(c, |c, target| {
        if c.words.eat("cancel") {
            cancel = Some(target);
            return Some(());
        }
        if options.len() == limits::ANSWERS {
            return c.words.fail(
                format!("a choice has at most {} answers", limits::ANSWERS),
                "split it into two choices",
            );
        }
        let label = c.quoted_phrase().map(|label| c.cast(label, Role::Answer))?;
        let condition = if c.words.eat("if") { Some(c.expression(Type::Flag)?) } else { None };
        let [safe, hides] = c.words.options(["safe", "hidden"])?;
        options.push(ChoiceOption {
            label,
            condition,
            hides,
            safe,
            target,
            line: c.words.spot().line().unwrap_or(0) as u32,
        });
        Some(())
    })?;
    if !options.iter().any(|option| option.safe) {
        c.body.unmarked.push(question);
    }
    c.body.script.ops[question] =
        Op::Ask(Box::new(Ask::Choice { options, cancel, after: c.here() }));
    Some(())
}

fn item(c: &mut Compiler) -> Option<()> {
    let (mut cases, mut other, mut cancel) = (Vec::new(), None, None);
    let question = branches(c, |c, target| {
        if c.words.eat("else") {
            other = Some(target);
        } else if c.words.eat("cancel") {
            cancel = Some(target);
        } else {
            cases.push((c.words.id()?, target));
            while c.words.peek() == Some(&Token::Sign(",")) {
                c.words.skip();
                cases.push((c.words.id()?, target));
            }
        }
        Some(())
    })?;
    let after = c.here();
    c.body.script.ops[question] = Op::Ask(Box::new(Ask::Item {
        cases,
        other: other.unwrap_or(after),
        cancel: cancel.unwrap_or(after),
    }));
    Some(())
}
