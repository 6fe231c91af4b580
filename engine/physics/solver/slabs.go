package solver

import (
	"rubble/engine/physics/geom"
	"rubble/engine/physics/shape"
)

// A cut is chosen from some samples of the constraints, and lies between two of the bins that they are counted in.
const samples, bins = 512, 256

// slabs cuts an island across a long side, into parts with about as many constraints each.
type slabs struct {
	count        int32 // a multiple of 4, so that each half divides between two threads; 0 for a small island
	axis         int
	from, perBin float64
	ofBin        [bins]uint8
}

func newSlabs(p *task, members []int32) (cut slabs) {
	if len(members) < leastTiled {
		return cut
	}
	var places [samples]vec3
	diameter := 0.0
	for i := range samples {
		edge := p.Edges[members[i*len(members)/samples]]
		if edge[0] == Ground {
			edge[0] = edge[1]
		}
		body := &p.scene.Bodies.Motion[edge[0]]
		places[i], diameter = body.Pos, diameter+float64(2*body.Radius/samples)
	}
	bounds := shape.BoundsOf(places[:]...)
	sides := bounds.Hi.Sub(bounds.Lo)
	cut.axis = geom.LongAxis(sides)
	// In slabs much thinner than two typical bodies, many constraints would skip one.
	length := max(sides.At(cut.axis), diameter)
	cut.count = 4 * int32(max(1, min(float64(len(members))/tileSize, length/(2*diameter), bins)/4))
	cut.from, cut.perBin = bounds.Lo.At(cut.axis), bins/length
	// A constraint goes with the lower of its bodies, which is on average a quarter of a diameter below the sample.
	var counts [bins]int32
	for _, place := range &places {
		counts[cut.bin(place.At(cut.axis)-float64(diameter/4))]++
	}
	slab, start, below := int32(0), 0, int32(0)
	for bin, count := range &counts {
		if below*cut.count >= (slab+1)*samples && float64(bin-start) >= 1.5*diameter*cut.perBin && slab+1 < cut.count {
			slab, start = slab+1, bin
		}
		cut.ofBin[bin], below = uint8(slab), below+count
	}
	return cut
}

func (cut *slabs) bin(at float64) uint8 {
	switch bin := (at - cut.from) * cut.perBin; {
	case bin >= bins:
		return bins - 1
	case bin > 0:
		return uint8(bin)
	}
	return 0
}

// assign gives each member a key: twice its tile, and one more if it is against the ground. Such a one goes to the tile
// that is the later to sweep its body, so that it holds after every sweep.
func (cut *slabs) assign(p *task, members, keys []int32) {
	motion := p.scene.Bodies.Motion
	slab := func(row int32) int32 {
		if cut.count == 0 {
			return 0
		}
		return int32(cut.ofBin[cut.bin(motion[row].Pos.At(cut.axis))])
	}
	for i, member := range members {
		edge := p.Edges[member]
		if min(edge[0], edge[1]) == Ground {
			own := slab(max(edge[0], edge[1]))
			keys[i] = 2*max(0, own-1+own%2) + 1
		} else if a, b := slab(edge[0]), slab(edge[1]); max(a, b)-min(a, b) <= 1 {
			keys[i] = 2 * min(a, b)
		} else {
			keys[i] = 2 * cut.count
		}
	}
}
