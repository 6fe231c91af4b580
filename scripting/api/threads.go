package api

import (
	"cmp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading/search"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/thread"
)

// threadControl runs a script's own threads, and explores its functions, for the parts outside the script.
type threadControl struct {
	binder   *bind.Binder
	modules  *modules
	plugins  *plugins
	group    *thread.Group
	returned lua.LValue // by the top level
}

// SettleThreads tells the script's threads how much world time has passed, and lets them use the world.
// It returns the error of any of them.
func (t *threadControl) SettleThreads(elapsed float64) error {
	return t.plugins.attribute(t.group.Settle(elapsed))
}

// ThreadNotices returns the reports of data races and deadlocks that have come since the last call.
func (t *threadControl) ThreadNotices() []string { return t.group.Notices() }

// HasUsedOSThreads reports whether the run may depend on the timing of the script's own threads.
func (t *threadControl) HasUsedOSThreads() bool { return t.group.Findings().Unrepeatable }

// Explore searches the orders of the function that the top level returned.
func (t *threadControl) Explore(options search.Options) (result *search.Result, err error) {
	if !t.ReturnsFunction() {
		last := lastLine(t.modules.mainPath, t.modules.sources[t.modules.mainPath])
		return nil, t.binder.ErrorAt(last, `the file returns %s; it must end with "return function() ... end"`, schema.Describe(t.returned))
	}
	fault := t.asCall(func(L *lua.LState) { result, err = t.group.Explore(L, t.returned, options) })
	return result, cmp.Or(fault, err)
}

func (t *threadControl) asCall(work func(L *lua.LState)) error {
	box := t.binder.Sandbox
	_, fault := box.Call(box.L.NewFunction(func(L *lua.LState) int {
		work(L)
		return 0
	}))
	return fault
}

// ReturnsFunction reports whether the top level has returned a function, which Explore needs.
func (t *threadControl) ReturnsFunction() bool { return t.returned.Type() == lua.LTFunction }

// Visit plays an order of an explored function, and returns the place after so many of its steps.
func (t *threadControl) Visit(e *thread.Explored, order search.Order, steps int) (place *search.Place, err error) {
	fault := t.asCall(func(L *lua.LState) { place, err = e.Visit(L, order, steps) })
	return place, cmp.Or(fault, err)
}

// Threads returns the script's own threads.
func (t *threadControl) Threads() *thread.Group { return t.group }

// HoldThreads stops the script's threads before their next steps, or lets them run. It returns the error of any of them.
func (t *threadControl) HoldThreads(held bool) error {
	return t.plugins.attribute(t.group.SetHeld(held))
}

// StepThread lets one held thread take a step. It returns the error of any thread.
func (t *threadControl) StepThread(name string, way int) error {
	return t.plugins.attribute(t.group.Step(name, way))
}

// RunningThreads names the script's threads that have not ended.
func (t *threadControl) RunningThreads() (names []string) {
	for _, name := range t.group.Running() {
		names = append(names, "the running thread "+strings.TrimPrefix(name, "thread "))
	}
	return names
}
