//! The size of the sample's exports, and how soon its page can be played.

use super::Target::AtMost;
use super::program::finish;
use super::{Yusha, page, row};
use crate::Result;

pub fn measure(yusha: &Yusha) -> Result {
    let weigh = |kind: &str, file: &str| -> Result<f64> {
        finish(&mut yusha.command(&format!("export --{kind} -o {kind}")))?;
        Ok(yusha.path(kind).join(file).metadata()?.len() as f64 / 1e6)
    };
    finish(&mut yusha.command("install-player"))?;
    finish(&mut yusha.command("install-web"))?;
    let program = format!("yusha-sample{}", std::env::consts::EXE_SUFFIX);
    row("The sample for the desktop", weigh("desktop", &program)?, "MB", AtMost(10.0));
    row("The sample for the web, zipped", weigh("web", "yusha-sample.zip")?, "MB", AtMost(1.5));
    row("From asking for its page to the title", page::load(yusha, "web")?, "ms", AtMost(400.0));
    Ok(())
}
