//! A file's text with misspelt words corrected, beside the text as its author wrote it.
//!
//! Parsing goes on in the corrected text, so that more mistakes can be found. Positions in it are
//! mapped back, so that a diagnostic shows the line as it was written.

use std::{ops::Range, sync::Arc};

use crate::words::diagnostic::Place;

#[derive(Clone)]
pub(crate) struct FileText {
    path: String,
    /// The text that is parsed, with misspelt words corrected.
    pub(crate) text: Arc<str>,
    /// The text as it is in the file.
    written: Arc<str>,
    /// Where each correction ends, in `text` and in `written`.
    repairs: Vec<(usize, usize)>,
}

impl FileText {
    pub(crate) fn new(path: &str, text: Arc<str>) -> Self {
        Self {
            path: path.to_owned(),
            written: text.clone(),
            text,
            repairs: Vec::new(),
        }
    }

    /// Replaces `bytes` of `text` with `word`. The bytes must come after every earlier repair.
    pub(crate) fn repair(&mut self, bytes: Range<usize>, word: &str) {
        let ends = (bytes.start + word.len(), self.as_written(bytes.end));
        self.repairs.push(ends);
        self.text = [&self.text[..bytes.start], word, &self.text[bytes.end..]]
            .concat()
            .into();
    }

    /// Converts a byte offset in `text` to the matching offset in `written`.
    fn as_written(&self, at: usize) -> usize {
        let repair = self.repairs.iter().rfind(|(end, _)| *end <= at);
        repair.map_or(at, |(end, written_end)| at - end + written_end)
    }

    /// Where some bytes of `text` stand in the file.
    pub(crate) fn place(&self, bytes: Range<usize>) -> Place {
        Place::new(
            &self.path,
            &self.written,
            self.as_written(bytes.start)..self.as_written(bytes.end),
        )
    }
}
