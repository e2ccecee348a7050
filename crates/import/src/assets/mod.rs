//! The pictures and sounds that the game uses: each is given a name when it is first asked for, and
//! all are made together at the end.

mod pictures;
mod recipe;
mod sounds;
mod stand_in;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use rayon::prelude::*;
use yusha_gfx::Image;

pub use self::recipe::Recipe;
pub use self::sounds::volume;
pub use self::stand_in::StandIn;
use crate::job::Job;
use crate::names::Namespace;
use crate::{ImportError, Topic};

#[derive(Default)]
pub struct Assets {
    /// Names in the game, by their folder and by what was asked for, in lower case.
    ids: HashMap<(&'static str, String), String>,
    spaces: HashMap<&'static str, Namespace>,
    /// The project's pictures that have been looked for.
    sources: HashMap<String, Option<Source>>,
    /// By the path that each makes. A sound's has no extension yet.
    recipes: BTreeMap<String, Recipe>,
}

/// A picture of the project's that can be read.
#[derive(Clone)]
pub struct Source {
    pub path: String,
    pub size: (i32, i32),
}

impl Job<'_> {
    /// The name of something in a folder of the game. `first` runs when it is new.
    pub fn asset(
        &mut self,
        folder: &'static str,
        key: &str,
        name: &str,
        first: impl FnOnce(&mut Self, &str),
    ) -> String {
        let key = (folder, key.to_lowercase());
        if let Some(id) = self.assets.ids.get(&key) {
            return id.clone();
        }
        let id = self.assets.spaces.entry(folder).or_default().claim(name, "unnamed");
        self.assets.ids.insert(key, id.clone());
        first(self, &id);
        id
    }

    /// The same for a picture that is a file of its own.
    pub fn art(
        &mut self,
        folder: &'static str,
        key: &str,
        name: &str,
        recipe: impl FnOnce(&mut Self) -> Recipe,
    ) -> String {
        self.asset(folder, key, name, |job, id| {
            let recipe = recipe(job);
            job.make(format!("art/{folder}/{id}.png"), recipe);
        })
    }

    pub fn make(&mut self, path: String, recipe: Recipe) {
        self.report.count(if path.starts_with("art/") { "Pictures" } else { "Sounds" });
        self.assets.recipes.insert(path, recipe);
    }

    /// How a file that the project names is really spelt, if it is there.
    fn locate(&mut self, wanted: &str) -> Option<String> {
        let found = self.project.find(wanted)?;
        if yusha_data::plain_id(found) != yusha_data::plain_id(wanted) {
            self.note(Topic::Untidy, format!("names {wanted}, but the file is {found}"));
        }
        Some(found.to_owned())
    }

    /// A picture in `img/`. The first time, it says if there must be a stand-in.
    pub fn source(&mut self, folder: &str, name: &str) -> Option<Source> {
        let wanted = format!("img/{folder}/{name}.png");
        if let Some(known) = self.assets.sources.get(&wanted) {
            return known.clone();
        }
        let path = self.locate(&wanted).unwrap_or(wanted.clone());
        let measure = |bytes: std::sync::Arc<[u8]>| {
            Image::measure(&bytes).map_err(|why| format!("cannot be used ({why})"))
        };
        let size = self.project.bytes(&path).and_then(measure);
        let size = size.inspect_err(|why| {
            self.note(Topic::Asset, format!("{wanted} {why}, so it has a stand-in"))
        });
        let source = size.ok().map(|size| Source { path, size });
        self.assets.sources.insert(wanted, source.clone());
        source
    }

    /// Whether the project has a picture that it can do without.
    pub fn has_picture(&self, folder: &str, name: &str) -> bool {
        self.project.find(&format!("img/{folder}/{name}.png")).is_some()
    }
}

/// Makes every picture and sound.
pub fn write_all(job: &mut Job, folder: &Path) -> Result<(), ImportError> {
    let kitchen = recipe::Kitchen::new(job.project, job.assets.recipes.values());
    let make = |(path, recipe): (&String, &Recipe)| {
        let made = kitchen.make(recipe);
        crate::write(folder, &format!("{path}{}", made.extension), &made.bytes)
            .map(|()| made.trouble)
    };
    let troubles: Result<Vec<_>, _> = job.assets.recipes.par_iter().map(make).collect();
    for (place, message) in troubles?.into_iter().flatten() {
        job.report.note(Topic::Asset, &place, message);
    }
    Ok(())
}
