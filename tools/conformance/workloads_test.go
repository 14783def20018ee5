package conformance_test

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/tensorcheck"
	"github.com/weft-compiler/weft/dialect/tensorfile"
	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/rewrite/pass"
)

// A workload is the folder of a program, its inputs and the results that XLA gives.
type workload string

func (w workload) name() string            { return filepath.Base(string(w)) }
func (w workload) file(name string) string { return filepath.Join(string(w), name) }

func workloads(t *testing.T) (all []workload) {
	for _, path := range sharedFiles(t, "workloads", "*", "small.mlir") {
		all = append(all, workload(filepath.Dir(path)))
	}
	return all
}

// run runs some form of the workload's program, checks its results, and returns them.
func (w workload) run(t *testing.T, program string, flags ...string) []*dialect.Tensor {
	t.Helper()
	output := filepath.Join(t.TempDir(), "results.npz")
	weft(t, "weft-run", append([]string{program, "--inputs=" + w.file("inputs.npz"), "--output=" + output}, flags...)...)
	got := testenv.Must(tensorfile.ReadAll(output))(t)
	if err := tensorcheck.Compare(got, testenv.Must(tensorfile.ReadAll(w.file("expected.npz")))(t)); err != nil {
		t.Errorf("%s %v: %v", program, flags, err)
	}
	return got
}

func TestWorkloadsMatch(t *testing.T) {
	for _, way := range []struct {
		name  string
		flags func(*testing.T) []string
		oneIn int
	}{
		{"reference", func(*testing.T) []string { return []string{"--device=reference"} }, 7},
		{"interp", func(*testing.T) []string { return []string{"--device=interp", "--sanitize"} }, 5},
		{"interp-unfused", func(*testing.T) []string { return []string{"--device=interp", "--sanitize", "--fusion=false"} }, 17},
		{"ptx", onPTXDevice, 3},
		{"ptx-unfused", func(t *testing.T) []string { return append(onPTXDevice(t), "--fusion=false") }, 17},
	} {
		t.Run(way.name, func(t *testing.T) {
			flags, programs := way.flags(t), sharedFiles(t, "workloads", "*", "small.*")
			each(t, sample(programs, way.oneIn), folderAndFile, func(t *testing.T, path string) {
				workload(filepath.Dir(path)).run(t, path, flags...)
			})
		})
	}
}

func onPTXDevice(t *testing.T) []string {
	return []string{"--device=" + string(ptxDevice(t)), "--sanitize"}
}

func TestWorkloadsSurviveMLIROpt(t *testing.T) {
	mlirOpt, flags := testenv.LLVM(t, "mlir-opt"), onPTXDevice(t)
	each(t, sample(workloads(t), 9), workload.name, func(t *testing.T, w workload) {
		cmd := exec.CommandContext(t.Context(), mlirOpt, "--allow-unregistered-dialect")
		cmd.Stdin, cmd.Stderr = bytes.NewReader(weft(t, "weft-opt", w.file("small.mlir"), "--mlir-print-op-generic")), t.Output()
		w.run(t, scratchFile(t, "back.mlir", testenv.Must(cmd.Output())(t)), flags...)
	})
}

// Each pass reads the text that the one before it wrote.
func TestTextAfterEveryPassRuns(t *testing.T) {
	pipeline := testenv.Must(testenv.Must(compiler.Load())(t).Parse(pass.DefaultPipeline, pass.DefaultPipeline))(t)
	each(t, sample(workloads(t), 11), workload.name, func(t *testing.T, w workload) {
		program, before := w.file("small.mlir"), []byte(nil)
		for _, step := range pipeline {
			after := weft(t, "weft-opt", program, "--pass-pipeline="+step.String())
			if !slices.Equal(after, before) {
				program, before = scratchFile(t, "after-"+step.Pass.Name+".mlir", after), after
				w.run(t, program, "--device=reference")
			}
		}
	})
}

// reassociates matches the ops whose order of summation depends on their schedule.
var reassociates = regexp.MustCompile(`stablehlo\.(reduce|dot_general|convolution|scatter)\b`)

func TestFusionKeepsEveryBitOfElementwiseWorkloads(t *testing.T) {
	device := "--device=" + string(ptxDevice(t))
	elementwise := slices.DeleteFunc(workloads(t), func(w workload) bool {
		return reassociates.MatchString(readSource(t, w.file("small.mlir")).Text)
	})
	each(t, sample(elementwise, 4), workload.name, func(t *testing.T, w workload) {
		fused, unfused := w.run(t, w.file("small.mlir"), device), w.run(t, w.file("small.mlir"), device, "--fusion=false")
		for i := range fused {
			if !bytes.Equal(fused[i].Physical(), unfused[i].Physical()) {
				t.Errorf("fusion changes result %d", i)
			}
		}
	})
}
