//! What must hold in this game. A game of your own needs none of it.

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::SECONDS;

pub fn plugin(app: &mut App) {
    app.add_observer(|refused: On<Refused>| panic!("{:?}", refused.event()))
        .add_observer(levels_come_at_once)
        .add_observer(offers_three_that_can_be_taken);
}

fn levels_come_at_once(granted: On<Granted>, hero: Single<&Experience>) {
    if granted.reward.kind() == RewardKind::Exp {
        assert!(!hero.is_level_up_pending(), "a level comes with its gem");
    }
}

fn offers_three_that_can_be_taken(
    opened: On<OfferOpened>,
    hero: Single<(&Curios, &Wallet)>,
    tables: Res<Tables>,
) {
    let (curios, wallet) = *hero;
    let ids = opened.choices.iter().filter_map(|it| it.reward().id());
    let ids: Vec<_> = ids.collect();
    assert!(matches!(ids[..], [a, b, c] if a != b && b != c && a != c));
    for id in ids {
        let max_rank = tables.catalog().curios.get(id).unwrap().max_rank;
        assert!(Some(curios.rank(id)) < max_rank, "{id} is at its last rank");
        assert!(id != "storm" || (curios.rank("whip") == 3 && curios.has("tome")));
        assert!(id != "garlic" || wallet.get("seals") == 1, "it is banished");
    }
}

pub fn verify(
    hero: Single<(&History, &Experience, &Curios, &Stats)>,
    bats: Query<&Monster>,
    gems: Query<&Pickup>,
) {
    let (history, experience, curios, stats) = *hero;
    let (bats, gems) = (bats.count() as u64, gems.count() as u64);

    // Every bat but the last few has paid, and each of their gems is collected or still lies there.
    assert_eq!(history.kills() + bats, u64::from(2000 * SECONDS));
    assert!(bats < 400 && gems > 0);
    assert_eq!(experience.total() + gems, history.kills());

    // 14 levels cost 14 x 20 + 91 x 100 = 9,380, and a 15th is out of reach.
    assert_eq!((experience.level(), history.picks()), (15, 14));
    let ranks = ["whip", "tome", "storm", "garlic"].map(|id| curios.rank(id));
    assert_eq!(ranks, [3, 2, 1, 0]);
    // (20 + 3 x 3 + 20) x 1.2, rounded.
    assert_eq!(stats.get("reach"), 59);
    assert!(history.banished().eq([Reward::curio("garlic").subject()]));
}
