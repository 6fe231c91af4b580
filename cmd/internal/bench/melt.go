package bench

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"time"

	"rubble/engine/sim"
)

const (
	meltSteps   = 300
	meltDensity = 0.8442
)

// MeltRow is the melt's speed, and the peer's if it was asked for.
type MeltRow struct {
	Atoms int `json:"atoms"`
	MeltResult
	LAMMPS      *MeltResult `json:"lammps,omitempty"`
	TimesAsFast float64     `json:"times_as_fast,omitempty"`
}

// MeltResult is of all the melt's steps.
type MeltResult struct {
	Seconds     float64 `json:"seconds"`
	EnergyDrift float64 `json:"energy_drift"` // size of the relative change in total energy
}

// melt is LAMMPS's own benchmark: Lennard-Jones atoms that melt from a face-centred lattice of so many cells a side.
type melt struct {
	cells int
	start []sim.Body // inRubble places them, and inLAMMPS starts from the same
}

func (m *melt) atoms() int { return 4 * m.cells * m.cells * m.cells }

func (m *melt) script() string {
	return fmt.Sprintf(`world { size = %d * (4 / %v) ^ (1 / 3), boundary = "wrap", dt = 0.005 }
response { kind = "ignore" }
potential(function(r) return 4 * (r ^ -12 - r ^ -6) end, { range = 2.5 })
field { count = %d, shape = "lattice", dispersion = 1.2 }
function init() potential_energy() end -- which hands the simulation the potential before the first step
`, m.cells, meltDensity, m.atoms())
}

func measureMelt(ctx context.Context, atoms, workers int, peer bool) (row MeltRow, err error) {
	m := &melt{cells: max(4, int(math.Round(math.Cbrt(float64(atoms)/4))))}
	row.Atoms = m.atoms()
	row.MeltResult, row.LAMMPS, row.TimesAsFast, err = besidePeer(ctx, workers, peer, m.inRubble, m.inLAMMPS,
		func(r *MeltResult) *float64 { return &r.Seconds })
	return row, err
}

func (m *melt) inRubble(ctx context.Context, workers int) (result MeltResult, err error) {
	r, err := trial{workload: Workload{Name: "melt"}, bodies: m.atoms(), workers: workers}.load(ctx, m.script())
	if err != nil {
		return result, err
	}
	defer r.close()
	simulation := r.scenario.Sim()
	m.start = slices.Collect(simulation.All())
	before, _, err := simulation.PotentialEnergy()
	if err != nil {
		return result, err
	}
	before += simulation.Stats().KineticEnergy
	start := time.Now()
	if err := r.run(meltSteps); err != nil {
		return result, err
	}
	result.Seconds = time.Since(start).Seconds()
	after, _, err := simulation.PotentialEnergy()
	result.EnergyDrift = math.Abs((after+simulation.Stats().KineticEnergy)/before - 1)
	return result, err
}

var driftLine = regexp.MustCompile(`(?m)^energy drift (\S+)`)

func (m *melt) inLAMMPS(ctx context.Context, ranks int) (result MeltResult, err error) {
	half := float64(m.cells) * math.Cbrt(4/meltDensity) / 2
	data := fmt.Appendf(nil, "melt\n\n%d atoms\n1 atom types\n\n", len(m.start))
	data = fmt.Appendf(data, "-%[1]g %[1]g xlo xhi\n-%[1]g %[1]g ylo yhi\n-%[1]g %[1]g zlo zhi\n\nAtoms # atomic\n\n", half)
	for i, b := range m.start {
		data = fmt.Appendf(data, "%d 1 %g %g %g\n", i+1, b.Pos.X, b.Pos.Y, b.Pos.Z)
	}
	data = append(data, "\nVelocities\n\n"...)
	for i, b := range m.start {
		data = fmt.Appendf(data, "%d %g %g %g\n", i+1, b.Vel.X, b.Vel.Y, b.Vel.Z)
	}
	log, err := runLAMMPS(ctx, ranks, data, fmt.Appendf(nil, `units lj
atom_style atomic
read_data %s
mass 1 1

pair_style lj/cut/opt 2.5
pair_coeff 1 1 1 1
neighbor 0.3 bin
neigh_modify delay 0 every 1 check yes
fix move all nve
timestep 0.005

thermo_style custom step etotal
run 0
variable before equal $(etotal)
run %d
print "energy drift $(abs(etotal/v_before-1))"
`, dataFile, meltSteps))
	if err != nil {
		return result, err
	}
	loops, drift := loopTime.FindAllSubmatch(log, -1), driftLine.FindSubmatch(log)
	if len(loops) != 2 || drift == nil || string(loops[1][3]) != strconv.Itoa(len(m.start)) {
		return result, fmt.Errorf("LAMMPS did not take every atom through every step:\n%s", tail(log))
	}
	if _, err := fmt.Sscan(fmt.Sprintf("%s %s", loops[1][1], drift[1]), &result.Seconds, &result.EnergyDrift); err != nil {
		return result, fmt.Errorf("cannot read LAMMPS's figures: %w", err)
	}
	return result, nil
}
