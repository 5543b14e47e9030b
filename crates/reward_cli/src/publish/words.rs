//! Odds in a player's words.

use reward_core::{
    RewardKind,
    loot::{PityRule, PityScope, odds::PityOdds},
};

use crate::output::figures::{grouped, mean};

/// A chance to four digits, and never as 0% or 100% unless it is.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        100.0 => "100%".into(),
        99.995.. => "over 99.99%".into(),
        percent => format!("{}%", amount(percent)),
    }
}

/// A chance as `1 in N`.
pub fn one_in(chance: f64) -> String {
    match 1.0 / chance {
        1.0 => "always".into(),
        ..1.005 => "nearly always".into(),
        f64::INFINITY => String::new(),
        rolls @ ..10.0 => format!("1 in {}", mean((rolls * 100.0).round() / 100.0)),
        rolls @ ..100.0 => format!("1 in {}", mean((rolls * 10.0).round() / 10.0)),
        rolls => format!("1 in {}", amount(rolls.round())),
    }
}

/// A mean, with commas once it is large, and without an exponent while it is only small.
pub fn amount(amount: f64) -> String {
    match amount {
        1e3..1e18 => grouped(amount.round() as u64),
        1e-12..1e-5 => mean(amount).parse().unwrap_or(amount).to_string(),
        _ => mean(amount),
    }
}

pub fn kind(kind: RewardKind) -> &'static str {
    match kind {
        RewardKind::Exp => "experience",
        RewardKind::Heal => "healing",
        RewardKind::HealPercent => "healing, in percent",
        RewardKind::StatPercent => "stat, in percent",
        RewardKind::Custom => "reward",
        RewardKind::Offer => "choice",
        other => other.name(),
    }
}

/// What a pity rule promises.
pub fn pity(pity: &PityOdds, scope: Option<PityScope>) -> String {
    let rule = pity.rule;
    let start = percent(rule.chance_after(0));
    let mut text = match rule {
        PityRule::Ramp { step, .. } | PityRule::Even { step, .. } if step <= 0.0 => {
            return format!("Each try has a {start} chance, which misses do not raise.");
        }
        PityRule::Hard { chance, .. } if chance <= 0.0 => "It does not come by chance.".into(),
        PityRule::Ramp {
            chance,
            after: after @ 1..,
            step,
            ..
        } => format!(
            "Each try has a {} chance, up to try {}. Every try after that adds {} percentage points.",
            percent(chance),
            grouped(after),
            mean(step * 100.0),
        ),
        PityRule::Ramp { step, .. } | PityRule::Even { step, .. } => format!(
            "The first try has a {start} chance. Every miss adds {} percentage points.",
            mean(step * 100.0),
        ),
        _ => format!("Each try has a {start} chance."),
    };
    if let Some(tries) = certain_try(rule) {
        text += &format!(" It is guaranteed by try {}.", grouped(tries));
    }
    if let Some(tries) = pity.mean_tries {
        let rate = percent(1.0 / tries);
        text += &format!(
            " On average it takes {} tries, which is {rate} overall.",
            amount(tries)
        );
    }
    text + match scope {
        Some(PityScope::Profile) => {
            " The count starts again after a hit, and is kept between runs."
        }
        _ => " The count starts again after a hit, and with each run.",
    }
}

/// The first try that cannot miss. A rule's chance never falls, so it is found by bisection.
fn certain_try(rule: PityRule) -> Option<u64> {
    let is_certain = |misses| rule.chance_after(misses) >= 1.0;
    let mut fewest = 0;
    let mut enough = Some(u64::MAX / 2).filter(|misses| is_certain(*misses))?;
    while fewest < enough {
        match fewest.midpoint(enough) {
            middle if is_certain(middle) => enough = middle,
            middle => fewest = middle + 1,
        }
    }
    Some(enough + 1)
}
