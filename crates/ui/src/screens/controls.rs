//! Rebinding: the roles, the controls of one role, and waiting for a new one to be pressed.

use yusha_data::motion::SECOND;

use super::{Confirm, Notice, Sheet};
use crate::controls::{Bindings, Objection, Role, names};
use crate::{
    Context, Entry, GAP, Layout, Look, Manner, Model, Next, POINTER, Page, Pen, Row, Screen,
};

/// How long a new control is waited for. No key can cancel the wait, as any may be the one meant.
const PATIENCE: u32 = 5 * SECOND;

fn role_name(role: Role, look: &Look) -> String {
    look.word(&format!("controls.{}", role.word()))
}

/// The labels of a role's pad buttons, or of its keys.
fn listed(role: Role, on_pad: bool, cx: &Context) -> String {
    let labels = cx.preferences().bindings.controls(role, on_pad).filter_map(names::label);
    labels.collect::<Vec<_>>().join(" ")
}

/// A control's label, saying so if it is on a pad.
fn spelt_out(control: &str, look: &Look) -> String {
    let label = names::label(control).unwrap_or_default();
    if names::is_pad(control) { look.phrase("controls.on_pad", &[("name", &label)]) } else { label }
}

fn explain(objection: Objection, look: &Look) -> String {
    look.word(match objection {
        Objection::Last => "controls.last",
        Objection::Lifeline => "controls.lifeline",
        Objection::Full => "controls.full",
    })
}

/// Every role, with its keys and pad buttons.
pub struct Roles;

impl Screen for Roles {
    /// `None` is the row that restores them all.
    type Choice = Option<Role>;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<Option<Role>> {
        let look = &cx.look;
        let row = |role| {
            Row::new(role_name(role, look), Some(role))
                .value(listed(role, false, cx))
                .detail(look.phrase("controls.on_pad", &[("name", &listed(role, true, cx))]))
                .help(
                    look.word_if_any(&format!("controls.help.{}", role.word())).unwrap_or_default(),
                )
        };
        let restore = Row::new(look.word("controls.restore"), None);
        Model::new(look.word("settings.controls"), Role::all().map(row).chain([restore]))
            .lines(cx.unkept_settings.clone())
    }

    fn layout(&self, model: &Model<Option<Role>>, cx: &Context) -> Layout {
        Sheet::layout(model, &cx.look)
    }

    fn draw(&self, page: &Page<Option<Role>>, pen: &mut Pen, cx: &Context) {
        let (look, palette) = (&cx.look, cx.look.palette);
        let columns = |line: yusha_gfx::Rect| {
            let (name, rest) = line.split_left(line.w * 7 / 20);
            let (pad, keys) = rest.split_right(line.w / 5);
            (name, keys, pad)
        };
        let (_, keys, pad) = columns(Sheet::draw(page, pen).split_left(POINTER - GAP).1);
        pen.left(&look.word("controls.keyboard"), keys, palette.grey);
        pen.left(&look.word("controls.pad"), pad, palette.grey);
        pen.rows_with(page, |pen, row, area| {
            let Some(role) = row.choice else { return pen.row(row, area) };
            let (name, keys, pad) = columns(area);
            pen.left(&row.label, name, palette.text);
            pen.left(&row.value, keys, palette.blue);
            pen.left(&listed(role, true, cx), pad, palette.blue);
        });
    }

    fn choose(&mut self, role: Option<Role>, cx: &mut Context) -> Next {
        match role {
            Some(role) => Next::open(Bound(role)),
            None => Next::open(Confirm::new(cx.look.word("controls.really_restore"), |cx| {
                cx.prefer(|preferences| preferences.bindings = Bindings::default());
                Next::Stay
            })),
        }
    }
}

/// The controls of one role.
struct Bound(Role);

impl Screen for Bound {
    /// The control to remove. `None` adds one.
    type Choice = Option<String>;

    fn model(&self, cx: &Context) -> Model<Self::Choice> {
        let (look, bindings) = (&cx.look, &cx.preferences().bindings);
        let remove = |control: &str| {
            let label = look.phrase("controls.remove", &[("name", &spelt_out(control, look))]);
            Row::new(label, Some(control.to_owned()))
        };
        let bound = bindings.controls(self.0, false).chain(bindings.controls(self.0, true));
        let add = Row::new(look.word("controls.add"), None);
        Model::new(role_name(self.0, look), [add].into_iter().chain(bound.map(remove)))
    }

    fn choose(&mut self, control: Self::Choice, cx: &mut Context) -> Next {
        match control {
            Some(control) => rebind(cx, |bindings| bindings.remove(&control)),
            None => Next::replace(Listening { role: self.0, left: PATIENCE }),
        }
    }
}

/// Makes a change and closes the screen, or says why it cannot be made.
fn rebind(cx: &mut Context, change: impl FnOnce(&mut Bindings) -> Result<(), Objection>) -> Next {
    let mut bindings = cx.preferences().bindings.clone();
    if let Err(objection) = change(&mut bindings) {
        cx.sound("refuse");
        return Next::replace(Notice::new(explain(objection, &cx.look)));
    }
    cx.prefer(|preferences| preferences.bindings = bindings);
    cx.sound("confirm");
    Next::Close
}

/// Waits for a key or a pad button. In text mode its name is typed.
struct Listening {
    role: Role,
    left: u32,
}

impl Screen for Listening {
    type Choice = ();
    const MANNER: Manner = Manner { listens: true, ..Manner::WINDOW };

    fn model(&self, cx: &Context) -> Model<()> {
        let (look, role) = (&cx.look, role_name(self.role, &cx.look));
        let model = match cx.is_text_mode() {
            true => Model::new(look.phrase("controls.type", &[("name", &role)]), []),
            false => Model::new(look.phrase("controls.press", &[("name", &role)]), [])
                .lines([look.phrase("controls.wait", &[("count", &self.left.div_ceil(SECOND))])]),
        };
        Model { entry: Some(Entry::Name { length: 16 }), ..model }
    }

    fn enter(&mut self, typed: &str, cx: &mut Context) -> Next {
        match names::typed(typed) {
            Some(control) => rebind(cx, |bindings| bindings.add(&control, self.role)),
            None => Next::replace(Notice::new(cx.look.word("controls.unknown"))),
        }
    }

    fn tick(&mut self, _: &mut Context) -> Next {
        self.left -= 1;
        if self.left == 0 { Next::Close } else { Next::Stay }
    }
}
