package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/sim"
	"rubble/engine/world"
)

var forceEntries = []Entry{{
	Name: "force", Place: TopLevel, run: addForce, Help: "Adds a force that acts on every body in every step. Plain arithmetic runs natively, on the workers.",
	Args: []Key{{Name: "fn", Type: Function, Annotation: "fun(body: body, time: number): vector?", Required: true, Help: "fn(body, time) returns the force, or nil for none. It may not change the world."}},
}}

var forceResult = Key{Type: Vector}

// midStep is where a force function sees its body: at the middle of the step.
type midStep struct {
	id       world.ID
	pos, vel world.Vec3
}

func addForce(c call) int {
	fn := c.arg(0)
	fn.site = c.site()
	c.forceFns, c.native.forces = append(c.forceFns, fn.lua), append(c.native.forces, fn)
	c.forces = append(c.forces, c.forceInLua(fn))
	return 0
}

func (s *Script) forceInLua(fn Value) sim.Force {
	return sim.Force{Apply: func(batch *sim.Batch) error { return s.applyForce(fn, batch) }}
}

func (s *Script) applyForce(fn Value, batch *sim.Batch) error {
	s.computing = "force"
	defer func() { s.computing, s.bodies.midStep = "", midStep{} }()
	var time lua.LValue = lua.LNumber(batch.Time)
	for i := range batch.Force {
		id := batch.ID(i)
		s.bodies.midStep = midStep{id, batch.Pos[i], batch.Vel[i]}
		result, err := s.box.Call(fn.lua, s.handle(id), time)
		if err != nil {
			return err
		}
		if result == lua.LNil {
			continue
		}
		force, err := forceResult.check(result)
		if err != nil {
			return s.ErrorAt(fn.site, fmt.Errorf("force: the result for body %d %w", id, err))
		}
		batch.Force[i] = batch.Force[i].Add(force.Vector)
	}
	return nil
}

func (s *Script) forceOnWorkers(fn Value, program *expr.Program) sim.Force {
	return sim.Force{Concurrent: true, Apply: func(batch *sim.Batch) error { return s.runForce(fn, program, batch) }}
}

// forceBesideLua is for a native force in a step that also runs Lua, which may change what the force reads.
// It keeps its turn among the forces, and is translated anew for each batch.
func (s *Script) forceBesideLua(fn Value, notice func(string)) sim.Force {
	return sim.Force{Apply: func(batch *sim.Batch) error {
		translation, err := s.native.translator.Force(fn.lua)
		switch {
		case err != nil:
			return s.placeLimit(fn, err)
		case translation.Program == nil:
			s.tellOfFallback("force", fn, translation.Refusal, notice)
			return s.applyForce(fn, batch)
		}
		return s.runForce(fn, translation.Program, batch)
	}}
}

// runForce is safe to call concurrently.
func (s *Script) runForce(fn Value, program *expr.Program, batch *sim.Batch) error {
	i, ok := program.AddForces(batch)
	if ok {
		return nil
	}
	id, alone := batch.ID(i), batch.Only(i)
	return &failure{s, fn.site, fmt.Sprintf("force: the result for body %d is not a finite vector", id), func() error {
		if !s.sim.Has(id) {
			return nil
		}
		return s.applyForce(fn, alone)
	}}
}
