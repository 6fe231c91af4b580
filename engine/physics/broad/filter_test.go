package broad_test

import (
	"math"
	"os"
	"regexp"
	"slices"
	"testing"

	"rubble/engine/physics/broad"
	"rubble/engine/world"
)

func TestVectorAndPlainFiltersAgree(t *testing.T) {
	if !broad.HaveVectors {
		t.Skip("this processor has no AVX2")
	}
	defer func() { *broad.UseVectors = true }()
	type result struct {
		broad.Filtered
		motion []world.Motion
	}
	for _, boundary := range []world.Boundary{world.Reflect, world.Wrap, world.Open} {
		for _, count := range []int{3, 40, 3000} {
			var results [2]result
			for i := range results {
				*broad.UseVectors = i == 0
				r := newRig(cloud(count, 1.5*math.Cbrt(float64(count)), boundary))
				for range 20 {
					r.step()
				}
				results[i] = result{r.phase.Filtered(), r.Bodies.Motion}
			}
			vector, plain := results[0], results[1]
			if !slices.Equal(vector.Neighbors, plain.Neighbors) || !slices.Equal(vector.Passed, plain.Passed) ||
				!slices.Equal(vector.motion, plain.motion) || !slices.Equal(vector.Tracks, plain.Tracks) {
				t.Errorf("%d bodies, %s: the kernels and plain Go differ", count, boundary)
			}
			if count > 100 && len(plain.Passed) < 10 {
				t.Errorf("%d bodies, %s: the filter passed nothing", count, boundary)
			}
		}
	}
}

// The generator's allocator takes registers of AVX-512 when it runs short, and says nothing.
func TestKernelsNeedNoMoreThanAVX2(t *testing.T) {
	assembly, err := os.ReadFile("kernels_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b|AVX512`).Find(assembly); found != nil {
		t.Errorf("the kernels use %s", found)
	}
}
