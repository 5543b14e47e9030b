//! The odds of the pool's next offer.
//!
//! Each tier, kind and cell has a row in one list, in that order. The rows are worked out exactly
//! where that is affordable, and otherwise estimated from simulated offers.

use std::collections::BTreeMap;

use super::{Token, TokenCell, TokenPool, section::TokenRules};
use crate::{
    loot::{odds::without_replacement, weights::scan},
    words::{id::Id, stream::Stream},
};

/// How many offers an estimate draws.
const OFFERS: u32 = 100_000;

/// The odds of the token pool's next offer. Tokens that it cannot hold are listed too, with a
/// chance of 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OfferOdds {
    /// For each tier, commonest first.
    pub tiers: Vec<TokenOdds<Id>>,
    /// For each kind, in written order.
    pub kinds: Vec<TokenOdds<Id>>,
    /// For each of the pool's [`cells`](TokenPool::cells).
    pub cells: Vec<TokenOdds<Token>>,
    /// `false` if the odds are estimated from simulated offers. That happens only when an offer's
    /// kinds must differ, and there are too many combinations to work out.
    pub exact: bool,
}

/// The odds of some tokens in one offer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TokenOdds<T> {
    /// Which tokens.
    pub of: T,
    /// The chance that the offer holds any.
    pub chance: f64,
    /// How many it holds on average.
    pub mean: f64,
}

impl OfferOdds {
    /// The chance that the offer holds a token of this tier.
    pub fn tier(&self, tier: impl Into<Id>) -> f64 {
        chance_of(&self.tiers, tier.into())
    }

    /// The chance that the offer holds a token of this kind.
    pub fn kind(&self, kind: impl Into<Id>) -> f64 {
        chance_of(&self.kinds, kind.into())
    }
}

fn chance_of(rows: &[TokenOdds<Id>], id: Id) -> f64 {
    let row = rows.iter().find(|row| row.of == id);
    row.map_or(0.0, |row| row.chance)
}

/// A cell that the offer can draw from.
struct Open {
    kind: Id,
    left: f64,
    /// The rows that it counts toward: its tier's, its kind's and its own.
    rows: [usize; 3],
}

/// Each row's chance and mean.
type Figures = Vec<(f64, f64)>;

impl TokenPool {
    pub(crate) fn odds(&self, rules: &TokenRules, suits: impl Fn(&TokenCell) -> bool) -> OfferOdds {
        let first_kind = rules.tiers.len();
        let first_cell = first_kind + rules.kinds.ids().len();
        let open = |(at, cell): (usize, &TokenCell)| {
            let tier = rules.tiers.iter().position(|it| *it == cell.token.tier)?;
            let kind = rules.kinds.position(cell.token.kind)?;
            (cell.left() > 0 && suits(cell)).then(|| Open {
                kind: cell.token.kind,
                left: cell.left().into(),
                rows: [tier, first_kind + kind, first_cell + at],
            })
        };
        let open: Vec<_> = self.cells.iter().enumerate().filter_map(open).collect();
        let mut figures = vec![(0.0, 0.0); first_cell + self.cells.len()];
        let mut exact = true;
        if !rules.distinct_kinds {
            any_tokens(&open, rules.offer_size, &mut figures);
        } else if distinct_kinds(&open, rules.offer_size, &mut figures).is_none() {
            estimate(&open, rules.offer_size, &mut figures);
            exact = false;
        }
        OfferOdds {
            tiers: rows(rules.tiers.iter().copied(), &figures),
            kinds: rows(rules.kinds.ids(), &figures[first_kind..]),
            cells: rows(self.cells.iter().map(|it| it.token), &figures[first_cell..]),
            exact,
        }
    }
}

fn rows<T>(names: impl Iterator<Item = T>, figures: &[(f64, f64)]) -> Vec<TokenOdds<T>> {
    let row = |(of, &(chance, mean))| TokenOdds { of, chance, mean };
    names.zip(figures).map(row).collect()
}

/// Fills `figures` when kinds may repeat. Every token is then as likely as any other, so each row's
/// count follows the hypergeometric distribution.
fn any_tokens(open: &[Open], size: usize, figures: &mut Figures) {
    let mut counts = vec![0.0; figures.len()];
    for cell in open {
        cell.rows.iter().for_each(|row| counts[*row] += cell.left);
    }
    let total: f64 = open.iter().map(|cell| cell.left).sum();
    let size = size.min(total as usize);
    for (figures, count) in figures.iter_mut().zip(counts).filter(|it| it.1 > 0.0) {
        let miss = |drawn: usize| (1.0 - count / (total - drawn as f64)).max(0.0);
        let none: f64 = (0..size).map(miss).product();
        *figures = (1.0 - none, size as f64 * count / total);
    }
}

/// Fills `figures` when kinds must differ: kinds are drawn without replacement, weighted by their
/// tokens left, and then one token of each. Returns `None` if that is too costly to work out.
fn distinct_kinds(open: &[Open], size: usize, figures: &mut Figures) -> Option<()> {
    // The cells of one kind are adjacent, as the pool is built kind by kind.
    let kinds = open.chunk_by(|a, b| a.kind == b.kind).map(|cells| {
        let weight: f64 = cells.iter().map(|cell| cell.left).sum();
        let mut shares = BTreeMap::<u32, f64>::new();
        for cell in cells {
            for row in cell.rows {
                *shares.entry(row as u32).or_default() += cell.left / weight;
            }
        }
        (weight, shares)
    });
    for (row, chance, mean) in without_replacement(kinds, size)? {
        figures[row as usize] = (chance.min(1.0), mean);
    }
    Some(())
}

/// Fills `figures` from `OFFERS` simulated offers whose kinds differ, with a fixed seed.
fn estimate(open: &[Open], size: usize, figures: &mut Figures) {
    let mut stream = Stream::new(0);
    let share = 1.0 / f64::from(OFFERS);
    let mut weights = Vec::new();
    let mut held = Vec::new();
    for _ in 0..OFFERS {
        weights.clear();
        weights.extend(open.iter().map(|cell| cell.left));
        for _ in 0..size {
            let Some(at) = scan(&weights, stream.unit()) else {
                break;
            };
            held.extend(open[at].rows);
            let of_kind = weights.iter_mut().zip(open);
            (of_kind.filter(|(_, cell)| cell.kind == open[at].kind)).for_each(|it| *it.0 = 0.0);
        }
        held.sort_unstable();
        for same in held.chunk_by(|a, b| a == b) {
            let (chance, mean) = &mut figures[same[0]];
            *chance = (*chance + share).min(1.0);
            *mean += share * same.len() as f64;
        }
        held.clear();
    }
}
