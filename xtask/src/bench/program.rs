//! Runs the program that is being measured, in a folder of scratch files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use super::median;
use crate::{Result, repository};

pub struct Yusha {
    program: PathBuf,
    scratch: TempDir,
    /// RPG Maker projects to import.
    pub projects: Vec<PathBuf>,
}

impl Yusha {
    pub fn new(program: PathBuf, projects: Vec<PathBuf>) -> Result<Self> {
        Ok(Self { program, scratch: TempDir::new()?, projects })
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result {
        let path = self.path(name);
        fs::create_dir_all(path.parent().ok_or("a file needs a folder")?)?;
        Ok(fs::write(path, text)?)
    }

    /// The arguments are split at spaces. One that starts with `//` is a path in the repository.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments.split(' ').map(|argument| match argument.strip_prefix("//") {
            Some(path) => repository().join(path),
            None => argument.into(),
        }));
        command.current_dir(self.scratch.path()).stdin(Stdio::null());
        command
    }

    pub fn json(&self, arguments: &str) -> Result<Value> {
        Ok(serde_json::from_slice(&finish(&mut self.command(&format!("{arguments} --json")))?)?)
    }

    /// How long a command takes, in milliseconds.
    pub fn time(&self, arguments: &str) -> Result<f64> {
        let first = time(&mut self.command(arguments))?;
        if first > 3000.0 { Ok(first) } else { median(5, || time(&mut self.command(arguments))) }
    }

    /// The most memory that a command holds, in MiB.
    pub fn memory(&self, arguments: &str) -> Result<f64> {
        let mut running = Running(self.command(arguments).stdout(Stdio::null()).spawn()?);
        let mut peak = None;
        while running.0.try_wait()?.is_none() {
            peak = running.peak_memory().ok().or(peak);
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(peak.ok_or("memory is read from Linux's /proc")?)
    }
}

/// Runs a command, which must succeed, and gives what it prints.
pub fn finish(command: &mut Command) -> Result<Vec<u8>> {
    let ended = command.output()?;
    if ended.status.success() {
        return Ok(ended.stdout);
    }
    let said = String::from_utf8_lossy(if ended.stderr.is_empty() {
        &ended.stdout
    } else {
        &ended.stderr
    });
    Err(format!("{command:?} failed: {}", said.lines().last().unwrap_or_default()).into())
}

/// How long one run of a command takes, in milliseconds.
pub fn time(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    finish(command)?;
    Ok(milliseconds(start.elapsed()))
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// A program that is stopped when this is dropped.
pub struct Running(pub Child);

impl Running {
    /// In MiB.
    pub fn peak_memory(&self) -> Result<f64> {
        self.memory("VmHWM:")
    }

    /// The MiB that it holds now and that are not pages of files, such as its code and libraries.
    pub fn working_memory(&self) -> Result<f64> {
        Ok(self.memory("RssAnon:")? + self.memory("RssShmem:")?)
    }

    fn memory(&self, key: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix(key));
        Ok(line.ok_or("it has ended")?.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
    }

    /// What its threads have used of the processor so far.
    pub fn busy(&self) -> Result<Duration> {
        let mut nanoseconds = 0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.0.id()))? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanoseconds += figures.split(' ').next().unwrap_or_default().parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanoseconds))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
