//! Messages and questions: putting them to the player, and taking the answer.

use yusha_data::script::{self, Ask, Expr, Face, Fact, Op, Say};
use yusha_data::{GameData, limits};

use super::eval::Eval;
use super::run::{GO_ON, Next};
use super::{Thread, Wait};
use crate::state::{Cx, State};
use crate::{Answer, Asking, Choice, Command, Message, Question, Refusal, Speech, Value};

impl Eval<'_> {
    fn message(&self, say: &Say) -> Message {
        let speech = match &say.speech {
            script::Speech::Phrase(phrase) => Speech::Line(self.line(phrase)),
            script::Speech::Found(loot, amount) => Speech::Found(*loot, self.number(amount).max(0)),
            script::Speech::NoRoom(item) => Speech::NoRoom(*item),
            script::Speech::Empty => Speech::Empty,
            script::Speech::Locked => Speech::Locked,
        };
        let face = match &say.face {
            Face::None => None,
            Face::Art(art) => Some(*art),
            Face::Of(subject) => self.face(subject),
        };
        Message {
            speech,
            speaker: say.speaker.as_ref().map(|name| self.line(name)),
            face,
            placement: say.placement,
            backing: say.backing,
        }
    }

    /// `None` for a choice that has no answer open.
    fn question(&self, ask: &Ask) -> Option<Question> {
        let text = |value: Value| value.to_string().into();
        Some(match ask {
            Ask::Choice { options, cancel, .. } => {
                let answer = |(index, option): (usize, &script::ChoiceOption)| {
                    let open = option
                        .condition
                        .as_ref()
                        .is_none_or(|condition| self.number(condition) != 0);
                    (open || !option.hides).then(|| Answer {
                        label: self.line(&option.label),
                        open,
                        index,
                    })
                };
                let answers: Vec<Answer> = options.iter().enumerate().filter_map(answer).collect();
                answers.iter().find(|answer| answer.open)?;
                let safe =
                    answers.iter().rposition(|answer| answer.open && options[answer.index].safe);
                Question::Choice(Choice {
                    answers,
                    safe,
                    can_cancel: cancel.is_some() || safe.is_some(),
                })
            }
            Ask::Item { cases, .. } => {
                let named = cases.iter().map(|&(item, _)| item);
                Question::Item {
                    hidden: named.filter(|&item| self.game.items[item].hidden).collect(),
                }
            }
            Ask::Number { into, low, high } => {
                let (low, high) = (self.number(low), self.number(high));
                let (low, high) = (low.min(high), low.max(high));
                Question::Number {
                    low,
                    high,
                    value: self.number(&Expr::Read(*into)).clamp(low, high),
                }
            }
            Ask::Text { into, length } => Question::Text {
                length: *length,
                value: text(self.value(&Expr::Read(*into))),
                is_name: false,
                face: None,
            },
            Ask::Name { of, length } => Question::Text {
                length: *length,
                value: text(self.fact(of, Fact::Name)),
                is_name: true,
                face: self.face(of),
            },
        })
    }
}

impl State {
    /// Shows a message. If a question comes next, the two are put together.
    pub(super) fn say(&mut self, cx: &mut Cx, thread: &mut Thread, say: &Say) -> Next {
        let message = Some(self.work_out(cx, thread, |eval| eval.message(say))?);
        let game = cx.game;
        if let Some(frame) = thread.frames.last_mut()
            && let Some(Op::Ask(ask)) = game.scripts[frame.script].ops.get(frame.next)
        {
            frame.next += 1;
            return self.put_question(cx, thread, ask, message);
        }
        self.ask(cx, Asking { message, question: Question::Next });
        Ok(Wait::Answer)
    }

    pub(super) fn put_question(
        &mut self,
        cx: &mut Cx,
        thread: &mut Thread,
        ask: &Ask,
        message: Option<Message>,
    ) -> Next {
        let question = self.work_out(cx, thread, |eval| eval.question(ask))?;
        if let (None, Ask::Choice { cancel, after, .. }) = (&question, ask) {
            thread.jump(cancel.unwrap_or(*after));
            if message.is_none() {
                return GO_ON;
            }
        }
        self.ask(cx, Asking { message, question: question.unwrap_or(Question::Next) });
        Ok(Wait::Answer)
    }

