package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/schema"
)

var helpEntries = []Entry{{
	Name: "help", Help: "Prints what a name means, or with no argument lists the names.",
	Args: []Key{{Name: "name", Type: Any, Help: `Such as spawn, "on_key", "world.dt" or "body.push".`}},
}}

// help implements the function of that name.
type help struct {
	print   func(line string) // may be nil
	globals *lua.LTable
}

func (h help) show(c call) {
	var lines []string
	if given := c.L.Get(1); given == lua.LNil {
		lines = listNames()
	} else if name := h.nameOf(given); name == "" {
		c.Fail("%s is none of Rubble's names; help() lists them", schema.Describe(given))
	} else if lines = explain(name); lines == nil {
		c.Fail("%s is none of Rubble's names; help() lists them%s",
			schema.Describe(lua.LString(name)), schema.DidYouMean(name, schema.EntryNames(Reference)))
	}
	if h.print != nil {
		h.print(strings.Join(lines, "\n"))
	}
}

// nameOf returns a string as it is, and for a function or a table the declared name that holds it, if any.
func (h help) nameOf(given lua.LValue) string {
	if name, isString := given.(lua.LString); isString {
		return string(name)
	}
	for _, entry := range Reference {
		table, member, isMember := strings.Cut(entry.Name, ".")
		value := h.globals.RawGetString(table)
		if t, isTable := value.(*lua.LTable); isTable && isMember {
			value = t.RawGetString(member)
		}
		if value == given {
			return entry.Name
		}
	}
	return ""
}

func listNames() (lines []string) {
	for kind, title := range [...]string{Call: "Functions", Setting: "Settings", Hook: "Hooks", Class: "Values", Variable: "Tables"} {
		others := func(entry Entry) bool { return entry.Kind != schema.Kind(kind) }
		lines = append(lines, title+": "+strings.Join(schema.EntryNames(slices.DeleteFunc(slices.Clone(Reference), others)), ", "))
	}
	return append(lines, `help("spawn") explains one, and help("world.dt") a key. Tab completes a name at the prompt.`)
}

// explain describes the entries of a name, or the key, field or method that it leads to. It returns nil if there is none.
func explain(name string) (lines []string) {
	name = strings.ReplaceAll(name, ":", ".")
	for i := range Reference {
		entry := &Reference[i]
		if entry.Name == name {
			lines = append(lines, explainEntry("", entry)...)
		} else if rest, isInside := strings.CutPrefix(name, entry.Name+"."); isInside {
			lines = append(lines, explainPart(entry, rest)...)
		}
	}
	return lines
}

func explainPart(entry *Entry, name string) []string {
	if at := slices.IndexFunc(entry.Methods, func(method Entry) bool { return method.Name == name }); at >= 0 {
		return explainEntry(entry.Name+":", &entry.Methods[at])
	}
	var key *Key
	keys := keysOf(entry)
	for part := range strings.SplitSeq(name, ".") {
		key = schema.FindKey(keys, part)
		if key == nil {
			return nil
		}
		keys = key.Keys
	}
	lines := []string{entry.Name + "." + name + ": " + key.Help, "  It is " + key.Allowed() + "."}
	if key.Default.IsSet() && key.Default.Type != Span {
		lines = append(lines, "  By default it is "+key.Format(key.Default)+".")
	}
	return append(lines, explainKeys(key.Keys)...)
}

// keysOf returns an entry's fields and arguments, with the keys of a table in that table's place.
func keysOf(entry *Entry) []Key {
	keys := slices.Clone(entry.Fields)
	for _, arg := range entry.Args {
		if arg.Keys == nil {
			keys = append(keys, arg)
		}
		keys = append(keys, arg.Keys...)
	}
	return keys
}

func explainEntry(receiver string, entry *Entry) []string {
	heading := receiver + entry.Name
	switch {
	case entry.Kind == Class || entry.Kind == Variable:
	case len(entry.Args) == 1 && entry.Args[0].Keys != nil:
		heading += " { ... }"
	default:
		heading += "(" + strings.Join(schema.KeyNames(entry.Args), ", ") + ")"
	}
	lines := append([]string{heading + ": " + entry.Help + entry.Place.Note()}, explainKeys(keysOf(entry))...)
	for _, method := range entry.Methods {
		lines = append(lines, fmt.Sprintf("  :%s(%s)  %s", method.Name, strings.Join(schema.KeyNames(method.Args), ", "), method.Help))
	}
	for _, member := range Reference {
		if strings.HasPrefix(member.Name, entry.Name+".") {
			lines = append(lines, "  "+explainEntry("", &member)[0])
		}
	}
	return lines
}

func explainKeys(keys []Key) (lines []string) {
	widest := 0
	for _, key := range keys {
		widest = max(widest, len(key.Name))
	}
	for _, key := range keys {
		lines = append(lines, fmt.Sprintf("  %-*s  %s", widest, key.Name, cmp.Or(key.Help, key.Allowed())))
	}
	return lines
}
