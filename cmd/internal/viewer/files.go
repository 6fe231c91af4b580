package viewer

import (
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"

	"rubble/cmd/internal/output"
	"rubble/engine/frame"
)

// dropped opens the first scenario among the files dropped on the window.
func (c *controller) dropped(paths []string) {
	for _, path := range paths {
		if strings.EqualFold(filepath.Ext(path), ".lua") {
			c.board.Dialogs.Close()
			c.send(frame.Open{Name: path})
			c.layout.touched = true
			return
		}
	}
	c.board.Notices.Add(frame.WarningLine, "Only a .lua file can be opened")
}

func (c *controller) saveScreenshot(picture image.Image) {
	c.shooting = false
	path := unusedName(strings.TrimSuffix(filepath.Base(cmp.Or(c.feed.frame.Title, "rubble")), ".lua"))
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := (&output.File{Path: path}).Write(func(to io.Writer) error { return encoder.Encode(to, picture) }); err != nil {
		c.board.Notices.Add(frame.ErrorLine, err.Error())
	} else {
		c.board.Notices.Add(frame.NoticeLine, "Saved "+path)
	}
}

// unusedName numbers a picture in the working folder so that it replaces none.
func unusedName(stem string) string {
	for number := 1; ; number++ {
		path := fmt.Sprintf("%s-%03d.png", stem, number)
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}
