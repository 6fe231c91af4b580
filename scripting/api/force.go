package api

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/engine/world"
)

var forceEntries = []Entry{{
	Name: "force", Place: TopLevel, run: addForce, Help: "Adds a force that acts on every body in every step.",
	Args: []Key{{Name: "fn", Type: Function, Required: true, Help: "fn(body, time) returns the force, or nil for none. It may not change the world."}},
}}

var forceResult = Key{Type: Vector}

// midStep is where a force function sees its body: at the middle of the step.
type midStep struct {
	id       world.ID
	pos, vel world.Vec3
}

func addForce(c call) int {
	s, fn := c.Script, c.arg(0)
	fn.site = c.site()
	s.forceFns = append(s.forceFns, fn.lua)
	s.forces = append(s.forces, sim.Force{Apply: func(batch *sim.Batch) error { return s.applyForce(fn, batch) }})
	return 0
}

func (s *Script) applyForce(fn Value, batch *sim.Batch) error {
	s.computing = "force"
	defer func() { s.computing, s.bodies.midStep = "", midStep{} }()
	var time lua.LValue = lua.LNumber(batch.Time)
	for i, id := range batch.ID {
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

func (s *Script) curve(fn Value) *world.Curve {
	s.curveFns = append(s.curveFns, fn.lua)
	return &world.Curve{At: func(speed float64) (float64, error) {
		s.computing = "restitution"
		result, err := s.box.Call(fn.lua, lua.LNumber(speed))
		s.computing = ""
		if err != nil {
			return 0, err
		}
		restitution, isNumber := result.(lua.LNumber)
		if !isNumber || math.IsNaN(float64(restitution)) {
			return 0, s.ErrorAt(fn.site, fmt.Errorf("response: the restitution at speed %s is %s; it must be a number", formatNumber(speed), describe(result)))
		}
		return min(max(float64(restitution), 0), 1), nil
	}}
}
