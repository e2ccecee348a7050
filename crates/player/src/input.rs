//! Passes the window's keys, mouse and touches, and the pads, on to the game.

use winit::dpi::PhysicalPosition;
use winit::event::{self, KeyEvent, MouseScrollDelta, Touch, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, Window};
use yusha_ui::{MouseButton, Play, TouchPhase};

use crate::pads::Pads;
use crate::viewport::Viewport;

/// Pixels of a touchpad's scrolling that count as one notch of a wheel.
const NOTCH: f64 = 40.0;
/// Frames before the pads are looked for, which would otherwise hold up the first picture.
const FRAMES_BEFORE_PADS: u32 = 3;

#[derive(Default)]
pub(crate) struct Input {
    modifiers: ModifiersState,
    is_unfocused: bool,
    frames: u32,
    pads: Option<Pads>,
}

impl Input {
    /// To be called before each frame.
    pub(crate) fn poll(&mut self, play: &mut Play) {
        self.frames = self.frames.saturating_add(1);
        if self.frames > FRAMES_BEFORE_PADS {
            self.pads.get_or_insert_with(Pads::open).poll(|buttons, stick| {
                // A pad has no focus of its own, and may be meant for another window.
                if !self.is_unfocused {
                    play.set_pads(buttons, stick);
                }
            });
        }
    }

    pub(crate) fn take(&mut self, event: WindowEvent, window: &Window, play: &mut Play) {
        match event {
            // Synthetic presses are keys that were already down when the window got focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.key(&event, window, play)
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(is_focused) => {
                self.is_unfocused = !is_focused;
                if !is_focused {
                    play.set_pads(0, (0.0, 0.0));
                    play.release_all();
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                window.set_cursor_visible(true);
                let (x, y) = pixel_at(position, window, play);
                play.mouse_moved(x, y);
            }
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => match button {
                event::MouseButton::Left => play.mouse_pressed(MouseButton::Primary),
                event::MouseButton::Right | event::MouseButton::Back => {
                    play.mouse_pressed(MouseButton::Secondary)
                }
                _ => {}
            },
            WindowEvent::MouseInput { button: event::MouseButton::Left, .. } => {
                play.mouse_released()
            }
            WindowEvent::MouseWheel { delta, .. } => play.wheel(match delta {
                MouseScrollDelta::LineDelta(_, lines) => -lines,
                MouseScrollDelta::PixelDelta(pixels) => (-pixels.y / NOTCH) as f32,
            }),
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                let (x, y) = pixel_at(location, window, play);
                let phase = match phase {
                    event::TouchPhase::Started => TouchPhase::Began,
                    event::TouchPhase::Moved => TouchPhase::Moved,
                    event::TouchPhase::Ended => TouchPhase::Ended,
                    event::TouchPhase::Cancelled => TouchPhase::Cancelled,
                };
                play.touch(id, phase, x, y);
            }
            _ => {}
        }
    }

    fn key(&mut self, event: &KeyEvent, window: &Window, play: &mut Play) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        // winit names its keys as `KeyboardEvent.code` does.
        let (code, is_alt) = (format!("{key:?}"), self.modifiers.alt_key());
        if !event.state.is_pressed() {
            play.key_up(&code);
        } else if event.repeat {
            // Lists repeat at a pace of their own.
        } else if key == KeyCode::F11
            || is_alt && matches!(key, KeyCode::Enter | KeyCode::NumpadEnter)
        {
            let full = window.fullscreen().is_none();
            window.set_fullscreen(full.then_some(Fullscreen::Borderless(None)));
        } else if is_alt || self.modifiers.super_key() {
            // These are the system's shortcuts.
        } else if play.key_down(&code, event.logical_key.to_text().unwrap_or_default()) {
            window.set_cursor_visible(window.fullscreen().is_none());
        }
    }
}

fn pixel_at(point: PhysicalPosition<f64>, window: &Window, play: &Play) -> (i32, i32) {
    let (size, (width, height)) = (window.inner_size(), play.screen_size());
    let screen = (width as usize, height as usize);
    let view = Viewport::fit(screen, (size.width.max(1) as usize, size.height.max(1) as usize));
    view.pixel_at(screen, point.x, point.y)
}
