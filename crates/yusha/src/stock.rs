//! `yusha stock`: lists the stock assets, draws them on a sheet, or copies one into a game.

use std::path::{Path, PathBuf};

use yusha_data::diagnostic::nearest;
use yusha_data::files::stem_path;
use yusha_gfx::{Canvas, Color, Font, Image, Rect, TextStyle};

use crate::failure::Failure;
use crate::{open, print, write};

const COLUMNS: usize = 4;
const SHEET_WIDTH: i32 = 1024;
const GAP: i32 = 8;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder, a name or both, such as `enemies`, `slime` or `enemies/slime` [default: everything]
    what: Option<String>,
    /// Draw the pictures, with their names, into this file
    #[arg(long, value_name = "PNG", value_parser = write::picture(), conflicts_with = "copy")]
    sheet: Option<PathBuf>,
    /// Copy the one asset into a game, where it replaces the stock one
    #[arg(long, value_name = "GAME", num_args = 0..=1, default_missing_value = ".", requires = "what")]
    copy: Option<PathBuf>,
}

struct Asset {
    path: &'static str,
    folder: &'static str,
    name: &'static str,
    bytes: &'static [u8],
}

impl Asset {
    /// What an author can replace with a file of the same path, folder by folder.
    fn all() -> Vec<Self> {
        let asset = |&(path, bytes): &(&'static str, &'static [u8])| {
            let (folder, name) = path.rsplit_once('.')?.0.rsplit_once('/')?;
            (folder != "defaults").then_some(Self { path, folder, name, bytes })
        };
        let mut all: Vec<Self> = yusha_stock::ASSETS.iter().filter_map(asset).collect();
        all.sort_by_key(|asset| (asset.folder, asset.name));
        all
    }

    fn matches(&self, what: &str) -> bool {
        self.path == what
            || format!("/{}/{}/", self.folder, self.name).contains(&format!("/{what}/"))
    }
}

pub fn run(Arguments { what, sheet, copy }: Arguments) -> Result<(), Failure> {
    let mut assets = Asset::all();
    if let Some(what) = what {
        let what = what.replace('\\', "/");
        let what = what.trim_matches('/');
        if !assets.iter().any(|asset| asset.matches(what)) {
            let words = assets.iter().flat_map(|asset| asset.folder.split('/').chain([asset.name]));
            let help = nearest(what.rsplit('/').next().unwrap_or(what), words)
                .map_or("`yusha stock` lists it all".into(), |near| {
                    format!("did you mean `{near}`?")
                });
            return Err(Failure::Call(format!("the stock set has no `{what}`; {help}")));
        }
        assets.retain(|asset| asset.matches(what));
    }
    match (sheet, copy) {
        (Some(path), _) => {
            write::file(&path, &contact_sheet(&assets)?.to_png())?;
            print::line(format!("Wrote {}.", path.display()))
        }
        (_, Some(game)) => copy_into(&game, &assets),
        _ => list(&assets),
    }
}

fn list(assets: &[Asset]) -> Result<(), Failure> {
    for group in assets.chunk_by(|a, b| a.folder == b.folder) {
        print::line(group[0].folder)?;
        for row in group.chunks(COLUMNS) {
            let row: String = row.iter().map(|asset| format!("  {:16}", asset.name)).collect();
            print::line(row.trim_end())?;
        }
    }
    Ok(())
}

fn copy_into(game: &Path, assets: &[Asset]) -> Result<(), Failure> {
    let [asset] = assets else {
        let paths: Vec<&str> = assets.iter().take(6).map(|asset| asset.path).collect();
        let (count, paths) = (assets.len(), paths.join(", "));
        return Err(Failure::Call(format!("that is {count} files; name one, such as {paths}")));
    };
    let files = open::files(Some(game))?;
    // In another format, or in capitals, the author's own would lose its place to the copy.
    let is_twin = |path: &String| {
        !files.is_stock(path) && stem_path(path).eq_ignore_ascii_case(stem_path(asset.path))
    };
    let target = game.join(files.list().into_iter().find(is_twin).as_deref().unwrap_or(asset.path));
    if target.symlink_metadata().is_ok() {
        let why = "is there already; remove it to get the stock one again";
        return Err(Failure::Call(format!("`{}` {why}", target.display())));
    }
    write::inside(game, asset.path, asset.bytes)?;
    print::line(format!(
        "Wrote {}. The game now uses it in place of the stock one.",
        target.display()
    ))
}

/// Each folder's pictures at their true size, in rows under its heading, each above its name.
fn contact_sheet(assets: &[Asset]) -> Result<Image, Failure> {
    let font = Font::SMALL;
    let decoded = assets.iter().filter_map(|asset| Some((asset, Image::decode(asset.bytes).ok()?)));
    let mut pictures: Vec<(&Asset, Image)> = decoded.collect();
    if pictures.is_empty() {
        return Err(Failure::Call("none of those is a picture".into()));
    }
    // Pictures of one height lie side by side, which wastes the least room.
    pictures.sort_by_key(|(asset, image)| (asset.folder, image.height()));

    let (mut labels, mut places, mut y) = (Vec::new(), Vec::new(), GAP);
    for group in pictures.chunk_by(|a, b| a.0.folder == b.0.folder) {
        labels.push((group[0].0.folder, GAP, y, Color::hex(0xffd866)));
        y += font.height() + GAP / 2;
        let (mut x, mut bottom) = (GAP, y);
        for (asset, image) in group {
            let width = image.width().max(font.width(asset.name));
            if x > GAP && x + width + GAP > SHEET_WIDTH {
                (x, y) = (GAP, bottom);
            }
            places.push((image, x, y));
            labels.push((asset.name, x, y + image.height() + 2, Color::WHITE));
            x += width + GAP;
            bottom = y + image.height() + font.height() + GAP;
        }
        y = bottom + GAP;
    }

    let right =
        places.iter().map(|(image, x, _)| x + image.width() + GAP).fold(SHEET_WIDTH, i32::max);
    let mut canvas = Canvas::new(right, y);
    canvas.clear(Color::hex(0x262838));
    for (image, x, y) in places {
        canvas.fill(Rect::new(x, y, image.width(), image.height()), Color::hex(0x565a70));
        canvas.draw(image.sprite(), x, y);
    }
    for (text, x, y, color) in labels {
        canvas.draw_text(text, x, y, TextStyle::new(&font, color));
    }
    Ok(canvas.into_image())
}
