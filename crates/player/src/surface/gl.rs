//! Shows a frame with one texture upload and one blit. It needs no shader.

#![expect(unsafe_code, reason = "every GL call is a call into C")]

use std::error::Error;
use std::num::NonZeroU32;

use glow::HasContext;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

use crate::viewport::{Size, Viewport};

/// Parts of the names of renderers that run on the CPU.
const EMULATORS: &[&str] = &["llvmpipe", "softpipe", "swiftshader", "software", "basic render"];

/// It must be dropped before the window that it was made for.
pub(crate) struct Gl {
    gl: glow::Context,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    vsync: bool,
}

/// Merely loading emulated GL costs more time and memory than all the rest of the engine, so on
/// Linux a graphics card is looked for first.
pub(super) fn may_have_hardware() -> bool {
    let renders =
        |entry: std::fs::DirEntry| entry.file_name().to_string_lossy().starts_with("render");
    !cfg!(target_os = "linux")
        || std::fs::read_dir("/dev/dri").is_ok_and(|cards| cards.flatten().any(renders))
        || ["/dev/nvidiactl", "/dev/dxg"].iter().any(|path| std::path::Path::new(path).exists())
}

impl Gl {
    pub(super) fn new(window: &Window) -> Result<Self, Box<dyn Error>> {
        let handle = window.window_handle()?.as_raw();
        #[cfg(target_os = "windows")]
        let api = DisplayApiPreference::Wgl(Some(handle));
        #[cfg(target_os = "macos")]
        let api = DisplayApiPreference::Cgl;
        #[cfg(not(any(target_os = "windows", target_os = "macos")))]
        let api = DisplayApiPreference::Egl;
        let template = ConfigTemplateBuilder::new().with_alpha_size(0);
        let template = template.compatible_with_native_window(handle).build();
        let side = |pixels| NonZeroU32::new(pixels).unwrap_or(NonZeroU32::MIN);
        let (width, height) = (side(window.inner_size().width), side(window.inner_size().height));
        // SAFETY: the handles come from a live window that outlives `Self`, and the context is
        // current on this thread before any GL function is loaded or called.
        unsafe {
            let display = Display::new(window.display_handle()?.as_raw(), api)?;
            // A blit cannot go into a surface with several samples a pixel.
            let config = display.find_configs(template)?.find(|config| config.num_samples() <= 1);
            let config = config.ok_or("GL has no pixel format for the window")?;
            let wanted = ContextAttributesBuilder::new().with_context_api(ContextApi::OpenGl(None));
            let context = display.create_context(&config, &wanted.build(Some(handle)))?;
            let wanted = SurfaceAttributesBuilder::<WindowSurface>::new();
            let surface =
                display.create_window_surface(&config, &wanted.build(handle, width, height))?;
            let context = context.make_current(&surface)?;
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            if gl.version().major < 3 {
                return Err("GL is older than version 3".into());
            }
            let texture = Some(gl.create_texture()?);
            gl.bind_texture(glow::TEXTURE_2D, texture);
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(gl.create_framebuffer()?));
            let (target, attachment) = (glow::READ_FRAMEBUFFER, glow::COLOR_ATTACHMENT0);
            gl.framebuffer_texture_2d(target, attachment, glow::TEXTURE_2D, texture, 0);
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            let vsync = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
            Ok(Self { gl, context, surface, vsync: vsync.is_ok() })
        }
    }

    pub(super) fn is_hardware(&self) -> bool {
        // SAFETY: the context is current for as long as `self` lives.
        let renderer = unsafe { self.gl.get_parameter_string(glow::RENDERER) }.to_lowercase();
        !EMULATORS.iter().any(|name| renderer.contains(name))
    }

    pub(super) fn has_vsync(&self) -> bool {
        self.vsync
    }

    pub(super) fn show(
        &self,
        pixels: &[u32],
        screen: Size,
        width: NonZeroU32,
        height: NonZeroU32,
    ) -> Result<(), glutin::error::Error> {
        self.surface.resize(&self.context, width, height);
        let view = Viewport::fit(screen, (width.get() as usize, height.get() as usize));
        let (left, right) = (view.left as i32, (view.left + view.width) as i32);
        // GL counts rows from the bottom.
        let top = height.get() as i32 - view.top as i32;
        let bottom = top - view.height as i32;
        let bytes = bytemuck::cast_slice(&pixels[..screen.0 * screen.1]);
        let (columns, rows) = (screen.0 as i32, screen.1 as i32);
        // SAFETY: the context is current, and `bytes` holds exactly the pixels that GL reads.
        unsafe {
            self.gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                glow::RGBA8 as i32,
                columns,
                rows,
                0,
                glow::BGRA,
                glow::UNSIGNED_INT_8_8_8_8_REV,
                glow::PixelUnpackData::Slice(Some(bytes)),
            );
            let (colour, nearest) = (glow::COLOR_BUFFER_BIT, glow::NEAREST);
            self.gl.clear(colour);
            self.gl
                .blit_framebuffer(0, 0, columns, rows, left, top, right, bottom, colour, nearest);
        }
        self.surface.swap_buffers(&self.context)
    }
}
