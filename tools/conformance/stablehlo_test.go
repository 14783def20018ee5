package conformance_test

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/nvptx"
	"github.com/weft-compiler/weft/nvptx/toolchain"
	"github.com/weft-compiler/weft/rewrite"
	"github.com/weft-compiler/weft/rewrite/pass"
)

// leftOut matches the programs that StableHLO does not run, and the types and ops that Weft
// refuses. The tests of package hlo check that it does so by name.
var leftOut = regexp.MustCompile(`RUN-DISABLED|complex<|!quant|!stablehlo\.token|[<x](f[468]E\w+|tf32|u?i[24])>|` +
	`interpreter\.run_parallel|stablehlo\.(fft|triangular_solve|rng_bit_generator|partition_id|replica_id)\b`)

func selfCheckingPrograms(t *testing.T, folder string) (programs []*dialect.Source) {
	for _, path := range sharedFiles(t, "corpus", "stablehlo", folder, "*.mlir") {
		for _, source := range readSource(t, path).Split() {
			if !leftOut.MatchString(source.Text) {
				programs = append(programs, source)
			}
		}
	}
	return programs
}

// TestStableHLO makes kernels compute what StableHLO's programs check.
func TestStableHLO(t *testing.T) {
	interp := func(*testing.T) nvptx.Kind { return nvptx.Interp }
	for _, way := range []struct {
		name   string
		device func(*testing.T) nvptx.Kind
		fusion bool
		oneIn  int
	}{
		{"interp", interp, true, 5},
		{"interp-unfused", interp, false, 23},
		{"ptx", ptxDevice, true, 37},
		{"ptx-unfused", ptxDevice, false, 101},
	} {
		for _, folder := range []string{"testdata", "interpret"} {
			t.Run(way.name+"."+folder, func(t *testing.T) {
				kind, loaded := way.device(t), testenv.Must(compiler.Load())(t)
				loaded.Options = rewrite.Options{"fold_constants": false, "fusion": way.fusion}
				name := func(source *dialect.Source) string { return filepath.Base(source.Name) }
				each(t, sample(selfCheckingPrograms(t, folder), way.oneIn), name, func(t *testing.T, source *dialect.Source) {
					runChecks(t, *loaded, kind, source)
				})
			})
		}
	}
}

// runChecks does what weft-run does, without loading the rules again for each of a thousand programs.
func runChecks(t *testing.T, manager pass.Manager, kind nvptx.Kind, source *dialect.Source) {
	device := testenv.Must(nvptx.Open(kind, nvptx.Options{Sanitize: kind != nvptx.CUDA, Cache: toolchain.DefaultCache()}))(t)
	defer device.Close()
	manager.Target = device.Target()
	module := testenv.Must(dialect.Parse(manager.Registry, source, dialect.ParseOptions{}))(t)
	pipeline := testenv.Must(manager.Parse(pass.DefaultPipeline, pass.DefaultPipeline))(t)
	if err := manager.Run(t.Context(), module, pipeline); err != nil {
		t.Fatal(err)
	}
	for _, function := range testenv.Must(nvptx.Entries(module, ""))(t) {
		if len(function.Body().Args()) > 0 {
			continue
		}
		executable := testenv.Must(device.Load(t.Context(), function))(t)
		if _, _, err := executable.Evaluate(t.Context()); err != nil {
			t.Error(err)
		}
		executable.Close()
	}
}
