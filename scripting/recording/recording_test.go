package recording

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/internal/fuzzseed"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sample(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/format1.rubble")
	must(t, err)
	return data
}

func packed(t testing.TB, lines string) []byte {
	file := bytes.NewBufferString("rubble recording 1\n")
	zip, err := gzip.NewWriterLevel(file, gzip.HuffmanOnly)
	must(t, err)
	_, err = io.WriteString(zip, lines)
	must(t, err)
	must(t, zip.Close())
	return file.Bytes()
}

func TestEveryCommandComesBackAsItWas(t *testing.T) {
	odd, third := world.Vec3{X: math.Copysign(0, -1), Y: math.Inf(-1), Z: math.NaN()}, world.Vec3{X: 1.0 / 3, Y: 5e-324, Z: -1e300}
	known := map[string]bool{}
	for _, command := range []frame.Command{
		frame.TogglePause{}, frame.StepOnce{}, frame.Restart{}, frame.Key{Name: "é", Down: true}, frame.Click{From: odd, Dir: third},
		frame.Pointer{From: odd, Dir: third, Down: true}, frame.ScriptDrag{Phase: frame.DragEnd, From: third, Dir: odd},
		frame.EditBody{Body: 2, Field: "pos", Value: "1, 2, 3"},
		frame.MoveCamera{Camera: camera.Camera{Position: third, Target: odd, Follow: 3}},
		frame.HoldWorker{Worker: "a"}, frame.AdvanceWorker{Worker: "b"}, frame.ReleaseWorker{Worker: "c"},
		frame.SetControl{Name: "n", Value: "v"}, frame.ResetControl{Name: "n"}, frame.SaveParams{}, frame.Evaluate{Line: "1 <\n\"2\""},
		frame.Select{Body: 1}, frame.Follow{Body: 2}, frame.Grab{Body: math.MaxUint64}, frame.Drag{To: third}, frame.Throw{Velocity: odd},
		frame.SaveCheckpoint{}, frame.LoadCheckpoint{}, frame.SeekTime{Time: 1.0 / 3}, frame.SeekFrame{By: -2},
		frame.Compare{Name: "e", Values: "1, 2"}, frame.Open{Name: "gas"}, frame.SetTimeScale{Scale: 0.25},
		frame.BreakDeadlock{}, frame.Watch{Subject: "f", Schedule: "sc-1"}, frame.HoldThreads{On: true},
		frame.StepThread{Thread: "a", Way: 2}, frame.SeekStep{By: -3}, frame.PlayOrder{On: true},
	} {
		text, err := json.Marshal(Commands{command})
		must(t, err)
		var back Commands
		must(t, json.Unmarshal(text, &back))
		if got, want := fmt.Sprintf("%#v", back[0]), fmt.Sprintf("%#v", command); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		known[fmt.Sprintf("%T", command)] = true
	}
	source, err := parser.ParseFile(token.NewFileSet(), "../../engine/frame/command.go", nil, 0)
	must(t, err)
	for _, declaration := range source.Decls {
		if method, ok := declaration.(*ast.FuncDecl); ok && method.Name.Name == "command" {
			if name := fmt.Sprint("frame.", method.Recv.List[0].Type); !known[name] {
				t.Errorf("%s is not recorded", name)
			}
		}
	}
}

func TestWrongFilesAreExplained(t *testing.T) {
	const header, end = `{"source":{"name":"a"}}` + "\n", `{"frame":2,"end":{}}` + "\n"
	for _, c := range []struct{ file, want string }{
		{"", "the file is empty"},
		{"world { size = 3 }\n", "not a recording"},
		{"rubble recording 4\nanything", "has format 4, and this Rubble reads up to format 3"},
		{"rubble recording x\n", "gives no version"},
		{"rubble recording 1\r\n", "line ends were converted"},
		{string(sample(t)) + "and much more", "bytes have changed"},
		{string(packed(t, header)), "cut short"},
		{string(packed(t, "{}\n"+end)), "names no scenario"},
		{string(packed(t, header+end+end)), "line 3: it comes after the end"},
		{string(packed(t, header+`{"frame":3,"input":{}}`+"\n"+end)), "line 3: frame 2 comes after frame 3"},
		{string(packed(t, header+"{}\n"+end)), "line 2: it must have one of"},
		{string(packed(t, header+`{"input":{"commands":[{"do":"fly"}]}}`+"\n"+end)), `line 2: there is no command "fly"`},
		{string(packed(t, header+`{"input":{"commands":[null]}}`+"\n"+end)), `line 2: there is no command ""`},
		{string(packed(t, header+`{"input":{"commands":[{"do":"drag","point":"1 2"}]}}`+"\n"+end)), `line 2: "1 2" is not a vector`},
	} {
		if _, err := Parse([]byte(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestEveryCutAndEveryChangedByteIsNoticed(t *testing.T) {
	whole := sample(t)
	const zipAt = len("rubble recording 1\n")
	for at := 1; at < len(whole); at++ {
		if _, err := Parse(whole[:at]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("cut at %d: %v", at, err)
		}
		changed := bytes.Clone(whole)
		changed[at] ^= 0x11
		isUnused := at >= zipAt+4 && at < zipAt+10 // gzip's date and system
		if _, err := Parse(changed); err == nil && !isUnused {
			t.Fatalf("a change at %d passes", at)
		}
	}
}

func FuzzParse(f *testing.F) {
	_, zipped, _ := bytes.Cut(sample(f), []byte("\n"))
	zip, err := gzip.NewReader(bytes.NewReader(zipped))
	must(f, err)
	lines, err := io.ReadAll(zip)
	must(f, err)
	fuzzseed.Add(f, 100, lines, sample(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range [][]byte{data, packed(t, string(data))} {
			recorded, err := Parse(file)
			if err != nil {
				continue
			}
			var last Event
			events := recorded.Events()
			for event, ok := events.Next(); ok; event, ok = events.Next() {
				last = event
			}
			if last.End == nil {
				t.Fatal("a recording without an end passes")
			}
		}
	})
}
