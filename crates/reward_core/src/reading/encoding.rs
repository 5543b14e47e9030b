//! Decodes a file's bytes into text.

use crate::words::diagnostic::{Diagnostic, Place};

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark. Every line end becomes `\n`.
pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<String, Box<Diagnostic>> {
    let (text, encoding, had_errors) = encoding_rs::UTF_8.decode(bytes);
    // A tool that adds a byte-order mark may add it to a file that has one already.
    let text = text.trim_start_matches('\u{feff}');
    // RON ends a `//` comment only at a line feed, so after a lone carriage return the comment
    // would swallow the next line.
    let text = with_plain_line_ends(text);
    if !had_errors {
        return Ok(text);
    }
    let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    let error = Diagnostic::error(format_args!(
        "the file is damaged, or its encoding is not {}; it may be a legacy one such as \
         Windows-1252, Shift JIS or GBK, or UTF-32, or UTF-16 without a byte-order mark",
        encoding.name()
    ));
    let place = Place::new(file, &text, at..at + char::REPLACEMENT_CHARACTER.len_utf8());
    Err(Box::new(
        error.at(place).with_help("save the file as UTF-8"),
    ))
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
