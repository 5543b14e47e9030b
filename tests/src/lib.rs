//! Runs the Rust blocks of the manual as doctests. The integration tests are in `api/`.

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;

    #[doc = include_str!("../../docs/inspector.md")]
    struct Inspector;

    #[doc = include_str!("../../docs/odds.md")]
    struct Odds;

    #[doc = include_str!("../../docs/saves.md")]
    struct Saves;

    #[doc = include_str!("../../docs/servers.md")]
    struct Servers;
}
