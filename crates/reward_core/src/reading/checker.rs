//! Validates the parsed values of a set of files, and collects every mistake with its place.
//!
//! A check that fails reports the mistake and returns a harmless stand-in value, so that checking
//! goes on and one report can hold many mistakes.

use std::{
    collections::{BTreeMap, BTreeSet, hash_map::Entry},
    fmt::Display,
    ops::Range,
};

use serde::de::DeserializeOwned;

use super::{
    scan, slips,
    spanned::{Map, Name, Raw, Span},
    syntax,
    text::FileText,
};
use crate::words::{
    diagnostic::{Diagnostic, Diagnostics, Place, Severity, cut_short},
    id::{Id, IdIndex},
    location::Location,
    lookalike::SpeltOut,
};

/// How many errors, and how many warnings, a report holds.
const MOST_REPORTED: usize = 50;

/// What a family of ids is called in messages, such as "item".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Noun(pub(crate) &'static str);

impl Noun {
    pub(crate) const BUILDING: Self = Self("building");
    pub(crate) const CLASS: Self = Self("class");
    pub(crate) const CURIO: Self = Self("curio");
    pub(crate) const CURRENCY: Self = Self("currency");
    pub(crate) const CUSTOM: Self = Self("custom reward");
    pub(crate) const FLAG: Self = Self("flag");
    pub(crate) const ITEM: Self = Self("item");
    pub(crate) const STAT: Self = Self("stat");
    pub(crate) const TABLE: Self = Self("table");
    pub(crate) const VARIABLE: Self = Self("variable");
}

/// The texts of the files, the ids that they declare, and the mistakes found so far.
#[derive(Default)]
pub(crate) struct Checker {
    /// By the address of their text, which is how a [`Span`] finds its file.
    files: BTreeMap<usize, FileText>,
    /// Where each id is declared. For a noun with no entry here, ids are free-form.
    declared: BTreeMap<Noun, IdIndex<Span>>,
    /// The nouns whose ids are free-form although some are declared.
    pub(crate) partly_declared: BTreeSet<Noun>,
    /// The ids that have had a warning about their characters.
    suspect_ids: BTreeSet<Id>,
    /// The variables and flags that the files name, as their noun and id.
    pub(crate) inputs: BTreeSet<(Noun, Id)>,
    /// The table that is being compiled, which its formulas name when they fail.
    pub(crate) table: Option<Id>,
    /// The `decimals` of each stat that has any.
    pub(crate) stat_decimals: IdIndex<u8>,
    report: Diagnostics,
    errors: usize,
    warnings: usize,
}

/// The diagnostic that was just reported, so that the caller can add its likely fix. It holds
/// `None` if the report was full.
pub(crate) struct Reported<'a>(Option<&'a mut Diagnostic>);

impl Reported<'_> {
    pub(crate) fn help(self, help: impl Display) {
        if let Some(diagnostic) = self.0 {
            *diagnostic = diagnostic.clone().with_help(help);
        }
    }
}

impl Checker {
    /// Stores a file's text, so that spans into it can be turned into text and places.
    pub(crate) fn add_file(&mut self, file: FileText) {
        self.files.insert(Span::of(&file.text).address, file);
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &FileText> {
        self.files.values()
    }

    /// The file that a span points into, and the span's bytes within its text.
    pub(super) fn locate(&self, span: Span) -> Option<(&FileText, Range<usize>)> {
        let (address, file) = self.files.range(..=span.address).next_back()?;
        let bytes = span.address - address..span.address - address + span.len;
        (bytes.end <= file.text.len()).then_some((file, bytes))
    }

    /// As `locate`, but a span of spliced text leads to the file that it was copied from.
    fn locate_written(&self, span: Span) -> Option<(&FileText, Range<usize>)> {
        let (file, bytes) = self.locate(span)?;
        self.locate(file.copied_from(bytes).unwrap_or(span))
    }

    pub(crate) fn place(&self, span: Span) -> Option<Place> {
        (self.locate_written(span)).map(|(file, bytes)| file.place(bytes))
    }

    /// Where a node of `table` is written.
    pub(crate) fn location(&self, span: Span, table: Id) -> Option<Location> {
        (self.locate_written(span)).map(|(file, bytes)| file.location(bytes, table))
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        self.locate(span)
            .and_then(|(file, bytes)| file.text.get(bytes))
            .unwrap_or_default()
    }

    /// The span of a section's `name` in the file whose entire text is `whole`. If the file has no
    /// such section, an empty span at its start.
    pub(crate) fn section(&self, whole: Span, name: &str) -> Span {
        let text = self.text(whole);
        let at = scan::field(text, name);
        Span::of(at.map_or(&text[..0], |at| &text[at..at + name.len()]))
    }

    /// Counts a diagnostic, and builds and stores it unless the report is full.
    pub(crate) fn record(
        &mut self,
        severity: Severity,
        build: impl FnOnce(&Self) -> Diagnostic,
    ) -> Reported<'_> {
        let count = match severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        if *count > MOST_REPORTED {
            self.report.omitted += 1;
            return Reported(None);
        }
        self.report.list.push(Diagnostic {
            severity,
            ..build(self)
        });
        Reported(self.report.list.last_mut())
    }

