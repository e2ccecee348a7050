//! How long an exported page takes to come to its title in Chromium, over loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use super::program::Running;
use super::{Yusha, median};
use crate::Result;

/// Opens the game over and over, each time at a new address so that nothing is cached.
const OPENER: &str = "<body><script type=module>
const pause = ms => new Promise(go => setTimeout(go, ms));
for (let nth = 0; ; nth++) {
  await pause(1000);
  document.body.innerHTML = `<iframe src='/${nth}/index.html' width=960 height=720></iframe>`;
  await pause(2000);
  await fetch(`/took/${frames[0].performance.getEntriesByName('title')[0]?.startTime}`);
}
</script>";

/// In milliseconds.
pub fn load(yusha: &Yusha, site: &str) -> Result<f64> {
    let (listener, site) = (TcpListener::bind("127.0.0.1:0")?, yusha.path(site));
    let (address, (sender, times)) = (format!("http://{}/", listener.local_addr()?), channel());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let (site, sender) = (site.clone(), sender.clone());
            std::thread::spawn(move || answer(&stream, &site, &sender));
        }
    });
    let mut chromium = Command::new("chromium");
    // Its sandbox cannot start in a container, and it opens only this page.
    chromium.args(["--headless", "--no-sandbox", "--remote-debugging-port=0", "--no-first-run"]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    chromium.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    chromium.arg(format!("--user-data-dir={}", yusha.path("browser").display())).arg(address);
    let chromium = chromium.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let _running = Running(chromium.map_err(|error| format!("Chromium is needed: {error}"))?);
    median(7, || {
        let time = times.recv_timeout(Duration::from_secs(60))?;
        Ok(time.parse().map_err(|_| "the title did not show within two seconds")?)
    })
}

fn answer(mut stream: &TcpStream, site: &Path, times: &Sender<String>) -> Option<()> {
    let lines = BufReader::new(stream).lines().map_while(std::io::Result::ok);
    let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let (kind, body) = match request.first()?.split(' ').nth(1)?[1..].split_once('/') {
        None => ("text/html", OPENER.into()),
        Some(("took", time)) => ("text/plain", times.send(time.into()).map(|()| Vec::new()).ok()?),
        Some((_, file)) => {
            let kinds = [(".html", "text/html"), (".js", "text/javascript"), (".css", "text/css")];
            let kind = kinds.into_iter().find(|(end, _)| file.ends_with(end));
            (
                kind.map_or("application/octet-stream", |it| it.1),
                std::fs::read(site.join(file)).ok()?,
            )
        }
    };
    let head = format!("HTTP/1.0 200 -\r\nContent-Type: {kind}\r\nContent-Length: {}", body.len());
    stream.write_all(&[head.as_bytes(), b"\r\n\r\n", &body].concat()).ok()
}
