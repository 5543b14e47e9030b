//! What the outcomes say that everyone should hold.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use reward_plugin::{Subject, prelude::*, store::Good, token::Token};

use super::own_store::Pack;

/// The ids that looters are spawned with.
pub const IDS: [&str; 3] = ["ann", "bob", "cy"];

type Balance = BTreeMap<Subject, i128>;

#[derive(Clone, Default)]
pub struct Books {
    /// For the looters of which the game knows it.
    balances: BTreeMap<Id, Balance>,
    /// The looters that were told anything under these tables, and so must have it when they return.
    told: BTreeSet<Id>,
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

/// The currencies, items and gear of a looter, wherever they are.
pub fn goods(looter: EntityRef) -> Vec<Reward> {
    let (wallet, inventory) = looter.components::<(&Wallet, &Inventory)>();
    let pack = looter.get::<Pack>();
    let currencies = wallet.iter().map(|(id, n)| Reward::currency(id, n));
    let items = inventory.iter().map(|(id, n)| Reward::item(id, n));
    let gear = inventory.gear().pieces().cloned().map(Reward::gear);
    let packed = pack
        .iter()
        .flat_map(|pack| &pack.0)
        .map(|(good, n)| match *good {
            Good::Currency(id) => Reward::currency(id, *n),
            _ => Reward::item(good.id(), *n),
        });
    currencies.chain(items).chain(gear).chain(packed).collect()
}

fn held(looter: EntityRef) -> Balance {
    let (curios, experience) = looter.components::<(&Curios, &Experience)>();
    let curios = curios
        .iter()
        .map(|(id, n)| Reward::curio(id).with_amount(n as i64));
    let mut balance = Balance::new();
    for reward in goods(looter).into_iter().chain(curios) {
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

    /// Whether they say what a returning looter must hold.
    pub fn knows(&self, looter: EntityRef) -> bool {
        self.told.contains(&id(looter)) && self.balances.contains_key(&id(looter))
    }

    /// Opens the books of a looter that was not there when a run began or ended.
    pub fn open_if_closed(&mut self, looter: EntityRef) {
        if !self.balances.contains_key(&id(looter)) {
            self.open(looter);
        }
    }

    /// Whether the looter holds just what it was told of.
    pub fn agree_with(&self, looter: EntityRef) -> bool {
        self.balances.get(&id(looter)) == Some(&held(looter))
    }

    /// Other tables may bring more from a looter's account, but take nothing away.
    pub fn reopen<'a>(&mut self, looters: impl Iterator<Item = EntityRef<'a>>) {
        let old = std::mem::take(&mut self.balances);
        for looter in looters {
            let now = held(looter);
            for (subject, before) in &old[&id(looter)] {
                assert!(
                    now.get(subject) >= Some(before),
                    "new tables took {subject} away"
                );
            }
            self.open(looter);
        }
    }

    pub fn close_all_but(&mut self, ids: &BTreeSet<Id>) {
        self.balances.retain(|id, _| ids.contains(id));
    }

    pub fn post(&mut self, looter: Id, reward: &Reward, sign: i128) {
        self.told.insert(looter);
        if let Some(balance) = self.balances.get_mut(&looter) {
            post(balance, reward, sign);
        }
    }

    pub fn take(&mut self, token: Token) {
        *self
            .tokens_taken
            .entry((token.kind, token.tier))
            .or_default() += 1;
    }

    pub fn file(&mut self, receipt: String) {
        assert!(
            !self.receipts.contains(&receipt),
            "{receipt} was paid twice"
        );
        self.receipts.insert(receipt);
    }

    /// If `is_settled`, no request waits, so the despawned looters have returned their tokens.
    pub fn check<'a>(
        &self,
        world: &World,
        looters: impl Iterator<Item = EntityRef<'a>>,
        is_settled: bool,
    ) {
        let run = world.resource::<Run>();
        let mut ids = BTreeSet::from(IDS.map(Id::new));
        if is_settled {
            ids.clear();
        }
        for looter in looters {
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
            ids.insert(id);
        }
        let choices = ids
            .iter()
            .filter_map(|id| run.offer(id))
            .flat_map(Offer::choices);
        let shown: Vec<_> = choices.filter_map(|it| it.token).collect();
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
