//! What the real window costs, on a private X display with no GPU and no sound card.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use super::Target::{self, AtMost};
use super::program::{Running, milliseconds};
use super::{Yusha, games, median, row};
use crate::Result;

const BLACK: u32 = 0;

struct Display {
    x11: RustConnection,
    name: String,
    _server: Running,
}

impl Display {
    fn open() -> Result<Self> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset".split(' '));
        let xvfb = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(xvfb.map_err(|error| format!("Xvfb is needed: {error}"))?);
        let said = BufReader::new(server.0.stdout.take().ok_or("no pipe")?).lines().next();
        let name = format!(":{}", said.ok_or("Xvfb did not start")??);
        Ok(Self { x11: x11rb::connect(Some(&name))?.0, name, _server: server })
    }

    fn root(&self) -> u32 {
        self.x11.setup().roots[0].root
    }

    /// The colour of a point that any game's window covers.
    fn color(&self) -> Result<u32> {
        let image = self.x11.get_image(ImageFormat::Z_PIXMAP, self.root(), 500, 100, 1, 1, !0)?;
        Ok(u32::from_le_bytes(image.reply()?.data[..4].try_into()?) & 0xff_ffff)
    }

    fn wait_for(&self, is_it: impl Fn(u32) -> bool) -> Result {
        let start = Instant::now();
        while !is_it(self.color()?) {
            if start.elapsed() > Duration::from_secs(20) {
                return Err("the window did not change".into());
            }
            sleep(Duration::from_micros(500));
        }
        Ok(())
    }

    /// Starts `yusha play`, and gives how long it took to show a picture.
    fn play(&self, yusha: &Yusha, arguments: &str) -> Result<(Running, f64)> {
        self.wait_for(|color| color == BLACK)?;
        let mut play = yusha.command(format!("play --save-dir saves {arguments}").trim_end());
        play.env_clear().env("DISPLAY", &self.name).env("HOME", yusha.path("."));
        play.env("PULSE_SERVER", format!("unix:{}", yusha.path("no-server").display()));
        play.env("ALSA_CONFIG_PATH", yusha.path("no-sound-cards"));
        let start = Instant::now();
        let running = Running(play.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        self.wait_for(|color| color != BLACK)?;
        Ok((running, milliseconds(start.elapsed())))
    }

    /// The percentage of a core that a game takes in a window of 1920x1080.
    fn load(&self, yusha: &Yusha, arguments: &str) -> Result<f64> {
        let (running, _) = self.play(yusha, arguments)?;
        for window in self.x11.query_tree(self.root())?.reply()?.children {
            self.x11
                .configure_window(window, &ConfigureWindowAux::new().width(1920).height(1080))?;
        }
        self.x11.flush()?;
        sleep(Duration::from_secs(2));
        let (start, before) = (Instant::now(), running.busy()?);
        sleep(Duration::from_secs(4));
        Ok((running.busy()? - before).div_duration_f64(start.elapsed()) * 100.0)
    }
}

pub fn measure(yusha: &Yusha) -> Result {
    let display = Display::open()?;
    let title = median(9, || Ok(display.play(yusha, "")?.1))?;
    row("Launch to the sample's title", title, "ms", AtMost(100.0));
    let (running, _) = display.play(yusha, "--at meadow")?;
    sleep(Duration::from_secs(2));
    row("Peak memory on one of its maps", running.peak_memory()?, "MiB", AtMost(20.0));
    row("Of that, not code or libraries", running.working_memory()?, "MiB", Target::None);
    drop(running);

    let pave = |tile: &str| {
        let rows = (".".repeat(20) + "\n").repeat(15);
        yusha.write("still/maps/here.map", format!("ground {tile}\n[layer]\n{rows}"))
    };
    yusha.write("still/game.toml", "id = 'still'\ntitle = 'Still'\nstart = 'here'")?;
    pave("grass")?;
    games::crowd(yusha, "crowd", "")?;
    for (what, arguments) in [
        ("a still map", "still --at here"),
        ("the title", ""),
        ("5,000 walkers", "crowd --at walkers_5000,128,120"),
    ] {
        let load = display.load(yusha, arguments)?;
        row(&format!("Share of a core at 1920x1080: {what}"), load, "%", Target::None);
    }

    let _running = display.play(yusha, "still --at here")?;
    let mut tiles = ["wood_floor", "grass"].into_iter().cycle();
    let reload = median(9, || {
        sleep(Duration::from_millis(1100));
        let (before, start) = (display.color()?, Instant::now());
        pave(tiles.next().unwrap_or_default())?;
        display.wait_for(|color| color != before)?;
        Ok(milliseconds(start.elapsed()))
    })?;
    row("From saving a map to seeing it", reload, "ms", AtMost(100.0));
    Ok(())
}
