//! The values of options, read from their text.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::HumanCount;
use reward_core::{Id, limit};

use crate::init::Starter;

/// The most values in one sweep.
const MOST_SWEPT: u64 = 1_000;

/// What one `--var` says.
#[derive(Clone)]
pub enum Setting {
    Value(Id, i64),
    Sweep(Sweep),
}

/// A variable, and the values that it takes in turn.
#[derive(Clone)]
pub struct Sweep {
    pub variable: Id,
    pub values: RangeInclusive<i64>,
}

pub fn setting(text: &str) -> Result<Setting, String> {
    let text = text.replace("..=", "..");
    let pair = text.rsplit_once('=').filter(|(name, _)| !name.is_empty());
    let (name, value) = pair.ok_or("write a name and a value, such as `floor=2`")?;
    let Some((first, last)) = value.split_once("..") else {
        let value = value.parse().map_err(|_| "a variable is a whole number")?;
        return Ok(Setting::Value(name.into(), value));
    };
    let (Ok(first), Ok(last)) = (first.parse::<i64>(), last.parse::<i64>()) else {
        return Err("a range has a whole number at each end, such as `floor=1..10`".into());
    };
    if first > last {
        return Err(format!(
            "this range runs backwards; write `{last}..{first}`"
        ));
    } else if last.abs_diff(first) >= MOST_SWEPT {
        let most = HumanCount(MOST_SWEPT);
        return Err(format!("this range passes the limit of {most} values"));
    }
    Ok(Setting::Sweep(Sweep {
        variable: name.into(),
        values: first..=last,
    }))
}

pub fn at_least_one(text: &str) -> Result<u64, &'static str> {
    let count = text.parse().ok().filter(|count| *count > 0);
    count.ok_or("write a whole number, 1 or more")
}

fn up_to(most: u64, text: &str) -> Result<u64, String> {
    let count = at_least_one(text).ok().filter(|count| *count <= most);
    count.ok_or_else(|| {
        format!(
            "write a whole number from 1 to the limit of {}",
            HumanCount(most)
        )
    })
}

pub fn rolls(text: &str) -> Result<u64, String> {
    up_to(limit::ODDS_ROLLS, text)
}

pub fn copies(text: &str) -> Result<u64, String> {
    up_to(limit::GOAL_COPIES, text)
}

/// A share of 0 or more, written as `0.02`, `2%` or `1/50`. A bare number above 1 is refused, since
/// a percentage was probably meant.
pub fn share(text: &str) -> Result<f64, String> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let share = match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => number(percent).map(|percent| percent / 100.0),
        (_, Some((part, whole))) => number(part).zip(number(whole)).map(|(a, b)| a / b),
        _ => match number(text) {
            Some(share) if share > 1.0 && share.is_finite() => {
                return Err(format!("for a percentage, write `{share}%`"));
            }
            share => share,
        },
    };
    let share = share.filter(|share| *share >= 0.0 && share.is_finite());
    share.ok_or_else(|| "write a share such as `2%`, `0.02` or `1/50`".into())
}

pub fn chance(text: &str) -> Result<f64, String> {
    match share(text)? {
        chance @ ..=1.0 => Ok(chance),
        _ => Err("a chance runs from 0% to 100%".into()),
    }
}

pub fn starters() -> impl TypedValueParser<Value = Starter> {
    let names = PossibleValuesParser::new(Starter::all().map(|starter| starter.name));
    names.try_map(|name| {
        let starter = Starter::all().find(|starter| starter.name == name);
        starter.ok_or("there is no such preset")
    })
}
