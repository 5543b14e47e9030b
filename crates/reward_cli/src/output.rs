//! Standard output, as text, JSON or CSV.

pub mod figures;
pub mod grid;
pub mod markdown;

use std::{
    fmt::{Display, Write as _},
    io::{self, BufWriter, Write},
};

use anstream::{AutoStream, ColorChoice, StripStream};
use anstyle::Style;
use reward_core::{Id, diagnostic::Escaped};
use serde::Serialize;

use crate::failure::Failure;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Json,
    Csv,
}

pub struct Output {
    pub format: Format,
    /// It drops colour unless it is a terminal.
    stdout: BufWriter<Box<dyn Write>>,
}

/// One value of a CSV record.
#[derive(Clone)]
pub struct Field(String);

impl Field {
    /// Text, with a leading `'` where a spreadsheet would take it for a formula.
    pub fn text(text: &str) -> Self {
        let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
        Self(format!(
            "{}{}",
            if is_formula { "'" } else { "" },
            Escaped(text)
        ))
    }

    pub fn id(id: impl Into<Option<Id>>) -> Self {
        Self::text(id.into().map_or("", Id::as_str))
    }

    /// A number or a truth value.
    pub fn plain(value: impl Display) -> Self {
        Self(value.to_string())
    }

    pub fn optional(value: Option<impl Display>) -> Self {
        value.map_or(Self(String::new()), Self::plain)
    }
}

impl Output {
    pub fn new(format: Format) -> Self {
        let raw = io::stdout().lock();
        let stream: Box<dyn Write> = match AutoStream::choice(&raw) {
            // Stripping writes each piece between two colours by itself, so it needs a buffer too.
            ColorChoice::Never => {
                let buffered: Box<dyn Write> = Box::new(BufWriter::new(raw));
                Box::new(StripStream::new(buffered))
            }
            _ => Box::new(AutoStream::auto(raw)),
        };
        let stdout = BufWriter::new(stream);
        Self { format, stdout }
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        Ok(self.stdout.flush()?)
    }

    pub fn write(&mut self, text: impl Display) -> Result<(), Failure> {
        Ok(write!(self.stdout, "{text}")?)
    }

    pub fn line(&mut self, text: impl Display) -> Result<(), Failure> {
        Ok(writeln!(self.stdout, "{text}")?)
    }

    /// A title in bold, and what it is about.
    pub fn heading(&mut self, title: impl Display, rest: impl Display) -> Result<(), Failure> {
        self.line(format_args!("{BOLD}{title}{BOLD:#}{rest}\n"))
    }

    pub fn note(&mut self, text: impl Display) -> Result<(), Failure> {
        self.line(format_args!("\n{DIM}{text}{DIM:#}"))
    }

    /// A further line of a note.
    pub fn more_note(&mut self, text: impl Display) -> Result<(), Failure> {
        self.line(format_args!("{DIM}{text}{DIM:#}"))
    }

    pub fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        self.line(printable(serde_json::to_string_pretty(value))?)
    }

    /// The CSV record of column names, which are given with commas between them.
    pub fn header(&mut self, names: &str) -> Result<(), Failure> {
        self.line(names)
    }

    pub fn record(&mut self, fields: impl IntoIterator<Item = Field>) -> Result<(), Failure> {
        // A writer on standard output itself would flush after each record.
        let mut csv = csv::WriterBuilder::new()
            .buffer_capacity(256)
            .from_writer(Vec::new());
        (csv.write_record(fields.into_iter().map(|field| field.0))).map_err(io::Error::from)?;
        let record = csv.into_inner().map_err(csv::IntoInnerError::into_error)?;
        Ok(self.stdout.write_all(&record)?)
    }
}

/// A value as JSON on one line.
pub fn compact_json(value: &impl Serialize) -> io::Result<String> {
    printable(serde_json::to_string(value))
}

/// Escapes the control and direction characters that JSON allows bare, and a terminal obeys.
fn printable(json: serde_json::Result<String>) -> io::Result<String> {
    let mut text = String::new();
    for c in json?.chars() {
        if c < '\u{7f}'
            || Escaped(c.encode_utf8(&mut [0; 4]))
                .to_string()
                .starts_with(c)
        {
            text.push(c);
        } else {
            _ = write!(text, "\\u{:04x}", u32::from(c));
        }
    }
    Ok(text)
}
