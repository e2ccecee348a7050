//! A whole game, loaded and checked.

use std::sync::Arc;

use crate::battle::{BattleRules, Enemy, Troop};
use crate::dungeon::DungeonTheme;
use crate::field::FieldRules;
use crate::files::Files;
use crate::language::{Places, Translated, Translation, Translations, name_stock_rows};
use crate::map::{Event, Location, Map, Vehicle};
use crate::minigame::Minigame;
use crate::party::{
    self, Action, Class, Database, Element, GearSlot, GearType, Hero, Item, PartyRules, Skill,
    SkillType, Stat, State,
};
use crate::renamed::Renames;
use crate::scenario::{self, Scenario};
use crate::script::compile::{Catalog, ScriptFiles, compile};
use crate::script::{Overlay, Route, Script, Text, TroopScript};
use crate::tiles::Tile;
use crate::toml::{Outline, Tables, Value};
use crate::{
    AlbumEntry, Assets, Diagnostic, Index, Loader, MenuEntry, Settings, Severity, Shop, Sprite,
    Table, Theme, Variables, Words,
};

/// Everything that a game's files say. It never changes while the game is played.
///
/// Its [translations](Self::in_language) are copies, and share the parts that are in an `Arc`.
#[derive(Clone)]
pub struct GameData {
    pub settings: Settings,
    pub variables: Variables,
    pub theme: Theme,
    pub words: Arc<Words>,
    pub tiles: Arc<Table<Tile>>,
    pub sprites: Arc<Table<Sprite>>,
    pub dungeon_themes: Arc<Table<DungeonTheme>>,
    pub stats: Table<Stat>,
    pub elements: Table<Element>,
    pub slots: Table<GearSlot>,
    pub gear_types: Table<GearType>,
    pub skill_types: Table<SkillType>,
    pub states: Table<State>,
    pub skills: Table<Skill>,
    pub items: Table<Item>,
    pub classes: Table<Class>,
    pub heroes: Table<Hero>,
    pub enemies: Table<Enemy>,
    pub troops: Table<Troop>,
    pub shops: Table<Shop>,
    pub minigames: Table<Minigame>,
    pub party: PartyRules,
    pub battle: BattleRules,
    pub field: FieldRules,
    pub menu: Vec<MenuEntry>,
    pub album: Table<AlbumEntry>,
    /// Where a new game begins.
    pub start: Location,
    pub maps: Arc<Table<Map>>,
    pub events: Arc<Table<Event>>,
    /// How many of the events, from the first, are in `scripts/` and so run on every map.
    pub global_events: usize,
    pub vehicles: Arc<Table<Vehicle>>,
    pub scripts: Arc<Table<Script>>,
    /// By the troop's index. It may be shorter than the table of troops.
    pub troop_scripts: Arc<Vec<Vec<TroopScript>>>,
    pub routes: Arc<Table<Route>>,
    pub overlays: Arc<Table<Overlay>>,
    /// Every line of dialogue, by its translation key.
    pub texts: Table<Text>,
    pub assets: Arc<Assets>,
    /// A hash of the game's text files, which tells one version of the game from another.
    pub fingerprint: u64,
    pub translations: Arc<Translations>,
    pub(crate) places: Arc<Places>,
    pub(crate) translated: Option<Translated>,
}

/// How closely loading looks at pictures and sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    /// Those that the game names are checked as far as that is quick.
    Headers,
    /// All are decoded.
    Decode,
    /// As `Headers`, and the scenarios in `tests/` are read too.
    Tests,
}

/// The result of loading: the game, unless it has errors, and every problem found.
pub struct Loaded {
    pub game: Option<Arc<GameData>>,
    pub diagnostics: Vec<Diagnostic>,
    /// Read only with [`Care::Tests`]. An error in one does not stop the game.
    pub scenarios: Vec<Scenario>,
    pub index: Index,
}

impl Loaded {
    /// Every problem as plain text.
    pub fn report(&self) -> String {
        self.diagnostics.iter().map(|problem| problem.render(false) + "\n\n").collect()
    }
}

