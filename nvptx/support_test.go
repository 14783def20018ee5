package nvptx_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/nvptx"
	"github.com/weft-compiler/weft/nvptx/internal/cuda/cudatest"
	"github.com/weft-compiler/weft/nvptx/internal/toolchaintest"
	"github.com/weft-compiler/weft/patterns"
)

// The tests' programs are made of one kernel, the sum of two vectors, which is also all that the
// mock driver can compute. Their text spells the vector type T.
const lanes = 32

var vectorType = dialect.TensorOf(dialect.F32, lanes)

// add returns the text of a launch that defines %result.
func add(result, a, b, attributes string) string {
	return fmt.Sprintf(`
  %%%[1]s = loop.launch "%[1]s"(%%%[2]s, %%%[3]s) grid [1, 1, 1] block [32, 1, 1] %[4]s : (<T>, <T>) -> <T> {
  ^bb0(%%left: memref<32xf32>, %%right: memref<32xf32>, %%out: memref<32xf32>):
    %%lane = loop.thread_id x
    %%l = loop.load %%left[%%lane] : f32
    %%r = loop.load %%right[%%lane] : f32
    %%total = loop.add %%l, %%r : f32
    loop.store %%total, %%out[%%lane]
    loop.yield
  }
`, result, a, b, attributes)
}

func parse(t testing.TB, text string) *dialect.Op {
	t.Helper()
	source := dialect.NewSource("test.mlir", strings.ReplaceAll(text, "<T>", vectorType.String()))
	module, err := dialect.Parse(patterns.Compiler().Registry(), source, dialect.ParseOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func vector(value float64) *dialect.Tensor {
	return dialect.Splat(vectorType, dialect.F32.FromFloat(value))
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

func wantContents(t *testing.T, buffers []*nvptx.Buffer, want ...float64) {
	t.Helper()
	if len(buffers) != len(want) {
		t.Fatalf("got %d buffers, want %d", len(buffers), len(want))
	}
	for i, buffer := range buffers {
		if got, err := buffer.Read(); err != nil || !got.Equal(vector(want[i])) {
			t.Errorf("buffer %d holds %v (%v), want %v", i, got, err, want[i])
		}
	}
}

func open(t *testing.T, kind nvptx.Kind, options nvptx.Options) *nvptx.Device {
	t.Helper()
	if kind != nvptx.Interp {
		toolchaintest.Find(t)
	}
	device, err := nvptx.Open(kind, options)
	testenv.Succeed(t, err)
	t.Cleanup(func() { testenv.Succeed(t, device.Close()) })
	return device
}

func load(t *testing.T, device *nvptx.Device, text string) *nvptx.Executable {
	t.Helper()
	executable, err := device.Load(t.Context(), parse(t, text).Body().First())
	testenv.Succeed(t, err)
	t.Cleanup(func() { testenv.Succeed(t, executable.Close()) })
	return executable
}

// bind returns a call on new vectors, and frees all its buffers at the end of the test.
func bind(t *testing.T, executable *nvptx.Executable, values ...float64) (*nvptx.Call, []*nvptx.Buffer) {
	t.Helper()
	var inputs []*dialect.Tensor
	for _, value := range values {
		inputs = append(inputs, vector(value))
	}
	arguments, err := executable.Upload(inputs...)
	testenv.Succeed(t, err)
	call, err := executable.Bind(arguments...)
	testenv.Succeed(t, err)
	t.Cleanup(func() {
		testenv.Succeed(t, call.Close())
		for _, buffer := range append(call.Results(), arguments...) {
			testenv.Succeed(t, buffer.Free())
		}
	})
	return call, arguments
}

// withVariable returns options whose environment has one variable changed.
func withVariable(name, value string) nvptx.Options {
	return nvptx.Options{Environment: func(asked string) string {
		if asked == name {
			return value
		}
		return os.Getenv(asked)
	}}
}

// mockGPU returns options that lead to a mock driver, which must end the test with nothing held.
func mockGPU(t *testing.T) (*cudatest.Mock, nvptx.Options) {
	mock := cudatest.New(t)
	mock.SetLength(lanes)
	t.Cleanup(func() {
		if live := mock.Live(); live != 0 {
			t.Errorf("%d of the driver's resources were not released", live)
		}
	})
	return mock, withVariable("WEFT_LIBCUDA", mock.Library)
}

// onEachSimulator runs a test on the devices that can sanitize.
func onEachSimulator(t *testing.T, test func(*testing.T, *nvptx.Device)) {
	for _, kind := range []nvptx.Kind{nvptx.Interp, nvptx.Sim} {
		t.Run(string(kind), func(t *testing.T) { test(t, open(t, kind, nvptx.Options{Sanitize: true})) })
	}
}

// onEachDevice adds the mock driver, and the real one if WEFT_TEST_DEVICE asks for it.
func onEachDevice(t *testing.T, test func(*testing.T, *nvptx.Device)) {
	onEachSimulator(t, test)
	t.Run("mock", func(t *testing.T) {
		_, options := mockGPU(t)
		test(t, open(t, nvptx.CUDA, options))
	})
	if os.Getenv("WEFT_TEST_DEVICE") == string(nvptx.CUDA) {
		t.Run("cuda", func(t *testing.T) { test(t, open(t, nvptx.CUDA, nvptx.Options{})) })
	}
}
