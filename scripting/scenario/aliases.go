package scenario

import "rubble/scripting/scenario/catalog"

// Names of the catalog that its other users reach through this package.
type (
	Source  = catalog.Source
	Listing = catalog.Listing
)

var (
	Find    = catalog.Find
	BuiltIn = catalog.BuiltIn
	Lessons = catalog.Lessons
	Plugins = catalog.Plugins
	Graders = catalog.Graders
)
