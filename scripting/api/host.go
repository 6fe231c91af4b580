package api

import (
	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/scripting/api/body"
	"rubble/scripting/api/link"
	"rubble/scripting/api/wall"
)

// Stage is what a script acts on. For hooks that is the run itself; for a top level it is a draft,
// which takes effect only if the whole top level succeeds.
type Stage interface {
	body.Stage
	link.Stage
	wall.Stage
	Settings() Settings
	IsFlat() bool
	Configure(changes Settings) error
	Field(FieldCall) error
	Stats() Stats
	Plot(PlotCall) error
	Caveat(text string) error
	Quit()
}

// Draft is what a top level acts on.
type Draft interface {
	Stage
	// Tune returns the value that a newly declared param is to have.
	Tune(Param) (Value, error)
}

// Run is what hooks act on.
type Run interface {
	Stage
	HUD(line string)
	// Notice tells the user, unless it has said the same before.
	Notice(text string)
	Restart()
	Rewind(*Rewind)
	Outcome(frame.Outcome) error
	Conclude()
	Histogram(frame.Histogram) error
	DrawFigure(Figure) error
	DrawText(Text) error
	KeyDown(name string) bool
	Pointer() frame.Pointer
	// Set gives a param a valid value, before the next frame.
	Set(name string, value Value)
}

// host is what the script acts on at present: a draft until Start, and then the run.
type host struct {
	Stage
	draft Draft
	run   Run
}

// Folder is the scenario's folder.
type Folder interface {
	// Read returns a file's text, and its path as errors should show it.
	Read(name string) (path, text string, err error)
	// Names lists the files beside name, for suggestions.
	Names(name string) []string
	// IsScenario reports whether a file of that name would be a scenario, and so no plugin.
	IsScenario(name string) bool
	// BuiltInPlugin returns the built-in plugin of that name, which in a replay is the recorded one.
	BuiltInPlugin(name string) (PluginFile, bool)
}

// Stats is what stats() reports.
type Stats struct {
	sim.Stats
	Reloads  int
	FrameMs  float64
	Cores    int
	RealTime float64 // seconds since the start
}
