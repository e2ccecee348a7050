//! What `page/engine.js` calls, and what it provides.
//!
//! Only numbers cross. The page passes text and files by filling a [`parcel`] for each before the
//! call that takes them, and is lent ours as an address and a length.

#![expect(
    unsafe_code,
    reason = "naming an export or an import counts as unsafe; no pointer is read"
)]

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use yusha_ui::{MouseButton, Options, Storage, TouchPhase};
use yusha_web::Session;

mod page {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        /// Fills a parcel, and gives true, if there is such a file.
        pub safe fn read_save(name: *const u8, length: usize) -> bool;
        /// Fills a parcel with the reason, and gives false, if it fails.
        pub safe fn write_save(
            name: *const u8,
            length: usize,
            bytes: *const u8,
            size: usize,
        ) -> bool;
        pub safe fn show(pixels: *const u8, length: usize);
        pub safe fn say(line: *const u8, length: usize);
        pub safe fn list(rows: *const u8, length: usize);
        pub safe fn download(address: *const u8, length: usize);
        pub safe fn fail(reason: *const u8, length: usize);
    }
}

thread_local! {
    static PARCELS: RefCell<VecDeque<Vec<u8>>> = RefCell::default();
    static SESSION: RefCell<Option<Session>> = RefCell::default();
}

fn take_bytes() -> Vec<u8> {
    PARCELS.with_borrow_mut(VecDeque::pop_front).unwrap_or_default()
}

fn take_text() -> String {
    String::from_utf8_lossy(&take_bytes()).into_owned()
}

fn lend(to: extern "C" fn(*const u8, usize), bytes: impl AsRef<[u8]>) {
    to(bytes.as_ref().as_ptr(), bytes.as_ref().len());
}

fn with_session<T>(act: impl FnOnce(&mut Session) -> T) -> T {
    SESSION.with_borrow_mut(|session| act(session.as_mut().expect("the page calls `start` first")))
}

struct PageStorage;

impl Storage for PageStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(page::read_save(name.as_ptr(), name.len()).then(take_bytes))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        match page::write_save(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) {
            true => Ok(()),
            false => Err(io::Error::other(take_text())),
        }
    }
}

#[unsafe(export_name = yusha_web::stamp!())]
extern "C" fn stamp() {}

#[unsafe(no_mangle)]
extern "C" fn parcel(length: usize) -> *mut u8 {
    let mut parcel = vec![0; length];
    let place = parcel.as_mut_ptr();
    PARCELS.with_borrow_mut(|parcels| parcels.push_back(parcel));
    place
}

/// Takes the pack, and the player's languages with spaces between.
#[unsafe(no_mangle)]
extern "C" fn start(seed: u32, rate: u32) -> bool {
    std::panic::set_hook(Box::new(|panic| lend(page::fail, panic.to_string())));
    let pack = take_bytes();
    let system_languages = take_text().split_whitespace().map(str::to_owned).collect();
    let options = Options { seed: seed.into(), system_languages, ..Options::default() };
    let session = Session::new(pack, Box::new(PageStorage), options, rate);
    session.map(|session| SESSION.set(Some(session))).map_err(|why| lend(page::fail, why)).is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn frame(microseconds: u32) {
    with_session(|session| {
        if let Some(pixels) = session.frame(Duration::from_micros(microseconds.into())) {
            lend(page::show, pixels);
        }
        let news = session.announcer.news(&mut session.play);
        for line in news.lines {
            lend(page::say, line);
        }
        if let Some(rows) = news.rows {
            lend(page::list, rows.join("\n"));
        }
        while let Some(address) = session.next_download() {
            lend(page::download, address);
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn is_waiting() -> bool {
    with_session(|session| session.is_waiting())
}

/// Takes the address, and then the file if it was found.
#[unsafe(no_mangle)]
extern "C" fn deliver(was_found: bool) {
    with_session(|session| session.deliver(&take_text(), was_found.then(|| take_bytes().into())));
}

/// Gives the address of that many pairs of floats, which last until the next call.
#[unsafe(no_mangle)]
extern "C" fn mix(frames: usize) -> *const f32 {
    with_session(|session| session.mix(frames).as_flattened().as_ptr())
}

/// Takes the key's `code` and its `key`, and gives whether the game has a use for it.
#[unsafe(no_mangle)]
extern "C" fn key_down() -> bool {
    let (code, label) = (take_text(), take_text());
    with_session(|session| session.play.key_down(&code, &label))
}

/// Takes the key's `code`.
#[unsafe(no_mangle)]
extern "C" fn key_up() {
    let code = take_text();
    with_session(|session| session.play.key_up(&code));
}

#[unsafe(no_mangle)]
extern "C" fn release_all() {
    with_session(|session| session.play.release_all());
}

#[unsafe(no_mangle)]
extern "C" fn set_pads(buttons: u16, x: f32, y: f32) {
    with_session(|session| session.play.set_pads(buttons, (x, y)));
}

/// Takes the names of the buttons that are held, with spaces between.
#[unsafe(no_mangle)]
extern "C" fn set_screen_pad() {
    let held = take_text();
    with_session(|session| {
        session.play.set_screen_pad(|button| held.split(' ').any(|word| word == button.word()))
    });
}

#[unsafe(no_mangle)]
extern "C" fn mouse_moved(x: i32, y: i32) {
    with_session(|session| session.play.mouse_moved(x, y));
}

#[unsafe(no_mangle)]
extern "C" fn mouse_pressed(is_right: bool) {
    let button = if is_right { MouseButton::Secondary } else { MouseButton::Primary };
    with_session(|session| session.play.mouse_pressed(button));
}

#[unsafe(no_mangle)]
extern "C" fn mouse_released() {
    with_session(|session| session.play.mouse_released());
}

#[unsafe(no_mangle)]
extern "C" fn wheel(lines: f32) {
    with_session(|session| session.play.wheel(lines));
}

#[unsafe(no_mangle)]
extern "C" fn touch(id: u32, phase: usize, x: i32, y: i32) {
    use TouchPhase::{Began, Cancelled, Ended, Moved};
    let phase = [Began, Moved, Ended, Cancelled][phase];
    with_session(|session| session.play.touch(id.into(), phase, x, y));
}

/// Nobody is looking, so a failure cannot be told.
#[unsafe(no_mangle)]
extern "C" fn suspend() {
    let _ = with_session(|session| session.play.suspend());
}

/// Takes a recording, and gives the state hash at its end.
#[unsafe(no_mangle)]
extern "C" fn replay() -> u64 {
    let hash = with_session(|session| session.replay(&take_bytes()));
    hash.map_err(|why| lend(page::fail, why)).unwrap_or_default()
}
