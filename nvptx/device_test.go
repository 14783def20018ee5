package nvptx_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/nvptx"
	"github.com/weft-compiler/weft/nvptx/internal/toolchaintest"
	"github.com/weft-compiler/weft/nvptx/toolchain"
	"github.com/weft-compiler/weft/patterns/target"
)

func TestWithoutAToolchainAutoIsInterp(t *testing.T) {
	options := withVariable("WEFT_TOOLCHAIN", t.TempDir())
	device, err := nvptx.Open(nvptx.Auto, options)
	if err != nil || device.Kind() != nvptx.Interp || !errors.Is(device.Skipped(), toolchain.ErrNotFound) {
		t.Errorf("got %+v, %v", device, err)
	}
	for _, kind := range []nvptx.Kind{nvptx.CUDA, nvptx.Sim} {
		if _, err := nvptx.Open(kind, options); !errors.Is(err, toolchain.ErrNotFound) {
			t.Errorf("%s: got %v", kind, err)
		}
	}
}

func TestAutoPrefersTheGPU(t *testing.T) {
	mock, options := mockGPU(t)
	if device := open(t, nvptx.Auto, options); device.Kind() != nvptx.CUDA || device.Name() != "Mock GPU" {
		t.Errorf("chose %s", device.Name())
	}
	mock.Fail("cuInit", 100)
	if device := open(t, nvptx.Auto, options); device.Kind() != nvptx.Sim {
		t.Errorf("with no GPU, chose %s", device.Name())
	}
	options.Sanitize = true
	if device := open(t, nvptx.Auto, options); device.Kind() != nvptx.Sim {
		t.Errorf("to sanitize, chose %s", device.Name())
	}
}

func TestGPUIsAskedForItsFigures(t *testing.T) {
	_, options := mockGPU(t)
	want := *target.Default()
	want.SMs = 114
	if own, host := open(t, nvptx.CUDA, options).Target(), nvptx.HostTarget(options); *own != want || *host != want {
		t.Errorf("got %+v and %+v", own, host)
	}
	options.Target, _ = target.Parse("sm_100")
	_, err := nvptx.Open(nvptx.CUDA, options)
	wantError(t, err, "the Mock GPU is sm_90, and cannot run code for sm_100")
}

func TestSeveralLaunchesReplayAsAGraph(t *testing.T) {
	mock, options := mockGPU(t)
	device := open(t, nvptx.CUDA, options)
	several, _ := bind(t, load(t, device, chain), 1)
	if loaded := mock.Calls("cuModuleLoadData"); loaded != 1 {
		t.Errorf("loaded four equal kernels %d times", loaded)
	}
	single, _ := bind(t, load(t, device, accumulate), 1, 1)
	waits := mock.Calls("cuStreamSynchronize")
	run := func(call *nvptx.Call) func() error { return func() error { return call.Enqueue(t.Context()) } }
	times, err := device.Time(run(several), run(single), run(several))
	const step = 500 * time.Microsecond // of the mock's clock
	if want := []time.Duration{7 * step, step, 7 * step}; err != nil || !slices.Equal(times, want) {
		t.Errorf("got %v, %v; want %v", times, err, want)
	}
	for name, want := range map[string]int32{"cuGraphLaunch": 2, "cuLaunchKernel": 4 + 1, "cuStreamSynchronize": waits} {
		if got := mock.Calls(name); got != want {
			t.Errorf("%s was called %d times, want %d", name, got, want)
		}
	}
}

func TestFailingDriverCallLeaksNothing(t *testing.T) {
	toolchaintest.Find(t)
	mock, options := mockGPU(t)
	options.Cache = toolchain.NewCache(t.TempDir(), toolchain.DefaultCacheLimit)
	device, function := open(t, nvptx.CUDA, options), parse(t, chain).Body().First()
	for _, name := range []string{
		"cuModuleLoadData", "cuMemAlloc", "cuMemcpyHtoDAsync", "cuStreamBeginCapture", "cuLaunchKernel",
		"cuMemcpyDtoDAsync", "cuGraphLaunch", "cuStreamSynchronize", "cuMemcpyDtoHAsync",
	} {
		held := mock.Live()
		mock.Fail(name, 2)
		executable, err := device.Load(t.Context(), function)
		if err == nil {
			_, _, err = executable.Evaluate(t.Context(), vector(1))
			testenv.Succeed(t, executable.Close())
		}
		if wantError(t, err, name+": out of memory"); mock.Live() != held {
			t.Errorf("a failure of %s leaked %d resources", name, mock.Live()-held)
		}
	}
}

func TestZeroAndCopy(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *nvptx.Device) {
		_, buffers := bind(t, load(t, device, accumulate), 1, 2)
		testenv.Succeed(t, buffers[0].CopyFrom(buffers[1]), buffers[1].Zero())
		wantContents(t, buffers, 2, 0)
	})
}
