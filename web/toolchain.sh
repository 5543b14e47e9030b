# Sourced from the project's root. It makes Cargo able to build for `$wasm`, and sets `$target`, the target folder.
# Where rustup cannot add that target, it comes from conda-forge through micromamba, into the target folder.

wasm=wasm32-unknown-unknown
target=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')

find_toolchain() {
    local tools=$target/wasm-tools version
    conda() { micromamba create --yes --quiet --prefix "$tools" --channel conda-forge "$@"; }
    [[ -d $(rustc --print target-libdir --target $wasm) ]] && return
    if [[ ! -d $tools/lib/rustlib/$wasm ]]; then
        rustup target add $wasm 2>/dev/null && return
        if ! command -v micromamba >/dev/null; then
            echo "error: Rust's target $wasm is missing, and neither rustup nor micromamba can add it" >&2
            return 1
        fi
        # A standard library fits only the compiler of its own version.
        version=$(rustc --version | cut -d ' ' -f 2)
        conda --no-deps "rust-std-$wasm=$version" 2>/dev/null || true
        [[ -d $tools/lib/rustlib/$wasm ]] || conda "rust>=$version" "rust-std-$wasm"
    fi
    if [[ -x $tools/bin/rustc ]]; then
        export RUSTC=$tools/bin/rustc CARGO_TARGET_DIR=$target/wasm-build
    else
        export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="--sysroot $tools"
    fi
}
