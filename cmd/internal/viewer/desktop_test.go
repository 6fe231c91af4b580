//go:build cgo && linux

package viewer

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// programFolder holds the command, which all the tests share.
var programFolder string

var build = sync.OnceValues(func() (program string, err error) {
	if programFolder, err = os.MkdirTemp("", "rubble"); err != nil {
		return "", err
	}
	program = filepath.Join(programFolder, "rubble")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", program, "rubble/cmd/rubble").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return program, nil
})

func TestMain(m *testing.M) {
	m.Run()
	if err := os.RemoveAll(programFolder); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

// desktop is an X server of the test's own, and the rubble command on it.
type desktop struct {
	testing.TB
	folder, display string
	rubble          *exec.Cmd
	ended           chan error
}

// smallScreen is enough for the tests, which look at every pixel many times.
const smallScreen = "880x480"

func newDesktop(t testing.TB, size string) *desktop {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("a real window needs %s", tool)
		}
	}
	d := &desktop{TB: t, folder: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", size+"x24", "-fbdir", d.folder)
	announcement, err := server.StdoutPipe()
	d.must(err)
	d.must(server.Start())
	t.Cleanup(func() {
		d.must(server.Process.Signal(syscall.SIGTERM))
		d.must(server.Wait())
	})
	number, err := bufio.NewReader(announcement).ReadString('\n')
	d.must(err)
	d.display = "DISPLAY=:" + strings.TrimSpace(number)
	return d
}

func (d *desktop) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// start runs the command. What it prints goes to the files "out" and "err".
func (d *desktop) start(args ...string) {
	program, err := build()
	d.must(err)
	create := func(name string) *os.File {
		file, err := os.Create(filepath.Join(d.folder, name))
		d.must(err)
		d.Cleanup(func() { d.must(file.Close()) })
		return file
	}
	d.rubble = exec.CommandContext(d.Context(), program, args...)
	d.rubble.Dir, d.rubble.Env = d.folder, append(os.Environ(), d.display, "XDG_CONFIG_HOME="+d.folder)
	d.rubble.Stdout, d.rubble.Stderr = create("out"), create("err")
	d.must(d.rubble.Start())
	d.ended = make(chan error, 1)
	go func() { d.ended <- d.rubble.Wait() }()
}

func (d *desktop) xdotool(args ...string) string {
	d.Helper()
	return d.tool("xdotool", args...)
}

// tool runs a client of the X server, and returns what it prints.
func (d *desktop) tool(name string, args ...string) string {
	d.Helper()
	if _, err := exec.LookPath(name); err != nil {
		d.Skipf("this needs %s", name)
	}
	tool := exec.Command(name, args...)
	tool.Env = append(os.Environ(), d.display)
	output, err := tool.CombinedOutput()
	if err != nil {
		d.Fatalf("%s %v: %v\n%s", name, args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// focus puts the window in the corner of the screen, gives it the keyboard, and returns its id.
func (d *desktop) focus() string {
	window := d.xdotool("search", "--name", "Rubble")
	d.xdotool("windowmove", window, "0", "0", "windowfocus", "--sync", window)
	return window
}

func (d *desktop) read(name string) string {
	d.Helper()
	text, err := os.ReadFile(filepath.Join(d.folder, name))
	d.must(err)
	return string(text)
}

// save writes a file as many editors do: under another name, which then replaces it.
func (d *desktop) save(name, text string) {
	path := filepath.Join(d.folder, name)
	d.must(os.WriteFile(path+"~", []byte(text), 0o600))
	d.must(os.Rename(path+"~", path))
}

// screen returns what the server shows, from the XWD file that is its framebuffer.
func (d *desktop) screen() image.Image {
	file := []byte(d.read("Xvfb_screen0"))
	header := func(field int) int { return int(binary.BigEndian.Uint32(file[4*field:])) }
	const headerSize, width, height, bytesPerLine, colors, colorSize = 0, 4, 5, 12, 19, 12
	picture := &image.RGBA{
		Pix: file[header(headerSize)+header(colors)*colorSize:], Stride: header(bytesPerLine), Rect: image.Rect(0, 0, header(width), header(height)),
	}
	for pixel := picture.Pix; len(pixel) >= 4; pixel = pixel[4:] {
		pixel[0], pixel[2], pixel[3] = pixel[2], pixel[0], 255
	}
	return picture
}

func (d *desktop) await(what string, happened func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) || len(d.ended) > 0 && !happened() {
			d.Fatalf("waited in vain for %s; rubble said:\n%s%s", what, d.read("out"), d.read("err"))
		}
	}
}

func (d *desktop) awaitPixels(what string, shown bool, test func(color.RGBA) bool) {
	d.Helper()
	d.await(what, func() bool { return count(d.screen(), test) > 20 == shown })
}

// awaitPrinted waits until the last that the script printed is so.
func (d *desktop) awaitPrinted(lines string) {
	d.Helper()
	d.await("the lines "+lines, func() bool { return strings.HasSuffix(d.read("out"), lines+"\n") })
}
