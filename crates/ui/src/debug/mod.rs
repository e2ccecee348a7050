//! What an author gets while playing a folder: hot reload and the debug view.

mod menu;
mod overlay;
mod reload;

use std::sync::mpsc::Receiver;

use yusha_data::{Diagnostic, Loaded};
use yusha_gfx::{Canvas, Vision};

pub use self::menu::DebugMenu;
use crate::stack::Stack;
use crate::{Context, Next, Pen, Play};

/// The state of the debug view.
#[derive(Default)]
pub struct Debugger {
    /// Each new reading of the game's files.
    reloads: Option<Receiver<Loaded>>,
    /// The errors of the last reading, if it was unfit to run.
    mistakes: Vec<Diagnostic>,
    /// What the last reload came to, and on which tick.
    news: Option<(String, u64)>,
    /// Whether collision, events and running scripts are drawn over the map.
    shows_workings: bool,
    vision: Option<Vision>,
    is_paused: bool,
    /// Ticks that may pass although the game is paused.
    steps: u32,
}

impl Play {
    /// Turns on the debug view, and takes each game from `reloads` in place of the one being played.
    /// A play that is recorded or replayed must stay as it is, and so does neither.
    pub fn debug(&mut self, reloads: Receiver<Loaded>) {
        if !self.cx.tape.is_in_use() {
            self.cx.allow_debugging(Debugger { reloads: Some(reloads), ..Debugger::default() });
        }
    }

    /// Gives whether a key is one of the debug view's.
    pub(crate) fn debug_key(&mut self, code: &str) -> bool {
        let Some(debugger) = &mut self.cx.debugger else { return false };
        match code {
            "F5" => debugger.is_paused ^= true,
            "F6" => (debugger.is_paused, debugger.steps) = (true, debugger.steps + 1),
            "F7" => debugger.vision = next_vision(debugger.vision),
            "F8" => debugger.shows_workings ^= true,
            "F9" => self.toggle_debug_menu(),
            _ => return false,
        }
        true
    }

    pub(crate) fn toggle_debug_menu(&mut self) {
        match self.stack.depth_of::<DebugMenu>() {
            Some(depth) => self.follow(Next::Back(depth)),
            None => self.follow(Next::open(DebugMenu)),
        }
    }

    /// How many of the ticks that are due may pass.
    pub(crate) fn unpaused(&mut self, due: u32) -> u32 {
        let is_in_menu = self.stack.depth_of::<DebugMenu>().is_some();
        match &mut self.cx.debugger {
            Some(debugger) if debugger.is_paused && !is_in_menu => {
                std::mem::take(&mut debugger.steps)
            }
            _ => due,
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.cx.debugger.as_ref().is_some_and(|debugger| debugger.is_paused)
    }
}

fn next_vision(vision: Option<Vision>) -> Option<Vision> {
    Vision::ALL.get(vision.map_or(0, |vision| vision as usize + 1)).copied()
}

impl Debugger {
    fn shows_cells(&self, cx: &Context) -> bool {
        self.shows_workings && cx.world().map().settings.first_person.is_none()
    }

    /// Draws what belongs on the map, under any window.
    pub fn draw_on_map(&self, pen: &mut Pen, cx: &Context) {
        if self.shows_cells(cx) {
            overlay::draw_cells(pen, cx);
        }
    }

    /// Draws over a frame that is otherwise finished. `mouse` is a pixel of the canvas.
    pub fn draw_over(
        &self,
        canvas: &mut Canvas,
        mouse: Option<(i32, i32)>,
        stack: &Stack,
        cx: &Context,
    ) {
        let mut pen = Pen::new(canvas, &cx.look, cx.ticks, 1.0);
        if stack.depth_of::<DebugMenu>().is_none() {
            overlay::draw_status(self, &mut pen, cx);
        }
        if let Some(mouse) = mouse.filter(|_| stack.is_empty() && self.shows_cells(cx)) {
            overlay::draw_tip(mouse, &mut pen, cx);
        }
        overlay::draw_mistakes(&self.mistakes, &mut pen);
        if let Some(vision) = self.vision {
            vision.simulate(canvas);
        }
    }
}
