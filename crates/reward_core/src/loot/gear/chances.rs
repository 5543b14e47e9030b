//! How likely a piece is to have each affix.

use super::{GearRules, PieceTemplate};
use crate::words::{id::Id, refusal::Refusal};

/// The odds of one affix on a piece of one slot and rarity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AffixOdds {
    /// The affix.
    pub id: Id,
    /// The chance that a new or reforged piece has it.
    pub chance: f64,
    /// The mean cost of reforging until it appears; `None` if the piece cannot be reforged.
    pub reforge_cost: Option<f64>,
}

impl GearRules {
    /// The odds of each affix that a piece of this slot and rarity can have, in written order.
    ///
    /// # Errors
    ///
    /// There is no such slot or rarity.
    pub fn affix_odds(
        &self,
        slot: impl Into<Id>,
        rarity: impl Into<Id>,
    ) -> Result<Vec<AffixOdds>, Refusal> {
        Ok(self.odds_in(self.template(slot.into(), rarity.into())?))
    }

    /// As [`affix_odds`](Self::affix_odds), for a [kind](crate::rules::gear::Piece::kind) of piece;
    /// empty if there is no such kind.
    pub fn affix_odds_of_kind(&self, kind: impl Into<Id>) -> Vec<AffixOdds> {
        let template = self.template_of_kind(kind.into());
        template
            .map(|template| self.odds_in(template))
            .unwrap_or_default()
    }

    fn odds_in(&self, template: &PieceTemplate) -> Vec<AffixOdds> {
        // Drawing an affix removes its whole group. So groups are drawn without replacement, each
        // by the sum of its members' weights, and then one member by its share of that sum.
        let (groups, places) = self.groups(&template.pool);
        let counts = template.info.affixes.clone();
        let least = *counts.start() as usize;
        let most = *counts.end() as usize;
        // For each group: the chance that it is drawn, averaged over the possible affix counts.
        let drawn: Vec<_> = (0..groups.len())
            .map(|group| {
                let within = chances_within(&groups, group, most);
                within[least..].iter().sum::<f64>() / (most - least + 1) as f64
            })
            .collect();
        let row = |(at, group): (&usize, usize)| {
            let info = self.affixes.at(*at);
            let chance = template.info.affix_chance * drawn[group] * (info.weight / groups[group]);
            AffixOdds {
                id: info.levels[0].id,
                chance,
                reforge_cost: template.info.reforge.map(|price| price as f64 / chance),
            }
        };
        let rows = template.pool.iter().zip(places).map(row);
        rows.filter(|row| row.chance > 0.0).collect()
    }

    /// The total weight of each group in `pool`, and for each affix the index of its group. An
    /// affix without a group forms a group of its own.
    pub(super) fn groups(&self, pool: &[usize]) -> (Vec<f64>, Vec<usize>) {
        let mut names = Vec::new();
        let mut weights = Vec::new();
        let mut places = Vec::new();
        for info in pool.iter().map(|at| self.affixes.at(*at)) {
            let known = info
                .group
                .and_then(|_| names.iter().position(|it| *it == info.group));
            let place = known.unwrap_or_else(|| {
                names.push(info.group);
                weights.push(0.0);
                names.len() - 1
            });
            weights[place] += info.weight;
            places.push(place);
        }
        (weights, places)
    }
}

/// For each k up to `most`, the chance that `wanted` is among k weighted draws without replacement.
///
/// Give each entry a clock that rings after an exponentially distributed time, with its weight as
/// the rate: the clocks then ring in the order of such draws. So this integrates, over the time at
/// which `wanted` rings, the chance that fewer than k others have rung. Over the logarithm of time
/// the trapezoid rule converges to floating-point error, and unlike a sum over subsets it stays
/// quick for any pool.
fn chances_within(weights: &[f64], wanted: usize, most: usize) -> Vec<f64> {
    const STEP: f64 = 0.125;
    let total: f64 = weights.iter().sum();
    let own = weights[wanted];
    let mut within = vec![0.0; most + 1];
    // The range of the logarithm of time. Outside it lies less than one part in 10^17 of the
    // result.
    let first = -40.0 - libm::log(total);
    let last = 4.0 - libm::log(own);
    // `others_rung[n]` is the chance that exactly `n` other clocks have rung by `time`.
    let mut others_rung = vec![0.0; most + 1];
    for step in 0..((last - first) / STEP) as u32 {
        let time = libm::exp(first + f64::from(step) * STEP);
        others_rung.fill(0.0);
        others_rung[0] = 1.0;
        for (_, weight) in weights.iter().enumerate().filter(|(at, _)| *at != wanted) {
            let not_rung = libm::exp(-weight * time);
            for others in (1..most).rev() {
                others_rung[others] =
                    others_rung[others] * not_rung + others_rung[others - 1] * (1.0 - not_rung);
            }
            others_rung[0] *= not_rung;
        }
        // The chance that `wanted` rings in this step; the factor `time` is for the logarithm.
        let density = own * time * libm::exp(-own * time) * STEP;
        let mut fewer = 0.0;
        for draws in 1..=most {
            fewer += others_rung[draws - 1];
            within[draws] += density * fewer;
        }
    }
    // With at least as many draws as entries, `wanted` is certain to be drawn.
    within
        .iter_mut()
        .skip(weights.len())
        .for_each(|all| *all = 1.0);
    within
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance that `wanted` is among `draws` draws, summed over every order of draws.
    fn by_hand(weights: &[f64], wanted: usize, draws: usize) -> f64 {
        let total: f64 = weights.iter().sum();
        let after = |at: usize| {
            let mut rest = weights.to_vec();
            rest[at] = 0.0;
            if at == wanted {
                1.0
            } else {
                by_hand(&rest, wanted, draws - 1)
            }
        };
        let open = (0..weights.len()).filter(|at| draws > 0 && weights[*at] > 0.0);
        open.map(|at| weights[at] / total * after(at)).sum()
    }

    #[test]
    fn the_integral_equals_the_sum_over_every_order_of_draws() {
        for weights in [
            &[20.0, 24.0, 14.0, 12.0, 18.0, 12.0, 12.0][..],
            &[1.0, 1e9, 0.5, 3.0],
        ] {
            for wanted in 0..weights.len() {
                for (draws, chance) in chances_within(weights, wanted, 4).into_iter().enumerate() {
                    let expected = by_hand(weights, wanted, draws);
                    assert!(
                        (chance - expected).abs() <= expected * 1e-12,
                        "{chance} {expected}"
                    );
                }
            }
        }
    }
}
