//! A hero's skills, and using those that work in the field.

use yusha_data::Id;
use yusha_data::party::{Action, Gauge, Skill, Target};
use yusha_rules::party::Body;

use super::target::{self, Means};
use super::{Subject, gauge_name, why_not};
use crate::screens::panes::{Column, Panes};
use crate::screens::{profile, roster};
use crate::{Context, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// A skill's name, icon, description and cost to its user.
pub fn skill_row<C>(user: &Body, skill: Id<Skill>, choice: C, look: &Look) -> Row<C> {
    let skill = &look.game.skills[skill];
    let costs = [(Gauge::Mp, user.mp_cost(skill)), (Gauge::Tp, skill.tp)];
    let cost = |(gauge, count): (Gauge, i32)| {
        look.phrase("battle.cost", &[("count", &count), ("gauge", &gauge_name(gauge, look))])
    };
    let costs: Vec<_> = costs.into_iter().filter(|&(_, count)| count > 0).map(cost).collect();
    Row::new(&skill.name, choice).icon(skill.icon).value(costs.join(" ")).help(&skill.description)
}

/// Whom it is for, and where it works.
fn reach(action: &Action, look: &Look) -> [String; 2] {
    let whom = match action.target {
        Target::Nobody | Target::WholeParty | Target::AllAllies => "skills.party",
        Target::User => "skills.user",
        Target::Enemy => "skills.enemy",
        Target::EnemyGroup => "skills.group",
        Target::AllEnemies => "skills.enemies",
        Target::RandomEnemies(_) => "skills.random",
        Target::Ally | Target::AnyAlly => "skills.ally",
        Target::FallenAlly | Target::AllFallenAllies => "skills.fallen",
        Target::Everyone => "skills.everyone",
    };
    let place = match (action.in_battle, action.in_field) {
        (true, true) => "skills.anywhere",
        (true, false) => "skills.in_battle",
        (false, true) => "skills.in_field",
        (false, false) => "skills.passive",
    };
    [whom, place].map(|key| look.word(key))
}

/// The skills of one hero.
pub struct Skills(pub Subject);

impl Screen for Skills {
    type Choice = Id<Skill>;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<Id<Skill>> {
        let (look, game, world, member) = (&cx.look, cx.game(), cx.world(), self.0.member(cx));
        let row = |skill| {
            let check = world.party().check_skill(game, world.surroundings(), self.0.id(cx), skill);
            let reach = look.list(reach(&game.skills[skill].action, look));
            skill_row(member.body(), skill, skill, look).detail(reach).refused(why_not(check, cx))
        };
        let model = Model::new(look.word("menu.skills"), member.skills(game).into_iter().map(row));
        let none = model.rows.is_empty().then(|| look.word("skills.none"));
        self.0.with_tabs(model, cx).lines([roster::summary(member, look)]).lines(none)
    }

    fn is_stale(&self, cx: &Context) -> bool {
        self.0.is_gone(cx)
    }

    fn layout(&self, _: &Model<Id<Skill>>, cx: &Context) -> Layout {
        Panes::new(&cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<Id<Skill>>, pen: &mut Pen, cx: &Context) {
        let Some(side) = Panes::new(&cx.look).draw(page, pen, cx) else { return };
        let (look, member) = (&cx.look, self.0.member(cx));
        let mut column = Column::new(side, look);
        let height = cx.game().theme.face_size.min(side.h / 2);
        profile::draw_heading(member, height, &mut column, pen);
        column.take(4);
        profile::draw_gauges(member, &mut column, pen);
        if let Some(row) = page.focused().filter(|_| column.lines_left() > 2) {
            column.take(6);
            column.rule(pen);
            column.take(4);
            for words in reach(&cx.game().skills[row.choice].action, look) {
                if let Some(line) = column.line() {
                    pen.left(&words, line, look.palette.text);
                }
            }
        }
    }

    fn choose(&mut self, skill: Id<Skill>, cx: &mut Context) -> Next {
        target::begin(Means::Skill(self.0.id(cx), skill), cx)
    }

    fn turn_to(&mut self, tab: usize, _: &mut Context) {
        self.0 = Subject(tab);
    }
}