impl GameData {
    /// What each skill and each item does.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let skills = self.skills.iter().map(|(_, skill)| &skill.action);
        skills.chain(self.items.iter().map(|(_, item)| &item.action))
    }

    /// Reads and checks a game, to play it.
    pub fn load(files: impl Files + 'static) -> Loaded {
        Self::load_with(files, Care::Headers)
    }

    /// Reads and checks a game.
    pub fn load_with(files: impl Files + 'static, care: Care) -> Loaded {
        let mut loader = Loader::new(Arc::new(files));
        if care == Care::Decode {
            loader.begin_examining();
        }
        Self::read(loader, care, &mut Vec::new())
    }

    /// Loads a game only to add to `outlines` every key that is asked for, and what it is read as.
    pub fn outline(files: impl Files + 'static, outlines: &mut Vec<Outline>) {
        if outlines.is_empty() {
            outlines.push(Outline::default());
        }
        let loader = Loader::new(Arc::new(files));
        loader.outliner.0.replace(outlines.clone());
        Self::read(loader, Care::Headers, outlines);
    }

    fn read(loader: Loader, care: Care, outlines: &mut Vec<Outline>) -> Loaded {
        let Some(manifest) = loader.own_text("game.toml") else {
            return Loaded {
                game: None,
                diagnostics: loader.finish().1,
                scenarios: Vec::new(),
                index: Index::default(),
            };
        };
        let manifest = crate::toml::parse(&loader, &manifest);
        let mut table_files = Tables::parse_files(&loader);
        party::add_defaults(&loader, &mut table_files);
        let mut places = Places::default();
        for file in table_files.iter().chain([&manifest]) {
            places.note("", Value::root(&loader, file), 2);
        }
        let manifest = Value::root(&loader, &manifest).fields();
        loader.read_allow_table(&manifest);
        let tables = Tables::new(&loader, &table_files);

        // Every id is declared before anything is read, so files can name each other freely.
        Tile::declare(&tables);
        Sprite::declare(&tables);
        party::declare(&tables);
        tables.declare::<DungeonTheme>("dungeon_themes");
        tables.declare::<AlbumEntry>("album");
        let script_files = ScriptFiles::read(&loader, care == Care::Tests);
        let mut catalog = Catalog::declare(&loader, &script_files);

        let settings = Settings::read(&manifest);
        let theme = Theme::read(&manifest, &settings);
        crate::Animation::read_all(&tables);
        let tiles = Tile::read_all(&tables, settings.tile_size);
        let sprites = Sprite::read_all(&tables, &tiles);
        let database = Database::read(&manifest, &tables);
        let translations = Translation::read_all(&loader);
        let words = Words::read(&loader, &translations, &settings.language);
        let field = FieldRules::read(&manifest);
        let album = tables.read("album", AlbumEntry::read);
        let minigames = Minigame::read_all(&loader);
        let menu = MenuEntry::read_all(&manifest, !album.is_empty());
        let dungeon_themes = tables.read("dungeon_themes", |row| DungeonTheme::read(row, &tiles));
        catalog.key_items = database.items.ids().filter(|&item| database.items[item].key).collect();
        catalog.load_maps(&loader, &tiles, &dungeon_themes, settings.tile_size);
        let story = compile(&loader, catalog);
        let start = crate::map::read_start(manifest.get("start"), &story.maps);

        let renames = Renames::read(&manifest);

        // Dropping these reports the keys that nothing read.
        drop((manifest, tables));
        loader.index.borrow_mut().named_files = loader.assets.borrow().named().collect();
        loader.index.borrow_mut().needs = loader.mentions.take().into_needs();
        if care == Care::Decode {
            loader.examine_assets();
        }
        let tp_matters = loader.reads_tp.get();
        let (variables, fingerprint) = (loader.take_variables(), loader.fingerprint());
        let index = loader.index.take();
        *outlines = loader.outliner.0.take();
        let (assets, mut diagnostics) = loader.finish();
        let mut game = Self {
            settings,
            theme,
            words: words.into(),
            variables,
            tiles: tiles.into(),
            sprites: sprites.into(),
            dungeon_themes: dungeon_themes.into(),
            stats: database.stats,
            elements: database.elements,
            slots: database.slots,
            gear_types: database.gear_types,
            skill_types: database.skill_types,
            states: database.states,
            skills: database.skills,
            items: database.items,
            classes: database.classes,
            heroes: database.heroes,
            enemies: database.enemies,
            troops: database.troops,
            shops: database.shops,
            minigames,
            party: database.party,
            battle: BattleRules { tp_matters, ..database.battle },
            field,
            menu,
            album,
            start,
            maps: story.maps.into(),
            events: story.events.into(),
            global_events: story.global_events,
            vehicles: story.vehicles.into(),
            scripts: story.scripts.into(),
            troop_scripts: story.troop_scripts.into(),
            routes: story.routes.into(),
            overlays: story.overlays.into(),
            texts: story.texts,
            assets: assets.into(),
            fingerprint,
            translations: translations.into(),
            places: places.into(),
            translated: None,
        };
        name_stock_rows(&mut game);
        diagnostics.extend(renames.apply(&mut game));
        let sound = diagnostics.iter().all(|problem| {
            problem.severity != Severity::Error || scenario::is_test(problem.spot.path())
        });
        Loaded {
            game: sound.then(|| Arc::new(game)),
            diagnostics,
            scenarios: story.scenarios,
            index,
        }
    }
}
