//! How the screen is shared out: the turn order, the banner, the arena and the party's cards.

use yusha_data::battle::View;
use yusha_gfx::Rect;

use super::cards::gauges;
use crate::{Look, MARGIN};

/// The screen that the stock art is drawn for.
const STOCK_SCREEN: (i32, i32) = (320, 240);
/// The side of one fighter's picture in the turn order.
pub const CHIP: i32 = 20;
/// From a card's edge to its content.
pub const CARD_PADDING: i32 = 6;
/// Below this height of the interface, every line counts.
const LOW_SCREEN: i32 = 200;

/// Places on the screen, in the interface's pixels unless they say otherwise.
pub struct Plan {
    pub view: View,
    /// The interface's scale.
    pub scale: i32,
    /// Screen pixels to one pixel of stock art.
    pub zoom: i32,
    /// The turn order, if there is room for it.
    pub strip: Option<Rect>,
    /// The window for messages and commands.
    pub banner: Rect,
    /// All the cards together.
    pub panel: Rect,
    /// A card for each hero.
    pub cards: Vec<Rect>,
    /// Lines of text on a card. Those of fewer than three share one window.
    pub card_lines: i32,
    /// Where fighters stand, in the screen's pixels. The nearest have their feet at its bottom.
    pub arena: Rect,
}

impl Plan {
    pub fn new(heroes: usize, look: &Look) -> Self {
        let (settings, em) = (&look.game.settings, look.font().height());
        let (width, height) = (settings.screen_width, settings.screen_height);
        let whole = look.desk();
        let desk = whole.centered(whole.w.min(36 * em), whole.h);
        let is_low = look.screen.h < LOW_SCREEN * em / 12;
        let has_strip = look.screen.h >= LOW_SCREEN + 8 * (em - 12);
        let strip = has_strip.then_some(Rect { y: MARGIN / 2, h: CHIP, ..desk });
        let banner_lines = if look.screen.h >= 25 * em { 3 } else { 2 };
        let banner = Rect {
            y: strip.map_or(desk.y, |strip| strip.bottom() + 2),
            h: look.window_height(banner_lines),
            ..desk
        };
        let (panel, cards, card_lines) = deal_cards(heroes.max(1) as i32, is_low, look);
        let view = look.game.battle.view;
        // In front view the heroes look out over the tops of their cards.
        let heads = if view == View::Front && card_lines == 3 { 15 } else { 6 };
        let (top, floor) = (banner.y + look.window_height(1), panel.y - heads);
        // On a tall screen the floor stays in the backdrop's foreground, and not at its very edge.
        let floor = floor.min(look.screen.h * 3 / 4);
        let scale = look.scale;
        Self {
            view,
            scale,
            zoom: ((2 * width / STOCK_SCREEN.0).min(2 * height / STOCK_SCREEN.1).max(1) + 1) / 2,
            strip,
            banner,
            panel,
            cards,
            card_lines,
            arena: Rect::new(
                whole.x * scale,
                top * scale,
                whole.w * scale,
                (floor - top).max(8) * scale,
            ),
        }
    }

    /// An area of the interface in the screen's pixels.
    pub fn real(&self, area: Rect) -> Rect {
        area.scaled(self.scale)
    }

    /// The least area of the interface that holds some pixels of the screen.
    pub fn of_real(&self, area: Rect) -> Rect {
        let (x, y) = (area.x.div_euclid(self.scale), area.y.div_euclid(self.scale));
        Rect::new(x, y, area.w / self.scale + 1, area.h / self.scale + 1)
    }

    /// The banner, grown downward to hold some lines, as far as the cards allow.
    pub fn banner_of(&self, lines: usize, look: &Look) -> Rect {
        let room = (self.panel.y - self.banner.y - look.window_height(0)) / look.line;
        Rect { h: look.window_height(lines.min(room.max(2) as usize)), ..self.banner }
    }
}

/// The panel, the cards in it and the lines on each: as much of each hero as there is room for.
fn deal_cards(heroes: i32, is_low: bool, look: &Look) -> (Rect, Vec<Rect>, i32) {
    let (desk, em) = (look.desk(), look.font().height());
    let rows = (heroes - 1) / (desk.w / (6 * em)).max(1) + 1;
    let columns = (heroes - 1) / rows + 1;
    let lines = match rows {
        1 if !is_low => 3,
        _ if rows * 2 * look.line <= look.screen.h / 4 => 2,
        _ => 1,
    };
    let (frame, height) = match lines {
        3 => (0, look.line + gauges(look).len() as i32 * (look.line + 1) + 2 * CARD_PADDING),
        _ => (CARD_PADDING - 1, lines * look.line + lines),
    };
    let width = ((desk.w - 2 * frame) / columns).min(10 * em);
    let (w, h) = (columns * width + 2 * frame, rows * height + 2 * frame);
    let panel = Rect { y: desk.bottom() - h, ..desk.centered(w, h) };
    let card = |index| {
        let (x, y) = (index % columns * width, index / columns * height);
        Rect::new(panel.x + frame + x, panel.y + frame + y, width, height)
    };
    (panel, (0..heroes).map(card).collect(), lines)
}
