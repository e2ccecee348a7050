//! Gets a finished frame into the window: through GL for its vsync, or else by plain copying.

mod gl;

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;

use winit::window::Window;
use yusha_gfx::Canvas;

use crate::viewport::{self, Size};
use gl::Gl;

/// How frames reach the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Video {
    /// GL where a graphics card provides it, otherwise software.
    #[default]
    Auto,
    /// GL, even if it is emulated.
    Gl,
    /// No GL, and so no vsync.
    Software,
}

pub(crate) enum Surface {
    Gl(Box<Gl>),
    Software(softbuffer::Surface<Rc<Window>, Rc<Window>>),
}

impl Surface {
    pub(crate) fn new(window: &Rc<Window>, video: Video) -> Result<Self, Box<dyn Error>> {
        let gl = match video {
            Video::Gl => Some(Gl::new(window)?),
            Video::Auto if gl::may_have_hardware() => Gl::new(window).ok().filter(Gl::is_hardware),
            Video::Auto | Video::Software => None,
        };
        if let Some(gl) = gl {
            return Ok(Self::Gl(Box::new(gl)));
        }
        let context = softbuffer::Context::new(window.clone())?;
        Ok(Self::Software(softbuffer::Surface::new(&context, window.clone())?))
    }

    /// Whether showing a frame waits for the monitor.
    pub(crate) fn has_vsync(&self) -> bool {
        matches!(self, Self::Gl(gl) if gl.has_vsync())
    }

    pub(crate) fn show(&mut self, canvas: &Canvas, window: &Window) -> Result<(), Box<dyn Error>> {
        let inner = window.inner_size();
        let (Some(width), Some(height)) =
            (NonZeroU32::new(inner.width), NonZeroU32::new(inner.height))
        else {
            return Ok(());
        };
        let screen: Size = (canvas.width() as usize, canvas.height() as usize);
        window.pre_present_notify();
        match self {
            Self::Gl(gl) => gl.show(canvas.pixels(), screen, width, height)?,
            Self::Software(surface) => {
                surface.resize(width, height)?;
                let mut buffer = surface.buffer_mut()?;
                let size = (inner.width as usize, inner.height as usize);
                viewport::enlarge(canvas.pixels(), screen, &mut buffer, size);
                buffer.present()?;
            }
        }
        Ok(())
    }
}
