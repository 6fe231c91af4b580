package command

import (
	"rubble/cmd/internal/output"
	"rubble/scripting/scenario"
)

// tracer is the stream of --trace.
type tracer struct {
	*output.Draft
	trace *output.Trace
}

func beginTrace(file *output.File, scenarioName string) (tracer, error) {
	draft, err := file.Begin()
	if err != nil {
		return tracer{}, err
	}
	return tracer{draft, output.NewTrace(draft, "rubble "+scenarioName)}, nil
}

func (t tracer) Take(s *scenario.Scenario) error {
	t.trace.Take(s.Sim())
	return t.Failure()
}

func (t tracer) End(s *scenario.Scenario) error {
	t.trace.End(s.Sim())
	return t.Commit()
}
