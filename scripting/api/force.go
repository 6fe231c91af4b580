package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/body"
)

var forceEntries = []Entry{{
	Name: "force", Place: TopLevel, Help: "Adds a force that acts on every body in every step. Plain arithmetic runs natively, on the workers.",
	Args: []Key{{Name: "fn", Type: Function, Annotation: "fun(body: body, time: number): vector?", Required: true, Help: "fn(body, time) returns the force, or nil for none. It may not change the world."}},
}}

var forceResult = Key{Type: Vector}

func (f *functions) addForce(c call) {
	fn := c.Arg(0)
	fn.Site = c.Site()
	f.forces = append(f.forces, fn)
}

// start replaces the forces of the script before. Each runs in Lua until step has translated it.
func (f *functions) start() {
	f.sim.Internals().SetPotentials(nil)
	f.sim.SetForces(f.forcesInLua())
}

func (f *functions) forcesInLua() (forces []sim.Force) {
	for _, fn := range f.forces {
		forces = append(forces, f.forceInLua(fn))
	}
	return forces
}

func (f *functions) forceInLua(fn Value) sim.Force {
	return sim.Force{
		Apply: func(batch *sim.Batch) error { return f.applyForce(fn, batch) }, Stateful: f.translator.Stateful(fn.Lua),
	}
}

func (f *functions) applyForce(fn Value, batch *sim.Batch) error {
	f.binder.ReadOnly = "force"
	defer func() { f.binder.ReadOnly, f.bodies.MidStep = "", body.MidStep{} }()
	var time lua.LValue = lua.LNumber(batch.Time)
	for i := range batch.Force {
		id := batch.ID(i)
		f.bodies.MidStep = body.MidStep{ID: id, Pos: batch.Pos[i], Vel: batch.Vel[i]}
		result, err := f.callInLua(fn, f.bodies.Get(id), time)
		if err != nil {
			return err
		}
		if result == lua.LNil {
			continue
		}
		force, err := f.binder.Convert(&forceResult, result)
		if err != nil {
			return f.binder.ErrorAt(fn.Site, "force: the result for body %d %v", id, err)
		}
		batch.Force[i] = batch.Force[i].Add(force.Vector)
	}
	return nil
}

// forceBesideLua is for a native force in a step that also runs Lua, which may change what the force reads.
// It runs in its place in the order of forces, and is translated anew for each batch.
func (f *functions) forceBesideLua(fn Value, notice func(string)) sim.Force {
	return sim.Force{Apply: func(batch *sim.Batch) error {
		translation, err := f.translator.Force(fn.Lua)
		switch {
		case err != nil:
			return placeLimit(fn, err)
		case translation.Program == nil:
			f.reportFallback("force", fn, translation.Refusal, notice)
			return f.applyForce(fn, batch)
		}
		return f.runForce(fn, translation.Program, batch)
	}}
}

// failureAmongBodies is that of a native force which reads other bodies. Only a step has those where it saw them, so the
// step is repeated in Lua to find the error.
type failureAmongBodies struct {
	fn   Value
	body world.ID
}

func (e *failureAmongBodies) Error() string {
	return fmt.Sprintf("the force on body %d has failed", e.body)
}

// repeatInLua follows the undoing of the step, which reorders the bodies. So the one that failed is tried first.
func (f *functions) repeatInLua(failed *failureAmongBodies) error {
	suspect := sim.Force{Apply: func(batch *sim.Batch) error {
		for i := range batch.Force {
			if batch.ID(i) == failed.body {
				return f.applyForce(failed.fn, batch.Only(i))
			}
		}
		return nil
	}}
	f.sim.SetForces(append([]sim.Force{suspect}, f.forcesInLua()...))
	return f.sim.Step()
}

// runForce is safe to call concurrently.
func (f *functions) runForce(fn Value, program *expr.Program, batch *sim.Batch) error {
	i, ok := program.AddForces(batch)
	if ok {
		return nil
	}
	if program.ReadsWorld() {
		return &failureAmongBodies{fn, batch.ID(i)}
	}
	id, alone := batch.ID(i), batch.Only(i)
	return &failure{f, fn.Site, fmt.Sprintf("force: the result for body %d is not a finite vector", id), func() error {
		if !f.sim.Has(id) {
			return nil
		}
		return f.applyForce(fn, alone)
	}}
}
