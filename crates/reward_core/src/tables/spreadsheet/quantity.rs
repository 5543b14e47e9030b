//! Reads a cell that holds a number in any locale, or a formula.

use super::{
    Report,
    cells::{Filled, RowCells},
    grid::as_plain,
    header::Column,
};
use crate::{
    reading::notation::{LocalNumber, WrittenRange, as_chance, is_digits, quoted},
    words::{diagnostic::cut_short, lookalike::as_seen},
};

/// What people and programs put in a cell that has no value. As a formula, each would be a variable
/// or a flag that is never set.
const PLACEHOLDERS: [&str; 14] = [
    "n/a", "na", "nan", "inf", "infinity", "null", "none", "tbd", "todo", "true", "false", "yes",
    "no", "-",
];

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// What a cell is for, which decides how its marks are read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    /// A weight or a chance.
    Decimal,
    Amount,
    /// An amount of percent, where `20%` is 20.
    Percent,
}

/// What a whole file shows of its locale. That settles whether `1,125` has decimals.
pub(super) struct Notation {
    has_decimal_comma: bool,
    has_decimal_point: bool,
    is_comma_separated: bool,
}

/// A cell's number, apart from any `%` after it.
struct Number {
    digits: LocalNumber,
    is_percent: bool,
}

impl Number {
    fn read(plain: &str) -> Option<Self> {
        // Turkish puts the sign first.
        let percent = plain.strip_suffix('%').or(plain.strip_prefix('%'));
        Some(Self {
            digits: LocalNumber::read(percent.unwrap_or(plain).trim())?,
            is_percent: percent.is_some(),
        })
    }
}

impl Notation {
    pub(super) fn of(rows: &[RowCells], separator: u8) -> Self {
        let columns = [Column::Weight, Column::Chance, Column::Min, Column::Max];
        let cells = rows
            .iter()
            .flat_map(|row| columns.map(|it| row.get(it)))
            .flatten();
        let mut notation = Self {
            has_decimal_comma: false,
            has_decimal_point: false,
            is_comma_separated: separator == b',',
        };
        for number in cells.filter_map(|cell| Number::read(&as_plain(&cell.text))) {
            if let LocalNumber::Certain { decimal_mark, .. } = number.digits {
                notation.has_decimal_comma |= decimal_mark == Some(',');
                notation.has_decimal_point |= decimal_mark == Some('.');
            }
        }
        notation
    }

    /// The RON for a cell: a number, or a formula in quotes. `None` after an error.
    pub(super) fn quantity(
        &self,
        cell: &Filled,
        meaning: Meaning,
        report: &mut Report,
    ) -> Option<String> {
        let plain = as_plain(&cell.text);
        let shown = cut_short(&cell.text, 40);
        if let Some(number) = Number::read(&plain) {
            let is_percent = number.is_percent;
            let digits = self.settle(cell, number, meaning, report)?;
            return Some(match digits.parse() {
                Ok(percent) if is_percent && meaning != Meaning::Percent => {
                    as_chance(percent).to_string()
                }
                // Written anew, `1.000` gets no second look as RON.
                Ok(number) if digits.parse::<i64>().is_err() => f64::to_string(&number),
                _ => digits,
            });
        }
        if is_date(&plain) {
            let message = format_args!(
                "`{shown}` is a date, which a spreadsheet makes of such text as `1/12` or `2-5`"
            );
            report.error(
                &cell.place,
                message,
                "format the column as text, and type the value again",
            );
            return None;
        }
        if let Some(WrittenRange { min, max }) = WrittenRange::read(&plain) {
            let help = match meaning {
                Meaning::Decimal => "write one number".to_owned(),
                Meaning::Amount | Meaning::Percent => {
                    format!("put {min} under `min`, and {max} under `max`")
                }
            };
            report.error(
                &cell.place,
                format_args!("`{shown}` is a range, and a cell holds one number"),
                help,
            );
            return None;
        }
        formula(cell, report)
    }

