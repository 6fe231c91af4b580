package contact

import (
	"rubble/engine/physics/scene"
	"rubble/engine/physics/solver"
)

// A rattler is a grain that is loose in a gap of its pile. With no rolling resistance it can roll about there for ever,
// and nearly every large pile has some. So a few slow ones are stopped, and fall asleep with the rest.
const (
	contactsPerRattler = 200 // at most one in so many contacts may be a rattler's
	rattlerSpeed       = 20  // the most, as a multiple of the speed that counts as still
)

// restless returns a contact that keeps its island awake, or -1.
func (v *Solver) restless(s *scene.Scene, members []int32, share float64) int32 {
	allowed := len(members) / contactsPerRattler
	for _, index := range members {
		if unrest := v.unrest(s, index, share); unrest > 1 {
			allowed--
			if allowed < 0 || unrest > rattlerSpeed {
				return index
			}
		}
	}
	return -1
}

// rattlersMayStop reports whether all bodies of an island only coast, and together have no more energy than they may have
// when still. A slow one is checked too, as a force may just be turning it round.
func (v *Solver) rattlersMayStop(s *scene.Scene, set *Set, members []int32, share float64) bool {
	if len(members) < contactsPerRattler {
		return true
	}
	type push struct {
		gain vec3 // of velocity, from the contacts in this sub-step
		most float64
	}
	byRow := map[int32]push{}
	spareEnergy := 0.0 // each body counts once for each of its contacts
	for _, index := range members {
		m := &v.manifolds[index]
		most, impulse := m.stillSpeed(s, share), press(m.Normal, &set.all[index].load[afterMove], &noLoad)
		for side, sign := range [2]float64{-1, 1} {
			if row := v.edges[index][side]; row != solver.Ground {
				vel, mass, sum := s.Bodies.Motion[row].Vel, s.Bodies.Trait[row].Mass, byRow[row]
				spareEnergy += float64(mass * (float64(most*most) - vel.Dot(vel)))
				byRow[row] = push{sum.gain.AddScaled(impulse, sign/mass), max(sum.most, most)}
			}
		}
	}
	for row, each := range byRow {
		if each.gain.AddScaled(s.Box.Gravity.Add(accelerationOf(s, row)), s.Span).Length() > each.most {
			return false
		}
	}
	return spareEnergy >= 0
}
