//! Giving orders: a hero's commands, and the lists of skills and items.

use yusha_data::Id;
use yusha_data::party::{Gauge, Skill, SkillType};
use yusha_gfx::Rect;
use yusha_rules::battle::{Act, Battle, BattleCommand, FighterId, Order, Tactic};
use yusha_rules::{Command, Prompt};

use super::actor::Actor;
use super::cards::gauges;
use super::scene::Scene;
use super::targets::Targets;
use super::{Shared, strip};
use crate::screens::party::{gauge_name, item_row, skill_row};
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// Lines of skills or items that show at once.
const LIST_LINES: usize = 5;
/// Windows that follow each other too closely to unroll.
pub const AT_ONCE: Manner = Manner { unrolls: false, ..Manner::WINDOW };

/// The battle and the hero whose order it wants.
pub fn asked(cx: &Context) -> Option<(&Battle, FighterId)> {
    let Prompt::Battle(battle) = cx.world().prompt() else { return None };
    Some((battle, battle.asked()?))
}

/// Opens the commands of the hero who is asked.
pub fn open(shared: &Shared, cx: &Context) -> Next {
    let Some((battle, hero)) = asked(cx) else { return Next::Stay };
    let mut scene = shared.borrow_mut();
    scene.log.clear();
    (scene.forward, scene.order) = (Some(hero), battle.turn_order(cx.world().view()).to_vec());
    let is_first = battle.orders().next().is_none();
    let situation = situation(&scene, hero, is_first, &cx.look);
    Next::open(Commands { scene: shared.clone(), hero, is_first, situation })
}

/// Gives a command, closes `depth` screens and opens the next hero's commands, if any are wanted.
pub fn give(command: BattleCommand, depth: usize, shared: &Shared, cx: &mut Context) -> Next {
    if cx.apply(Command::Battle(command)).is_err() {
        return Next::Stay;
    }
    shared.borrow_mut().forward = None;
    open(shared, cx).after_closing(depth)
}

/// Goes on from the choice of a skill or an item: to its target, unless there is no choice.
fn aim(act: Act, depth: usize, shared: &Shared, cx: &mut Context) -> Next {
    let Some((battle, hero)) = asked(cx) else { return Next::Stay };
    let aim = act.action(cx.game()).target;
    let choices = battle.choices(hero, aim);
    let reaches_all = |first| battle.reach(hero, aim, first) == choices;
    let target = match choices.first() {
        _ if !aim.is_chosen() => None,
        Some(first) if reaches_all(first) => Some(first),
        _ => return Next::open(Targets::new(shared.clone(), act, depth + 1)),
    };
    give(BattleCommand::Order(Order { act, target }), depth, shared, cx)
}

/// A fighter's gauges, states and buffs, in words.
pub fn condition(actor: &Actor, look: &Look) -> String {
    let gauge = |&gauge: &Gauge| {
        let (value, most) = actor.gauge(gauge);
        look.phrase(
            "battle.gauge",
            &[("gauge", &gauge_name(gauge, look)), ("value", &value), ("most", &most)],
        )
    };
    let mut parts: Vec<_> = gauges(look).iter().filter(|_| actor.is_hero()).map(gauge).collect();
    if !actor.is_hero() && look.game.battle.shows_enemy_hp {
        let percent = actor.vitals.hp_percent();
        parts.push(look.phrase(
            "battle.share",
            &[("gauge", &gauge_name(Gauge::Hp, look)), ("percent", &percent)],
        ));
    }
    parts.extend(actor.conditions(look));
    look.list(parts)
}

fn status(actor: &Actor, look: &Look) -> String {
    match condition(actor, look) {
        condition if condition.is_empty() => actor.name.clone(),
        condition => {
            look.phrase("battle.status", &[("name", &actor.name), ("condition", &condition)])
        }
    }
}

/// What the cards, the enemies and the strip show, in words. Later heroes need only their own.
fn situation(scene: &Scene, asked: FighterId, is_first: bool, look: &Look) -> Vec<String> {
    let heroes = scene.heroes().filter(|&(id, _)| is_first || id == asked);
    let mut lines: Vec<_> = heroes.map(|(_, hero)| status(hero, look)).collect();
    if is_first {
        let list = |key, names: Vec<String>| look.phrase(key, &[("names", &look.list(names))]);
        lines.push(list(
            "battle.enemies",
            scene.enemies().map(|enemy| status(enemy, look)).collect(),
        ));
        lines.push(list(
            "battle.order",
            strip::waiting(scene).map(|(_, actor)| actor.name.clone()).collect(),
        ));
    }
    lines
}

/// What the first window offers.
#[derive(Clone, Copy)]
enum Choice {
    Act(Act),
    List(Listed),
    Command(BattleCommand),
}

