//! The console on Windows, where a program that is started from Explorer has none, or has one
//! that closes with it. Other systems need nothing.

#![cfg_attr(windows, expect(unsafe_code, reason = "Windows offers these only as C functions"))]

#[cfg(windows)]
use windows_sys::Win32::System::Console::{AllocConsole, GetConsoleProcessList};

/// Gives an exported game somewhere to print, and to read text mode's choices from.
pub fn open() {
    // SAFETY: it takes nothing, and does nothing if there is a console already.
    #[cfg(windows)]
    unsafe {
        AllocConsole();
    }
}

/// Keeps a console that is this program's alone open until its errors have been read.
pub fn linger() {
    // SAFETY: it is given room for the one process that it is told it may write.
    #[cfg(windows)]
    if unsafe { GetConsoleProcessList(&mut 0, 1) } == 1 {
        crate::print::aside("Press Enter to close this window.");
        let _ = std::io::stdin().read_line(&mut String::new());
    }
}
