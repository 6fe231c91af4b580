package physics

import (
	"errors"
	"math"

	"rubble/engine/world"
)

// inertia is a solid sphere's moment of inertia over mass times radius squared.
const inertia = 0.4

// Ball is a copy of one body, for a response to work on.
type Ball struct {
	Pos, Vel, Spin vec3
	Radius         float64
	world.Trait
}

// lightness is the inverse of the mass that a hit feels.
func lightness(trait *world.Trait) float64 {
	if trait.Flags&world.Fixed != 0 {
		return 0
	}
	return 1 / trait.Mass
}

// ResponseTable finds the response of a pair by the numbers of its materials. It is safe for concurrent use.
type ResponseTable struct {
	standard        *world.Response
	between         map[[2]uint16]*world.Response
	wallRestitution float64
	rough           bool // some hit can change a spin
	// Serial says that some curve must not be called by a worker.
	Serial bool
}

// NewResponseTable numbers the materials that the responses name.
func NewResponseTable(responses world.Responses, materials *world.Names) *ResponseTable {
	table := &ResponseTable{wallRestitution: responses.WallRestitution, between: map[[2]uint16]*world.Response{}}
	keep := func(response world.Response) *world.Response {
		table.rough = table.rough || response.Friction > 0
		table.Serial = table.Serial || response.Curve != nil && !response.Curve.Concurrent
		return &response
	}
	table.standard = keep(responses.Default)
	for _, pair := range responses.Pairs() {
		if a, b := materials.Intern(pair[0]), materials.Intern(pair[1]); max(a, b) <= math.MaxUint16 {
			table.between[materialKey(uint16(a), uint16(b))] = keep(responses.Between[pair])
		}
	}
	return table
}

func materialKey(a, b uint16) [2]uint16 { return [2]uint16{min(a, b), max(a, b)} }

func (t *ResponseTable) of(a, b *world.Trait) *world.Response {
	if len(t.between) > 0 {
		if response := t.between[materialKey(a.Material, b.Material)]; response != nil {
			return response
		}
	}
	return t.standard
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

// meeting is the geometry of two bodies that touch, or of a body and a wall.
type meeting struct {
	normal     vec3    // from the first to the second
	armA, armB float64 // from each centre to the point of contact
}

// meet shares the offset d between the radii. Both impulses then act at one point, which keeps angular momentum
// even where the bodies overlap or do not quite touch.
func meet(d vec3, radiusA, radiusB float64) meeting {
	distance := d.Length()
	if distance == 0 {
		return meeting{normal: vec3{X: 1}}
	}
	share := distance / (radiusA + radiusB)
	return meeting{normal: d.Scale(1 / distance), armA: radiusA * share, armB: radiusB * share}
}

func (m *meeting) closing(a, b *Ball) float64 { return a.Vel.Sub(b.Vel).Dot(m.normal) }

// wallBall stands for a wall in a response.
func wallBall() Ball { return Ball{Radius: 1, Trait: world.Trait{Flags: world.Fixed}} }

// bounce changes the closing speed by change, and lets friction act against the slip. It returns the normal impulse.
func (m *meeting) bounce(a, b *Ball, change, friction float64) float64 {
	lightA, lightB := lightness(&a.Trait), lightness(&b.Trait)
	impulse := change / (lightA + lightB)
	a.Vel = a.Vel.AddScaled(m.normal, -impulse*lightA)
	b.Vel = b.Vel.AddScaled(m.normal, impulse*lightB)
	if friction > 0 {
		m.rub(a, b, friction*impulse)
	}
	return impulse
}

// rub applies the tangential impulse that stops the slip, or the limit if that is less.
func (m *meeting) rub(a, b *Ball, limit float64) {
	lightA, lightB := lightness(&a.Trait), lightness(&b.Trait)
	turnA, turnB := turning(lightA, m.armA, a.Radius), turning(lightB, m.armB, b.Radius)
	grip := limited(m.slip(a.Vel, b.Vel, a.Spin, b.Spin).Scale(1/(lightA+lightB+turnA*m.armA+turnB*m.armB)), limit)
	twist := m.normal.Cross(grip)
	a.Vel, a.Spin = a.Vel.AddScaled(grip, -lightA), a.Spin.AddScaled(twist, -turnA)
	b.Vel, b.Spin = b.Vel.AddScaled(grip, lightB), b.Spin.AddScaled(twist, -turnB)
}

// turning returns the spin that a unit of tangential impulse gives.
func turning(lightness, arm, radius float64) float64 {
	return lightness * arm / (inertia * radius * radius)
}

// slip returns how the first surface slides over the second.
func (m *meeting) slip(velA, velB, spinA, spinB vec3) vec3 {
	slide := velA.Sub(velB)
	return slide.AddScaled(m.normal, -slide.Dot(m.normal)).Add(spinA.Scale(m.armA).AddScaled(spinB, m.armB).Cross(m.normal))
}

func limited(v vec3, limit float64) vec3 {
	if square := v.Dot(v); square > limit*limit {
		return v.Scale(limit / math.Sqrt(square))
	}
	return v
}
