//! Builds the stock PNGs from the palette and the text grids in `xtask/art`.

mod battle;
mod field;
mod grids;
mod palette;
mod sprite;
mod steps;
mod stonework;

use std::fs;
use std::path::PathBuf;

use crate::{Result, repository};
use grids::Grids;
use palette::Palette;

/// Each finished PNG with the place where it belongs.
fn build() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let sources = repository().join("xtask/art");
    let palette = Palette::parse(&fs::read_to_string(sources.join("palette"))?)?;

    let mut sprites = Vec::new();
    sprites.extend(Grids::read(&sources.join("field"))?.finished());
    sprites.extend(Grids::read(&sources.join("battle"))?.finished());
    sprites.extend(Grids::read(&sources.join("dungeon"))?.finished());
    sprites.extend(Grids::read(&sources.join("interface"))?.finished());
    sprites.extend(Grids::read(&sources.join("minigames"))?.finished());
    sprites.extend(battle::battlers::sheets(&sources.join("battle/battlers"))?);
    let sample = Grids::read(&sources.join("interface/sample"))?.finished();

    let encode = |folder, (name, sprite): (String, _)| {
        let png = palette.encode(&sprite).map_err(|error| format!("{name}: {error}"))?;
        Ok((repository().join(format!("crates/stock/{folder}/art/{name}.png")), png))
    };
    let stock = sprites.into_iter().map(|sprite| encode("assets", sprite));
    stock.chain(sample.map(|sprite| encode("sample", sprite))).collect()
}

/// Writes the PNGs that changed, so that an idle run makes cargo rebuild nothing.
pub fn rebuild() -> Result {
    for (path, png) in build()? {
        if fs::read(&path).is_ok_and(|old| old == png) {
            continue;
        }
        fs::create_dir_all(path.parent().ok_or("a picture needs a folder")?)?;
        fs::write(&path, png)?;
        println!("{}", path.strip_prefix(repository())?.display());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    /// Size, colours and pixels: all but the compression, which may change with the `png` crate.
    fn decode(png: Vec<u8>) -> (u32, Vec<u8>) {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut pixels).unwrap().width, pixels)
    }

    #[test]
    fn committed_pictures_equal_their_sources() {
        let stale: Vec<_> = build()
            .unwrap()
            .into_iter()
            .filter(|(path, png)| fs::read(path).ok().map(decode) != Some(decode(png.clone())))
            .map(|(path, _)| path)
            .collect();
        assert!(stale.is_empty(), "run `cargo xtask art` to rebuild {stale:#?}");
    }

    #[test]
    fn every_stock_picture_has_a_source() {
        let built: Vec<PathBuf> = build().unwrap().into_iter().map(|(path, _)| path).collect();
        for folder in fs::read_dir(repository().join("crates/stock/assets/art")).unwrap() {
            for file in fs::read_dir(folder.unwrap().path()).unwrap() {
                let path = file.unwrap().path();
                assert!(built.contains(&path), "nothing in xtask/art draws {}", path.display());
            }
        }
    }
}
