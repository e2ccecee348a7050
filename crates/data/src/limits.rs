//! How large a game may be. Every limit is far above real use, and is refused by name.

/// Files in one game folder.
pub const FILES: usize = 200_000;
/// Bytes in one file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Bytes in one text file.
pub const TEXT_BYTES: usize = 64 << 20;
/// Bytes in one file of scripts.
pub const SCRIPT_BYTES: usize = 16 << 20;
/// Bytes in one TOML file. Each can take a hundred more to parse.
pub const TOML_BYTES: usize = 6 << 20;
/// Entries in one PO file.
pub const PO_ENTRIES: usize = 500_000;
/// Bytes in all the files of a pack that are stored deflated: its text and WAV.
pub const PACK_INFLATED_BYTES: u64 = 2 << 30;
/// Problems kept for one file; the rest are only counted.
pub const PROBLEMS_PER_FILE: usize = 100;
/// Errors kept for a whole game.
pub const ERRORS: usize = 1_000;
/// Blocks inside blocks, and brackets inside brackets, in a script.
pub const NESTING: usize = 100;
/// Operators in one script expression.
pub const EXPRESSION_SIZE: usize = 500;
/// Events on one map.
pub const EVENTS_PER_MAP: usize = 50_000;
/// Commands that one script may run without waiting.
pub const SCRIPT_STEPS: u32 = 1_000_000;
/// Scripts that call scripts.
pub const CALL_DEPTH: usize = 200;
/// Entries in one script list.
pub const LIST_LENGTH: usize = 10_000;
/// Bytes in one text that a script builds.
pub const TEXT_VALUE_BYTES: usize = 4_000;
/// Characters that one command may be asked to enter as a name.
pub const NAME_LENGTH: usize = 32;
/// Pictures, labels and gauges on the screen at once.
pub const PICTURES: usize = 1_000;
/// Cells along one side of a map.
pub const MAP_SIDE: i64 = 8_192;
/// Cells in one map.
pub const MAP_CELLS: i64 = 2048 * 2048;
/// Layers in one map.
pub const MAP_LAYERS: usize = 500;
/// Cells in all the layers of one map together, counting every cell of each stamp.
pub const LAYER_CELLS: usize = 32 << 20;
/// Different piles of tiles in one text grid.
pub const TILE_PILES: usize = 1 << 20;
/// Tiles piled on one cell of a text grid.
pub const PILE_HEIGHT: u8 = 100;
/// Cells along one side of a stamp.
pub const STAMP_SIDE: i32 = 64;
/// Stats in one game, the eight stock ones included.
pub const STATS: usize = 16;
/// Elements in one game.
pub const ELEMENTS: usize = 64;
/// Skill types in one game.
pub const SKILL_TYPES: usize = 64;
/// Equipment slots in one game.
pub const SLOTS: usize = 12;
/// The highest level.
pub const LEVEL: i32 = 999;
/// The largest stat, damage, price, purse or amount of experience.
pub const AMOUNT: i32 = 999_999_999;
/// Heroes in one battle.
pub const HEROES_IN_BATTLE: usize = 8;
/// Enemies in one battle.
pub const ENEMIES_IN_BATTLE: usize = 16;
/// Heroes that a player can register at the tavern.
pub const RECRUITS: usize = 100;
/// Moves and drops of one enemy, and effects of one skill.
pub const MOVES: usize = 256;
/// Actions of one fighter in one round.
pub const ACTIONS: usize = 8;
/// Times that one action hits one target, and random targets that it picks.
pub const HITS: u8 = 32;
/// Times that one hit is reflected or countered, in a game that lets them bounce.
pub const BOUNCES: u32 = 32;
/// Rounds in one battle.
pub const ROUNDS: u16 = 9_999;
/// Answers in one choice.
pub const ANSWERS: usize = 200;
/// Scripts of one troop.
pub const TROOP_SCRIPTS: usize = 64;
/// Pixels along one side of a Tiled map's cell.
pub const CELL_PIXELS: i32 = 1_024;
/// How many times over a Tiled map's tiles, pictures and objects may cover it.
pub const OVERDRAW: i64 = 200;
/// Pixels in all the pictures that one Tiled map uses, counting each tint of a picture.
pub const SHEET_PIXELS: i64 = 1 << 27;
/// Elements in one Tiled file.
pub const TILED_ELEMENTS: usize = 500_000;
/// Elements inside elements in a Tiled file, such as groups in groups.
pub const TILED_NESTING: usize = 32;
/// Tilesets, and templates, that one Tiled map uses.
pub const TILED_FILES: usize = 2_000;
/// Frames, and sounds, of one effect that is made of cels.
pub const EFFECT_FRAMES: usize = 1_000;
/// Cels in one frame of an effect.
pub const CELS: usize = 32;
/// Levels of one mini-game.
pub const MINIGAME_LEVELS: usize = 16;
/// Rounds of one game of janken.
pub const JANKEN_ROUNDS: u32 = 99;
/// Tiles along one side of a sliding puzzle. More would be too small to number.
pub const SLIDE_SIDE: usize = 12;
/// Moves that scramble a sliding puzzle, or that the player is allowed.
pub const SLIDE_MOVES: u32 = 99_999;
/// Cells across a minefield: what fits on the smallest screen.
pub const MINES_COLUMNS: usize = 30;
/// Cells down a minefield.
pub const MINES_ROWS: usize = 18;
/// Cells across the well of falling blocks.
pub const BLOCKS_COLUMNS: usize = 14;
/// Cells down the well.
pub const BLOCKS_ROWS: usize = 20;
/// Cells along one side of a generated floor.
pub const FLOOR_SIDE: i32 = 511;
/// Floors of one dungeon.
pub const FLOORS: i32 = 200;
/// Chests, and doors, on one generated floor.
pub const FLOOR_PIECES: i32 = 500;
/// Locked doors on one generated floor.
pub const LOCKS: usize = 16;
/// Fixed rooms on one generated floor.
pub const FIXED_ROOMS: usize = 64;
/// Different letters in the fixed rooms of one floor.
pub const ROOM_LETTERS: usize = 52;
/// Lines of one loot table.
pub const LOOT_LINES: usize = 100;
/// Cells of all a game's generated floors, with each floor's events counted as their bytes.
pub const DUNGEON_WORK: usize = 8 << 20;
/// The height of a first-person picture.
pub const WALL_PIXELS: i32 = 512;
/// Enemies in the timeline of one shooter.
pub const SHOOTER_ENEMIES: usize = 2_000;
/// Kinds, paths and patterns of one shooter: so many of each.
pub const SHOOTER_ENTRIES: usize = 500;
/// Legs of one path.
pub const SHOOTER_LEGS: usize = 32;
/// Patterns that one enemy fires, and levels of the ship's power.
pub const SHOOTER_GUNS: usize = 16;
/// Bullets of one side in the air. Guns hold their fire while there are this many.
pub const SHOOTER_BULLETS: usize = 10_000;
/// Cells along a jumper's course.
pub const JUMPER_COLUMNS: usize = 2_000;
/// Cells down it.
pub const JUMPER_ROWS: usize = 200;
/// Enemies and lifts on it.
pub const JUMPER_MOVERS: usize = 2_000;
