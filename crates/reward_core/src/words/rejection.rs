//! Why a client's request never reached the rules.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::id::Id;

/// Why a request that a client made was turned away before the rules saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Rejection {
    // The network numbers these by their places, so a new one goes last.
    /// Clients may not make this kind of request, or ask this question.
    #[error("only the server can do that")]
    OnlyOnServer,
    /// The client has no connection.
    #[error("the client is not connected")]
    NotConnected,
    /// The client does not play that looter.
    #[error("the looter is another player's")]
    NotYourLooter,
    /// What it names has changed or gone, or was never shown to this client.
    #[error("it has changed or gone, or was never shown")]
    Stale,
    /// The server has had this very message before.
    #[error("the message came before")]
    Repeated,
    /// It cannot be read, or names an id that the server does not know.
    #[error("the message cannot be read, or names an unknown id")]
    Malformed,
    /// It has more bytes than the server takes.
    #[error("the message passes the limit of {0} bytes")]
    TooLarge(usize),
    /// The client has sent more in a second than the server takes.
    #[error("the client passes the limit of {0} requests in a second")]
    TooFast(u32),
    /// The game on the server forbade it, for this reason.
    #[error("the game forbids it: {0}")]
    Vetoed(Id),
}
