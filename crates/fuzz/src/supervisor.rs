//! Runs workers, and tells what became of their cases, even of those that hang or kill them.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crate::Arguments;
use crate::targets::Target;
use crate::worker::{REFUSED, USED};

/// A case that takes this long has hung.
const PATIENCE: Duration = Duration::from_secs(60);

/// A process that prints a line for each case.
struct Worker {
    child: Child,
    lines: Receiver<String>,
}

impl Worker {
    fn start(target: Target, from: u64, arguments: &Arguments) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args([&target.to_string(), "--worker", "--from", &from.to_string()]);
        command.args(["--presses", &arguments.presses.to_string()]);
        for game in &arguments.games {
            command.arg("--game").arg(game);
        }
        let mut child = command.env("RAYON_NUM_THREADS", "1").stdout(Stdio::piped()).spawn()?;
        let (output, (sender, lines)) = (child.stdout.take().expect("it is piped"), channel());
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Ok(Self { child, lines })
    }

    /// The line of the next case. After an error the worker is of no more use.
    fn next(&mut self) -> Result<String, String> {
        self.lines.recv_timeout(PATIENCE).map_err(|error| match error {
            RecvTimeoutError::Timeout => "it hangs".to_owned(),
            RecvTimeoutError::Disconnected => "it runs out of memory or of stack".to_owned(),
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Tries a target for as long as was asked, and gives whether nothing broke.
pub fn supervise(target: Target, arguments: &Arguments) -> io::Result<bool> {
    let (start, mut worker) = (Instant::now(), Worker::start(target, arguments.from, arguments)?);
    let (mut tried, mut used, mut faults) = (0, 0, 0);
    let (mut places, mut slowest) = (BTreeSet::new(), (Duration::ZERO, 0));
    while arguments.cases.map_or(start.elapsed().as_secs() < arguments.seconds, |it| tried < it) {
        let (number, began) = (arguments.from + tried, Instant::now());
        tried += 1;
        let (line, is_news) = match worker.next() {
            // A panic is told once for each place in the code.
            Ok(line) => (line.clone(), places.insert(line.split(' ').next().map(str::to_owned))),
            Err(why) => {
                worker = Worker::start(target, number + 1, arguments)?;
                (why, true)
            }
        };
        match line.as_str() {
            USED | REFUSED => {
                used += u64::from(line == USED);
                slowest = slowest.max((began.elapsed(), number));
            }
            fault => {
                faults += 1;
                if is_news {
                    println!("{target} --from {number}: {fault}");
                }
            }
        }
    }
    println!(
        "{target}: {tried} tried, {used} used, {faults} broke, in {:.0?}; case {} took {:.1?}",
        start.elapsed(),
        slowest.1,
        slowest.0
    );
    Ok(faults == 0)
}
