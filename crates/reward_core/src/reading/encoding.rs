//! Text files as editors save them.

use crate::words::diagnostic::{Diagnostic, Place};

const RESAVE: &str = "save the file as UTF-8";

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<String, Box<Diagnostic>> {
    let fail = |cause: &str, good: &str| {
        let place = Place::new(file, good, good.len()..good.len());
        Box::new(Diagnostic::error(cause).at(place).with_help(RESAVE))
    };
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let mut text = String::new();
        for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
            text.push(c.map_err(|_| fail("the file's UTF-16 encoding is damaged", &text))?);
        }
        match rest {
            [] => Ok(text),
            _ => Err(fail(
                "the file's UTF-16 encoding ends in half a character",
                &text,
            )),
        }
    };
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err(fail("the file's encoding is UTF-32", ""))
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0, 1..=255, ..] | [1..=255, 0, ..] => Err(fail(
            "the file's encoding looks like UTF-16 without a byte-order mark",
            "",
        )),
        _ => match str::from_utf8(bytes) {
            Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
            Err(error) => Err(fail(
                "the file's encoding is not UTF-8; it may be a legacy one such as Windows-1252, \
                 Shift JIS or GBK",
                &String::from_utf8_lossy(&bytes[..error.valid_up_to()]),
            )),
        },
    }
    .map(plain_line_ends)
}

/// RON ends a `//` comment only at a line feed, so a lone carriage return would hide what follows.
fn plain_line_ends(text: String) -> String {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}
