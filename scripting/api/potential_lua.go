package api

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/physics"
	"rubble/engine/world"
	"rubble/scripting/api/schema"
	"rubble/scripting/native"
)

// luaPotential calls a potential's function in Lua.
type luaPotential struct {
	functions *functions
	potential

	lessEffects native.Translation
	expected    []float64 // its energies
}

func (p *luaPotential) at(distance float64, a, b world.ID) (float64, error) {
	f := p.functions
	outer := f.binder.ReadOnly
	f.binder.ReadOnly = "potential"
	result, err := f.callInLua(p.fn, lua.LNumber(distance), f.bodies.Get(a), f.bodies.Get(b))
	f.binder.ReadOnly = outer
	energy, isNumber := result.(lua.LNumber)
	if err == nil && result != lua.LNil && (!isNumber || !(math.Abs(float64(energy)) <= math.MaxFloat64)) {
		err = f.binder.ErrorAt(p.fn.Site, "potential: the energy of bodies %d and %d at the distance %s is %s; it must be a finite number",
			a, b, schema.FormatNumber(distance), schema.Describe(result))
	}
	return float64(energy), err
}

func (p *luaPotential) energies(pairs *physics.Pairs) (err error) {
	ids := pairs.View.Bodies.ID
	for i := 0; i < len(pairs.Square) && err == nil; i++ {
		pairs.Result[i], err = p.at(math.Sqrt(pairs.Square[i]), ids[pairs.A[i]], ids[pairs.B[i]])
	}
	return err
}

// stencil gives a derivative of the fourth order from the values at some steps from a point, each with its weight.
// Their third difference, by the other weights, is tiny unless the function has a jump or a kink among them.
type stencil []struct{ steps, weight, third float64 }

var (
	central  = stencil{{-2, 1, -1}, {-1, -8, 2}, {1, 8, -2}, {2, -1, 1}}
	backward = stencil{{0, 25, 2}, {-1, -48, -6}, {-2, 36, 6}, {-3, -16, -2}, {-4, 3, 0}}
)

// stepShare, of the distance, balances the error of a stencil on a steep potential against that of rounding.
const stepShare = 1.0 / (1 << 13)

// pulls takes the derivative of the function less its effects, for each pair for which that gives the energy that Lua does.
// For the others it takes differences.
func (p *luaPotential) pulls(pairs *physics.Pairs) (err error) {
	ids, isTranslated := pairs.View.Bodies.ID, p.lessEffects.Program != nil
	if isTranslated {
		_ = p.lessEffects.Program.OnPairs(pairs) // a program returns no error
		p.expected = append(p.expected[:0], pairs.Result...)
		_ = p.lessEffects.Pull.OnPairs(pairs)
	}
	for i, square := range pairs.Square {
		distance, a, b, energy := math.Sqrt(square), ids[pairs.A[i]], ids[pairs.B[i]], 0.0
		if isTranslated {
			energy, err = p.at(distance, a, b)
		}
		if err == nil && (!isTranslated || energy != p.expected[i]) {
			pairs.Result[i], err = p.pullByDifferences(distance, a, b)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pullByDifferences never asks beyond the range. Beside a jump or a kink it keeps to the smooth side.
func (p *luaPotential) pullByDifferences(distance float64, a, b world.ID) (_ float64, err error) {
	step := float64(distance * stepShare)
	inRange := func(steps float64) bool { return p.reach == 0 || distance+float64(steps*step) <= p.reach }
	measure := func(points stencil, step float64) (slope, roughness float64) {
		for i := 0; i < len(points) && err == nil; i++ {
			var energy float64
			energy, err = p.at(distance+float64(points[i].steps*step), a, b)
			slope, roughness = slope+float64(points[i].weight*energy), roughness+float64(points[i].third*energy)
		}
		return slope / (12 * step), math.Abs(roughness / step)
	}
	if !inRange(2) {
		slope, _ := measure(backward, step)
		return slope / distance, err
	}
	const smooth, smoother = 1e-4, 1.0 / 16
	slope, roughness := measure(central, step)
	for _, side := range [...]float64{1, -1} {
		if roughness <= smooth*math.Abs(slope) || !inRange(-4*side) {
			break
		}
		if oneSided, rest := measure(backward, side*step); rest < smoother*roughness {
			slope, roughness = oneSided, rest
		}
	}
	return slope / distance, err
}

// blame is safe to call concurrently.
func (p *luaPotential) blame(a, b world.ID, distance float64) error {
	message := fmt.Sprintf("potential: the force between bodies %d and %d at the distance %s is not finite, or too great to follow",
		a, b, schema.FormatNumber(distance))
	return &failure{p.functions, p.fn.Site, message, func() error {
		_, err := p.at(distance, a, b)
		return err
	}}
}
