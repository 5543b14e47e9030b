//! What the outcomes say that everyone should hold.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use reward_plugin::{Subject, prelude::*};

/// An outcome, without its entities.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Granted(Id, Reward, Source),
    Spent(Id, Reward),
    OfferClosed(Option<(Id, Id)>),
}

/// The outcomes since the last audit.
#[derive(Resource, Default)]
pub struct Journal {
    pub entries: Vec<Entry>,
    /// The names of the requests that were refused.
    pub refused: Vec<String>,
}

pub fn keep_journal(app: &mut App) {
    type Looters<'w, 's> = Query<'w, 's, &'static Looter>;
    app.init_resource::<Journal>()
        .add_observer(
            |it: On<Granted>, looters: Looters, mut journal: ResMut<Journal>| {
                let id = looters.get(it.looter).unwrap().id();
                journal
                    .entries
                    .push(Entry::Granted(id, it.reward.clone(), it.source));
            },
        )
        .add_observer(
            |it: On<Spent>, looters: Looters, mut journal: ResMut<Journal>| {
                let id = looters.get(it.looter).unwrap().id();
                journal.entries.push(Entry::Spent(id, it.cost.clone()));
            },
        )
        .add_observer(|it: On<OfferClosed>, mut journal: ResMut<Journal>| {
            let token = it.picked.as_ref().and_then(|choice| choice.token);
            journal
                .entries
                .push(Entry::OfferClosed(token.map(|it| (it.kind, it.tier))));
        })
        .add_observer(|it: On<Refused>, mut journal: ResMut<Journal>| {
            journal.refused.push(it.request.to_string());
        });
}

type Balance = BTreeMap<Subject, i128>;

#[derive(Clone, Default)]
pub struct Books {
    balances: BTreeMap<Id, Balance>,
    /// By kind and tier.
    tokens_taken: BTreeMap<(Id, Id), u32>,
    /// What has paid in this run, and may not again.
    receipts: BTreeSet<String>,
}

fn post(balance: &mut Balance, reward: &Reward, sign: i128) {
    use RewardKind::*;
    if matches!(reward.kind(), Currency | Item | Curio | Exp | Gear) {
        let sum = balance.entry(reward.subject()).or_default();
        *sum += sign * i128::from(reward.amount());
        // Points that were brought into the run can be lost too, and are not in its total.
        if *sum == 0 || *sum < 0 && reward.kind() == Exp {
            balance.remove(&reward.subject());
        }
    }
}

fn held(looter: EntityRef) -> Balance {
    let (wallet, inventory, curios, experience) =
        looter.components::<(&Wallet, &Inventory, &Curios, &Experience)>();
    let currencies = wallet.iter().map(|(id, n)| Reward::currency(id, n));
    let items = inventory.iter().map(|(id, n)| Reward::item(id, n));
    let gear = inventory.gear().pieces().cloned().map(Reward::gear);
    let curios = curios
        .iter()
        .map(|(id, n)| Reward::curio(id).with_amount(n as i64));
    let mut balance = Balance::new();
    for reward in currencies.chain(items).chain(gear).chain(curios) {
        post(&mut balance, &reward, 1);
    }
    post(&mut balance, &Reward::exp(experience.total()), 1);
    balance
}

fn id(looter: EntityRef) -> Id {
    looter.get::<Looter>().unwrap().id()
}

impl Books {
    /// Takes what a looter brings into a run as given, since that is not reported.
    pub fn open(&mut self, looter: EntityRef) {
        self.balances.insert(id(looter), held(looter));
    }

    /// Other tables may bring more from the looter's account, but take nothing away.
    pub fn reopen(&mut self, looter: EntityRef) {
        let now = held(looter);
        for (subject, before) in &self.balances[&id(looter)] {
            assert!(
                now.get(subject) >= Some(before),
                "new tables took {subject} away"
            );
        }
        self.open(looter);
    }

    pub fn enter(&mut self, entry: &Entry) {
        match entry {
            Entry::Granted(id, reward, _) => post(self.balances.entry(*id).or_default(), reward, 1),
            Entry::Spent(id, cost) => post(self.balances.entry(*id).or_default(), cost, -1),
            Entry::OfferClosed(Some(token)) => *self.tokens_taken.entry(*token).or_default() += 1,
            Entry::OfferClosed(None) => {}
        }
    }

    pub fn file(&mut self, receipt: String) {
        assert!(
            !self.receipts.contains(&receipt),
            "{receipt} was paid twice"
        );
        self.receipts.insert(receipt);
    }

    pub fn check(&self, world: &World, looters: impl Iterator<Item = Entity>) {
        let mut shown = Vec::new();
        for looter in looters.map(|looter| world.entity(looter)) {
            let id = id(looter);
            assert_eq!(
                held(looter),
                self.balances[&id],
                "what `{id}` holds, and what it was told"
            );
            let offer = looter
                .get::<CurrentOffer>()
                .and_then(|it| world.get::<Offer>(**it));
            assert_eq!(
                offer,
                world.resource::<Run>().offer(id),
                "the offer of `{id}`"
            );
            shown.extend(
                offer
                    .into_iter()
                    .flat_map(Offer::choices)
                    .filter_map(|it| it.token),
            );
        }
        let cells = world.resource::<TokenPool>().cells();
        for cell in cells {
            let name = (cell.token.kind, cell.token.tier);
            let on_offer = shown.iter().filter(|it| (it.kind, it.tier) == name).count() as u32;
            let taken = self.tokens_taken.get(&name).copied().unwrap_or(0);
            assert_eq!((cell.taken, cell.on_offer), (taken, on_offer), "{cell:?}");
            // Tables without this token leave its cell only what is taken or on offer.
            assert!(
                cell.count == 0 || taken + on_offer + cell.left() == cell.count,
                "{cell:?}"
            );
        }
        let out = cells
            .iter()
            .map(|cell| cell.taken + cell.on_offer)
            .sum::<u32>();
        assert_eq!(
            out,
            self.tokens_taken.values().sum::<u32>() + shown.len() as u32
        );
    }
}
