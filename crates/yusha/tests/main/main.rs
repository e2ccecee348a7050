//! The `yusha` command, run as its users run it.

mod bench;
#[cfg(feature = "browser")]
mod browser;
#[cfg(unix)]
mod confinement;
#[cfg(feature = "corpus")]
mod corpus;
mod debug;
#[cfg(any(feature = "window", feature = "speaker"))]
mod desktop;
mod export;
mod import;
mod minigames;
#[cfg(target_os = "linux")]
mod mishaps;
mod new;
mod overwriting;
mod render;
mod rig;
mod saves;
mod schemas;
mod sim;
mod solve;
#[cfg(feature = "speaker")]
mod speaker;
mod test;
mod translate;
mod tutorial;
#[cfg(feature = "window")]
mod window;
