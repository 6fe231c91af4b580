// Package thread binds a script's own threads into Lua: the calls, the shared objects, and explore.
// Every call becomes operations of package threading, so the same code serves real threads and the search.
package thread

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/engine/threading"
	"rubble/engine/threading/live"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/clone"
)

// Host is what threads need of their script.
type Host struct {
	// Schedule returns the settings threads.schedule and world.seed.
	Schedule func() (schedule string, seed int64)
	// Params returns a plain table of what a table params holds, and nil for any other.
	Params func(*lua.LTable) *lua.LTable
	// Modules returns what require has loaded, by name.
	Modules func() *lua.LTable
	// Source returns the text of one of the script's files.
	Source func(file string) string
	Sim    *sim.Sim
}

// Group is the threads of one script. Only the goroutine that runs the script's hooks may call its methods.
type Group struct {
	*live.Runtime
	host     Host
	main     *state
	world    sharedWorld
	explored []*Explored // the latest, oldest first
	latest   *Explored
	charged  int64 // to the script's memory, for shared objects
}

// Open binds the classes into a script's state, and returns the calls by name.
func Open(b *bind.Binder, values clone.Target, host Host) (*Group, map[string]bind.Func) {
	g := &Group{host: host}
	origin, limit := b.Sandbox.Origin(), b.Sandbox.Limits().Memory
	g.Runtime = live.New(func(bytes int64) error {
		more := bytes - g.charged
		g.charged = bytes
		if !origin.Charge(more) {
			const text = "memory limit: the script and its shared objects hold more than %d MB; does one only grow?"
			return live.LimitError(fmt.Sprintf(text, limit>>20))
		}
		return nil
	}, host.Sim)
	g.main = newState(g, b, values.Vectors, values.Hits)
	g.main.scheduler, g.Owner.Watch = g.Owner, watch{b.Sandbox}
	g.world.handles = values.Bodies
	g.Bodies, _ = g.Owner.Make(&threading.Object{Kind: threading.Table}) // the first is too small to be weighed
	calls := g.main.calls()
	calls["explore"] = g.explore
	return g, calls
}

// RememberBuiltIns must be called once the script's state has all its globals, and before any code runs.
func (g *Group) RememberBuiltIns() { g.main.builtIns.addGlobals(g.main.binder.Sandbox.L) }
