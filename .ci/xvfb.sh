# Sourced by the scripts that drive a real window. It starts Xvfb, and gives them a folder `$work`.
# Each adds its program to `pids`, and sends its output to `$work/log`.

work=$(mktemp -d)
pids=()
trap 'kill "${pids[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

fail() {
    echo "${0##*/}: $1" >&2
    tail -n 30 "$work/log" >&2
    exit 1
}

# Repeats a test for up to a minute, as long as the game lives.
await() {
    local what=$1 deadline=$((SECONDS + 60))
    shift
    until "$@"; do
        kill -0 "${pids[-1]}" 2>/dev/null || fail "the game died before $what"
        ((SECONDS < deadline)) || fail "timed out before $what"
        sleep 0.3
    done
}

shoot() { import -silent -window root "$work/$1.png"; }
drawn() { shoot before && (($(identify -format %k "$work/before.png") > 100)); }

target_folder() { cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/'; }

Xvfb -displayfd 3 -screen 0 1280x720x24 3>"$work/display" 2>"$work/log" &
pids+=($!)
await "Xvfb started" test -s "$work/display"
DISPLAY=:$(<"$work/display")
export DISPLAY
