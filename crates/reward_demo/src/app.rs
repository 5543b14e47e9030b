//! Puts the game together, with a window or without.

use std::time::Duration;

use bevy::{
    app::ScheduleRunnerPlugin,
    ecs::schedule::SingleThreadedExecutor,
    log::{DEFAULT_FILTER, LogPlugin},
    prelude::*,
    state::app::StatesPlugin,
};
use bevy_egui::EguiPlugin;
use reward_inspector::RewardInspectorPlugin;

use crate::{
    abyss, art, board, bot, deck, dungeon, fight, font, gauntlet, journal, menu, mode::Screen,
    options::Options, perk, picker, platform, report, run, save, selling, settings, sound, tables,
    ui,
};

/// The game's rules, which need no window.
fn rules(app: &mut App, options: Options) {
    app.insert_resource(options.mode)
        .insert_resource(options)
        .init_state::<Screen>()
        .add_plugins((
            tables::plugin,
            run::plugin,
            save::plugin,
            journal::plugin,
            menu::plugin,
            perk::plugin,
            fight::plugin,
            deck::plugin,
            selling::plugin,
            picker::plugin,
            bot::plugin,
            report::plugin,
            dungeon::plugin,
            abyss::plugin,
            gauntlet::plugin,
        ));
}

/// The screens, which need egui but no renderer.
pub fn screens(app: &mut App) {
    app.add_plugins((
        settings::plugin,
        sound::plugin,
        ui::plugin,
        font::plugin,
        menu::screen_plugin,
        board::view_plugin,
        fight::screen::plugin,
        deck::screen_plugin,
        picker::screen_plugin,
        dungeon::screen_plugin,
        abyss::screen::plugin,
        gauntlet::screen_plugin,
    ));
}

pub fn headless(mut app: App, options: Options) -> App {
    let assets = tables::asset_plugin(&options);
    app.add_plugins((
        MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(Duration::ZERO)),
        StatesPlugin,
        assets,
    ));
    rules(&mut app, options);
    // These systems are too small to be worth handing between threads.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app
}

/// # Errors
///
/// One line on why there can be no window.
pub fn windowed(options: Options) -> Result<App, String> {
    let window = Window {
        title: "Spoils Below: a reward_plugin demo".into(),
        resolution: (ui::SIZE.x as u32, ui::SIZE.y as u32).into(),
        ..platform::window()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(LogPlugin {
            // Bevy remarks on Ctrl+C whenever a script starts the game in the background.
            filter: format!("{DEFAULT_FILTER}bevy_app::terminal_ctrl_c_handler=warn"),
            ..default()
        })
        .set(ImagePlugin::default_nearest())
        .set(tables::asset_plugin(&options));
    let mut app = App::new();
    platform::open_window(&mut app, plugins)?;
    let mut inspector = RewardInspectorPlugin::default().on_the_left();
    if options.inspector {
        inspector = inspector.open();
    }
    app.add_plugins((EguiPlugin::default(), inspector));
    rules(&mut app, options);
    screens(&mut app);
    app.add_plugins((
        art::plugin,
        board::sprite_plugin,
        sound::speaker_plugin,
        ui::window_plugin,
    ));
    app.add_plugins(font::large_font_plugin);
    Ok(app)
}
