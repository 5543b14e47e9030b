//! Editing the files of a set: a [`Draft`] holds their text with its history, and a [`Form`] shows
//! one [`Part`] of it as rows of fields.
//!
//! An edit replaces only the bytes that it is about, and nothing is printed anew. So comments,
//! layout, line ends and encoding stay as they are.
//!
//! ```
//! use reward_core::{Subject, Tables, edit::Draft, loot::Context};
//!
//! let text = r#"(version: 1, loot: {
//!     "gems": OneOf([(weight: 9, drop: Item("quartz")), (weight: 1, drop: Item("ruby"))]), // Rare.
//! })"#;
//! let mut draft = Draft::new(&Tables::from_ron(text)?);
//! let form = draft.form(draft.part_of_table("gems").unwrap());
//! let quartz = &form.rows()[1];
//! draft.apply(form.set(quartz.field("weight").unwrap(), "3")?);
//!
//! let odds = draft.compiler()()?.loot().odds("gems", &Context::new())?;
//! assert_eq!(odds.chance(Subject::item("ruby")), 0.25);
//! assert_eq!(draft.files().next().unwrap().text(), text.replace('9', "3"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draft;
mod file;
mod form;
mod ids;
mod members;
mod outline;
mod text;
mod value;

pub use self::{
    draft::Draft,
    file::DraftFile,
    form::{Edit, EditError, Field, FieldKind, Form, Row},
    ids::IdKind,
    outline::Part,
};
