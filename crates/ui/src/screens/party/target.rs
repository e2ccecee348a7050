//! Using an item or a skill in the field, and choosing the hero to use it on.

use yusha_data::Id;
use yusha_data::party::{Deed, Item, Skill};
use yusha_rules::Command;
use yusha_rules::battle::Act;
use yusha_rules::party::{MemberId, PartyCommand};

use super::{report, skills};
use crate::screens::panes::Panes;
use crate::screens::roster::{self, Roster};
use crate::{Context, Layout, Manner, Model, Next, Page, Pen, Row, Screen};

/// What is being used.
#[derive(Clone, Copy)]
pub enum Means {
    Item(Id<Item>),
    Skill(MemberId, Id<Skill>),
}

impl Means {
    fn act(self) -> Act {
        match self {
            Self::Item(item) => Act::Item(item),
            Self::Skill(_, skill) => Act::Skill(skill),
        }
    }

    fn command(self, target: Option<MemberId>) -> Command {
        Command::Party(match self {
            Self::Item(item) => PartyCommand::UseItem { item, target },
            Self::Skill(user, skill) => PartyCommand::UseSkill { user, skill, target },
        })
    }

    /// Whether it could still do anyone any good.
    fn is_usable(self, cx: &Context) -> bool {
        let (party, game, around) = (cx.world().party(), cx.game(), cx.world().surroundings());
        match self {
            Self::Item(item) => party.check_item(game, around, item).is_ok(),
            Self::Skill(user, skill) => party.check_skill(game, around, user, skill).is_ok(),
        }
    }

    /// A row that says what it is and how many are left, or what it costs.
    fn row(self, cx: &Context) -> Row<()> {
        match self {
            Self::Item(item) => super::item_row(item, (), &cx.look)
                .value(cx.look.count(cx.world().party().count(item))),
            Self::Skill(user, skill) => {
                skills::skill_row(cx.world().party().member(user).body(), skill, (), &cx.look)
            }
        }
    }
}

/// Asks whom it is for if there is a choice, or else uses it at once.
pub fn begin(means: Means, cx: &mut Context) -> Next {
    match means.act().asks_whom(cx.game()) {
        true => Next::open(Target(means)),
        false => carry_out(means, None, cx),
    }
}

fn carry_out(means: Means, target: Option<MemberId>, cx: &mut Context) -> Next {
    let game = cx.game().clone();
    let (name, action) = (means.act().name(&game), means.act().action(&game));
    cx.take_party_events();
    if let Err(why) = cx.apply(means.command(target)) {
        cx.sound("refuse");
        cx.announce(why);
        return Next::Stay;
    }
    let does = |wanted: fn(Deed) -> bool| action.closing_effects.iter().any(|e| wanted(e.deed));
    let travels = does(|deed| matches!(deed, Deed::Return | Deed::Leave));
    match action.sound {
        Some(sound) => cx.speaker.effect(sound),
        None if travels => cx.sound("warp"),
        None if action.revival().is_some() => cx.sound("revive"),
        None => cx.sound(if action.restores().is_some() { "heal" } else { "item" }),
    }
    if travels || does(|deed| matches!(deed, Deed::Run(_))) {
        return Next::CloseAll;
    }
    let events = cx.take_party_events();
    let mut lines: Vec<_> = events.iter().filter_map(|event| report::line(event, cx)).collect();
    if does(|deed| matches!(deed, Deed::Repel(_))) {
        lines.push(cx.look.word("party.repelled"));
    }
    if lines.is_empty() {
        lines.push(cx.look.phrase("party.used", &[("name", &name)]));
    }
    cx.announce(lines.join(" "));
    Next::Stay
}

/// The party to choose from. It stays open, for using the same thing again.
struct Target(Means);

impl Target {
    fn roster(cx: &Context) -> Roster {
        Roster::filling(Panes::new(&cx.look).body, cx)
    }
}

impl Screen for Target {
    type Choice = MemberId;
    const MANNER: Manner = Manner { unrolls: false, ..Manner::PAGE };

    fn model(&self, cx: &Context) -> Model<MemberId> {
        let means = self.0.row(cx);
        let rows = roster::rows(cx).map(|row| {
            let refusal = cx.refusal(&self.0.command(Some(row.choice)));
            row.refused(refusal)
        });
        let line = cx.look.figure(&means.label, &means.value);
        Model::new(cx.look.word("party.on_whom"), rows).lines([line])
    }

    /// The first hero whom it would help.
    fn first_focus(&self, model: &Model<MemberId>, _: &Context) -> Option<usize> {
        model.rows.iter().position(|row| row.refusal.is_none()).or(Some(0))
    }

    fn layout(&self, _: &Model<MemberId>, cx: &Context) -> Layout {
        Self::roster(cx).layout
    }

    fn draw(&self, page: &Page<MemberId>, pen: &mut Pen, cx: &Context) {
        let (panes, means) = (Panes::new(&cx.look), self.0.row(cx));
        let rest = panes.draw_head(page.model, pen);
        pen.row(&means, rest.split_right(cx.look.row_width(&means).min(rest.w)).0);
        Self::roster(cx).draw_rows(page, pen, cx);
        match page.refused || cx.news().is_some() {
            true => panes.draw_help(page, pen, cx),
            false => panes.say(&means.help, pen),
        }
    }

    fn choose(&mut self, member: MemberId, cx: &mut Context) -> Next {
        match carry_out(self.0, Some(member), cx) {
            // A window stays, so that the gauge is seen to fill. Text has said all there is.
            Next::Stay if cx.is_text_mode() && !self.0.is_usable(cx) => Next::Close,
            next => next,
        }
    }
}
