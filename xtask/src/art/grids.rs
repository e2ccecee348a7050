//! Reads `.grid` files: named pictures, drawn as rows of palette letters and built from each other.
//!
//! ```text
//! # A comment.
//! = post          A part, which other pictures of the folder may use.
//! .kj. .kj.       Spaces inside a row are only for the eye.
//! = tiles/fence   A name with a folder is written out as a PNG.
//! > size 16 16    Steps run in order: see `steps.rs`.
//! > put post 4 2
//! > at 0 8        The rows that follow are painted from here.
//! kkkkkkkk
//! ```

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::sprite::Sprite;
use super::steps;
use crate::Result;

/// The pictures of one folder of sources, by name.
#[derive(Default)]
pub struct Grids(BTreeMap<String, Sprite>);

impl Grids {
    /// Reads every `.grid` file of a folder. Those whose names start with `_` hold shared parts and
    /// come first, since a picture can use only what was drawn before it.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder)? {
            paths.push(entry?.path());
        }
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "grid"));
        paths.sort();

        let mut grids = Self::default();
        for path in paths {
            let text = fs::read_to_string(&path)?;
            grids.parse(&text).map_err(|error| format!("{}:{error}", path.display()))?;
        }
        Ok(grids)
    }

    fn parse(&mut self, text: &str) -> Result {
        let mut lines = (1..).zip(text.lines().map(str::trim));
        let mut name = "";
        let mut pen = (0, 0);
        lines.try_for_each(|(number, line)| {
            if line.is_empty() || line.starts_with('#') {
                return Ok(());
            }
            if let Some(new) = line.strip_prefix("= ") {
                (name, pen) = (new, (0, 0));
                return match self.0.insert(name.to_owned(), Sprite::default()) {
                    Some(_) => Err(format!("{number}: `{name}` is drawn twice").into()),
                    None => Ok(()),
                };
            }
            self.draw(name, line, &mut pen).map_err(|error| format!("{number}: {error}").into())
        })
    }

    fn draw(&mut self, name: &str, line: &str, pen: &mut (i32, i32)) -> Result {
        let mut sprite = self.0.remove(name).ok_or("start a picture with `= NAME` first")?;
        if let Some(step) = line.strip_prefix("> ") {
            steps::run(step, &mut sprite, pen, self)?;
        } else {
            let row: Vec<u8> = line.bytes().filter(|letter| *letter != b' ').collect();
            let (left, top) = *pen;
            let width = sprite.width.max(left + i32::try_from(row.len())?);
            sprite = sprite.crop(0, 0, width, sprite.height.max(top + 1));
            for (x, letter) in (left..).zip(row) {
                sprite.set(x, top, letter);
            }
            pen.1 += 1;
        }
        self.0.insert(name.to_owned(), sprite);
        Ok(())
    }

    /// The picture of that name.
    pub fn get(&self, name: &str) -> Result<&Sprite> {
        Ok(self.0.get(name).ok_or_else(|| format!("no picture `{name}` has been drawn yet"))?)
    }

    /// The pictures whose names have a folder, such as `tiles/grass`.
    pub fn finished(self) -> impl Iterator<Item = (String, Sprite)> {
        self.0.into_iter().filter(|(name, _)| name.contains('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rows of the picture `out`, or the error.
    fn draw(text: &str) -> String {
        let mut grids = Grids::default();
        if let Err(error) = grids.parse(text) {
            return error.to_string();
        }
        let out = grids.get("out").unwrap();
        let row = |y| (0..out.width).map(|x| char::from(out.get(x, y))).collect::<String>();
        (0..out.height).map(row).collect::<Vec<_>>().join("/")
    }

    #[test]
    fn parts_are_changed_in_the_order_written() {
        assert_eq!(draw("= p\nab c\n= out\n> size 3 1\n> put p:mirror:0,0,2,1:b>x 1 0"), ".cx");
    }

    #[test]
    fn an_outline_leaves_shadows_bare() {
        assert_eq!(draw("= out\n.a~~.\n> outline 0"), "0a0~.");
    }

    #[test]
    fn a_mistake_names_its_line() {
        assert_eq!(draw("= out\n\n> put tree 0 0"), "3: no picture `tree` has been drawn yet");
        assert_eq!(draw("= out\n= out"), "2: `out` is drawn twice");
    }
}