/// What a list holds.
#[derive(Clone, Copy)]
enum Listed {
    Skills(Option<Id<SkillType>>),
    Items,
}

impl Listed {
    fn acts(self, battle: &Battle, hero: FighterId, cx: &Context) -> Vec<Act> {
        let (game, view) = (cx.game(), cx.world().view());
        match self {
            Self::Skills(kind) => {
                let skills = battle.skills(view, hero).into_iter();
                skills
                    .filter(|&skill| game.skills[skill].skill_type == kind)
                    .map(Act::Skill)
                    .collect()
            }
            Self::Items => {
                let items = view.party.bag().kinds().map(Act::Item);
                items.filter(|item| item.action(game).in_battle).collect()
            }
        }
    }

    fn name(self, look: &Look) -> String {
        match self {
            Self::Skills(Some(kind)) => look.game.skill_types[kind].name.clone(),
            Self::Skills(None) => look.word("battle.skills"),
            Self::Items => look.word("battle.items"),
        }
    }
}

/// What a hero can do. Cancel takes back the order of the hero before.
struct Commands {
    scene: Shared,
    hero: FighterId,
    /// Whether no order has been given yet this round.
    is_first: bool,
    situation: Vec<String>,
}

impl Commands {
    fn rows(&self, battle: &Battle, cx: &Context) -> Vec<Row<Choice>> {
        let (look, game, view) = (&cx.look, cx.game(), cx.world().view());
        let act = |skill: Id<Skill>, icon| {
            let (act, refusal) =
                (Act::Skill(skill), battle.check_act(view, self.hero, Act::Skill(skill)).err());
            let row = Row::new(act.name(game), Choice::Act(act))
                .icon(game.skills[skill].icon.or(look.icon(icon)));
            row.refused(refusal.map(|reason| cx.reason(reason.into())))
        };
        let list = |listed: Listed, icon, lack| {
            let is_empty = listed.acts(battle, self.hero, cx).is_empty();
            Row::new(listed.name(look), Choice::List(listed))
                .icon(icon)
                .refused(is_empty.then(|| look.word(lack)))
        };
        let command = |command, key, icon| {
            Row::new(look.word(key), Choice::Command(command))
                .icon(look.icon(icon))
                .refused(cx.refusal(&Command::Battle(command)))
        };
        let mut kinds: Vec<_> = battle
            .skills(view, self.hero)
            .into_iter()
            .map(|skill| game.skills[skill].skill_type)
            .collect();
        kinds.extend(kinds.is_empty().then_some(None));
        kinds.sort_unstable();
        kinds.dedup();

        let mut rows = vec![act(battle.fighter(self.hero).body().attack_skill(), "sword")];
        for kind in kinds {
            let icon = kind.and_then(|kind| game.skill_types[kind].icon).or(look.icon("star"));
            rows.push(list(Listed::Skills(kind), icon, "battle.no_skills"));
        }
        rows.extend([
            list(Listed::Items, look.icon("potion"), "battle.no_items"),
            act(Skill::GUARD, "shield"),
            command(BattleCommand::Repeat, "battle.repeat", "repeat"),
            command(BattleCommand::Auto(Tactic::Auto), "battle.auto", "auto"),
            command(BattleCommand::Flee, "battle.flee", "wing"),
        ]);
        if self.columns(&rows, look) < 4 {
            rows.iter_mut().for_each(|row| row.icon = None);
        }
        rows
    }

    fn columns<C>(&self, rows: &[Row<C>], look: &Look) -> usize {
        let room = look.inside(self.scene.borrow().plan.banner).w;
        (room / (look.rows_width(rows) - GAP).max(1)).clamp(1, 4) as usize
    }

    /// The window and its columns. On a low screen it scrolls, so as not to hide the enemies.
    fn window<C>(&self, rows: &[Row<C>], look: &Look) -> (Rect, usize) {
        let (plan, columns) = (&self.scene.borrow().plan, self.columns(rows, look));
        let most = if plan.strip.is_some() { 4 } else { 2 };
        (plan.banner_of(rows.len().div_ceil(columns).min(most), look), columns)
    }
}

impl Screen for Commands {
    type Choice = Choice;
    const MANNER: Manner = AT_ONCE;

    fn model(&self, cx: &Context) -> Model<Choice> {
        let rows = asked(cx).map(|(battle, _)| self.rows(battle, cx)).unwrap_or_default();
        let title =
            cx.look.phrase("battle.turn", &[("name", &self.scene.borrow().name(self.hero))]);
        Model::new(title, rows).lines(self.situation.clone()).cancellable(!self.is_first)
    }

