//! The ways in which numbers are written: in RON, on paper, and by spreadsheets in any locale.

/// The value of any number that RON allows, such as `1_000`, `0x10`, `5u8` or `0.5f32`.
pub(crate) fn ron_number(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| {
        // `0.1f32` is read as 0.1, and not as the `f32` nearest to it. In `0x1f32`, those are digits.
        let bare =
            (text.strip_suffix("f32").or(text.strip_suffix("f64"))).filter(|_| !text.contains('x'));
        match ron::from_str(bare.unwrap_or(text)).ok()? {
            ron::Value::Number(number) => Some(number.into_f64()),
            _ => None,
        }
    })
}

/// Converts a percentage to a chance. It moves the decimal point in text, since dividing by 100
/// would turn 0.7 into 0.006999999999999999.
pub(crate) fn as_chance(percent: f64) -> f64 {
    format!("{percent}e-2").parse().unwrap_or(percent / 100.0)
}

/// `text` as a RON string.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number without its marks, if `mark` parts it into thousands, as in `-1,200,000`, or into
/// lakhs, as in `12,00,000`.
pub(crate) fn ungrouped(text: &str, mark: char) -> Option<String> {
    let (first, rest) = text.strip_prefix('-').unwrap_or(text).split_once(mark)?;
    let mut groups = rest.rsplit(mark);
    let is_grouped = is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && groups
            .next()
            .is_some_and(|it| is_digits(it) && it.len() == 3)
        && groups.all(|it| is_digits(it) && (2..=3).contains(&it.len()));
    is_grouped.then(|| text.replace(mark, ""))
}

/// A number with the marks of some locale, written again as RON has it.
pub(crate) enum LocalNumber {
    /// It has one reading.
    Certain {
        plain: String,
        /// What stood before its decimals, if it has any.
        decimal_mark: Option<char>,
    },
    /// Its one mark has three digits after it, as in `1,200`, so it may part thousands.
    Ambiguous {
        mark: char,
        as_thousands: String,
        as_decimal: String,
    },
}

impl LocalNumber {
    /// Reads `12,5`, `1.234,5`, `1 234`, `1'234.5`, `1,5E-03` and the like.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let text = text.strip_prefix('+').unwrap_or(text);
        let (digits, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
        let certain = |plain: String, decimal_mark| {
            let plain = plain + exponent;
            let is_number = plain.parse::<f64>().is_ok_and(f64::is_finite);
            is_number.then_some(Self::Certain {
                plain,
                decimal_mark,
            })
        };
        let whole_part = |text: &str| {
            let mut marks = [',', '.', ' ', '\''].into_iter();
            (marks.find_map(|mark| ungrouped(text, mark))).unwrap_or_else(|| text.to_owned())
        };
        let mark = digits.chars().rfind(|c| matches!(c, ',' | '.'));
        // A mark that comes twice can only part thousands.
        let Some(mark) = mark.filter(|mark| digits.matches(*mark).count() == 1) else {
            return certain(whole_part(digits), None);
        };
        let (whole, decimals) = digits.split_once(mark)?;
        let as_decimal = format!("{}.{decimals}", whole_part(whole));
        match ungrouped(digits, mark).filter(|_| exponent.is_empty()) {
            Some(as_thousands) => Some(Self::Ambiguous {
                mark,
                as_thousands,
                as_decimal,
            }),
            None => certain(as_decimal, Some(mark)),
        }
    }
}

/// Two whole numbers with a sign of range between them, as in `2-5`, `2..5`, `2~5` or `2 to 5`.
pub(crate) struct WrittenRange {
    pub(crate) min: i64,
    pub(crate) max: i64,
}

impl WrittenRange {
    pub(crate) fn read(text: &str) -> Option<Self> {
        let signs = ["..=", "...", "..", "…", "~", "to", "-"];
        signs.into_iter().find_map(|sign| {
            // The search starts after the first character, which may be a minus.
            let at = text.get(1..)?.find(sign)? + 1;
            Self::between(&text[..at], &text[at + sign.len()..])
        })
    }

    pub(crate) fn between(min: &str, max: &str) -> Option<Self> {
        let min = min.trim().parse().ok()?;
        let max = max.trim().parse().ok()?;
        (min <= max).then_some(Self { min, max })
    }

    /// The same range as an amount in RON.
    pub(crate) fn as_amount(&self) -> String {
        format!("(min: {}, max: {})", self.min, self.max)
    }
}
