//! The part of a forecast that is about drops whose odds change from roll to roll.

use std::collections::BTreeMap;

use super::Question;
use crate::{
    loot::odds::{
        DropOdds, DroppedAffix, Odds, Sample, Unanswered, Wait,
        budget::Budget,
        carried::CarriedSlots,
        chain::{Chain, Transition},
        chances::{Chances, Rows},
        node_analysis::Mask,
        odds_query::OddsQuery,
        reach::Reach,
        sample::Counter,
        stateful::Walk,
        stateless::Row,
        wait::{
            graph::{Graph, Next},
            trials::RepeatedRolls,
        },
    },
    words::{
        rounding::CERTAIN,
        subject::{RewardKind, Subject},
    },
};

/// An estimate of the waits makes at least this many trials, even if some drop never comes.
const FEWEST_WAITS: u64 = 400;

/// An estimate of many rolls repeats them at least this often.
const FEWEST_TRIALS: u64 = 30;

/// How many states are explored, in a first attempt and then in a second. A counter that rises for
/// ever has no last state, but its far states are seldom likely enough to matter.
const REACHES: [usize; 2] = [2048, usize::MAX];

/// How many solved graphs are kept, so that drops of equal weight are solved once.
const REMEMBERED: usize = 16;

#[derive(Default)]
pub(super) struct Followed {
    /// One for each subject that depends on a carried slot.
    pub(super) waits: BTreeMap<Subject, Wait>,
    /// For more than one roll: the rows of those subjects, where they can drop.
    pub(super) drops: Vec<DropOdds>,
    /// For more than one roll: the affixes, if gear is among those subjects.
    pub(super) affixes: Option<Vec<DroppedAffix>>,
}

/// What is known of one subject so far.
#[derive(Default)]
struct Computed {
    wait: Option<Wait>,
    chance: Option<f64>,
    mean: Option<f64>,
}

pub(super) fn follow(question: Question, first_roll: &Odds) -> Result<Followed, Unanswered> {
    let carried = CarriedSlots::new(question.loot, question.table.root);
    let groups = groups(question, &carried);
    let mut states = Budget(question.effort.states);
    let mut moves = Budget(question.effort.moves());
    let mut computed = BTreeMap::new();
    for (live, subjects) in groups {
        let query = OddsQuery::new(question.loot, question.context, states.0);
        let chances = Chances::new(&query, None);
        let walk = Walk::new(query, chances);
        let mut chain = Chain::new(walk, question.table.root, &carried, live);
        computed.extend(compute(&mut chain, &subjects, question.rolls, &mut moves));
        states.0 = chain.walk.query.budget.0;
    }
    let mut followed = Followed {
        waits: waits(question, &computed)?,
        ..Followed::default()
    };
    if question.rolls == 1 {
        return Ok(followed);
    }
    let subject = |place: &u32| question.loot.subjects()[*place as usize];
    let has_gear = computed
        .keys()
        .any(|it| subject(it).kind == RewardKind::Gear);
    let is_complete = computed.values().all(|it| it.chance.and(it.mean).is_some());
    let sample = (has_gear || !is_complete).then(|| sample(question));
    let sample = sample.transpose()?;
    for (place, figures) in &computed {
        let subject = subject(place);
        let row = match figures.chance.zip(figures.mean) {
            Some((any, mean)) => {
                let subject = *place;
                let row = Row { subject, any, mean };
                Some(DropOdds::computed(question.loot.analysis(), row))
            }
            None => sample.as_ref().map(|sample| sample.of(subject)),
        };
        let can_drop = |row: &DropOdds| row.chance > 0.0 || first_roll.of(subject).is_some();
        followed.drops.extend(row.filter(can_drop));
    }
    followed.affixes = sample.filter(|_| has_gear).map(|sample| sample.affixes);
    Ok(followed)
}

/// The subjects that depend on carried slots, by those slots. The group with the fewest is first,
/// so that one with too many states cannot use up the budget of the others.
fn groups(question: Question, carried: &CarriedSlots) -> Vec<(Mask, Vec<u32>)> {
    if carried.subjects().next().is_none() {
        return Vec::new();
    }
    let query = OddsQuery::new(question.loot, question.context, 0);
    let mut groups = BTreeMap::<Mask, Vec<u32>>::new();
    for subject in Reach::new(&query, vec![question.table.root]).subjects {
        let live = carried.needed_for([subject]);
        groups.entry(live).or_default().push(subject);
    }
    groups.remove(&0);
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(live, _)| live.count_ones());
    groups
}

