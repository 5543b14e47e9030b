//! Each kind of roll draws from the stream that `docs/guarantees.md` gives for it.

use reward_core::{Domain, Stream, loot::Roll};
use reward_plugin::{prelude::*, view::Context};

use crate::game::Game;

const SEED: u64 = 7;

/// `wide` is a different sum from almost every stream.
fn game() -> Game {
    Game::with_sections(
        r#"currencies: {"gold": (), "rerolls": ()},
        loot: {"wide": Currency("gold", (min: 1, max: 1000000000))},
        shops: {"shop": (stock: Table("wide"), prices: {"gold": 0})},
        services: {"well": (options: {"wish": (gives: Table("wide"))})}"#,
    )
}

/// What `wide` gives the hero from the stream of these words.
fn expected(game: &Game, domain: &str, key: RollKey, uses: u64) -> Reward {
    let looter = Some(game.get::<Looter>().id());
    let mut stream = Stream::keyed(SEED, Domain::new(domain), key, looter, uses);
    let mut roll = Roll::new();
    let loot = game.resource::<Tables>().loot();
    (loot.roll("wide", &Context::new(), &mut stream, &mut roll)).unwrap();
    roll.drops()[0].clone()
}

/// Text as it enters a stream: FNV-1a, then the `SplitMix64` finaliser.
fn hash(text: &str) -> u64 {
    let fnv = text.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    let z = fnv ^ 0x9e37_79b9_7f4a_7c15;
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[test]
fn a_kill_goes_by_its_key_and_life_and_a_chest_by_its_key() {
    let mut game = game();
    let key = RollKey::new("one");
    let body = Monster::new(1).with_loot("wide");
    let monster = game.spawn((body.clone(), key));
    for life in 0..2 {
        game.defeat(monster);
        assert_eq!(game.grants(), [expected(&game, "kill", key, life)]);
        game.world().entity_mut(monster).insert(body.clone());
    }
    let key = RollKey::new("two");
    let chest = game.spawn((Chest::new("wide"), key));
    game.send(OpenChest::new(chest, game.hero));
    assert_eq!(game.grants(), [expected(&game, "chest", key, 0)]);
}

#[test]
fn a_shop_and_a_service_go_by_their_keys_and_earlier_uses() {
    let mut game = game();
    let keys = [RollKey::new("one"), RollKey::new("two")];
    let shop = game.spawn((Shop::default(), keys[0]));
    let well = game.spawn((Service::new("well"), keys[1]));
    for uses in 0..2 {
        game.send(RestockShop::new(shop, game.hero));
        let ware = game.wares(shop).remove(0).1;
        assert_eq!(ware.reward, expected(&game, "shop", keys[0], uses));
        game.send(UseService::new(well, game.hero));
        assert_eq!(game.grants(), [expected(&game, "service", keys[1], uses)]);
    }
}

#[test]
fn an_offer_goes_by_its_number_and_earlier_draws() {
    let mut game = game();
    game.give(Reward::currency("rerolls", 2));
    for _ in 0..2 {
        game.send(OpenOffer::table(game.hero, "wide"));
        let offer = game.offer().0;
        let number = game.world().get::<Offer>(offer).unwrap().number();
        for draws in 0..2 {
            let shown = game.offer().1[0].reward().clone();
            assert_eq!(shown, expected(&game, "offer", number.into(), draws));
            if draws == 0 {
                game.send(RerollOffer::new(offer));
            }
        }
        game.send(PickChoice::new(offer, 0));
    }
}

#[test]
fn a_table_goes_by_the_key_given_or_else_by_the_looters_earlier_rolls_of_it() {
    let mut game = game();
    let key = RollKey::new("one");
    let request = RollTable::new("wide").granted_to(game.hero);
    for uses in 0..2 {
        game.send(request.clone().with_key(key));
        game.send(request.clone());
        let keyed = expected(&game, "roll", key.and_name("wide"), 0);
        let unkeyed = expected(&game, "table", hash("wide").into(), uses);
        assert_eq!(game.grants(), [keyed, unkeyed]);
    }
}
