use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Rect},
};
use reward_plugin::prelude::*;

use super::{game, start};
use crate::{
    app,
    board::BoardView,
    deck::CardWork,
    dungeon::Dungeon,
    fight::Card,
    grid::Tile,
    run::Playthrough,
    settings::Settings,
    sound::Sound,
    ui::{self, Gui},
};

/// The real screens over a run, and a window above them as the inspector would be.
struct Player {
    app: App,
    window: Option<Pos2>,
    text: String,
}

impl Player {
    fn new() -> Self {
        let mut app = game(&["--seed", "7"]);
        app::screens(&mut app);
        app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(
            std::time::Duration::from_millis(100),
        ));
        start(&mut app);
        super::send(&mut app, crate::picker::PickerInput::Skip);
        let mut player = Self {
            app,
            window: None,
            text: String::new(),
        };
        player.send([]);
        player
    }

    /// One frame for each event, and a few more for its effects.
    fn send<const N: usize>(&mut self, events: [Event; N]) {
        let ctx = self.app.world().resource::<Gui>().ctx().clone();
        for event in events.into_iter().map(Some).chain([None, None, None]) {
            self.app.update();
            let input = egui::RawInput {
                screen_rect: Some(Rect::from_min_size(Pos2::ZERO, ui::SIZE)),
                events: event.into_iter().collect(),
                ..default()
            };
            let mut output = ctx.run_ui(input, |ui| {
                self.app.world_mut().run_schedule(EguiPrimaryContextPass);
                if let Some(at) = self.window {
                    let window = egui::Window::new("Panel")
                        .title_bar(false)
                        .fixed_pos(at - egui::vec2(20.0, 14.0));
                    window.show(ui.ctx(), |ui| ui.text_edit_singleline(&mut self.text));
                }
            });
            output.textures_delta.clear();
        }
    }

    fn click(&mut self, pos: Pos2) {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send([Event::PointerMoved(pos), button(true), button(false)]);
    }

    fn type_one(&mut self) {
        self.press(Key::Num1, "1");
    }

    fn press(&mut self, key: Key, text: &str) {
        let key = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.send([key(true), Event::Text(text.into()), key(false)]);
    }

    fn open_window(&mut self, at: Option<Pos2>) {
        self.window = at;
        self.send([]);
    }

    fn hero_tile(&self) -> Tile {
        self.app.world().resource::<Dungeon>().hero_tile()
    }

    fn picks(&self) -> usize {
        self.app.world().resource::<Playthrough>().picks.len()
    }
}

#[test]
fn a_one_typed_in_a_text_box_picks_no_token() {
    let mut player = Player::new();
    let world = player.app.world_mut();
    let hero = world
        .query_filtered::<Entity, With<Looter>>()
        .single(world)
        .unwrap();
    world.trigger(Grant::new(hero, Reward::token_offer()));
    let text_box = egui::pos2(400.0, 60.0);
    player.open_window(Some(text_box));
    player.click(text_box);
    player.type_one();
    assert_eq!((player.text.as_str(), player.picks()), ("1", 0));

    player.open_window(None);
    player.type_one();
    assert_eq!(player.picks(), 1);
}

#[test]
fn a_click_on_a_panel_does_not_move_the_hero() {
    let mut player = Player::new();
    let start = player.hero_tile();
    let goal = start + Tile::RIGHT;
    let spot = player
        .app
        .world()
        .resource::<BoardView>()
        .rect(goal)
        .center();
    player.click(egui::pos2(150.0, spot.y));
    player.open_window(Some(spot));
    player.click(spot);
    assert_eq!(player.hero_tile(), start);

    player.open_window(None);
    player.click(spot);
    assert_eq!(player.hero_tile(), goal);
}

