//! Keys for all that the library can show to a player, so that a game translates it with any tool.
//!
//! | To translate | Take |
//! |---|---|
//! | all that a table set says | [`Tables::texts`](crate::Tables::texts), with each [`TextKey`] |
//! | a reward | its kind and amount, and the name of its [`Entry::of`] |
//! | a piece of gear | its [`PieceName`] |
//! | a refusal | its [`key`](crate::Refusal::key) and [`arguments`](crate::Refusal::arguments) |
//!
//! ```
//! use reward_core::{Reward, Tables, translation::{Entry, TextKey}};
//!
//! let tables = Tables::from_ron(r#"(version: 1, currencies: {"gold": (name: "Gold")})"#)?;
//! let key = TextKey::Name(Entry::of(&Reward::currency("gold", 5)).unwrap());
//! assert_eq!(key.to_string(), "currency.gold.name");
//! assert_eq!(tables.texts(), [(key, "Gold")]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entry;
mod piece_name;
mod refusal;
mod text;

pub use self::{entry::Entry, piece_name::PieceName, refusal::Argument, text::TextKey};
