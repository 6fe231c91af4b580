package scene

import (
	"rubble/engine/physics/blocks"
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

// Sum adds the bodies up in order of age. The order of the rows would be faster, but it depends on the search, and
// so would the rounding, and the hash of any script that reads a total.
func Sum(team blocks.Team, bodies *world.Bodies) *Totals { return SumWithout(team, bodies, 0) }

// SumWithout is Sum, less the bodies that have one of some flags.
func SumWithout(team blocks.Team, bodies *world.Bodies, flags world.Flags) *Totals {
	sums := make([]Totals, blocks.Of(len(bodies.Row), blocks.Rows))
	blocks.Over(team, len(bodies.Row), func(block int, from, to int32) { sums[block] = SumSlots(bodies, from, to, flags) })
	return AddUp(sums)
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

// SumSlots adds up one block of slots, less the bodies that have one of some flags.
func SumSlots(bodies *world.Bodies, from, to int32, without world.Flags) Totals {
	var twiceEnergy, mass float64
	var momentum, moment vec3
	motions, traits, spun := bodies.Motion, bodies.Trait, bodies.Spun()
	for _, row := range bodies.Row[from:to] {
		if row < 0 || traits[row].Flags&without != 0 {
			continue
		}
		m, trait := &motions[row], &traits[row]
		twiceEnergy, mass = twiceEnergy+float64(trait.Mass*m.Vel.Dot(m.Vel)), mass+trait.Mass
		momentum, moment = momentum.AddScaled(m.Vel, trait.Mass), moment.AddScaled(m.Pos, trait.Mass)
		if spun && trait.Flags&world.Fixed == 0 {
			spin := bodies.Spin[trait.Slot]
			twiceEnergy += float64(response.Moment(trait.Mass, m.Radius) * spin.Dot(spin))
		}
	}
	return Totals{twiceEnergy / 2, momentum, mass, moment}
}
