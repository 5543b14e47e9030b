//! Serves a game's requests by the rules, with or without an engine.
//!
//! A [`Session`] borrows the tables and the state of a run, hands each [`Request`] to its rule, and
//! returns the outcomes. It also starts and ends runs. [`Peek`] is its read-only counterpart.

mod banking;
mod dispatch;
pub(crate) mod lifecycle;
mod pair;
pub(crate) mod peek;
mod players;
pub(crate) mod request;
pub(crate) mod run;
pub(crate) mod workspace;

pub use self::{
    lifecycle::RunSummary,
    pair::PairOutcomes,
    peek::Peek,
    players::Player,
    request::Request,
    run::Run,
    workspace::{RewardSettings, Workspace},
};
use crate::{
    holdings::{
        holder::{HolderMut, Holdings},
        profile::Profile,
    },
    rules::{notice::Notice, outcome::Outcome, sharing::bidding::Auctioneer, token::TokenPool},
    tables::Tables,
    words::{refusal::Refusal, vars::Vars},
};

/// Serves requests against a run. It only borrows the tables and the state, so an engine can store
/// each part where it likes.
///
/// ```
/// use reward_core::{
///     Preset, Refusal, Vars,
///     holdings::Holdings,
///     rules::kill::Kill,
///     session::{Request, Run, Session},
/// };
///
/// let tables = Preset::Dungeon.tables();
/// let (mut pool, mut profile, mut workspace) = Default::default();
/// let mut run = Run::new(7, &mut profile);
/// let mut session = Session::new(&tables, &mut run, &mut pool, &mut profile, &mut workspace);
/// session.adopt_tables(); // Fills the token pool.
///
/// let mut hero = Holdings::new("hero");
/// session.serve(Some(&mut hero), &Request::kill(Kill::new("goblin", 3)), &Vars::new())?;
/// session.serve(Some(&mut hero), &Request::end_fight(), &Vars::new())?;
/// assert_eq!(hero.experience.level(), 2);
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Debug)]
pub struct Session<'a> {
    tables: &'a Tables,
    /// What lasts until the run ends: its seed, chests, shops, offers and doors.
    run: &'a mut Run,
    /// The upgrades that token offers draw from, unless a [`Player`] has its own.
    pool: &'a mut TokenPool,
    /// What outlives runs: achievements, and each looter's account. A [`Player`] has its own.
    profile: &'a mut Profile,
    /// The settings, and the buffers that hold a request's outcomes.
    workspace: &'a mut Workspace,
}

impl<'a> Session<'a> {
    /// A session that borrows these parts.
    #[inline]
    pub fn new(
        tables: &'a Tables,
        run: &'a mut Run,
        pool: &'a mut TokenPool,
        profile: &'a mut Profile,
        workspace: &'a mut Workspace,
    ) -> Self {
        Self {
            tables,
            run,
            pool,
            profile,
            workspace,
        }
    }

