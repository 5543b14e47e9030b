//! The camp's page of recipes: the options of the tables' service `workshop`.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Ui, vec2};
use reward_plugin::{prelude::*, translation::Entry};

use crate::{
    abyss::Abyss,
    deal::Deals,
    hero::Hero,
    language::{Text, t},
    mode::Screen,
    ui::{
        choice::{self, Choice, Picking},
        widgets,
    },
};

const SERVICE: &str = "workshop";

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        open_workshop
            .run_if(in_state(Screen::Playing))
            .run_if(resource_exists::<Abyss>)
            .run_if(not(any_with_component::<Service>)),
    );
}

fn open_workshop(tables: Res<Tables>, mut commands: Commands) {
    if tables.services().get(SERVICE).is_some() {
        commands.spawn((
            Name::new("Workshop"),
            Service::new(SERVICE),
            RollKey::new(SERVICE),
            DespawnOnExit(Screen::Playing),
        ));
    }
}

#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    service: Option<Single<'w, 's, Entity, With<Service>>>,
    deals: Deals<'w, 's>,
}

impl Workshop<'_, '_> {
    pub fn page(&self, ui: &mut Ui, hero: &Hero, commands: &mut Commands) {
        let (Some(service), Some(info)) = (&self.service, hero.tables.services().get(SERVICE))
        else {
            widgets::label(ui, t!("recipes-none"));
            return;
        };
        let workshop = Id::new(SERVICE);
        widgets::heading(ui, Text::name(Entry::Service(workshop), &hero.tables));
        widgets::label(ui, Text::about(Entry::Service(workshop), &hero.tables));
        ui.add_space(12.0);
        let deals = self.deals.at(**service, hero);
        let faces: Vec<_> = (deals.iter().zip(info.options.ids()))
            .map(|(deal, id)| Choice {
                icon: id.to_string(),
                lines: vec![Text::about(
                    Entry::ServiceOption(workshop, id),
                    &hero.tables,
                )],
                note: Text::default(),
                ..deal.face(hero)
            })
            .collect();
        let chosen = choice::row(ui, &faces, vec2(290.0, 270.0), Picking::ByClickOrKey);
        if let Some(order) = chosen.and_then(|index| deals[index].order) {
            order.place(hero.entity(), commands);
        }
    }
}
