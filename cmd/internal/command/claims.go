package command

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rubble/cmd/internal/output"
	"rubble/scripting/api/schema"
	"rubble/scripting/scenario"
)

// claims keeps the outputs of a run from overwriting one another, or the files that it reads.
type claims struct {
	taken   []claim
	files   []claimedFile
	readers output.Readers
	refusal error // the first
}

type claim struct{ path, owner string }

type claimedFile struct {
	*output.File
	flag string
}

func newClaims(options scenario.Options, readers output.Readers) *claims {
	c := &claims{readers: readers, taken: []claim{
		{options.Source.Path, "the scenario"}, {options.Params, "the file of --params"}, {options.ThreadSettings, "the file of --thread-settings"},
		{options.OwnParamsPath(), "the scenario's params file"},
	}}
	for _, plugin := range options.Use {
		c.taken = append(c.taken, claim{plugin, "a plugin of --use"})
	}
	return c
}

// reading takes an input that is known only once the script asks for it, and refuses any output that would replace it.
// A dump may replace a table, so that a run can carry on from the last.
func (c *claims) reading(path string) {
	isTable := !strings.EqualFold(filepath.Ext(path), ".lua")
	for _, file := range c.files {
		if file.Is(path) && (file.flag != "--dump" || !isTable) {
			file.Refuse(fmt.Errorf("the scenario reads it, as %s; choose another name", path))
			c.refusal = cmp.Or(c.refusal, Usagef("%s: %v", file.flag, file.Refused()))
		}
	}
}

// claim tries out a flag's path, which must have one of the extensions if any are given. It returns nil for no path,
// and after a refusal.
func (c *claims) claim(flag, path string, extensions ...string) *output.File {
	if path == "" || c.refusal != nil {
		return nil
	}
	file, err := c.try(flag, path, extensions)
	c.taken, c.refusal = append(c.taken, claim{path, "the file of " + flag}), err
	return file
}

func (c *claims) try(flag, path string, extensions []string) (*output.File, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if len(extensions) > 0 && !slices.Contains(extensions, extension) {
		return nil, Usagef("%s is %q; the name must end in %s", flag, path, schema.Join(extensions, "or"))
	}
	// If the value was left out, the scenario or the next flag has been taken for it.
	if extension == ".lua" || strings.HasPrefix(path, "-") {
		return nil, Usagef("%s is %q; it needs the name of a file to write, and not that of a script or a flag", flag, path)
	}
	file, err := output.Prepare(path)
	if err != nil {
		return nil, Usagef("%s: %v", flag, err)
	}
	for _, other := range c.taken {
		if other.path != "" && file.Is(other.path) {
			return nil, Usagef("%s: cannot write %s: it is %s", flag, path, other.owner)
		}
	}
	file.Readers, file.IsText = c.readers, slices.Contains([]string{"--csv", "--dump", "--trace"}, flag)
	c.files = append(c.files, claimedFile{file, flag})
	return file, nil
}