    /// A read-only view of the run.
    pub fn peek(&self) -> Peek<'_> {
        Peek::new(self.tables, self.run, self.pool, self.profile)
            .with_stores(&self.workspace.store_owns)
    }

    /// Serves one request, with its own variables and flags, and then any level-ups, offers and
    /// quests that it leads to. Returns all that happened to the looter, in order; [`notices`](Self::notices)
    /// has what concerns others.
    ///
    /// # Errors
    ///
    /// Why the request was refused. It has then changed nothing, though a looter that was new to
    /// the run has [joined](Self::join) it. One that has an [`other_looter`](Request::other_looter) is
    /// for [`serve_pair`](Self::serve_pair), and is refused here with `NoLooter`.
    pub fn serve(
        &mut self,
        looter: Option<&mut dyn HolderMut>,
        request: &Request,
        vars: &Vars,
    ) -> Result<&[Outcome], Refusal> {
        self.workspace.scratch.begin_request();
        match (looter, request) {
            (_, Request::Give { .. } | Request::ConfirmTrade { .. }) => {
                return Err(Refusal::NoLooter);
            }
            (_, Request::CloseBidding { pickup }) => self.auctioneer().close(*pickup),
            (_, Request::StepAway { looter }) => {
                self.auctioneer().bid_for_absent(*looter);
                // It may be in no trade.
                _ = (self.run.trades).close(*looter, false, &mut self.workspace.scratch.notices);
            }
            (Some(looter), _) => self.serve_looter(looter, request, vars)?,
            (None, Request::SetVars { vars }) => self.run.shared.vars.merge(vars),
            (None, Request::Roll { grant: false, .. } | Request::RollMany { grant: false, .. }) => {
                // Pity and counters are kept in a looter's holdings, so a roll for no looter uses
                // those of a placeholder. That is copied, and stored back only on success, so a
                // refusal changes nothing.
                let nobody = self.run.nobody.clone();
                let mut nobody = nobody.unwrap_or_else(|| Box::new(Holdings::new("")));
                self.dispatch(&mut *nobody, request, vars)?;
                self.run.nobody = Some(nobody);
            }
            (None, _) => return Err(Refusal::NoLooter),
        }
        Ok(&self.workspace.scratch.outcomes)
    }

    /// What the request that was served last means for other looters than its own.
    #[inline]
    pub fn notices(&self) -> &[Notice] {
        &self.workspace.scratch.notices.0
    }

    /// Moves out the outcomes of the request that was served last, `from` this one on.
    #[doc(hidden)]
    pub fn take_outcomes(&mut self, from: usize) -> impl Iterator<Item = Outcome> {
        let outcomes = &mut self.workspace.scratch.outcomes;
        outcomes.drain(from.min(outcomes.len())..)
    }

    /// Sets the workspace's [`position`](Workspace::position).
    #[doc(hidden)]
    #[inline]
    pub fn set_position(&mut self, position: [f32; 3]) {
        self.workspace.position = position;
    }

    /// The node visits of the request that was served or refused last.
    #[doc(hidden)]
    #[inline]
    pub fn visits(&self) -> u64 {
        self.workspace.scratch.work.visits()
    }

    /// Serves a request for a looter, which joins the run first if it is new to it.
    #[inline(always)]
    fn serve_looter(
        &mut self,
        looter: &mut dyn HolderMut,
        request: &Request,
        vars: &Vars,
    ) -> Result<(), Refusal> {
        self.admit(looter)?;
        self.dispatch(looter, request, vars)?;
        if !self.run.trades.is_empty() || !self.notices().is_empty() {
            self.follow_trade_and_notices(looter);
        }
        // The next `start_run` resets a looter that has `played`. Setting its variables is only
        // preparation, so a looter that was just set up keeps what the game spawned it with.
        let has_played = looter.history().played;
        if !has_played && !matches!(request, Request::SetVars { .. }) {
            looter.history_mut().played = true;
        }
        // Banking copies what the tables mark `kept` to the profile. `end_run` normally does that,
        // but between runs none is coming, so a change is banked at once. The first request also
        // banks what the looter was spawned with.
        match (self.run.over, has_played) {
            (true, true) => self.bank_request(looter),
            (true, false) => _ = self.bank(looter),
            (false, _) => {}
        }
        self.fill_stores(looter);
        Ok(())
    }

    #[inline(never)]
    fn follow_trade_and_notices(&mut self, looter: &dyn HolderMut) {
        let scratch = &mut self.workspace.scratch;
        (self.run.trades).follow(self.tables.catalog(), looter, &mut scratch.notices);
        (scratch.outcomes).extend(scratch.notices.take_for(looter.id()));
    }

    fn auctioneer(&mut self) -> Auctioneer<'_> {
        Auctioneer {
            state: &mut self.run.sharing,
            ground: &mut self.run.ground,
            notices: &mut self.workspace.scratch.notices,
            seed: self.run.seed,
        }
    }
}
