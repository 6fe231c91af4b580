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
		if speed := v.unrest(s, index, share); speed > 1 {
			allowed--
			if allowed < 0 || speed > rattlerSpeed {
				return index
			}
		}
	}
	return -1
}

// rattlersMayStop reports whether an island's rattlers are only coasting, and have no more energy than the whole island
// may have when it is still. Each body counts once for each of its contacts.
func (v *Solver) rattlersMayStop(s *scene.Scene, set *Set, members []int32, share float64) bool {
	type change struct {
		vel  vec3
		most float64
	}
	changes, spareEnergy := map[int32]change{}, 0.0 // by row, in this sub-step
	for _, index := range members {
		m := &v.manifolds[index]
		most, impulse := m.stillSpeed(s, share), press(m.Normal, &set.all[index].load[afterMove], &noLoad)
		for side, row := range v.edges[index] {
			if row == solver.Ground {
				continue
			}
			vel, mass := s.Bodies.Motion[row].Vel, s.Bodies.Trait[row].Mass
			spareEnergy += float64(mass * (float64(most*most) - vel.Dot(vel)))
			if vel.Length() > most {
				changes[row] = change{changes[row].vel.AddScaled(impulse, float64(2*side-1)/mass), most}
			}
		}
	}
	for row, each := range changes {
		if each.vel.AddScaled(s.Box.Gravity.Add(accelerationOf(s, row)), s.Span).Length() > each.most {
			return false
		}
	}
	return len(changes) == 0 || spareEnergy >= 0
}
