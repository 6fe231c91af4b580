package thread

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading"
	"rubble/engine/threading/search"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// exploration is what the threads of one search have in common.
type exploration struct {
	bodyFields *threading.Object     // what the program has written to bodies
	spawns     *threading.Object     // counts the bodies that it has added
	found      map[bodyField]fetched // in the world
	nextID     world.ID              // of the world, when the search began
	idle       []*state              // a search runs each thread many times
}

// take returns a state that is free, or nil.
func (e *exploration) take() *state {
	if e == nil || len(e.idle) == 0 {
		return nil
	}
	s := e.idle[len(e.idle)-1]
	e.idle = e.idle[:len(e.idle)-1]
	return s
}

func (e *exploration) release(s *state) { e.idle = append(e.idle, s) }

// Explore searches the orders of a function, for a Go function that the script's own state has called.
func (g *Group) Explore(L *lua.LState, fn lua.LValue, options search.Options) (*search.Result, error) {
	e := &exploration{
		bodyFields: &threading.Object{Kind: threading.Table},
		spawns:     &threading.Object{Kind: threading.Atomic, Name: "spawns", Cell: threading.Cell{Value: threading.Number(0)}},
		found:      map[bodyField]fetched{}, nextID: g.world.handles.NextID(),
	}
	_, seed := g.host.Schedule()
	first := g.main.newCode(L, fn)
	first.setting, first.explored = setting{seed: childSeed(uint64(seed), 0), repeats: true, search: e, flat: g.main.binder.IsFlat()}, true
	var result *search.Result
	err := first.underSearch(L, options, func(options search.Options) (err error) {
		result, err = search.Explore(&first, options)
		return err
	})
	if err != nil {
		return nil, err
	}
	g.remember(fn, &first, options, result)
	result.Outcomes = slices.DeleteFunc(result.Outcomes, func(v threading.Value) bool { return v == nil })
	slices.SortStableFunc(result.Outcomes, threading.CompareKeys)
	result.Outcomes = slices.Compact(result.Outcomes) // 0 and -0
	return result, nil
}

// underSearch has work search or play the first thread of an exploration, with the options that this needs.
func (c *code) underSearch(L *lua.LState, options search.Options, work func(search.Options) error) (err error) {
	box, e := c.group.main.binder.Sandbox, c.search
	defer func() {
		for _, s := range e.idle {
			s.binder.Sandbox.Close()
		}
		e.idle = nil
	}()
	options.Shared, options.Cancelled = []*threading.Object{e.bodyFields, e.spawns}, box.Interrupted
	box.Wait(func() { err = work(options) })
	if errors.Is(err, search.ErrCancelled) {
		sandbox.Poll(L)
	}
	return err
}

func (g *Group) explore(c bind.Call) {
	c.MayChange()
	fn, options := c.Arg(0).Lua, c.Table(1)
	result, err := g.Explore(c.L, fn, search.Options{
		StoreBuffers: options.Get("memory").Text == "tso", Steps: int(options.Get("steps").Number), Schedule: options.Get("schedule").Text,
	})
	c.Must(err)
	found, outcomes := c.Sandbox.NewRecord(len(c.Entry.Results[0].Keys)), c.L.CreateTable(len(result.Outcomes), 0)
	for _, outcome := range result.Outcomes {
		outcomes.Append(g.main.Import(outcome))
	}
	found.RawSetString("verdict", lua.LString(result.Verdict))
	found.RawSetString("outcomes", outcomes)
	found.RawSetString("report", lua.LString(result.Report))
	found.RawSetString("schedule", lua.LString(result.Schedule))
	found.RawSetString("states", lua.LNumber(result.States))
	found.RawSetString("spin", schema.StringOrNil(result.Spin))
	found.RawSetString("stall", schema.StringOrNil(result.Stall))
	c.Return(found)
}
