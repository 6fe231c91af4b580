package bench

import (
	"context"
	"runtime/debug"
	"slices"

	"rubble/engine/world"
)

// Options say what Measure measures.
type Options struct {
	Bodies, Workers int
	LAMMPS          bool
	Progress        func(doing string)
	BeforeAdding    func(bodies int) // as in scenario.Options
}

// Report is this machine's figures. Its JSON keys are part of the command line's contract.
type Report struct {
	Cores     int           `json:"cores"`
	Bodies    int           `json:"bodies"`
	Workers   int           `json:"workers"`
	Workloads []WorkloadRow `json:"workloads"`
	Pour      PourRow       `json:"pour"`
	Melt      MeltRow       `json:"melt"`
	Flock     FlockRow      `json:"flock"`
	ByWorkers []WorkersRow  `json:"by_workers"`
	ByBodies  []BodiesRow   `json:"by_bodies"`
	Largest   Largest       `json:"largest"`
	Overheads Overheads     `json:"overheads"`
}

// WorkloadRow is one workload's speed, and the peer's if it was asked for.
type WorkloadRow struct {
	Name string `json:"name"`
	Result
	LAMMPS      *Result `json:"lammps,omitempty"`
	TimesAsFast float64 `json:"times_as_fast,omitempty"`
}

// WorkersRow is the gas on a number of threads.
type WorkersRow struct {
	Workers       int     `json:"workers"`
	NsPerBodyStep float64 `json:"ns_per_body_step"`
	SpeedUp       float64 `json:"speed_up"`
}

// BodiesRow is the gas at a size.
type BodiesRow struct {
	Bodies        int     `json:"bodies"`
	NsPerBodyStep float64 `json:"ns_per_body_step"`
	Relative      float64 `json:"relative"` // to the cost of a body at Report.Bodies
}

// Largest is what the largest gas took to make.
type Largest struct {
	Bodies       int     `json:"bodies"`
	PlaceSeconds float64 `json:"place_seconds"`
	PeakMB       float64 `json:"peak_mb"` // of the whole process; 0 where the OS does not tell
}

// Overheads is what threads and scripts add to a step.
type Overheads struct {
	LockstepUs float64 `json:"lockstep_us"` // over inline, with 500 bodies
	HookUs     float64 `json:"hook_us"`     // per hit, for an empty on_collision
	StatsShare float64 `json:"stats_share"` // of a step, for stats() in every frame
	LoopNs     float64 `json:"loop_ns"`     // per body, for a Lua loop that reads pos and writes vel
}

// Measure takes all the figures. At 100,000 bodies on two cores that lasts about a minute, and more with LAMMPS.
func Measure(ctx context.Context, options Options) (*Report, error) {
	m := measurement{options, Report{Cores: world.Cores(), Bodies: options.Bodies, Workers: options.Workers}}
	garbagePercent := debug.SetGCPercent(-1)
	defer debug.SetGCPercent(garbagePercent)
	// The largest gas comes first, while the peak of memory is still its own.
	for _, part := range []struct {
		doing   string
		measure func(context.Context) error
	}{
		{"scaling by bodies", m.byBodies}, {"scaling by workers", m.byWorkers},
		{"the cost of threads", m.handOffs}, {"the cost of hooks", m.hooks}, {"the gas and the field", m.workloads},
		{"the pour", m.pour}, {"the melt", m.melt}, {"the flock", m.scripts},
	} {
		debug.SetGCPercent(garbagePercent) // BeforeAdding may have lowered it for a huge world, which would slow the scripts
		options.Progress(part.doing)
		if err := part.measure(ctx); err != nil {
			return nil, err
		}
	}
	return &m.report, nil
}

type measurement struct {
	Options
	report Report
}

func (m *measurement) gas() trial {
	return trial{workload: Workloads()[0], bodies: m.Bodies, mode: world.Lockstep, workers: m.Workers, beforeAdding: m.BeforeAdding}
}

