package api

import (
	"cmp"
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/world"
	"rubble/scripting/api/schema"
	"rubble/scripting/native"
)

// engine returns the settings as the simulation takes them, with placeholders for curves, which the next step replaces.
// It refuses async mode if a curve needs Lua. One that would raise an error passes, as init may yet set what it reads.
func (f *functions) engine(settings Settings) (world.Settings, error) {
	f.curves, f.unlisted = settings.functions(), true
	f.reconfigured = f.reconfigured || len(f.curves) > 0
	engine, err := settings.engine(func(fn Value) *world.Curve { return f.curveOnWorkers(fn, nil) })
	if err = cmp.Or(err, f.potentials.refuseAsync(settings)); err != nil || !settings.isAsync() {
		return engine, err
	}
	translations, err := translateAll(f.curves, f.translator.Restitution)
	if err != nil {
		return engine, err
	}
	return engine, f.refuseInAsync(translations)
}

func (f *functions) callCurve(fn Value, speed float64) (float64, error) {
	f.binder.ReadOnly = "restitution"
	result, err := f.callInLua(fn, lua.LNumber(speed))
	f.binder.ReadOnly = ""
	if err != nil {
		return 0, err
	}
	restitution, isNumber := result.(lua.LNumber)
	if !isNumber || math.IsNaN(float64(restitution)) {
		return 0, f.binder.ErrorAt(fn.Site, "response: the restitution at speed %s is %s; it must be a number", schema.FormatNumber(speed), schema.Describe(result))
	}
	return min(max(float64(restitution), 0), 1), nil
}

// curveOnWorkers fails at every hit if there is no program, as Lua would for a function that raises an error.
func (f *functions) curveOnWorkers(fn Value, program *expr.Program) *world.Curve {
	return &world.Curve{Concurrent: true, At: func(speed float64) (float64, error) {
		if program != nil {
			if restitution, ok := program.At(speed); ok {
				return min(max(restitution, 0), 1), nil
			}
		}
		return 0, &failure{f, fn.Site, fmt.Sprintf("response: the workers found no restitution at speed %s", schema.FormatNumber(speed)), func() error {
			_, err := f.callCurve(fn, speed)
			return err
		}}
	}}
}

func (f *functions) refuseInAsync(curves []native.Translation) error {
	for i, curve := range curves {
		if refusal := curve.Refusal; refusal != nil && !refusal.Raises {
			return f.binder.ErrorAt(siteOfRefusal(f.curves[i], refusal),
				"response: %v, because it %s; keep it to arithmetic, or use lockstep mode", world.ErrCurveInAsync, refusal.Reason)
		}
	}
	return nil
}
