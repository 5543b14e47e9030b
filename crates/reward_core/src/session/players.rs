//! Looters with a profile and a token pool of their own, which can leave a run and come back.
//!
//! A player is *loaded* while the run holds its state, and *away* once that was handed out. Of one who
//! is away the run keeps only the number of the copy that it handed out, so that it can refuse all
//! older ones.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Session, run::Run};
use crate::{
    holdings::{holder::Holdings, profile::Profile},
    loot::context::Shared,
    rules::{offer::OfferQueue, token::TokenPool},
    words::{id::Id, refusal::Refusal},
};

/// All of one player: its profile, its token pool, its holdings and its offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    id: Id,
    own: OwnState,
    holdings: Option<Holdings>,
    offers: OfferQueue,
}

impl Player {
    /// One who has never played.
    pub fn new(id: impl Into<Id>) -> Self {
        Self {
            id: id.into(),
            own: OwnState {
                revision: 0,
                profile: Profile::default(),
                pool: Some(TokenPool::default()),
            },
            holdings: None,
            offers: OfferQueue::default(),
        }
    }

    /// This, drawing from the run's token pool instead of one of its own.
    #[must_use]
    pub fn with_shared_pool(mut self) -> Self {
        self.own.pool = None;
        self
    }

    /// The id of its looter.
    pub fn id(&self) -> Id {
        self.id
    }

    /// Its achievements, and its account.
    pub fn profile(&self) -> &Profile {
        &self.own.profile
    }

    /// What it holds, unless it has not joined the run that it was taken from.
    pub fn holdings(&self) -> Option<&Holdings> {
        self.holdings.as_ref()
    }
}

/// What a loaded player has in place of the run's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OwnState {
    /// How often the player was unloaded.
    revision: u64,
    pub(super) profile: Profile,
    pub(super) pool: Option<TokenPool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Away {
    revision: u64,
    /// Whether the run that the player left is no longer the present one.
    run_has_ended: bool,
}

/// The players of a run, and of those before it. A game without any has two empty maps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Players {
    pub(super) loaded: Loaded,
    pub(super) away: BTreeMap<Id, Away>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Loaded(BTreeMap<Id, Box<OwnState>>);

impl Loaded {
    #[inline]
    pub(super) fn get(&self, id: Id) -> Option<&OwnState> {
        self.0.get(&id).map(Box::as_ref)
    }

    /// A looter's pool and profile: its own, or else these shared ones.
    #[inline]
    pub(super) fn choose<'a>(
        &'a mut self,
        id: Id,
        pool: &'a mut TokenPool,
        profile: &'a mut Profile,
    ) -> (&'a mut TokenPool, &'a mut Profile) {
        match self.0.get_mut(&id) {
            Some(own) => (own.pool.as_mut().unwrap_or(pool), &mut own.profile),
            None => (pool, profile),
        }
    }

    pub(super) fn profile_mut(&mut self, id: Id) -> Option<&mut Profile> {
        self.0.get_mut(&id).map(|own| &mut own.profile)
    }

    pub(super) fn pools_mut(&mut self) -> impl Iterator<Item = &mut TokenPool> {
        self.0.values_mut().filter_map(|own| own.pool.as_mut())
    }
}

impl Players {
    pub(super) fn is_empty(&self) -> bool {
        self.loaded.0.is_empty() && self.away.is_empty()
    }

    #[inline]
    pub(super) fn is_away(&self, id: Id) -> bool {
        self.away.contains_key(&id)
    }

    /// The same players as another run begins, with their pools emptied.
    pub(super) fn into_next_run(mut self) -> Self {
        (self.loaded.pools_mut()).for_each(|pool| *pool = TokenPool::default());
        (self.away.values_mut()).for_each(|away| away.run_has_ended = true);
        self
    }
}

impl Run {
    /// The ids of the players that are loaded, in order.
    pub fn players(&self) -> impl Iterator<Item = Id> {
        self.players.loaded.0.keys().copied()
    }

