package conformance_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/nvptx"
)

func decodeReport(t *testing.T, text []byte) (report nvptx.Report) {
	t.Helper()
	if err := json.Unmarshal(text, &report); err != nil || len(report.Kernels) == 0 {
		t.Fatalf("the report has no kernels: %v\n%s", err, text)
	}
	return report
}

func TestFullWorkloadsAssemble(t *testing.T) {
	needToolchain(t)
	mostLaunches := map[string]int64{
		"adam": 2, "clip_by_global_norm": 4, "bias_gelu": 1, "broadcast_add": 1, "rotary_embedding": 1,
		"nchw_to_nhwc": 1, "max_pool": 1, "column_sum_multi_output": 1, "kv_cache_update": 1,
	}
	each(t, sample(workloads(t), 6), workload.name, func(t *testing.T, w workload) {
		report := decodeReport(t, weft(t, "weft-opt", w.file("full.mlir"), "--emit=report"))
		if most, ok := mostLaunches[w.name()]; ok && report.Launches > most {
			t.Errorf("%d launches, want at most %d", report.Launches, most)
		}
		for _, kernel := range report.Kernels {
			if kernel.Registers == 0 || kernel.SpillBytes > 0 {
				t.Errorf("%s has %d registers, and spills %d bytes", kernel.Name, kernel.Registers, kernel.SpillBytes)
			}
		}
	})
}

// checkAtFullSize compares a workload with the reference, and returns the report of its run.
func checkAtFullSize(t *testing.T, name string, device nvptx.Kind) nvptx.Report {
	onlyInFullRun(t)
	report := filepath.Join(t.TempDir(), "report.json")
	weft(t, "weft-run", testenv.Shared(t, "workloads", name, "full.mlir"), "--device="+string(device), "--random-inputs", "--check", "--report="+report)
	return decodeReport(t, testenv.Must(os.ReadFile(report))(t))
}

func TestFullColumnSumMatchesTheReference(t *testing.T) {
	checkAtFullSize(t, "column_sum_f16", ptxDevice(t))
}

func TestFullCacheUpdateTouchesOnlyTheNewRow(t *testing.T) {
	needToolchain(t)
	// A row is read as f32 and written as bf16, and each warp reads the index.
	const elements = 32 * 1024
	const most = elements*(4+2) + elements/32*4
	report := checkAtFullSize(t, "kv_cache_update", nvptx.Sim)
	if moved := report.Kernels[0].Measured.GlobalBytes; report.Launches != 1 || moved > most {
		t.Errorf("%d launches, of which the first moves %d bytes; want one, and at most %d", report.Launches, moved, most)
	}
}
