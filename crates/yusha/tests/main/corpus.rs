//! Real maps by other people, against the pictures that Tiled draws of them.

mod rpg_maker;

use std::path::{Path, PathBuf};
use std::process::Command;

use yusha_data::files::{Files, Folder};
use yusha_gfx::{Image, Rect};

/// The most that a channel may differ.
const LEVELS: u8 = 2;

pub fn corpus() -> PathBuf {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let corpus = std::env::var_os("YUSHA_CORPUS").map_or(corpus, PathBuf::from);
    assert!(corpus.is_dir(), "there is no corpus at {}; set YUSHA_CORPUS", corpus.display());
    corpus
}

fn render(map: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("map.png");
    let mut yusha = Command::new(env!("CARGO_BIN_EXE_yusha"));
    yusha
        .arg("render")
        .arg(corpus().join("tiled").join(map))
        .arg("--no-objects")
        .arg("-o")
        .arg(&picture);
    let output = yusha.output().unwrap();
    assert!(output.status.success(), "{map}: {}", String::from_utf8_lossy(&output.stderr));
    Image::decode(&std::fs::read(picture).unwrap()).unwrap()
}

#[test]
fn every_map_is_drawn_as_tiled_draws_it() {
    let expected = Folder::open(&corpus().join("tiled-expected")).unwrap();
    let pictures = expected.list();
    assert!(pictures.len() >= 24, "the corpus is incomplete");
    for picture in pictures {
        let map = picture.strip_suffix(".png").unwrap();
        // Tiled 1.8 does not repeat the image layers of a JSON map; it is right about the twin.
        let picture = picture.replace("all_layer_types/map.json", "all_layer_types/map.tmx");
        let (ours, theirs) =
            (render(map), Image::decode(&expected.read(&picture).unwrap()).unwrap());
        assert_eq!(ours.bounds(), theirs.bounds(), "{map}");
        if map.ends_with("forest.tmx") {
            // Tiled 1.8 draws a whole sheet for each tile that is a part of one. There are 22.
            let cells =
                (0..16).flat_map(|y| (0..40).map(move |x| Rect::new(x * 16, y * 16, 16, 16)));
            assert_eq!(cells.filter(|&cell| !ours.visible_bounds(cell).is_empty()).count(), 22);
        } else if ours != theirs {
            let worst =
                ours.to_rgba().iter().zip(theirs.to_rgba()).map(|(a, b)| a.abs_diff(b)).max();
            assert!(worst <= Some(LEVELS), "{map} differs by {worst:?} levels");
        }
    }
}
