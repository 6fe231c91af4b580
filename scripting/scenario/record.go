package scenario

import (
	"fmt"
	"runtime"

	"rubble/engine/world"
	"rubble/scripting/recording"
	"rubble/scripting/release"
	"rubble/scripting/scenario/internal/machine"
)

const whyNotAsync = "what its threads do depends on their timing, so it would not replay"

var errAsyncRecording = &UsageError{Message: "--record: an async run cannot be recorded: " + whyNotAsync + ". Use --mode lockstep"}

const platform = runtime.GOOS + "/" + runtime.GOARCH

func (o *Options) header() recording.Header {
	return recording.Header{
		Machine: recording.Machine{Release: release.Version(), Platform: platform, Workers: world.DefaultThreads().TeamSize()},
		Source:  recording.Source(o.Source),
		Set:     o.Set, Seed: o.Seed, Workers: o.Workers, Mode: string(o.Mode), Sync: string(o.Sync),
		Params: o.Params, OwnParams: o.OwnParams, Use: o.Use, Resume: o.Resume, Compare: o.Compare,
		Frames: o.Frames, Watch: o.Watch, Window: o.Link != nil, Limits: recording.Limits(o.Limits.OrDefault()),
	}
}

// recordedInputs passes on what the user does, and writes it down.
type recordedInputs struct {
	liveInputs
	recorder *machine.Recorder
	deliver  func(file []byte, err error)
	warned   bool // of the script's threads
}

func (r *recordedInputs) warnOfThreads(s *session) {
	if !r.warned && s.Run.Script != nil && s.Run.Script.HasUsedOSThreads() {
		r.warned = true
		s.Console.Warn(`The recording may not replay, as the OS decides the order of the script's threads; set threads { schedule = "seeded" }.`)
	}
}

func (r *recordedInputs) next(s *session, arrived *input, due bool) (input, action) {
	r.warnOfThreads(s)
	in, act := r.liveInputs.next(s, arrived, due)
	// In a pause, a turn without any input still carries out the script's quit or restart, so it is recorded too.
	if !in.isEmpty() || !s.Running() && (s.Run.Quitting || s.Run.Restarting || s.Run.Rewinding != nil) {
		r.recorder.Input(recording.Input{Saved: in.saved, Commands: in.commands})
	}
	return in, act
}

func (r *recordedInputs) noteCut(cut recording.Cut) { r.recorder.Cut(cut) }

func (r *recordedInputs) beforeAsyncStep(s *session) error {
	if !r.recorder.Ended() {
		s.Console.Warn(fmt.Sprintf("The recording ends at frame %d, where the run turned async: %s.", r.recorder.Frame, whyNotAsync))
		r.recorder.Frame++
		r.deliver(r.recorder.End(recording.End{Hash: s.Sim.Hash(), Async: true}))
	}
	return nil
}

func (r *recordedInputs) end(s *session, err error, inFinish bool) {
	if r.recorder.Ended() {
		return
	}
	r.warnOfThreads(s)
	var end recording.End
	if !r.recorder.Interrupted {
		end.Hash = s.Sim.Hash()
	}
	if err != nil {
		end.Error, end.InFinish = err.Error(), inFinish
	}
	// After a usage error nothing ran, so an earlier recording at that path is worth more.
	if file, unwritten := r.recorder.End(end); !IsUsage(err) {
		r.deliver(file, unwritten)
	}
}

func (r *recordedInputs) close() {
	if !r.recorder.Ended() {
		r.recorder.Frame++
		r.deliver(r.recorder.End(recording.End{Error: "the run broke off"}))
	}
}
