//! From bytes to checked values that remember where they were written.

pub(crate) mod checker;
pub(crate) mod encoding;
pub(crate) mod graph;
pub(crate) mod scan;
pub(crate) mod spanned;
pub(crate) mod syntax;
pub(crate) mod text;