#[test]
fn a_card_that_is_sold_leaves_the_deck_and_returns_when_it_is_bought_back() {
    let mut player = Player::new();
    let world = player.app.world_mut();
    let hero = world
        .query_filtered::<Entity, With<Looter>>()
        .single(world)
        .unwrap();
    world.trigger(Grant::new(hero, Reward::item("slash", 1)));
    let shop = world
        .query_filtered::<Entity, With<Shop>>()
        .iter(world)
        .next()
        .unwrap();
    world.trigger(StockShop::new(shop, hero));
    world.resource_mut::<Dungeon>().open_counter(shop);
    player.send([]);
    let state = |player: &Player| {
        let world = player.app.world();
        let cards = world.resource::<Playthrough>().deck.cards.len();
        (cards, world.get::<Wallet>(hero).unwrap().get("gold"))
    };
    let (cards, gold) = state(&player);

    player.press(Key::V, "v");
    player.type_one();
    assert_eq!(state(&player), (cards - 1, gold + 5));
    // With nothing left to sell the page stays, so one more press buys nothing.
    player.press(Key::Num4, "4");
    assert_eq!(state(&player), (cards - 1, gold + 5));
    // Among the wares, the card is the fourth.
    player.press(Key::Escape, "");
    player.press(Key::Num4, "4");
    assert_eq!(state(&player), (cards, gold));
}

#[test]
fn the_pause_menu_keeps_keys_and_clicks_from_the_game_and_asks_before_a_retreat() {
    let mut player = Player::new();
    let start = player.hero_tile();
    let spot = player
        .app
        .world()
        .resource::<BoardView>()
        .rect(start + Tile::RIGHT)
        .center();
    let outcome = |player: &Player| player.app.world().resource::<Playthrough>().outcome;
    player.press(Key::Escape, "");
    player.press(Key::ArrowRight, "");
    player.click(spot);
    player.press(Key::R, "r");
    player.press(Key::Escape, "");
    player.send([]);
    assert_eq!((player.hero_tile(), outcome(&player)), (start, None));

    player.press(Key::ArrowRight, "");
    assert_eq!(player.hero_tile(), start + Tile::RIGHT);
    for key in [Key::Escape, Key::R, Key::Y] {
        player.press(key, "");
    }
    assert_eq!(outcome(&player), Some(crate::run::Outcome::Retreat));
}

#[test]
fn a_heap_of_coins_and_a_level_up_each_sound_once_unless_muted() {
    for (is_muted, heard) in [(false, &[Sound::Coin, Sound::LevelUp][..]), (true, &[])] {
        let Player { mut app, .. } = Player::new();
        let hero = super::hero(&mut app);
        let world = app.world_mut();
        world.resource_mut::<Settings>().set_muted(is_muted);
        world.resource_mut::<Messages<Sound>>().clear();
        for reward in [
            Reward::currency("gold", 1),
            Reward::currency("gold", 2),
            Reward::exp(10),
        ] {
            world.trigger(Grant::new(hero, reward));
            world.flush();
        }
        let sounds = world.resource_mut::<Messages<Sound>>().into_inner().drain();
        let sounds = sounds.filter(|it| [Sound::Coin, Sound::LevelUp].contains(it));
        assert_eq!(sounds.collect::<Vec<_>>(), heard);
    }
}

#[test]
fn any_card_of_a_long_deck_can_be_named_by_keys() {
    let mut player = Player::new();
    let mut run = player.app.world_mut().resource_mut::<Playthrough>();
    let strikes = vec![Card::new("strike").unwrap(); 12];
    run.deck.cards = [&strikes[..], &[Card::new("guard").unwrap()]].concat();
    run.deck.owed.push(CardWork::Remove);
    player.send([]);
    // A row holds six, so the thirteenth card is the seventh from the second row on.
    for key in [Key::ArrowDown, Key::ArrowDown, Key::Num7] {
        player.press(key, "");
    }
    assert_eq!(
        player.app.world().resource::<Playthrough>().deck.cards,
        strikes
    );
}
