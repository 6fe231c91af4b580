package api

import (
	"cmp"
	"slices"

	"rubble/engine/world"
)

// engine returns the settings as the simulation takes them. Curve converts each restitution function.
func (s Settings) engine(curve func(Value) *world.Curve) (world.Settings, error) {
	engine := world.Settings{
		Space: s.Space(),
		Responses: world.Responses{
			Default:         s.response(Path{}, curve),
			WallRestitution: s.Get("response.wall_restitution").Number,
		},
		Collisions: world.Collisions{
			Search:      world.Search(s.Get("collisions.search").Text),
			Rule:        world.Rule(s.Get("collisions.rule").Text),
			VisibleOnly: s.Get("collisions.visible_only").Bool,
			Range:       s.Get("collisions.range").Number,
		},
		Threads: s.threads(),
	}
	for path := range s {
		if path.Paired {
			if engine.Responses.Between == nil {
				engine.Responses.Between = map[world.MaterialPair]world.Response{}
			}
			engine.Responses.Between[path.Between] = s.response(path, curve)
		}
	}
	return engine, engine.Validate()
}

// Space returns the world's settings as the simulation takes them.
func (s Settings) Space() world.Space {
	return world.Space{
		Size:        s.Get("world.size").Vector,
		Boundary:    world.Boundary(s.Get("world.boundary").Text),
		Gravity:     s.Get("world.gravity").Vector,
		G:           s.Get("world.G").Number,
		SelfGravity: s.Get("world.self_gravity").Bool,
		Dt:          s.Get("world.dt").Number,
		Flat:        s.IsFlat(),
	}.Flattened()
}

// response returns the response for the pair of materials in path, if any.
func (s Settings) response(path Path, curve func(Value) *world.Curve) world.Response {
	get := func(name string) Value {
		path.Name = name
		return s.of(path)
	}
	restitution := get("response.restitution")
	response := world.Response{
		Kind: world.Kind(get("response.kind").Text), Restitution: restitution.Number,
		Friction: get("response.friction").Number, Rolling: get("response.rolling").Number,
	}
	if path.Paired {
		names := func(name string) bool { return s[Path{Name: name, Between: path.Between, Paired: true}].IsSet() }
		response.WallKeepsKind, response.WallKeepsRestitution = !names("response.kind"), !names("response.restitution")
	}
	if restitution.Type == Function {
		response.Curve = curve(restitution)
	}
	return response
}

func (s Settings) threads() world.Threads {
	worker := func(name string) world.Worker {
		whole := func(key string) int { return int(s.Get("threads." + name + "." + key).Number) }
		return world.Worker{Skip: whole("skip"), Priority: whole("priority"), CPU: whole("cpu")}
	}
	return world.Threads{
		Mode:       world.Mode(s.Get("threads.mode").Text),
		Workers:    int(s.Get("threads.workers").Number),
		Sync:       world.Sync(s.Get("threads.sync").Text),
		Fault:      world.Fault(s.Get("threads.fault").Text),
		Audit:      s.Get("threads.audit").Bool,
		Collisions: worker("collisions"),
		Movement:   worker("movement"),
	}
}

// functions returns the restitution functions in the order of their lines.
func (s Settings) functions() (fns []Value) {
	for _, value := range s {
		if value.Type == Function {
			fns = append(fns, value)
		}
	}
	slices.SortFunc(fns, func(a, b Value) int { return cmp.Or(cmp.Compare(a.Site.File, b.Site.File), a.Site.Line-b.Site.Line) })
	return fns
}

func (s Settings) isAsync() bool { return world.Mode(s.Get("threads.mode").Text) == world.Async }

// IsFlat reports whether the world is flat.
func (s Settings) IsFlat() bool { return s[Path{Name: "world.flat"}].Bool }
