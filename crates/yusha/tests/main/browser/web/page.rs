//! An exported game on a plain web server, worked as a player would and heard as a screen reader.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::thread;

use serde_json::json;
use yusha_gfx::Image;

use crate::browser::Chromium;
use crate::rig::Place;

/// Lets `peak()` tell how loud whatever the page sends to the speaker is.
const EAVESDROP: &str = "
    const connect = AudioNode.prototype.connect, samples = new Float32Array(2048);
    let ear;
    AudioNode.prototype.connect = function (to) {
        if (to instanceof AudioDestinationNode) connect.call(this, ear ??= to.context.createAnalyser());
        return connect.call(this, to);
    };
    window.peak = () => (ear?.getFloatTimeDomainData(samples), Math.max(...samples.map(Math.abs)));";
const IS_RUNNING: &str = "!window.isLeft && document.getElementById('cover')?.hidden == true";

/// Exports with the runtime that `YUSHA_WEB_RUNTIME` names, or else that of `yusha install-web`.
pub fn export(place: &Place, game: &str, folder: &str) {
    let mut player = "";
    if let Some(runtime) = std::env::var_os("YUSHA_WEB_RUNTIME") {
        place.write("runtime.wasm", fs::read(runtime).unwrap());
        player = "--player runtime.wasm";
    }
    place.yusha(&format!("export {game} --web {player} -o site/games/{folder}")).fine();
}

/// Serves a folder for as long as the tests run, with no compression, and gives its address.
fn serve(root: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let root = root.clone();
            thread::spawn(move || answer(&stream, &root));
        }
    });
    address
}

fn answer(mut stream: &TcpStream, root: &Path) -> Option<()> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let path = request.first()?.split(' ').nth(1)?;
    let (file, kind) = match path.rsplit_once('.') {
        None => (format!(".{path}index.html"), "text/html"),
        Some((_, "js")) => (format!(".{path}"), "text/javascript"),
        Some((_, "css")) => (format!(".{path}"), "text/css"),
        Some(_) => (format!(".{path}"), "application/octet-stream"),
    };
    let (status, body) = fs::read(root.join(file)).map_or((404, Vec::new()), |body| (200, body));
    let head =
        format!("HTTP/1.0 {status} -\r\nContent-Type: {kind}\r\nContent-Length: {}", body.len());
    stream.write_all(&[head.as_bytes(), b"\r\n\r\n", &body].concat()).ok()
}

#[derive(Clone, Copy)]
pub enum Press {
    Confirm,
    Cancel,
    Down,
    Right,
}

pub struct Page {
    pub browser: Chromium,
    pub origin: String,
    by_touch: bool,
}

impl Page {
    pub fn on_desktop(place: &Place) -> Self {
        let mut browser = Chromium::start(1000, 750);
        browser.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": EAVESDROP }));
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        Self { browser, origin: serve(place.path("site")), by_touch: false }
    }

    pub fn on_phone(place: &Place) -> Self {
        let mut page = Self { by_touch: true, ..Self::on_desktop(place) };
        let screen = json!({ "width": 390, "height": 664, "deviceScaleFactor": 3, "mobile": true });
        page.browser.call("Emulation.setDeviceMetricsOverride", screen);
        page.browser.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
        page
    }

    pub fn visit(&mut self, folder: &str) {
        self.browser.eval("window.isLeft = true");
        self.browser.open(&format!("{}/games/{folder}/", self.origin));
    }

    #[track_caller]
    pub fn open(&mut self, folder: &str) {
        self.visit(folder);
        self.browser.wait_for(IS_RUNNING);
    }

    /// Presses a key or touches the screen's pad, and waits long enough for a step or a choice.
    pub fn press(&mut self, press: Press) {
        let (key, part) = match press {
            Press::Confirm => ("Enter", "confirm"),
            Press::Cancel => ("Escape", "cancel"),
            Press::Down => ("ArrowDown", "down"),
            Press::Right => ("ArrowRight", "right"),
        };
        if self.by_touch {
            let middle = self.browser.eval(&format!(
                "(box => ({{ x: box.x + box.width / 2, y: box.y + box.height / 2 }}))
                    (document.querySelector('[data-button={part}]').getBoundingClientRect())"
            ));
            for (kind, points) in [("touchStart", json!([middle])), ("touchEnd", json!([]))] {
                self.browser.call(
                    "Input.dispatchTouchEvent",
                    json!({ "type": kind, "touchPoints": points }),
                );
            }
        } else {
            for kind in ["keyDown", "keyUp"] {
                self.browser.call(
                    "Input.dispatchKeyEvent",
                    json!({ "type": kind, "code": key, "key": key }),
                );
            }
        }
        self.browser.eval(
            "(async () => { for (let n = 30; n--; ) await new Promise(requestAnimationFrame) })()",
        );
    }

    /// The last thing that a screen reader was given to say.
    pub fn said(&mut self) -> String {
        let line =
            self.browser.eval("document.querySelector('[aria-live]').lastChild?.textContent");
        line.as_str().unwrap_or_default().to_owned()
    }

    /// Presses until the live region says these words.
    #[track_caller]
    pub fn until(&mut self, words: &str, press: Press) {
        for _ in 0..20 {
            if self.said().contains(words) {
                return;
            }
            self.press(press);
        }
        panic!("never `{words}`: {}", self.browser.eval("document.body.innerText"));
    }

    #[track_caller]
    pub fn choose(&mut self, row: &str) {
        self.until(row, Press::Down);
        self.press(Press::Confirm);
    }

    /// What is on the screen, after leaving a copy for a person to look at.
    pub fn look(&mut self, name: &str) -> Image {
        let shot = self.browser.screenshot();
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("web-{name}.png"));
        fs::write(path, shot.to_png()).unwrap();
        shot
    }

    /// The bytes that had been sent for by the time the title screen showed.
    pub fn bytes_before_title(&mut self) -> u64 {
        let sum = self.browser.eval(
            "performance.getEntries()
                .filter(one => one.startTime <= performance.getEntriesByName('title')[0].startTime)
                .reduce((sum, one) => sum + (one.decodedBodySize ?? 0), 0)",
        );
        sum.as_u64().unwrap()
    }

    /// Checks that nothing went wrong, and that nothing was asked of another site or path.
    #[track_caller]
    pub fn finish(self) {
        assert_eq!(self.browser.complaints(), [""; 0]);
        let own = format!("{}/games/", self.origin);
        let mut requests = self.browser.requests();
        requests.retain(|address| !address.starts_with(&own) && !address.starts_with("blob:"));
        assert_eq!(requests, [""; 0]);
    }
}
