//! Yusha's native shell: window, keyboard, pads, speaker and storage.
//!
//! It knows no rule of any game. [`run`] tells a [`Play`] what is pressed and how time passes, and
//! passes on the pictures and sound cues that come out.

mod input;
mod pads;
mod saves;
mod speaker;
mod surface;
mod viewport;
mod window;

use winit::event_loop::EventLoop;
use yusha_ui::Play;

pub use saves::SaveFolder;
pub use surface::Video;

/// Why a game did not run to its end.
#[derive(Debug, thiserror::Error)]
pub enum PlayerError {
    /// No window could be opened. The game has not been touched, and can be played as text.
    #[error("no window can be opened ({0})")]
    NoDisplay(String),
    /// The window stopped working during the game.
    #[error("the window failed: {0}")]
    Window(String),
    /// The window was closed during the game, and the save that should follow failed.
    #[error("the game could not be suspended: {0}")]
    NotSuspended(std::io::Error),
}

/// Plays a game in a window until the player quits or closes it, and then suspends it.
/// Call it once, on the main thread.
pub fn run(play: &mut Play, video: Video) -> Result<(), PlayerError> {
    #[cfg(target_os = "linux")]
    check_display().map_err(|reason| PlayerError::NoDisplay(reason.into()))?;
    let events = EventLoop::new().map_err(|error| PlayerError::NoDisplay(reason(&error)))?;
    let mut app = window::App::new(play, video);
    let ended = events.run_app(&mut app).err().map(Into::into);
    let failure = app.failure.or(ended).map(|error| reason(&*error));
    if !app.has_opened {
        return failure.map_or(Ok(()), |reason| Err(PlayerError::NoDisplay(reason)));
    }
    app.suspended.unwrap_or_else(|| play.suspend()).map_err(PlayerError::NotSuspended)?;
    failure.map_or(Ok(()), |reason| Err(PlayerError::Window(reason)))
}

/// An error without the place in winit's source that it starts with.
fn reason(error: &dyn std::error::Error) -> String {
    let text = error.to_string();
    let after_place = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    after_place.map_or(text.as_str(), |(_, reason)| reason).to_owned()
}

/// Finds the usual reasons for having no window. winit would panic on the missing library.
#[cfg(target_os = "linux")]
fn check_display() -> Result<(), &'static str> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        Ok(())
    } else if !is_set("DISPLAY") {
        Err("there is no display")
    } else if xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Err("the library libxkbcommon-x11 is not installed")
    } else {
        Ok(())
    }
}
