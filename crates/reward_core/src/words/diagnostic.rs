//! Errors and warnings about files, shown as a compiler shows them: with the line and a likely fix.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::id::{Escaped, is_unprintable};

/// The most characters that an excerpt shows of each of its three parts: the text before the
/// mistake, the mistake, and the text after it.
const EXCERPT_REACH: usize = 48;

/// How many characters of a message are kept.
const LONGEST_MESSAGE: usize = 400;

/// Whether a diagnostic stops the tables from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The tables do not load.
    Error,
    /// The tables load, but probably do not say what was meant.
    Warning,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The file's path.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The line's text, cut short if it is long, and safe to print.
    pub excerpt: String,
    /// The bytes of the excerpt to underline.
    #[serde(skip)]
    pub highlight: Range<usize>,
}

impl Place {
    /// The place of some `bytes` of a file's `text`.
    pub fn new(file: &str, text: &str, bytes: Range<usize>) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..]
            .find(['\r', '\n'])
            .map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(bytes.end).clamp(start, line_end);

        let before = &text[line_start..start];
        let column = before.chars().count() + 1;
        let mut excerpt = match before.char_indices().nth_back(EXCERPT_REACH) {
            Some((cut, _)) => format!("...{}", printable(&before[cut..])),
            None => printable(before),
        };
        let from = excerpt.len();
        excerpt += &printable(&cut_short(&text[start..end], EXCERPT_REACH));
        let highlight = from..excerpt.len();
        excerpt += &printable(&cut_short(&text[end..line_end], EXCERPT_REACH));
        let line = text[..start].bytes().filter(|byte| *byte == b'\n').count() + 1;
        Self {
            file: file.to_owned(),
            line,
            column,
            excerpt,
            highlight,
        }
    }

    /// Adds this place to a report's `group`: its path and position, then the underlined excerpt.
    fn add_to<'a>(&'a self, group: Group<'a>, kind: AnnotationKind) -> Group<'a> {
        let origin = Origin::path(Escaped(&self.file).to_string());
        let snippet = Snippet::source(&self.excerpt).line_start(self.line);
        group
            .element(origin.line(self.line).char_column(self.column))
            .element(snippet.annotation(kind.span(self.highlight.clone())))
    }
}

/// Replaces each tab and unprintable character with one printable character, so columns stay put.
fn printable(text: &str) -> String {
    let plain = |c| match c {
        '\t' => ' ',
        c if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(plain).collect()
}

/// The first `chars` characters of `text`, followed by `...` if it has more.
pub(crate) fn cut_short(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// One mistake: its place, its cause and its likely fix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the tables from loading.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// Where it is. A file that cannot be read has no place; the message names it.
    pub place: Option<Place>,
    /// For something that is given twice, the place where it was first given.
    pub earlier: Option<Place>,
    /// The likely fix.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error with this cause.
    pub fn error(message: impl fmt::Display) -> Self {
        let message = sanitise(message);
        Self {
            severity: Severity::Error,
            message,
            place: None,
            earlier: None,
            help: None,
        }
    }

    /// This diagnostic, with its place set.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        self.place = Some(place);
        self
    }

    /// This diagnostic, with its likely fix set.
    #[must_use]
    pub fn with_help(mut self, help: impl fmt::Display) -> Self {
        self.help = Some(sanitise(help));
        self
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut main = Group::with_title(level.primary_title(&self.message));
        if let Some(place) = &self.place {
            main = place.add_to(main, AnnotationKind::Primary);
        }
        if let Some(help) = &self.help {
            main = main.element(Level::HELP.message(help));
        }
        let mut groups = vec![main];
        if let Some(earlier) = &self.earlier {
            let note = Group::with_title(Level::NOTE.secondary_title("first given here"));
            groups.push(earlier.add_to(note, AnnotationKind::Context));
        }
        let text = renderer.render(&groups);
        let lines: Vec<_> = text.lines().filter(|line| !is_bare_marker(line)).collect();
        lines.join("\n")
    }
}

/// Whether a line is only the `:::` that the renderer puts above a snippet without a path, with or
/// without colour codes.
fn is_bare_marker(line: &str) -> bool {
    let is_styling = |c: char| c.is_ascii_digit() || "\u{1b}[;m :".contains(c);
    line.contains(":::") && line.chars().all(is_styling)
}

/// Makes a message safe to print: it may quote a file, so it is shortened and escaped.
fn sanitise(message: impl fmt::Display) -> String {
    Escaped(&cut_short(&message.to_string(), LONGEST_MESSAGE)).to_string()
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

/// All that is wrong with a set of files. `Display` gives the whole report.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Diagnostics {
    pub(crate) list: Vec<Diagnostic>,
    pub(crate) omitted: usize,
}

impl Diagnostics {
    /// Each diagnostic: errors first, then by file and line.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Diagnostic> {
        self.list.iter()
    }

    /// Whether there is nothing to report.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// How many diagnostics were left out because the report was full.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// The report with a terminal's colour codes.
    pub fn colored(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let mut parts: Vec<_> = self
            .iter()
            .map(|diagnostic| diagnostic.render(renderer))
            .collect();
        if self.omitted > 0 {
            parts.push(format!("... and {} more", self.omitted));
        }
        parts.join("\n\n")
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::from_iter([diagnostic])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(list: I) -> Self {
        Self {
            list: list.into_iter().collect(),
            omitted: 0,
        }
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

// `Debug` prints the report too, so that `unwrap` and `?` in `main` show something readable.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
