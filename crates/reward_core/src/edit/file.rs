//! One file of a draft: its text now, and what the disk is known to hold.

use std::sync::Arc;

use super::{
    outline::Outline,
    text::{Splice, Text},
};
use crate::words::id::Id;

/// One file of a [`Draft`](super::Draft).
pub struct DraftFile {
    pub(super) path: Id,
    /// 0 for the root file and its includes, and 1 for the first layer's. `None` once the set no
    /// longer includes it.
    pub(super) layer: Option<usize>,
    pub(super) text: Text,
    pub(super) outline: Outline,
    pub(super) saved: Arc<[u8]>,
    pub(super) saved_text: Text,
    is_unsaved: bool,
    pub(super) conflict: Option<Arc<[u8]>>,
}

impl DraftFile {
    pub(super) fn new(path: Id, bytes: Arc<[u8]>) -> Self {
        let text = Text::decode(&bytes);
        Self {
            path,
            layer: None,
            outline: Outline::of(path.as_str(), &text.chars),
            saved: bytes,
            saved_text: text.clone(),
            text,
            is_unsaved: false,
            conflict: None,
        }
    }

    /// Its path, as [`Tables::files`](crate::Tables::files) has it.
    pub fn path(&self) -> Id {
        self.path
    }

    /// Its text with all edits. Every line ends in `\n`.
    pub fn text(&self) -> &str {
        &self.text.chars
    }

    /// The bytes to save: its text, in the file's own encoding and line ends.
    pub fn bytes(&self) -> Vec<u8> {
        self.text.encode()
    }

    /// The bytes that it was loaded from or last saved as. Saving may replace only these.
    pub fn saved_bytes(&self) -> &[u8] {
        &self.saved
    }

    /// Whether it differs from its [saved bytes](Self::saved_bytes).
    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// The bytes that somebody else has saved, and that saving this would lose: they came while it
    /// had unsaved edits, or were taken in and then undone.
    pub fn conflict(&self) -> Option<&[u8]> {
        self.conflict.as_deref()
    }

    /// What to compile. While the text stands for bytes that could not be decoded, that is those bytes,
    /// so that it has their error and is never saved over them.
    pub(super) fn to_compile(&self) -> Arc<[u8]> {
        match self.text.is_damaged && self.text().contains(char::REPLACEMENT_CHARACTER) {
            true => self.saved.clone(),
            false => self.text.chars.clone().into(),
        }
    }

    pub(super) fn set_saved(&mut self, bytes: Arc<[u8]>) {
        self.saved_text = Text::decode(&bytes);
        self.text.encode_as(&self.saved_text);
        self.saved = bytes;
        self.conflict = None;
        self.is_unsaved = self.text != self.saved_text;
    }

    /// Returns the splice that undoes this one.
    pub(super) fn splice(&mut self, splice: Splice) -> Splice {
        let is_followed = self.outline.follow(&splice).is_some();
        let inverse = self.text.splice(splice);
        if !is_followed {
            self.outline = Outline::of(self.path.as_str(), &self.text.chars);
        }
        self.is_unsaved = self.text != self.saved_text;
        inverse
    }
}
