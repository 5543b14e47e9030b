//! The plugin: it draws the panel in a window, toggles that window with a key, and turns roll
//! traces on while the panel is in view.

use bevy::{input::InputSystems, prelude::*};
use bevy_camera::{Camera, RenderTarget};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPreUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Align2},
};
use reward_plugin::RewardSettings;

use crate::{
    editor::{self, Editor},
    inspector::Inspector,
    panel::draw_inspector,
    tabs::{balance::GameScenario, expectations::GameExpectations, ledger, status},
    typing,
    widgets::theme,
};

/// The window's initial size, cut down to fit a smaller screen. The width leaves three fifths of a
/// 1280 x 720 screen to the game.
const WINDOW_SIZE: egui::Vec2 = egui::vec2(500.0, 884.0);
const SCREEN_MARGIN: f32 = 8.0;

/// Adds the inspector as a window that F1 toggles.
///
/// The game adds `RewardPlugin`, `EguiPlugin` and a camera, in any order; the log names any that is
/// missing. Rolls are traced while the panel is in view. While the window is closed, the plugin
/// only watches for its key and its camera, and keeps any edits in force.
#[derive(Clone, Debug)]
pub struct RewardInspectorPlugin {
    open: bool,
    key: Option<KeyCode>,
    /// The corner that the window starts in; `None` if there is no window.
    window: Option<Align2>,
    scenario: Option<String>,
    expectations: Option<String>,
}

impl Default for RewardInspectorPlugin {
    fn default() -> Self {
        Self {
            open: false,
            key: Some(KeyCode::F1),
            window: Some(Align2::RIGHT_TOP),
            scenario: None,
            expectations: None,
        }
    }
}

impl RewardInspectorPlugin {
    /// Has no window and no key, for a game that calls [`draw_inspector`] in its own UI.
    pub fn docked() -> Self {
        Self {
            key: None,
            window: None,
            ..Self::default()
        }
    }

    /// Starts with the window open.
    #[must_use]
    pub fn open(self) -> Self {
        Self { open: true, ..self }
    }

    /// Starts the window at the left of the screen instead of the right.
    #[must_use]
    pub fn on_the_left(self) -> Self {
        Self {
            window: self.window.and(Some(Align2::LEFT_TOP)),
            ..self
        }
    }

    /// Toggles the window with this key. With `None`, only [`Inspector::set_open`] does.
    #[must_use]
    pub fn with_key(self, key: impl Into<Option<KeyCode>>) -> Self {
        Self {
            key: key.into(),
            ..self
        }
    }

    /// Starts the Balance tab with the game's own scenario: the text of the file, not its path.
    #[must_use]
    pub fn with_scenario(self, text: impl Into<String>) -> Self {
        Self {
            scenario: Some(text.into()),
            ..self
        }
    }

    /// Starts the Expect tab with the game's own expectations: the text of the file, not its path.
    #[must_use]
    pub fn with_expectations(self, text: impl Into<String>) -> Self {
        Self {
            expectations: Some(text.into()),
            ..self
        }
    }
}

impl Plugin for RewardInspectorPlugin {
    fn build(&self, app: &mut App) {
        app.world_mut()
            .get_resource_or_init::<Inspector>()
            .set_open(self.open);
        // bevy_egui panics when it runs a pass whose schedule does not exist. Adding a system would
        // create the schedule, but a docked panel adds none.
        app.init_schedule(EguiPrimaryContextPass)
            .init_resource::<TracesEnabledByPanel>()
            .add_plugins((status::plugin, ledger::plugin))
            .add_systems(PreStartup, sync_trace_setting)
            .add_systems(
                PreUpdate,
                (sync_trace_setting, typing::hide_keys)
                    .chain()
                    .after(InputSystems)
                    .after(EguiPreUpdateSet::ProcessInput),
            )
            // Edits are compiled, saved and kept in force while the panel is closed too.
            .add_systems(Last, editor::advance.run_if(resource_exists::<Editor>));
        if let Some(text) = &self.expectations {
            app.insert_resource(GameExpectations(text.clone()));
        }
        if let Some(text) = &self.scenario {
            app.insert_resource(GameScenario(text.clone()));
        }
        if let Some(key) = self.key {
            let toggle = move |keys: If<Res<ButtonInput<KeyCode>>>,
                               mut inspector: ResMut<Inspector>| {
                if keys.just_pressed(key) {
                    let open = inspector.is_open();
                    inspector.set_open(!open);
                }
            };
            app.add_systems(
                PreUpdate,
                toggle.after(InputSystems).before(sync_trace_setting),
            );
        }
        app.add_systems(
            PreUpdate,
            move_context_to_new_camera.before(EguiPreUpdateSet::InitContexts),
        );
        if let Some(corner) = self.window {
            let show_window = show_window.with_input(corner);
            app.add_systems(PostStartup, report_missing_egui)
                .add_systems(EguiPrimaryContextPass, show_window.run_if(is_open))
                .add_systems(Last, report_missing_camera.run_if(is_open));
        }
    }
}

