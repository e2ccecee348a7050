//! A folder of files in which programs are run.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;
use yusha_data::files::{Bundle, Files};

/// How a program ended.
#[derive(Debug)]
pub struct Ended {
    pub code: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Ended {
    /// What it printed, given that it succeeded.
    #[track_caller]
    pub fn fine(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.out, self.errors);
        self.out
    }

    #[track_caller]
    pub fn fails(self, code: i32, words: &str) {
        assert!(self.code == Some(code) && self.errors.contains(words), "{self:?}");
    }
}

pub struct Place(TempDir);

impl Place {
    /// Text files, each opened by a line `=== path`.
    pub fn with(files: &str) -> Self {
        let (place, files) = (Self(TempDir::new().unwrap()), Bundle::from_text(files));
        files.list().iter().for_each(|name| place.write(name, files.read(name).unwrap()));
        place
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Runs `yusha` with no input. Spaces part the arguments.
    pub fn yusha(&self, arguments: &str) -> Ended {
        self.typing(arguments, "")
    }

    /// Runs `yusha` in one of the place's folders.
    pub fn yusha_in(&self, folder: &str, arguments: &str) -> Ended {
        self.run_in(folder, Path::new(env!("CARGO_BIN_EXE_yusha")), arguments, "")
    }

    pub fn typing(&self, arguments: &str, input: &str) -> Ended {
        self.run(Path::new(env!("CARGO_BIN_EXE_yusha")), arguments, input)
    }

    pub fn run(&self, program: &Path, arguments: &str, input: &str) -> Ended {
        self.run_in("", program, arguments, input)
    }

    fn run_in(&self, folder: &str, program: &Path, arguments: &str, input: &str) -> Ended {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.path(folder));
        // The language of whoever runs the tests must not choose the game's.
        for variable in ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"] {
            command.env_remove(variable);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // A program that refuses its arguments has ended without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ended { code: output.status.code(), out, errors }
    }
}

/// Tries until `found` gives something, and fails after a minute.
#[cfg(any(feature = "browser", feature = "speaker", feature = "window"))]
#[track_caller]
pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1200 {
        match found() {
            Some(found) => return found,
            None => std::thread::sleep(std::time::Duration::from_millis(50)),
        }
    }
    panic!("gave up waiting for {what}");
}
