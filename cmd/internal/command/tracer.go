package command

import (
	"rubble/cmd/internal/output"
	"rubble/scripting/scenario"
)

// tracer writes the file of --trace while the run goes on. A nil one does nothing.
type tracer struct {
	draft *output.Draft
	trace *output.Trace
}

// beginTrace has the run feed a trace after each frame.
func beginTrace(file *output.File, options *scenario.Options) (*tracer, error) {
	if file == nil {
		return nil, nil
	}
	draft, err := file.Begin()
	if err != nil {
		return nil, err
	}
	t, others := &tracer{draft, output.NewTrace(draft, "rubble "+options.Source.Name)}, options.AfterFrame
	options.AfterFrame = func(s *scenario.Scenario) error {
		if t.trace.Take(s.Sim()); others != nil {
			return others(s)
		}
		return nil
	}
	return t, nil
}

func (t *tracer) end(s *scenario.Scenario) error {
	if t == nil {
		return nil
	}
	t.trace.End(s.Sim())
	return t.draft.Commit()
}

func (t *tracer) discard() {
	if t != nil {
		t.draft.Discard()
	}
}
