//! Runs the Rust blocks of the manual as doctests. The integration tests are in `api/`.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
