package bench_test

import (
	"flag"
	"fmt"
	"math"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/loop"
	"github.com/weft-compiler/weft/dialect/simt"
	"github.com/weft-compiler/weft/dialect/tensorcheck"
	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/nvptx"
	"github.com/weft-compiler/weft/patterns/target"
	"github.com/weft-compiler/weft/tools/bench/internal/workload"
)

var simulate = flag.Bool("simulate", false, "run the full-size workloads on the simulator, and check what it counts")

// large is the size from which a kernel must fill the GPU.
const large = 4 << 20

// eachLowered calls check with each memory-bound workload at full size.
func eachLowered(t *testing.T, check func(t *testing.T, w *workload.Workload, module *dialect.Op)) {
	for _, name := range workload.Names() {
		w, err := workload.BuiltIn(name)
		testenv.Succeed(t, err)
		if !w.MemoryBound {
			continue
		}
		t.Run(name, func(t *testing.T) {
			module, err := workload.Parse(name, w.Text)
			testenv.Succeed(t, err)
			module, err = nvptx.Lower(t.Context(), module, target.Default())
			testenv.Succeed(t, err)
			check(t, w, module)
		})
	}
}

func openSim(t *testing.T) *nvptx.Device {
	device, err := nvptx.Open(nvptx.Sim, nvptx.Options{Target: target.Default()})
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	t.Cleanup(func() { testenv.Succeed(t, device.Close()) })
	return device
}

func TestFullSizeCosts(t *testing.T) {
	openSim(t)
	var launches, moved, n float64
	eachLowered(t, func(t *testing.T, w *workload.Workload, module *dialect.Op) {
		report, err := nvptx.Describe(t.Context(), module, nvptx.Options{Target: target.Default()})
		testenv.Succeed(t, err)
		xlaLaunches, xlaBytes := workload.RecordedXLA(w.Name)
		if report.Launches > xlaLaunches || report.Bytes > xlaBytes*103/100+1<<20 {
			t.Errorf("%d launches move %d bytes; XLA's %d move %d", report.Launches, report.Bytes, xlaLaunches, xlaBytes)
		}
		for _, k := range report.Kernels {
			if k.SpillBytes > 0 {
				t.Errorf("%s spills %d bytes", k.Name, k.SpillBytes)
			}
			if k.Bytes > large && k.Schedule != "update" && dialect.Product(k.Grid[:]) < target.Default().SMs {
				t.Errorf("%s moves %d bytes with a grid of %v", k.Name, k.Bytes, k.Grid)
			}
		}
		launches += math.Log(float64(report.Launches) / float64(xlaLaunches))
		moved += math.Log(float64(report.Bytes) / float64(w.Floor))
		n++
	})
	if launches, moved = math.Exp(launches/n), math.Exp(moved/n); !(launches <= 0.5 && moved <= 1.07) {
		t.Errorf("in the geometric mean, launches are %.3f of XLA's and bytes %.3f of the floor", launches, moved)
	}
}

// countedWhole finds the ops whose buffers count once and whole, however much of them is touched.
var countedWhole = regexp.MustCompile(`stablehlo\.(gather|scatter|dynamic_update_slice|reduce_window)`)

func TestFullSizeCounters(t *testing.T) {
	if !*simulate {
		t.Skip("takes minutes: give -simulate")
	}
	device := openSim(t)
	eachLowered(t, func(t *testing.T, w *workload.Workload, module *dialect.Op) {
		main := module.LookupSymbol("main")
		executable, err := device.Load(t.Context(), main)
		testenv.Succeed(t, err)
		inputs, start := tensorcheck.Random(w.Arguments, 0), time.Now()
		_, report, err := executable.Evaluate(t.Context(), inputs...)
		testenv.Succeed(t, err)
		testenv.Succeed(t, executable.Close())
		launches := slices.DeleteFunc(slices.Collect(main.Body().Ops()), func(op *dialect.Op) bool { return !op.Is(loop.LaunchOp) })
		var total simt.Counters
		for i, k := range report.Kernels {
			total.Add(*k.Measured)
			if !countedWhole.MatchString(w.Text) {
				checkPasses(t, launches[i], k.Measured.Traffic)
			}
		}
		coalescing := float64(total.GlobalBytes) / float64(32*total.GlobalSectors)
		t.Logf("coalescing %.2f, %d bank conflicts, simulated in %.0f s", coalescing, total.BankConflicts, time.Since(start).Seconds())
		if coalescing < 0.9 || total.BankConflicts > 0 {
			t.Error("want a coalescing of 0.9, and no bank conflicts")
		}
	})
}

// checkPasses compares what a launch read of each large argument with the passes that it declares.
func checkPasses(t *testing.T, launch *dialect.Op, traffic []simt.Traffic) {
	for i, v := range launch.Operands() {
		if v.Def() != nil || v.Tensor().Size() <= target.Default().L2Bytes/2 {
			continue
		}
		at := slices.IndexFunc(traffic, func(moved simt.Traffic) bool { return moved.Name == fmt.Sprint("argument ", v.Index()) })
		if want := loop.Passes(launch, i) * v.Tensor().Size(); at < 0 || int(traffic[at].Read) != want {
			t.Errorf("argument %d: want %d bytes read, in %v", v.Index(), want, traffic)
		}
	}
}
