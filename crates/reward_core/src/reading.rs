//! Turns the bytes of a RON file into checked values that remember where they were written.
//!
//! `encoding` decodes the bytes, `syntax` parses the text into the types of `spanned`, and
//! `checker` validates those values and collects the mistakes.

pub(crate) mod checker;
pub(crate) mod disk;
pub(crate) mod encoding;
pub(crate) mod formula;
pub(crate) mod graph;
pub(crate) mod notation;
mod number;
pub(crate) mod overlay;
pub(crate) mod scan;
mod slips;
pub(crate) mod spanned;
mod stat_value;
pub(crate) mod syntax;
pub(crate) mod text;
pub(crate) mod unchecked;
pub(crate) mod variant;
