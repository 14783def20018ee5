//go:build linux

package toolchain_test

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/weft-compiler/weft/nvptx/internal/toolchaintest"
	"github.com/weft-compiler/weft/nvptx/toolchain"
)

//go:embed testdata/arithmetic.ll
var arithmetic string

func compile(t testing.TB, tools *toolchain.Toolchain, arch string, cache *toolchain.Cache) *toolchain.Binary {
	t.Helper()
	binary, err := tools.Compile(t.Context(), arithmetic, arch, cache)
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

func TestArithmeticIsExact(t *testing.T) {
	for _, arch := range []string{"sm_80", "sm_90", "sm_100"} {
		binary := compile(t, toolchaintest.Find(t), arch, nil)
		for text, want := range map[string]bool{".target " + arch: true, "div.rn.f32": true, "sqrt.rn.f32": true, "fma.": false, ".ftz": false} {
			if strings.Contains(binary.PTX, text) != want {
				t.Errorf("%s: %q in the PTX is not %v", arch, text, want)
			}
		}
		if binary.Kernels["multiply_add"].Registers == 0 {
			t.Errorf("%s: no registers in %+v", arch, binary.Kernels)
		}
	}
}

func TestPtxasDoesNotContract(t *testing.T) {
	tools, cuobjdump := toolchaintest.Find(t), toolchaintest.File(t, "bin/cuobjdump")
	// PTX allows contraction only where no rounding mode is written.
	ptx := strings.NewReplacer("mul.rn.", "mul.", "add.rn.", "add.").Replace(compile(t, tools, "sm_90", nil).PTX)
	binary, err := tools.Assemble(t.Context(), ptx, "sm_90")
	if err != nil {
		t.Fatal(err)
	}
	cubin := filepath.Join(t.TempDir(), "kernel.cubin")
	if err := os.WriteFile(cubin, binary.Cubin, 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("NVDISASM_PATH", filepath.Dir(toolchaintest.File(t, "bin/nvdisasm")))
	sass, err := exec.Command(cuobjdump, "--dump-sass", "--function", "multiply_add", cubin).CombinedOutput()
	if err != nil || !bytes.Contains(sass, []byte("FMUL")) || bytes.Contains(sass, []byte("FFMA")) {
		t.Errorf("want an FMUL and no FFMA, got %v:\n%s", err, sass)
	}
}

//go:embed testdata/call_at_line_zero.ll
var callAtLineZero string

func TestCallWithNoPositionAssembles(t *testing.T) {
	for _, arch := range []string{"sm_80", "sm_100"} {
		binary, err := toolchaintest.Find(t).Compile(t.Context(), callAtLineZero, arch, nil)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(binary.PTX, "call.uni") || !strings.Contains(binary.PTX, ".loc\t1 7 3") {
			t.Errorf("the call, or the store's position, is gone:\n%s", binary.PTX)
		}
	}
}

func TestConcurrentCompilesAgree(t *testing.T) {
	tools := toolchaintest.Find(t)
	binaries, errs := make([]*toolchain.Binary, 8), make([]error, 8)
	var group sync.WaitGroup
	for i := range binaries {
		group.Go(func() { binaries[i], errs[i] = tools.Compile(t.Context(), arithmetic, "sm_90", nil) })
	}
	group.Wait()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
	for _, binary := range binaries {
		if binary.PTX != binaries[0].PTX || !bytes.Equal(binary.Cubin, binaries[0].Cubin) {
			t.Fatal("two compiles of one module differ")
		}
	}
}

func TestRejectedInput(t *testing.T) {
	tools := toolchaintest.Find(t)
	_, err := tools.PTX(strings.Replace(arithmetic, "fmul", "fmull", 1), "sm_90")
	wantError(t, err, "expected instruction opcode")
	_, err = tools.PTX(arithmetic, "sm_1")
	wantError(t, err, "compute_1")
	_, err = tools.Assemble(t.Context(), ".version 8.0\n.target sm_90\nnonsense", "sm_90")
	wantError(t, err, "line 3")
}

func TestBrokenTools(t *testing.T) {
	for script, want := range map[string]string{
		"kill -KILL $$":          "ptxas failed (signal: killed)",
		"echo no memory; exit 3": "ptxas failed (exit status 3)\nno memory",
		"exit 0":                 "wrote no cubin",
	} {
		tools, err := toolchain.At(toolchain.FakeRoot(t, "#!/bin/sh\n"+script))
		if err != nil {
			t.Fatal(err)
		}
		temporary := t.TempDir()
		t.Setenv("TMPDIR", temporary)
		_, err = tools.Assemble(t.Context(), "", "sm_90")
		wantError(t, err, want)
		if left, _ := os.ReadDir(temporary); len(left) != 0 {
			t.Errorf("left %v behind", left)
		}
		_, err = tools.PTX(arithmetic, "sm_90")
		wantError(t, err, "cannot load libNVVM")
	}
}

// The input is larger than a pipe holds.
func TestPtxasCanReadItsInputTwice(t *testing.T) {
	ptx := strings.Repeat("// a line\n", 1<<16)
	for name, first := range map[string]string{"from the pipe": "/dev/stdin", "by name": "kernel.ptx"} {
		tools, err := toolchain.At(toolchain.FakeRoot(t, "#!/bin/sh\ncat "+first+" >kernel.cubin && test -f kernel.ptx && cat kernel.ptx >>kernel.cubin"))
		if err != nil {
			t.Fatal(err)
		}
		if binary, err := tools.Assemble(t.Context(), ptx, "sm_90"); err != nil || string(binary.Cubin) != ptx+ptx {
			t.Errorf("first %s: ptxas did not get all of its input twice (%v)", name, err)
		}
	}
}

func TestWarmCompileRunsNoTool(t *testing.T) {
	tools, cache := toolchaintest.Find(t), toolchain.NewCache(t.TempDir(), toolchain.DefaultCacheLimit)
	cold := compile(t, tools, "sm_90", cache)
	warm := compile(t, tools.WithoutTools(), "sm_90", cache)
	if warm.PTX != cold.PTX || !bytes.Equal(warm.Cubin, cold.Cubin) || warm.Kernels["multiply_add"] != cold.Kernels["multiply_add"] {
		t.Error("the cached binary differs")
	}
	_, err := tools.WithoutTools().Compile(t.Context(), arithmetic, "sm_80", cache)
	wantError(t, err, "cannot run ptxas")
	_, err = tools.WithoutTools().Compile(t.Context(), arithmetic+"\n", "sm_90", cache)
	wantError(t, err, "cannot run ptxas")
}

func TestUnwritableCacheStillCompiles(t *testing.T) {
	// Permissions would not stop root, but nobody can make a folder inside a file.
	cache := toolchain.NewCache("testdata/arithmetic.ll", toolchain.DefaultCacheLimit)
	compile(t, toolchaintest.Find(t), "sm_90", cache)
	wantError(t, cache.Err(), "kernels are not being cached")
}

func BenchmarkCompile(b *testing.B) {
	tools := toolchaintest.Find(b)
	for name, cache := range map[string]*toolchain.Cache{"cold": nil, "warm": toolchain.NewCache(b.TempDir(), toolchain.DefaultCacheLimit)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compile(b, tools, "sm_90", cache)
			}
		})
	}
}

func ExampleAt() {
	_, err := toolchain.At("/no/such/folder")
	fmt.Println(err)
	// Output: no CUDA toolchain found: /no/such/folder has no bin/ptxas
}
