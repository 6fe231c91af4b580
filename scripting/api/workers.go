package api

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/body"
	"rubble/scripting/api/schema"
)

var (
	workerArg  = Key{Name: "worker", Type: String, Words: schema.Words(sim.CollisionWorker, sim.MovementWorker), Required: true}
	pointWords = schema.Words(sim.Points()...)

	placeResult = Key{Name: "place", Type: Table, Keys: []Key{
		{Name: "point", Type: String, Words: pointWords, Help: "What the worker is about to do."},
		{Name: "bodies", Type: Table, Annotation: "body[]", Help: "A list of the bodies that it deals with there."},
		{Name: "blocked", Type: String, Annotation: "string?", Help: "The lock that it waits for and who has it, or nil."},
	}}
)

var workerEntries = []Entry{
	{
		Name: "hold", Place: InHooks, Changes: true, Help: "Pauses a worker at its next point. Async mode only.",
		Args: []Key{workerArg}, Results: []Key{placeResult},
	},
	{
		Name: "advance", Place: InHooks, Changes: true, Help: "Lets a worker run to its next point, and pauses it there.",
		Args:    []Key{workerArg, {Name: "point", Type: String, Words: pointWords, Help: "Run to this point, or to the end of the loop if that comes first."}},
		Results: []Key{placeResult},
	},
	{Name: "release", Place: InHooks, Changes: true, Help: "Lets a paused worker run freely again.", Args: []Key{workerArg}},
	{Name: "replace", Place: InHooks, Changes: true, Help: "Stops a worker and starts another like it. Async mode only.", Args: []Key{workerArg}},
	{
		Name: "deadlock", Place: InHooks, Help: "Tells who waited for what in the latest deadlock or hung join.",
		Results: []Key{{Name: "report", Type: String, Annotation: "string?", Help: "Nil if there has been none."}},
	},
}

// workers implements the calls that pause and step the engine's workers.
type workers struct {
	sim    *sim.Sim
	bodies *body.Handles
}

func workerName(c call) sim.WorkerName { return sim.WorkerName(c.Arg(0).Text) }

func (w workers) hold(c call) {
	worker := workerName(c)
	w.move(c, func() (sim.Hold, error) { return w.sim.Hold(worker) })
}

func (w workers) advance(c call) {
	worker, until := workerName(c), sim.Point(c.Arg(1).Text)
	w.move(c, func() (sim.Hold, error) { return w.sim.Advance(worker, until) })
}

// move waits for a worker to pause, and gives Lua the place where it did.
func (w workers) move(c call, pause func() (sim.Hold, error)) {
	var hold sim.Hold
	var err error
	c.Sandbox.Handshake(func() { hold, err = pause() })
	c.Must(err)
	living := slices.DeleteFunc(slices.Clone(hold.Bodies[:]), func(id world.ID) bool { return id == 0 || !w.sim.Has(id) })
	place := record(c.Sandbox, named{"point", lua.LString(hold.Point)}, named{"bodies", w.bodies.List(living)})
	if wait := hold.Blocked; wait != (sim.Wait{}) {
		place.RawSetString("blocked", lua.LString(fmt.Sprintf("%s waits for %s from %s", wait.Thread, wait.For, wait.From)))
	}
	c.Return(place)
}

func (w workers) release(c call) {
	worker := workerName(c)
	c.Sandbox.Handshake(func() { w.sim.Release(worker) })
}

func (w workers) replace(c call) {
	worker := workerName(c)
	c.InEngine(func() error { return w.sim.Replace(worker) })
}

func (w workers) deadlock(c call) { c.Return(schema.StringOrNil(w.sim.LatestDeadlock().String())) }
