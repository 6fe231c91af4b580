package reference

import (
	"fmt"
	"regexp"
	"strings"

	"rubble/scripting/api"
)

const annotationsHead = `---@meta
-- Rubble's names, for lua-language-server.
` + Stamp + `

---@alias vector vec3|number[]|{ x: number, y: number, z?: number }
---@alias color string|number[]|{ r: number, g: number, b: number }
`

// Annotations that the declarations cannot express.
var (
	extraLines = map[string]string{
		"vec3":   "---@overload fun(v?: vector): vec3\n---@overload fun(x: number, y: number): vec3\n",
		"use":    pluginOverloads(),
		"thread": "---@overload fun(fn: function, ...): script_thread\n",
	}
	operators = map[string][]string{"vec3": {"add(vector)", "sub(vector)", "mul(number|vector)", "div(number|vector)", "unm"}}
)

// annotations returns a definition file for lua-language-server.
func annotations() string {
	var a annotator
	for i := range api.Reference {
		switch entry := &api.Reference[i]; {
		case entry.Name == "require": // the server's own follows modules to their files
		case entry.Kind == api.Class:
			a.class(entry)
		case entry.Kind == api.Hook:
			a.hook(entry)
		case entry.Name == "draw":
			fmt.Fprintf(&a.names, "\n---%s\n%s = {}\n", entry.Help, entry.Name)
		case entry.Kind == api.Variable:
			fmt.Fprintf(&a.names, "\n---%s\n---@type table<any, any>\n%s = {}\n", entry.Help, entry.Name)
		default:
			a.function("", entry)
		}
	}
	return annotationsHead + a.names.String() + a.tables.String() + pluginOptions()
}

// annotator collects the classes of tables separately, because they turn up in the middle of a name's annotation.
type annotator struct{ names, tables strings.Builder }

func (a *annotator) function(receiver string, entry *api.Entry) {
	in, out := given, read
	if entry.Kind == api.Setting {
		in, out = setting, inForce
	}
	fmt.Fprintf(&a.names, "\n---%s%s\n", entry.Help, entry.Place.Note())
	for _, arg := range entry.Args {
		a.line("---@param %s%s %s %s", arg.Name, mark(!arg.Required), a.typeOf(entry.Name+"."+arg.Name, &arg, in), arg.Help)
	}
	for _, result := range entry.Results {
		a.line("---@return %s %s %s", a.typeOf(entry.Name+".result", &result, out), result.Name, result.Help)
	}
	fmt.Fprintf(&a.names, "%sfunction %s%s(%s) end\n", extraLines[entry.Name], receiver, entry.Name, namesOf(entry.Args))
}

// hook declares a variable, as a function would clash with the scenario's own.
func (a *annotator) hook(entry *api.Entry) {
	var args []string
	for _, arg := range entry.Args {
		args = append(args, arg.Name+": "+typeOf(&arg, read))
	}
	fmt.Fprintf(&a.names, "\n---%s\n---@type fun(%s)\n%s = nil\n", entry.Help, strings.Join(args, ", "), entry.Name)
}

func (a *annotator) class(entry *api.Entry) {
	fmt.Fprintf(&a.names, "\n---%s\n---@class %s\n", entry.Help, entry.Name)
	for _, operator := range operators[entry.Name] {
		a.line("---@operator %s: %s", operator, entry.Name)
	}
	// With @field, the server would miss x, y and z in body.vel = { 1, 2, 3 }.
	assigned := entry.Name == "vec3"
	if !assigned {
		a.names.WriteString(a.fields(entry.Name, entry.Fields, read))
	}
	local := entry.Name + "_class"
	a.line("local %s = {}", local)
	if assigned {
		for _, field := range entry.Fields {
			a.line("---%s\n---@type %s\n%s.%s = nil", field.Help, typeOf(&field, read), local, field.Name)
		}
	}
	for i := range entry.Methods {
		a.function(local+":", &entry.Methods[i])
	}
}

func (a *annotator) fields(owner string, keys []api.Key, way flow) string {
	var lines strings.Builder
	for _, key := range keys {
		kind, help := a.typeOf(owner+"."+key.Name, &key, way), key.Help
		if way == setting && key.Type&api.Boolean == 0 {
			kind = "false|" + kind
		}
		if bounds := boundsOf(&key); bounds != "" && way < read {
			help += " Allowed: " + bounds + "."
		}
		if value := defaultOf(&key); value != "" && way < read {
			help += " Default: `" + value + "`."
		}
		unset := !key.Default.IsSet() && key.Keys == nil && key.Type != api.Any
		optional := way < read && !key.Required || unset && (way == inForce || owner == "body" && !key.ReadOnly)
		fmt.Fprintf(&lines, "---%s\n---@field %s%s %s\n", help, key.Name, mark(optional), kind)
	}
	return lines.String()
}

// typeOf gives a table with keys of its own a class, named by its path.
func (a *annotator) typeOf(path string, key *api.Key, way flow) string {
	if key.Keys == nil {
		// The server takes "async" for its own keyword, unless it is quoted twice.
		return strings.ReplaceAll(typeOf(key, way), `"async"`, `'"async"'`)
	}
	fields := a.fields(path, key.Keys, way)
	fmt.Fprintf(&a.tables, "\n---@class (exact) %s\n%s", path, fields)
	return path
}

func (a *annotator) line(format string, args ...any) {
	a.names.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n")
}

func mark(optional bool) string {
	if optional {
		return "?"
	}
	return ""
}

var (
	optionLine    = regexp.MustCompile(`(?m)^---@field \w+\? .*\n`)
	attributeCall = regexp.MustCompile(`\battribute\("(\w+)"`)
)

// pluginOptions repeats the annotations by which each built-in plugin declares its options, and adds its attributes.
func pluginOptions() (classes string) {
	for _, name := range api.BuiltInPlugins() {
		file, _ := api.BuiltInPlugin(name) // it was just listed
		classes += "\n---@class (exact) use." + name + "\n" + strings.Join(optionLine.FindAllString(file.Text, -1), "")
		for _, call := range attributeCall.FindAllStringSubmatch(file.Text, -1) {
			classes += "\n---@class body\n---@field " + call[1] + " number With the plugin " + name + ".\n"
		}
	}
	return classes
}

func pluginOverloads() (lines string) {
	for _, name := range api.BuiltInPlugins() {
		lines += fmt.Sprintf("---@overload fun(name: %q, options?: use.%[1]s): table\n", name)
	}
	return lines
}