fn is_open(inspector: Res<Inspector>) -> bool {
    inspector.is_open()
}

/// Whether the panel turned traces on, and so must turn them off again. Traces that the game turned
/// on are left on.
#[derive(Resource, Default)]
struct TracesEnabledByPanel(bool);

/// Keeps traces on while the window is open, or a docked panel was drawn in the last frame.
fn sync_trace_setting(
    mut inspector: ResMut<Inspector>,
    mut enabled_by_panel: ResMut<TracesEnabledByPanel>,
    mut settings: If<ResMut<RewardSettings>>,
) {
    let was_drawn = std::mem::take(&mut inspector.bypass_change_detection().was_drawn);
    let is_in_view = was_drawn || inspector.is_open();
    if is_in_view && !settings.traces {
        settings.traces = true;
        enabled_by_panel.0 = true;
    } else if !is_in_view && enabled_by_panel.0 {
        settings.traces = false;
        enabled_by_panel.0 = false;
    }
}

fn report_missing_egui(world: &mut World) {
    if !world.contains_resource::<EguiGlobalSettings>() {
        error!(
            "the reward inspector cannot draw without egui: \
             add `bevy_egui::EguiPlugin::default()` to the app"
        );
    }
}

/// `bevy_egui` gives its primary context to the first camera only, so it is gone for good once that
/// is despawned. This gives it to the next camera of a window, unless the game places it itself.
fn move_context_to_new_camera(
    egui: If<Res<EguiGlobalSettings>>,
    contexts: Query<(), With<PrimaryEguiContext>>,
    cameras: Query<(Entity, &Camera, &RenderTarget), Without<EguiContext>>,
    mut has_existed: Local<bool>,
    mut commands: Commands,
) {
    *has_existed |= !contexts.is_empty();
    if *has_existed && contexts.is_empty() && egui.auto_create_primary_context {
        let of_windows = cameras
            .iter()
            .filter(|it| matches!(it.2, RenderTarget::Window(_)));
        let front = of_windows.max_by_key(|(_, camera, _)| (camera.is_active, camera.order));
        if let Some((camera, ..)) = front {
            commands.entity(camera).try_insert(PrimaryEguiContext);
        }
    }
}

/// Warns once if the open window has had no egui context for many frames in a row.
fn report_missing_camera(
    egui: Option<Res<EguiGlobalSettings>>,
    contexts: Query<(), With<PrimaryEguiContext>>,
    mut frames_missing: Local<u32>,
) {
    /// Not at once, since a game may spawn its camera only after a loading screen's first frames.
    const FRAMES_BEFORE_WARNING: u32 = 60;
    let is_missing = egui.is_some() && contexts.is_empty();
    *frames_missing = frames_missing.saturating_add(1) * u32::from(is_missing);
    if *frames_missing == FRAMES_BEFORE_WARNING {
        warn!(
            "the reward inspector is open but has no egui context to draw in: \
             spawn a camera, or add `bevy_egui::PrimaryEguiContext` to one"
        );
    }
}

fn show_window(
    corner: InMut<Align2>,
    world: &mut World,
    contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>,
) {
    let Ok(mut context) = contexts.single_mut(world) else {
        return;
    };
    let context = context.get_mut().clone();
    let screen = context.content_rect().shrink(SCREEN_MARGIN);
    let size = WINDOW_SIZE.min(screen.size());
    let mut open = true;
    let shown = egui::Window::new(theme::title("Rewards"))
        .id(egui::Id::new("reward inspector"))
        .open(&mut open)
        .frame(theme::window_frame())
        .title_frame(theme::title_frame())
        .default_pos(corner.align_size_within_rect(size, screen).min)
        .default_size(size)
        .min_size(egui::vec2(420.0, 240.0))
        .show(&context, |ui| draw_inspector(ui, world));
    let mut inspector = world.resource_mut::<Inspector>();
    inspector.window_rect = shown.and_then(|shown| shown.inner.map(|()| shown.response.rect));
    if !open {
        inspector.set_open(false);
    }
}
