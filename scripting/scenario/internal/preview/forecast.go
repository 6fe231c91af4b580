package preview

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"sync/atomic"
	"time"

	"rubble/engine/saved"
	"rubble/engine/world"
	"rubble/scripting/scenario/internal/checkpoint"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/run"
	"rubble/scripting/scenario/internal/stage"
	"rubble/scripting/scenario/internal/tuning"
)

const (
	forecastSeconds                         = 5 // of play at the world's pace
	leastForecastFrames, mostForecastFrames = 10, 2000
	forecastNewsEvery                       = 100 * time.Millisecond
)

// snapshot is all that another goroutine needs to go on from a run. It never changes.
type snapshot struct {
	loader load.Loader // its source, plugins and limits
	text   *load.Folder
	file   *checkpoint.File
	user   run.User
	frames int // to run
}

func snapshotOf(s *stage.Stage) *snapshot {
	frames := min(max(math.Round(forecastSeconds/s.Run.InForce.StepSeconds()), leastForecastFrames), mostForecastFrames)
	return &snapshot{
		loader: load.Loader{Source: s.Loader.Source, Plugins: s.Loader.Plugins, Limits: s.Loader.Limits},
		text:   s.Loader.Copy(s.Run.Folder), file: checkpoint.Of(s), frames: int(frames),
		user: run.User{Held: maps.Clone(s.User.Held), Pointer: s.User.Pointer},
	}
}

// prospect is what a forecast has found so far. It never changes.
type prospect struct {
	curves display.Curves
	path   []world.Vec3
	until  float64
	done   bool
	err    error // why it ended early
}

// forecast is the next seconds from a snapshot. A nil one has ended.
type forecast struct {
	from   *snapshot
	body   world.ID // whose path is wanted
	latest atomic.Pointer[prospect]
	cancel context.CancelFunc
	ended  chan struct{}
}

// startForecast takes the place of an earlier one, which may be nil. It calls tell whenever it has found more.
func startForecast(earlier *forecast, from *snapshot, body world.ID, tell func()) *forecast {
	ctx, cancel := context.WithCancel(context.Background())
	f := &forecast{from: from, body: body, cancel: cancel, ended: make(chan struct{})}
	earlier.stop()
	go func() {
		defer close(f.ended)
		earlier.wait() // so that a slider cannot pile them up
		f.work(ctx, func(found prospect) {
			if ctx.Err() == nil {
				f.latest.Store(&found)
				tell()
			}
		})
	}()
	return f
}

func (f *forecast) isOf(from *snapshot, body world.ID) bool {
	return f != nil && f.from == from && f.body == body
}

func (f *forecast) stop() {
	if f != nil {
		f.cancel()
	}
}

func (f *forecast) wait() {
	if f != nil {
		<-f.ended
	}
}

func (f *forecast) work(ctx context.Context, report func(prospect)) {
	if ctx.Err() != nil {
		return
	}
	var found prospect
	defer func() {
		if cause := recover(); cause != nil { // a preview is not worth the user's run
			found.err = fmt.Errorf("a fault in Rubble: %v", cause)
		}
		found.done = true
		report(found)
	}()
	loader := f.from.loader
	loader.Machine, loader.Tuning = machine.Live{}, tuning.New(tuning.File{}, nil, nil)
	s, err := stage.New(stage.Config{Loader: loader, Window: true, Shown: true})
	if err != nil {
		found.err = err
		return
	}
	defer s.Close()
	defer stage.InterruptWhen(ctx, 0, func() {
		s.Brake.Stop.Store(true)
		s.Failures.Interrupt()
	})()
	found.err = f.from.resumeIn(s)
	if found.err != nil {
		return
	}
	for frames, told := 0, time.Now(); ; frames++ {
		found.curves, found.until = s.Run.Charts.Curves(), s.Sim.Time()
		if body, alive := s.Sim.Body(f.body); alive {
			found.path = append(found.path, body.Pos)
		}
		if time.Since(told) > forecastNewsEvery {
			told = time.Now()
			report(found)
		}
		if frames == f.from.frames || ctx.Err() != nil {
			return
		}
		found.err = forecastFrame(s)
		if found.err != nil {
			return
		}
	}
}

// resumeIn goes through the stored form, so that the stage shares no memory with the run.
func (from *snapshot) resumeIn(s *stage.Stage) error {
	data, err := saved.Encode(from.file)
	if err != nil {
		return err
	}
	file, err := saved.Decode[checkpoint.File](data, math.MaxInt64)
	if err != nil {
		return err
	}
	s.Run.Folder, s.User = from.text, from.user
	return checkpoint.Resume(s, file, false)
}

func forecastFrame(s *stage.Stage) error {
	switch r := s.Run; {
	case r.Quitting:
		return errors.New("the script calls quit")
	case r.Restarting:
		return errors.New("the script calls restart")
	case r.Rewinding != nil:
		return errors.New("the script calls rewind")
	case s.IsAsync():
		return errors.New("the run turns async")
	}
	return s.AfterHook(s.PlainFrame(&s.Brake))
}
