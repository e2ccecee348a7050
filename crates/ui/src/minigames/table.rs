//! The screen that a mini-game is played on: it gives the world the player's moves or buttons,
//! and the view what came of them.

use std::cell::RefCell;

use yusha_data::Button;
use yusha_gfx::{Canvas, Color, Image, Rect};
use yusha_rules::minigame::{Bout, MinigameCommand, MinigameEvent, Phase};
use yusha_rules::{Buttons, Command};

use super::card::{Card, Guide};
use super::menu::Pause;
use super::result::Outcome;
use super::stage::{COLORS, STAGE, Stage};
use super::view::{Pick, View, Voice, word};
use super::viewport::Viewport;
use crate::{Context, Entry, Layout, Manner, Model, Next, Page, Pen, Row, Screen};

/// Ticks for which the last position is left to be looked at, before the result.
const LINGER: u32 = 40;

/// A mini-game, whatever its phase.
pub struct Table<V> {
    view: V,
    /// Which bout it shows. A script may begin another of the kind as soon as this one is left.
    bout: u32,
    /// Whether its music has been started.
    has_begun: bool,
    /// Hundredths of a tick of the mini-game's own time that the view is owed.
    credit: i32,
    /// Ticks since the game ended and its animations did.
    lingered: u32,
    /// Whether confirm has been down since it closed a menu, and so must not also jump or turn.
    is_confirm_spent: bool,
    work: RefCell<Canvas>,
}

impl<V: View> Table<V> {
    pub fn new(game: &V::Game, cx: &Context) -> Self {
        let (view, bout, work) = (V::new(game), cx.bouts_left, Canvas::new(1, 1).into());
        Self { view, bout, has_begun: false, credit: 0, lingered: 0, is_confirm_spent: true, work }
    }

    fn playing(cx: &Context) -> Option<(&Bout, &V::Game)> {
        let bout = cx.world().minigame()?;
        Some((bout, V::game(&bout.board)?))
    }

    /// Lets the view act, and passes on what it has to say.
    fn with_voice<T>(
        &mut self,
        cx: &mut Context,
        act: impl FnOnce(&mut V, &V::Game, &mut Voice) -> T,
    ) -> Option<T> {
        let mut voice = Voice { look: &cx.look, sounds: Vec::new(), lines: Vec::new() };
        let done = act(&mut self.view, Self::playing(cx)?.1, &mut voice);
        let Voice { sounds, lines, .. } = voice;
        for sound in sounds {
            cx.sound(sound);
        }
        for line in lines {
            cx.narrate(line);
        }
        Some(done)
    }

    /// A view fits one board, so it is made anew when another has been set out.
    fn follow_board(&mut self, cx: &Context) {
        if cx.minigame_events.contains(&MinigameEvent::SetOut)
            && let Some((_, game)) = Self::playing(cx)
        {
            self.view = V::new(game);
        }
    }

    /// Shows what has happened and, if `percent` of a tick adds up to one, moves animations on.
    fn catch_up(&mut self, percent: i32, cx: &mut Context) {
        self.follow_board(cx);
        let (events, credit) = (std::mem::take(&mut cx.minigame_events), self.credit + percent);
        self.credit = credit % 100;
        self.with_voice(cx, |view, game, voice| {
            if credit >= 100 {
                view.animate(game, voice);
            }
            // What came before the last setting out happened on another board.
            for event in events.rsplit(|event| *event == MinigameEvent::SetOut).take(1).flatten() {
                view.hear(event, game, voice);
            }
        });
    }

    fn viewport(game: &V::Game, progress: i32, cx: &Context) -> Viewport {
        Viewport::new(&cx.look, V::area(game), V::camera(game, progress).map(|camera| camera.eye))
    }

    fn guide(cx: &Context) -> Guide {
        Self::playing(cx).map(|(bout, game)| Guide::of::<V>(bout, game, cx)).unwrap_or_default()
    }

    fn status(&self, game: &V::Game, cx: &Context) -> String {
        let stats = self.view.stats(game, cx);
        cx.look.list(stats.iter().map(|(caption, value)| cx.look.figure(caption, value)))
    }

