-- What a scenario sees: Lua 5.1 without files and processes, and Rubble's own names.
stds.rubble = {
  -- begin generated
  read_globals = {
    "world", "response", "collisions", "threads", "camera", "look", "spawn", "field", "attribute", "attributes",
    "bodies", "bodies_near", "raycast", "vec3", "force", "param", "params", "stats", "plot", "hud",
    "quit", "restart", "require", "use", "hold", "advance", "release", "replace", "deadlock", "lesson",
    "outcome", "caveat", "conclude", "histogram", "thread", "shared", "atomic", "mutex", "condition", "semaphore",
    "barrier", "channel", "event", "parallel_for", "sleep", "explore", "exercise", "check", "draw", "key_down",
    "pointer", "input", "set", "help", "link", "links", "wall", "walls", "potential", "potential_energy",
    "each", "sum", "rewind",
  },
  globals = {
    "init", "update", "on_collision", "on_wall", "on_break", "on_key", "on_click", "on_drag", "on_reload", "finish",
    "state",
  },
  -- end generated
}
std = "lua51+rubble"
not_globals = { "io", "os", "dofile", "loadfile", "package", "module" }
max_line_length = 140

-- A hook takes its arguments by position, whether it needs them or not.
unused_args = false

include_files = { "**/*.lua", ".luacheckrc" }
-- Many of these are wrong on purpose.
exclude_files = { "**/testdata/**", ".build/**" }
