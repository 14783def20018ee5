package conformance_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/hlo/hlotext"
	"github.com/weft-compiler/weft/dialect/testenv"
)

// unsupportedType matches the element types that Weft refuses. The tests of package hlotext check
// that it does so by name.
var unsupportedType = regexp.MustCompile(`\b(c64|c128|[su][124]|f[468]e\w+)\[`)

// maxRunBytes is the size of tensor from which a module is only assembled.
const maxRunBytes = 32 << 20

func largestTensor(module *dialect.Op) (bytes int) {
	for op := range module.Walk() {
		for _, v := range slices.Concat(op.Operands(), op.Results()) {
			if t, ok := v.Type().(*dialect.TensorType); ok {
				bytes = max(bytes, t.Size())
			}
		}
	}
	return bytes
}

func xlaModules(t *testing.T, wanted func(largestTensor int) bool) []string {
	return slices.DeleteFunc(sharedFiles(t, "corpus", "xla", "*", "*.hlo"), func(path string) bool {
		source := readSource(t, path)
		return unsupportedType.MatchString(source.Text) || !wanted(largestTensor(testenv.Must(hlotext.Parse(source))(t)))
	})
}

func TestXLAModulesMatchTheReference(t *testing.T) {
	device, paths := ptxDevice(t), xlaModules(t, func(bytes int) bool { return bytes < maxRunBytes })
	for _, fusion := range []string{"fusion=true", "fusion=false"} {
		t.Run(fusion, func(t *testing.T) {
			each(t, sample(paths, 12), folderAndFile, func(t *testing.T, path string) {
				weft(t, "weft-run", path, "--device="+string(device), "--"+fusion, "--random-inputs", "--check")
			})
		})
	}
}

func TestLargeXLAModulesAssemble(t *testing.T) {
	needToolchain(t)
	each(t, sample(xlaModules(t, func(bytes int) bool { return bytes >= maxRunBytes }), 4), folderAndFile, assemble)
}

func assemble(t *testing.T, path string) {
	if cubin := weft(t, "weft-opt", path, "--emit=cubin"); !slices.Equal(cubin[:4], []byte("\x7fELF")) {
		t.Errorf("the cubin starts with %q", cubin[:4])
	}
}

// TestXLADumps runs what XLA makes of the memory-bound workloads for an H100. The other two call cuBLAS.
func TestXLADumps(t *testing.T) {
	onlyInFullRun(t)
	python, flags, dumps := os.Getenv("WEFT_JAX_CUDA_PYTHON"), onPTXDevice(t), t.TempDir()
	if python == "" {
		t.Skip("WEFT_JAX_CUDA_PYTHON does not name a Python with JAX for CUDA")
	}
	memoryBound := slices.DeleteFunc(workloads(t), func(w workload) bool {
		return w.name() == "mlp_training_step" || w.name() == "transformer_block"
	})
	args := []string{testenv.Shared(t, "peer", "xla.py"), "cost", "--dump", dumps}
	for _, w := range memoryBound {
		args = append(args, w.file("small.mlir"))
	}
	cmd := exec.CommandContext(t.Context(), python, args...)
	cmd.Env = append(os.Environ(), "PATH="+filepath.Dir(python)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	// Dumps are numbered in order, and the script compiles its first file twice.
	paths := testenv.Must(filepath.Glob(filepath.Join(dumps, "*gpu_after_optimizations.txt")))(t)
	slices.SortFunc(paths, func(a, b string) int { return cmp.Compare(dumpNumber(t, a), dumpNumber(t, b)) })
	if len(paths) != 1+len(memoryBound) {
		t.Fatalf("%d dumps of %d workloads: %v", len(paths), len(memoryBound), paths)
	}
	each(t, memoryBound, workload.name, func(t *testing.T, w workload) {
		w.run(t, paths[1+slices.Index(memoryBound, w)], flags...)
	})
}

func dumpNumber(t *testing.T, path string) (number int) {
	testenv.Must(fmt.Sscanf(filepath.Base(path), "module_%d.", &number))(t)
	return number
}
