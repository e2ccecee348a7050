//! `yusha render`: a picture of a map, of a mini-game, or of the end of a recording.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use yusha_data::Dir;
use yusha_data::files::{Bundle, Disk, Files, has_extension};
use yusha_data::map::Location;
use yusha_data::tiles::LoneMap;
use yusha_gfx::{Canvas, Image, Vision};
use yusha_rules::World;
use yusha_tools::render;

use crate::failure::{Failure, print_problems};
use crate::{open, write};

#[derive(clap::Args)]
pub struct Arguments {
    /// A map file (.map, .tmx, .tmj or .json) or, with --map, --minigame or --replay, a game's folder
    #[arg(value_name = "MAP_FILE|GAME")]
    source: Option<PathBuf>,
    /// Draw this map of the game, with its people
    #[arg(long, value_name = "ID")]
    map: Option<String>,
    /// Draw the screen as it is at the end of this recording
    #[arg(long, value_name = "F", conflicts_with_all = ["map", "no_objects"])]
    replay: Option<PathBuf>,
    /// Draw this mini-game, as it is soon after its start
    #[arg(long, value_name = "ID", conflicts_with_all = ["map", "replay", "no_objects"])]
    minigame: Option<String>,
    /// With --minigame, the frames that an action game has run, with confirm held
    #[arg(long, value_name = "N", default_value_t = 330, requires = "minigame")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=216_000))]
    frame: u32,
    /// The language of the screen, such as en or ja
    #[arg(long, value_name = "L")]
    lang: Option<String>,
    /// The PNG to write
    #[arg(short, long, value_name = "PNG", value_parser = write::picture())]
    output: PathBuf,
    /// Leave out people and Tiled's object layers
    #[arg(long)]
    no_objects: bool,
    /// With --map, draw the screen as the player sees it there, facing this way
    #[arg(long, value_name = "FACING", requires = "map", conflicts_with = "no_objects")]
    view: Option<Facing>,
    /// With --map, the seed of a floor that is new on each visit
    #[arg(long, value_name = "N", default_value_t = 0, requires = "map")]
    seed: u64,
    /// Draw it as someone with this colour blindness sees it
    #[arg(long, value_parser = vision())]
    vision: Option<Vision>,
}

fn vision() -> impl TypedValueParser<Value = Vision> {
    let named =
        |word: String| Vision::ALL.into_iter().find(|it| it.word() == word).ok_or("unknown");
    PossibleValuesParser::new(Vision::ALL.map(Vision::word)).try_map(named)
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Facing {
    Up,
    Down,
    Left,
    Right,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let (source, objects) = (arguments.source.as_deref(), !arguments.no_objects);
    let save = |image: Image| {
        let mut canvas = Canvas::from(image);
        if let Some(vision) = arguments.vision {
            vision.simulate(&mut canvas);
        }
        write::file(&arguments.output, &canvas.into_image().to_png())
    };
    if let Some(recording) = &arguments.replay {
        let game = open::game(source)?;
        let (recording, language) =
            (open::recording(&game, recording)?, open::language(&game, arguments.lang)?);
        let (image, outcome) = render::replay(game, recording, language);
        save(image)?;
        return outcome
            .map_err(|error| Failure::Game(format!("{error}; the picture is of that moment")));
    }
    let image = match (&arguments.map, source) {
        (Some(map), _) => game_map(&arguments, map)?,
        _ if let Some(id) = &arguments.minigame => {
            let game = open::game(source)?;
            let (id, language) =
                (open::minigame(&game, id)?, open::language(&game, arguments.lang)?);
            render::minigame(game, id, arguments.frame, language)
        }
        (None, Some(file)) if !file.is_dir() => map_file(file, objects)?,
        _ => {
            return Err(Failure::Call(
                "say what to draw: a map file, --map ID, --minigame ID or --replay FILE".into(),
            ));
        }
    };
    save(image)
}

impl From<render::TooLarge> for Failure {
    fn from(error: render::TooLarge) -> Self {
        Self::Game(error.to_string())
    }
}

fn game_map(arguments: &Arguments, map: &str) -> Result<Image, Failure> {
    let game = open::game(arguments.source.as_deref())?;
    let at = open::location(&game, map)?;
    let facing =
        arguments.view.map(|facing| [Dir::Up, Dir::Down, Dir::Left, Dir::Right][facing as usize]);
    let at = Location { facing: facing.or(at.facing), ..at };
    let world = World::begin(game.clone(), arguments.seed, at, &mut Vec::new());
    Ok(match (facing, arguments.no_objects) {
        (Some(_), _) => render::view(&world),
        (None, false) => render::map(&world)?,
        (None, true) => render::scenery(&world.layout().scenery, &game.tiles, &game.assets, false)?,
    })
}

fn map_file(path: &Path, objects: bool) -> Result<Image, Failure> {
    let name = path.to_string_lossy();
    let bytes = open::bytes(path)?;
    let (map, diagnostics) = if !has_extension(&name, &["map"]) {
        LoneMap::load(Disk, &name)
    } else if let Some((root, inside)) = game_around(path) {
        LoneMap::load(open::with_stock(open::folder(&root)?), &inside)
    } else {
        LoneMap::load(open::with_stock(Bundle::default().with(&name, &*bytes)), &name)
    };
    print_problems(&diagnostics);
    let LoneMap { layout, tiles, assets } = map.ok_or(Failure::Problems)?;
    Ok(render::scenery(&layout.scenery, &tiles, &assets, objects)?)
}

/// The folder of the game whose tiles a text grid uses, and the grid's path inside it.
fn game_around(map: &Path) -> Option<(PathBuf, String)> {
    let map = map.canonicalize().ok()?;
    let root = map.ancestors().find(|folder| folder.join("game.toml").is_file())?;
    let inside = Bundle::default().resolve("", &map.strip_prefix(root).ok()?.to_string_lossy());
    Some((root.to_owned(), inside.ok()?))
}
