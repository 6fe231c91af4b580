package scenario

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
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/checkpoint"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/run"
)

const (
	forecastSeconds                         = 5 // of play at the world's pace
	leastForecastFrames, mostForecastFrames = 10, 2000
	forecastNewsEvery                       = 100 * time.Millisecond
)

// snapshot is all that another goroutine needs to go on from a run. It never changes.
type snapshot struct {
	options Options
	plugins []catalog.Source
	text    *load.Folder
	file    checkpoint.File
	user    run.User
	frames  int // to run
}

func (s *session) snapshot() *snapshot {
	frames := min(max(math.Round(forecastSeconds/s.run.InForce.StepSeconds()), leastForecastFrames), mostForecastFrames)
	return &snapshot{
		options: Options{Source: s.loader.Source, Limits: s.loader.Limits, Pictured: true},
		plugins: s.loader.Plugins, text: s.loader.Copy(s.run.Folder), frames: int(frames),
		file: checkpoint.File{Tuned: s.loader.Tuning.Values(), Run: s.run.Store()},
		user: run.User{Held: maps.Clone(s.keys.Held), Pointer: s.keys.Pointer},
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

// forecast runs the next seconds on a goroutine and in a session of its own, so that nothing in it can reach the run.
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
	s, err := newSession(f.from.options, machine.Live{}, rules{window: true})
	if found.err = err; err != nil {
		return
	}
	defer s.close()
	var brake run.Brake
	s.sim.StopWhen(&brake.Stop)
	defer interruptWhen(ctx, 0, func() {
		brake.Stop.Store(true)
		s.interrupt()
	})()
	if found.err = f.from.resumeIn(s); found.err != nil {
		return
	}
	for frames, told := 0, time.Now(); ; frames++ {
		found.curves, found.until = s.run.Charts.Curves(), s.sim.Time()
		if body, alive := s.sim.Body(f.body); alive {
			found.path = append(found.path, body.Pos)
		}
		if time.Since(told) > forecastNewsEvery {
			told = time.Now()
			report(found)
		}
		if frames == f.from.frames || ctx.Err() != nil {
			return
		}
		if found.err = s.forecastFrame(&brake); found.err != nil {
			return
		}
	}
}

// resumeIn goes through the stored form, so that the session shares no memory with the run.
func (from *snapshot) resumeIn(s *session) error {
	data, err := saved.Encode(&from.file)
	if err != nil {
		return err
	}
	file, err := saved.Decode[checkpoint.File](data, math.MaxInt64)
	if err != nil {
		return err
	}
	s.loader.Plugins, s.run.Folder, s.keys.User = from.plugins, from.text, from.user
	return s.resume(file, false)
}

func (s *session) forecastFrame(brake *run.Brake) error {
	switch r := s.run; {
	case r.Quitting:
		return errors.New("the script calls quit")
	case r.Restarting:
		return errors.New("the script calls restart")
	case r.Rewinding != nil:
		return errors.New("the script calls rewind")
	case s.isAsync():
		return errors.New("the run turns async")
	}
	return s.hook(s.plainFrame(brake))
}
