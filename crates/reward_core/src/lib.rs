//! Loot tables with exact odds and replayable rolls, and the reward rules that are built on them.
//!
//! This crate has no engine in it. A Bevy game uses `reward_plugin`, whose documentation is the
//! guide; use this one for tools, servers and simulations.
//!
//! ```
//! use reward_core::{
//!     Stream, Subject, Tables,
//!     loot::{Context, Roll},
//! };
//!
//! let tables = Tables::from_ron(r#"(version: 1, loot: {"goblin": Currency("gold", (min: 2, max: 5))})"#)?;
//! let mut roll = Roll::new();
//! tables.loot().roll("goblin", &Context::new(), &mut Stream::new(7), &mut roll)?;
//! assert!((2..=5).contains(&roll.drops()[0].amount()));
//!
//! let odds = tables.loot().odds("goblin", &Context::new())?;
//! assert_eq!(odds.of(Subject::currency("gold")).map(|gold| gold.mean), Some(3.5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Tables`] reads and checks a set of files, [`loot`] rolls its tables and tells their odds, and a
//! [`session`] serves a game's requests by the [`rules`].

// From the ground up. No import runs back up this list.
mod words;

mod reading;

pub mod holdings;

pub mod loot;

pub mod rules;

mod tables;

pub mod session;

pub mod balance;

pub mod questions;

pub mod edit;

pub mod translation;

/// Mistakes in files, told as a compiler would: for the tables, and for a game's own RON.
pub mod diagnostic {
    pub use crate::{
        reading::syntax::read_ron,
        words::{
            diagnostic::{Diagnostic, Diagnostics, Place, Severity},
            id::Escaped,
        },
    };
}

#[doc(hidden)]
pub use self::words::secret::without_secrets;
pub use self::{
    tables::{Tables, preset::Preset, reader::TableReader},
    words::{
        decimal::Decimal,
        good::Good,
        id::Id,
        key::RollKey,
        limit,
        progress::Progress,
        props::{Prop, Props},
        refusal::Refusal,
        rejection::Rejection,
        reward::Reward,
        source::Source,
        stream::{Domain, Stream},
        subject::{RewardKind, Subject},
        vars::Vars,
    },
};
