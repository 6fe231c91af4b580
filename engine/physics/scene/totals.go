package scene

import (
	"rubble/engine/physics/response"
	"rubble/engine/world"
)

// Totals are sums over all bodies.
type Totals struct {
	KineticEnergy float64 // of motion and of spin
	Momentum      vec3
	Mass          float64
	Moment        vec3 // mass times position
}

// AddUp adds the sums of the blocks, in order.
func AddUp(sums []Totals) *Totals {
	t := new(Totals)
	for _, other := range sums {
		t.KineticEnergy, t.Mass = t.KineticEnergy+other.KineticEnergy, t.Mass+other.Mass
		t.Momentum, t.Moment = t.Momentum.Add(other.Momentum), t.Moment.Add(other.Moment)
	}
	return t
}

// SumRows adds up one block of rows.
func SumRows(bodies *world.Bodies, from, to int32) Totals {
	var twiceEnergy, mass float64
	var momentum, moment vec3
	motions, spun := bodies.Motion[from:to], bodies.Spun()
	for i, trait := range bodies.Trait[from:to] {
		if trait.Flags&world.Removed != 0 {
			continue
		}
		m := &motions[i]
		twiceEnergy, mass = twiceEnergy+trait.Mass*m.Vel.Dot(m.Vel), mass+trait.Mass
		momentum, moment = momentum.AddScaled(m.Vel, trait.Mass), moment.AddScaled(m.Pos, trait.Mass)
		if spun && trait.Flags&world.Fixed == 0 {
			spin := bodies.Spin[trait.Slot]
			twiceEnergy += response.Moment(trait.Mass, m.Radius) * spin.Dot(spin)
		}
	}
	return Totals{twiceEnergy / 2, momentum, mass, moment}
}
