//! `yusha export`: a game as a program, a web page or a pack.

use std::path::{Path, PathBuf};

use yusha_tools::export::{Export, ExportError, desktop, web};

use crate::failure::{Failure, print_problems};
use crate::runtime::{PLAYER, WEB, source_folders};
use crate::{open, print};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("kind").required(true))]
pub struct Arguments {
    /// The game's folder or pack [default: this folder if it holds a game.toml, else the sample]
    game: Option<PathBuf>,
    /// A static site, and a zip of it for itch.io
    #[arg(long, group = "kind")]
    web: bool,
    /// One program with the game inside
    #[arg(long, group = "kind")]
    desktop: bool,
    /// One file that any `yusha` plays
    #[arg(long, group = "kind")]
    pack: bool,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The `yusha` of another system to build on or, with --web, a yusha-web.wasm
    #[arg(long, value_name = "FILE", conflicts_with = "pack")]
    player: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let (export, diagnostics) = Export::prepare(open::files(arguments.game.as_deref())?);
    print_problems(&diagnostics);
    let export = export.ok_or(Failure::Game("a game with errors is not exported".into()))?;
    let (folder, player) = (&arguments.output, arguments.player.as_deref().map(read).transpose()?);
    let path = if arguments.web {
        let wasm = player.map_or_else(|| WEB.find(), |given| Ok(Some(WEB.unpack(given))))?;
        let wasm = wasm.ok_or_else(|| {
            Failure::Call(format!("this build of yusha has no web runtime yet; {}", WEB.advice()))
        })?;
        let (stamp, template, page) = (yusha_web::stamp!(), yusha_web::TEMPLATE, yusha_web::PAGE);
        let zip =
            web::write(&export, &web::Runtime { wasm: &wasm, stamp, template, page }, folder)?;
        print::line(format!("Wrote {}", folder.join("index.html").display()))?;
        zip
    } else if arguments.desktop {
        let player =
            player.map_or_else(|| PLAYER.find(), |given| Ok(Some(PLAYER.unpack(given))))?;
        desktop::write(&export, player.map_or_else(whole_program, Ok)?, folder)?
    } else {
        export.pack(folder)?
    };
    let megabytes = path.metadata().map_or(0, |file| file.len()) as f64 / 1e6;
    print::line(format!("Wrote {} ({megabytes:.1} MB)", path.display()))?;
    match export.unused() {
        0 => Ok(()),
        count => print::line(format!("Pictures and sounds left out as unused: {count}")),
    }
}

/// It plays a game as well as the small player does, and is always at hand.
fn whole_program() -> Result<Vec<u8>, Failure> {
    print::line(format!("For a program of less than half the size, {}.", PLAYER.advice()))?;
    let mut program = read(&open::this_program()?)?;
    source_folders().for_each(|folder| desktop::blot_out(&mut program, &folder));
    Ok(program)
}

/// A program is not held to the size of a game's file: it may carry a whole game.
fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes =
        if path.is_file() { std::fs::read(path) } else { Err(std::io::ErrorKind::NotFound.into()) };
    bytes.map_err(|error| Failure::Call(format!("`{}` cannot be read: {error}", path.display())))
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Read(..) | ExportError::Encoding(_) => Self::Game(error.to_string()),
            _ => Self::Call(error.to_string()),
        }
    }
}
