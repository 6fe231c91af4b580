package response

import (
	"errors"
	"math"

	"rubble/engine/world"
)

// Table finds the response of a pair by the numbers of its materials. It is safe for concurrent use.
type Table struct {
	Standard        *world.Response
	between         map[[2]uint16]*world.Response
	wallRestitution float64
	Rough           bool // some hit can change a spin
	Serial          bool // some curve must not be called by a worker
}

// NewTable numbers the materials that the responses name.
func NewTable(responses world.Responses, materials *world.Names) *Table {
	table := &Table{wallRestitution: responses.WallRestitution, between: map[[2]uint16]*world.Response{}}
	keep := func(response world.Response) *world.Response {
		table.Rough = table.Rough || response.Friction > 0
		table.Serial = table.Serial || response.Curve != nil && !response.Curve.Concurrent
		return &response
	}
	table.Standard = keep(responses.Default)
	for _, pair := range responses.Pairs() {
		if a, b := materials.Intern(pair[0]), materials.Intern(pair[1]); max(a, b) <= math.MaxUint16 {
			table.between[materialKey(uint16(a), uint16(b))] = keep(responses.Between[pair])
		}
	}
	return table
}

func materialKey(a, b uint16) [2]uint16 { return [2]uint16{min(a, b), max(a, b)} }

// Of returns the response between two bodies.
func (t *Table) Of(a, b *world.Trait) *world.Response {
	if len(t.between) > 0 {
		if response := t.between[materialKey(a.Material, b.Material)]; response != nil {
			return response
		}
	}
	return t.Standard
}

var errCurveNaN = errors.New("the restitution function gave NaN")

// restitution returns the response's restitution at a closing speed. If its curve fails, the hit is elastic.
func restitution(response *world.Response, speed float64) (float64, error) {
	if response.Curve == nil {
		return response.Restitution, nil
	}
	value, err := response.Curve.At(speed)
	if err == nil && math.IsNaN(value) {
		err = errCurveNaN
	}
	if err != nil {
		return 1, err
	}
	return max(0, min(1, value)), nil
}
