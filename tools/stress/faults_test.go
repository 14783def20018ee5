//go:build linux

package stress

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/weft-compiler/weft/dialect/testenv"
)

// A bench is a folder with a program and an earlier output, which a failed run must leave as they are.
type bench struct{ folder, input, output string }

func newBench(t *testing.T, program string) bench {
	folder := t.TempDir()
	return bench{folder, save(t, folder, "input.mlir", program), save(t, folder, "output", "earlier")}
}

// call returns a command whose last flag names the output, and whose temporary files go to the bench.
func (b bench) call(t *testing.T, line string, environment ...string) *exec.Cmd {
	call := weft(t, line, b.output, b.input)
	call.Env = append(append(call.Env, "TMPDIR="+b.folder), environment...)
	return call
}

func (b bench) wantFailure(t *testing.T, got outcome, cause string) {
	t.Helper()
	if got.status != 1 || !strings.Contains(got.log, cause) || strings.Contains(got.log, "goroutine") {
		t.Errorf("exit status %d, want 1 and %q: %.1000s", got.status, cause, got.log)
	}
	if output, _ := os.ReadFile(b.output); string(output) != "earlier" {
		t.Errorf("the output was replaced by %d bytes", len(output))
	}
	if files, _ := os.ReadDir(b.folder); len(files) != 2 {
		t.Errorf("the run left %v", files)
	}
}

// withPtxas returns the setting for a toolchain whose ptxas is a shell script.
func withPtxas(t *testing.T, script string) string {
	root := t.TempDir()
	if err := os.Symlink(filepath.Join(needToolchain(t).Root(), "nvvm"), filepath.Join(root, "nvvm")); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(filepath.Join(root, "bin"), 0o700); err != nil {
		t.Fatal(err)
	}
	save(t, root, "bin/ptxas", "#!/bin/sh\n"+script)
	return "WEFT_TOOLCHAIN=" + root
}

// A limit on the size of files fails a write part of the way through, as a full disk does.
func TestFullDisk(t *testing.T) {
	for _, line := range []string{
		"weft-opt -o", "weft-opt --emit=llvm -o", "weft-opt --canonicalize -o /dev/null --trace-html",
		"weft-run --random-inputs --device=reference --output",
	} {
		t.Run(line, func(t *testing.T) {
			b := newBench(t, stencil(2))
			b.wantFailure(t, measure(t, capped(b.call(t, line), "ulimit -f 1")), "cannot write "+b.output+": file too large")
		})
	}
}

func TestFullStandardOutput(t *testing.T) {
	for _, line := range []string{"weft-opt", "weft-opt --emit=dot", "weft-run --random-inputs --device=reference"} {
		b := newBench(t, stencil(1))
		b.wantFailure(t, measure(t, capped(weft(t, line, b.input), "exec >/dev/full")), "no space left on device")
	}
}

