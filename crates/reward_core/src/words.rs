//! The basic types that every other module uses: ids, rewards, sources, refusals, keys, random
//! streams and diagnostics. Nothing here imports from the rest of the crate.

pub(crate) mod decimal;
pub(crate) mod diagnostic;
pub(crate) mod good;
pub(crate) mod id;
pub(crate) mod key;
pub mod limit;
pub(crate) mod location;
pub(crate) mod lookalike;
pub(crate) mod numbered;
pub(crate) mod offer_vars;
pub(crate) mod piece;
pub(crate) mod progress;
pub(crate) mod props;
pub(crate) mod refusal;
pub(crate) mod rejection;
pub(crate) mod reward;
pub(crate) mod rounding;
pub(crate) mod secret;
pub(crate) mod shared;
pub(crate) mod source;
pub(crate) mod stream;
pub(crate) mod subject;
pub(crate) mod vars;
