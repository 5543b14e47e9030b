//! Shops and services in the dungeon, and what its tables leave out.

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*};

use super::{ask, hero, send, unplayed};
use crate::{
    deal::{Deal, Deals},
    deck::DeckInput,
    fight::{Fight, Foe, StartFight},
    hero::Hero,
    language::Text,
    mode::Mode,
    run::{Finish, Outcome, Playthrough},
};

fn with_gold(args: &[&str]) -> (App, Entity) {
    let mut app = unplayed(&[&["--seed", "7"], args].concat());
    let hero = hero(&mut app);
    send(&mut app, Grant::new(hero, Reward::currency("gold", 500)));
    (app, hero)
}

fn build(app: &mut App, building: &str) -> Entity {
    let building = app
        .world_mut()
        .spawn((Building::new(building), RollKey::new(building)))
        .id();
    app.update();
    building
}

fn deals(app: &mut App, building: Entity) -> Vec<Deal> {
    ask(app, move |deals: Deals, hero: Hero| {
        deals.at(building, &hero)
    })
}

fn take(app: &mut App, building: Entity, slot: usize) {
    ask(
        app,
        move |deals: Deals, hero: Hero, mut run: ResMut<Playthrough>, mut commands: Commands| {
            deals.at(building, &hero)[slot].take(hero.entity(), &mut run.deck, &mut commands);
        },
    );
    app.update();
}

#[test]
fn the_monastery_is_paid_only_once_a_card_is_chosen() {
    let (mut app, _) = with_gold(&[]);
    let monastery = build(&mut app, "monastery");
    let state =
        |hero: Hero, run: Res<Playthrough>| (hero.wallet().get("gold"), run.deck.cards.len());
    for (input, after) in [
        (DeckInput::Choose(0), (500, 8)),
        (DeckInput::Close, (500, 8)),
        (DeckInput::Choose(0), (490, 7)),
    ] {
        take(&mut app, monastery, 0);
        send(&mut app, input);
        assert_eq!(ask(&mut app, state), after);
    }
}

#[test]
fn wares_keep_their_numbers_when_one_is_bought() {
    let (mut app, hero) = with_gold(&[]);
    let shop = build(&mut app, "shop");
    send(&mut app, StockShop::new(shop, hero));
    let wares = |app: &mut App| {
        deals(app, shop)
            .into_iter()
            .map(|deal| deal.reward)
            .collect::<Vec<_>>()
    };
    let mut expected = wares(&mut app);
    expected[0] = None;
    take(&mut app, shop, 0);
    assert_eq!(wares(&mut app), expected);
}

#[test]
fn the_ferrymans_heal_is_not_for_sale_at_full_health_and_says_why() {
    let (mut app, hero) = with_gold(&["--mode", "gauntlet"]);
    let shop = build(&mut app, "shop");
    send(&mut app, StockShop::new(shop, hero));
    let heal = deals(&mut app, shop).remove(0);
    assert!(
        heal.order.is_none() && !heal.terms.english().contains("gold"),
        "{:?}",
        heal.terms
    );
    app.world_mut().get_mut::<Health>(hero).unwrap().damage(1);
    assert!(deals(&mut app, shop)[0].order.is_some());
}

#[test]
fn a_smoothie_of_mana_needs_a_card_that_spends_it_and_one_of_experience_a_level_to_gain() {
    let (mut app, hero) = with_gold(&[]);
    let shack = build(&mut app, "smoothie_shack");
    let on_sale = |app: &mut App| {
        deals(app, shack)
            .iter()
            .map(|deal| deal.order.is_some())
            .collect::<Vec<_>>()
    };
    assert_eq!(on_sale(&mut app), [true, false, true]);
    send(&mut app, Grant::new(hero, Reward::item("fireball", 1)));
    send(&mut app, Grant::new(hero, Reward::exp(1000)));
    assert_eq!(on_sale(&mut app), [true, true, false]);
}

#[test]
fn each_boss_but_the_last_offers_relics() {
    for (floor, offers) in [(2, 1), (3, 0)] {
        let (mut app, hero) = with_gold(&[]);
        send(&mut app, SetVars::var("floor", floor));
        let boss = app
            .world_mut()
            .spawn((Monster::new(1).of_kind("boss"), RollKey::new("boss")))
            .id();
        send(&mut app, Defeated::new(boss, hero));
        assert_eq!(
            ask(&mut app, |offers: Query<&Offer>| offers.iter().len()),
            offers
        );
    }
}

#[test]
fn a_stat_granted_in_mid_fight_counts_in_that_fight() {
    let (mut app, hero) = with_gold(&[]);
    let foe = Foe::new("rat".to_owned().try_into().unwrap(), 1, 100);
    send(
        &mut app,
        StartFight {
            foe,
            look: (Mode::Dungeon.info().look)(),
            boss: false,
        },
    );
    send(&mut app, Grant::new(hero, Reward::stat("attack", 4)));
    assert_eq!(app.world().resource::<Fight>().powers.attack, 1 + 4);
}

#[test]
fn a_face_and_the_log_give_the_figures_that_play_does() {
    let (mut app, hero) = with_gold(&["--mode", "gauntlet"]);
    // A fifth less health, so a heart of 8 takes it from 32 to 38.
    send(&mut app, Grant::new(hero, Reward::curio("glass_edge")));
    let faces = ask(&mut app, |hero: Hero| {
        [
            hero.describe(&Reward::stat("max_hp", 8)),
            hero.describe_gained(&Reward::curio("riposte").with_amount(3)),
            hero.describe(&Reward::curio("spoils_of_war")),
        ]
    });
    assert_eq!(
        (&*faces[0].title.english(), &*faces[0].lines[0].english()),
        ("+6 max health", "From 32 to 38")
    );
    assert_eq!(Text::lines(faces[1].lines.clone()).english(), "+9 spikes");
    assert_eq!(
        (&*faces[2].lines[0].english(), &*faces[2].note.english()),
        ("Recovery 1 to 3", "Recovery: Health back after each fight.")
    );
    send(&mut app, Grant::new(hero, Reward::stat("max_hp", 8)));
    assert_eq!(
        app.world().resource::<Playthrough>().log[0].1.english(),
        "+6 max health"
    );
}

#[test]
fn a_retreat_after_the_last_boss_is_a_victory() {
    let mut app = super::game(&["--headless", "--seed", &super::runs::winning_seed()]);
    while !app
        .world()
        .get_resource::<Playthrough>()
        .is_some_and(|run| run.is_won)
    {
        app.update();
    }
    send(&mut app, Finish(Outcome::Retreat));
    assert_eq!(
        app.world().resource::<Playthrough>().outcome,
        Some(Outcome::Victory)
    );
}
