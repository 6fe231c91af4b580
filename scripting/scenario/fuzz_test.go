package scenario

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/internal/fuzzseed"
	"rubble/scripting/recording"
	"rubble/scripting/sandbox"
)

// FuzzReplay plays recordings whose lines were changed, and whose checksum was then made right.
func FuzzReplay(f *testing.F) {
	s := &recordedRig{rig: newRig(f)}
	s.must(s.begin(`param("n", 1) spawn {} function update() local _ = stats() end`, Options{Workers: 1, Watch: true}))
	s.then(1, frame.SetControl{Name: "n", Value: "2"}, frame.SetControl{Name: "world.dt", Value: "0.1"}, frame.Key{Name: "w"})
	s.then(1, frame.Grab{Body: 1}, frame.Drag{To: world.Vec3{X: 4}}, frame.SetTimeScale{Scale: 0.25}, frame.Follow{Body: 1})
	s.then(1, frame.Throw{Velocity: world.Vec3{Z: 3}}, frame.MoveCamera{Camera: camera.Camera{Position: world.Vec3{Z: 1}}})
	s.then(1, frame.Evaluate{Line: "1"}, frame.ResetControl{}, frame.Select{Body: 1}, frame.Restart{})
	s.saveThen(1, "main.lua", "spawn { radius = 2 }")
	s.end()
	heading, zipped, _ := bytes.Cut(s.file, []byte("\n"))
	zip, err := gzip.NewReader(bytes.NewReader(zipped))
	s.must(err)
	lines, err := io.ReadAll(zip)
	s.must(err)

	fuzzseed.Add(f, 100, lines)
	f.Fuzz(func(t *testing.T, lines []byte) {
		file := bytes.NewBufferString(string(heading) + "\n")
		zip, _ := gzip.NewWriterLevel(file, gzip.HuffmanOnly) // it takes that level, and a buffer takes any write
		_, _ = zip.Write(lines)
		_ = zip.Close()
		recorded, err := recording.Parse(file.Bytes())
		if err != nil {
			return
		}
		recorded.Header.Limits = recording.Limits(sandbox.Limits{Bodies: 100}.OrDefault())
		again := replayOf(t, recorded, Options{Frames: 20})
		if strings.Contains(again.notices, "internal error") || again.err != nil && strings.Contains(again.err.Error(), "internal error") {
			t.Errorf("%+v", again)
		}
	})
}
