# shellcheck shell=bash disable=SC2154 # bin/test sets root, rubble and cache
# Sourced by bin/test --platforms: runs the Windows build under Wine, and the arm64 build under qemu-user.

acceptance=scripting/scenario/testdata/acceptance
built=$root/.build/platforms
export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='

on_linux() { "$rubble" "$@"; }
on_windows() { wine "$built/rubble.exe" "$@"; }
on_arm64() { qemu-aarch64 "$built/rubble-arm64" "$@"; }

build_all() {
  rm -rf -- "$built" && mkdir -p "$built" && build_rubble &&
    build_for_windows -o "$built/rubble.exe" &&
    CGO_ENABLED=0 GOARCH=arm64 go build -o "$built/rubble-arm64" ./cmd/rubble
}

prepare_wine() {
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [ -f "$library" ] || { mkdir -p "$cache" && wineboot --init; } || return
  [ -f "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" bin/wine/ProcessPrng.c -ladvapi32
}

# await FILE PATTERN
await() {
  local deadline=$((SECONDS + 120))
  until grep -qs -- "$2" "$1"; do
    [ "$SECONDS" -lt "$deadline" ] || fail "No \"$2\" in $1: $(cat -- "$1")"
    sleep 0.1
  done
}

# save_by_renaming FILE TEXT, as most editors do.
save_by_renaming() { echo "$2" >"$1.new" && mv -- "$1.new" "$1"; }

reload_on_windows() (
  cd "$built" || return
  echo 'function init() print("first") end' >watched.lua
  on_windows watched.lua --headless --watch --fps 50 --frames 9000 >watched.log 2>&1 &
  await watched.log '^first'
  echo 'spawn {' >watched.lua
  await watched.log '^watched.lua:[12]: '
  save_by_renaming watched.lua 'function on_reload() print("second") quit() end'
  await watched.log '^second'
  wait $!
)

lesson_on_windows() {
  on_windows lesson race-condition --headless | tee "$built/lesson.log" && grep -q 'mutex' "$built/lesson.log"
}

# A blue ball turns red at a save, and keys arrive. The picture is taken from the X server.
window_on_windows() (
  cd "$built" || return
  wineserver --wait # a Wine that is still running has no display
  Xvfb -displayfd 3 -screen 0 1024x640x24 3>display 2>/dev/null &
  # shellcheck disable=SC2064 # it must be this process
  trap "kill $!" EXIT
  await display '[0-9]'
  DISPLAY=:$(cat display)
  export DISPLAY
  local camera='camera { position = { 0, 0, 60 }, target = { 0, 0, 0 } }' red green blue
  echo "$camera spawn { radius = 12, color = 'blue' } function init() print('started') end" >ball.lua
  on_windows ball.lua --size 960x540 >ball.log 2>&1 &
  await ball.log '^started'
  save_by_renaming ball.lua "$camera spawn { radius = 12, color = 'red' } on_key = print
    function update()
      state.frames = (state.frames or 0) + 1
      if state.frames == 120 then print('reloaded') end
    end"
  await ball.log '^reloaded'
  timeout 60 xdotool search --sync --onlyvisible --name Rubble windowfocus --sync && xdotool key j
  await ball.log '^j.true'
  ffmpeg -v error -nostdin -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 window.png
  xdotool key Escape
  wait $! && wineserver --wait || return
  read -r red green blue < <(ffmpeg -v error -nostdin -i window.png -vf crop=1:1:320:290 -f rawvideo -pix_fmt rgb24 - | od -An -tu1)
  [ "$red" -gt $((2 * (green + blue))) ] || fail "The ball in $built/window.png is not red."
)

# Each platform records and saves a scenario of several files, and each plays and resumes what all have made.
exchange_files() (
  cd cmd/rubble/testdata || return
  local maker player scenario wanted
  wanted=\"hash\":\"$(sed -n 's/^grains //p' portable/hashes.txt)\"
  for maker in linux windows arm64; do
    scenario=portable/grains.lua
    [ "$maker" != windows ] || scenario='portable\grains.lua'
    "on_$maker" "$scenario" --headless --frames 55 --record "$built/$maker.rubble" --save "$built/$maker.checkpoint" || return
    for player in linux windows arm64; do
      [ "$player" != "$maker" ] || continue
      echo "From $maker to $player"
      "on_$player" replay "$built/$maker.rubble" --headless || return
      "on_$player" portable/grains.lua --resume "$built/$maker.checkpoint" --headless --frames 15 --json |
        grep -oF "$wanted" || return
    done
  done
)

# replay_built_ins PLATFORM FRAMES. A replay fails if it ends with another hash.
replay_built_ins() {
  local file name status=0
  for file in scripts/scenarios/*.lua; do
    [[ $file != *_test.lua ]] || continue
    name=$(basename -- "$file" .lua)
    echo "$name"
    on_linux "$name" --headless --mode lockstep --params "" --frames "$2" --max-time 10m --record "$built/$name.rubble" >/dev/null &&
      "on_$1" replay "$built/$name.rubble" --headless >/dev/null || status=1
  done
  return "$status"
}

# qemu does the physics some fifty times slower, so the long runs are left out, and the acceptance scenarios have a step
# of their own. Nor can a test start its own binary under qemu, as those of the command do, and one of priorities.
go_tests_on_arm64() (
  export CGO_ENABLED=0 GOARCH=arm64
  go list ./... | grep -vx rubble/cmd/rubble |
    xargs go test -short -exec qemu-aarch64 -timeout 40m -skip '_NoRace$|^TestAcceptance$|^TestPriorityOfAnOrdinaryUser$' &&
    go test -exec qemu-aarch64 ./cmd/rubble -run OneHash
)

test_platforms() {
  [ "$(go env GOHOSTOS GOHOSTARCH | paste -sd/)" = linux/amd64 ] || fail "bin/test --platforms needs Linux on x86-64."
  need_packages wine wine64 gcc-mingw-w64-x86-64-win32 qemu-user xvfb xdotool ffmpeg
  unset DISPLAY WAYLAND_DISPLAY
  { build_all && prepare_wine; } || fail "Could not prepare the other platforms."

  step "Windows: acceptance scenarios" on_windows test "$acceptance"
  step "Windows: reload on save" reload_on_windows
  step "Windows: a lesson" lesson_on_windows
  step "Windows: a window" window_on_windows
  step "Windows: hashes of the built-in scenarios" replay_built_ins windows 120
  step "recordings and checkpoints between platforms" exchange_files
  step "arm64: hashes of the built-in scenarios" replay_built_ins arm64 3
  step "arm64: Go tests" go_tests_on_arm64
  step "arm64: acceptance scenarios" on_arm64 test --max-time 10m "$acceptance"
}
