//! Quests: goals that count outcomes, and pay once or once a day.
//!
//! After each request, every quest looks through the request's outcomes for those that it counts.

use serde::Deserialize;

use super::{building::MONSTER, outcome::Outcome, rule_context::RuleContext};
use crate::{
    holdings::{
        catalog::{Label, Listing},
        history::History,
    },
    loot::{compile::Compiler, written::WrittenNode},
    reading::{
        checker::{Checker, Noun},
        spanned::{Name, Raw},
    },
    words::{id::Id, reward::Reward, source::Source},
};

#[derive(Deserialize)]
#[serde(rename = "Quest", deny_unknown_fields)]
pub(crate) struct WrittenQuest {
    name: Option<String>,
    about: Option<String>,
    #[serde(default)]
    kind: QuestKind,
    counts: QuestTrigger<Name>,
    goal: Option<Raw>,
    pub(crate) gives: WrittenNode,
}

/// How often a quest pays, and where a game lists it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "Kind")]
#[non_exhaustive]
pub enum QuestKind {
    /// Once for each looter of a profile.
    #[default]
    Once,
    /// As `Once`, but meant for the game to show to a new player.
    Tutorial,
    /// Once on each day that the game begins.
    Daily,
}

/// What a quest counts. `N` is `Name` as read from a file, and `Id` once checked.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename = "Counts")]
enum QuestTrigger<N> {
    Kills,
    KillsOf(N),
    Levels,
    Chests,
    Purchases,
    Picks,
    FloorsCleared,
    DeepestFloor,
    Pieces,
    Equips,
    Reforges,
    Days,
    Currency(N),
    Item(N),
    /// The sum of a counter's increases.
    Counter(N),
    /// The highest value that a counter has been raised to.
    Highest(N),
}

/// An entry of the `quests` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct QuestInfo {
    /// Its name and description.
    pub label: Label,
    /// How often it pays.
    pub kind: QuestKind,
    /// The count that completes it.
    pub goal: u64,
    /// The table that completing it pays.
    pub gives: Id,
    id: Id,
    counts: QuestTrigger<Id>,
}

/// How far a looter has come with a quest; for a daily one, today.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuestProgress {
    /// What has been counted, up to the goal.
    pub count: u64,
    /// The count that completes it.
    pub goal: u64,
    /// Whether it has paid.
    pub done: bool,
}

impl WrittenQuest {
    pub(crate) fn read(&self, compiler: &mut Compiler, Name { id, span }: Name) -> QuestInfo {
        let check = &mut compiler.check;
        let goal = (self.goal).map_or(1, |raw| check.within("`goal`", raw, 1..=i64::MAX));
        if self.kind == QuestKind::Daily && matches!(self.counts, QuestTrigger::Days) && goal > 1 {
            check.error(span, "a daily quest that counts `Days` never gets past 1");
        }
        QuestInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            kind: self.kind,
            goal: goal.unsigned_abs(),
            counts: self.counts.read(check),
            gives: compiler.inline(format_args!("quests.{id}.gives"), span, &self.gives),
            id,
        }
    }
}

impl QuestTrigger<Name> {
    fn read(self, check: &mut Checker) -> QuestTrigger<Id> {
        match self {
            Self::Kills => QuestTrigger::Kills,
            Self::KillsOf(name) => QuestTrigger::KillsOf(check.refer(MONSTER, name)),
            Self::Levels => QuestTrigger::Levels,
            Self::Chests => QuestTrigger::Chests,
            Self::Purchases => QuestTrigger::Purchases,
            Self::Picks => QuestTrigger::Picks,
            Self::FloorsCleared => QuestTrigger::FloorsCleared,
            Self::DeepestFloor => QuestTrigger::DeepestFloor,
            Self::Pieces => QuestTrigger::Pieces,
            Self::Equips => QuestTrigger::Equips,
            Self::Reforges => QuestTrigger::Reforges,
            Self::Days => QuestTrigger::Days,
            Self::Currency(name) => QuestTrigger::Currency(check.mention(Noun::CURRENCY, name)),
            Self::Item(name) => QuestTrigger::Item(check.mention(Noun::ITEM, name)),
            Self::Counter(name) => QuestTrigger::Counter(name.id),
            Self::Highest(name) => QuestTrigger::Highest(name.id),
        }
    }
}

