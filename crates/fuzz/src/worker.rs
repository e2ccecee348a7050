//! Tries one case after another, with little memory and little stack, and prints a line for each.

use std::alloc::System;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use cap::Cap;

use crate::Arguments;
use crate::case::Case;
use crate::seeds::Seeds;
use crate::targets::Target;

/// The line of an input that loaded, and was then played, drawn or heard.
pub const USED: &str = "used";
/// The line of one that was refused with an error.
pub const REFUSED: &str = "refused";

/// What Windows and the web give a program. Unoptimised code needs far more.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 8 << 20 } else { 1 << 20 };

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, 1 << 30);

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// The bytes that are allocated now.
pub fn heap() -> usize {
    HEAP.allocated()
}

/// Works until nobody listens, or on one case if it is to be kept. Gives whether that was sound.
pub fn work(target: Target, arguments: &Arguments) -> io::Result<bool> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        Ok(thread.spawn_scoped(scope, || try_cases(target, arguments))?.join().is_ok())
    })
}

fn try_cases(target: Target, arguments: &Arguments) {
    let seeds = Seeds::gather(&arguments.games, arguments.presses);
    let attempt = |number| {
        let mut case = Case::new(number, arguments.keep.clone());
        target.attempt(&seeds, &mut case).map_or(REFUSED, |()| USED)
    };
    if arguments.keep.is_some() {
        return println!("{}", attempt(arguments.from));
    }
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        let message = panic.payload_as_str().unwrap_or_default().replace('\n', " ");
        *LAST_PANIC.lock().unwrap() = format!("{place} {message:.200}");
    }));
    for number in arguments.from.. {
        let line = panic::catch_unwind(AssertUnwindSafe(|| attempt(number)))
            .map_or_else(|_| LAST_PANIC.lock().unwrap().clone(), str::to_owned);
        if writeln!(io::stdout(), "{line}").is_err() {
            return;
        }
    }
}
