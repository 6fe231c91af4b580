package response

import (
	"cmp"
	"errors"
	"math"

	"rubble/engine/world"
)

// Table finds the response of a pair by the numbers of its materials. It is safe for concurrent use.
type Table struct {
	Standard     *world.Response
	between      map[[2]uint16]*world.Response
	standardWall world.Response
	betweenWall  map[[2]uint16]*world.Response // as between, where one of the two is a wall
	Rough        bool                          // some hit can change a spin
	Lossy        bool                          // some bounce may be inelastic
	Serial       bool                          // some curve must not be called by a worker
	Revision     int                           // counts the calls of Set
	Ignoring     Ignoring
	groups       groups
}

// NewTable numbers the materials that the responses name.
func NewTable(responses world.Responses, materials *world.Names) *Table {
	table := &Table{between: map[[2]uint16]*world.Response{}, betweenWall: map[[2]uint16]*world.Response{}}
	table.standardWall = world.Response{
		Kind: world.Bounce, Restitution: responses.WallRestitution, Friction: responses.Default.Friction, Rolling: responses.Default.Rolling,
	}
	table.Standard = table.keep(responses.Default)
	if table.Standard.Kind == world.Ignore {
		for group := range table.Ignoring {
			table.Ignoring[group] = AllClasses
		}
	}
	for _, pair := range responses.Pairs() {
		table.Set(pair, new(responses.Between[pair]), materials)
	}
	return table
}

// Set gives a pair of materials a response, or with nil the standard one. Nothing else may be using the table.
func (t *Table) Set(pair world.MaterialPair, response *world.Response, materials *world.Names) {
	t.Revision++
	a, b := materials.Intern(pair[0]), materials.Intern(pair[1])
	if max(a, b) > math.MaxUint16 {
		return
	}
	if key := materialKey(uint16(a), uint16(b)); response == nil {
		delete(t.between, key)
		delete(t.betweenWall, key)
	} else {
		t.between[key], t.betweenWall[key] = t.keep(*response), t.forWall(*response)
	}
	kind := cmp.Or(response, t.Standard).Kind
	if (kind == world.Ignore) != (t.Standard.Kind == world.Ignore) {
		t.groups.singleOut(uint16(a))
		t.groups.singleOut(uint16(b))
	}
	t.Ignoring.set(t.groups.of(uint16(a)), t.groups.of(uint16(b)), kind)
}

func (t *Table) keep(response world.Response) *world.Response {
	t.Rough = t.Rough || response.Turns()
	t.Lossy = t.Lossy || response.Kind == world.Bounce && (response.Restitution < 1 || response.Curve != nil || t.standardWall.Restitution < 1)
	t.Serial = t.Serial || response.Curve != nil && !response.Curve.Concurrent
	return &response
}

func (t *Table) forWall(response world.Response) *world.Response {
	if response.WallKeepsKind || response.Kind == world.Merge {
		response.Kind = world.Bounce
	}
	if response.WallKeepsRestitution {
		response.Restitution, response.Curve = t.standardWall.Restitution, nil
	}
	return &response
}

// OfWall returns the response between a body and a wall, by their materials.
func (t *Table) OfWall(body, wall uint16) *world.Response {
	if wall != 0 {
		if response := t.betweenWall[materialKey(body, wall)]; response != nil {
			return response
		}
	}
	return &t.standardWall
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