func TestStandardOutputByNameKeepsItsPlaceInAFile(t *testing.T) {
	b := newBench(t, stencil(1))
	log := testenv.Must(os.Create(b.output))(t)
	defer log.Close()
	call := weft(t, "weft-opt -o /dev/stdout", b.input)
	call.Stdout = log
	fmt.Fprint(log, "before ")
	succeed(t, call)
	fmt.Fprint(log, "after")
	want := "before " + string(printed(t, weft(t, "weft-opt", b.input))) + "after"
	if got, _ := os.ReadFile(b.output); string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReportThatCannotBeWrittenKeepsTheResultsBack(t *testing.T) {
	b := newBench(t, stencil(1))
	call := b.call(t, "weft-run --random-inputs --device=interp --report=no/such/folder --output")
	b.wantFailure(t, measure(t, call), "error: cannot write ")
}

func TestDyingPtxas(t *testing.T) {
	dying := withPtxas(t, `echo half >kernel.cubin; touch "$TMPDIR/own"; kill -SEGV $$`)
	for _, line := range []string{"weft-opt --emit=cubin -o", "weft-run --random-inputs --device=sim --output"} {
		b, cache := newBench(t, stencil(1)), t.TempDir()
		b.wantFailure(t, measure(t, b.call(t, line, dying, "WEFT_CACHE="+cache)), "ptxas failed (signal: segmentation fault")
		if kept, _ := os.ReadDir(cache); len(kept) > 0 {
			t.Errorf("%s cached %v", line, kept)
		}
	}
}

func TestUnwritableCacheIsOneWarning(t *testing.T) {
	needToolchain(t)
	for _, line := range []string{"weft-opt --emit=cubin -o", "weft-run --random-inputs --device=sim --output"} {
		// Permissions would not stop root, but nobody can make a folder inside a file.
		b := newBench(t, updates(1))
		got := succeed(t, b.call(t, line, "WEFT_CACHE="+b.input))
		if strings.Count(got.log, "\n") != 1 || !strings.Contains(got.log, "warning: kernels are not being cached") {
			t.Errorf("%s said %q", line, got.log)
		}
	}
}

// interrupt signals a command once it has said something, and has had a moment to go on.
func interrupt(t *testing.T, call *exec.Cmd, signals ...os.Signal) outcome {
	log, err := call.StderrPipe()
	if err == nil {
		err = call.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	_, _ = log.Read(make([]byte, 1))
	time.Sleep(300 * time.Millisecond)
	for _, signal := range signals {
		_ = call.Process.Signal(signal)
		time.Sleep(time.Millisecond) // or equal signals would arrive as one
	}
	rest, _ := io.ReadAll(log)
	_ = call.Wait()
	return outcome{status: call.ProcessState.ExitCode(), log: string(rest)}
}

func TestInterrupt(t *testing.T) {
	const vector = "tensor<8796093022208xf32>"
	endlessKernel := returning("tensor<f32>", "%x = stablehlo.iota dim = 0 : "+vector+
		"\n%r = stablehlo.reduce(%x init: %one) applies stablehlo.add across dimensions = [0] : ("+vector+", tensor<f32>) -> RESULT")
	const matrix = "tensor<4096x4096xf32>"
	longOp := returning(matrix, "%x = stablehlo.iota dim = 0 : RESULT\n%r = stablehlo.dot_general %x, %x, contracting_dims = [1] x [0] : (RESULT, RESULT) -> RESULT")
	for _, c := range []struct{ name, program, device string }{
		{"loop", endlessLoop, "reference"}, {"loop", endlessLoop, "interp"}, {"loop", endlessLoop, "sim"},
		{"op", longOp, "reference"}, {"kernel", endlessKernel, "interp"}, {"kernel", endlessKernel, "sim"},
	} {
		t.Run(c.name+" on "+c.device, func(t *testing.T) {
			t.Parallel()
			if c.device == "sim" {
				needToolchain(t)
			}
			b := newBench(t, c.program)
			call := b.call(t, "weft-run --pass-pipeline=cse --mlir-print-ir-before=cse --device="+c.device+" --output")
			b.wantFailure(t, interrupt(t, capped(call, "ulimit -t 10"), os.Interrupt), "interrupted")
		})
	}
	for name, signals := range map[string][]os.Signal{
		"Ctrl-C": {os.Interrupt}, "timeout": {syscall.SIGTERM, syscall.SIGTERM}, "hang-up": {syscall.SIGHUP},
	} {
		t.Run("ptxas and "+name, func(t *testing.T) {
			t.Parallel()
			if signals[0] == syscall.SIGHUP && signal.Ignored(syscall.SIGHUP) {
				t.Skip("the tests run under nohup")
			}
			b := newBench(t, stencil(1))
			call := b.call(t, "weft-opt --mlir-print-ir-before=cse --emit=cubin -o", withPtxas(t, "exec sleep 600"))
			b.wantFailure(t, interrupt(t, call, signals...), "interrupted")
		})
	}
}

func TestWholeCompileIsRecalled(t *testing.T) {
	// Each run of this ptxas leaves a line.
	runs := filepath.Join(t.TempDir(), "runs")
	counting := withPtxas(t, fmt.Sprintf(`echo >>'%s'; exec '%s/bin/ptxas' "$@"`, runs, needToolchain(t).Root()))
	b, cache := newBench(t, stencil(1)), t.TempDir()
	compile := func(flags string) []byte {
		succeed(t, b.call(t, "weft-opt "+flags+" -o", counting, "WEFT_CACHE="+cache))
		output, _ := os.ReadFile(b.output)
		return output
	}
	first := compile("--emit=cubin")
	if again := compile("--emit=cubin"); !bytes.Equal(first, again) {
		t.Error("the recalled cubin differs")
	}
	if log, _ := os.ReadFile(runs); len(log) != 1 {
		t.Errorf("ptxas ran %d times", len(log))
	}
	for _, flags := range []string{"--emit=ptx", "--emit=cubin --target=sm_80", "--emit=cubin --disable-pass=fuse-producers"} {
		if bytes.Equal(first, compile(flags)) {
			t.Errorf("%s recalled another compile", flags)
		}
	}
	save(t, b.folder, "input.mlir", strings.Replace(stencil(1), "multiply", "subtract", 1))
	if bytes.Equal(first, compile("--emit=cubin")) {
		t.Error("an edit to the program went unnoticed")
	}
}