/// As much as the budgets allow, for each subject of one group.
fn compute(
    chain: &mut Chain<Chances>,
    subjects: &[u32],
    rolls: u64,
    moves: &mut Budget,
) -> Vec<(u32, Computed)> {
    let mut visits_within = |most_states| visits(chain, rolls, most_states, moves);
    let visits = (rolls > 1).then(|| REACHES.into_iter().find_map(&mut visits_within));
    let visits = visits.flatten();
    let mut solved = Vec::<(Graph, Computed)>::new();
    let mut all = Vec::new();
    for &subject in subjects {
        let mut computed = Computed::default();
        for most_states in REACHES {
            let graph = graph_until(chain, subject, most_states, moves);
            let is_whole = graph.is_whole();
            let known = solved.iter().position(|(other, _)| *other == graph);
            let known = known.unwrap_or_else(|| {
                let figures = solve(&graph, rolls, moves);
                solved.truncate(REMEMBERED - 1);
                solved.insert(0, (graph, figures));
                0
            });
            let figures = &solved[known].1;
            computed.chance = figures.chance.or(computed.chance);
            computed.wait.clone_from(&figures.wait);
            if is_whole || computed.wait.is_some() {
                break;
            }
        }
        computed.mean = visits.as_ref().map(|visits| {
            let mut mean = 0.0;
            for (state, times) in visits {
                let transitions = chain.leaving(*state).into_iter().flatten();
                let rows = transitions.filter_map(|it| it.tally.row(subject));
                mean += rows.fold(0.0, |sum, row| sum + times * row.mean);
            }
            mean
        });
        all.push((subject, computed));
    }
    all
}

/// The wait and the chance of the subject whose graph this is.
fn solve(graph: &Graph, rolls: u64, moves: &mut Budget) -> Computed {
    // This is first, since it may fit the budget where the whole wait does not.
    let chance = (rolls > 1).then(|| graph.met_within(rolls, moves));
    let wait = graph.wait(moves);
    Computed {
        chance: (wait.as_ref().map(|it| it.chance_within(rolls))).or(chance.flatten()),
        mean: None,
        wait,
    }
}

/// Each state's number, and how many of the rolls are made from it on average.
fn visits(
    chain: &mut Chain<Chances>,
    rolls: u64,
    most_states: usize,
    moves: &mut Budget,
) -> Option<Vec<(u32, f64)>> {
    let (graph, states) = Graph::explore(0, most_states, |state| {
        let path = |it: &Transition<Rows>| (Next::State(it.to), it.tally.mass);
        Some(chain.leaving(*state)?.iter().map(path).collect())
    });
    Some(
        states
            .into_iter()
            .zip(graph.visits(rolls, moves)?)
            .collect(),
    )
}

/// The states on the way to the first drop of `subject`.
fn graph_until(
    chain: &mut Chain<Chances>,
    subject: u32,
    most_states: usize,
    moves: &mut Budget,
) -> Graph {
    /// Laying out a transition takes about as long as this many moves.
    const MOVES_PER_TRANSITION: u64 = 16;
    let (graph, _) = Graph::explore(0, most_states, |state| {
        let mut paths = Vec::new();
        for Transition { to, tally } in chain.leaving(*state)? {
            moves.spend(MOVES_PER_TRANSITION).ok()?;
            let any = tally.row(subject).map_or(0.0, |row| row.any);
            paths.push((Next::Met, any));
            if any <= CERTAIN * tally.mass {
                paths.push((Next::State(*to), tally.mass - any));
            }
        }
        Some(paths)
    });
    graph
}

/// The computed waits, and estimates of the others.
fn waits(
    question: Question,
    computed: &BTreeMap<u32, Computed>,
) -> Result<BTreeMap<Subject, Wait>, Unanswered> {
    let mut waits = BTreeMap::new();
    let mut open = Vec::new();
    for (place, figures) in computed {
        let subject = question.loot.subjects()[*place as usize];
        match &figures.wait {
            Some(wait) => _ = waits.insert(subject, wait.clone()),
            None => open.push(subject),
        }
    }
    if !open.is_empty() {
        // These waits come unasked with the odds. So they get a part of the work, and a later roll
        // that fails takes nothing from the answer.
        let mut series = series(question);
        series.gives_up_at_refusal = true;
        let work = question.effort.series_work() / 8;
        let estimates =
            series.estimate_waits(open.len(), work, FEWEST_WAITS, |_, drops, met| {
                met.extend((drops.iter()).filter_map(|it| open.binary_search(&it.subject()).ok()));
            })?;
        waits.extend(open.into_iter().zip(estimates));
    }
    Ok(waits)
}

fn series(question: Question) -> RepeatedRolls {
    let Question { loot, table, .. } = question;
    RepeatedRolls::new(loot, table.name, question.context, question.progress)
}

/// Makes the question's rolls many times over, and counts what each time gives in all.
fn sample(question: Question) -> Result<Sample, Unanswered> {
    let work = question.effort.series_work();
    let mut series = series(question);
    let mut counter = Counter::new(question.loot.analysis());
    let mut drops = Vec::new();
    let mut trials = 0;
    while trials < FEWEST_TRIALS || series.wants_more(trials, work) {
        series.restart();
        for made in 0..question.rolls {
            if trials == 0 && series.work > work / FEWEST_TRIALS {
                let table = question.table.name;
                return Err(Unanswered::TooManyRolls { table, reach: made });
            }
            drops.extend_from_slice(series.roll()?);
        }
        counter.count(&drops);
        drops.clear();
        trials += 1;
    }
    Ok(counter.finish())
}
