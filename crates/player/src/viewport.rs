//! Where the game's screen goes in a window, and how its pixels are enlarged.

/// A width and a height in pixels, neither of them zero.
pub(crate) type Size = (usize, usize);

/// The colour around the screen.
const BORDER: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Viewport {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Viewport {
    /// The largest whole multiple of `screen`, centred. Only a window that is too small even
    /// for one gets a fraction, which is better than losing the edges.
    pub(crate) fn fit(screen: Size, window: Size) -> Self {
        let (width, height) = match (window.0 / screen.0).min(window.1 / screen.1) {
            0 => (
                (window.1 * screen.0 / screen.1).clamp(1, window.0),
                (window.0 * screen.1 / screen.0).clamp(1, window.1),
            ),
            scale => (screen.0 * scale, screen.1 * scale),
        };
        Self { left: (window.0 - width) / 2, top: (window.1 - height) / 2, width, height }
    }

    /// The pixel of the screen at a point of the window. In the border, it lies beyond the screen.
    pub(crate) fn pixel_at(self, screen: Size, x: f64, y: f64) -> (i32, i32) {
        let axis = |at: f64, start: usize, shown: usize, size: usize| {
            ((at - start as f64) * size as f64 / shown as f64).floor() as i32
        };
        (axis(x, self.left, self.width, screen.0), axis(y, self.top, self.height, screen.1))
    }
}

/// The size that a window opens at: the largest whole multiple of `screen` that leaves some of
/// the desktop around it.
pub(crate) fn first_window(screen: Size, desktop: Option<Size>) -> Size {
    let (width, height) = desktop.filter(|size| size.0.min(size.1) >= 200).unwrap_or((1920, 1080));
    let view = Viewport::fit(screen, (width * 7 / 8, height * 7 / 8));
    (view.width, view.height)
}

/// Fills all of `out`, a window's pixels, with the enlarged screen and its border.
pub(crate) fn enlarge(pixels: &[u32], screen: Size, out: &mut [u32], window: Size) {
    let view = Viewport::fit(screen, window);
    out[..view.top * window.0].fill(BORDER);
    out[(view.top + view.height) * window.0..].fill(BORDER);
    let source_row = |y: usize| y * screen.1 / view.height;
    for y in 0..view.height {
        let start = (view.top + y) * window.0;
        if y > 0 && source_row(y) == source_row(y - 1) {
            out.copy_within(start - window.0..start, start);
            continue;
        }
        let row = &mut out[start..][..window.0];
        row[..view.left].fill(BORDER);
        row[view.left + view.width..].fill(BORDER);
        stretch(
            &pixels[source_row(y) * screen.0..][..screen.0],
            &mut row[view.left..][..view.width],
        );
    }
}

fn stretch(source: &[u32], out: &mut [u32]) {
    // The window wants the alpha byte clear.
    const COLOUR: u32 = 0x00ff_ffff;
    fn repeat<const TIMES: usize>(source: &[u32], out: &mut [u32]) {
        for (run, pixel) in out.as_chunks_mut::<TIMES>().0.iter_mut().zip(source) {
            *run = [pixel & COLOUR; TIMES];
        }
    }
    let width = out.len();
    // The usual scales are several times quicker when the compiler knows them.
    match width / source.len() {
        0 => (0..width).for_each(|x| out[x] = source[x * source.len() / width] & COLOUR),
        1 => repeat::<1>(source, out),
        2 => repeat::<2>(source, out),
        3 => repeat::<3>(source, out),
        4 => repeat::<4>(source, out),
        scale => out.chunks_mut(scale).zip(source).for_each(|(run, p)| run.fill(p & COLOUR)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_screen_is_a_whole_multiple_in_the_middle() {
        let fit = |window| {
            let view = Viewport::fit((320, 240), window);
            (view.left, view.top, view.width, view.height)
        };
        assert_eq!(fit((960, 720)), (0, 0, 960, 720));
        assert_eq!(fit((1920, 1080)), (320, 60, 1280, 960));
        assert_eq!(fit((639, 2000)), (159, 880, 320, 240));
        assert_eq!(fit((160, 500)), (0, 190, 160, 120));
        assert_eq!(fit((1, 1)), (0, 0, 1, 1));
    }

    #[test]
    fn a_point_of_the_window_finds_its_pixel_of_the_screen() {
        let at = |x, y| Viewport::fit((320, 240), (1920, 1080)).pixel_at((320, 240), x, y);
        assert_eq!(
            [at(320.0, 60.0), at(1599.9, 64.0), at(319.5, 0.0)],
            [(0, 0), (319, 1), (-1, -15)]
        );
    }

    #[test]
    fn a_new_window_fits_the_desktop() {
        assert_eq!(first_window((320, 240), Some((1366, 768))), (640, 480));
        assert_eq!(first_window((320, 240), None), (960, 720));
        assert_eq!(first_window((320, 240), Some((3840, 2160))), (2240, 1680));
        assert_eq!(first_window((1920, 1080), Some((1280, 720))), (1120, 630));
    }

    #[test]
    fn every_pixel_of_any_window_is_border_or_the_right_part_of_the_screen() {
        let screen = (4, 3);
        let pixels: Vec<u32> = (1..=12).map(|colour| 0xff00_0000 | colour).collect();
        for window in (1..27).flat_map(|width| (1..20).map(move |height| (width, height))) {
            let mut out = vec![u32::MAX; window.0 * window.1];
            enlarge(&pixels, screen, &mut out, window);
            let view = Viewport::fit(screen, window);
            for (index, &shown) in out.iter().enumerate() {
                let x = (index % window.0).checked_sub(view.left).filter(|&x| x < view.width);
                let y = (index / window.0).checked_sub(view.top).filter(|&y| y < view.height);
                let inside =
                    x.zip(y).map(|(x, y)| y * 3 / view.height * 4 + x * 4 / view.width + 1);
                assert_eq!(shown, inside.map_or(BORDER, |colour| colour as u32), "{window:?}");
            }
        }
    }
}
