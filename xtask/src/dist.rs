//! Builds the archive of a release for this system: one `yusha` with both runtimes inside.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use yusha_data::files::{Owner, PackWriter};
use zip::write::SimpleFileOptions;

use crate::{Result, output, repository};

/// The command that builds each, and its file.
const RUNTIMES: [(&str, &str); 2] =
    [("install-web", "yusha-web.wasm"), ("install-player", "yusha-player.bin")];
const SHELLS: [(&str, &str); 4] = [
    ("bash", "yusha.bash"),
    ("zsh", "_yusha"),
    ("fish", "yusha.fish"),
    ("powershell", "yusha.ps1"),
];

pub fn build() -> Result {
    let (target, yusha) = (crate::target_folder()?, crate::release_program()?);
    let mut pack = PackWriter::new(fs::read(&yusha)?)?;
    for (command, file) in RUNTIMES {
        let runtime = yusha.with_file_name(file);
        if !runtime.exists() || runtime.metadata()?.modified()? <= yusha.metadata()?.modified()? {
            output(Command::new(&yusha).arg(command))?;
        }
        pack.add(Owner::Game, file, &fs::read(runtime)?)?;
    }

    let name = format!("yusha-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let path = target.join(format!("dist/{name}.zip"));
    fs::create_dir_all(target.join("dist"))?;
    let mut zip = zip::ZipWriter::new(File::create(&path)?);
    let mut add = |file: &str, mode: u32, bytes: &[u8]| -> Result {
        zip.start_file(
            format!("{name}/{file}"),
            SimpleFileOptions::default().unix_permissions(mode),
        )?;
        Ok(zip.write_all(bytes)?)
    };
    add(&format!("yusha{EXE_SUFFIX}"), 0o755, &pack.finish()?)?;
    for (shell, file) in SHELLS {
        let script = output(Command::new(&yusha).args(["completions", shell]))?;
        add(&format!("completions/{file}"), 0o644, script.as_bytes())?;
    }
    let listed = output(Command::new("git").args(["ls-files", "*.md", "LICENSE-*", "docs"]))?;
    for file in listed.lines().filter(|file| !file.contains('/') || file.starts_with("docs/")) {
        let bytes = fs::read(repository().join(file))?;
        add(file, 0o644, &bytes)?;
        // The manual shows some of the tests' screenshots, which are always those of today.
        let text = str::from_utf8(&bytes).unwrap_or_default();
        let links = text.split("](../").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for picture in links.filter(|link| link.ends_with(".png")) {
            add(picture, 0o644, &fs::read(repository().join(picture))?)?;
        }
    }
    let notices = fs::read_to_string(repository().join(crate::notices::FILE))?;
    add("NOTICES.txt", 0o644, format!("{}\n{notices}", yusha_gfx::Font::NOTICE).as_bytes())?;
    zip.finish()?;
    println!("{}", path.display());
    Ok(())
}
