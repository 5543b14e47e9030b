//! The limits on tables and requests. The error for passing a limit says which one it was. A later
//! release may raise them.

/// The most bytes in all files of a set.
pub const SET_BYTES: usize = 16 << 20;

/// The most files in a set.
pub const SET_FILES: usize = 256;

/// How deep nodes may nest in one table.
pub const TABLE_DEPTH: u32 = 64;

/// How deep nodes may nest through references to other tables.
pub const REFERENCE_DEPTH: u32 = 256;

/// The most nodes that one roll may visit.
pub const ROLL_VISITS: u64 = 1_000_000;

/// The longest chain of requests in which an observer of each one's outcome makes the next.
pub const CHAIN_DEPTH: u32 = 64;

/// The most slots, and the most rarities, in the `gear` section.
pub const GEAR_KINDS: usize = 32;

/// The most affixes in the `gear` section.
pub const AFFIXES: usize = 256;

/// The most affixes on one piece.
pub const PIECE_AFFIXES: u32 = 16;

/// The most tiers in the `depth` section.
pub const TIERS: u32 = 100;

/// The most doors that one room may have.
pub const DOORS: usize = 16;

/// The most states that an exact calculation of odds may reach. Past that, the odds are estimated.
pub const ODDS_STATES: u64 = 2_000_000;