    pub(crate) fn at(&self, span: Span, message: impl Display) -> Diagnostic {
        match self.locate_written(span) {
            Some((file, bytes)) => file.error(bytes, message),
            None => Diagnostic::error(message),
        }
    }

    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        self.record(diagnostic.severity, |_| diagnostic);
    }

    pub(crate) fn error(&mut self, span: Span, message: impl Display) -> Reported<'_> {
        self.record(Severity::Error, |checker| checker.at(span, message))
    }

    pub(crate) fn warn(&mut self, span: Span, message: impl Display) -> Reported<'_> {
        self.record(Severity::Warning, |checker| checker.at(span, message))
    }

    /// Reports that `what` is given at `span` and at `earlier` too.
    pub(crate) fn twice(&mut self, what: impl Display, span: Span, earlier: Span) {
        self.record(Severity::Error, |checker| Diagnostic {
            earlier: checker.place(earlier),
            ..checker.at(span, format_args!("{what} is given twice"))
        })
        .help("remove one of them, or rename it");
    }

    /// How many errors there have been. A check that depends on earlier checks compares this count
    /// before and after them, so that it does not report a mistake that only a stand-in caused.
    pub(crate) fn errors(&self) -> usize {
        self.errors
    }

    pub(crate) fn finish(mut self) -> Diagnostics {
        self.report.list.sort_by_cached_key(|diagnostic| {
            let place = diagnostic.place.as_ref();
            (
                diagnostic.severity,
                place.map(|place| (place.file.clone(), place.line, place.column)),
            )
        });
        self.report
    }

    /// Maps each id to where it is first written, and reports any that is given twice.
    fn index(&mut self, noun: Noun, names: impl IntoIterator<Item = Name>) -> IdIndex<Span> {
        let mut index = IdIndex::default();
        for name @ Name { id, span } in names {
            self.warn_of_characters(noun, name);
            match index.entry(id) {
                Entry::Occupied(first) => {
                    self.twice(format_args!("{} `{id}`", noun.0), span, *first.get());
                }
                Entry::Vacant(free) => _ = free.insert(span),
            }
        }
        index
    }

    /// Declares `names` as the only valid ids of this noun, and reports any that is given twice.
    pub(crate) fn declare(&mut self, noun: Noun, names: impl IntoIterator<Item = Name>) {
        let index = self.index(noun, names);
        self.declared.insert(noun, index);
    }

    /// Declares the keys of a section, if the files have that section.
    pub(crate) fn declare_keys<T>(&mut self, noun: Noun, section: Option<&Map<T>>) {
        if let Some(section) = section {
            self.declare(noun, section.0.iter().map(|(name, _)| *name));
        }
    }

    /// The pairs of a map, after reporting any key given twice.
    pub(crate) fn pairs<'m, T>(&mut self, noun: Noun, map: &'m Map<T>) -> &'m [(Name, T)] {
        if map.0.len() > 1 {
            self.index(noun, map.0.iter().map(|(name, _)| *name));
        }
        &map.0
    }

    /// Whether `id` is declared; `None` if the ids of this noun are free-form.
    pub(crate) fn knows(&self, noun: Noun, id: Id) -> Option<bool> {
        let is_declared = self.declared.get(&noun)?.contains_key(&id);
        (is_declared || !self.partly_declared.contains(&noun)).then_some(is_declared)
    }

    /// Warns, once for each id, of characters that make it another id than it seems to be. An
    /// id that is written with an escape, such as `\u{200b}`, has them on purpose.
    pub(crate) fn warn_of_characters(&mut self, noun: Noun, name: Name) {
        if let Some(slip) = slips::in_id(noun, name.id)
            && !self.text(name.span).contains('\\')
            && self.suspect_ids.insert(name.id)
        {
            self.warn(name.span, slip.message).help(slip.help);
        }
    }

    /// Returns the id, after reporting it if it is not declared. Unlike `refer`, this accepts any
    /// id of a free-form noun.
    pub(crate) fn mention(&mut self, noun: Noun, name: Name) -> Id {
        match self.knows(noun, name.id) {
            Some(false) => self.unknown(noun, name),
            Some(true) => {}
            None => self.warn_of_characters(noun, name),
        }
        name.id
    }

    /// The currency that a section names, or `gold` if it names none. For a section that charges
    /// money, pass its span as `charged_at`: the default is then an error if `currencies` lacks it.
    pub(crate) fn currency(&mut self, written: Option<Name>, charged_at: Option<Span>) -> Id {
        if let Some(name) = written {
            return self.mention(Noun::CURRENCY, name);
        }
        let gold = Id::new("gold");
        if let Some(span) = charged_at.filter(|_| self.knows(Noun::CURRENCY, gold) == Some(false)) {
            self.error(
                span,
                "this is paid in `gold` by default, and `currencies` has none",
            )
            .help("name one of the listed ones with `currency`");
        }
        gold
    }

    /// Returns the id, after reporting it if it is not declared, even if its noun has no
    /// declarations.
    pub(crate) fn refer(&mut self, noun: Noun, name: Name) -> Id {
        if self.knows(noun, name.id) != Some(true) {
            self.unknown(noun, name);
        }
        name.id
    }

    fn unknown(&mut self, noun: Noun, Name { id, span }: Name) {
        self.record(Severity::Error, |checker| {
            let known = checker
                .declared
                .get(&noun)
                .into_iter()
                .flat_map(IdIndex::keys);
            let help = match id.nearest(known.copied()) {
                Some(near) => format!("did you mean `{}`?", SpeltOut(near)),
                None => format!("define this {}, or include the file that does", noun.0),
            };
            let id = cut_short(&SpeltOut(id).to_string(), 60);
            checker
                .at(span, format_args!("unknown {} `{id}`", noun.0))
                .with_help(help)
        });
    }

    /// Whether a raw value is a bracketed list of fields rather than a number. As everywhere in
    /// RON, the name of its type may stand before the bracket.
    pub(crate) fn has_fields(&self, raw: Raw) -> bool {
        let text = self.text(raw.0);
        let after_name = match text.starts_with(char::is_uppercase) {
            true => text.trim_start_matches(scan::is_word_char).trim_start(),
            false => text,
        };
        after_name.starts_with('(')
    }

    /// Whether a raw value is a list in square brackets.
    pub(crate) fn is_list(&self, raw: Raw) -> bool {
        self.text(raw.0).starts_with('[')
    }

    /// Reads a raw value as a struct or a list.
    pub(crate) fn fields<T: DeserializeOwned>(&mut self, raw: Raw) -> Option<T> {
        let parsed = syntax::parse(self.text(raw.0));
        parsed.map_err(|fault| self.report_fault(raw, &fault)).ok()
    }

    /// As `fields`, for a value that may nest as deep as a table.
    pub(crate) fn deep_value<T: DeserializeOwned + Send>(&mut self, raw: Raw) -> Option<T> {
        let parsed = syntax::parse_deep(self.text(raw.0));
        parsed.map_err(|fault| self.report_fault(raw, &fault)).ok()
    }

    /// Reports a mistake in the text of a raw value.
    fn report_fault(&mut self, raw: Raw, fault: &syntax::Fault) {
        let len = fault
            .bytes
            .end
            .min(raw.0.len)
            .saturating_sub(fault.bytes.start);
        let span = Span {
            address: raw.0.address + fault.bytes.start,
            len,
        };
        let reported = self.error(span, &fault.message);
        if let Some(help) = &fault.help {
            reported.help(help);
        }
    }
}
