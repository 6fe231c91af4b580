// Package bench measures how fast Rubble steps a gas, a pour of grains and a melt, beside LAMMPS on the same bodies.
// It also measures how that scales, and what threads and scripts add.
package bench

import (
	"math"
	"time"

	"rubble/engine/field"
	"rubble/engine/world"
)

// Each side takes these steps of dt, the first ones untimed.
const (
	warmUpSteps = 60
	timedSteps  = 120
	dt          = 1.0 / 60
	seed        = 1
)

// Workload is a kind of field, at any count.
type Workload struct {
	Name               string
	radiusLo, radiusHi float64
	filled             float64 // volume fraction
	// The best of those tried for LAMMPS: springs just stiff enough for the spheres to act as hard ones.
	stiffness, skin float64
}

// Workloads returns equal spheres filling a fifth of their box, and mixed ones filling a twentieth.
func Workloads() []Workload {
	return []Workload{
		{Name: "gas", radiusLo: 0.5, radiusHi: 0.5, filled: 0.20, stiffness: 4500, skin: 0.6},
		{Name: "field", radiusLo: 0.25, radiusHi: 1, filled: 0.05, stiffness: 2500, skin: 1.2},
	}
}

// Scene is a workload's starting bodies.
type Scene struct {
	workload Workload
	space    world.Space
	bodies   *field.Placed
}

// side returns that of the box for count bodies.
func (w Workload) side(count int) float64 {
	meanVolume := math.Pi / 3 * (w.radiusLo + w.radiusHi) * (w.radiusLo*w.radiusLo + w.radiusHi*w.radiusHi)
	return math.Cbrt(float64(count) * meanVolume / w.filled)
}

// Scene places count bodies. One of diameter 1 has mass 1.
func (w Workload) Scene(count int) (*Scene, error) {
	side := w.side(count)
	space := world.DefaultSettings().Space
	space.Size, space.Boundary, space.Dt = world.Vec3{X: side, Y: side, Z: side}, world.Reflect, dt
	spec := field.Spec{Count: count, RadiusLo: w.radiusLo, RadiusHi: w.radiusHi, Density: 6 / math.Pi, Dispersion: 1}
	bodies, err := field.Place(spec, space, nil, seed)
	if err != nil {
		return nil, err
	}
	return &Scene{w, space, bodies}, nil
}

// Result is of the timed steps.
type Result struct {
	NsPerBodyStep float64 `json:"ns_per_body_step"`
	EnergyDrift   float64 `json:"energy_drift"` // size of the relative change in kinetic energy
}

func (s *Scene) result(elapsed time.Duration, energyBefore, energyAfter float64) Result {
	return Result{
		NsPerBodyStep: float64(elapsed) / timedSteps / float64(s.bodies.Len()),
		EnergyDrift:   math.Abs(energyAfter/energyBefore - 1),
	}
}