func (m *measurement) byBodies(ctx context.Context) error {
	var trials []trial
	for bodies := 10 * m.Bodies; bodies >= m.Bodies/100 && bodies >= 100; bodies /= 10 {
		each := m.gas()
		each.bodies = bodies
		trials = append(trials, each)
	}
	runners, err := compare(ctx, trials, func() { m.report.Largest.PeakMB = float64(peakMemory()) / 1e6 })
	if err != nil {
		return err
	}
	m.report.Largest.Bodies, m.report.Largest.PlaceSeconds = runners[0].bodies, runners[0].opening.Seconds()
	for _, r := range slices.Backward(runners) {
		m.report.ByBodies = append(m.report.ByBodies, BodiesRow{r.bodies, r.nsPerBodyStep(), r.nsPerBodyStep() / runners[1].nsPerBodyStep()})
	}
	return nil
}

func (m *measurement) byWorkers(ctx context.Context) error {
	var trials []trial
	for workers := 1; workers < 2*m.Workers; workers *= 2 {
		each := m.gas()
		each.workers, each.repeats = min(workers, m.Workers), 2
		trials = append(trials, each)
	}
	runners, err := compare(ctx, trials, nil)
	for _, r := range runners {
		m.report.ByWorkers = append(m.report.ByWorkers, WorkersRow{r.workers, r.nsPerBodyStep(), runners[0].nsPerStep() / r.nsPerStep()})
	}
	return err
}

func (m *measurement) handOffs(ctx context.Context) error {
	lockstep := m.gas()
	lockstep.bodies, lockstep.repeats = 500, min(40, 1+m.Bodies/2500)
	inline := lockstep
	inline.mode = world.Inline
	runners, err := compare(ctx, []trial{inline, lockstep}, nil)
	if err == nil {
		m.report.Overheads.LockstepUs = (runners[1].nsPerStep() - runners[0].nsPerStep()) / 1000
	}
	return err
}

func (m *measurement) hooks(ctx context.Context) error {
	plain := m.gas()
	plain.repeats = 2
	hooked, reading := plain, plain
	hooked.hooks, reading.hooks = "function on_collision() end", "function update() stats() end"
	runners, err := compare(ctx, []trial{plain, hooked, reading}, nil)
	if err == nil {
		m.report.Overheads.HookUs = float64(runners[1].elapsed-runners[0].elapsed) / float64(max(runners[1].hits, 1)) / 1000
		m.report.Overheads.StatsShare = runners[2].nsPerStep()/runners[0].nsPerStep() - 1
	}
	return err
}

func (m *measurement) workloads(ctx context.Context) error {
	for _, w := range Workloads() {
		scene, err := w.Scene(m.Bodies)
		if err != nil {
			return err
		}
		row := WorkloadRow{Name: w.Name}
		row.Result, row.LAMMPS, row.TimesAsFast, err = besidePeer(ctx, m.Workers, m.LAMMPS, scene.Rubble, scene.LAMMPS,
			func(r *Result) *float64 { return &r.NsPerBodyStep })
		if err != nil {
			return err
		}
		m.report.Workloads = append(m.report.Workloads, row)
	}
	return nil
}

func (m *measurement) pour(ctx context.Context) (err error) {
	m.report.Pour, err = measurePour(ctx, max(1, m.Bodies/10), m.Workers, m.LAMMPS)
	return err
}

func (m *measurement) melt(ctx context.Context) (err error) {
	m.report.Melt, err = measureMelt(ctx, m.Bodies*32/100, m.Workers, m.LAMMPS)
	return err
}

func (m *measurement) scripts(ctx context.Context) (err error) {
	if m.report.Flock, err = measureFlock(ctx, m.Bodies/20, m.Workers); err == nil {
		m.report.Overheads.LoopNs, err = measureLoop(ctx, m.Bodies/10, m.Workers)
	}
	return err
}
