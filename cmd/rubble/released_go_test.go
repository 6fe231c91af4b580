package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"strings"
	"testing"
)

// goNames lists what engine/sim exports, and the fields and methods of each of the project's types that it reaches.
func goNames(t *testing.T, released names) names {
	const path = "rubble/engine/sim"
	compiled := strings.TrimSpace(stdoutOf(t, ".", "go", "list", "-export", "-f", "{{.Export}}", path))
	open := func(string) (io.ReadCloser, error) { return os.Open(compiled) }
	sim, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
	if err != nil {
		t.Fatal(err)
	}
	g := goAPI{scope: sim.Scope(), released: released, found: names{}, reached: map[*types.Named]string{}}
	for _, name := range g.scope.Names() {
		if object := g.scope.Lookup(name); object.Exported() {
			kind, _, _ := strings.Cut(object.String(), " ")
			g.found.add("sim."+name, kind, g.spell(object.Type()))
		}
	}
	// The package comment says what is not promised. Of the types that have no name in sim, the first release's lines stay.
	maps.DeleteFunc(g.found, func(line string, _ bool) bool {
		return !released[line] && !strings.HasPrefix(strings.TrimPrefix(line, "(*"), "sim.")
	})
	return g.found
}

type goAPI struct {
	scope           *types.Scope
	released, found names
	reached         map[*types.Named]string
}

// spell writes a type without the names of parameters and of the project's packages, as no caller depends on those.
func (g goAPI) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if from := t.Obj().Pkg(); from != nil && strings.HasPrefix(from.Path(), "rubble/") {
			return g.reach(t)
		}
		name, _, _ := strings.Cut(t.String(), "[")
		for argument := range t.TypeArgs().Types() {
			name += "[" + g.spell(argument) + "]"
		}
		return name
	case *types.Pointer:
		return "*" + g.spell(t.Elem())
	case *types.Slice:
		return "[]" + g.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), g.spell(t.Elem()))
	case *types.Map:
		return "map[" + g.spell(t.Key()) + "]" + g.spell(t.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + g.spell(t.Elem())
	case *types.Signature:
		return "func" + g.spellList(t.Params(), t.Variadic()) + g.spellList(t.Results(), false)
	case *types.Struct:
		return "struct"
	case *types.Interface:
		return "interface"
	default:
		return t.String()
	}
}

func (g goAPI) spellList(list *types.Tuple, variadic bool) string {
	var items []string
	for item := range list.Variables() {
		items = append(items, g.spell(item.Type()))
	}
	if variadic {
		items[len(items)-1] += "..."
	}
	return "(" + strings.Join(items, ", ") + ")"
}

// reach lists a type's members, the first time, and returns its name.
func (g goAPI) reach(t *types.Named) string {
	if name, ok := g.reached[t]; ok {
		return name
	}
	if opaque, is := map[string]string{"sim.internals": "internals", "shape.Shape": "sim.Shape"}[t.Obj().Pkg().Name()+"."+t.Obj().Name()]; is {
		return opaque
	}
	name := g.nameOf(t)
	g.reached[t] = name
	g.found.add(name)
	g.found.add(name, "is", g.spell(t.Underlying()))
	g.addFields(name, t)
	for receiver, methods := range map[string]types.Type{name: t, "(*" + name + ")": types.NewPointer(t)} {
		for method := range types.NewMethodSet(methods).Methods() {
			if method.Obj().Exported() {
				g.found.add(receiver+"."+method.Obj().Name(), "method", g.spell(method.Type()))
			}
		}
	}
	return name
}

// nameOf prefers a name that sim gives the type, so that it may be moved or renamed behind that alias.
// A name that is already in the list comes first, so that a new alias changes nothing.
func (g goAPI) nameOf(t *types.Named) string {
	var candidates []string
	for _, name := range g.scope.Names() {
		if alias, ok := g.scope.Lookup(name).(*types.TypeName); ok && alias.Exported() && types.Identical(alias.Type(), t) {
			candidates = append(candidates, "sim."+name)
		}
	}
	candidates = append(candidates, t.Obj().Name())
	for _, name := range candidates {
		if g.released[name] {
			return name
		}
	}
	return candidates[0]
}

// addFields includes the fields of embedded structs, and of those that have no name.
func (g goAPI) addFields(owner string, t types.Type) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return
	}
	for field := range fields.Fields() {
		if field.Embedded() {
			g.addFields(owner, field.Type())
		}
		if !field.Exported() {
			continue
		}
		g.found.add(owner+"."+field.Name(), "field", g.spell(field.Type()))
		if unnamed, ok := types.Unalias(field.Type()).(*types.Struct); ok {
			g.addFields(owner+"."+field.Name(), unnamed)
		}
	}
}