    fn is_stale(&self, cx: &Context) -> bool {
        asked(cx).is_none_or(|(_, hero)| hero != self.hero)
    }

    fn layout(&self, model: &Model<Choice>, cx: &Context) -> Layout {
        let (window, columns) = self.window(&model.rows, &cx.look);
        Layout::columns(&cx.look, cx.look.inside(window), columns)
    }

    fn draw(&self, page: &Page<Choice>, pen: &mut Pen, _cx: &Context) {
        if !page.active {
            return;
        }
        let window = self.window(&page.model.rows, pen.look).0;
        pen.window(window);
        pen.rows_with(page, |pen, row, area| pen.row(row, Rect { w: area.w + GAP, ..area }));
        if page.refused {
            let note = Rect { y: window.bottom(), h: pen.look.window_height(1), ..window };
            let inside = pen.window(note);
            pen.help(page, inside);
        }
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Next {
        match choice {
            Choice::Act(act) => aim(act, 1, &self.scene, cx),
            Choice::List(listed) => Next::open(List { scene: self.scene.clone(), listed }),
            Choice::Command(command) => {
                // In a terminal nothing could break in, so there it lasts one round.
                let goes_on = matches!(command, BattleCommand::Auto(_)) && !cx.is_text_mode();
                self.scene.borrow_mut().is_auto = goes_on;
                give(command, 1, &self.scene, cx)
            }
        }
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        give(BattleCommand::Undo, 1, &self.scene, cx)
    }
}

/// A hero's skills of one type, or the bag.
struct List {
    scene: Shared,
    listed: Listed,
}

impl List {
    fn row(act: Act, battle: &Battle, hero: FighterId, cx: &Context) -> Row<Act> {
        let (look, game, view) = (&cx.look, cx.game(), cx.world().view());
        let row = match act {
            Act::Item(id) => {
                let row = item_row(id, act, look).value(look.count(battle.unclaimed(view, id)));
                row.help(&game.items[id].description)
            }
            Act::Skill(id) => skill_row(battle.fighter(hero).body(), id, act, look),
        };
        row.refused(battle.check_act(view, hero, act).err().map(|reason| cx.reason(reason.into())))
    }

    /// The window, and the places of the rows and the help in it.
    fn places(&self, rows: &[Row<Act>], look: &Look) -> (Rect, Layout, Rect) {
        let plan = &self.scene.borrow().plan;
        let columns =
            (look.inside(plan.banner).w / look.rows_width(rows).max(1)).clamp(1, 2) as usize;
        let texts = rows.iter().flat_map(|row| [Some(&row.help), row.refusal.as_ref()]).flatten();
        let widest = texts.map(|text| look.width(text)).max().unwrap_or(0);
        let help_lines = if widest > look.inside(plan.banner).w { 2 } else { 1 };
        let mut window =
            plan.banner_of(rows.len().div_ceil(columns).min(LIST_LINES) + help_lines, look);
        window.h += 2 * GAP;
        let help_lines = (help_lines as i32).min(look.inside(window).h / look.line - 1);
        let (help, list) = look.inside(window).split_bottom(help_lines * look.line);
        (window, Layout::columns(look, Rect { h: list.h - 2 * GAP, ..list }, columns), help)
    }
}

impl Screen for List {
    type Choice = Act;
    const MANNER: Manner = AT_ONCE;

    fn model(&self, cx: &Context) -> Model<Act> {
        let rows = asked(cx).into_iter().flat_map(|(battle, hero)| {
            self.listed
                .acts(battle, hero, cx)
                .into_iter()
                .map(move |act| Self::row(act, battle, hero, cx))
        });
        Model::new(self.listed.name(&cx.look), rows)
    }

    fn first_focus(&self, model: &Model<Act>, cx: &Context) -> Option<usize> {
        let last = self.scene.borrow().last_acts.get(&asked(cx)?.1).copied();
        model.rows.iter().position(|row| Some(row.choice) == last).or(Some(0))
    }

    fn layout(&self, model: &Model<Act>, cx: &Context) -> Layout {
        self.places(&model.rows, &cx.look).1
    }

    fn draw(&self, page: &Page<Act>, pen: &mut Pen, _cx: &Context) {
        if page.active {
            let (window, _, help) = self.places(&page.model.rows, pen.look);
            pen.window(window);
            pen.divider(help.offset(0, -2));
            pen.rows(page);
            pen.help(page, help);
        }
    }

    fn choose(&mut self, act: Act, cx: &mut Context) -> Next {
        self.scene.borrow_mut().last_acts.extend(asked(cx).map(|(_, hero)| (hero, act)));
        aim(act, 2, &self.scene, cx)
    }
}
