//! Puts the game together, with a window or without.

use std::{panic, time::Duration};

use bevy::{
    app::ScheduleRunnerPlugin,
    ecs::schedule::SingleThreadedExecutor,
    log::{DEFAULT_FILTER, LogPlugin},
    prelude::*,
    state::app::StatesPlugin,
    window::WindowResizeConstraints,
};
use bevy_egui::EguiPlugin;
use reward_inspector::RewardInspectorPlugin;

use crate::{
    abyss, art, board, bot, deck, dungeon, fight, gauntlet, journal, menu, mode::Screen,
    options::Options, perk, picker, report, run, save, selling, settings, sound, tables, ui,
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
        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 360.0,
            ..default()
        },
        ..default()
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
    open_window(|| {
        app.add_plugins(plugins);
    })?;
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
    Ok(app)
}

/// Bevy can only panic when it finds no display or no graphics driver, so this catches that.
fn open_window(add_plugins: impl FnOnce()) -> Result<(), String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(panic::AssertUnwindSafe(add_plugins));
    panic::set_hook(hook);
    result.map_err(|payload| {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        let cause = match message.unwrap_or_default() {
            message if message.contains("event loop") => "there is no display",
            message => message.lines().next().unwrap_or("the cause is unknown"),
        };
        format!("cannot open a window ({cause}); run with --headless to play without one")
    })
}
