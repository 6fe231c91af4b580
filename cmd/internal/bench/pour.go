package bench

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"rubble/engine/field"
	"rubble/engine/sim"
	"rubble/engine/world"
)

const (
	pourSteps = 600
	// pourSubSteps is how many steps LAMMPS's springs need within one dt, to carry the heap.
	pourSubSteps = 20
)

// PourRow is the pour's speed, and the peer's if it was asked for.
type PourRow struct {
	Grains int `json:"grains"`
	PourResult
	LAMMPS      *PourResult `json:"lammps,omitempty"`
	TimesAsFast float64     `json:"times_as_fast,omitempty"`
}

// PourResult is of all the pour's steps.
type PourResult struct {
	Seconds      float64 `json:"seconds"`
	WorstOverlap float64 `json:"worst_overlap"` // at the end, in diameters
}

// pour is rough grains that fall into a box and heap up ten deep.
type pour struct{ Scene }

func measurePour(ctx context.Context, grains, workers int, peer bool) (row PourRow, err error) {
	space, side := world.DefaultSettings().Space, max(3, 0.3*math.Sqrt(float64(grains)))
	space.Size, space.Gravity, space.Dt = world.Vec3{X: side, Y: 40, Z: side}, world.Vec3{Y: -9.81}, dt
	bodies, err := field.Place(field.Spec{Count: grains, RadiusLo: 0.5, RadiusHi: 0.5, Density: 6 / math.Pi, Dispersion: 1}, space, nil, seed)
	if err != nil {
		return row, err
	}
	p := pour{Scene{Workload{Name: "pour"}, space, bodies}}
	row.Grains = grains
	row.PourResult, row.LAMMPS, row.TimesAsFast, err = besidePeer(ctx, workers, peer, p.inRubble, p.inLAMMPS,
		func(r *PourResult) *float64 { return &r.Seconds })
	return row, err
}

func (p *pour) inRubble(ctx context.Context, workers int) (PourResult, error) {
	responses := world.Responses{Default: world.Response{Kind: world.Bounce, Restitution: 0.2, Friction: 0.5}, WallRestitution: 0.2}
	simulation, err := p.simulation(workers, responses)
	if err != nil {
		return PourResult{}, err
	}
	defer simulation.Close()
	start := time.Now()
	err = step(ctx, simulation, pourSteps)
	return PourResult{time.Since(start).Seconds(), worstOverlap(slices.Collect(simulation.All()))}, err
}

// worstOverlap takes bodies of diameter 1.
func worstOverlap(bodies []sim.Body) (worst float64) {
	slices.SortFunc(bodies, func(a, b sim.Body) int { return cmp.Compare(a.Pos.X, b.Pos.X) })
	for i := range bodies {
		for j := i + 1; j < len(bodies) && bodies[j].Pos.X < bodies[i].Pos.X+1; j++ {
			worst = max(worst, 1-bodies[j].Pos.Sub(bodies[i].Pos).Length())
		}
	}
	return worst
}

var closestLine = regexp.MustCompile(`(?m)^closest pair (\S+)`)

func (p *pour) inLAMMPS(ctx context.Context, ranks int) (result PourResult, err error) {
	const wall = "wall/gran hooke/history 20000 NULL 129 NULL 0.5 1"
	log, err := runLAMMPS(ctx, ranks, p.lammpsData(), fmt.Appendf(nil, `units lj
atom_style sphere
newton off
boundary f f f
processors * 1 1
comm_modify vel yes
read_data %[1]s

pair_style gran/hooke/history 20000 NULL 182 NULL 0.5 1
pair_coeff * *
neighbor 0.2 bin
neigh_modify delay 0 every 1 check yes
fix move all nve/sphere
fix fall all gravity 9.81 vector 0 -1 0
fix wallx all %[2]s xplane -%[3]g %[3]g
fix wally all %[2]s yplane -%[4]g %[4]g
fix wallz all %[2]s zplane -%[3]g %[3]g
timestep %[5]g

compute distances all pair/local dist
compute closest all reduce min c_distances
thermo_style custom step c_closest
thermo_modify norm no
run %[6]d
print "closest pair $(c_closest)"
`, dataFile, wall, p.space.Size.X/2, p.space.Size.Y/2, dt/pourSubSteps, pourSteps*pourSubSteps))
	if err != nil {
		return result, err
	}
	loop, closest := loopTime.FindSubmatch(log), closestLine.FindSubmatch(log)
	if loop == nil || closest == nil || string(loop[3]) != strconv.Itoa(p.bodies.Len()) {
		return result, fmt.Errorf("LAMMPS did not take every grain through every step:\n%s", tail(log))
	}
	var distance float64
	if _, err := fmt.Sscan(fmt.Sprintf("%s %s", loop[1], closest[1]), &result.Seconds, &distance); err != nil {
		return result, fmt.Errorf("cannot read LAMMPS's figures: %w", err)
	}
	result.WorstOverlap = max(0, 1-distance)
	return result, nil
}
