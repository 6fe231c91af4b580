package command

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"rubble/cmd/internal/output"
)

// Terminal is where a command prints: results to Out, and everything about them to Err.
type Terminal struct {
	Out, Err io.Writer
	readers  output.Readers

	dropStalled func()
}

// OpenTerminal returns the process's terminal, and a context that ends when the user wants out or has gone:
// at Ctrl-C, SIGTERM or SIGHUP, or when stdout or stderr loses its reader.
func OpenTerminal() (context.Context, Terminal) {
	ctx, hangUp := context.WithCancel(context.Background())

	// The first Ctrl-C lets the outputs be written; a second one ends the process at once.
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(interrupted, func() {
		stop()
		hangUp()
	})
	// A closing terminal may send several of these, so none is fatal. Under nohup they stay ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		hungUp := make(chan os.Signal, 1)
		signal.Notify(hungUp, syscall.SIGHUP)
		go func() {
			<-hungUp
			hangUp()
		}()
	}
	// With this, a write to a broken pipe is an error, and not the end of the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	readers := output.Readers{Ending: ctx.Done(), HangUp: hangUp}
	errs := readers.Text(os.Stderr)
	readers.Notices = errs
	out := readers.Text(os.Stdout)
	return ctx, Terminal{Out: out, Err: errs, readers: readers, dropStalled: func() {
		out.Interrupt()
		errs.Interrupt()
	}}
}