    /// Whether a command answers a question.
    pub(crate) fn check_answer(
        &self,
        game: &GameData,
        question: &Question,
        command: &Command,
    ) -> Result<(), Refusal> {
        let unless = |fine: bool, refusal| if fine { Ok(()) } else { Err(refusal) };
        match (question, command) {
            (
                Question::Next | Question::Credits(_) | Question::Save | Question::Menu,
                Command::Next,
            ) => Ok(()),
            (Question::Choice(choice), Command::Choose(nth)) => {
                unless(choice.answers.get(*nth).ok_or(Refusal::NotNow)?.open, Refusal::Closed)
            }
            (Question::Choice(choice), Command::Cancel) => {
                unless(choice.can_cancel, Refusal::MustChoose)
            }
            (
                Question::Item { .. } | Question::Number { .. } | Question::Text { .. },
                Command::Cancel,
            ) => Ok(()),
            (Question::Item { hidden }, Command::PickItem(item)) => {
                let is_listed =
                    game.items.get(*item).is_some_and(|row| !row.hidden || hidden.contains(item));
                unless(is_listed && self.story.party.count(*item) > 0, Refusal::NotNow)
            }
            (Question::Number { low, high, .. }, Command::EnterNumber(number)) => {
                unless((low..=high).contains(&number), Refusal::OutOfRange)
            }
            (Question::Text { length, is_name, .. }, Command::EnterText(text)) => {
                let fits = text.trim().chars().count() <= *length.min(&limits::NAME_LENGTH)
                    && !text.chars().any(char::is_control);
                unless(fits, Refusal::TooLong)
                    .and(unless(!is_name || !text.trim().is_empty(), Refusal::NoName))
            }
            _ => Err(Refusal::NotNow),
        }
    }

    /// Takes an answer that [`State::check_answer`] has passed, and goes on with the script that asked.
    pub(crate) fn answer(&mut self, cx: &mut Cx, command: &Command) {
        let (game, Some(Asking { question, .. })) = (cx.game, self.asking.take()) else { return };
        let chosen = match (&question, command) {
            (Question::Choice(choice), Command::Choose(nth)) => Some(choice.answers[*nth].index),
            _ => None,
        };
        if let Some(pending) = self.returning.take() {
            return self.return_to_town(cx, &pending, chosen);
        }
        let Some(runner) = self.scripts.waiting_for(Wait::Answer) else { return };
        let mut thread = self.scripts.thread(runner).map(std::mem::take).unwrap_or_default();
        let asked = thread
            .frames
            .last()
            .and_then(|frame| game.scripts[frame.script].ops.get(frame.next.wrapping_sub(1)));
        if let Some(Op::Ask(ask)) = asked {
            match (&**ask, &question, command) {
                (Ask::Choice { options, cancel, after }, Question::Choice(choice), _) => {
                    let safe = choice.safe.map(|nth| options[choice.answers[nth].index].target);
                    thread.jump(
                        chosen
                            .map(|index| options[index].target)
                            .or(*cancel)
                            .or(safe)
                            .unwrap_or(*after),
                    );
                }
                (Ask::Item { cases, other, .. }, _, Command::PickItem(item)) => {
                    thread.jump(
                        cases
                            .iter()
                            .find(|(case, _)| case == item)
                            .map_or(*other, |&(_, target)| target),
                    );
                }
                (Ask::Item { cancel, .. }, _, Command::Cancel) => thread.jump(*cancel),
                (Ask::Number { into, .. }, _, Command::EnterNumber(number)) => {
                    self.store(game, &mut thread, *into, Value::Number(*number))
                }
                (Ask::Text { into, .. }, _, Command::EnterText(text)) => {
                    self.store(game, &mut thread, *into, Value::Text(text.trim().into()))
                }
                (Ask::Name { of, .. }, _, Command::EnterText(text)) => {
                    self.rename(game, &thread, of, text.trim())
                }
                _ => {}
            }
        }
        if let Some(place) = self.scripts.thread(runner) {
            *place = thread;
        }
        self.resume(cx, runner);
    }
}
