package force

import (
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/scene"
)

// In a wrapping box the pulls from all sides nearly cancel, so an error that is slight in open space would be much of
// what is left. There a far node also pulls by its spread: its second moments about its centre of mass.
// And it must be further away, by this factor.
const wrappedOpening = 1.5

func (t *Tree) findSpreads() {
	t.spreads = blocks.Resized(t.spreads, len(t.nodes))
	for index := range t.nodes {
		n, spread := &t.nodes[index], matrix{}
		for i := n.from; i < n.to; i++ {
			d := t.points[i].pos.Sub(n.pos)
			moment := d.Scale(t.points[i].amount)
			spread = matrix{spread[0].AddScaled(moment, d.X), spread[1].AddScaled(moment, d.Y), spread[2].AddScaled(moment, d.Z)}
		}
		t.spreads[index], n.opening = spread, n.opening*wrappedOpening*wrappedOpening
	}
}

// pullOfSpread adds the pull of far nodes to the points, up to the quadrupole.
func (t *Tree) pullOfSpread(s *scene.Scene, points []point, nodes []int32) {
	for i := range points {
		p := &points[i]
		if p.fixed {
			continue
		}
		var sum vec3
		for _, index := range nodes {
			n, spread := &t.nodes[index], &t.spreads[index]
			d := s.Box.Nearest(n.pos.Sub(p.pos))
			square, core := d.Dot(d), max(p.radius, n.radius)
			if square < core*core {
				sum = sum.AddScaled(d, n.amount/(core*core*core))
				continue
			}
			per := 1 / square
			along, perCube := spread.times(d).Scale(per), per*math.Sqrt(per)
			amount := n.amount + (7.5*along.Dot(d)-1.5*(spread[0].X+spread[1].Y+spread[2].Z))*per
			sum = sum.AddScaled(d, amount*perCube).AddScaled(along, -3*perCube)
		}
		s.Acceleration[p.row] = s.Acceleration[p.row].AddScaled(sum, s.Space.G)
	}
}
