//! The limits on tables and requests. The error for passing a limit says which one it was. A later
//! release may raise them.

/// The most bytes in all files of a set.
pub const SET_BYTES: usize = 16 << 20;

/// The most files in a set, with its layers.
pub const SET_FILES: usize = 256;

/// The most rows of drops in one spreadsheet.
pub const SHEET_ROWS: usize = 100_000;

/// The most rows above a spreadsheet's header.
pub const SHEET_TITLE_ROWS: usize = 100;

/// The most characters in a spreadsheet's cell, unless its column is not read.
pub const SHEET_CELL_CHARACTERS: usize = 4_000;

/// The most edits that the `patch` of one layer makes to one table.
pub const PATCH_EDITS: usize = 1_000;

/// How deep nodes may nest in one table.
pub const TABLE_DEPTH: u32 = 64;

/// How deep nodes may nest through references to other tables.
pub const REFERENCE_DEPTH: u32 = 256;

/// The most nodes that one roll may visit.
pub const ROLL_VISITS: u64 = 1_000_000;

/// The most entries that one roll may weigh. A list whose weights cannot vary is not weighed.
pub const ROLL_WEIGHINGS: u64 = 10_000_000;

/// The most characters in one formula.
pub const FORMULA_CHARACTERS: usize = 4_000;

/// How deep brackets, functions and signs may nest in one formula.
pub const FORMULA_DEPTH: u32 = 32;

/// The most numbers, names, operators and dice that the formulas of one roll may work out.
pub const FORMULA_STEPS: u64 = 50_000_000;

/// The most dice that are rolled together: the 2 of `2d6`.
pub const DICE: u32 = 1_000;

/// The most sides of a die.
pub const DIE_SIDES: u32 = 1_000_000_000;

/// The node visits after which a request starts no further level-up, offer, milestone or quest.
/// Those that are due then wait for later requests.
pub const REQUEST_VISITS: u64 = 1_000_000;

/// The most `times` of one exchange.
pub const EXCHANGE_TIMES: u64 = 100_000;

/// The most goods that one side of a trade may list.
pub const TRADE_GOODS: usize = 64;

/// The most `times` that one request may roll a table.
pub const BULK_ROLLS: u64 = 10_000_000;

/// The most nodes that all of those rolls may visit.
pub const BULK_VISITS: u64 = 100_000_000;

/// The longest chain of requests in which an observer of each one's outcome makes the next.
pub const CHAIN_DEPTH: u32 = 64;

/// The most requests that observers may make in answer to the outcomes of one request, and to the
/// outcomes of those answers.
pub const CHAIN_REQUESTS: u64 = 100_000;

/// The most nodes that the rolls of all those answers may visit.
pub const CHAIN_VISITS: u64 = 1_000_000;

/// The most `decimals` of a stat.
pub const STAT_DECIMALS: u8 = 6;

/// The most slots, and the most rarities, in the `gear` section.
pub const GEAR_KINDS: usize = 32;

/// The most affixes in the `gear` section.
pub const AFFIXES: usize = 10_000;

/// The most bases, and the most uniques, in the `gear` section.
pub const GEAR_BASES: usize = 4_000;

/// The most pools of affixes in the `gear` section. A rarity with affixes has one for each slot, and
/// one for each different set of tags among a slot's bases.
pub const AFFIX_POOLS: usize = 4_000;

/// The most kinds of piece that the different `Gear` nodes of a set draw among, all added up.
pub const GEAR_CHOICES: usize = 500_000;

/// The most tiers of one affix.
pub const AFFIX_TIERS: usize = 100;

/// The most stats that one base, unique or tier of an affix changes.
pub const GEAR_STATS: usize = 32;

/// The most affixes on one piece.
pub const PIECE_AFFIXES: u32 = 16;

/// The most tiers in the `depth` section.
pub const TIERS: u32 = 100;

/// The most doors that one room may have.
pub const DOORS: usize = 16;

/// The most states that an exact calculation of odds may reach. Past that, the odds are estimated.
pub const ODDS_STATES: u64 = 2_000_000;

/// The most rolls in a row that a question about odds may cover.
pub const ODDS_ROLLS: u64 = 1_000_000_000;

/// The most drops that one goal may wait for.
pub const GOAL_DROPS: u64 = 1_000;

/// The most copies of a drop that one goal may wait for.
pub const GOAL_COPIES: u64 = 1_000_000;
