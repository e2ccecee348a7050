//! A private X display with a window manager, on which `yusha` is run with real key presses.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::rig::wait_for;

/// A program that is stopped when the test ends, however it ends.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let started = command.stdin(Stdio::null()).spawn();
        Self(started.unwrap_or_else(|e| panic!("{:?} is needed: {e}", command.get_program())))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub display: String,
    programs: Vec<Running>,
    home: TempDir,
}

impl Desktop {
    /// Its screen is 1280 by 800 pixels.
    pub fn new() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split(' '));
        let mut xvfb = Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb did not start").unwrap());
        let mut desktop = Self { display, programs: vec![xvfb], home: TempDir::new().unwrap() };
        let mut openbox = desktop.command("openbox");
        openbox.args(["--sm-disable", "--startup", "touch ready"]);
        openbox.stdout(Stdio::null()).stderr(Stdio::null());
        desktop.programs.insert(0, Running::start(&mut openbox));
        wait_for("the window manager", || desktop.path("ready").exists().then_some(()));
        // The window manager can miss the very first key from xdotool, so it is a harmless one.
        desktop.xdotool("key shift").unwrap();
        desktop
    }

    /// A file in the desktop's home folder, where its programs run.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// A program that sees this desktop, and nothing of the real one or of its speakers.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(self.home.path());
        command.env("PATH", std::env::var_os("PATH").unwrap()).env("DISPLAY", &self.display);
        command.env("HOME", self.home.path()).env("XDG_RUNTIME_DIR", self.home.path());
        command.env("PULSE_SERVER", format!("unix:{}", self.path("pulse-socket").display()));
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command.env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
        command.env("ALSA_CONFIG_PATH", self.path("no-sound-cards"));
        command
    }

    pub fn xdotool(&self, script: &str) -> Option<String> {
        let output = self.command("xdotool").args(script.split(' ')).output();
        let output = output.expect("xdotool is needed");
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }

    /// Starts `yusha play`, and waits until its window has the keyboard.
    pub fn play(&self, arguments: &[&str], title: &str) -> Running {
        let mut yusha = self.command(env!("CARGO_BIN_EXE_yusha"));
        yusha.arg("play").args(arguments).stderr(File::create(self.path("stderr")).unwrap());
        let mut yusha = Running::start(yusha.stdout(Stdio::null()));
        wait_for("the window", || {
            assert!(yusha.0.try_wait().unwrap().is_none(), "yusha ended: {}", self.stderr());
            self.xdotool("getactivewindow getwindowname").filter(|name| name.trim() == title)
        });
        yusha
    }

    /// Closes the window as a player would, and expects a clean and silent exit.
    pub fn close(&self, mut yusha: Running) {
        self.xdotool("key alt+F4").unwrap();
        let status = wait_for("yusha to exit", || yusha.0.try_wait().unwrap());
        assert_eq!((status.code(), self.stderr().as_str()), (Some(0), ""));
    }

    fn stderr(&self) -> String {
        fs::read_to_string(self.path("stderr")).unwrap()
    }
}
