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
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/schema"
	"rubble/scripting/native"
	"rubble/scripting/sandbox"
)

// functions holds a script's force and restitution functions, and runs each natively if it can, or else in Lua.
type functions struct {
	binder     *bind.Binder
	sim        *sim.Sim
	bodies     *body.Handles
	translator *native.Translator
	potentials potentials

	forces, curves []Value       // a curve is a restitution function
	reported       map[Site]bool // the functions that a notice has said run in Lua
	proceed        func() bool   // is asked before each call of Lua in a step

	installed    map[Value]curveForm    // the curves as step last gave them to the simulation,
	given        map[Value]*world.Curve // and what it gave
	reconfigured bool                   // the simulation may have been given placeholders since then
	unlisted     bool                   // curves may not be those of the settings in force
}

func newFunctions(b *bind.Binder, simulation *sim.Sim, bodies *body.Handles, host *host) *functions {
	f := &functions{binder: b, sim: simulation, bodies: bodies, reported: map[Site]bool{}}
	f.potentials = potentials{functions: f, host: host}
	b.Sandbox.Keep(func() (values []lua.LValue) {
		for _, p := range f.potentials.list {
			values = append(values, p.fn.Lua)
		}
		for _, fn := range slices.Concat(f.forces, f.curves) {
			values = append(values, fn.Lua)
		}
		return values
	})
	return f
}

type curveForm struct {
	program   *expr.Program
	onWorkers bool
}

// step runs a step of the simulation. It first translates every function anew, as a hook may have changed what it reads.
func (f *functions) step(settings Settings, notice func(string)) error {
	if err := f.prepareStep(settings, notice); err != nil {
		return err
	}
	err := f.sim.Step()
	if failed, ok := errors.AsType[*failureAmongBodies](err); ok {
		err = f.repeatInLua(failed)
	}
	f.proceed = nil
	if failed, ok := errors.AsType[*failure](err); ok {
		return failed.explain(f)
	}
	return err
}

// callInLua calls a force or a curve, unless the step is to stop.
func (f *functions) callInLua(fn Value, args ...lua.LValue) (lua.LValue, error) {
	if f.proceed != nil && !f.proceed() {
		return nil, sim.ErrStopped
	}
	return f.binder.Sandbox.Call(fn.Lua, args...)
}

func (f *functions) prepareStep(settings Settings, notice func(string)) error {
	if f.unlisted {
		f.curves, f.unlisted = settings.functions(), false
	}
	forces, err := translateAll(f.forces, f.translator.Force)
	if err != nil {
		return err
	}
	curves, err := translateAll(f.curves, f.translator.Restitution)
	if err != nil {
		return err
	}
	isRefused := func(t native.Translation) bool { return t.Program == nil }
	async := settings.isAsync()
	if err := f.refuseInAsync(curves); async && err != nil {
		return err
	}
	runsLua, err := f.potentials.install()
	if err != nil {
		return err
	}
	runsLua = runsLua || slices.ContainsFunc(forces, isRefused) || !async && slices.ContainsFunc(curves, isRefused)

	applied := make([]sim.Force, len(forces))
	for i, fn := range f.forces {
		switch {
		case isRefused(forces[i]):
			f.reportFallback("force", fn, forces[i].Refusal, notice)
			applied[i] = f.forceInLua(fn)
		case runsLua:
			applied[i] = f.forceBesideLua(fn, notice)
		default:
			program := forces[i].Program
			applied[i] = sim.Force{
				Concurrent: !async || !program.ReadsWorld(), // an async worker has only a copy of the bodies' motion
				Apply:      func(batch *sim.Batch) error { return f.runForce(fn, program, batch) },
			}
		}
	}
	f.sim.SetForces(applied)

	forms := map[Value]curveForm{}
	for i, fn := range f.curves {
		if isRefused(curves[i]) {
			f.reportFallback("restitution", fn, curves[i].Refusal, notice)
		}
		forms[fn] = curveForm{curves[i].Program, async || !runsLua}
	}
	return f.installCurves(settings, forms)
}

func translateAll(fns []Value, translate func(lua.LValue) (native.Translation, error)) ([]native.Translation, error) {
	translations := make([]native.Translation, len(fns))
	for i, fn := range fns {
		var err error
		translations[i], err = translate(fn.Lua)
		if err != nil {
			return nil, placeLimit(fn, err)
		}
	}
	return translations, nil
}

// placeLimit gives the function's line to a limit error that came before its first instruction, and so has none.
func placeLimit(fn Value, err error) error {
	if limit, ok := errors.AsType[*sandbox.Error](err); ok && limit.File == "" {
		limit.File, limit.Line = fn.Site.File, fn.Site.Line
	}
	return err
}

func (f *functions) installCurves(settings Settings, forms map[Value]curveForm) error {
	isSame := func(a, b curveForm) bool { return a.onWorkers == b.onWorkers && a.program.Equal(b.program) }
	if len(forms) == 0 {
		f.installed, f.given, f.reconfigured = nil, nil, false
		return nil
	}
	if !f.reconfigured && maps.EqualFunc(forms, f.installed, isSame) {
		return nil
	}
	curves := map[Value]*world.Curve{}
	for fn, form := range forms {
		curves[fn] = &world.Curve{At: func(speed float64) (float64, error) { return f.callCurve(fn, speed) }}
		if form.onWorkers {
			curves[fn] = f.curveOnWorkers(fn, form.program)
		}
	}
	engine, err := settings.engine(func(fn Value) *world.Curve { return curves[fn] })
	if err != nil {
		return err
	}
	f.installed, f.given, f.reconfigured = forms, curves, false
	return f.sim.Configure(engine)
}

// reportFallback says once why a function runs in Lua, unless it is about to raise an error.
func (f *functions) reportFallback(kind string, fn Value, refusal *native.Refusal, notice func(string)) {
	if defined := cmp.Or(schema.SiteOf(fn.Lua), fn.Site); !refusal.Raises && !f.reported[defined] {
		f.reported[defined] = true
		notice(fmt.Sprintf("%s: this %s function runs in Lua, which is slower than native code, because it %s", siteOfRefusal(fn, refusal), kind, refusal.Reason))
	}
}

func siteOfRefusal(fn Value, refusal *native.Refusal) Site {
	return cmp.Or(Site{File: refusal.File, Line: refusal.Line}, fn.Site)
}

// failure is the error of a native program, where Lua would have raised one.
type failure struct {
	owner   *functions
	site    Site
	message string
	replay  func() error // makes the same call in Lua, so only the script's goroutine may use it
}

func (f *failure) Error() string { return f.message }

// explain repeats the call in Lua, to get Lua's own message. In async mode a failure arrives late, so what the function
// reads may have changed since, or a reload may have replaced the function.
func (f *failure) explain(running *functions) error {
	if f.owner != running {
		return nil
	}
	return cmp.Or(f.replay(), running.binder.ErrorAt(f.site, "%v", f))
}