    /// Gives an action game its buttons as they are, with no delay and no repeat.
    fn play_on(&mut self, cx: &mut Context) {
        self.is_confirm_spent &= cx.input.held(Button::Confirm);
        let counts = |&button: &Button| match button {
            Button::Cancel => false,
            Button::Confirm if self.is_confirm_spent => false,
            _ => cx.input.held(button),
        };
        let buttons = Buttons::ALL.iter().filter(counts).collect();
        let _ = cx.apply(Command::Tick(buttons));
    }

    fn paint(
        &self,
        canvas: &mut Canvas,
        viewport: &Viewport,
        page: &Page<Pick>,
        progress: i32,
        cx: &Context,
    ) {
        let Some((bout, game)) = Self::playing(cx) else { return };
        let backdrop = cx.game().minigames[bout.level].backdrop.map(|art| cx.look.image(art));
        let is_live = page.active && bout.phase == Phase::Playing;
        let mut stage = Stage {
            canvas,
            look: &cx.look,
            origin: viewport.origin,
            backdrop,
            cursor: (is_live && !bout.is_thinking()).then_some(page.focus),
            progress,
            has_numbers: viewport.status.is_none() && bout.phase != Phase::Card,
            ticks: cx.ticks,
        };
        let whole = stage.canvas.bounds();
        if !V::HAS_SCENERY || whole != STAGE {
            lay_table(stage.art(V::TABLE), backdrop.filter(|_| !V::HAS_SCENERY), stage.canvas);
        }
        if V::HAS_SCENERY {
            stage.clipped(STAGE, |stage| self.view.draw(game, stage, cx));
            if whole != STAGE {
                stage.frame(STAGE);
            }
        } else if bout.phase != Phase::Card {
            self.view.draw(game, &mut stage, cx);
        }
    }
}

/// How far through its last step an action game is to be shown, in percent.
fn progress(bout: &Bout, between: f32) -> i32 {
    if bout.takes_ticks() { bout.progress((between * 100.0) as i32) } else { 100 }
}

/// Covers a canvas with the author's picture, or else with the table.
fn lay_table(table: &Image, picture: Option<&Image>, canvas: &mut Canvas) {
    let whole = canvas.bounds();
    canvas.draw_tiled(table, whole, 0, 0);
    if let Some(picture) = picture {
        canvas.draw_scaled(picture, whole.covered_by(picture.width(), picture.height()));
    }
}

impl<V: View> Screen for Table<V> {
    type Choice = Pick;
    const MANNER: Manner =
        Manner { clicks: false, aside: V::ASIDE, grip: V::GRIP, ..Manner::SCENE };

    fn model(&self, cx: &Context) -> Model<Pick> {
        let Some((bout, game)) = Self::playing(cx) else { return Model::busy() };
        let (look, is_playing) = (&cx.look, bout.phase == Phase::Playing);
        let busy = !is_playing || bout.is_action() || bout.is_thinking() || self.view.is_busy();
        let model = if bout.is_action() || !self.has_begun {
            Model::new("", [])
        } else if cx.is_text_mode() {
            let mut rows = self.view.choices(game, look);
            let entry = rows.is_empty().then_some(Entry::Move);
            rows.push(Row::new(word(look, "pause"), Pick::Pause));
            let board = self.view.describe(game, look);
            Model { entry, ..Model::new("", rows).lines(board).lines([self.status(game, cx)]) }
        } else {
            let rows = self.view.cells(game, look).into_iter().map(|(row, _)| row);
            Model::new("", rows).lines([self.status(game, cx)])
        };
        let cancellable = is_playing && (!cx.is_text_mode() || model.entry.is_some());
        Model { busy: busy || !self.has_begun, cancellable, ..model }
    }

    fn prepare(&mut self, cx: &Context) {
        self.follow_board(cx);
    }

    fn first_focus(&self, _: &Model<Pick>, cx: &Context) -> Option<usize> {
        Self::playing(cx).map(|(_, game)| V::home(game))
    }

    fn is_stale(&self, cx: &Context) -> bool {
        self.bout != cx.bouts_left || Self::playing(cx).is_none()
    }

    fn layout(&self, _: &Model<Pick>, cx: &Context) -> Layout {
        let places = Self::playing(cx).map(|(_, game)| {
            let viewport = Self::viewport(game, 100, cx);
            let cells = self.view.cells(game, &cx.look);
            cells.into_iter().map(|(_, place)| viewport.place(place)).collect()
        });
        Layout::Places(places.unwrap_or_default())
    }

