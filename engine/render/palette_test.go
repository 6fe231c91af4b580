package render

import (
	"math"
	"slices"
	"testing"

	"rubble/engine/frame"
)

func TestRampBrightensForEveryKindOfSight(t *testing.T) {
	for sight, weights := range map[string][3]float64{
		"usual": {0.213, 0.715, 0.072}, "without red": {0.11, 0.78, 0.11}, "without green": {0.28, 0.68, 0.04},
	} {
		before := 0.2 // or it would be lost against the sky
		for i := 0; i < len(ramp); i += 15 {
			luminance := 0.0
			for channel, weight := range weights {
				luminance += weight * math.Pow(float64(ramp[i][channel])/255, 2.2)
			}
			lightness := math.Cbrt(luminance)
			if lightness < before+0.008 {
				t.Errorf("%s: lightness goes from %.3f to %.3f at %d", sight, before, lightness, i)
			}
			before = lightness
		}
	}
}

func labels(p *palette, f *frame.Frame) (labels []string) {
	p.fit(f)
	for _, tick := range p.legend().Ticks {
		labels = append(labels, tick.Label)
	}
	return labels
}

func TestSpeedScaleIsSteady(t *testing.T) {
	var p palette
	for _, c := range []struct {
		why   string
		step  uint64
		speed float32
		top   string
	}{
		{"a round number, without the bullet", 0, 3.5, "4"},
		{"a little over", 1, 4.2, "4"},
		{"a little under", 500, 2.5, "4"},
		{"far over", 501, 70, "80"},
		{"far under, briefly", 510, 0.25, "80"},
		{"far under, for long", 900, 0.25, "0.3"},
		{"a restart", 0, 0.01, "0.01"},
	} {
		f := &frame.Frame{Number: c.step, Look: frame.Look{ColorBy: frame.BySpeed}}
		f.Bodies = append(slices.Repeat([]frame.Body{{Vel: [3]float32{c.speed}}}, 200), frame.Body{Vel: [3]float32{1e6}})
		if got := labels(&p, f); got[0] != "0" || got[2] != c.top {
			t.Errorf("%s: %v, want up to %s", c.why, got, c.top)
		}
	}
}

func TestMassScaleIsLogarithmicOverAWideRange(t *testing.T) {
	f := &frame.Frame{Bodies: []frame.Body{{Mass: 0.02}, {Mass: 70}, {Mass: 1e9, Fixed: true}}, Look: frame.Look{ColorBy: frame.ByMass}}
	var p palette
	if got := labels(&p, f); !slices.Equal(got, []string{"0.01", "1", "100"}) || math.Abs(p.legend().Ticks[1].At-0.5) > 1e-9 {
		t.Errorf("the ticks are %v", p.legend().Ticks)
	}
}

func TestLargestAreTheSameInAnyOrder(t *testing.T) {
	bodies := cloud(5000, 1)
	bodies[4000].Radius, bodies[7].Radius, bodies[7].Fixed = 2, 3, true
	ids := func() (ids []uint64) {
		for _, chosen := range largest(nil, bodies, 50) {
			ids = append(ids, uint64(bodies[chosen.index].ID))
		}
		return ids
	}
	forward := ids()
	slices.Reverse(bodies)
	if backward := ids(); len(forward) != 50 || forward[0] != 4001 || !slices.Equal(forward, backward) {
		t.Errorf("%v one way, and %v the other", forward, backward)
	}
}

func TestWritersColourTheirBodiesAndOnlyTheyAreInTheLegend(t *testing.T) {
	f := &frame.Frame{Bodies: []frame.Body{{Writer: 3, Fixed: true}, {}}, Writers: []string{"main", "a", "b"}, Look: frame.Look{ColorBy: frame.ByWriter}}
	var p palette
	p.fit(f)
	want := []Swatch{{opaque(frame.ThreadColors[1]), "b"}, {opaque(scenery), "none"}}
	if got := p.legend().Swatches; !slices.Equal(got, want) {
		t.Errorf("the legend is %v, want %v", got, want)
	}
	for i, swatch := range want {
		if paint := p.paintOf(&f.Bodies[i]); opaque([3]uint8(paint[:3])) != swatch.Color {
			t.Errorf("body %d is %v, want %v", i, paint, swatch.Color)
		}
	}
}
