package command

import (
	"os"
	"strings"
	"testing"

	"rubble/engine/worker/lab"
)

func TestAPanicBecomesAnErrorAndAReport(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	err := CatchPanics(func() error { panic("out of cheese") })
	if err == nil || !strings.HasPrefix(err.Error(), "internal error: out of cheese") || strings.Contains(err.Error(), "goroutine") {
		t.Fatalf("got %v", err)
	}
	_, path, _ := strings.Cut(err.Error(), "details in ")
	if report, err := os.ReadFile(path); !strings.Contains(string(report), "panics_test.go") {
		t.Errorf("the report lacks the stack: %q, %v", report, err)
	}
}

func TestAWorkersPanicGetsAReportToo(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	err := CatchPanics(func() error {
		return &lab.CrashError{Thread: "movement", Cause: "out of cheese", Stack: "its stack"}
	})
	if err == nil || !strings.HasPrefix(err.Error(), "internal error: out of cheese (on the movement thread)") {
		t.Fatalf("got %v", err)
	}
	_, path, _ := strings.Cut(err.Error(), "details in ")
	if report, err := os.ReadFile(path); !strings.Contains(string(report), "its stack") {
		t.Errorf("the report lacks the stack: %q, %v", report, err)
	}
}
