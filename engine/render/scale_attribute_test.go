package render

import (
	"testing"

	"rubble/engine/frame"
)

func TestTheScaleOfAnAttributeTakesInZeroAndEveryValue(t *testing.T) {
	var p palette
	for step, each := range []struct {
		values    [2]float32
		low, high float64
	}{{[2]float32{0, 0}, 0, 1}, {[2]float32{1e-19, 1.6e-19}, 0, 2e-19}, {[2]float32{-1, 2.5}, -1, 3}, {[2]float32{-1, 2}, -1, 3}} {
		f := frame.Frame{
			Number: uint64(step), Look: frame.Look{ColorBy: frame.ByAttribute, Attribute: "charge"},
			Bodies: []frame.Body{{Attribute: each.values[0], Fixed: true}, {Attribute: each.values[1]}},
		}
		p.fit(&f)
		if p.scale.low != each.low || p.scale.share(each.high) < 0.999 || p.scale.share(0.9*each.high) == 1 || p.legend().Title != "charge" {
			t.Errorf("for %v the scale runs from %v to %v", each.values, p.scale.low, p.scale.high)
		}
	}
}
