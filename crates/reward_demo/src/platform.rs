//! All that differs between the desktop and the web. Both modules have the same items.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(any(target_family = "wasm", test))]
mod query;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use self::desktop::*;
#[cfg(target_family = "wasm")]
pub use self::web::*;
