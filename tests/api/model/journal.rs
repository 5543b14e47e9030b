//! What the game is told, and enters in its books at once.

use std::collections::{BTreeSet, VecDeque};

use bevy::{
    ecs::{entity::EntityHashMap, world::DeferredWorld},
    prelude::*,
};
use reward_plugin::{
    exchange::Exchanged,
    gift::GiftReceived,
    ledger::Recorded,
    pickup::{Overflowed, Whereabouts},
    prelude::*,
    shop::Sold,
};

use super::{
    books::Books,
    own_store::{self, Packs},
};

/// An outcome, without its entities. A looter that was despawned by then has no id here, since a
/// game cannot know it after a load.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Granted(Option<Id>, Reward, Source),
    Spent(Option<Id>, Reward),
    OfferClosed(Option<Reward>),
    Overflowed(Reward, Whereabouts),
    Other(&'static str),
}

/// All that the game keeps of what it was told. It is part of the game's own save.
#[derive(Resource, Clone, Default)]
pub struct Journal {
    /// The outcomes since the last audit.
    pub entries: Vec<Entry>,
    pub books: Books,
    /// The packs of the looters that are not spawned.
    pub stashed: Packs,
    /// The books and the packs to go on with after each load that waits.
    pub loading: VecDeque<(Books, Packs)>,
    /// The looters of a loaded save that are still to be spawned.
    pub awaited: BTreeSet<Id>,
}

/// The names of the requests that were refused since this was last cleared.
#[derive(Resource, Default)]
pub struct Refusals(pub Vec<String>);

/// The id of each entity that has been a looter in this app.
#[derive(Resource, Default)]
struct KnownLooters(EntityHashMap<Id>);

type Action = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// What the game does in the observer of a coming outcome.
#[derive(Resource, Default)]
pub struct Reaction {
    pub outcomes_to_skip: u64,
    pub actions: Vec<Action>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Journal>()
        .init_resource::<Refusals>()
        .init_resource::<KnownLooters>()
        .init_resource::<Reaction>()
        .add_observer(|it: On<Insert, Looter>, mut world: DeferredWorld| {
            let id = world.get::<Looter>(it.entity).unwrap().id();
            world.resource_mut::<KnownLooters>().0.insert(it.entity, id);
            world.resource_mut::<Journal>().awaited.remove(&id);
        })
        .add_observer(|it: On<Refused>, mut refusals: ResMut<Refusals>| {
            refusals.0.push(it.request.to_string());
        })
        .add_observer(
            |_: On<SaveLoaded>, mut journal: ResMut<Journal>, mut commands: Commands| {
                let (books, packs) = journal.loading.pop_front().unwrap();
                journal.books = books;
                commands.queue(|world: &mut World| own_store::restore(world, packs));
            },
        );
    observe(app, |it: &Granted, world| {
        let id = post(world, it.looter, &it.reward, 1);
        Entry::Granted(id, it.reward.clone(), it.source)
    });
    observe(app, |it: &Spent, world| {
        Entry::Spent(post(world, it.looter, &it.cost, -1), it.cost.clone())
    });
    observe(app, |it: &OfferClosed, world| {
        let token = it.picked.as_ref().and_then(|choice| choice.token);
        token.into_iter().for_each(|token| books(world).take(token));
        Entry::OfferClosed(it.picked.as_ref().map(|it| it.reward().clone()))
    });
    observe(app, |it: &Bought, world| {
        books(world).file(format!("bought {:?} {}", it.ware.shop.key, it.ware.slot));
        Entry::Other("bought")
    });
    observe(app, |it: &Overflowed, _| {
        Entry::Overflowed(it.reward.clone(), it.whereabouts)
    });
    observe(app, |_: &Sold, _| Entry::Other("sold"));
    observe(app, |_: &Exchanged, _| Entry::Other("exchanged"));
    observe(app, |_: &GiftReceived, _| Entry::Other("gift"));
    observe(app, |_: &KillSettled, _| Entry::Other("kill"));
    observe(app, |_: &ChestOpened, _| Entry::Other("chest"));
    observe(app, |_: &PickupDropped, _| Entry::Other("dropped"));
    observe(app, |_: &PickupCollected, _| Entry::Other("collected"));
    observe(app, |_: &LeveledUp, _| Entry::Other("level"));
    observe(app, |_: &RunStarted, world| open_books(world));
    observe(app, |_: &RunEnded, world| open_books(world));
}

/// Has each such event entered by `enter`, and then answered by the [`Reaction`] if that is due.
fn observe<E: Event + Clone>(app: &mut App, enter: fn(&E, &mut World) -> Entry) {
    app.add_observer(move |event: On<E>, mut commands: Commands| {
        let event = event.event().clone();
        commands.queue(move |world: &mut World| {
            let entry = enter(&event, world);
            world.resource_mut::<Journal>().entries.push(entry);
            let mut reaction = world.resource_mut::<Reaction>();
            match reaction.outcomes_to_skip.checked_sub(1) {
                Some(fewer) => reaction.outcomes_to_skip = fewer,
                None => react(world),
            }
        });
    });
}

pub fn react(world: &mut World) {
    for action in std::mem::take(&mut world.resource_mut::<Reaction>().actions) {
        action(world);
        world.flush();
    }
}

pub fn books(world: &mut World) -> &mut Books {
    &mut world.resource_mut::<Journal>().into_inner().books
}

/// The looters that are spawned, disabled or not.
pub fn present(world: &World) -> impl Iterator<Item = EntityRef<'_>> {
    let known = world.resource::<KnownLooters>().0.keys();
    known.filter_map(|entity| world.get_entity(*entity).ok())
}

pub fn present_ids(world: &World) -> BTreeSet<Id> {
    (present(world).filter_map(|it| Some(it.get::<Looter>()?.id()))).collect()
}

/// Enters a gain or a loss, and returns the looter's id if it is still spawned.
fn post(world: &mut World, looter: Entity, reward: &Reward, sign: i128) -> Option<Id> {
    match world.resource::<KnownLooters>().0.get(&looter).copied() {
        Some(id) => books(world).post(id, reward, sign),
        None => {
            let mut ids = present_ids(world);
            ids.extend(&world.resource::<Journal>().awaited);
            books(world).close_all_but(&ids);
        }
    }
    world.get::<Looter>(looter).map(Looter::id)
}

fn open_books(world: &mut World) -> Entry {
    let mut new = Books::default();
    present(world).for_each(|looter| new.open(looter));
    *books(world) = new;
    Entry::Other("run")
}

/// Checks that the outcomes since the last call read back from text as they were.
pub fn check_records(world: &mut World, in_full: bool) {
    let records: Vec<_> = world.resource_mut::<Messages<Recorded>>().drain().collect();
    if in_full {
        let json = serde_json::to_string(&records).unwrap();
        assert_eq!(
            serde_json::from_str::<Vec<Recorded>>(&json).unwrap(),
            records
        );
        let text = ron::to_string(&records).unwrap();
        assert_eq!(ron::from_str::<Vec<Recorded>>(&text).unwrap(), records);
    }
}