impl QuestTrigger<Id> {
    /// The quest's new count after `outcome`; `None` if the outcome does not raise `count`.
    fn after(self, outcome: &Outcome, count: u64) -> Option<u64> {
        let more = match (self, outcome) {
            (Self::Kills, Outcome::KillSettled { .. })
            | (Self::Levels, Outcome::LeveledUp { .. })
            | (Self::Chests, Outcome::ChestOpened { .. } | Outcome::ChestDropped { .. })
            | (
                Self::Purchases,
                Outcome::Bought {
                    is_bought_back: false,
                    ..
                },
            )
            | (
                Self::Picks,
                Outcome::OfferClosed {
                    picked: Some(_), ..
                },
            )
            | (Self::FloorsCleared, Outcome::FloorCleared { .. })
            | (Self::Equips, Outcome::Equipped { .. })
            | (Self::Reforges, Outcome::Reforged { .. })
            | (Self::Days, Outcome::DayBegan { .. }) => 1,
            (Self::KillsOf(id), Outcome::KillSettled { kind, .. }) if *kind == Some(id) => 1,
            (Self::Counter(id), Outcome::CounterAdvanced { counter, by, .. }) if *counter == id => {
                *by
            }
            (Self::Highest(id), Outcome::CounterAdvanced { counter, value, .. })
                if *counter == id =>
            {
                value.saturating_sub(count)
            }
            (Self::DeepestFloor, Outcome::FloorEntered { floor, .. }) => {
                u64::from(*floor).saturating_sub(count)
            }
            (_, Outcome::Granted { reward, source, .. }) if !source.is_transfer() => {
                match (self, reward) {
                    (Self::Pieces, Reward::Gear { .. }) => 1,
                    (Self::Currency(wanted), Reward::Currency { id, amount: n })
                    | (Self::Item(wanted), Reward::Item { id, count: n, .. })
                        if *id == wanted =>
                    {
                        *n
                    }
                    _ => 0,
                }
            }
            _ => 0,
        };
        (more > 0).then(|| count.saturating_add(more))
    }
}

impl QuestInfo {
    /// How far the looter with this history has come.
    pub fn progress(&self, history: &History) -> QuestProgress {
        let page = match self.kind {
            QuestKind::Daily => &history.quests.daily,
            _ => &history.quests.once,
        };
        let goal = self.goal;
        let done = page.paid.contains(&self.id);
        let count = if done {
            goal
        } else {
            page.counts.get(self.id).min(goal)
        };
        QuestProgress { count, goal, done }
    }

    /// How much more of this reward would complete the quest; `None` if no amount would.
    pub(super) fn left_to_count(&self, reward: &Reward, history: &History) -> Option<u64> {
        let granted = Outcome::Granted {
            reward: reward.clone().with_amount(1),
            source: Source::Game,
            trace: None,
        };
        self.counts.after(&granted, 0)?;
        let progress = self.progress(history);
        let is_counting = self.kind != QuestKind::Daily || history.day().is_some();
        (is_counting && !progress.done).then(|| progress.goal - progress.count)
    }

    /// Counts the request's outcome at `index`, and pays if that completes the quest.
    fn count_outcome(&self, index: usize, cx: &mut RuleContext) {
        let id = self.id;
        let goal = self.goal;
        let is_daily = self.kind == QuestKind::Daily;
        let history = cx.looter.history();
        let outcome = &cx.scratch.outcomes[index];
        // Skip outcomes that the quest does not count. A daily quest counts nothing until the game
        // has begun a day, as it is not known until then whether the quest has paid today.
        if self.counts.after(outcome, 0).is_none() || (is_daily && history.day().is_none()) {
            return;
        }
        let before = self.progress(history);
        // If the tables lowered the goal, an unpaid quest may be at it already. Counting from below
        // the goal lets the next matching outcome complete it.
        let count = self.counts.after(outcome, before.count.min(goal - 1));
        let Some(count) = count.filter(|_| !before.done).map(|it| it.min(goal)) else {
            return;
        };
        // A quest that the request has no time to pay stays at its goal, for the next such outcome.
        let pays = count == goal && cx.has_time();
        let log = &mut cx.looter.history_mut().quests;
        let page = if is_daily {
            &mut log.daily
        } else {
            &mut log.once
        };
        page.counts.set(id, count);
        if pays {
            page.paid.insert(id);
        }
        cx.report(Outcome::QuestAdvanced { id, count, goal });
        if pays {
            cx.report(Outcome::QuestCompleted { id });
            cx.follow_up(self.gives, Source::Quest(id));
        }
    }
}

/// Has every quest count each outcome from index `seen` on, including those that the quests' own
/// rewards add. Advances `seen`, and returns whether there were any such outcomes.
pub(crate) fn count(quests: &Listing<QuestInfo>, seen: &mut usize, cx: &mut RuleContext) -> bool {
    let from = *seen;
    while *seen < cx.scratch.outcomes.len() {
        quests
            .iter()
            .for_each(|(_, quest)| quest.count_outcome(*seen, cx));
        *seen += 1;
    }
    *seen > from
}

/// Begins a day, if it is later than every day before.
pub(crate) fn begin_day(day: u64, cx: &mut RuleContext) {
    if cx.looter.history_mut().quests.turn_to(Some(day)) {
        cx.report(Outcome::DayBegan { day });
    }
}
