package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// confined says which folders may import a package. The order of the table cannot say this.
var confined = map[string][]string{
	"github.com/yuin/gopher-lua": {"scripting"},
	"github.com/go-gl/gl":        {"engine/render"},
	"github.com/go-gl/glfw":      {"cmd/internal/viewer"},
	"unsafe":                     {"engine", "cmd", "scripting/sandbox/internal/vm"},
	"rubble/engine/render":       {"engine/render", "cmd/internal/viewer"},
}

func within(pkg, folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") }

// Imports point down the table in docs/architecture.md. A row also covers the packages below its folder that have no
// row of their own, and those may import one another. Tests may import anything.
func TestImportsPointDown(t *testing.T) {
	rows, imports := tableRows(t), importsByPackage(t)
	for folder := range rows {
		if _, err := os.Stat("../../" + folder); err != nil {
			t.Errorf("docs/architecture.md has a row for %s: %v", folder, err)
		}
	}
	for pkg, imported := range imports {
		own, row := rows.find(pkg)
		if own == "" {
			t.Errorf("%s has no row in docs/architecture.md", pkg)
			continue
		}
		for target := range imported {
			for library, users := range confined {
				if within(target, library) && !slices.ContainsFunc(users, func(user string) bool { return within(pkg, user) }) {
					t.Errorf("%s imports %s, which is only for %s", pkg, target, strings.Join(users, " and "))
				}
			}
			if target, ours := strings.CutPrefix(target, "rubble/"); ours {
				if other, otherRow := rows.find(target); other != "" && otherRow < row {
					t.Errorf("%s imports %s, which is above it in docs/architecture.md", pkg, target)
				}
			}
		}
	}
}

// rowNumbers has the row of each folder that the table names, counted from the top.
type rowNumbers map[string]int

// find returns the nearest folder round a package that has a row, or "".
func (r rowNumbers) find(pkg string) (folder string, row int) {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if row, ok := r[pkg]; ok {
			return pkg, row
		}
	}
	return "", 0
}

// tableRows reads the tables whose first column is headed "Package".
func tableRows(t *testing.T) rowNumbers {
	tables := regexp.MustCompile(`(?m)^\| Package \|.*\n(\|.*\n)+`).FindAllString(readFile(t, "../../docs/architecture.md"), -1)
	rows, quoted := rowNumbers{}, regexp.MustCompile("`([^`]+)`")
	for row, line := range strings.Split(strings.Join(tables, ""), "\n") {
		first, _, _ := strings.Cut(strings.TrimPrefix(line, "|"), "|")
		for _, folder := range quoted.FindAllStringSubmatch(first, -1) {
			rows[strings.TrimSuffix(folder[1], "/...")] = row
		}
	}
	return rows
}

// importsByPackage reads the files of every platform.
func importsByPackage(t *testing.T) map[string]names {
	imports := map[string]names{}
	err := fs.WalkDir(os.DirFS("../.."), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata"):
			return fs.SkipDir
		case path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), "../../"+file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := path.Dir(file)
		if imports[pkg] == nil {
			imports[pkg] = names{}
		}
		for _, spec := range parsed.Imports {
			imports[pkg].add(strings.Trim(spec.Path.Value, `"`))
		}
		return nil
	})
	if err != nil || len(imports) == 0 {
		t.Fatalf("found %d packages: %v", len(imports), err)
	}
	return imports
}
