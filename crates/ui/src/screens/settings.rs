//! The player's settings: left and right change one, and confirm lists its values.

use yusha_data::Dir;

use super::Sheet;
use super::controls::Roles;
use crate::preferences::{STOCK, Setting};
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// The settings screen.
pub struct Settings;

fn name(setting: Setting, look: &Look) -> String {
    let word = Setting::WORDS.iter().find(|(_, known)| *known == setting).map_or("", |it| it.0);
    look.word(&format!("settings.{word}"))
}

/// A setting's values, and which of them it has.
fn values(setting: Setting, cx: &Context) -> (Vec<String>, usize) {
    let now = match setting {
        Setting::Language => cx.look.language.clone(),
        _ => cx.preferences().get(setting),
    };
    let values = setting.values(cx.game());
    let index = values.iter().position(|value| *value == now).unwrap_or(0);
    (values, index)
}

fn label(setting: Setting, value: &str, look: &Look) -> String {
    match setting {
        Setting::Language => look.game.words.name_of(value).to_owned(),
        Setting::Theme if value == STOCK && look.game.theme.others.len() < 3 => {
            let is_other = |name| look.game.theme.others.iter().any(|other| other.0 == name);
            let own = yusha_data::Theme::STOCK_SKINS.into_iter().find(|name| !is_other(*name));
            look.word(&format!("settings.{}", own.unwrap_or(STOCK)))
        }
        _ if value.parse::<u32>().is_ok() => look.phrase("settings.percent", &[("number", &value)]),
        _ => look.word(&format!("settings.{value}")),
    }
}

fn change(setting: Setting, value: &str, cx: &mut Context) {
    cx.prefer(|preferences| preferences.set(setting, value));
    let told =
        [("row", &name(setting, &cx.look) as _), ("text", &label(setting, value, &cx.look) as _)];
    cx.narrate(cx.look.phrase("text.value", &told));
}

impl Screen for Settings {
    /// `None` is the row that leads to the controls.
    type Choice = Option<Setting>;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<Self::Choice> {
        let look = &cx.look;
        let row = |word: &str, choice| {
            let help = look.word(&format!("settings.help.{word}"));
            Row::new(look.word(&format!("settings.{word}")), choice).help(help)
        };
        let settings = Setting::WORDS.map(|(word, setting)| {
            let (values, now) = values(setting, cx);
            row(word, Some(setting)).value(
                values.get(now).map_or_else(String::new, |value| label(setting, value, look)),
            )
        });
        Model::new(look.word("settings.title"), settings.into_iter().chain([row("controls", None)]))
            .lines(cx.unkept_settings.clone())
    }

    fn layout(&self, model: &Model<Self::Choice>, cx: &Context) -> Layout {
        Sheet::layout(model, &cx.look)
    }

    fn draw(&self, page: &Page<Self::Choice>, pen: &mut Pen, cx: &Context) {
        let (palette, focused) = (cx.look.palette, page.focused().map(|row| row.choice));
        Sheet::draw(page, pen);
        pen.rows_with(page, |pen, row, area| {
            let (dial, caption) = area.split_right(area.w * 9 / 20);
            pen.left(&row.label, caption, palette.text);
            let Some(setting) = row.choice else { return };
            let ((values, now), middle) = (values(setting, cx), dial.y + dial.h / 2);
            let inside = dial.inset(3 * GAP, 0);
            if let Setting::Volume(_) = setting {
                let (number, bar) = inside.split_right(cx.look.width("100%") + 2 * GAP);
                pen.gauge(bar.centered(bar.w, 6), now as i64, values.len() as i64 - 1, palette.mp);
                pen.right(&row.value, number, palette.text);
            } else {
                pen.center(&row.value, inside, palette.text);
            }
            if focused == Some(row.choice) && page.active {
                if now > 0 {
                    pen.arrow_button(dial.x + GAP, middle, Dir::Left);
                }
                if now + 1 < values.len() {
                    pen.arrow_button(dial.right() - GAP, middle, Dir::Right);
                }
            }
        });
    }

    fn choose(&mut self, setting: Self::Choice, cx: &mut Context) -> Next {
        let Some(setting) = setting else { return Next::open(Roles) };
        match values(setting, cx) {
            (values, now) if values.len() == 2 => change(setting, &values[1 - now], cx),
            _ => return Next::open(Values(setting)),
        }
        Next::Stay
    }

    fn adjust(&mut self, setting: Self::Choice, by: isize, cx: &mut Context) -> bool {
        let Some(setting) = setting else { return true };
        let (values, now) = values(setting, cx);
        if let Some(value) = values.get(now.wrapping_add_signed(by)) {
            change(setting, value, cx);
            cx.sound("cursor");
        }
        true
    }
}

/// The values of one setting.
struct Values(Setting);

impl Screen for Values {
    type Choice = String;

    fn model(&self, cx: &Context) -> Model<String> {
        let row = |value: String| Row::new(label(self.0, &value, &cx.look), value);
        Model::new(name(self.0, &cx.look), self.0.values(cx.game()).into_iter().map(row))
    }

    fn first_focus(&self, _: &Model<String>, cx: &Context) -> Option<usize> {
        Some(values(self.0, cx).1)
    }

    fn choose(&mut self, value: String, cx: &mut Context) -> Next {
        change(self.0, &value, cx);
        Next::Close
    }
}