    fn draw(&self, page: &Page<Pick>, pen: &mut Pen, cx: &Context) {
        let Some((bout, game)) = Self::playing(cx) else { return };
        let progress = if page.active { progress(bout, pen.between) } else { 100 };
        let viewport = Self::viewport(game, progress, cx);
        if viewport.is_direct() {
            return self.paint(pen.canvas, &viewport, page, progress, cx);
        }
        let (work, (w, h)) = (&mut *self.work.borrow_mut(), viewport.size);
        if work.bounds() != Rect::new(0, 0, w, h) {
            *work = Canvas::new(w, h);
        }
        self.paint(work, &viewport, page, progress, cx);
        if let Some(line) = viewport.status {
            pen.canvas.clear(COLORS.shadow.mix(Color::BLACK, 100));
            if bout.phase != Phase::Card {
                pen.center(&self.status(game, cx), line, COLORS.text);
            }
        }
        viewport.show(work, pen.canvas);
    }

    fn corner(&self, between: f32, cx: &Context) -> Option<(i32, i32)> {
        let (bout, game) = Self::playing(cx)?;
        let progress = progress(bout, between);
        Some(Self::viewport(game, progress, cx).corner(V::camera(game, progress)?.corner))
    }

    fn choose(&mut self, pick: Pick, cx: &mut Context) -> Next {
        if pick == Pick::Pause {
            return self.cancel(cx);
        }
        let is_time = Self::playing(cx).is_some_and(|(bout, _)| bout.phase == Phase::Playing);
        if is_time
            && let Some(Some(it)) = self.with_voice(cx, |view, _, voice| view.pick(pick, voice))
        {
            let _ = cx.answer(Command::Minigame(MinigameCommand::Move(it)));
            self.catch_up(0, cx);
        }
        Next::Stay
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        cx.sound("cancel");
        Next::open(Pause::new(Self::guide))
    }

    fn enter(&mut self, typed: &str, cx: &mut Context) -> Next {
        match Self::playing(cx).and_then(|(_, game)| V::understand(typed, game)) {
            Some(it) => self.choose(Pick::Move(it), cx),
            None => {
                cx.narrate(cx.look.phrase("text.not_understood", &[("typed", &typed)]));
                Next::Stay
            }
        }
    }

    fn steer(&mut self, focus: usize, cx: &mut Context) -> Option<usize> {
        let (cursor, pick) = self.view.steer(focus, Self::playing(cx)?.1, &cx.input);
        if let Some(pick) = pick {
            let _ = self.choose(pick, cx);
        } else if cursor != focus {
            cx.sound("cursor");
        }
        Some(cursor)
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        let Some((bout, _)) = Self::playing(cx) else { return Next::Stay };
        let (phase, pace, music) = (bout.phase, bout.pace(), cx.game().minigames[bout.level].music);
        let (takes_ticks, is_thinking) = (bout.takes_ticks(), bout.is_thinking());
        let is_new = !std::mem::replace(&mut self.has_begun, true);
        if is_new || phase == Phase::Card {
            cx.speaker.music(music);
        }
        if takes_ticks && is_new {
            // It was saved in mid-flight, and the player's hands are not on the keys yet.
            return Next::open(Pause::new(Self::guide));
        } else if takes_ticks {
            self.play_on(cx);
        } else if is_thinking && !self.view.is_busy() {
            let _ = cx.apply(Command::Tick(Buttons::NONE));
        }
        self.catch_up(pace.percent(), cx);
        let is_over = matches!(phase, Phase::Over(_)) && !self.view.is_busy();
        self.lingered = if is_over { self.lingered + 1 } else { 0 };
        match (phase, Self::playing(cx)) {
            (Phase::Card, _) => Next::open(Card::new(Self::guide, cx)),
            (Phase::Over(tally), Some((_, game))) if self.lingered > LINGER => {
                let board =
                    if cx.is_text_mode() { self.view.describe(game, &cx.look) } else { vec![] };
                let (headline, summary) =
                    (V::headline(game), V::summary(game, tally.score, &cx.look));
                for line in board {
                    cx.narrate(line);
                }
                Next::open(Outcome::new(tally.verdict, headline, summary, cx))
            }
            _ => Next::Stay,
        }
    }

    fn tick_beneath(&mut self, cx: &mut Context) {
        self.is_confirm_spent = true;
        self.catch_up(0, cx);
    }
}
