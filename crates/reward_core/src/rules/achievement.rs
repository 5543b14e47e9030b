//! Achievements: flags that the profile keeps, each of which pays once.

use serde::Deserialize;

use super::{
    outcome::{Outcome, pieces_in},
    rule_context::RuleContext,
};
use crate::{
    holdings::{
        catalog::{Label, Listing},
        lasting::Lasting,
        quest_log::QuestLog,
    },
    loot::{compile::Compiler, written::WrittenNode},
    reading::spanned::Name,
    words::{id::Id, refusal::Refusal, source::Source},
};

#[derive(Default, Deserialize)]
#[serde(rename = "Achievement", default, deny_unknown_fields)]
pub(crate) struct WrittenAchievement {
    name: Option<String>,
    about: Option<String>,
    pub(crate) gives: Option<WrittenNode>,
}

/// An entry of the `achievements` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AchievementInfo {
    /// Its name and description.
    pub label: Label,
    /// The table that earning it pays.
    pub gives: Option<Id>,
}

impl WrittenAchievement {
    pub(crate) fn read(&self, compiler: &mut Compiler, Name { id, span }: Name) -> AchievementInfo {
        let table = format_args!("achievements.{id}.gives");
        AchievementInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            gives: self
                .gives
                .as_ref()
                .map(|node| compiler.inline(table, span, node)),
        }
    }
}

pub(crate) fn achieve(
    all: &Listing<AchievementInfo>,
    id: Id,
    cx: &mut RuleContext,
) -> Result<(), Refusal> {
    let achievement = all.require("achievements", "achievement", id)?;
    if !cx.profile.achievements.insert(id) {
        return Err(Refusal::AlreadyPaid);
    }
    cx.report(Outcome::Achieved { id });
    if let Some(gives) = achievement.gives {
        // The profile records the achievement at once, so the lasting part of its reward is banked
        // at once too. Otherwise a run that is never banked would lose the reward for good.
        let held = |cx: &RuleContext| {
            let gear = cx.looter.inventory().gear();
            let gear = gear.excerpt(&pieces_in(&cx.scratch.outcomes));
            Lasting::held_with(cx.looter, gear, cx.catalog)
        };
        let before = held(cx);
        cx.follow_up(gives, Source::Achievement(id));
        let after = held(cx);
        // Leave out quest progress: it must be banked together with the quests' own rewards.
        let [before, after] = [before, after].map(|it| Lasting {
            quests: QuestLog::default(),
            ..it
        });
        cx.profile.bank(cx.looter, &before, &after, cx.catalog);
        // Noted so that the run's summary still lists this reward among its gains.
        let early = cx.looter.history_mut().banked_early.get_or_insert_default();
        early.follow(&before, &after, cx.catalog);
    }
    Ok(())
}
