//! A Chinese font. It has a crate of its own, so that only a game that asks for it downloads it.
//!
//! The font is Google's, under the Apache License 2.0. A game that ships it must ship this crate's
//! `LICENSE-APACHE` and `NOTICE` too.

#![no_std]

/// Droid Sans Fallback as a TrueType file of 4 MB: simplified and traditional Chinese, and kana.
pub static DROID_SANS_FALLBACK: &[u8] = include_bytes!("../DroidSansFallbackFull.ttf");
