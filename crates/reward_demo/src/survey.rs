//! Lets the bot play many seeds, to see whether a class is viable.

use std::fmt;

use bevy::prelude::*;

use crate::{abyss::Abyss, app, options::Options, report::Report, run::Outcome};

/// Several times the frames of the longest run.
const PATIENCE: usize = 20_000;

#[derive(Debug, Default)]
pub struct Survey {
    /// In the abyss, a win is a retreat from a boss's floor.
    pub wins: u64,
    pub deaths: u64,
    /// Runs that never ended, or in which the bot found nothing left to do.
    pub stuck: u64,
    /// How many seconds each boss of the abyss took to beat, shortest first.
    pub boss_fights: Vec<u32>,
}

/// # Errors
///
/// If the tables do not load.
pub fn play(options: &Options, seeds: u64) -> Result<Survey, String> {
    let mut survey = Survey::default();
    for seed in 0..seeds {
        let options = Options {
            seed: Some(seed),
            headless: true,
            ..options.clone()
        };
        let mut app = app::headless(App::new(), options);
        let outcome = play_to_the_end(&mut app)?;
        let boss_fight = app.world().get_resource().and_then(Abyss::boss_fight_won);
        survey.boss_fights.extend(boss_fight);
        match (outcome, boss_fight) {
            (Some(Outcome::Victory), _) | (_, Some(_)) => survey.wins += 1,
            (Some(Outcome::Death), _) => survey.deaths += 1,
            _ => survey.stuck += 1,
        }
    }
    survey.boss_fights.sort_unstable();
    Ok(survey)
}

fn play_to_the_end(app: &mut App) -> Result<Option<Outcome>, String> {
    let mut frames = 0;
    while frames < PATIENCE {
        app.update();
        if let Some(report) = Report::of(app.world()) {
            return Ok(Some(report.outcome));
        }
        if app.should_exit().is_some() {
            return Err("the tables do not load; run with --headless to see why".into());
        }
        // Files load on another thread, so those frames do not count.
        frames += usize::from(app.world().contains_resource::<crate::run::Playthrough>());
    }
    Ok(None)
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} won, {} died, {} stuck",
            self.wins, self.deaths, self.stuck
        )?;
        let fights = &self.boss_fights;
        if let (Some(shortest), Some(longest)) = (fights.first(), fights.last()) {
            let median = fights[fights.len() / 2];
            write!(
                f,
                "; the boss took {shortest} to {longest} s, median {median}"
            )?;
        }
        Ok(())
    }
}
