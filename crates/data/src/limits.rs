//! How large a game may be. Every limit is far above real use, and is refused by name.

/// Files in one game folder.
pub const FILES: usize = 200_000;
/// Bytes in one file.
pub const FILE_BYTES: u64 = 256 << 20;
/// Bytes in one text file.
pub const TEXT_BYTES: usize = 64 << 20;
/// Problems kept for one file; the rest are only counted.
pub const PROBLEMS_PER_FILE: usize = 100;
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
