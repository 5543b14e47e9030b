//! A page with an address, a console and local storage. `web/site/game.js` is the other end.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

use super::query;
use crate::{font, mode::Screen, options::Options};

pub const CAN_QUIT: bool = false;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    /// The names and the values in the address, by turns.
    fn query() -> Vec<String>;
    pub fn print(line: &str);
    #[wasm_bindgen(js_name = printError)]
    pub fn print_error(problem: &str);
    #[wasm_bindgen(js_name = showGame)]
    fn show_game();
    #[wasm_bindgen(js_name = showLink)]
    fn show_link(is_shown: bool);
    /// Calls `take` with the font's bytes, once it has them.
    #[wasm_bindgen(js_name = fetchLargeFont)]
    fn fetch_large_font(take: JsValue);
    fn now() -> f64;
    fn read(name: &str) -> Option<String>;
    /// Returns why it failed, if it did.
    fn write(name: &str, text: &str) -> Option<String>;
}

pub fn options() -> Result<Options, String> {
    query::options(query().as_chunks().0)
}

pub fn seconds_since_1970() -> u64 {
    (now() / 1000.0) as u64
}

pub fn window() -> Window {
    Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    }
}

/// The page has looked for WebGL2 already.
pub fn open_window(app: &mut App, plugins: impl PluginGroup) -> Result<(), String> {
    app.add_plugins(plugins)
        .add_systems(Startup, || show_game())
        .add_systems(OnEnter(Screen::Title), || show_link(true))
        .add_systems(OnEnter(Screen::Playing), || show_link(false));
    Ok(())
}

pub fn add_large_font(context: &egui::Context) {
    let context = context.clone();
    let take = move |bytes: Vec<u8>| font::add_fallback(&context, "Chinese", bytes);
    fetch_large_font(Closure::once_into_js(take));
}

/// Where saves last from one visit to the next.
pub struct Disk;

impl Disk {
    pub fn new(_folder: Option<&Path>) -> Option<Self> {
        Some(Self)
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, String> {
        let save = read(name).map(|text| ron::from_str(&text)).transpose();
        save.map_err(|error| format!("{name}:{error}"))
    }

    pub fn write(&self, name: &str, save: &impl Serialize) -> Result<(), String> {
        let text = ron::to_string(save).map_err(|error| error.to_string())?;
        write(name, &text).map_or(Ok(()), Err)
    }
}
