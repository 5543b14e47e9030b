//! A field for the chance that a drop should have, which sets the weight that gives it.

use bevy_egui::egui::Ui;
use reward_core::{
    Id, Progress, Subject,
    edit::Draft,
    loot::odds::{Solution, Unanswered},
};

use super::{Change, field::Typing};
use crate::{
    editor::Session,
    job::BackgroundJob,
    memo::TablesVersion,
    view::View,
    what_if,
    widgets::{self, theme},
};

#[derive(Default)]
pub(super) struct WantedChance(Option<(Question, Answer)>);

/// An answer is dropped when any of these changes.
#[derive(PartialEq)]
struct Question {
    table: Id,
    subject: Subject,
    tables: TablesVersion,
    draft_version: u64,
}

enum Answer {
    Solving(BackgroundJob<Result<Vec<Solution>, Unanswered>>),
    /// Several entries could each give the chance.
    Choice(Vec<Solution>),
    None(String),
}

impl WantedChance {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        view: &View,
        session: &Session,
        table: Id,
        subject: Subject,
    ) -> Option<Change> {
        let question = Question {
            table,
            subject,
            tables: TablesVersion::of(view.tables()),
            draft_version: session.draft.version(),
        };
        let mut answer = (self.0.take()).and_then(|(asked, it)| (asked == question).then_some(it));
        ui.horizontal(|ui| {
            ui.label(format!("Give {subject} a chance of"));
            let typed = Typing::show(ui, "", "Wanted chance", 70.0).finished();
            ui.weak("as 2.5% or 1/40");
            if let Some(typed) = typed.filter(|it| !it.trim().is_empty()) {
                answer = Some(solve(view, session, &question, &typed));
            }
        });
        let answer = match answer? {
            Answer::Solving(mut job) => match job.is_finished() {
                true => judge(job.finish()),
                false => Answer::Solving(job),
            },
            answer => answer,
        };
        let mut chosen = None;
        match &answer {
            Answer::Solving(_) => widgets::spinner(ui),
            Answer::None(why) => _ = ui.colored_label(theme::BAD, why),
            Answer::Choice(all) => {
                let is_chosen =
                    |it: &&Solution| all.len() == 1 || ui.button(describe(it)).clicked();
                chosen = all.iter().filter(is_chosen).fold(None, |_, it| Some(it));
            }
        }
        let change = chosen.map(|it| set_weight(&session.draft, it));
        self.0 = change.is_none().then_some((question, answer));
        change?
    }
}

fn solve(view: &View, session: &Session, question: &Question, typed: &str) -> Answer {
    // A solution names its entry by a line of the tables in force.
    if session.errors.is_some() || !session.is_compiled() {
        return Answer::None("The edits so far must be in force first.".into());
    }
    let Some(chance) = read_chance(typed) else {
        return Answer::None("Type a chance from 0 to 1, as 2.5%, 1/40 or 0.025.".into());
    };
    let Question { table, subject, .. } = *question;
    let snapshot = view.snapshot();
    let vars = what_if::overrides(view);
    Answer::Solving(BackgroundJob::start(move || {
        let context = snapshot.context().with_vars(&vars);
        (snapshot.tables.loot()).solve(table, subject, chance, &context, &Progress::new())
    }))
}

fn read_chance(typed: &str) -> Option<f64> {
    let number = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok();
    let chance = match (typed.trim().strip_suffix('%'), typed.split_once('/')) {
        (Some(percent), _) => number(percent)? / 100.0,
        (None, Some((hits, tries))) => number(hits)? / number(tries)?,
        (None, None) => number(typed)?,
    };
    (0.0..=1.0).contains(&chance).then_some(chance)
}

fn judge(solutions: Result<Vec<Solution>, Unanswered>) -> Answer {
    let mut solutions = match solutions {
        Ok(solutions) => solutions,
        Err(cause) => return Answer::None(cause.to_string()),
    };
    let Some(first) = solutions.first().cloned() else {
        return Answer::None("No weight has a say in this drop. Edit its chance instead.".into());
    };
    solutions.retain(|it| it.weight.is_some());
    if !solutions.is_empty() {
        return Answer::Choice(solutions);
    }
    let [at_zero, at_most] = [first.chance_at_zero, first.chance_at_infinity].map(widgets::percent);
    Answer::None(format!(
        "No weight gives that. The weight of {} takes it from {at_zero} towards {at_most}.",
        first.entry
    ))
}

/// Six digits miss the chance by less than the panel shows, and keep the file legible.
fn weight_text(solution: &Solution) -> String {
    let weight = solution.weight.or(solution.written).unwrap_or_default();
    format!("{weight:.5e}")
        .parse()
        .unwrap_or(weight)
        .to_string()
}

fn describe(solution: &Solution) -> String {
    let place = solution
        .location
        .map(|it| widgets::file_and_line(it.file, it.line));
    let Solution { entry, table, .. } = solution;
    let weight = weight_text(solution);
    format!(
        "Weight {weight} for {entry} in {table}, {}",
        place.unwrap_or_default()
    )
}

fn set_weight(draft: &Draft, solution: &Solution) -> Option<Change> {
    let location = solution.location?;
    let form = draft.form(draft.part_of_table(location.table)?);
    let weight = form.rows()[form.row_of_node(location)?].field("weight")?;
    Some(form.set(weight, &weight_text(solution)).into())
}
