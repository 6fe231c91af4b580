package api

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/world"
	"rubble/scripting/native"
)

// curve returns a restitution function as the simulation takes it. Outside Step that is a stand-in, which the next
// Step replaces.
func (s *Script) curve(fn Value) *world.Curve {
	s.curveFns, s.native.reconfigured = append(s.curveFns, fn.lua), true
	if chosen := s.native.chosen[fn]; chosen != nil {
		return chosen
	}
	return s.curveOnWorkers(fn, nil)
}

func (s *Script) curveInLua(fn Value) *world.Curve {
	return &world.Curve{At: func(speed float64) (float64, error) { return s.callCurve(fn, speed) }}
}

func (s *Script) callCurve(fn Value, speed float64) (float64, error) {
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
}

// curveOnWorkers fails at every hit if there is no program, as Lua would for a function that raises an error.
func (s *Script) curveOnWorkers(fn Value, program *expr.Program) *world.Curve {
	return &world.Curve{Concurrent: true, At: func(speed float64) (float64, error) {
		if program != nil {
			if restitution, ok := program.At(speed); ok {
				return min(max(restitution, 0), 1), nil
			}
		}
		return 0, &failure{s, fn.site, fmt.Sprintf("response: the workers found no restitution at speed %s", formatNumber(speed)), func() error {
			_, err := s.callCurve(fn, speed)
			return err
		}}
	}}
}

// checkCurves refuses async mode early, if a restitution function needs Lua. One that would raise an error passes,
// as init may yet set what it reads.
func (s *Script) checkCurves(settings Settings) error {
	if s.native.chosen != nil || !settings.isAsync() {
		return nil
	}
	fns := settings.functions()
	curves, err := s.translateAll(fns, s.native.translator.Restitution)
	if err != nil {
		return err
	}
	return s.refuseInAsync(fns, curves)
}

func (s *Script) refuseInAsync(fns []Value, curves []native.Translation) error {
	for i, curve := range curves {
		if refusal := curve.Refusal; refusal != nil && !refusal.Raises {
			return s.ErrorAt(siteOfRefusal(fns[i], refusal),
				fmt.Errorf("response: %w, because it %s; keep it to arithmetic, or use lockstep mode", world.ErrCurveInAsync, refusal.Reason))
		}
	}
	return nil
}

func (s Settings) isAsync() bool { return world.Mode(s.Get("threads.mode").Text) == world.Async }
