package broad

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/world"
)

func (n *node) depth() int {
	if n.halves == nil {
		return 1
	}
	return 1 + max(n.halves[0].depth(), n.halves[1].depth())
}

func TestTheTreeAgreesWithBruteForceAsItemsComeAndGo(t *testing.T) {
	for _, boundary := range []world.Boundary{world.Open, world.Wrap} {
		random := rand.New(rand.NewPCG(1, 2))
		box := geom.NewBox(world.Space{Size: vec3{X: 10, Y: 20, Z: 5}, Boundary: boundary})
		someSphere := func() sphere {
			center := vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
			return sphere{center.Scale(math.Pow(10, 2-4*random.Float64())), math.Pow(10, 1-5*random.Float64())}
		}
		var index tree
		all := map[int32]item{}
		for range 3000 {
			it := item{sphere: someSphere(), key: random.Int32N(500), class: response.Class(random.IntN(4))}
			if random.IntN(4) == 0 {
				index.drop(it.key)
				delete(all, it.key)
			} else {
				index.put(it)
				all[it.key] = it
			}
			asked, classes := someSphere(), response.Classes(random.IntN(16))
			var got, want []int32
			index.overlapping(&box, asked, classes, func(key int32, _ *sphere) bool {
				got = append(got, key)
				return true
			})
			for key, it := range all {
				if classes.Has(it.class) && box.Nearest(it.center.Sub(asked.center)).Length() <= it.radius+asked.radius {
					want = append(want, key)
				}
			}
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Fatalf("%s: %v overlaps %v, want %v", boundary, asked, got, want)
			}
		}
	}
}

func TestTheTreeStaysShallowAndSmall(t *testing.T) {
	const puts = 20_000
	for name, each := range map[string]struct {
		keys int32
		pace float64
	}{"in a row": {puts, 1}, "on one spot": {puts, 0}, "one that travels": {1, 1}} {
		var index tree
		for i := range int32(puts) {
			index.put(item{sphere: sphere{vec3{X: each.pace * float64(i)}, 0.1}, key: i % each.keys})
		}
		if depth, count := index.root.depth(), index.root.count; depth > 35 || count > 2*int(each.keys)+leafItems {
			t.Errorf("%s: %d keys take %d items in %d levels", name, each.keys, count, depth)
		}
	}
}
