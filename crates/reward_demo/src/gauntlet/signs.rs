//! What the tables say of doors and gods, as icons and words.

use bevy_egui::egui::Color32;
use reward_plugin::{door::Door, prelude::*, translation::Entry};

use super::PLAN;
use crate::{
    language::{Text, t},
    ui::theme,
};

/// What is written on a door.
pub struct Sign {
    /// The reward's sprite, or an emblem for each god.
    pub icons: Vec<String>,
    pub title: Text,
    pub about: Text,
    /// The kind of room, and any warning about it.
    pub room: Text,
    pub color: Color32,
}

/// A god's emblem, which is also its keepsake.
pub fn emblem(god: Id) -> String {
    format!("keepsake_{god}")
}

/// A name and a description.
fn words(entry: Entry, tables: &Tables) -> (Text, Text) {
    (Text::name(entry, tables), Text::about(entry, tables))
}

pub fn god(id: Id, tables: &Tables) -> (Text, Text) {
    words(Entry::Patron(id), tables)
}

pub fn region(id: Id, tables: &Tables) -> Text {
    Text::name(Entry::Region(id), tables)
}

impl Sign {
    pub fn of(door: &Door, tables: &Tables) -> Self {
        let (room, warning) = words(Entry::Room(door.room), tables);
        let Some(id) = door.reward else {
            let icon = PLAN
                .interior(door.room)
                .building
                .map_or("stairs", Id::as_str);
            return Self {
                icons: vec![icon.into()],
                title: room,
                about: warning,
                room: region(door.region, tables),
                color: theme::FAINT,
            };
        };
        let (name, about) = words(Entry::DoorReward(id), tables);
        let gods: Vec<_> = door.patrons.iter().map(|id| god(*id, tables)).collect();
        let (title, about) = match &gods[..] {
            [] => (name, about),
            [(god, domain)] => (t!("door-of-god", name, god), domain.clone()),
            _ => (
                Text::join(gods.iter().map(|god| god.0.clone()), t!("between-either")),
                about,
            ),
        };
        Self {
            icons: match gods.is_empty() {
                true => vec![id.to_string()],
                false => door.patrons.iter().copied().map(emblem).collect(),
            },
            title: if door.times > 1 {
                t!("door-times", title, times = door.times)
            } else {
                title
            },
            room: if warning.is_empty() {
                room
            } else {
                t!("door-warning", room, warning)
            },
            color: if door.steered || door.bounty.is_some() {
                theme::BLUE
            } else {
                theme::GOLD
            },
            about,
        }
    }
}
