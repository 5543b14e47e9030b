//! The Chinese fonts. A small one, with the characters of the translation, is always built in. The
//! large one is asked for only when a designer's words need it.

use std::borrow::Cow;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{
        self, FontData, FontFamily, FontId, ImeEvent,
        epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    },
};
use reward_plugin::{prelude::*, reward_core::edit::Draft, tables::TableStatus};

use crate::{
    platform,
    ui::{Gui, Layer},
};

/// `.ci/font` makes it from the files under `locales/`.
const SUBSET: &[u8] = include_bytes!("../font/subset.ttf");
const SUBSET_NAME: &str = "Chinese subset";

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            (|gui: Res<Gui>| add_subset(gui.ctx())).run_if(run_once),
            ask_for_large_font,
        )
            .in_set(Layer::Setup),
    );
}

/// Answers [`LargeFontNeeded`].
pub fn large_font_plugin(app: &mut App) {
    app.add_observer(|_: On<LargeFontNeeded>, gui: Res<Gui>| platform::add_large_font(gui.ctx()));
}

/// Triggered at most once, when the tables or some typed or pasted text have a CJK character that
/// no font can draw yet. The platform then adds the whole of Droid Sans Fallback.
#[derive(Event)]
pub struct LargeFontNeeded;

/// Makes a font the last fallback of both families, from the next pass on. A font of a name that
/// the context has already is ignored.
pub fn add_fallback(context: &egui::Context, name: &str, bytes: impl Into<Cow<'static, [u8]>>) {
    let data = match bytes.into() {
        Cow::Borrowed(bytes) => FontData::from_static(bytes),
        Cow::Owned(bytes) => FontData::from_owned(bytes),
    };
    let families = [FontFamily::Proportional, FontFamily::Monospace];
    let families = families.map(|family| InsertFontFamily {
        family,
        priority: FontPriority::Lowest,
    });
    context.add_font(FontInsert::new(name, data, families.into()));
}

pub fn add_subset(context: &egui::Context) {
    add_fallback(context, SUBSET_NAME, SUBSET);
}

/// Whether a character is Chinese or Japanese, or one of their full-width signs.
pub fn is_cjk(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{fe30}'..='\u{fe4f}' | '\u{ff00}'..='\u{ffef}')
}

pub fn can_draw(context: &egui::Context, letter: char) -> bool {
    context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter))
}

fn ask_for_large_font(
    gui: Res<Gui>,
    tables: Option<Res<Tables>>,
    status: Res<TableStatus>,
    mut unchecked: Local<Vec<char>>,
    mut has_asked: Local<bool>,
    mut commands: Commands,
) {
    if *has_asked {
        return;
    }
    let context = gui.ctx();
    let mut note = |text: &str| unchecked.extend(text.chars().filter(|it| is_cjk(*it)));
    // The files rather than the names, since the inspector shows any id, tag or path.
    if let Some(tables) = tables.filter(DetectChanges::is_changed) {
        for file in Draft::new(&tables).files() {
            note(file.path().as_str());
            note(file.text());
        }
    }
    if let Some(errors) = status.errors().filter(|_| status.is_changed()) {
        note(&errors.to_string());
    }
    // The raw ones, since the inspector keeps what is typed into it from the game.
    context.input(|input| input.raw.events.iter().filter_map(typed).for_each(note));

    // In the first pass the subset is still to be loaded, and every character would seem to be missing.
    if context.fonts(|fonts| fonts.definitions().font_data.contains_key(SUBSET_NAME))
        && unchecked.drain(..).any(|it| !can_draw(context, it))
    {
        *has_asked = true;
        commands.trigger(LargeFontNeeded);
    }
}

fn typed(event: &egui::Event) -> Option<&str> {
    match event {
        egui::Event::Text(text)
        | egui::Event::Paste(text)
        | egui::Event::Ime(ImeEvent::Preedit { text, .. } | ImeEvent::Commit(text)) => Some(text),
        _ => None,
    }
}
