//! The sidebar's list of curios, by category: relics and boons, tokens, and items that are no cards.

use bevy_egui::egui::{self, RichText, Ui, vec2};
use reward_plugin::{
    catalog::{Catalog, CurioCategory},
    prelude::*,
};

use super::{summary, widgets};
use crate::{
    fight::Card,
    hero::{self, Hero},
    language::{Say, t},
    perk::Perk,
    run::Playthrough,
};

/// The one stat that is spent rather than had.
const ACTION_POINTS: &str = "ap";

pub fn show(ui: &mut Ui, hero: &Hero, run: &Playthrough) {
    let held = held(hero, run);
    if !held.is_empty() {
        ui.separator();
    }
    for (wanted, name) in [
        (CurioCategory::Mechanic, t!("curios-rules")),
        (CurioCategory::Attribute, t!("curios-attributes")),
        (CurioCategory::Resource, t!("curios-resources")),
    ] {
        let mut rewards = held
            .iter()
            .filter(|it| category(it, hero.catalog()) == wanted)
            .peekable();
        if rewards.peek().is_none() {
            continue;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
            ui.add_sized(
                vec2(70.0, 28.0),
                egui::Label::new(RichText::new(ui.say(name)).small().weak()),
            );
            for reward in rewards {
                widgets::icon(ui, hero::icon(reward), 2.0).on_hover_ui(|ui| {
                    let mut face = hero.describe_gained(reward);
                    face.lines.extend([face.note, face.footer]);
                    widgets::tip(ui, &face.title, &face.lines);
                });
            }
        });
    }
}

fn held(hero: &Hero, run: &Playthrough) -> Vec<Reward> {
    let curios = hero.curios().iter();
    let curios = curios.map(|(id, rank)| Reward::curio(id).with_amount(rank as i64));
    let items = hero
        .inventory()
        .iter()
        .filter(|(id, _)| Card::new(id.as_str()).is_none());
    let items = items.map(|(id, count)| Reward::item(id, count));
    let tokens = summary::totals(&run.picks).into_iter().filter(|pick| {
        use RewardKind::*;
        matches!(pick.kind(), Stat | StatPercent | Currency | Heal)
    });
    curios.chain(items).chain(tokens).collect()
}

fn category(reward: &Reward, catalog: &Catalog) -> CurioCategory {
    match *reward {
        Reward::Curio { id, .. } if let Some(info) = catalog.curios.get(id) => {
            // A table that names no category gets `Mechanic`, also for a boon that only raises stats.
            let has_rule = !info.flags.is_empty()
                || catalog
                    .data(reward.subject())
                    .is_some_and(Perk::changes_a_rule);
            let is_plain = !has_rule && !info.effects.is_empty();
            match info.category {
                CurioCategory::Mechanic if is_plain => CurioCategory::Attribute,
                category => category,
            }
        }
        Reward::Item { id, .. }
            if catalog
                .items
                .get(id)
                .is_some_and(|it| it.effects.is_empty()) =>
        {
            CurioCategory::Mechanic
        }
        Reward::Stat { id, .. } if id == ACTION_POINTS => CurioCategory::Resource,
        Reward::Item { .. } | Reward::Stat { .. } | Reward::StatPercent { .. } => {
            CurioCategory::Attribute
        }
        _ => CurioCategory::Resource,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attack_health_and_armour_tokens_are_attributes_and_the_others_resources() {
        let tables = Preset::Dungeon.tables();
        let category = |reward| category(&reward, tables.catalog());
        for stat in ["attack", "max_hp", "armor"] {
            assert_eq!(category(Reward::stat(stat, 1)), CurioCategory::Attribute);
        }
        for reward in [
            Reward::stat("ap", 1),
            Reward::currency("gold", 20),
            Reward::heal(6),
        ] {
            assert_eq!(category(reward), CurioCategory::Resource);
        }
    }
}
