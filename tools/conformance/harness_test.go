package conformance_test

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/lit/command"
	"github.com/weft-compiler/weft/nvptx"
	"github.com/weft-compiler/weft/nvptx/toolchain"
	"github.com/weft-compiler/weft/patterns"
	"github.com/weft-compiler/weft/tools/opt"
	"github.com/weft-compiler/weft/tools/run"
)

var (
	compiler = patterns.Compiler()
	commands = map[string]command.Func{"weft-opt": opt.Command(compiler), "weft-run": run.Command(compiler)}
)

func isFullRun() bool { return os.Getenv("WEFT_CONFORMANCE") == "full" }

func onlyInFullRun(t *testing.T) {
	t.Helper()
	if !isFullRun() {
		t.Skip("WEFT_CONFORMANCE=full is not set")
	}
}

// sample returns every item in a full run, and otherwise one in so many.
func sample[T any](items []T, oneIn int) (chosen []T) {
	if isFullRun() {
		return items
	}
	for i := 0; i < len(items); i += oneIn {
		chosen = append(chosen, items[i])
	}
	return chosen
}

func sharedFiles(t *testing.T, pattern ...string) []string {
	t.Helper()
	paths := testenv.Must(filepath.Glob(testenv.Shared(t, pattern...)))(t)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", filepath.Join(pattern...))
	}
	return paths
}

func readSource(t *testing.T, path string) *dialect.Source {
	t.Helper()
	return dialect.NewSource(path, string(testenv.Must(os.ReadFile(path))(t)))
}

func needToolchain(t *testing.T) {
	t.Helper()
	if _, err := toolchain.Find(); err != nil {
		testenv.Missing(t, "%v", err)
	}
}

// ptxDevice returns the device that runs what the toolchain compiles.
func ptxDevice(t *testing.T) nvptx.Kind {
	t.Helper()
	needToolchain(t)
	return cmp.Or(nvptx.Kind(os.Getenv("WEFT_TEST_DEVICE")), nvptx.Sim)
}

// weft runs a command, which must succeed, and returns its standard output.
func weft(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	inv := &command.Invocation{Name: name, Args: args, Stdout: &stdout, Stderr: &stderr, Env: os.Environ()}
	if status := commands[name](t.Context(), inv); status != command.ExitSuccess {
		t.Fatalf("%s %s: exit status %d\n%s", name, strings.Join(args, " "), status, &stderr)
	}
	return stdout.Bytes()
}

// scratchFile writes a file that lasts as long as the test.
func scratchFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// each runs a subtest for every item, side by side, and logs how many passed.
func each[T any](t *testing.T, items []T, name func(T) string, test func(*testing.T, T)) {
	var ran, passed atomic.Int64
	t.Cleanup(func() { t.Logf("%d of %d pass", passed.Load(), ran.Load()) })
	for _, item := range items {
		t.Run(name(item), func(t *testing.T) {
			t.Parallel()
			ran.Add(1)
			if test(t, item); !t.Failed() {
				passed.Add(1)
			}
		})
	}
}

// folderAndFile names a subtest after the last two elements of a path.
func folderAndFile(path string) string {
	return filepath.Base(filepath.Dir(path)) + "." + filepath.Base(path)
}
