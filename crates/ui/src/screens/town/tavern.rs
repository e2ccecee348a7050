//! The tavern: taking heroes along, leaving them, ordering them, and the register.

use yusha_data::Id;
use yusha_data::party::Hero;
use yusha_gfx::Rect;
use yusha_rules::Command;
use yusha_rules::party::{Member, MemberId, Reason};
use yusha_rules::town::{Tavern, VisitCommand};

use super::calling::Callings;
use super::{COUNTER, Greeting, leave, order, refusal};
use crate::screens::name::NameEntry;
use crate::screens::panes::Panes;
use crate::screens::party::{Order, about, why_not};
use crate::screens::{Confirm, profile, roster};
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// Letters in the name of a new hero: what a card has room for.
const RECRUIT_NAME_LENGTH: usize = 10;

/// What can be done with a hero who is on the register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    TakeAlong,
    LeaveBehind,
    Dismiss,
}

impl Errand {
    fn key(self, ending: &str) -> String {
        format!("tavern.{}{ending}", ["take", "leave", "dismiss"][self as usize])
    }

    fn command(self, member: MemberId) -> VisitCommand {
        match self {
            Self::TakeAlong => VisitCommand::TakeAlong(member),
            Self::LeaveBehind => VisitCommand::LeaveBehind(member),
            Self::Dismiss => VisitCommand::Dismiss(member),
        }
    }

    fn candidates(self, cx: &Context) -> &[MemberId] {
        let party = cx.world().party();
        if self == Self::LeaveBehind { party.order() } else { party.waiting() }
    }
}

/// What the keeper offers.
#[derive(Clone, Copy)]
pub enum Service {
    With(Errand),
    Order,
    Register,
    ChangeClass,
    Exit,
}

/// The keeper's greeting.
pub struct Bar(pub Tavern);

impl Screen for Bar {
    type Choice = Service;
    const MANNER: Manner = COUNTER;

    fn model(&self, cx: &Context) -> Model<Service> {
        let (look, game, party) = (&cx.look, cx.game(), cx.world().party());
        let errand = |errand: Errand| {
            let none = errand.candidates(cx).is_empty().then(|| look.word("tavern.nobody"));
            Row::new(look.word(&errand.key("")), Service::With(errand)).refused(none)
        };
        let alone = (party.order().len() < 2).then(|| look.word("order.alone"));
        let mut rows = vec![
            errand(Errand::TakeAlong),
            errand(Errand::LeaveBehind),
            Row::new(look.word("tavern.order"), Service::Order).refused(alone),
        ];
        if self.0.patterns(game).next().is_some() {
            let full =
                (self.0.vacancies(game, party) == 0).then(|| cx.reason(Reason::TavernFull.into()));
            rows.push(Row::new(look.word("tavern.register"), Service::Register).refused(full));
            rows.push(errand(Errand::Dismiss));
        }
        if self.0.classes(game).nth(1).is_some() {
            rows.push(Row::new(look.word("tavern.class"), Service::ChangeClass));
        }
        rows.push(Row::new(look.word("tavern.exit"), Service::Exit));
        Model::new(look.word("tavern.title"), rows).lines([look.word("tavern.greeting")])
    }

    fn first_focus(&self, model: &Model<Service>, _: &Context) -> Option<usize> {
        Some(model.rows.len() - 1)
    }

    fn layout(&self, model: &Model<Service>, cx: &Context) -> Layout {
        Greeting::fit(model, &cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<Service>, pen: &mut Pen, cx: &Context) {
        Greeting::fit(page.model, &cx.look).draw(page, pen, cx);
    }

    fn choose(&mut self, service: Service, cx: &mut Context) -> Next {
        match service {
            Service::With(errand) => Next::open(Guests(errand)),
            Service::Order => Next::open(Order::default()),
            Service::Register => Next::open(Patterns::new(self.0, cx)),
            Service::ChangeClass => Next::open(Trainees),
            Service::Exit => leave(cx),
        }
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        leave(cx)
    }
}

/// A hero's name, with their class and level, and their stats in words.
fn hero_row<C>(member: &Member, choice: C, look: &Look) -> Row<C> {
    let class = &look.game.classes[member.class()];
    Row::new(member.name(&look.game), choice)
        .value(roster::level(member, look))
        .detail(look.list([class.name.clone(), profile::stats_in_words(member.body(), look)]))
        .help(about(member, &look.game))
}

/// Draws a list of heroes, with the stats of the one in focus beside it.
fn draw_heroes<'m, C>(
    page: &Page<C>,
    member: impl Fn(&C) -> &'m Member,
    pen: &mut Pen,
    cx: &Context,
) {
    let (look, panes) = (&cx.look, Panes::new(&cx.look));
    let corner = panes.draw_head(page.model, pen);
    if let Some(line) = page.model.lines.first().filter(|line| look.width(line) <= corner.w) {
        pen.right(line, corner, look.palette.text);
    }
    pen.window(panes.list);
    pen.rows_with(page, |pen, row, line| {
        let (member, (figure, rest)) = (member(&row.choice), line.split_left(roster::FIGURE));
        let rest = rest.split_left(GAP).1;
        roster::draw_figure(member, None, figure, pen);
        pen.row(row, rest);
        let class = &look.game.classes[member.class()].name;
        let room = Rect { w: rest.w - look.width(&row.value) - 2 * GAP, ..rest };
        if *class != row.label && look.width(&row.label) + GAP + look.width(class) <= room.w {
            pen.right(class, room, look.palette.grey);
        }
    });
    panes.draw_help(page, pen, cx);
    if let Some((side, row)) = panes.side.map(|side| pen.window(side)).zip(page.focused()) {
        profile::draw_with_stats(member(&row.choice), None, side, pen);
    }
}

