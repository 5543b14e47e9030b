//! What the tables say of doors and gods, as icons and words.

use bevy_egui::egui::Color32;
use reward_plugin::{catalog::Label, door::Door, prelude::*};

use super::PLAN;
use crate::ui::theme;

/// What is written on a door.
pub struct Sign {
    /// The reward's sprite, or an emblem for each god.
    pub icons: Vec<String>,
    pub title: String,
    pub about: String,
    /// The kind of room, and any warning about it.
    pub room: String,
    pub color: Color32,
}

/// A god's emblem, which is also its keepsake.
pub fn emblem(god: Id) -> String {
    format!("keepsake_{god}")
}

fn words(label: Option<&Label>, id: Id) -> (String, String) {
    label.map_or_else(
        || (id.to_string(), String::new()),
        |it| (it.name.clone(), it.about.clone()),
    )
}

pub fn god(id: Id, tables: &Tables) -> (String, String) {
    words(
        tables
            .doors()
            .and_then(|doors| Some(&doors.patrons.get(id)?.label)),
        id,
    )
}

pub fn region(id: Id, tables: &Tables) -> String {
    words(
        tables
            .doors()
            .and_then(|doors| Some(&doors.regions.get(id)?.label)),
        id,
    )
    .0
}

fn reward(id: Id, tables: &Tables) -> (String, String) {
    words(
        tables
            .doors()
            .and_then(|doors| Some(&doors.rewards.get(id)?.label)),
        id,
    )
}

impl Sign {
    pub fn of(door: &Door, tables: &Tables) -> Self {
        let (room, warning) = words(
            tables
                .doors()
                .and_then(|doors| Some(&doors.rooms.get(door.room)?.label)),
            door.room,
        );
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
        let (name, about) = reward(id, tables);
        let gods: Vec<_> = door.patrons.iter().map(|id| god(*id, tables)).collect();
        let (title, about) = match &gods[..] {
            [] => (name, about),
            [(god, domain)] => (format!("{name} of {god}"), domain.clone()),
            _ => (
                gods.iter()
                    .map(|god| &*god.0)
                    .collect::<Vec<_>>()
                    .join(" or "),
                about,
            ),
        };
        Self {
            icons: match gods.is_empty() {
                true => vec![id.to_string()],
                false => door.patrons.iter().copied().map(emblem).collect(),
            },
            title: if door.times > 1 {
                format!("{title} × {}", door.times)
            } else {
                title
            },
            room: if warning.is_empty() {
                room
            } else {
                format!("{room}. {warning}")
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
