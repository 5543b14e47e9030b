//! A server and its clients in one process, over links that hold messages up and lose some.

mod cheats;
mod link;
mod net;
mod ownership;
mod play;
mod random_play;
mod view;
