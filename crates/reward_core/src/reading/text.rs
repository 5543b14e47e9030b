//! A file's text as it is parsed, beside the text that its author sees.

use std::{ops::Range, sync::Arc};

use crate::words::diagnostic::Place;

pub(crate) struct FileText {
    path: String,
    /// With misspelt words corrected.
    pub(crate) text: Arc<str>,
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

    /// Puts `word` in place of some bytes that come after every earlier repair.
    pub(crate) fn repair(&mut self, bytes: Range<usize>, word: &str) {
        let ends = (bytes.start + word.len(), self.as_written(bytes.end));
        self.repairs.push(ends);
        self.text = [&self.text[..bytes.start], word, &self.text[bytes.end..]]
            .concat()
            .into();
    }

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
