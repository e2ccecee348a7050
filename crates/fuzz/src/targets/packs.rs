//! Packs whose index, files or trailer are damaged, under a checksum that is right.

use std::io::{Cursor, Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use xxhash_rust::xxh3::xxh3_64;
use yusha_data::GameData;
use yusha_data::files::{Files, Layered, Owner, Pack, PackWriter};

use crate::case::Case;
use crate::seeds::Seeds;
use crate::{json, player, text};

const MAGIC_BYTES: usize = 8;
const TRAILER_BYTES: usize = 40;

pub fn packs(seeds: &Seeds, case: &mut Case) -> Option<()> {
    let whole = pack(seeds, case).expect("a list grows");
    let (rest, trailer) = whole.split_at(whole.len() - TRAILER_BYTES);
    let (magic, rest) = rest.split_at(MAGIC_BYTES);
    let (files, index) = rest.split_at(u64::from_le_bytes(*trailer.first_chunk()?) as usize);
    let (mut files, mut index) = (files.to_vec(), index.to_vec());
    match case.below(10) {
        0 => text::damage_bytes(case, &mut index),
        1..=3 => (0..case.few(20)).for_each(|_| flip(case, &mut files)),
        _ => index = damage_index(case, &index).expect("the index was whole"),
    }
    let body = [&files[..], &index].concat();
    let numbers = [files.len() as u64, index.len() as u64, xxh3_64(&body)].map(u64::to_le_bytes);
    let mut trailer = [numbers.as_flattened(), &trailer[24..]].concat();
    if case.one_in(15) {
        text::damage_bytes(case, &mut trailer);
    }
    let bytes = [magic, &body, &trailer].concat();
    case.keep("game.pack", &bytes);

    let Layered { own, stock } = Pack::open(Cursor::new(bytes)).ok()?.layered();
    own.list().iter().for_each(|path| drop((own.read(path), own.address(path))));
    let loaded = GameData::load(Layered { own, stock });
    std::hint::black_box(loaded.report());
    player::exercise(case, &loaded.game?, None);
    Some(())
}

/// A game with the stock set. Some of its pictures are only vouched for, as in a web export.
fn pack(seeds: &Seeds, case: &mut Case) -> std::io::Result<Vec<u8>> {
    let mut writer = PackWriter::new(Vec::new())?;
    if !case.one_in(4) {
        writer = writer.without_deflating();
    }
    for (path, bytes) in case.pick(&seeds.games) {
        writer.add(Owner::Game, path, bytes)?;
    }
    for (path, bytes) in &seeds.stock {
        match path.rsplit('.').next() {
            Some("mml") => writer.leave_out(Owner::Stock, path, (1, 1)),
            Some("png") if case.one_in(3) => writer.add_apart(path, bytes, path),
            _ => writer.add(Owner::Stock, path, bytes)?,
        }
    }
    writer.finish()
}

fn flip(case: &mut Case, bytes: &mut [u8]) {
    bytes[case.below(bytes.len())] ^= 1 << case.below(8);
}

fn damage_index(case: &mut Case, deflated: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut index = String::new();
    DeflateDecoder::new(deflated).read_to_string(&mut index)?;
    let mut entries: Vec<serde_json::Value> = serde_json::from_str(&index)?;
    // A wrong length spoils the whole index, but a picture can claim any size.
    for size in entries.iter_mut().filter_map(|entry| entry.pointer_mut("/2/Apart/picture")) {
        if case.one_in(60) {
            size[case.below(2)] = (*case.pick(&[1, 3, 17, 47, 480, 2040])).into();
        }
    }
    let mut index = serde_json::to_string(&entries)?;
    if case.one_in(2) {
        index = json::damage_text(case, &index, 3);
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(index.as_bytes())?;
    encoder.finish()
}