/// The heroes to choose from for an errand.
struct Guests(Errand);

impl Screen for Guests {
    type Choice = MemberId;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<MemberId> {
        let (look, party) = (&cx.look, cx.world().party());
        let row = |&id: &MemberId| {
            hero_row(party.member(id), id, look).refused(refusal(self.0.command(id), cx))
        };
        let size = [("count", &party.order().len() as _), ("most", &cx.game().party.size as _)];
        Model::new(look.word(&self.0.key("_whom")), self.0.candidates(cx).iter().map(row))
            .lines([look.phrase("tavern.party_size", &size)])
    }

    fn is_stale(&self, cx: &Context) -> bool {
        self.0.candidates(cx).is_empty()
    }

    fn layout(&self, _: &Model<MemberId>, cx: &Context) -> Layout {
        Panes::new(&cx.look).layout_for_figures(&cx.look)
    }

    fn draw(&self, page: &Page<MemberId>, pen: &mut Pen, cx: &Context) {
        draw_heroes(page, |&id| cx.world().party().member(id), pen, cx);
    }

    fn choose(&mut self, member: MemberId, cx: &mut Context) -> Next {
        let (errand, hero) = (self.0, cx.world().party().member(member).name(cx.game()).to_owned());
        let question = cx.look.phrase("tavern.dismiss_ask", &[("hero", &hero)]);
        let carry_out = move |cx: &mut Context| {
            if order(errand.command(member), cx) {
                cx.announce(cx.look.phrase(&errand.key("_done"), &[("hero", &hero)]));
            }
            Next::Stay
        };
        match errand {
            Errand::Dismiss => Next::open(Confirm::new(question, carry_out)),
            Errand::TakeAlong | Errand::LeaveBehind => carry_out(cx),
        }
    }
}

/// The party, to choose who changes class.
struct Trainees;

impl Screen for Trainees {
    type Choice = MemberId;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<MemberId> {
        let rows = cx.world().party().marching().map(|(id, hero)| {
            let refusal = why_not(Tavern.check_retraining(cx.game(), hero), cx);
            hero_row(hero, id, &cx.look).refused(refusal)
        });
        let level = Some(cx.game().party.class_level).filter(|&level| level > 1);
        let least = level.map(|level| cx.look.phrase("tavern.class_level", &[("level", &level)]));
        Model::new(cx.look.word("tavern.class_whom"), rows).lines(least)
    }

    fn layout(&self, _: &Model<MemberId>, cx: &Context) -> Layout {
        Panes::new(&cx.look).layout_for_figures(&cx.look)
    }

    fn draw(&self, page: &Page<MemberId>, pen: &mut Pen, cx: &Context) {
        draw_heroes(page, |&id| cx.world().party().member(id), pen, cx);
    }

    fn choose(&mut self, member: MemberId, cx: &mut Context) -> Next {
        Next::open(Callings::new(member, cx))
    }
}

/// The kinds of hero that can be registered, each as they would be.
struct Patterns(Tavern, Vec<Member>);

impl Patterns {
    fn new(tavern: Tavern, cx: &Context) -> Self {
        let patterns = tavern.patterns(cx.game());
        Self(tavern, patterns.map(|pattern| tavern.preview(cx.game(), pattern)).collect())
    }
}

impl Screen for Patterns {
    type Choice = usize;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<usize> {
        let (look, count) = (&cx.look, self.0.vacancies(cx.game(), cx.world().party()));
        let rows = self.1.iter().enumerate().map(|(at, member)| hero_row(member, at, look));
        Model::new(look.word("tavern.register_whom"), rows)
            .lines([look.phrase("tavern.vacancies", &[("count", &count)])])
    }

    fn layout(&self, _: &Model<usize>, cx: &Context) -> Layout {
        Panes::new(&cx.look).layout_for_figures(&cx.look)
    }

    fn draw(&self, page: &Page<usize>, pen: &mut Pen, cx: &Context) {
        draw_heroes(page, |&at| &self.1[at], pen, cx);
    }

    fn choose(&mut self, at: usize, cx: &mut Context) -> Next {
        let (pattern, face) = (self.1[at].hero(), self.1[at].look(cx.game()).face);
        let keyboard = NameEntry::new("", RECRUIT_NAME_LENGTH, true, face, &cx.look);
        Next::open(keyboard.then(move |name, cx| match name {
            Some(name) => register(pattern, &name, cx).after_closing(2),
            None => Next::Close,
        }))
    }
}

/// Registers a hero and, if the party has room, offers to take them along.
fn register(pattern: Id<Hero>, name: &str, cx: &mut Context) -> Next {
    if let Err(why) =
        cx.apply(Command::Visit(VisitCommand::Register { pattern, name: name.into() }))
    {
        cx.announce(why);
        return Next::Stay;
    }
    cx.speaker.jingle("fanfare");
    cx.announce(cx.look.phrase("tavern.register_done", &[("hero", &name)]));
    let newest = cx.world().party().waiting().last().map(|&id| VisitCommand::TakeAlong(id));
    let Some(command) = newest.filter(|command| refusal(command.clone(), cx).is_none()) else {
        return Next::Stay;
    };
    let joined = cx.look.phrase("tavern.take_done", &[("hero", &name)]);
    Next::open(Confirm::new(cx.look.phrase("tavern.take_now", &[("hero", &name)]), move |cx| {
        if order(command.clone(), cx) {
            cx.announce(joined.clone());
        }
        Next::Stay
    }))
}
