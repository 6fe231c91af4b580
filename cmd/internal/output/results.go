package output

import (
	"encoding/json"
	"io"
	"math"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/scenario"
)

// Results is what --json prints.
type Results struct {
	RunResults
	Copies []RunResults `json:"copies,omitempty"` // of a comparison, for the values after the first
}

// RunResults has the keys of stats(), and a few more.
type RunResults struct {
	Frame         uint64    `json:"frame"`
	Time          number    `json:"time"`
	Bodies        int       `json:"bodies"`
	Collisions    uint64    `json:"collisions"`
	WallHits      uint64    `json:"wall_hits"`
	KineticEnergy number    `json:"kinetic_energy"`
	Momentum      [3]number `json:"momentum"`
	CenterOfMass  [3]number `json:"center_of_mass"`
	Virial        number    `json:"virial"`
	Reloads       int       `json:"reloads"`
	StepMs        number    `json:"step_ms"`
	FrameMs       number    `json:"frame_ms"`
	Threads       struct {
		Collisions worker `json:"collisions"`
		Movement   worker `json:"movement"`
	} `json:"threads"`
	Races    races  `json:"races"`
	Cores    int    `json:"cores"`
	RealTime number `json:"real_time"`

	Outcomes []outcome `json:"outcomes"`
	Caveats  []string  `json:"caveats"`

	Hash       string               `json:"hash"`
	Seed       int64                `json:"seed"`
	Params     map[string]api.Value `json:"params"`
	Plots      map[string]number    `json:"plots"`
	Histograms map[string]histogram `json:"histograms"`
	Timing     struct {
		StepMs  scenario.Spread  `json:"step_ms"`
		FrameMs scenario.Spread  `json:"frame_ms"`
		DrawMs  *scenario.Spread `json:"draw_ms,omitempty"` // only with a window
	} `json:"timing"`
}

type histogram struct {
	Range  [2]float64 `json:"range"`
	Counts []int      `json:"counts"`
	Theory []float64  `json:"theory,omitempty"`
	Total  int        `json:"total"`
	Mean   number     `json:"mean"`
}

type worker struct {
	Signals  uint64 `json:"signals"`
	Passes   uint64 `json:"passes"`
	PassMs   number `json:"pass_ms"`
	WaitMs   number `json:"wait_ms"`
	Priority int    `json:"priority"`
	CPU      int    `json:"cpu"`

	LostSignals uint64   `json:"lost_signals"`
	PairTests   uint64   `json:"pair_tests"`
	CPUMs       number   `json:"cpu_ms"`
	Threads     []thread `json:"threads"`
}

type thread struct {
	Name   string  `json:"name"`
	BusyMs float64 `json:"busy_ms"`
	CPUMs  float64 `json:"cpu_ms"`
}

type races struct {
	TornReads   uint64 `json:"torn_reads"`
	LostUpdates uint64 `json:"lost_updates"`
	LockWaits   uint64 `json:"lock_waits"`
	Deadlocks   uint64 `json:"deadlocks"`
	DataRaces   uint64 `json:"data_races"`
	MissedHits  uint64 `json:"missed_hits"`
}

type outcome frame.Outcome

func (o outcome) MarshalJSON() ([]byte, error) {
	value := api.NumberValue(o.Number)
	if o.IsText {
		value = api.StringValue(o.Text)
	}
	return json.Marshal(struct {
		Label string    `json:"label"`
		Value api.Value `json:"value"`
		Unit  string    `json:"unit"`
	}{o.Label, value, o.Unit})
}

// number is null where JSON has no way to write it, so that one infinity does not cost all the results.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// ResultsOf measures a scenario as it is now.
func ResultsOf(s *scenario.Scenario) *Results {
	r := &Results{RunResults: measure(s.Readout)}
	for _, other := range s.Copies() {
		r.Copies = append(r.Copies, measure(other))
	}
	return r
}

func measure(s *scenario.Readout) RunResults {
	stats, timing := s.Stats(), s.Timing()
	r := RunResults{
		Frame: stats.Frame, Time: number(stats.Time), Bodies: stats.Bodies, Collisions: stats.Collisions, WallHits: stats.WallHits,
		KineticEnergy: number(stats.KineticEnergy), Momentum: vector(stats.Momentum), CenterOfMass: vector(stats.CenterOfMass),
		Virial: number(stats.Virial), Reloads: stats.Reloads, StepMs: number(stats.StepMs), FrameMs: number(stats.FrameMs),
		Hash: s.Sim().Hash(), Seed: s.Seed(), Params: map[string]api.Value{}, Plots: map[string]number{},
		Races: races{
			stats.Races.TornReads, stats.Races.LostUpdates, stats.Races.LockWaits, stats.Races.Deadlocks, s.DataRaces(), stats.Races.MissedHits,
		},
		Cores: stats.Cores, RealTime: number(stats.RealTime),
		Outcomes: []outcome{}, Caveats: append([]string{}, s.Caveats()...),
	}
	for _, measured := range s.Outcomes() {
		r.Outcomes = append(r.Outcomes, outcome(measured))
	}
	r.Threads.Collisions, r.Threads.Movement = workerOf(stats.Threads.Collisions), workerOf(stats.Threads.Movement)
	r.Timing.StepMs, r.Timing.FrameMs = timing.StepMs, timing.FrameMs
	for _, param := range s.Params() {
		r.Params[param.Name] = param.Value
	}
	for name, last := range s.Plots() {
		r.Plots[name] = number(last)
	}
	r.Histograms = map[string]histogram{}
	for _, h := range s.Histograms() {
		r.Histograms[h.Name] = histogram{[2]float64{h.Min, h.Max}, h.Counts, h.Theory, h.Total, number(h.Mean)}
	}
	return r
}

func vector(v world.Vec3) [3]number { return [3]number{number(v.X), number(v.Y), number(v.Z)} }

func workerOf(w sim.WorkerStats) worker {
	threads := make([]thread, len(w.Threads))
	for i, times := range w.Threads {
		threads[i] = thread(times)
	}
	return worker{w.Signals, w.Passes, number(w.PassMs), number(w.WaitMs), w.Priority, w.CPU, w.LostSignals, w.PairTests, number(w.CPUMs), threads}
}

// WriteJSON writes one object on one line, so that the output of many runs can be joined.
func (r *Results) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

func writeJSON[Object any](w io.Writer, object Object) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object)
}
