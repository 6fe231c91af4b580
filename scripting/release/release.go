// Package release names this release of Rubble, and says how the results of the earlier ones differ.
package release

import "slices"

// Release is one version of the program.
type Release struct {
	Version string
	// Corrected says what now gives other results than in the release before, or is "" if no hash has changed.
	Corrected string
}

// all has the oldest first. Whatever changes a hash belongs in the last one's Corrected, and once that has been
// released, in a new one's. The recordings in cmd/rubble/testdata/released hold it to that.
var all = []Release{
	{Version: "0.1.0"},
	{Version: "0.2.0", Corrected: "resting contact, forces, bodies that start on one spot, and rounding that differed between machines"},
}

// Version returns that of this program.
func Version() string { return all[len(all)-1].Version }

// CorrectionsSince returns the later releases that have changed results. Known is false for a release that is newer
// than this one.
func CorrectionsSince(version string) (later []Release, known bool) {
	at := slices.IndexFunc(all, func(r Release) bool { return r.Version == version })
	if at < 0 {
		return nil, false
	}
	return slices.DeleteFunc(slices.Clone(all[at+1:]), func(r Release) bool { return r.Corrected == "" }), true
}
