// Package command defines a command-line program as a function, so that the same code serves as an
// executable and as an in-process command of a lit test.
//
// A [Func] takes all that it knows of its surroundings from its [Invocation]. It never touches the
// process's working directory, environment or standard streams and never calls os.Exit, so many may
// run at once in one process.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// The exit statuses that every command shares.
const (
	ExitSuccess = 0 // The command did what was asked.
	ExitFailure = 1 // A diagnostic was reported, or a check failed.
	ExitUsage   = 2 // The command line was wrong.
)

// Func is a command. It returns its exit status, and should return soon after ctx is done.
type Func func(ctx context.Context, inv *Invocation) int

// Invocation is one call of a command.
type Invocation struct {
	Name   string   // The command's name, for messages.
	Args   []string // The arguments, without the name.
	Stdin  io.Reader
	Stdout io.Writer
	Stderr io.Writer
	Dir    string   // The folder that relative paths start from. Empty means the process's own.
	Env    []string // KEY=VALUE pairs. The last pair for a key wins.
	// Executable is the path of the program, if the command is all that the process runs. What the
	// command does then depends on no Go code but that file's.
	Executable string
}

// Path resolves a path from the command line against the invocation's folder.
// Messages should keep the path as the user wrote it.
func (inv *Invocation) Path(name string) string {
	if inv.Dir == "" || name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(inv.Dir, name)
}

// Getenv returns the value of an environment variable, or "" if it is not set.
func (inv *Invocation) Getenv(key string) string {
	for _, pair := range slices.Backward(inv.Env) {
		if name, value, _ := strings.Cut(pair, "="); name == key {
			return value
		}
	}
	return ""
}

// stdinName stands for standard input in diagnostics.
const stdinName = "<stdin>"

// ReadInput reads the named file, or standard input if name is "" or "-".
// It also returns the name that diagnostics should show.
func (inv *Invocation) ReadInput(name string) (shown string, data []byte, err error) {
	if name != "" && name != "-" {
		data, err = os.ReadFile(inv.Path(name))
		return name, data, err
	}
	if inv.Stdin == nil {
		return stdinName, nil, nil
	}
	data, err = io.ReadAll(inv.Stdin)
	return stdinName, data, err
}

// Failf prints "NAME: error: MESSAGE" on standard error and returns [ExitFailure].
func (inv *Invocation) Failf(format string, args ...any) int {
	fmt.Fprintf(inv.Stderr, "%s: error: %s\n", inv.Name, fmt.Sprintf(format, args...))
	return ExitFailure
}

// Usagef reports a wrong command line on standard error and returns [ExitUsage].
func (inv *Invocation) Usagef(format string, args ...any) int {
	inv.Failf(format, args...)
	fmt.Fprintf(inv.Stderr, "Run '%s --help' for usage.\n", inv.Name)
	return ExitUsage
}

// Main runs a command as the whole process, and exits with its status.
// Ctrl-C, SIGTERM or SIGHUP cancels the command's context.
func Main(run Func) {
	defer runtime.KeepAlive(calmCollector())
	ctx := untilInterrupted()
	executable, _ := os.Executable()
	stdout := &watched{to: os.Stdout}
	inv := &Invocation{
		Name:   strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"),
		Args:   os.Args[1:],
		Stdin:  &interruptible{ctx: ctx, source: os.Stdin},
		Stdout: stdout,
		Stderr: os.Stderr,
		Env:    os.Environ(),

		Executable: executable,
	}
	status := run(ctx, inv)
	if lost := stdout.failure.Load(); lost != nil && status == ExitSuccess {
		status = inv.Failf("%v", *lost)
	}
	os.Exit(status)
}

// untilInterrupted returns a context that the first signal to stop cancels. From a second later, one
// more ends the process: timeout(1), for one, sends its signal twice.
func untilInterrupted() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return ctx
}

// calmCollector spares a command most of the collections of a small heap, which doubles all the time.
// It returns ballast, which counts as heap but is never touched, and so takes no memory.
func calmCollector() (ballast []byte) {
	// The first collection comes at 4 MiB times this percentage, and a short run ends before it.
	percent := debug.SetGCPercent(1600)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, percent)
	return make([]byte, 16<<20)
}

// watched is a writer that remembers a failure, so that a command whose output was lost cannot succeed.
type watched struct {
	to      io.Writer
	failure atomic.Pointer[error]
}

func (w *watched) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	if err != nil {
		w.failure.CompareAndSwap(nil, &err)
	}
	return n, err
}

// interruptible is a reader that stops waiting for its source once ctx is done, so that one Ctrl-C
// ends a command that is reading a terminal or a silent pipe.
type interruptible struct {
	ctx    context.Context
	source io.Reader
	pipe   *io.PipeReader // Made by the first Read: a command that wants no input must take none.
}

func (r *interruptible) Read(buffer []byte) (int, error) {
	if r.pipe == nil {
		reader, writer := io.Pipe()
		r.pipe = reader
		context.AfterFunc(r.ctx, func() { writer.CloseWithError(errors.New("interrupted")) })
		go func() {
			_, err := io.Copy(writer, r.source)
			writer.CloseWithError(err)
		}()
	}
	return r.pipe.Read(buffer)
}
