//! Changing a hero's class at the tavern, with a preview of what they would become.

use yusha_data::Id;
use yusha_data::party::Class;
use yusha_rules::party::{Member, MemberId};
use yusha_rules::town::{Tavern, VisitCommand};

use super::{order, refusal};
use crate::screens::panes::Panes;
use crate::screens::{Confirm, profile};
use crate::{Context, Layout, Manner, Model, Next, Page, Pen, Row, Screen};

/// The classes that one hero could take.
pub struct Callings {
    member: MemberId,
    /// The hero as each class would leave them.
    previews: Vec<Member>,
}

impl Callings {
    pub fn new(member: MemberId, cx: &Context) -> Self {
        let preview = |class| Tavern.retrained(cx.game(), cx.world().party(), member, class);
        Self { member, previews: Tavern.classes(cx.game()).map(preview).collect() }
    }

    fn command(&self, class: Id<Class>) -> VisitCommand {
        VisitCommand::ChangeClass { member: self.member, class }
    }
}

impl Screen for Callings {
    type Choice = usize;
    const MANNER: Manner = Manner { unrolls: false, ..Manner::PAGE };

    fn model(&self, cx: &Context) -> Model<usize> {
        let (look, game, hero) = (&cx.look, cx.game(), cx.world().party().member(self.member));
        let row = |(at, after): (usize, &Member)| {
            let class = &game.classes[after.class()];
            Row::new(&class.name, at)
                .detail(profile::changes_in_words(hero.body(), after.body(), look))
                .help(&class.description)
                .refused(refusal(self.command(after.class()), cx))
        };
        let title = look.phrase("tavern.class_which", &[("hero", &hero.name(game))]);
        Model::new(title, self.previews.iter().enumerate().map(row))
    }

    fn layout(&self, _: &Model<usize>, cx: &Context) -> Layout {
        Panes::with_list(&cx.look, 50).layout(&cx.look)
    }

    fn draw(&self, page: &Page<usize>, pen: &mut Pen, cx: &Context) {
        let Some(side) = Panes::with_list(&cx.look, 50).draw(page, pen, cx) else { return };
        let open = page.focused().filter(|row| row.refusal.is_none());
        let after = open.map(|row| self.previews[row.choice].body());
        profile::draw_with_stats(cx.world().party().member(self.member), after, side, pen);
    }

    fn choose(&mut self, at: usize, cx: &mut Context) -> Next {
        let (game, after) = (cx.game(), &self.previews[at]);
        let (hero, class) = (after.name(game), &game.classes[after.class()].name);
        let words = |key| cx.look.phrase(key, &[("hero", &hero), ("class", class)]);
        let ask =
            if game.party.class_restarts { "tavern.class_ask_anew" } else { "tavern.class_ask" };
        let (command, done) = (self.command(after.class()), words("tavern.class_done"));
        Next::open(Confirm::new(words(ask), move |cx| {
            if order(command.clone(), cx) {
                cx.speaker.jingle("level_up");
                cx.announce(done.clone());
            }
            Next::Close
        }))
    }
}
