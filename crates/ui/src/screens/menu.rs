//! The field menu: the game's entries, with the party, the gold and the time at a glance.

use yusha_data::MenuEntry;
use yusha_data::field::Privilege;
use yusha_gfx::Rect;
use yusha_rules::Command;
use yusha_rules::party::MemberId;

use super::chart::Chart;
use super::leaving::Quitting;
use super::panes::dim;
use super::party::{Album, Bestiary, Equipment, Items, Order, Skills, Status, Subject};
use super::roster::{self, Roster};
use super::{Log, Settings, Slots};
use crate::hud::place_name;
use crate::look::clock;
use crate::{Context, ICON, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// The menu.
pub struct Menu {
    /// Whether a script opened it, and waits for it to close.
    for_script: bool,
}

impl Menu {
    pub fn for_player() -> Self {
        Self { for_script: false }
    }

    pub fn for_script() -> Self {
        Self { for_script: true }
    }
}

/// The menu's four windows.
struct Windows {
    entries: Rect,
    purse: Rect,
    place: Rect,
    /// The room for the party's, which is as tall as the party needs.
    party: Rect,
}

impl Windows {
    fn fit(model: &Model<MenuEntry>, look: &Look) -> Self {
        let desk = look.workspace();
        let width = look.window_width(look.rows_width(&model.rows).max(5 * look.line));
        let (left, right) = desk.split_left(width.min(desk.w / 2));
        let (purse, above) = left.split_bottom(look.window_height(2));
        let lines = model.rows.len().min(look.inside(above).h.max(0) as usize / look.line as usize);
        let (place, party) = right.split_left(2).1.split_bottom(look.window_height(1));
        Self {
            entries: Rect { h: look.window_height(lines), ..above },
            purse,
            place,
            party: Rect { h: party.h - 2, ..party },
        }
    }
}

fn row(entry: &MenuEntry, cx: &Context) -> Row<MenuEntry> {
    let key = match entry {
        MenuEntry::Script { name, script, .. } => {
            let name = cx.look.game.gloss_whole(name);
            return Row::new(name, entry.clone()).refused(cx.refusal(&Command::Run(*script)));
        }
        MenuEntry::Items => "menu.items",
        MenuEntry::Skills => "menu.skills",
        MenuEntry::Equipment => "menu.equipment",
        MenuEntry::Status => "menu.status",
        MenuEntry::Order => "menu.order",
        MenuEntry::Map => "dungeon.map",
        MenuEntry::Bestiary => "menu.bestiary",
        MenuEntry::Album => "menu.album",
        MenuEntry::Save => "menu.save",
        MenuEntry::Log => "menu.log",
        MenuEntry::Settings => "settings.title",
        MenuEntry::Quit => "menu.quit",
    };
    let refusal = match (entry, cx.world().party().order().len()) {
        (MenuEntry::Save, _) if !cx.world().allows(Privilege::Saving) => Some("menu.cannot_save"),
        (MenuEntry::Skills | MenuEntry::Equipment | MenuEntry::Status, 0) => Some("menu.nobody"),
        (MenuEntry::Order, _) if !cx.world().allows(Privilege::Order) => Some("refusal.not_here"),
        (MenuEntry::Order, 0 | 1) => Some("order.alone"),
        _ => None,
    };
    Row::new(cx.look.word(key), entry.clone()).refused(refusal.map(|why| cx.look.word(why)))
}

impl Screen for Menu {
    type Choice = MenuEntry;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<MenuEntry> {
        let (look, world) = (&cx.look, cx.world());
        let purse = look.phrase(
            "menu.purse",
            &[("gold", &look.gold(world.party().gold())), ("time", &clock(cx.play_ticks))],
        );
        let heroes = world.party().marching().map(|(_, member)| roster::summary(member, look));
        Model::new(look.word("menu.title"), world.menu().map(|entry| row(entry, cx)))
            .lines(heroes.chain([purse]))
    }

    /// An item, a skill or an entry may have set a script going, or sent the party elsewhere.
    fn is_stale(&self, cx: &Context) -> bool {
        !self.for_script && !cx.world().can_open_menu()
    }

    fn layout(&self, model: &Model<MenuEntry>, cx: &Context) -> Layout {
        Layout::list(&cx.look, cx.look.inside(Windows::fit(model, &cx.look).entries))
    }

    fn draw(&self, page: &Page<MenuEntry>, pen: &mut Pen, cx: &Context) {
        let (look, windows) = (&cx.look, Windows::fit(page.model, &cx.look));
        dim(pen.canvas.bounds(), pen);
        pen.window(windows.entries);
        pen.rows(page);
        let purse = pen.window(windows.purse);
        for (index, (icon, text)) in
            [("coin", look.gold(cx.world().party().gold())), ("clock", clock(cx.play_ticks))]
                .iter()
                .enumerate()
        {
            let line = look.line_in(purse, index);
            let icon = look.icon(icon).filter(|_| ICON + look.width(text) < line.w);
            if let Some(icon) = icon {
                pen.icon(icon, line.x, line.y);
            }
            pen.right(text, line, look.palette.text);
        }
        let place = pen.window(windows.place);
        match page.focused().and_then(|row| row.refusal.as_ref()) {
            Some(why) => pen.left(why, place, look.palette.red),
            None => pen.left(&place_name(cx), place, look.palette.text),
        }
        Roster::within(windows.party, cx).draw(pen, cx);
    }

    fn choose(&mut self, entry: MenuEntry, cx: &mut Context) -> Next {
        match entry {
            MenuEntry::Items => Next::open(Items::new(cx)),
            MenuEntry::Skills => Whose::ask(|hero| Next::open(Skills(hero)), cx),
            MenuEntry::Equipment => Whose::ask(|hero| Next::open(Equipment(hero)), cx),
            MenuEntry::Status => Whose::ask(|hero| Next::open(Status(hero)), cx),
            MenuEntry::Order => Next::open(Order::default()),
            MenuEntry::Map => Next::open(Chart::new(cx)),
            MenuEntry::Bestiary => Next::open(Bestiary::default()),
            MenuEntry::Album => Next::open(Album::default()),
            MenuEntry::Save => Next::open(Slots::for_saving(cx)),
            MenuEntry::Log => Next::open(Log::new(cx)),
            MenuEntry::Settings => Next::open(Settings),
            MenuEntry::Quit => Next::open(Quitting),
            MenuEntry::Script { script, .. } => {
                cx.apply(Command::Run(script)).map_or(Next::Stay, |()| Next::CloseAll)
            }
        }
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        if self.for_script { cx.answer(Command::Next) } else { Next::Close }
    }
}

/// Asks whose page to open, with the cursor on the menu's own cards.
struct Whose(fn(Subject) -> Next);

impl Whose {
    fn ask(open: fn(Subject) -> Next, cx: &Context) -> Next {
        match cx.world().party().order() {
            [_] => open(Subject(0)),
            _ => Next::open(Self(open)),
        }
    }

    fn roster(cx: &Context) -> Roster {
        Roster::within(Windows::fit(&Menu::for_player().model(cx), &cx.look).party, cx)
    }
}

impl Screen for Whose {
    type Choice = MemberId;
    const MANNER: Manner = Manner { unrolls: false, ..Manner::WINDOW };

    fn model(&self, cx: &Context) -> Model<MemberId> {
        Model::new(cx.look.word("menu.whose"), roster::rows(cx))
    }

    fn layout(&self, _: &Model<MemberId>, cx: &Context) -> Layout {
        Self::roster(cx).layout
    }

    fn draw(&self, page: &Page<MemberId>, pen: &mut Pen, cx: &Context) {
        Self::roster(cx).draw_rows(page, pen, cx);
    }

    fn choose(&mut self, member: MemberId, cx: &mut Context) -> Next {
        let place = cx.world().party().order().iter().position(|&other| other == member);
        self.0(Subject(place.unwrap_or(0))).after_closing(1)
    }
}
