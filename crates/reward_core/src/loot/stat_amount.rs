//! Amounts that are written for a stat, and so may have as many decimals as that stat.

use super::amount::Amount;
use crate::{
    reading::{checker::Checker, spanned::Raw},
    words::{decimal::Decimal, id::Id},
};

impl Amount {
    /// Reads an amount of `stat`, in steps of that stat's last decimal.
    pub(super) fn read_for_stat(check: &mut Checker, stat: Id, raw: Raw) -> Self {
        let is_number = check.text(raw.0).parse::<f64>().is_ok();
        match is_number {
            true => Self::Fixed(check.stat_units(stat, raw)),
            false => Self::read_in_units(check, raw, check.decimals_of(stat).into()),
        }
    }

    /// The amount in words, where it counts steps of the last of `decimals` decimals.
    pub(super) fn describe(&self, decimals: u8) -> String {
        let number = |units: &i64| Decimal::new(*units, decimals);
        let steps = 10_u64.pow(decimals.into()) as f64;
        match self {
            _ if decimals == 0 => self.to_string(),
            Self::Fixed(units) => number(units).to_string(),
            Self::Uniform { min, max, per } if min == max => {
                per.divided(steps).after(number(min)).to_string()
            }
            Self::Uniform { min, max, per } => {
                format!(
                    "{} to {}",
                    number(min),
                    per.divided(steps).after(number(max))
                )
            }
            Self::Normal(normal) => {
                format!(
                    "about {}",
                    normal.per.divided(steps).after(normal.mean / steps)
                )
            }
            Self::Formula(formula) => formula.to_string(),
            Self::Between(between) => {
                let [min, max] = between.ends.each_ref().map(|end| end.describe(decimals));
                match &between.inner {
                    Self::Uniform { per, .. } => {
                        format!("{min} to {}", per.divided(steps).after(max))
                    }
                    normal @ (Self::Fixed(_)
                    | Self::Normal(_)
                    | Self::Formula(_)
                    | Self::Between(_)) => {
                        format!("{}, within its ends", normal.describe(decimals))
                    }
                }
            }
        }
    }
}
