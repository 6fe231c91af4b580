package field

import (
	"errors"
	"testing"

	"rubble/engine/world"
)

func TestPlacingStopsWhenItIsTold(t *testing.T) {
	for _, shape := range []Shape{Box, Sphere, Lattice} {
		spec, asked := Spec{Count: 100_000, Shape: shape, RadiusLo: 0.01, RadiusHi: 0.01, Mass: 1}, 0
		_, err := PlaceUntil(func() bool { asked++; return asked == 20 }, spec, world.DefaultSettings().Space, Obstacles{}, 1)
		if !errors.Is(err, ErrStopped) || asked != 20 {
			t.Errorf("%s: %v, after asking %d times", shape, err, asked)
		}
	}
}
