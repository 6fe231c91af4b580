package api

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading/search"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/thread"
)

// openThreads connects the script's own threads to its other parts, and returns their calls.
func (s *Script) openThreads() (calls map[string]bind.Func) {
	s.threads, calls = thread.Open(s.binder, s.values, thread.Host{
		Schedule: func() (string, int64) {
			settings := s.host.Settings()
			return settings.Get("threads.schedule").Text, settings.Seed()
		},
		Params: s.snapshot, Modules: s.modules.loaded, Sim: s.sim,
		Source: func(file string) string { return s.modules.sources[file] },
	})
	s.stats.threads = s.threads
	return calls
}

// snapshot returns a plain table of what a table params holds, and nil for any other table.
func (ps *params) snapshot(table *lua.LTable) *lua.LTable {
	i := slices.IndexFunc(ps.tables, func(t paramTable) bool { return t.LTable == table })
	if i < 0 {
		return nil
	}
	L := ps.binder.Sandbox.L
	values := L.NewTable()
	for _, prefix := range [...]string{"", ps.tables[i].prefix} {
		for k := range ps.list {
			p, into := &ps.list[k], values
			name, ok := strings.CutPrefix(p.Name, prefix)
			if !ok {
				continue
			}
			if dot := strings.LastIndexByte(name, '.'); dot >= 0 { // a plugin's
				if into, ok = values.RawGetString(name[:dot]).(*lua.LTable); !ok {
					into = L.NewTable()
					values.RawSetString(name[:dot], into)
				}
				name = name[dot+1:]
			}
			into.RawSetString(name, p.Value.Scalar())
			p.ReadAtTopLevel = p.ReadAtTopLevel || ps.binder.TopLevel
		}
	}
	return values
}

// loaded returns the results of the scenario's modules, by file.
func (m *modules) loaded() *lua.LTable {
	table := m.sandbox.L.NewTable()
	for _, key := range slices.SortedFunc(maps.Keys(m.results), func(a, b module) int { return cmp.Compare(a.file, b.file) }) {
		if result := m.results[key]; result != nil && key.folder == m.folder {
			table.RawSetString(key.file, result)
		}
	}
	return table
}

// SettleThreads tells the script's threads how much world time has passed, and lets them use the world.
// It returns the error of any of them.
func (s *Script) SettleThreads(elapsed float64) error {
	return s.plugins.attribute(s.threads.Settle(elapsed))
}

// ThreadNotices returns the reports of data races and deadlocks that have come since the last call.
func (s *Script) ThreadNotices() []string { return s.threads.Notices() }

// HasUsedOSThreads reports whether the run may depend on the timing of the script's own threads.
func (s *Script) HasUsedOSThreads() bool { return s.threads.Findings().Unrepeatable }

// Explore searches the orders of the function that the top level returned.
func (s *Script) Explore(options search.Options) (result *search.Result, err error) {
	if !s.ReturnsFunction() {
		main := s.modules.mainPath
		last := Site{File: main, Line: strings.Count(strings.TrimRight(s.modules.sources[main], " \t\n"), "\n") + 1}
		return nil, s.binder.ErrorAt(last, `the file returns %s; it must end with "return function() ... end"`, schema.Describe(s.returned))
	}
	fault := s.asCall(func(L *lua.LState) { result, err = s.threads.Explore(L, s.returned, options) })
	return result, cmp.Or(fault, err)
}

func (s *Script) asCall(work func(L *lua.LState)) error {
	box := s.binder.Sandbox
	_, fault := box.Call(box.L.NewFunction(func(L *lua.LState) int {
		work(L)
		return 0
	}))
	return fault
}

// ReturnsFunction reports whether the top level has returned something to Explore.
func (s *Script) ReturnsFunction() bool { return s.returned.Type() == lua.LTFunction }

// Visit plays an order of an explored function, and returns the place after so many of its steps.
func (s *Script) Visit(e *thread.Explored, order search.Order, steps int) (place *search.Place, err error) {
	fault := s.asCall(func(L *lua.LState) { place, err = e.Visit(L, order, steps) })
	return place, cmp.Or(fault, err)
}

// Threads returns the script's own threads.
func (s *Script) Threads() *thread.Group { return s.threads }

// HoldThreads stops the script's threads before their next steps, or lets them run. It returns the error of any of them.
func (s *Script) HoldThreads(held bool) error { return s.plugins.attribute(s.threads.SetHeld(held)) }

// StepThread lets one held thread take a step. It returns the error of any thread.
func (s *Script) StepThread(name string, way int) error {
	return s.plugins.attribute(s.threads.Step(name, way))
}
