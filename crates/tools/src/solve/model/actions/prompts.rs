//! What can be answered to a question, and done at a counter.

use yusha_data::Id;
use yusha_data::script::{Ask, Op};
use yusha_rules::party::MemberId;
use yusha_rules::survey::Part;
use yusha_rules::town::{Visit, VisitCommand};
use yusha_rules::{Command, Prompt, Question};

use super::{Kind, Lister};
use crate::solve::relevance::Measure;

impl Lister<'_> {
    pub(super) fn answers(&mut self) {
        let (game, site) = (&**self.world.game(), self.world.prompt_site());
        let Prompt::Asking(asking) = self.world.prompt() else { return };
        let ask = site.and_then(|site| match &game.scripts[site.script].ops[site.op] {
            Op::Ask(ask) => Some((site.script, &**ask)),
            _ => None,
        });
        let answers: Vec<Command> = match (&asking.question, ask) {
            (Question::Choice(choice), _) => {
                self.offer(
                    choice.answers.iter().filter(|it| it.open).map(|it| Kind::Choose(it.index)),
                );
                let has_own_way = matches!(ask, Some((_, Ask::Choice { cancel: Some(_), .. })));
                return self.offer(has_own_way.then_some(Kind::Answer(Command::Cancel)));
            }
            (Question::Item { .. }, Some((_, Ask::Item { cases, .. }))) => {
                self.offer([Kind::PickOther]);
                cases.iter().map(|&(item, _)| Command::PickItem(item)).collect()
            }
            (&Question::Number { low, high, .. }, Some((script, Ask::Number { into, .. }))) => {
                let values = self.values(Some(Measure::of_slot(script, *into)), low, high);
                values.into_iter().map(Command::EnterNumber).collect()
            }
            (Question::Text { .. }, _) => {
                let texts = self.relevance.passwords.iter().map(String::as_str).chain(["?"]);
                texts.map(|text| Command::EnterText(text.into())).collect()
            }
            _ => return self.offer([Kind::Answer(Command::Next)]),
        };
        self.offer(answers.into_iter().chain([Command::Cancel]).map(Kind::Answer));
    }

    pub(super) fn visit(&mut self) {
        let (game, relevance) = (&**self.world.game(), self.relevance);
        let Prompt::Visit(visit) = self.world.prompt() else { return };
        let (has_gold, mut commands) = (relevance.tracks(Part::Gold), vec![VisitCommand::Exit]);
        match *visit {
            Visit::Shop(counter) => {
                let goods = game.shops[counter.shop].goods.iter();
                commands.extend(goods.map(|ware| VisitCommand::Buy { item: ware.item, count: 1 }));
                let wanted =
                    game.items.ids().filter(|&item| counter.selling_price(game, item).is_ok());
                let (followed, others): (Vec<_>, Vec<_>) =
                    wanted.partition(|&item| relevance.tracks(Part::Item(item)));
                commands
                    .extend(followed.into_iter().map(|item| VisitCommand::Sell { item, count: 1 }));
                self.offer((has_gold && !others.is_empty()).then_some(Kind::SellOthers));
                self.offer_to_squander();
            }
            Visit::Inn(_) => commands.push(VisitCommand::Stay),
            Visit::Church(_) => {
                self.offer((has_gold && !game.enemies.is_empty()).then_some(Kind::Donate))
            }
            Visit::Tavern(tavern) => {
                let patterns =
                    tavern.patterns(game).filter(|_| relevance.party_size || relevance.classes);
                let patterns = patterns.take(if relevance.classes { usize::MAX } else { 1 });
                commands.extend(patterns.map(|pattern| VisitCommand::Register {
                    pattern,
                    name: game.heroes[pattern].name.clone(),
                }));
                for member in
                    (0..game.heroes.len() + game.party.size).map(|nth| MemberId::from(Id::new(nth)))
                {
                    commands.extend([
                        VisitCommand::TakeAlong(member),
                        VisitCommand::LeaveBehind(member),
                    ]);
                }
            }
        }
        self.offer(commands.into_iter().map(Kind::Visit));
    }
}
