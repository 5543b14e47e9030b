//! A histogram of how much of one drop a roll gives. Bars show the computed distribution, and dots
//! show what sample rolls gave. Both are worked out on another thread.

use bevy_egui::egui::{RichText, Ui};
use egui_plot::{Bar, BarChart, Points};
use reward_core::{
    Id, Refusal, Reward, Stream, Subject,
    loot::{Context, Loot, Roll},
};

use super::TableQuery;
use crate::{
    memo::BackgroundMemo,
    view::View,
    widgets::{self, theme},
};

const SAMPLE_ROLLS: u64 = 10_000;
/// Sampling stops early after this many drops in all, so a table with huge rolls gets fewer rolls.
const MAX_SAMPLED_DROPS: usize = 2_000_000;
const MAX_BINS: i128 = 48;

#[derive(Default)]
pub(super) struct Histogram(BackgroundMemo<(TableQuery, Subject), Result<Bins, Refusal>>);

/// The histogram's data. Each bin covers `width` consecutive totals, and the first starts at `low`.
struct Bins {
    low: i128,
    width: i128,
    /// How many of those totals make 1, which is more than 1 for a stat with decimals.
    steps: f64,
    computed: Series,
    observed: Series,
    /// Whether `computed` is exact, and not an estimate.
    is_exact: bool,
    /// How many sample rolls `observed` comes from.
    rolls: usize,
}

struct Series {
    /// For each bin, the share of rolls, from 0 to 1, whose total falls in it.
    shares: Vec<f64>,
    mean: f64,
}

impl Bins {
    fn compute(
        loot: &Loot,
        table: Id,
        subject: Subject,
        context: &Context,
    ) -> Result<Self, Refusal> {
        let distribution = loot.distribution(table, subject, context)?;
        let computed: Vec<_> = distribution
            .totals
            .iter()
            .map(|it| (it.amount, it.chance))
            .collect();
        let totals = sample_totals(loot, table, subject, context)?;
        let observed: Vec<_> = totals
            .iter()
            .map(|total| (*total, 1.0 / totals.len() as f64))
            .collect();

        let amounts = || computed.iter().chain(&observed).map(|it| i128::from(it.0));
        let low = amounts().min().unwrap_or(0);
        let high = amounts().max().unwrap_or(0);
        let width = (high - low) / MAX_BINS + 1;
        let bin = |amount: i128| ((amount - low) / width) as usize;
        let steps = 10_f64.powi(distribution.decimals.into());
        let series = |totals: &[(i64, f64)]| {
            let mut series = Series {
                shares: vec![0.0; bin(high) + 1],
                mean: 0.0,
            };
            for (amount, share) in totals {
                series.shares[bin((*amount).into())] += share;
                series.mean += *amount as f64 / steps * share;
            }
            series
        };
        Ok(Self {
            low,
            width,
            steps,
            computed: series(&computed),
            observed: series(&observed),
            is_exact: distribution.exact,
            rolls: totals.len(),
        })
    }

    /// The middle and the percentage of each bin that is not empty.
    fn points(&self, series: &Series) -> impl Iterator<Item = [f64; 2]> {
        let low = self.low as f64;
        let width = self.width as f64;
        let steps = self.steps;
        let bins = series
            .shares
            .iter()
            .enumerate()
            .filter(|(_, share)| **share > 0.0);
        bins.map(move |(at, share)| {
            [
                (low + at as f64 * width + (width - 1.0) / 2.0) / steps,
                share * 100.0,
            ]
        })
    }
}

/// How much of `subject`, the chosen drop, each of many rolls gives. The rolls use a random stream
/// of their own, so the game's are not advanced.
fn sample_totals(
    loot: &Loot,
    table: Id,
    subject: Subject,
    context: &Context,
) -> Result<Vec<i64>, Refusal> {
    let mut stream = Stream::new(0);
    let mut roll = Roll::new();
    let mut totals = Vec::new();
    let mut drops = 0;
    while (totals.len() as u64) < SAMPLE_ROLLS && drops < MAX_SAMPLED_DROPS {
        loot.roll(table, context, &mut stream, &mut roll)?;
        drops += roll.drops().len();
        let of_subject = roll.drops().iter().filter(|drop| drop.subject() == subject);
        totals.push(of_subject.map(Reward::amount).fold(0, i64::saturating_add));
    }
    Ok(totals)
}

impl Histogram {
    /// The height that the page should leave for the histogram and its caption. The plot itself
    /// fits whatever is left.
    pub(super) const HEIGHT: f32 = 170.0;

    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, query: &TableQuery, subject: Subject) {
        widgets::heading(ui, format!("The total of {subject} in one roll"));
        let latest = self.0.get((query.clone(), subject), || {
            let snapshot = view.snapshot();
            let TableQuery { table, vars, .. } = query.clone();
            move || {
                Bins::compute(
                    snapshot.tables.loot(),
                    table,
                    subject,
                    &snapshot.context().with_vars(&vars),
                )
            }
        });
        // A result for an earlier state of the game, or for other variables, is shown until the new
        // one is ready. A result for another table or drop is not.
        let bins = match latest.filter(|((cached_query, cached_subject), _)| {
            (cached_query.table, *cached_subject) == (query.table, subject)
        }) {
            None => return widgets::spinner(ui),
            Some((_, Err(refusal))) => return widgets::notice(ui, refusal.to_string()),
            Some((_, Ok(bins))) => bins,
        };
        ui.horizontal_wrapped(|ui| {
            let how = if bins.is_exact {
                "computed"
            } else {
                "estimated"
            };
            let [computed, observed] =
                [&bins.computed, &bins.observed].map(|it| widgets::decimal(it.mean));
            ui.label(
                RichText::new(format!("Bars: {how}, mean {computed}"))
                    .small()
                    .color(theme::ACCENT),
            );
            ui.label(
                RichText::new(format!(
                    "Dots: observed in {} rolls, mean {observed}",
                    bins.rolls
                ))
                .small()
                .color(theme::GOLD),
            );
        });
        let width = bins.width as f64 / bins.steps;
        let bars = bins.points(&bins.computed).map(|[x, y]| {
            Bar::new(x, y)
                .width(width * 0.8)
                .fill(theme::ACCENT.gamma_multiply(0.55))
                .stroke((0.0, theme::ACCENT))
        });
        let chart =
            BarChart::new("computed", bars.collect()).element_formatter(Box::new(|bar, _| {
                format!("{}: {}", bar.argument, widgets::percent(bar.value / 100.0))
            }));
        let dots: Vec<_> = bins.points(&bins.observed).collect();
        let span = bins.computed.shares.len() as f64 * bins.width as f64;
        widgets::fixed_plot("histogram")
            .height(ui.available_height().clamp(100.0, 240.0))
            .x_grid_spacer(widgets::axis_marks(span, 1.0 / bins.steps))
            .y_axis_formatter(|mark, _| format!("{}%", widgets::decimal(mark.value)))
            .show(ui, |plot| {
                plot.bar_chart(chart);
                plot.points(
                    Points::new("observed", dots)
                        .radius(2.5)
                        .color(theme::GOLD)
                        .allow_hover(false),
                );
            });
    }
}
