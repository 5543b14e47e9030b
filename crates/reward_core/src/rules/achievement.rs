//! Achievements: flags that the profile keeps, each of which pays once.

use serde::Deserialize;

use super::{desk::Desk, outcome::Outcome};
use crate::{
    holdings::catalog::{Label, Listing},
    loot::{compile::Compiler, written::WrittenNode},
    reading::spanned::Name,
    words::{id::Id, refusal::Refusal, source::Source},
};

#[derive(Default, Deserialize)]
#[serde(rename = "Achievement", default, deny_unknown_fields)]
pub(crate) struct WrittenAchievement {
    name: Option<String>,
    about: Option<String>,
    gives: Option<WrittenNode>,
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
    desk: &mut Desk,
) -> Result<(), Refusal> {
    let achievement = all.require("achievements", "achievement", id)?;
    if !desk.profile.achievements.insert(id) {
        return Err(Refusal::AlreadyPaid);
    }
    desk.report(Outcome::Achieved { id });
    if let Some(gives) = achievement.gives {
        desk.follow_up(gives, Source::Achievement(id));
    }
    Ok(())
}
