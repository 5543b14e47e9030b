//! Puts a [`Text`] into words, in the language that is noted in egui's context.

use std::borrow::Borrow;

use bevy_egui::egui;

use super::{Language, Text};

impl Language {
    /// Makes this the language of all that is drawn in a context.
    pub fn speak_in(self, context: &egui::Context) {
        context.data_mut(|data| data.insert_temp(egui::Id::NULL, self));
    }
}

pub trait Say {
    fn say(&self, text: impl Borrow<Text>) -> String;
}

impl Say for egui::Context {
    fn say(&self, text: impl Borrow<Text>) -> String {
        let language = self.data(|data| data.get_temp(egui::Id::NULL));
        text.borrow().in_language(language.unwrap_or_default())
    }
}

impl Say for egui::Painter {
    fn say(&self, text: impl Borrow<Text>) -> String {
        self.ctx().say(text)
    }
}
