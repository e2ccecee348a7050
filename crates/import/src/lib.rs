//! Turns an RPG Maker MV or MZ project into an ordinary Yusha game folder.
//!
//! Everything that is peculiar to RPG Maker stays in this crate: the engine never learns of it.

mod assets;
mod events;
mod job;
mod js;
mod json;
mod manifest;
mod maps;
mod names;
mod project;
mod report;
mod tables;
mod toml;

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use job::Job;
use names::Names;
use project::Project;
pub use report::{LICENCE, Note, REPORT_FILE, Report, Topic};

/// Why nothing was imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("`{0}` is not an RPG Maker MV or MZ project: {1}")]
    NotAProject(PathBuf, String),
    #[error(
        "this project is encrypted (`{0}`), and Yusha does not decrypt; \
         import the project that it was deployed from"
    )]
    Encrypted(String),
    #[error("`{0}` {1}, and a game cannot do without it")]
    Broken(String, String),
    #[error("`{0}` is not empty; name a new or an empty folder")]
    NotEmpty(PathBuf),
    #[error("`{0}` is inside the project, which is never written to; name a folder outside it")]
    Inside(PathBuf),
    #[error("`{0}` cannot be written: {1}")]
    Write(PathBuf, io::Error),
}

/// Imports the project in the folder `source` into `folder`, which must be new or empty.
pub fn import(source: &Path, folder: &Path) -> Result<Report, ImportError> {
    check_destination(source, folder)?;
    let mut report = Report::default();
    let project = Project::read(source, &mut report)?;
    let names = Names::of(&project);
    let mut job = Job::new(&project, &names, report);

    // Each step finds out what the later ones must hold.
    events::write_all(&mut job);
    maps::write_all(&mut job);
    manifest::write(&mut job);
    tables::write_all(&mut job);
    events::write_lookups(&mut job);
    events::write_declarations(&mut job);

    assets::write_all(&mut job, folder)?;
    job.files.insert(REPORT_FILE.into(), job.report.markdown());
    for (path, text) in &job.files {
        write(folder, path, text.as_bytes())?;
    }
    Ok(job.report)
}

fn check_destination(source: &Path, folder: &Path) -> Result<(), ImportError> {
    let unwritable = |error| ImportError::Write(folder.into(), error);
    // The folder may not exist yet, so links and `..` are followed a step at a time.
    let mut real = PathBuf::new();
    for part in std::path::absolute(folder).map_err(unwritable)?.components() {
        if part == Component::ParentDir {
            _ = real.pop()
        } else {
            real.push(part)
        }
        real = real.canonicalize().unwrap_or(real);
    }
    if real.exists() && fs::read_dir(&real).map_err(unwritable)?.next().is_some() {
        return Err(ImportError::NotEmpty(folder.into()));
    }
    match project::folder_of(source).canonicalize() {
        Ok(source) if real.starts_with(&source) => Err(ImportError::Inside(folder.into())),
        _ => Ok(()),
    }
}

fn write(folder: &Path, path: &str, bytes: &[u8]) -> Result<(), ImportError> {
    let path = folder.join(path);
    let written = fs::create_dir_all(path.parent().unwrap_or(folder));
    written.and_then(|()| fs::write(&path, bytes)).map_err(|error| ImportError::Write(path, error))
}
