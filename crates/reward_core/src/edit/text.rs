//! A file's text as the readers see it, with all that is needed to write its bytes again.

use std::{ops::Range, sync::Arc};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::reading::encoding::with_plain_line_ends;

#[derive(Clone, PartialEq)]
pub(super) struct Text {
    /// Every line ends in `\n`.
    pub(super) chars: Arc<str>,
    /// What stands in the file for each `\n`.
    line_ends: Vec<LineEnd>,
    encoding: &'static Encoding,
    byte_order_marks: usize,
    /// Whether its file has bytes that are not of the encoding. `chars` has U+FFFD for each.
    pub(super) is_damaged: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum LineEnd {
    Lf,
    CrLf,
    Cr,
}

/// Some bytes of a [`Text`], and what takes their place.
#[derive(Clone)]
pub(super) struct Splice {
    pub(super) bytes: Range<usize>,
    pub(super) chars: String,
    line_ends: Vec<LineEnd>,
}

/// A replacement whose new lines end as those around them.
#[derive(Clone, Debug)]
pub(super) struct Replacement {
    pub(super) bytes: Range<usize>,
    pub(super) chars: String,
}

impl Text {
    /// It has the same `chars` as `reading::encoding::decode` gives.
    pub(super) fn decode(bytes: &[u8]) -> Self {
        let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
        let (whole, is_damaged) = encoding.decode_without_bom_handling(bytes);
        let text = whole.trim_start_matches('\u{feff}');
        let line_ends = text
            .match_indices(['\r', '\n'])
            .filter_map(|(at, end)| match end {
                "\n" if text[..at].ends_with('\r') => None,
                "\n" => Some(LineEnd::Lf),
                _ if text[at..].starts_with("\r\n") => Some(LineEnd::CrLf),
                _ => Some(LineEnd::Cr),
            });
        Self {
            chars: with_plain_line_ends(text).into(),
            line_ends: line_ends.collect(),
            encoding,
            is_damaged,
            byte_order_marks: (whole.len() - text.len()) / '\u{feff}'.len_utf8(),
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut text = "\u{feff}".repeat(self.byte_order_marks);
        let mut line_ends = self.line_ends.iter();
        for line in self.chars.split('\n') {
            text.push_str(line);
            text.push_str(line_ends.next().map_or("", |end| match end {
                LineEnd::Lf => "\n",
                LineEnd::CrLf => "\r\n",
                LineEnd::Cr => "\r",
            }));
        }
        // `encoding_rs` writes no UTF-16.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }

    /// From now on, it is written in the encoding of `other`.
    pub(super) fn encode_as(&mut self, other: &Self) {
        self.encoding = other.encoding;
        self.byte_order_marks = other.byte_order_marks;
        self.is_damaged = other.is_damaged;
    }

    /// The splice that turns this text into `other`.
    pub(super) fn replacing_all_with(&self, other: &Self) -> Splice {
        Splice {
            bytes: 0..self.chars.len(),
            chars: other.chars.to_string(),
            line_ends: other.line_ends.clone(),
        }
    }

    /// Lines that are replaced keep their ends, and further ones end as the line that they are put in.
    pub(super) fn splice_for(&self, Replacement { bytes, chars }: Replacement) -> Splice {
        let old = self.line_ends_in(&bytes);
        let own = (self.line_ends.get(old.start)).or(self.line_ends.last());
        let further = std::iter::repeat(own.unwrap_or(&LineEnd::Lf));
        let line_ends = self.line_ends[old].iter().chain(further).copied();
        Splice {
            line_ends: line_ends.take(count_lines(&chars)).collect(),
            bytes,
            chars,
        }
    }

    /// Returns the splice that undoes this one.
    pub(super) fn splice(&mut self, splice: Splice) -> Splice {
        let Range { start, end } = splice.bytes;
        let old_ends = self.line_ends_in(&splice.bytes);
        let inverse = Splice {
            bytes: start..start + splice.chars.len(),
            chars: self.chars[start..end].to_owned(),
            line_ends: self.line_ends.splice(old_ends, splice.line_ends).collect(),
        };
        let pieces = [&self.chars[..start], &splice.chars, &self.chars[end..]];
        self.chars = pieces.concat().into();
        inverse
    }

    fn line_ends_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let before = count_lines(&self.chars[..bytes.start]);
        before..before + count_lines(&self.chars[bytes.clone()])
    }
}

/// How many lines end in `text`.
pub(super) fn count_lines(text: &str) -> usize {
    text.bytes().filter(|byte| *byte == b'\n').count()
}

/// The first byte of the line that holds the byte `at`.
pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// The byte at a line and a column of characters, which both count from 1.
pub(super) fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let lines = text.split_inclusive('\n').take(line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let before = text[start..].chars().take(column.saturating_sub(1));
    start + before.map(char::len_utf8).sum::<usize>()
}
