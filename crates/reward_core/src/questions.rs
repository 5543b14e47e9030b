//! Questions about a whole set of tables: what an edit changed, and whether the odds are as
//! expected. Those about one table are in [`loot::odds`](crate::loot::odds).

mod contents;
mod diff;
mod expectations;

pub use self::{
    diff::{Change, ChangeOf, ChangeSide, Diff, PityChange},
    expectations::{Check, Expectations, Figure, Verdict},
};
