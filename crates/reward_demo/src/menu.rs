//! The pause menu, and the questions that come before a run is ended. Both block the game behind them.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, Ui},
};

use crate::{
    language::{Text, t},
    mode::{Mode, Screen},
    platform,
    run::{Finish, NewRun, Outcome, Playthrough},
    save::{SaveNow, Saves},
    settings::Settings,
    sound,
    ui::{Gui, Layer, lettering, theme, widgets},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>().add_observer(ask_for_run);
}

pub fn screen_plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.after(Layer::Setup).before(Layer::Title),
    );
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Menu {
    #[default]
    Closed,
    Paused,
    ConfirmRetreat,
    /// A new run would replace the saved one.
    ConfirmNewRun {
        seed: Option<u64>,
    },
}

/// Starts a new run, but asks first if a saved one is waiting.
#[derive(Event)]
pub struct AskForRun {
    pub seed: Option<u64>,
}

fn ask_for_run(
    asked: On<AskForRun>,
    saves: Res<Saves>,
    mut menu: ResMut<Menu>,
    mut commands: Commands,
) {
    let seed = asked.seed;
    match saves.saved_run() {
        Some(_) => *menu = Menu::ConfirmNewRun { seed },
        None => commands.trigger(NewRun { seed }),
    }
}

fn draw(
    gui: Res<Gui>,
    mode: Res<Mode>,
    saves: Res<Saves>,
    run: Option<Res<Playthrough>>,
    mut menu: ResMut<Menu>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    if *menu == Menu::Closed {
        return;
    }
    let frame = egui::Frame::new()
        .fill(theme::PANEL)
        .stroke((2.0, theme::EDGE))
        .corner_radius(4)
        .inner_margin(22);
    let modal = egui::Modal::new("menu".into())
        .frame(frame)
        .backdrop_color(egui::Color32::from_black_alpha(180));
    let next = modal.show(gui.ctx(), |ui| {
        theme::enlarge(ui.style_mut());
        ui.set_width(380.0);
        let contents = |ui: &mut Ui| match *menu {
            Menu::ConfirmRetreat => confirm_retreat(ui, run.as_deref(), &mut commands),
            Menu::ConfirmNewRun { seed } => confirm_new_run(ui, seed, &saves, &mut commands),
            Menu::Paused | Menu::Closed => {
                // The abyss lets a hero retreat only between floors.
                let goes_on = |run: &Playthrough| run.outcome.is_none() && run.killer.is_none();
                let can_retreat = *mode != Mode::Abyss && run.as_deref().is_some_and(goes_on);
                let next = paused(ui, can_retreat, &saves, &mut commands);
                mute(ui, &mut settings);
                next
            }
        };
        ui.vertical_centered_justified(contents).inner
    });
    *menu = next.inner.unwrap_or(*menu);
    // The modal keeps the pointer from the screens behind it, and this the keys.
    gui.ctx().input_mut(|input| {
        input
            .events
            .retain(|event| !matches!(event, egui::Event::Key { .. }));
        input.keys_down.clear();
    });
}

fn title(ui: &mut Ui, text: Text) {
    ui.vertical(|ui| lettering::heading(ui, text, 4.0, theme::GOLD));
    ui.add_space(8.0);
}

fn paused(ui: &mut Ui, can_retreat: bool, saves: &Saves, commands: &mut Commands) -> Option<Menu> {
    title(ui, t!("menu-paused"));
    let resumes = widgets::button(ui, t!("menu-resume"), Key::Escape, true);
    let leaves = widgets::button(ui, t!("menu-to-title"), Key::T, saves.enabled());
    let retreats = can_retreat && widgets::button(ui, t!("menu-retreat"), Key::R, true);
    let quit = if saves.enabled() {
        t!("menu-quit")
    } else {
        t!("menu-quit-unsaved")
    };
    if platform::CAN_QUIT && widgets::button(ui, quit, Key::Q, true) {
        commands.trigger(SaveNow);
        commands.write_message(AppExit::Success);
    }
    if leaves {
        commands.trigger(SaveNow);
        commands.set_state(Screen::Title);
    }
    (retreats.then_some(Menu::ConfirmRetreat)).or((resumes || leaves).then_some(Menu::Closed))
}

fn mute(ui: &mut Ui, settings: &mut ResMut<Settings>) {
    let is_muted = settings.is_muted();
    let text = if is_muted {
        t!("menu-unmute")
    } else {
        t!("menu-mute")
    };
    if !sound::IS_BUILT {
        widgets::aside(ui, t!("menu-no-sound"));
    } else if widgets::button(ui, text, Key::M, true) {
        settings.set_muted(!is_muted);
    }
}

fn confirm_retreat(
    ui: &mut Ui,
    run: Option<&Playthrough>,
    commands: &mut Commands,
) -> Option<Menu> {
    title(ui, t!("menu-end-run"));
    widgets::label(
        ui,
        if run.is_some_and(|run| run.is_won) {
            t!("menu-end-won")
        } else {
            t!("menu-end-cost")
        },
    );
    let is_sure = answer(ui, t!("menu-end-yes"))?;
    if is_sure {
        commands.trigger(Finish(Outcome::Retreat));
    }
    Some(Menu::Closed)
}

fn confirm_new_run(
    ui: &mut Ui,
    seed: Option<u64>,
    saves: &Saves,
    commands: &mut Commands,
) -> Option<Menu> {
    title(ui, t!("menu-end-saved"));
    widgets::label(ui, saves.saved_run().cloned().unwrap_or_default());
    widgets::label(ui, saves.cost_of_ending());
    let start = seed.map_or(t!("menu-start-new"), |seed| t!("menu-start-seed", seed));
    let is_sure = answer(ui, start)?;
    if is_sure {
        commands.trigger(NewRun { seed });
    }
    Some(Menu::Closed)
}

/// Yes is not Enter, which may have been what asked.
fn answer(ui: &mut Ui, yes: Text) -> Option<bool> {
    ui.add_space(8.0);
    let agrees = widgets::button(ui, yes, Key::Y, true);
    let declines = widgets::button(ui, t!("menu-end-no"), Key::Escape, true);
    (agrees || declines).then_some(agrees)
}
