// Package shaders holds the GLSL sources. They are written for version 330 core.
package shaders

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed *.glsl *.vert *.frag
var files embed.FS

// Source returns a shader ready to compile: under a version line, with each #include "name" replaced by that file.
func Source(name string) (string, error) {
	text, err := expand(name)
	return "#version 330 core\n" + text, err
}

func expand(name string) (string, error) {
	text, err := files.ReadFile(name)
	if err != nil {
		return "", fmt.Errorf("shader: %w", err)
	}
	var whole strings.Builder
	for line := range strings.Lines(string(text)) {
		if included, ok := strings.CutPrefix(strings.TrimSpace(line), "#include "); ok {
			if line, err = expand(strings.Trim(included, `"`)); err != nil {
				return "", err
			}
		}
		whole.WriteString(line)
	}
	return whole.String(), nil
}
