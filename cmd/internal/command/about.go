package command

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"text/tabwriter"

	"rubble/scripting/release"
	"rubble/scripting/scenario/catalog"
)

// List prints the built-in scenarios, plugins and graders.
func List(terminal Terminal) error {
	table := tabwriter.NewWriter(terminal.Out, 0, 0, 2, ' ', 0)
	for _, listing := range catalog.BuiltIn() {
		fmt.Fprintf(table, "%s\t%s\n", listing.Name, listing.Summary)
	}
	fmt.Fprintln(table, "\nPlugins, for use() and --use:")
	for _, listing := range catalog.Plugins() {
		fmt.Fprintf(table, "  %s\t%s\n", listing.Name, listing.Summary)
	}
	fmt.Fprintln(table, "\nGraders of the lessons' exercises, for --use:")
	for _, listing := range catalog.Graders() {
		fmt.Fprintf(table, "  %s\t%s\n", listing.Name, listing.Summary)
	}
	return table.Flush()
}

// Version prints the version, and what it was built with.
func Version(terminal Terminal) error {
	_, err := fmt.Fprintln(terminal.Out, versionLine())
	return err
}

func versionLine() string {
	drawing := ""
	if build, ok := debug.ReadBuildInfo(); ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}) {
		drawing = ", without drawing"
	}
	return fmt.Sprintf("rubble %s (%s, %s/%s%s)", release.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, drawing)
}
