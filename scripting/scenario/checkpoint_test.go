package scenario

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"rubble/engine/frame"
	"rubble/scripting/internal/fuzzseed"
	"rubble/scripting/sandbox"
)

// These were written in the first format, and must never be made again.
const sampleScene, sampleCheckpoint = "testdata/checkpoint/main.lua", "testdata/checkpoint/format1.checkpoint"

func TestTheSampleCheckpointResumesWhole(t *testing.T) {
	r := open(t, readFile(t, sampleScene), Options{Resume: sampleCheckpoint, Pictured: true})
	want(t, "hash", r.Sim().Hash(), "fe852a0a2ffc7df0")
	r.wantValues("stats().frame, params.push, state.log:count(), state.ball.label, state.ball.data.name, state.gone.alive, state.rod.length, state.shelf.tag",
		"200 3 200 ball first false 1 shelf")
	want(t, "samples", len(r.drawn().Plots[0].Samples), 200)
	energy := r.Stats().KineticEnergy
	r.step(5)
	r.wantError("")
	want(t, "notices", r.errors.String(), "")
	want(t, "energy at rest", r.Stats().KineticEnergy < energy+1e-9, true)
}

func TestResumeTakesThePresentTextAndTheFlags(t *testing.T) {
	const script = `param("a", 1) param("b", 1) spawn { pos = { 1, 0, 0 } }
		function init() print("init") end function on_reload() print("reload") end
		function finish() state.finished = true end`
	var file []byte
	r := open(t, script+" state.f = print", Options{Set: map[string]string{"a": "2", "b": "2"}, Workers: 3, Frames: 2, Save: func(saved []byte, err error) {
		file = saved
		want(t, "Save", err, nil)
	}})
	r.must(r.Run(t.Context()))
	resumed := open(t, script+" spawn { pos = { 5, 0, 0 } }", Options{Resume: r.write("f", string(file)), Set: map[string]string{"b": "3"}})
	resumed.wantPrinted("")
	resumed.wantIDs(1, 2)
	resumed.wantValues("params.a, params.b, stats().frame, state.finished", "2 3 2 nil")
	want(t, "workers", resumed.Sim().Threads().Workers, 0)
	wantIn(t, resumed.errors.String(), "state.f is a function")
}

func TestABadCheckpointIsRefused(t *testing.T) {
	good := readFile(t, sampleCheckpoint)
	for contents, cause := range map[string]string{
		"":                                     "it is not a checkpoint",
		good[:len(good)-9]:                     "it has been cut short",
		good[:500] + "?" + good[501:]:          "the checkpoint is damaged",
		strings.ReplaceAll(good, "\n", "\r\n"): "Was it copied as text?",
		strings.Replace(good, "checkpoint 1", "checkpoint 2", 1): "has format 2",
		zipped(append(unzipped(t, good), "\x04.New\x01\x01"...)): `".New" is unknown`,
	} {
		r := newRig(t)
		err := r.open("", Options{Resume: r.write("bad", contents), Watch: true})
		want(t, "a usage error", IsUsage(err), true)
		wantIn(t, err.Error(), cause)
	}
	wantIn(t, newRig(t).open("", Options{Resume: sampleCheckpoint, Limits: sandbox.Limits{Bodies: 3}}).Error(), "and the limit is 3")
}

func TestTheWindowsKeysSaveAndLoad(t *testing.T) {
	s := newRecordedRig(t)
	s.must(s.begin(sceneOfTime(t)+"assert(not state.poison)", Options{WriteFile: writePlainly, Watch: true, Pictured: true}))
	s.then(1, frame.LoadCheckpoint{})
	s.wantNotice("main.checkpoint: ")
	s.then(30)
	then := s.summary()
	s.then(20, frame.SaveCheckpoint{})
	later := s.summary()
	s.then(1, frame.TogglePause{}, frame.LoadCheckpoint{})
	want(t, "loaded", s.summary(), then)
	s.then(21, frame.TogglePause{}) // the first turn only ends the pause
	want(t, "played on", s.summary(), later)

	// A load that fails leaves the run as it was.
	s.then(5, frame.Evaluate{Line: "state.poison = 1"}, frame.SaveCheckpoint{})
	before := s.summary()
	s.then(1, frame.TogglePause{}, frame.LoadCheckpoint{})
	s.wantNotice("assertion failed")
	want(t, "after a failure", s.summary(), before)
	s.then(5, frame.TogglePause{})
	s.wantError("")
	s.wantSameReplay(s.end())
}

func unzipped(t testing.TB, file string) []byte {
	_, rest, _ := strings.Cut(file, "\n")
	reader, err := gzip.NewReader(strings.NewReader(rest))
	want(t, "gzip", err, nil)
	data, err := io.ReadAll(reader)
	want(t, "gzip", err, nil)
	return data
}

func zipped(data []byte) string {
	file := bytes.NewBufferString("rubble checkpoint 1\n")
	writer, _ := gzip.NewWriterLevel(file, gzip.NoCompression)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return file.String()
}

// FuzzCheckpoint changes what lies behind the checksum. Each file must be refused, or run.
func FuzzCheckpoint(f *testing.F) {
	scene := readFile(f, sampleScene)
	fuzzseed.Add(f, 100, unzipped(f, readFile(f, sampleCheckpoint)))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := newRig(t)
		if r.open(scene, Options{Resume: r.write("f", zipped(data)), Watch: true, Pictured: true, Limits: sandbox.Limits{Bodies: 1000}}) == nil {
			r.step(2)
			r.drawn()
		}
	})
}
