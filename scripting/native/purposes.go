package native

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/world"
)

// purpose is what a function is for, which bounds what it may do.
type purpose uint8

const (
	forRestitution purpose = iota // it sees no body
	forPotential                  // it may read bodies,
	forReading                    // and loop over their neighbours,
	forEach                       // and change its own
)

// Force translates fn(body, time). The program also fails where the force is out of range.
func (tr *Translator) Force(fn lua.LValue) (Translation, error) {
	return tr.translate(forReading, func(t *trace) Translation {
		inputs := func(first expr.Input) value {
			return vector{t.Input(first), t.Input(first + 1), t.Input(first + 2)}.value()
		}
		self := t.beginBody()
		t.own.field("pos").value, t.own.field("vel").value = inputs(expr.PosX), inputs(expr.VelX)
		t.own.field("mass").value, t.own.field("radius").value = number(t.Input(expr.Mass)), number(t.Input(expr.Radius))
		force := t.resultOf(fn, []value{self, number(t.Input(expr.Time))}, func(result value) value {
			if result.isNil() {
				return vector{}.value()
			}
			force := t.asVector(result)
			t.require(world.Largest, force[:]...)
			return force.value()
		})
		return Translation{Program: t.Program(t.sound, t.only(force).parts[:]...)}
	})
}

// Restitution translates fn(speed). The program fails on NaN, and does not clamp.
func (tr *Translator) Restitution(fn lua.LValue) (Translation, error) {
	return tr.translate(forRestitution, func(t *trace) Translation {
		restitution := t.resultOf(fn, []value{number(t.Input(expr.Argument))}, func(result value) value {
			t.require(math.Inf(1), t.asNumber(result))
			return result
		})
		return Translation{Program: t.Program(t.sound, t.only(restitution).parts[0])}
	})
}

// Potential translates fn(r, a, b), for which nil is no energy.
func (tr *Translator) Potential(fn lua.LValue) (Translation, error) { return tr.potential(fn, false) }

// PotentialLessEffects is Potential for the function without its effects: it stores nothing outside itself, and the Go
// functions that it calls return nothing. That may be another function, so each result must be checked against Lua's.
func (tr *Translator) PotentialLessEffects(fn lua.LValue) (Translation, error) {
	return tr.potential(fn, true)
}

func (tr *Translator) potential(fn lua.LValue, skipsEffects bool) (Translation, error) {
	return tr.translate(forPotential, func(t *trace) Translation {
		t.skipsEffects = skipsEffects
		square := t.Input(expr.Argument)
		args := []value{number(t.Apply(expr.Sqrt, square, square)), bodyAt(t.Input(expr.Self)), bodyAt(t.Input(expr.Other))}
		energy := t.only(t.resultOf(fn, args, func(result value) value {
			if result.isNil() {
				return constant(0)
			}
			return number(t.asNumber(result))
		})).parts[0]
		t.sound = t.Both(t.AvoidsInfinity(energy), t.sound) // a wall of math.huge has no slope that would tell of it
		pull := t.Times(expr.Constant(2), t.Derivative(energy, square))
		return Translation{
			Program: t.Program(t.sound, energy), Pull: t.Program(t.sound, pull),
			Forceless: t.readsPlace && pull == expr.Value{},
		}
	})
}

// Sum translates fn(body). The program's first result is 0 where fn gives nil. The number or the vector follows.
func (tr *Translator) Sum(fn lua.LValue) (Translation, error) {
	return tr.translate(forReading, func(t *trace) Translation {
		terms := t.resultOf(fn, []value{t.beginBody()}, func(result value) value {
			if !result.isNil() && result.kind != aNumber {
				result = t.asVector(result).value()
			}
			t.require(math.MaxFloat64, result.parts[:result.width()]...)
			return result
		})
		results := []expr.Value{{}}
		for _, term := range terms {
			if term.value.isNil() {
				continue
			}
			if len(results) > 1 {
				t.refuse("may give a number or a vector")
			}
			results = append([]expr.Value{t.logic.value(&t.Builder, term.where)}, term.value.parts[:term.value.width()]...)
		}
		return Translation{Program: t.Program(t.sound, results...)}
	})
}

// Each translates fn(body), which may assign to the body's fields.
func (tr *Translator) Each(fn lua.LValue) (Translation, error) {
	return tr.translate(forEach, func(t *trace) Translation {
		t.resultOf(fn, []value{t.beginBody()}, func(value) value { return value{} })
		assignments, results := t.assignments()
		return Translation{Program: t.Program(t.sound, results...), Assignments: assignments}
	})
}

// resultOf calls a function, and returns the cases of what convert makes of its first result.
// It leaves the guard at the ways that raise no error.
func (t *trace) resultOf(fn lua.LValue, args []value, convert func(value) value) []alternative {
	var result, converted cell
	passed := never
	t.eachWay(func() {
		t.set(&result, first(t.call(t.lift(fn), args).values))
		passed = t.logic.or(passed, t.guard)
	})
	if passed != never {
		t.guard, passed = passed, never
		t.eachWay(func() {
			t.set(&converted, convert(t.known(result.value)))
			passed = t.logic.or(passed, t.guard)
		})
	}
	t.guard = passed
	return t.cases(converted.value)
}

// only returns the value of cases that have one shape. There are none if every way raises an error.
func (*trace) only(cases []alternative) *value {
	if len(cases) == 0 {
		return &value{}
	}
	return &cases[0].value
}
