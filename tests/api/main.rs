//! Integration tests over the public API. They are one binary, so that Bevy is linked once.

mod doors;
mod game;