    /// The ids of the players that were unloaded and have not come back, in order.
    pub fn players_away(&self) -> impl Iterator<Item = Id> {
        self.players.away.keys().copied()
    }

    /// Whether the player with this id is loaded.
    pub fn has_player(&self, id: impl Into<Id>) -> bool {
        self.players.loaded.get(id.into()).is_some()
    }

    /// A copy of a loaded player whose looter has these holdings.
    pub fn copy_player(&self, id: impl Into<Id>, holdings: Option<Holdings>) -> Option<Player> {
        let id = id.into();
        let mut own = self.players.loaded.get(id)?.clone();
        let mut offers = self.offers.get(&id).cloned().unwrap_or_default();
        let elsewhere = &mut TokenPool::default();
        offers.abandon(
            own.pool.as_mut().unwrap_or(elsewhere),
            &mut Shared::default(),
        );
        let mut holdings = holdings.filter(|it| it.history.has_joined());
        // Its starting currencies are among these, so they count as played with.
        (holdings.iter_mut()).for_each(|it| it.history.played = true);
        Some(Player {
            id,
            own,
            holdings,
            offers,
        })
    }
}

impl Session<'_> {
    /// Takes a player into the run, and returns the holdings for its looter. There are none if the
    /// player is new. If it left a run that has ended since, they are banked and cleared first.
    ///
    /// # Errors
    ///
    /// The player is loaded already, or a later copy was unloaded from this run or one before it.
    pub fn load_player(&mut self, player: Player) -> Result<Option<Holdings>, Refusal> {
        let Player {
            id,
            mut own,
            mut holdings,
            mut offers,
        } = player;
        if self.run.has_player(id) {
            return Err(Refusal::PlayerPresent(id));
        }
        let away = self.run.players.away.get(&id).copied();
        if away.is_some_and(|away| own.revision < away.revision) {
            return Err(Refusal::OldPlayerSave(id));
        }
        // A later copy has been to another server, and is in the middle of a run from there.
        let left_here = away.filter(|away| away.revision == own.revision);
        let run_has_ended = left_here.is_some_and(|away| away.run_has_ended);
        if run_has_ended {
            offers = offers.emptied();
            own.pool = own.pool.map(|_| TokenPool::default());
        } else if left_here.is_none() {
            offers.claim_again(&mut self.run.shared);
        }
        (own.pool.iter_mut()).for_each(|pool| pool.adopt(self.tables.tokens()));
        self.run.players.away.remove(&id);
        self.run.players.loaded.0.insert(id, Box::new(own));
        self.run.offers.insert(id, offers);

        (holdings.iter_mut()).for_each(|it| it.id = id);
        if let Some(holdings) = holdings.as_mut().filter(|_| run_has_ended) {
            self.bank(holdings);
            if self.run.over {
                (self.run.rolls_before_end).insert(id, holdings.history.rolls.clone());
            }
            self.reset(holdings);
            // As in a copy: its starting currencies are among these.
            holdings.history.played = true;
        }
        Ok(holdings)
    }

    /// Takes a player out of the run, whose looter has these holdings and must not keep them. Its
    /// requests are refused until the result, or a later copy, is loaded. Serve a
    /// [`StepAway`](super::Request::StepAway) for it too, so that nobody waits for it.
    ///
    /// # Errors
    ///
    /// No player with this id is loaded.
    pub fn unload_player(
        &mut self,
        id: impl Into<Id>,
        holdings: Option<Holdings>,
    ) -> Result<Player, Refusal> {
        let id = id.into();
        let player = self.run.copy_player(id, holdings);
        let mut player = player.ok_or(Refusal::NoPlayer(id))?;
        self.leave(id);
        self.run.offers.remove(&id);
        self.run.players.loaded.0.remove(&id);
        player.own.revision = player.own.revision.saturating_add(1);
        let away = Away {
            revision: player.own.revision,
            run_has_ended: false,
        };
        self.run.players.away.insert(id, away);
        Ok(player)
    }
}
