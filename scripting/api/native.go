package api

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/native"
	"rubble/scripting/sandbox"
)

// nativeFunctions is what a script keeps to run its force and restitution functions without Lua.
type nativeFunctions struct {
	translator *native.Translator
	readers    map[lua.LValue]bool // the __index functions of params
	forces     []Value
	told       map[Site]bool // functions whose fallback has been noticed

	installed    map[Value]curveForm    // as Step last gave them to the simulation
	reconfigured bool                   // since then
	chosen       map[Value]*world.Curve // while Step does so
}

type curveForm struct {
	program   *expr.Program
	onWorkers bool
}

func (s *Script) openNative() {
	s.native.readers, s.native.told = map[lua.LValue]bool{}, map[Site]bool{}
	s.native.translator = native.New(s.box, native.Host{
		Vector: toVector, OnlyReads: func(index *lua.LFunction) bool { return s.native.readers[index] },
	})
}

// readNatively lets native functions read a table whose __index has no effect.
func (s *Script) readNatively(table *lua.LTable) *lua.LTable {
	s.native.readers[table.Metatable.(*lua.LTable).RawGetString("__index")] = true
	return table
}

// Step runs a step of the simulation, whose settings are those given. Every force and restitution function is
// translated first, since any hook may have changed what it reads. Notice is told once of each that stays in Lua.
func (s *Script) Step(settings Settings, notice func(string)) error {
	if err := s.prepareStep(settings, notice); err != nil {
		return s.blame(err)
	}
	err := s.sim.Step()
	if failed, ok := errors.AsType[*failure](err); ok {
		err = failed.explain(s)
	}
	return s.blame(err)
}

func (s *Script) prepareStep(settings Settings, notice func(string)) error {
	curveFns := settings.functions()
	forces, err := s.translateAll(s.native.forces, s.native.translator.Force)
	if err != nil {
		return err
	}
	curves, err := s.translateAll(curveFns, s.native.translator.Restitution)
	if err != nil {
		return err
	}
	isRefused := func(t native.Translation) bool { return t.Program == nil }
	async := settings.isAsync()
	if err := s.refuseInAsync(curveFns, curves); async && err != nil {
		return err
	}
	runsLua := slices.ContainsFunc(forces, isRefused) || !async && slices.ContainsFunc(curves, isRefused)

	applied := make([]sim.Force, len(forces))
	for i, fn := range s.native.forces {
		switch {
		case isRefused(forces[i]):
			s.tellOfFallback("force", fn, forces[i].Refusal, notice)
			applied[i] = s.forceInLua(fn)
		case runsLua:
			applied[i] = s.forceBesideLua(fn, notice)
		default:
			applied[i] = s.forceOnWorkers(fn, forces[i].Program)
		}
	}
	s.sim.SetForces(applied)

	forms := map[Value]curveForm{}
	for i, fn := range curveFns {
		if isRefused(curves[i]) {
			s.tellOfFallback("restitution", fn, curves[i].Refusal, notice)
		}
		forms[fn] = curveForm{curves[i].Program, async || !runsLua}
	}
	return s.installCurves(settings, forms)
}

func (s *Script) translateAll(fns []Value, translate func(lua.LValue) (native.Translation, error)) ([]native.Translation, error) {
	translations := make([]native.Translation, len(fns))
	for i, fn := range fns {
		var err error
		if translations[i], err = translate(fn.lua); err != nil {
			return nil, s.placeLimit(fn, err)
		}
	}
	return translations, nil
}

// placeLimit gives a line to a limit that was hit before the function's first instruction.
func (s *Script) placeLimit(fn Value, err error) error {
	if limit, ok := errors.AsType[*sandbox.Error](err); ok && limit.File == "" {
		limit.File, limit.Line = fn.site.File, fn.site.Line
	}
	return err
}

func (s *Script) installCurves(settings Settings, forms map[Value]curveForm) error {
	n := &s.native
	isSame := func(a, b curveForm) bool { return a.onWorkers == b.onWorkers && a.program.Equal(b.program) }
	if len(forms) == 0 || !n.reconfigured && maps.EqualFunc(forms, n.installed, isSame) {
		return nil
	}
	n.chosen = map[Value]*world.Curve{}
	for fn, form := range forms {
		if n.chosen[fn] = s.curveInLua(fn); form.onWorkers {
			n.chosen[fn] = s.curveOnWorkers(fn, form.program)
		}
	}
	engine, err := s.Engine(settings)
	if n.chosen = nil; err != nil {
		return err
	}
	n.installed, n.reconfigured = forms, false
	return s.sim.Configure(engine)
}

// functions returns the restitution functions in the order of their lines.
func (s Settings) functions() []Value {
	var fns []Value
	for _, value := range s {
		if value.Type == Function {
			fns = append(fns, value)
		}
	}
	slices.SortFunc(fns, func(a, b Value) int { return cmp.Or(cmp.Compare(a.site.File, b.site.File), a.site.Line-b.site.Line) })
	return fns
}

// tellOfFallback says nothing of a function that is about to raise an error.
func (s *Script) tellOfFallback(kind string, fn Value, refusal *native.Refusal, notice func(string)) {
	if defined := cmp.Or(siteOf(fn.lua), fn.site); !refusal.Raises && !s.native.told[defined] {
		s.native.told[defined] = true
		notice(fmt.Sprintf("%s: this %s function runs in Lua, which is slower than native code, because it %s", siteOfRefusal(fn, refusal), kind, refusal.Reason))
	}
}

func siteOfRefusal(fn Value, refusal *native.Refusal) Site {
	return cmp.Or(Site{refusal.File, refusal.Line}, fn.site)
}

// failure is a program's report that Lua would have raised an error.
type failure struct {
	script  *Script
	site    Site
	message string
	replay  func() error // makes the same call in Lua, so only the script's goroutine may use it
}

func (f *failure) Error() string { return f.message }

// explain returns the error in Lua's own words. In async mode the report comes late: what the function reads
// may have changed since, or a reload may have replaced the function.
func (f *failure) explain(running *Script) error {
	if f.script != running {
		return nil
	}
	return cmp.Or(f.replay(), running.ErrorAt(f.site, f))
}
