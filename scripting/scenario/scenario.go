package scenario

// Scenario is a loaded scenario and its simulation.
//
// Its methods are landing next:
//
//	func Open(Options) (*Scenario, error);  func Check(Source, Options) ([]string, error)
//	Run(ctx) error (nil when ctx ends it);  Quit() bool;  Close();  Sim() *sim.Sim;  Draw(*frame.Frame)
//	Seed() int64;  Timing() Timing;  Plots() map[string]float64 (last values)
//	Params() []api.Param (Name string; Value api.Value, which marshals to JSON)
//	Stats() api.Stats (embeds sim.Stats; Reloads int; FrameMs float64)
type Scenario struct{}
