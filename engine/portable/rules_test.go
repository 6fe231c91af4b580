package portable

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// top imports all that reaches the world's state.
const top = "rubble/scripting/scenario"

// exact has what math may be asked for: constants, and functions whose every bit is settled by their definition.
var exact = regexp.MustCompile(`^(Abs|Ceil|Copysign|FMA|Float(32|64)(from)?bits|Floor|Frexp|Inf|IsInf|IsNaN|Ldexp|Mod|Modf|NaN|` +
	`Nextafter(32)?|Pow10|Remainder|Round|RoundToEven|Signbit|Sqrt|Trunc|` +
	`E|Pi|Phi|Sqrt2|Ln2|Ln10|Log2E|Log10E|(Max|Min|SmallestNonzero)(Float|Int|Uint)\d*)$`)

func goForARM(t *testing.T, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, out)
	}
	return string(out)
}

// sources parses the files of every platform. Reading them also makes go test run again when one changes.
func sources(t *testing.T) (files []*ast.File, places *token.FileSet) {
	places = token.NewFileSet()
	for folder := range strings.Lines(goForARM(t, "list", "-deps", "-f", "{{if and .Module .Module.Main}}{{.Dir}}{{end}}", top)) {
		names, _ := filepath.Glob(filepath.Join(strings.TrimSpace(folder), "*.go"))
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(places, name, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		t.Fatal("found no sources")
	}
	return files, places
}

func TestOnlyExactFunctionsOfMathAreUsed(t *testing.T) {
	files, places := sources(t)
	for _, file := range files {
		if file.Name.Name == "portable" {
			continue // its results are pinned
		}
		for _, spec := range file.Imports {
			if path, _ := strconv.Unquote(spec.Path.Value); path == "math/cmplx" || path == "math" && spec.Name != nil {
				t.Errorf("%v: this import cannot be checked", places.Position(spec.Pos()))
			}
		}
		for node := range ast.Preorder(file) {
			use, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			owner, _ := use.X.(*ast.Ident)
			if owner != nil && owner.Name == "math" && !exact.MatchString(use.Sel.Name) ||
				slices.Contains([]string{"NormFloat64", "ExpFloat64", "NewZipf"}, use.Sel.Name) {
				t.Errorf("%v: %s differs among processors; use package portable", places.Position(use.Pos()), use.Sel.Name)
			}
		}
	}
}

// The compiler is asked to report each product that it fuses, in the project and in its libraries.
func TestNoProductIsFused(t *testing.T) {
	sources(t)
	args := []string{"build"}
	for _, pattern := range []string{"rubble/...", "github.com/...", "golang.org/...", "./testdata/fused"} {
		args = append(args, "-gcflags="+pattern+"=-d=fmahash=vy")
	}
	seen := false
	for line := range strings.Lines(goForARM(t, append(args, top, "./testdata/fused")...)) {
		switch place, isFused := strings.CutPrefix(line, "fmahash triggered "); {
		case !isFused:
		case strings.Contains(place, "fused.go"):
			seen = true
		default:
			t.Errorf("%s: wrap the product that feeds this sum in float64(), or arm64 fuses the two", strings.Fields(place)[0])
		}
	}
	if !seen {
		t.Error("the compiler did not report testdata/fused, so this test no longer sees what it fuses")
	}
}
