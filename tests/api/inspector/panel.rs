//! A game with the inspector docked in a test's UI.

use std::time::{Duration, Instant};

use bevy::prelude::Entity;
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use reward_inspector::{
    RewardInspectorPlugin, draw_inspector,
    egui::{self, Key, Modifiers, accesskit::Role},
};

use crate::game::Game;

pub struct Panel(Harness<'static, Game>);

impl Panel {
    pub fn new(game: Game) -> Self {
        Self::with(game, RewardInspectorPlugin::docked())
    }

    pub fn with(mut game: Game, plugin: RewardInspectorPlugin) -> Self {
        game.app.add_plugins(plugin);
        let harness = Harness::builder().with_size([520.0, 860.0]);
        let mut panel = Self(
            harness.build_ui_state(|ui, game: &mut Game| draw_inspector(ui, game.world()), game),
        );
        panel.frame();
        panel
    }

    pub fn game(&mut self) -> &mut Game {
        self.0.state_mut()
    }

    pub fn hero(&self) -> Entity {
        self.0.state().hero
    }

    /// Whether a font of the family has every character of the text.
    pub fn can_draw(&self, text: &str, family: egui::FontFamily) -> bool {
        let font = egui::FontId::new(12.0, family);
        self.0.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, text))
    }

    pub fn frame(&mut self) {
        self.game().update();
        self.0.step();
    }

    /// The text of each widget in view that holds `part`.
    pub fn texts(&self, part: &str) -> Vec<String> {
        let nodes = self
            .0
            .root()
            .children_recursive()
            .map(|node| node.accesskit_node());
        let widgets = nodes.filter(|node| node.role() != Role::TextRun);
        let texts = widgets.filter_map(|node| node.label().or(node.value()));
        texts.filter(|text| text.contains(part)).collect()
    }

    /// Lets frames pass until a widget has this text, since odds come from another thread.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait(text, |found| found == text);
    }

    /// As [`Self::wait_for`], for a part of a widget's text. Gives the whole.
    #[track_caller]
    pub fn wait_for_part(&mut self, part: &str) -> String {
        self.wait(part, |_| true)
    }

    #[track_caller]
    fn wait(&mut self, part: &str, fits: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + Duration::from_secs(20);
        loop {
            self.frame();
            if let Some(text) = self.texts(part).into_iter().find(|text| fits(text)) {
                return text;
            }
            assert!(
                Instant::now() < deadline,
                "no `{part}` among {:#?}",
                self.texts("")
            );
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Clicks the last widget with this text, which is the one in a menu if there is one.
    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.wait_for(text);
        self.0.get_all_by_label(text).last().unwrap().click();
        self.frame();
        self.frame();
    }

    /// Clicks the first widget whose text holds `part`.
    #[track_caller]
    pub fn click_part(&mut self, part: &str) {
        let text = self.wait_for_part(part);
        self.click(&text);
    }

    /// As [`Self::click_part`], for a row that has fields where a pointer would click.
    #[track_caller]
    pub fn select(&mut self, part: &str) {
        let text = self.wait_for_part(part);
        self.0.get_by_label(&text).click_accesskit();
        self.frame();
        self.frame();
    }

    /// Chooses from a drop-down list.
    #[track_caller]
    pub fn choose(&mut self, list: &str, choice: &str) {
        self.click(list);
        self.click(choice);
    }

    /// Types over what a field holds.
    #[track_caller]
    pub fn type_in(&mut self, field: &str, text: &str) {
        self.wait_for(field);
        self.field(field).focus();
        self.frame();
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.key_press(Key::Backspace);
        self.field(field).type_text(text);
        self.frame();
        self.frame();
    }

    /// The widget of this name that takes input, and not a label beside it.
    fn field<'a>(&'a self, name: &'a str) -> egui_kittest::Node<'a> {
        let mut named = self.0.get_all_by_label(name);
        (named.rfind(|it| it.accesskit_node().role() != Role::Label)).unwrap()
    }

    /// Drags a field to each of these distances to the right.
    pub fn drag(&mut self, field: &str, distances: &[f32]) {
        self.wait_for(field);
        let mut at = self.field(field).rect().center();
        let start = at.x;
        self.0.hover_at(at);
        self.0.drag_at(at);
        self.frame();
        for distance in distances {
            at.x = start + distance;
            self.0.hover_at(at);
            self.frame();
        }
        self.0.drop_at(at);
        self.frame();
    }

    /// Clicks a button, and gives the text that it copies.
    #[track_caller]
    pub fn copy(&mut self, button: &str) -> String {
        self.wait_for(button);
        self.0.get_by_label(button).click_accesskit();
        self.frame();
        match &self.0.output().platform_output.commands[..] {
            [egui::OutputCommand::CopyText(text)] => text.clone(),
            other => panic!("{other:?}"),
        }
    }

    /// Lets frames pass until the game is as wanted.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&mut Game) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(20);
        while !is_done(self.game()) {
            assert!(Instant::now() < deadline, "still {:#?}", self.texts(""));
            std::thread::sleep(Duration::from_millis(2));
            self.frame();
        }
    }

    #[track_caller]
    pub fn set_number(&mut self, field: &str, number: i64) {
        self.enter(field, &number.to_string());
    }

    /// Types over what a field holds, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, field: &str, text: &str) {
        self.type_in(field, text);
        self.press(Key::Enter);
    }

    pub fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.frame();
    }
}