    /// The number's digits as RON has them. `None`, after an error, if it has two readings.
    fn settle(
        &self,
        cell: &Filled,
        number: Number,
        meaning: Meaning,
        report: &mut Report,
    ) -> Option<String> {
        let (mark, as_thousands, as_decimal) = match number.digits {
            LocalNumber::Certain { plain, .. } => return Some(plain),
            LocalNumber::Ambiguous {
                mark,
                as_thousands,
                as_decimal,
            } => (mark, as_thousands, as_decimal),
        };
        let files_mark = self.decimal_mark();
        // No chance is a thousand percent.
        if meaning == Meaning::Decimal && (files_mark == Some(mark) || number.is_percent) {
            return Some(as_decimal);
        }
        // With other than three decimals, the number has one reading.
        let decimal = match as_decimal.ends_with('0') {
            true => as_decimal
                .trim_end_matches('0')
                .trim_end_matches('.')
                .to_owned(),
            false => format!("{as_decimal}0"),
        };
        let message = format!(
            "in `{}`, the `{mark}` may part thousands or start the decimals",
            cell.text
        );
        let help = format!(
            "write `{as_thousands}`, or else `{}`",
            decimal.replace('.', &mark.to_string())
        );
        // Commas between cells nearly always go with a decimal point.
        let expects_point = self.is_comma_separated && !self.has_decimal_comma;
        let (digits, shown) = if files_mark.is_some_and(|it| it != mark) {
            (as_thousands.clone(), as_thousands)
        } else if meaning == Meaning::Decimal && mark == '.' && expects_point {
            (as_decimal, decimal)
        } else {
            report.error(&cell.place, message, help);
            return None;
        };
        let message = format_args!("{message}; it is read as {shown}");
        report.warn(&cell.place, message, help);
        Some(digits)
    }

    /// The mark that the file's decimals have, if it shows one and not both.
    pub(super) fn decimal_mark(&self) -> Option<char> {
        match (self.has_decimal_comma, self.has_decimal_point) {
            (true, false) => Some(','),
            (false, true) => Some('.'),
            _ => None,
        }
    }
}

/// The RON for a cell that holds a formula. `None` after an error.
pub(super) fn formula(cell: &Filled, report: &mut Report) -> Option<String> {
    let shown = cut_short(&cell.text, 40);
    if cell.text.starts_with('#') {
        let message = format_args!("`{shown}` is a spreadsheet's own error");
        report.error(
            &cell.place,
            message,
            "mend the cell there, and save the file again",
        );
        return None;
    }
    if PLACEHOLDERS.contains(&as_plain(&cell.text).to_lowercase().as_str()) {
        let message = format_args!("`{shown}` is no number, and no formula");
        report.error(&cell.place, message, "write one, or leave the cell empty");
        return None;
    }
    Some(quoted(&as_seen(&cell.text).replace(['\n', '\t'], " ")))
}

/// Whether `text` is like `05-Feb`, `1/12/2026` or `2026-02-05`, each of which is a valid formula too.
fn is_date(text: &str) -> bool {
    let parts: Vec<_> = text.trim_end_matches('.').split(['-', '/', '.']).collect();
    let is_month = |part: &&str| MONTHS.contains(&part.trim().to_lowercase().as_str());
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let numbers = parts.iter().filter(|part| is_digits(part)).count();
    match parts[..] {
        [_, _] | [_, _, _] if parts.iter().any(is_month) => numbers == parts.len() - 1,
        [first, second, last] if numbers == 3 && second.len() <= 2 => {
            let has_one_mark = ['-', '/', '.']
                .iter()
                .any(|mark| text.matches(*mark).count() >= 2);
            has_one_mark && (is_year(first) || is_year(last) || first.len() <= 2 && last.len() == 2)
        }
        _ => false,
    }
}
