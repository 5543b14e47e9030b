//! Numbers as people read them.

use indicatif::HumanCount;
use reward_core::Decimal;
use serde::{Serialize, Serializer};

/// An amount for JSON, in which it is an integer unless it has a fraction.
pub struct JsonNumber(pub Decimal);

impl Serialize for JsonNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0.floor();
        match Decimal::from(whole) == self.0 {
            true => serializer.serialize_i64(whole),
            false => serializer.serialize_f64(self.0.to_f64()),
        }
    }
}

/// A chance, with as many digits as keep it from looking like 0% or 100% when it is not.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        0.0 => "0%".into(),
        100.0 => "100%".into(),
        percent @ ..0.0001 => format!("{percent:.1e}%"),
        percent @ ..0.1 => significant(percent, 2) + "%",
        99.995.. => ">99.99%".into(),
        percent => format!("{percent:.2}%"),
    }
}

/// A mean, to four significant digits.
pub fn mean(mean: f64) -> String {
    match mean.abs() {
        0.0 => "0".into(),
        ..0.000_01 | 1e15.. => format!("{mean:.2e}"),
        _ => significant(mean, 4),
    }
}

fn significant(value: f64, digits: i32) -> String {
    let decimals = (digits - 1 - value.abs().log10().floor() as i32).max(0) as usize;
    let mut text = format!("{value:.decimals$}");
    if decimals > 0 {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
    text
}

/// A whole number with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count {
        ..1_000 => count.to_string(),
        _ => HumanCount(count).to_string(),
    }
}

/// A figure, with `~` before it if it is an estimate.
pub fn marked(is_exact: bool, figure: String) -> String {
    if is_exact {
        figure
    } else {
        format!("~{figure}")
    }
}

/// A count and its noun, such as `1 file` or `10,000 rolls`.
pub fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        HumanCount(count),
        if count == 1 { "" } else { "s" }
    )
}

/// A bar for a share from 0 to 1. Any share above 0 shows.
pub fn bar(share: f64) -> String {
    const CELLS: f64 = 12.0;
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share * CELLS * 8.0).round() as usize).max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_certain_and_the_impossible_read_as_such() {
        let read = [0.0, 1e-9, 0.000_123, 0.764_8, 0.999_999, 1.0].map(percent);
        assert_eq!(
            read,
            ["0%", "1.0e-7%", "0.012%", "76.48%", ">99.99%", "100%"]
        );
    }

    #[test]
    fn a_mean_keeps_four_digits_and_no_idle_zeros() {
        let read = [3.450_000_1, 100.0, -0.012_345_6, 123_456.7].map(mean);
        assert_eq!(read, ["3.45", "100", "-0.01235", "123457"]);
    }
}
