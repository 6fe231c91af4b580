package thread

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/engine/threading"
	"rubble/engine/threading/search"
	"rubble/engine/world"
)

// Explored is a function that has been searched, kept so that its orders can be stepped by hand.
type Explored struct {
	Name         string // where it begins, and the verdict
	Failing      string // the schedule, or ""
	StoreBuffers bool

	verdict search.Verdict
	finding string // at the end of that schedule
	first   *code
}

// remember keeps the latest search for each function's line, memory and verdict.
func (g *Group) remember(fn lua.LValue, first *code, options search.Options, result *search.Result) {
	const mostKept = 8
	place := "built-in"
	if proto := fn.(*lua.LFunction).Proto; proto != nil {
		place = placeOf(threading.Site{File: proto.SourceName, Line: proto.LineDefined})
	}
	e := &Explored{Failing: result.Schedule, StoreBuffers: options.StoreBuffers || strings.HasPrefix(options.Schedule, "tso"), first: first}
	if e.StoreBuffers {
		place += ", tso"
	}
	e.Name, e.verdict = fmt.Sprintf("%s: %s", place, result.Verdict), result.Verdict
	e.finding, _, _ = strings.Cut(result.Report, "\n\n")
	if at := slices.IndexFunc(g.explored, func(old *Explored) bool { return old.Name == e.Name }); at >= 0 {
		g.explored[at] = e
	} else {
		g.explored = append(g.explored[max(len(g.explored)+1-mostKept, 0):], e)
	}
	g.latest = e
}

func placeOf(site threading.Site) string {
	if site.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", filepath.Base(site.File), site.Line)
}

// Explored returns the functions that have been searched of late, and the last of them.
func (g *Group) Explored() (all []*Explored, latest *Explored) { return g.explored, g.latest }

// Visit plays an order of the function, for a Go function that the script's own state has called.
func (e *Explored) Visit(L *lua.LState, order search.Order, steps int) (place *search.Place, err error) {
	err = e.first.underSearch(L, search.Options{}, func(options search.Options) (err error) {
		place, err = search.Visit(e.first, options, order, steps)
		return err
	})
	// Only a search can tell a livelock.
	if err == nil && e.verdict == search.Livelock && steps == order.Len() && order.String() == e.Failing {
		place.Verdict, place.Finding = search.Livelock, e.finding
	}
	return place, err
}

// DrawWrites shows the bodies of a frame as some explored steps have left them, and reports whether they wrote any.
func DrawWrites(f *frame.Frame, steps []threading.Step) bool {
	written := map[bodyField]threading.Value{}
	for i := range steps {
		if field, isBody := steps[i].Key.(bodyField); isBody && steps[i].Verb == threading.Write {
			written[field] = steps[i].Value
		}
	}
	narrow := func(v vector) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }
	for field, value := range written {
		b := f.Find(field.id)
		if b == nil {
			continue
		}
		switch value := value.(type) {
		case vector:
			switch field.name {
			case "pos":
				b.Pos = narrow(value)
			case "vel":
				b.Vel = narrow(value)
			}
		case threading.Number:
			if field.name == "radius" {
				b.Radius = float32(value)
			}
		case paint:
			b.Color = value.color
		}
	}
	return len(written) > 0
}

// paint is a body's colour under explore.
type paint struct{ color world.Color }

func (p paint) String() string { return fmt.Sprintf("#%02x%02x%02x", p.color.R, p.color.G, p.color.B) }
