package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
)

var (
	workerArg  = Key{Name: "worker", Type: String, Words: wordsOf(sim.CollisionWorker, sim.MovementWorker), Required: true}
	pointWords = wordsOf(sim.Points()...)

	placeResult = Key{Name: "place", Type: Table, Keys: []Key{
		{Name: "point", Type: String, Words: pointWords, Help: "What the worker is about to do."},
		{Name: "bodies", Type: Table, Annotation: "body[]", Help: "A list of the bodies that it deals with there."},
		{Name: "blocked", Type: String, Annotation: "string?", Help: "The lock that it waits for and who has it, or nil."},
	}}
)

var byHandEntries = []Entry{
	{
		Name: "hold", Place: InHooks, Changes: true, run: holdWorker, Help: "Stops a worker at its next point. Async mode only.",
		Args: []Key{workerArg}, Results: []Key{placeResult},
	},
	{
		Name: "advance", Place: InHooks, Changes: true, run: advanceWorker, Help: "Holds a worker, and lets it go on to its next point.",
		Args:    []Key{workerArg, {Name: "point", Type: String, Words: pointWords, Help: "Go on to this point, or else to the end of the loop."}},
		Results: []Key{placeResult},
	},
	{Name: "release", Place: InHooks, Changes: true, run: releaseWorker, Help: "Lets a held worker run freely again.", Args: []Key{workerArg}},
	{Name: "replace", Place: InHooks, Changes: true, run: replaceWorker, Help: "Stops a worker and starts another like it. Async mode only.", Args: []Key{workerArg}},
	{
		Name: "deadlock", Place: InHooks, run: latestDeadlock, Help: "Tells who waited for what in the latest deadlock or hung join.",
		Results: []Key{{Name: "report", Type: String, Annotation: "string?", Help: "Nil if there has been none."}},
	},
}

func (c call) worker() sim.WorkerName { return sim.WorkerName(c.arg(0).Text) }

// await runs work that may wait for a worker, and raises its error.
func (c call) await(work func() error) {
	var err error
	c.box.Wait(func() { err = work() })
	c.must(err)
}

func holdWorker(c call) int {
	worker := c.worker()
	return c.place(func() (sim.Hold, error) { return c.sim.Hold(worker) })
}

func advanceWorker(c call) int {
	worker, until := c.worker(), sim.Point(c.arg(1).Text)
	return c.place(func() (sim.Hold, error) { return c.sim.Advance(worker, until) })
}

// place returns where a move leaves a worker.
func (c call) place(move func() (sim.Hold, error)) int {
	var hold sim.Hold
	c.await(func() (err error) {
		hold, err = move()
		return err
	})
	bodies := c.L.CreateTable(len(hold.Bodies), 0)
	for _, id := range hold.Bodies {
		if id != 0 && c.sim.Has(id) {
			bodies.Append(c.handle(id))
		}
	}
	place := c.record(named{"point", lua.LString(hold.Point)}, named{"bodies", bodies})
	if wait := hold.Blocked; wait != (sim.Wait{}) {
		place.RawSetString("blocked", lua.LString(fmt.Sprintf("%s waits for %s from %s", wait.Thread, wait.For, wait.From)))
	}
	return c.result(place)
}

func releaseWorker(c call) int {
	worker := c.worker()
	c.box.Wait(func() { c.sim.Release(worker) })
	return 0
}

func replaceWorker(c call) int {
	worker := c.worker()
	c.await(func() error { return c.sim.Replace(worker) })
	return 0
}

func latestDeadlock(c call) int { return c.result(labelToLua(c.sim.LatestDeadlock().String())) }
