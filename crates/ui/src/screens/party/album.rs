//! The album: pictures that any play-through has unlocked, to browse by group and look at whole.

use std::collections::BTreeSet;

use yusha_data::{AlbumEntry, Dir, Id, Palette};
use yusha_gfx::Color;

use super::exhibit::{Exhibit, draw_mystery};
use crate::screens::panes::Panes;
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// The pictures that this play-through or any other has unlocked.
fn unlocked(cx: &Context) -> BTreeSet<Id<AlbumEntry>> {
    remembered(cx).chain(cx.world().story().album.iter().copied()).collect()
}

/// The pictures in the file that all play-throughs share.
fn remembered(cx: &Context) -> impl Iterator<Item = Id<AlbumEntry>> {
    cx.saves.album().iter().filter_map(|id| cx.game().album.recall(id))
}

/// The groups, in the order that they first appear.
fn groups(cx: &Context) -> Vec<&str> {
    let mut groups = Vec::new();
    for group in cx.game().album.iter().filter_map(|(_, entry)| entry.group.as_deref()) {
        if !groups.contains(&group) {
            groups.push(group);
        }
    }
    groups
}

/// The list of pictures. Its first tab holds them all, and each other a group.
#[derive(Default)]
pub struct Album {
    tab: usize,
    /// Whether the title screen is behind it, and not the map.
    on_title: bool,
    preview: Exhibit,
}

impl Album {
    pub fn on_title() -> Self {
        Self { on_title: true, ..Self::default() }
    }

    /// Whether any play-through has unlocked a picture.
    pub fn has_any(cx: &Context) -> bool {
        remembered(cx).next().is_some()
    }

    fn panes(look: &Look) -> Panes {
        Panes::with_list(look, 43)
    }

    fn entries(&self, cx: &Context) -> Vec<Id<AlbumEntry>> {
        let group = self.tab.checked_sub(1).map(|index| groups(cx)[index]);
        let entries = cx.game().album.iter();
        let entries =
            entries.filter(|(_, entry)| group.is_none() || entry.group.as_deref() == group);
        entries.map(|(id, _)| id).collect()
    }
}

impl Screen for Album {
    type Choice = Id<AlbumEntry>;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<Id<AlbumEntry>> {
        let (look, unlocked) = (&cx.look, unlocked(cx));
        let row = |id| match unlocked.contains(&id) {
            true => Row::new(&cx.game().album[id].name, id).help(&cx.game().album[id].caption),
            false => {
                Row::new(look.word("album.unknown"), id).refused(Some(look.word("album.locked")))
            }
        };
        let model = Model::new(look.word("menu.album"), self.entries(cx).into_iter().map(row));
        let found = model.rows.iter().filter(|row| row.refusal.is_none()).count();
        let progress = look.phrase("album.found", &[("count", &found), ("all", &model.rows.len())]);
        let groups = groups(cx);
        let all = (!groups.is_empty()).then(|| look.word("album.all"));
        model
            .tabs(all.into_iter().chain(groups.into_iter().map(str::to_owned)), self.tab)
            .lines([progress])
    }

    fn layout(&self, _: &Model<Id<AlbumEntry>>, cx: &Context) -> Layout {
        Self::panes(&cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<Id<AlbumEntry>>, pen: &mut Pen, cx: &Context) {
        let look = &cx.look;
        if self.on_title {
            pen.scenery(cx.game().theme.title_screen.picture);
        }
        let Some(side) = Self::panes(look).draw(page, pen, cx) else { return };
        let (caption, stage) = side.split_bottom(look.line + GAP);
        pen.center(&page.model.lines.concat(), caption.offset(0, 2), look.palette.text);
        pen.fill(stage, Color::BLACK.with_alpha(48));
        let entry = page.focused().filter(|row| row.refusal.is_none());
        match entry.and_then(|row| cx.game().album[row.choice].picture) {
            Some(art) => self.preview.draw(art, 0, stage, pen),
            None => draw_mystery(stage, pen),
        }
    }

    fn choose(&mut self, open: Id<AlbumEntry>, cx: &mut Context) -> Next {
        let (mut entries, unlocked) = (self.entries(cx), unlocked(cx));
        entries.retain(|entry| unlocked.contains(entry));
        Next::open(Viewer { entries, open, has_caption: true })
    }

    fn proceed(&mut self, _: &mut Context) -> Next {
        Next::Close
    }

    fn turn_to(&mut self, tab: usize, _: &mut Context) {
        self.tab = tab;
    }
}

/// One picture over the whole screen. The arrows turn to the others, and confirm hides the caption.
struct Viewer {
    entries: Vec<Id<AlbumEntry>>,
    open: Id<AlbumEntry>,
    has_caption: bool,
}

impl Screen for Viewer {
    type Choice = ();
    const MANNER: Manner = Manner::SCENE;

    fn model(&self, cx: &Context) -> Model<()> {
        let entry = &cx.game().album[self.open];
        Model::new(&entry.name, []).lines([entry.caption.clone()])
    }

    fn draw(&self, _: &Page<()>, pen: &mut Pen, cx: &Context) {
        let (look, entry, colors) = (&cx.look, &cx.game().album[self.open], Palette::ON_DARK);
        pen.scenery(None);
        if let Some(art) = entry.picture {
            pen.fit(look.image(art), look.screen);
        }
        if !self.has_caption {
            return;
        }
        let caption = look.font().wrap(&entry.caption, look.inside(look.desk()).w);
        let caption = caption.into_iter().filter(|line| !line.is_empty());
        let lines: Vec<_> = [(&*entry.name, colors.accent)]
            .into_iter()
            .chain(caption.map(|line| (line, colors.text)))
            .collect();
        let band = look.screen.split_bottom((lines.len() as i32 + 2) * look.line).0;
        pen.shade(band);
        for (index, (line, color)) in lines.into_iter().enumerate() {
            let x = (look.screen.w - look.width(line)) / 2;
            pen.outlined(line, x, look.line_in(band, index + 1).y, color, 1);
        }
        if self.entries.len() > 1 {
            pen.arrow_button(2 * GAP, look.screen.h / 2, Dir::Left);
            pen.arrow_button(look.screen.w - 2 * GAP, look.screen.h / 2, Dir::Right);
        }
    }

    fn proceed(&mut self, _: &mut Context) -> Next {
        self.has_caption = !self.has_caption;
        Next::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        super::leaf_through(&self.entries, &mut self.open, cx);
        Next::Stay
    }
}
