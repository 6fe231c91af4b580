package output

import (
	"image"
	"maps"
	"slices"
)

// Video takes pictures of one size, and holds no more than the last.
type Video interface {
	// Add appends a picture, which must not change afterwards.
	Add(picture *image.RGBA) error
	// Commit writes the file. It needs a picture.
	Commit() error
	// Discard leaves the file as it was. After Commit it does nothing.
	Discard()
}

// VideoExtensions lists the endings of a video's name.
func VideoExtensions() []string {
	return append([]string{".gif"}, slices.Sorted(maps.Keys(ffmpegFormats))...)
}

// CheckVideo says why this machine could not write a video, before a run depends on it.
func CheckVideo(file *File) error {
	if file.Extension() == ".gif" {
		return nil
	}
	_, err := chooseEncoder(file)
	return err
}

// BeginVideo starts a video that plays rate pictures a second.
func BeginVideo(file *File, size image.Point, rate float64) (Video, error) {
	draft, err := file.Begin()
	if err != nil {
		return nil, err
	}
	if file.Extension() == ".gif" {
		return newGIF(draft, size, rate), nil
	}
	video, err := startFFmpeg(draft, size, rate)
	if err != nil {
		draft.Discard()
		return nil, err
	}
	return video, nil
}
