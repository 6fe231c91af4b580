package output

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"slices"
	"strings"
)

// ffmpegFormat is a container, and the encoders that suit it with their options, best first.
type ffmpegFormat struct {
	muxer    string
	encoders []string
}

// Players want 4:2:0 colour, and that wants even sides.
const playable = " -vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709"

var (
	mpegEncoders  = []string{"libx264 -crf 18 -preset fast" + playable, "mpeg4 -q:v 2" + playable}
	ffmpegFormats = map[string]ffmpegFormat{
		".mp4": {"mp4", mpegEncoders}, ".m4v": {"mp4", mpegEncoders}, ".mov": {"mov", mpegEncoders},
		".mkv": {"matroska", mpegEncoders}, ".avi": {"avi", mpegEncoders[1:]},
		".webm": {"webm", []string{"libvpx-vp9 -crf 28 -b:v 0 -cpu-used 5 -row-mt 1" + playable, "libvpx -crf 10 -b:v 8M" + playable}},
		".webp": {"webp", []string{"libwebp -quality 90 -loop 0"}},
		".apng": {"apng", []string{"apng -plays 0 -pix_fmt rgb24"}},
	}
)

// chooseEncoder returns the options for the best encoder that the installed ffmpeg has.
func chooseEncoder(file *File) ([]string, error) {
	listing, err := exec.Command("ffmpeg", "-hide_banner", "-encoders").Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%s needs ffmpeg, which is not on the PATH; install it, or write a .gif", file.Path)
	}
	if err != nil {
		return nil, fmt.Errorf("%s needs ffmpeg, which does not run (%w); mend it, or write a .gif", file.Path, err)
	}
	var lacking []string
	for _, encoder := range ffmpegFormats[file.Extension()].encoders {
		options := strings.Fields(encoder)
		if strings.Contains(string(listing), " "+options[0]+" ") {
			return options, nil
		}
		lacking = append(lacking, options[0])
	}
	return nil, fmt.Errorf("%s needs an ffmpeg with the encoder %s; choose another format, such as .gif", file.Path, strings.Join(lacking, " or "))
}

// ffmpeg pipes raw pictures to a child, which fills the draft. A full pipe makes the run wait.
type ffmpeg struct {
	draft      *Draft
	process    *exec.Cmd
	pictures   io.WriteCloser
	complaints strings.Builder
}

func startFFmpeg(draft *Draft, size image.Point, rate float64) (*ffmpeg, error) {
	encoder, err := chooseEncoder(draft.of)
	if err != nil {
		return nil, err
	}
	input := fmt.Sprintf("-v error -xerror -y -f rawvideo -pix_fmt rgba -s %dx%d -framerate %.6f -i pipe:0 -c:v", size.X, size.Y, rate)
	output := []string{"-f", ffmpegFormats[draft.of.Extension()].muxer, "file:" + draft.path}
	v := &ffmpeg{draft: draft, process: exec.Command("ffmpeg", slices.Concat(strings.Fields(input), encoder, output)...)}
	v.process.Stderr, v.process.SysProcAttr = &v.complaints, detached()
	if v.pictures, err = v.process.StdinPipe(); err == nil {
		err = v.process.Start()
	}
	return v, draft.of.explain(err)
}

func (v *ffmpeg) Add(picture *image.RGBA) error {
	if _, err := v.pictures.Write(picture.Pix); err != nil {
		return cmp.Or(v.wait(), v.draft.of.explain(err))
	}
	return nil
}

func (v *ffmpeg) Commit() error {
	defer v.Discard()
	if err := v.wait(); err != nil {
		return err
	}
	return v.draft.Commit()
}

// wait lets the child finish. Some versions complain of a full disk and yet exit with 0.
func (v *ffmpeg) wait() error {
	_ = v.pictures.Close() // the exit status tells more
	err := v.process.Wait()
	if first, _, _ := strings.Cut(strings.TrimSpace(v.complaints.String()), "\n"); first != "" {
		err = errors.New(first)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: ffmpeg: %w", v.draft.of.Path, err)
	}
	return nil
}

func (v *ffmpeg) Discard() {
	if v.process.ProcessState == nil {
		_ = v.process.Process.Kill() // it may have ended by itself
		_ = v.wait()
	}
	v.draft.Discard()
}
