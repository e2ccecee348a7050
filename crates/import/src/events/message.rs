//! Messages, choices and the other questions.

use yusha_data::{limits, narrow};

use super::Lookup;
use super::text::{in_quotes, name_box, phrase, plain};
use super::tree::Command;
use super::writer::{Done, Writer, malformed};
use crate::json::Json;
use crate::project::Table;

impl<'a> Writer<'_, 'a> {
    pub(super) fn message(&mut self, command: &Command<'a>) -> Done {
        let p = command.p;
        match command.code {
            101 => self.say(command),
            102 => self.choice(command),
            103 => {
                let (variable, most) = (
                    self.id(Table::Variables, &p[0])?,
                    10i32.pow(p[1].int().clamp(1, 9) as u32) - 1,
                );
                self.does(format!("ask number {variable} from 0 to {most}"))
            }
            104 => {
                let variable = self.id(Table::Variables, &p[0])?;
                let kind = Some(p[1].int()).filter(|kind| (1..=4).contains(kind)).unwrap_or(2);
                let chosen = self.job.lookup(Lookup::ChosenItem(kind), "");
                self.does(format!("set {variable} to {chosen}"))
            }
            _ => {
                let lines = self.text_lines(command);
                self.text_under("credits".into(), &lines);
                Ok(())
            }
        }
    }

    /// A command's lines of text, less the blank ones at either end.
    fn text_lines(&mut self, command: &Command) -> Vec<String> {
        let lines = command.lines().flat_map(|line| line.split('\n'));
        let lines: Vec<String> =
            lines.map(|line| phrase(self.job, line).trim().to_owned()).collect();
        lines.join("\n").trim().lines().map(str::to_owned).collect()
    }

    fn text_under(&mut self, first: String, lines: &[String]) {
        self.under(first, |writer| {
            for line in lines {
                // An empty text in front keeps the line from being a comment.
                let is_comment = line.starts_with(|c| narrow(c) == '#');
                writer.line(format!("{}{line}", if is_comment { "{\"\"}" } else { "" }));
            }
        });
    }

    fn say(&mut self, command: &Command) -> Done {
        let (p, mut lines) = (command.p, self.text_lines(command));
        if command.lines().any(|line| line.replace("\\\\", "").contains("\\$")) {
            let (gold, right) = (self.words(&"\\G".into()), self.job.project.screen().0 - 8);
            let gold = gold.replacen('"', "\"{gold} ", 1);
            self.line(format!("show text purse {gold} at {right},8 (right, window)"));
            self.shows_gold = true;
        }
        let typed = command.lines().find_map(name_box).unwrap_or(p[4].text());
        let mut speaker = self.speaker(typed);
        if speaker.contains(|c| ":\"#(「".contains(narrow(c)))
            || speaker.starts_with(|c| narrow(c) == '>')
            || !yusha_data::script::is_speaker(&speaker)
        {
            lines.insert(0, format!("{{color}}{}{{/color}}", std::mem::take(&mut speaker)));
        }
        let id = yusha_data::plain_id(speaker.trim_matches(['{', '}'])).to_lowercase();
        let is_hero = self.job.names.all(Table::Actors).any(|(_, hero)| hero == id);
        let face = self.job.face(p[0].text(), p[1].int());
        let options = [
            face.map(|face| format!("face {face}")).or(is_hero.then(|| "face none".into())),
            ["top", "middle"].get(p[3].as_u64().unwrap_or(2) as usize).map(|&word| word.into()),
            ["dim", "clear"].get((p[2].int() - 1) as usize).map(|&word| word.into()),
        ];
        let head = match options.into_iter().flatten().collect::<Vec<String>>().join(", ") {
            options if !options.is_empty() => format!("{speaker} ({options}):"),
            _ if speaker.is_empty() || lines.is_empty() => ">".into(),
            _ => format!("{speaker}:"),
        };
        let (first, rest) =
            lines.split_first().map_or(("", &[][..]), |(first, rest)| (first, rest));
        // Blank lines count only between two indented ones.
        let (first, rest) = if rest.first().is_some_and(String::is_empty) {
            ("", &lines[..])
        } else {
            (first, rest)
        };
        self.text_under(format!("{head} {first}").trim().into(), rest);
        Ok(())
    }

    pub(super) fn hide_gold(&mut self) {
        if std::mem::take(&mut self.shows_gold) {
            self.line("hide text purse");
        }
    }

    /// Writes what follows one answer.
    fn answer(&mut self, line: &str, commands: &[Command<'a>], shows_gold: bool) {
        self.under(line, |writer| {
            writer.shows_gold = shows_gold;
            writer.hide_gold();
            writer.commands(commands);
        });
    }

    /// A speaker's name has no colours or icons, but may be a hero's or a variable.
    fn speaker(&mut self, typed: &str) -> String {
        let upper = typed.to_ascii_uppercase();
        let name = match ["\\N[", "\\V[", "\\P["].iter().find_map(|code| upper.find(code)) {
            Some(at) => {
                let end = typed[at..].find(']').map_or(typed.len(), |end| at + end + 1);
                [
                    plain(self.job, &typed[..at]),
                    typed[at..end].into(),
                    plain(self.job, &typed[end..]),
                ]
                .concat()
            }
            None => plain(self.job, typed).replace('\\', "\\\\"),
        };
        phrase(self.job, &name).trim().to_owned()
    }

    fn choice(&mut self, command: &Command<'a>) -> Done {
        let (answers, cancel) = (command.p[0].list(), command.p[1].as_i64().unwrap_or(-1));
        if !(1..=limits::ANSWERS).contains(&answers.len()) {
            return malformed();
        }
        let mut unused: Vec<&Command> = command.branches.iter().collect();
        let mut take = |code, index: Option<i32>| {
            let fits =
                |one: &&Command| one.code == code && index.is_none_or(|at| one.p[0].int() == at);
            unused.iter().position(fits).map_or(&[][..], |at| &unused.remove(at).body)
        };
        let shows_gold = self.shows_gold;
        self.under("ask", |writer| {
            for (index, answer) in (0..).zip(answers) {
                let label = in_quotes(phrase(writer.job, answer.text()).trim());
                let safe = if i64::from(index) == cancel { " (safe)" } else { "" };
                writer.answer(&format!("{label}{safe}"), take(402, Some(index)), shows_gold);
            }
            if cancel == -2 || cancel >= answers.len() as i64 {
                writer.answer("cancel", take(403, None), shows_gold);
            }
        });
        for branch in unused.into_iter().filter(|branch| !branch.body.is_empty()) {
            self.dead("No answer leads here:", &branch.body);
        }
        Ok(())
    }
}
