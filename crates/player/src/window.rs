//! The game's window, and the loop that ticks, draws and shows it.

use std::error::Error;
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Icon, Window, WindowId};
use yusha_ui::{Play, TICK};

use crate::input::Input;
use crate::speaker::Speaker;
use crate::surface::{Surface, Video};
use crate::viewport;

/// How long the picture must stay the same before frames slow to one a tick and are not shown.
const STILL: Duration = Duration::from_millis(100);

const ICON_SIDE: u32 = 64;

/// Waits for the system to be ready, then holds the open window.
pub(crate) struct App<'a> {
    play: &'a mut Play,
    video: Video,
    open: Option<Open>,
    pub(crate) failure: Option<Box<dyn Error>>,
    pub(crate) has_opened: bool,
    /// How putting the game by went, once that has been tried.
    pub(crate) suspended: Option<io::Result<()>>,
}

impl<'a> App<'a> {
    pub(crate) fn new(play: &'a mut Play, video: Video) -> Self {
        Self { play, video, open: None, failure: None, has_opened: false, suspended: None }
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: Box<dyn Error>) {
        self.failure = Some(error);
        events.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            match Open::new(events, self.play, self.video) {
                Ok(open) => (self.open, self.has_opened) = (Some(open), true),
                Err(error) => self.fail(events, error),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => {
                if let Err(error) = open.surface.show(self.play.shown(), &open.window) {
                    self.fail(events, error);
                }
            }
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => open.placed(self.play),
            // winit does not tell when Windows shuts down or logs off, but the player has turned
            // away by then. A recording's menus must not find a save that its buttons never made.
            WindowEvent::Focused(false) if self.play.recording().is_none() => {
                open.input.take(event, &open.window, self.play);
                // Closing the window tries again, and tells of a failure.
                let _ = self.play.suspend();
            }
            event => open.input.take(event, &open.window, self.play),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(open) = &mut self.open else { return };
        let now = Instant::now();
        if now >= open.next_frame {
            open.frame(self.play, now);
        }
        events.set_control_flow(ControlFlow::WaitUntil(open.next_frame));
        if self.play.has_quit() {
            events.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // After Command-Q on macOS the program ends here, and the event loop never returns.
        self.suspended = self.has_opened.then(|| self.play.suspend());
        // GL must go while the connection to the display is still there.
        self.open = None;
    }
}

struct Open {
    /// Declared before the window, so that it is dropped first.
    surface: Surface,
    window: Rc<Window>,
    speaker: Speaker,
    input: Input,
    refresh: Duration,
    last_frame: Instant,
    next_frame: Instant,
    last_change: Instant,
}

impl Open {
    fn new(
        events: &ActiveEventLoop,
        play: &mut Play,
        video: Video,
    ) -> Result<Self, Box<dyn Error>> {
        let (width, height) = play.screen_size();
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let desktop = monitor.map(|monitor| monitor.size().cast::<u32>());
        let desktop = desktop.map(|size| (size.width as usize, size.height as usize));
        let size = viewport::first_window((width as usize, height as usize), desktop);
        let icon = yusha_ui::icon(play.world().game(), ICON_SIDE as i32);
        let attributes = Window::default_attributes()
            .with_title(play.title())
            .with_window_icon(Icon::from_rgba(icon.to_rgba(), ICON_SIDE, ICON_SIDE).ok())
            .with_inner_size(PhysicalSize::new(size.0 as u32, size.1 as u32));
        let window = Rc::new(events.create_window(attributes)?);
        play.frame(Duration::ZERO);
        let mut open = Self {
            surface: Surface::new(&window, video)?,
            window,
            speaker: Speaker::open(),
            input: Input::default(),
            refresh: TICK,
            last_frame: Instant::now(),
            next_frame: Instant::now(),
            last_change: Instant::now(),
        };
        open.placed(play);
        Ok(open)
    }

    /// The window has a new size, or may be on another monitor.
    fn placed(&mut self, play: &mut Play) {
        let millihertz = self.window.current_monitor().and_then(|m| m.refresh_rate_millihertz());
        // Virtual displays report no rate, or nonsense.
        let plausible = millihertz.filter(|rate| (20_000..=500_000).contains(rate));
        self.refresh = plausible.map_or(TICK, |rate| Duration::from_secs(1000) / rate);
        play.set_refresh(self.refresh);
        self.window.request_redraw();
    }

    fn frame(&mut self, play: &mut Play, now: Instant) {
        self.input.poll(play);
        let changed = play.frame(now - self.last_frame);
        for cue in play.take_cues() {
            self.speaker.cue(cue);
        }
        if changed {
            self.last_change = now;
        }
        let moving = now - self.last_change < STILL;
        let in_step = moving && self.surface.has_vsync();
        if changed || in_step {
            self.window.request_redraw();
        }
        self.last_frame = now;
        self.next_frame = if in_step {
            // Showing the frame does the waiting. This only holds back a driver that does not.
            now + self.refresh / 2
        } else {
            let period = if moving { self.refresh } else { TICK };
            Some(self.next_frame + period).filter(|&next| next > now).unwrap_or(now + period)
        };
    }
}
