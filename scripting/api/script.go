package api

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/scripting/sandbox"
)

// Script is one load of a scenario: a Lua state with Rubble's names in it.
// Its life is New, Inherit if it replaces another, Load, Start, hooks, Close.
type Script struct {
	box    *sandbox.State
	sim    *sim.Sim
	folder Folder

	stage     Stage
	top       Draft  // set while the top level runs
	run       Run    // set by Start
	computing string // "force" or "restitution" while such a function runs

	vec3Meta, bodyMeta, hitMeta, statsMeta *lua.LTable

	bodies             bodies
	params             []Param
	lesson             declaredLesson
	forces             []sim.Force
	forceFns, curveFns []lua.LValue
	native             nativeFunctions
	modules            map[module]lua.LValue // nil while a module loads
	sources            map[string]string     // by path
	mainPath           string
	plugins            []*plugin // in order of use
	pristine           []named   // the global functions, before any script ran
	heritage           *heritage // set from Inherit to Start
}

// New returns a script that has not run yet.
func New(options sandbox.Options, simulation *sim.Sim, folder Folder) *Script {
	s := &Script{
		box: sandbox.New(options), sim: simulation, folder: folder,
		bodies: newBodies(), modules: map[module]lua.LValue{}, sources: map[string]string{},
	}
	L := s.box.L
	for i := range Reference {
		if entry := &Reference[i]; entry.Kind == Call || entry.Kind == Setting {
			L.SetGlobal(entry.Name, s.bind(entry, 0))
		}
	}
	s.vec3Meta, s.bodyMeta, s.hitMeta, s.statsMeta = s.newVec3Meta(), s.newBodyMeta(), s.newHitMeta(), s.newStatsMeta()
	s.openNative()
	L.SetGlobal("params", s.newParams(""))
	L.SetGlobal("state", L.NewTable())
	for name, value := range entries(L.G.Global) {
		if value.Type() == lua.LTFunction {
			s.pristine = append(s.pristine, named{name.String(), value})
		}
	}
	s.box.Keep(s.held)
	return s
}

// Load runs the top level of the named file against a draft. It changes nothing else.
func (s *Script) Load(name string, draft Draft) error {
	path, text, err := s.folder.Read(name)
	if err != nil {
		return err
	}
	chunk, err := s.compile(path, text)
	if err != nil {
		return err
	}
	s.stage, s.top, s.mainPath = draft, draft, path
	_, err = s.box.Call(chunk)
	if s.top = nil; err != nil {
		return s.blame(err)
	}
	return s.settleLesson()
}

func (s *Script) compile(path, text string) (chunk *lua.LFunction, err error) {
	s.sources[path] = text
	return s.box.Compile(path, text)
}

// Start ends the load, once the draft's bodies exist: from now on the script acts on the run, and math.random
// draws from the stream given. It returns warnings of what could not be kept from the script before.
func (s *Script) Start(run Run, random *sandbox.Random) (warnings []string) {
	s.stage, s.run = run, run
	s.box.SetRandom(random)
	s.sim.SetForces(s.forces)
	s.settleSpawns()
	if s.heritage != nil {
		warnings = s.heritage.finish()
		s.heritage = nil
	}
	return warnings
}

// ErrorAt returns err as a fault of that line.
func (s *Script) ErrorAt(site Site, err error) error {
	return s.box.ErrorAt(site.File, site.Line, err.Error())
}

// Interrupt ends the running call. It is safe to call concurrently.
func (s *Script) Interrupt() { s.box.Interrupt() }

// Close frees the Lua state.
func (s *Script) Close() { s.box.Close() }

// held yields the Lua values that only Go refers to, so that they count as the script's memory.
func (s *Script) held(yield func(lua.LValue) bool) {
	values := slices.AppendSeq(slices.Collect(maps.Values(s.bodies.data)), maps.Values(s.modules))
	for id, handle := range s.bodies.spawned {
		values = append(values, handle, s.bodies.declared[id].data)
	}
	for _, p := range s.plugins {
		if values = append(values, p.globals); p.hooks != nil {
			values = append(values, p.hooks)
		}
	}
	for _, value := range slices.Concat(values, s.forceFns, s.curveFns) {
		if value != nil && !yield(value) {
			return
		}
	}
}

// newMeta returns a metatable for a class, which scripts can neither see nor replace.
func (s *Script) newMeta(class *Entry, operators map[string]func(call) int) *lua.LTable {
	meta := s.box.L.CreateTable(0, len(operators)+1)
	meta.RawSetString("__metatable", lua.LString(class.Name))
	for name, run := range operators {
		meta.RawSetString(name, s.operator(class, run))
	}
	return meta
}

// methodsOf returns the function that finds a method by name, or raises the error for an unknown field.
func (s *Script) methodsOf(class *Entry) func(c call) int {
	methods := map[lua.LValue]*lua.LFunction{}
	for i := range class.Methods {
		methods[lua.LString(class.Methods[i].Name)] = s.bind(&class.Methods[i], 1)
	}
	return func(c call) int {
		method, ok := methods[c.L.Get(2)]
		if !ok {
			c.raise("%s", unknownName("a "+class.Name, "field", c.L.Get(2), class.memberNames()))
		}
		return c.result(method)
	}
}

// fieldName returns the key of an __index or __newindex call, or "" if it is no string.
func (c call) fieldName() string {
	name, _ := c.L.Get(2).(lua.LString)
	return string(name)
}

// classOf returns the declaration of a class.
func classOf(name string) *Entry {
	for i := range Reference {
		if Reference[i].Kind == Class && Reference[i].Name == name {
			return &Reference[i]
		}
	}
	panic("api: no class " + name)
}
