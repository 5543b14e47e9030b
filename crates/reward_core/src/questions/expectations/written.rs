//! Reads a file of expectations, and checks its names against the tables.

use std::{collections::BTreeSet, ops::RangeInclusive, sync::Arc};

use serde::Deserialize;

use super::{Check, Figure, Verdict};
use crate::{
    loot::{context::Context, inputs::Inputs, node::Loot},
    reading::{
        checker::{Checker, Noun},
        encoding::decode,
        spanned::{Map, Name, Raw, Span},
        syntax,
        text::FileText,
    },
    tables::Tables,
    words::{
        diagnostic::{Diagnostic, Diagnostics, Place},
        id::Id,
        limit,
        subject::Subject,
        vars::Vars,
    },
};

/// The most expectations in a file.
const MOST_EXPECTATIONS: usize = 10_000;

#[derive(Deserialize)]
#[serde(rename = "Expectations", deny_unknown_fields)]
struct WrittenFile {
    version: Raw,
    expect: Vec<WrittenExpectation>,
}

#[derive(Deserialize)]
#[serde(rename = "Expectation", deny_unknown_fields)]
struct WrittenExpectation {
    table: Name,
    of: Name,
    #[serde(default)]
    vars: Map<Raw>,
    #[serde(default)]
    flags: Vec<Name>,
    rolls: Option<Raw>,
    chance: Option<Raw>,
    mean: Option<Raw>,
    rolls_for_50: Option<Raw>,
    rolls_for_90: Option<Raw>,
    rolls_for_99: Option<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "Range", deny_unknown_fields)]
struct WrittenRange {
    min: Option<Raw>,
    max: Option<Raw>,
}

/// The expectations, as verdicts that are yet to be worked out, and the warnings.
pub(super) fn read(
    file: &str,
    bytes: &[u8],
    tables: &Tables,
) -> Result<(Vec<Verdict>, Diagnostics), Diagnostics> {
    if bytes.len() > limit::SET_BYTES {
        let message = format!("`{file}` is larger than {} MiB", limit::SET_BYTES >> 20);
        return Err(Diagnostic::error(message).into());
    }
    let text: Arc<str> = decode(file, bytes).map_err(|error| *error)?.into();
    let written: WrittenFile = syntax::parse(&text)
        .map_err(|fault| fault.diagnostic(Place::new(file, &text, fault.bytes.clone())))?;
    let mut reader = Reader {
        check: Checker::default(),
        loot: &tables.loot_with_kills(&Context::new()),
        inputs: tables.inputs(),
        tables,
    };
    let check = &mut reader.check;
    check.add_file(FileText::new(file, text.clone()));
    check.within("`version`", written.version, 1..=1);
    let section = check.section(Span::of(&text), "expect");
    if written.expect.len() > MOST_EXPECTATIONS {
        let message = format_args!("this passes the limit of {MOST_EXPECTATIONS} expectations");
        check.error(section, message);
        return Err(reader.check.finish());
    } else if written.expect.is_empty() {
        check.warn(section, "nothing is expected, so nothing can fail");
    }
    let list = written
        .expect
        .iter()
        .filter_map(|it| reader.expectation(it))
        .collect();
    match reader.check.errors() {
        0 => Ok((list, reader.check.finish())),
        _ => Err(reader.check.finish()),
    }
}

struct Reader<'a> {
    check: Checker,
    tables: &'a Tables,
    loot: &'a Loot,
    inputs: Inputs,
}

impl Reader<'_> {
    /// `None` after an error.
    fn expectation(&mut self, written: &WrittenExpectation) -> Option<Verdict> {
        let ranges = [
            (Figure::Chance, written.chance),
            (Figure::Mean, written.mean),
            (Figure::RollsFor(50), written.rolls_for_50),
            (Figure::RollsFor(90), written.rolls_for_90),
            (Figure::RollsFor(99), written.rolls_for_99),
        ];
        if ranges.iter().all(|(_, range)| range.is_none()) {
            (self.check.error(written.table.span, "this expects nothing"))
                .help("add a range, such as `chance: (min: 0.01, max: 0.02)`");
        }
        let checks = ranges.into_iter().filter_map(|(figure, raw)| {
            Some(Check {
                expected: self.range(figure, raw?)?,
                place: self.check.place(raw?.0)?,
                got: None,
                interval: None,
                figure,
            })
        });
        let checks = checks.collect();
        let most = limit::ODDS_ROLLS.cast_signed();
        let rolls = (written.rolls).map_or(1, |raw| self.check.within("`rolls`", raw, 1..=most));
        Some(Verdict {
            vars: self.vars(written),
            subject: self.subject(written.table, written.of)?,
            place: self.check.place(written.table.span)?,
            table: written.table.id,
            rolls: rolls.unsigned_abs(),
            checks,
        })
    }

    fn subject(&mut self, table: Name, of: Name) -> Option<Subject> {
        let found = self.loot.find(table.id);
        let found = found.map_err(|it| _ = self.check.error(table.span, it));
        let named = self.tables.drops_named(of.id);
        let named = named.map_err(|it| _ = self.check.error(of.span, it)).ok()?;
        let subject = found.ok().map(|_| self.loot.drop_among(table.id, &named))?;
        subject.map_err(|it| _ = self.check.error(of.span, it)).ok()
    }

    fn vars(&mut self, written: &WrittenExpectation) -> Vars {
        let check = &mut self.check;
        let mut vars = Vars::new();
        for (name, value) in check.pairs(Noun::VARIABLE, &written.vars) {
            warn_if_unread(check, Noun::VARIABLE, *name, &self.inputs.variables);
            vars.set(name.id, check.whole(*value));
        }
        for name in &written.flags {
            warn_if_unread(check, Noun::FLAG, *name, &self.inputs.flags);
            vars.set_flag(name.id, true);
        }
        vars
    }

    /// A range with one end or both, or a single number.
    fn range(&mut self, figure: Figure, raw: Raw) -> Option<RangeInclusive<f64>> {
        let check = &mut self.check;
        let WrittenRange { min, max } = match check.has_fields(raw) {
            true => check.fields(raw)?,
            false => {
                let only = end(check, figure, raw);
                return Some(only..=only);
            }
        };
        let errors = check.errors();
        let low = min.map_or(f64::NEG_INFINITY, |raw| end(check, figure, raw));
        let high = max.map_or(f64::INFINITY, |raw| end(check, figure, raw));
        if min.or(max).is_none() {
            (check.error(raw.0, "this range has no end")).help("give it a `min`, a `max` or both");
        } else if low > high && check.errors() == errors {
            let message = format_args!("`min` is {low}, above the `max` of {high}");
            check.error(raw.0, message).help("swap them");
        }
        Some(low..=high)
    }
}

fn end(check: &mut Checker, figure: Figure, raw: Raw) -> f64 {
    match figure {
        Figure::Chance => check.chance(raw),
        Figure::Mean => check.number(raw),
        Figure::RollsFor(_) => check.not_negative("a number of rolls", raw),
    }
}

fn warn_if_unread(check: &mut Checker, noun: Noun, Name { id, span }: Name, read: &BTreeSet<Id>) {
    if !read.contains(&id) {
        let warning = check.warn(span, format_args!("the tables read no {} `{id}`", noun.0));
        if let Some(near) = id.nearest(read.iter().copied()) {
            warning.help(format_args!("did you mean `{near}`?"));
        }
    }
}
