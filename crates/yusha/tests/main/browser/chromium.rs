//! Drives one tab of a headless Chromium by the DevTools protocol, over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use base64::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;
use yusha_gfx::Image;

const PATIENCE: Duration = Duration::from_secs(120);
/// Chromium talks on descriptors 3 and 4, which only a shell can set up without `unsafe`.
const LAUNCH: &str = r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;

pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    session: Option<String>,
    calls: u64,
    /// Every event that the tab has reported, as `{ method, params }`.
    events: Vec<Value>,
    _profile: TempDir,
}

impl Chromium {
    /// A blank tab of this size, with a profile of its own.
    pub fn start(width: u32, height: u32) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut process = Command::new("sh")
            .args(["-c", LAUNCH, "chromium", "--headless", "--remote-debugging-pipe"])
            // Its sandbox cannot start in a container, and the tests open only their own pages.
            .args(["--no-sandbox", "--disable-dev-shm-usage", "--hide-scrollbars"])
            .args(["--disable-background-networking", "--disable-component-update"])
            .arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, (sender, messages)) = (process.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            let mut texts = BufReader::new(output).split(0).map_while(Result::ok);
            texts.try_for_each(|text| sender.send(serde_json::from_slice(&text).unwrap()))
        });
        let mut browser = Self {
            process,
            messages,
            session: None,
            calls: 0,
            events: Vec::new(),
            _profile: profile,
        };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        let attached = browser.call("Target.attachToTarget", attach);
        browser.session = attached["sessionId"].as_str().map(str::to_owned);
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.resize(width, height);
        browser
    }

    /// Calls a method of the protocol, such as `Input.dispatchKeyEvent`, and gives its result.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = json!(session);
        }
        write!(self.process.stdin.as_mut().unwrap(), "{request}\0")
            .expect("is Chromium installed?");
        loop {
            let mut message =
                self.messages.recv_timeout(PATIENCE).expect("no answer from Chromium");
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {}", message["error"]);
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    /// Goes to a page, and waits until it has loaded.
    #[track_caller]
    pub fn open(&mut self, url: &str) {
        let result = self.call("Page.navigate", json!({ "url": url }));
        assert!(result["errorText"].is_null(), "{url}: {}", result["errorText"]);
        self.wait_for("location.href != 'about:blank' && document.readyState == 'complete'");
    }

    #[track_caller]
    pub fn open_file(&mut self, path: &Path) {
        self.open(&format!("file://{}", path.display()));
    }

    /// The value of a JavaScript expression, or of the promise that it gives.
    #[track_caller]
    pub fn eval(&mut self, expression: &str) -> Value {
        let how = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut result = self.call("Runtime.evaluate", how);
        assert!(result["exceptionDetails"].is_null(), "{expression}: {}", result["result"]);
        result["result"]["value"].take()
    }

    /// Waits until an expression is `true`.
    #[track_caller]
    pub fn wait_for(&mut self, expression: &str) {
        let start = Instant::now();
        while self.eval(expression) != true {
            assert!(
                start.elapsed() < PATIENCE,
                "never true: {expression}\n{:?}",
                self.complaints()
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// What the tab shows.
    pub fn screenshot(&mut self) -> Image {
        let shot = self.call("Page.captureScreenshot", json!({}));
        Image::decode(&BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap()).unwrap()
    }

    /// The addresses that the tab has asked for, the page's own included.
    pub fn requests(&self) -> Vec<String> {
        let sent =
            self.events.iter().filter(|event| event["method"] == "Network.requestWillBeSent");
        let urls = sent.filter_map(|event| event["params"]["request"]["url"].as_str());
        urls.filter(|url| !url.starts_with("data:")).map(str::to_owned).collect()
    }

    /// The errors that the console would show.
    pub fn complaints(&self) -> Vec<String> {
        let is_error = |event: &&Value| {
            event["method"] == "Runtime.exceptionThrown"
                || event["method"] == "Runtime.consoleAPICalled"
                    && event["params"]["type"] == "error"
                || event["params"]["entry"]["level"] == "error"
        };
        self.events.iter().filter(is_error).map(|event| event["params"].to_string()).collect()
    }
}

impl Drop for Chromium {
    /// Waiting closes the pipe, at which Chromium quits and takes its helpers with it.
    fn drop(&mut self) {
        self.process.wait().ok();
    }
}
