package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"rubble/cmd/internal/output"
	"rubble/engine/sim"
	"rubble/scripting/scenario"
)

// A stream is a file that is fed while the run goes on. The loop waits for it, so it misses no frame.
type stream interface {
	Take(*scenario.Scenario) error // after each frame
	End(*scenario.Scenario) error  // puts the file in place
	Discard()                      // leaves the file as it was; after End it does nothing
}

// streams are those of one run. One that fails is dropped, which frees its room on the disk, and the rest go on.
type streams struct {
	open     []namedStream
	failures error
	notices  io.Writer
}

type namedStream struct {
	stream
	file *output.File
}

// beginStreams has a run with these options feed the outputs. Call discard even if it fails.
func (o *outputs) beginStreams(options *scenario.Options) (*streams, error) {
	all := &streams{notices: options.Errors}
	for _, kind := range []struct {
		file  *output.File
		begin func() (stream, error)
	}{
		{o.trace, func() (stream, error) { return beginTrace(o.trace, options.Source.Name) }},
		{o.series, func() (stream, error) { return output.BeginSeries(o.series) }},
		{o.video, func() (stream, error) {
			return &videoStream{file: o.video, offscreen: o.offscreen, rate: options.FPS}, nil
		}},
		{o.dump, func() (stream, error) { return output.BeginDump(o.dump, o.every) }},
	} {
		if kind.file == nil {
			continue
		}
		begun, err := kind.begin()
		if err != nil {
			return all, err
		}
		all.open = append(all.open, namedStream{begun, kind.file})
	}
	afterFrame(options, func(s *scenario.Scenario) { all.feed(func(to stream) error { return to.Take(s) }) })
	return all, nil
}

// afterFrame adds to what a run does after each frame.
func afterFrame(options *scenario.Options, do func(*scenario.Scenario)) {
	others := options.AfterFrame
	options.AfterFrame = func(s *scenario.Scenario) error {
		do(s)
		if others != nil {
			return others(s)
		}
		return nil
	}
}

// start gives a trajectory the bodies before the first frame.
func (all *streams) start(s *scenario.Scenario) {
	all.feed(func(to stream) error {
		if dump, isDump := to.(*output.Dump); isDump {
			return dump.Start(s)
		}
		return nil
	})
}

func (all *streams) feed(give func(to stream) error) {
	working := all.open[:0]
	for _, open := range all.open {
		if err := cmp.Or(open.file.Refused(), give(open.stream)); err != nil {
			open.Discard()
			fmt.Fprintf(all.notices, "%v; the run goes on without it\n", err)
			all.failures = errors.Join(all.failures, fmt.Errorf("%s was not written", open.file.Path))
		} else {
			working = append(working, open)
		}
	}
	all.open = working
}

// end writes the files, and returns an error for each that could not be written.
func (all *streams) end(s *scenario.Scenario) error {
	if neverLoaded(s) {
		return all.endUnloaded()
	}
	err := all.failures
	for _, open := range all.open {
		err = errors.Join(err, open.End(s))
	}
	return err
}

func (all *streams) endUnloaded() error {
	err := all.failures
	for _, open := range all.open {
		err = errors.Join(err, fmt.Errorf("%s was not written, as the scenario never loaded", open.file.Path))
	}
	return err
}

func (all *streams) discard() {
	for _, open := range all.open {
		open.Discard()
	}
}

// tracer is the stream of --trace.
type tracer struct {
	*output.Draft
	trace *output.Trace
}

// timeline is the simulation's, with the script's own threads added.
type timeline struct {
	*sim.Sim
	scenario *scenario.Scenario
}

func (t timeline) Timeline(lanes []sim.Lane, since time.Duration) []sim.Lane {
	return t.scenario.Timeline(lanes, since)
}

func beginTrace(file *output.File, scenarioName string) (tracer, error) {
	draft, err := file.Begin()
	if err != nil {
		return tracer{}, err
	}
	return tracer{draft, output.NewTrace(draft, "rubble "+scenarioName)}, nil
}

func (t tracer) Take(s *scenario.Scenario) error {
	t.trace.Take(timeline{s.Sim(), s})
	return t.Failure()
}

func (t tracer) End(s *scenario.Scenario) error {
	t.trace.End(timeline{s.Sim(), s})
	return t.Commit()
}
