// Package scripts holds the Lua files that are built into the program.
package scripts

import "embed"

// Files holds the built-in scenarios, under scenarios/, and the built-in plugins, under plugins/.
//
//go:embed scenarios plugins
var Files embed.FS
