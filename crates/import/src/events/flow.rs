//! Branches, loops, labels and calls, and the commands that are not RPG Maker's to explain.

use super::Owner;
use super::text::in_quotes;
use super::tree::{Command, visit};
use super::writer::{Done, Skip, Writer, malformed, time};
use crate::Topic;
use crate::json::Json;
use crate::project::Table;
use crate::toml::comment;

/// Whether commands that are run again and again are waiting for the player or the world, rather
/// than working something out. RPG Maker lets such a loop spin; here it must wait.
pub(super) fn waits_on_the_world(commands: &[Command]) -> bool {
    let (mut counts, mut watches) = (false, false);
    visit(commands, &mut |Command { code, p, .. }| {
        counts |= matches!(code, 122 | 117);
        watches |= match code {
            111 => matches!(p[0].int(), 3 | 6 | 11 | 12),
            122 => p[3] == 4 || p[3] == 3 && p[4] == 5,
            _ => matches!(code, 355..=357),
        };
    });
    watches || !counts
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn flow(&mut self, command: &Command<'a>) -> Done {
        let p = command.p;
        let all_lines =
            || [p[0].text()].into_iter().chain(command.lines()).collect::<Vec<_>>().join("\n");
        match command.code {
            108 => comment(&all_lines()).for_each(|line| self.line(line)),
            109 => self.dead("Skipped:", &command.body),
            112 => self.repeat(&command.body),
            113 if self.loops > 0 => self.line("break"),
            113 | 115 => {
                let scrolled = self.scrolled;
                self.release_camera();
                self.scrolled = scrolled;
                self.line("stop");
            }
            117 => {
                let script = self.id(Table::CommonEvents, &p[0])?;
                if let Owner::Event { map, event } = self.owner {
                    self.job.needs.moved.insert((map, event));
                    if self.job.needs.borrowers.contains(&p[0].int()) {
                        self.job.needs.lenders.insert((map, event));
                    }
                }
                self.line(format!("call {script}"));
            }
            118 if self.placed.insert(p[0].text()) => {
                self.line(format!("label {}", self.labels[p[0].text()]))
            }
            118 => return Err(Skip::Idle(format!("`{}` is there twice", p[0].text()))),
            119 => {
                let Some(label) = self.labels.get(p[0].text()).cloned() else {
                    return Err(Skip::Idle(format!("names `{}`, which is no label", p[0].text())));
                };
                if self.may_spin && self.placed.contains(p[0].text()) {
                    self.line("wait");
                }
                self.line(format!("goto {label}"));
            }
            230 => self.line(format!("wait {}", time(p[0].int()))),
            353 => self.line("game over"),
            354 => {
                self.job.report.endings.extend(self.is_live.then(|| self.job.place.clone()));
                self.line("ending");
            }
            355 => {
                let lines = self.translator().statements(&all_lines());
                lines
                    .ok_or_else(|| Skip::Foreign(all_lines()))?
                    .iter()
                    .for_each(|line| self.line(line));
            }
            356 => return Err(Skip::Foreign(p[0].text().into())),
            357 => return Err(Skip::Foreign(format!("{} {}\n{}", p[0].text(), p[1].text(), p[3]))),
            261 => return Err(Skip::Foreign(format!("movie {}", p[0].text()))),
            _ => return self.screen(command),
        }
        Ok(())
    }

    fn repeat(&mut self, body: &[Command<'a>]) {
        let waits = body
            .iter()
            .any(|one| matches!(one.code, 101..=105) || one.code == 230 && one.p[0].on());
        self.loops += 1;
        self.under("repeat", |writer| {
            writer.commands(body);
            if !waits && waits_on_the_world(body) {
                writer.line("wait");
            }
        });
        self.loops -= 1;
    }

    /// An `else` that holds nothing but another branch becomes `else if`.
    pub(super) fn conditional(&mut self, command: &Command<'a>, word: &str) -> Done {
        let condition = if command.is_sound() { self.condition(command.p) } else { malformed() };
        let condition = match condition {
            Ok(condition) => condition,
            Err(Skip::Idle(why)) => {
                self.job.note(Topic::Untidy, format!("Conditional Branch {why}, so it is false"));
                "false".into()
            }
            Err(Skip::Unconverted(why)) => {
                self.leftover = Some(false);
                self.job.note(Topic::Untidy, format!("Conditional Branch {why}"));
                format!("unconverted {}", in_quotes(&format!("Conditional Branch {}", command.p)))
            }
            Err(Skip::Foreign(code)) => {
                self.note_foreign("Condition", &code);
                format!("unconverted {}", in_quotes(code.trim()))
            }
        };
        self.block(format!("{word} {condition}"), &command.body);
        match command.branch(411).map(|otherwise| &otherwise.body[..]) {
            None | Some([]) => {}
            Some([inner]) if inner.code == 111 => {
                let outer = std::mem::take(&mut self.leftover);
                let done = self.conditional(inner, "else if");
                self.account(inner, done);
                self.leftover = outer;
            }
            Some(otherwise) => self.block("else", otherwise),
        }
        Ok(())
    }
}
