//! What must hold in this game. A game of your own needs none of it.

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::{Room, tier};

#[derive(Resource, Default)]
struct Seen {
    /// Each card that was offered, in order.
    cards: Vec<Reward>,
    /// Each relic that dropped or was stocked.
    relics: Vec<Id>,
    fights: Vec<Fight>,
    bargains: u32,
}

struct Fight {
    potion_percent: f64,
    gave_potion: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Seen>()
        .add_observer(|refused: On<Refused>| panic!("{:?}", refused.event()))
        .add_observer(note_potion_chance)
        .add_observer(note_drop)
        .add_observer(offers_three_different_cards)
        .add_observer(stocks_one_bargain)
        .add_observer(charges_half);
}

fn note_potion_chance(
    room: On<Room>,
    hero: Single<Entity, With<Looter>>,
    rewards: Rewards,
    mut seen: ResMut<Seen>,
) {
    if !matches!(*room, Room::Merchant) {
        let odds = rewards.of(*hero).unwrap().odds("potion").unwrap();
        let chance = odds.chance(Subject::new(RewardKind::Item, "potion"));
        seen.fights.push(Fight {
            potion_percent: (chance * 100.0).round(),
            gave_potion: false,
        });
    }
}

fn note_drop(granted: On<Granted>, mut seen: ResMut<Seen>) {
    match (&granted.reward, granted.source) {
        (Reward::Curio { id, .. }, Source::Kill) => seen.relics.push(*id),
        (Reward::Item { .. }, Source::Kill) => seen.fights.last_mut().unwrap().gave_potion = true,
        _ => {}
    }
}

fn offers_three_different_cards(opened: On<OfferOpened>, mut seen: ResMut<Seen>) {
    let cards = opened.choices.iter().map(|it| it.reward().clone());
    let cards: Vec<_> = cards.collect();
    assert!(matches!(&cards[..], [a, b, c] if a != b && b != c && a != c));
    seen.cards.extend(cards);
}

fn stocks_one_bargain(stocked: On<ShopStocked>, wares: Query<&Ware>, mut seen: ResMut<Seen>) {
    let wares: Vec<_> = wares.iter_many(&stocked.wares).collect();
    assert_eq!(wares.iter().filter(|it| it.is_on_sale()).count(), 1);
    for ware in wares {
        if let Reward::Curio { id, .. } = ware.reward {
            seen.relics.push(id);
        }
    }
}

fn charges_half(bought: On<Bought>, mut seen: ResMut<Seen>) {
    assert_eq!(bought.price, bought.ware.full_price / 2);
    seen.bargains += 1;
}

pub fn verify(world: &mut World) {
    let mut seen = world.remove_resource::<Seen>().unwrap();
    let tables = world.resource::<Tables>();

    // Pity was needed, and came on time.
    assert_eq!(seen.cards.len(), 30);
    let droughts = seen.cards.split(|card| tier(card, tables) == Some(3));
    assert_eq!(droughts.map(<[_]>::len).max(), Some(11));

    let mut percent = 40.0;
    for fight in &seen.fights {
        assert_eq!(fight.potion_percent, percent);
        percent += if fight.gave_potion { -10.0 } else { 10.0 };
    }
    let potions = seen.fights.iter().filter(|it| it.gave_potion).count();
    assert!((2..9).contains(&potions), "the chance moved both ways");

    // Four elites and two merchants asked for a relic.
    seen.relics.sort();
    assert_eq!(seen.relics, ["compass", "hourglass", "lantern", "purse"]);
    assert_eq!(seen.bargains, 2);
}
