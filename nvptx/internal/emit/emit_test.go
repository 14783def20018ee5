package emit_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/nvptx/internal/emit"
	"github.com/weft-compiler/weft/nvptx/internal/toolchaintest"
	"github.com/weft-compiler/weft/patterns/target"
)

// sass returns the machine code of a kernel.
func (k *kernel) sass(t *testing.T, arch string) string {
	t.Helper()
	cuobjdump, cubin := toolchaintest.File(t, "bin/cuobjdump"), filepath.Join(t.TempDir(), "test.cubin")
	binary := testenv.Must(toolchaintest.Find(t).Compile(t.Context(), k.llvm(t, arch), arch, nil))(t)
	if err := os.WriteFile(cubin, binary.Cubin, 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), cuobjdump, "-sass", cubin)
	command.Env = append(os.Environ(), "NVDISASM_PATH="+filepath.Dir(cuobjdump))
	return string(testenv.Must(command.Output())(t))
}

// expectCounts checks how often text matches each regular expression.
func expectCounts(t *testing.T, text string, want map[string]int) {
	t.Helper()
	got := map[string]int{}
	for pattern := range want {
		got[pattern] = len(regexp.MustCompile(pattern).FindAllString(text, -1))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("counts (-want +got):\n%s\nin:\n%s", diff, text)
	}
}

// streaming returns a kernel that maps each lane of two masked 16-byte vectors.
func streaming(elem dialect.Scalar, each func(k *kernel, lane string) string) *kernel {
	const length = 1 << 16
	k, lanes := &kernel{blocks: 1000, threads: 128}, 16/elem.Size()
	in, out, vector := k.input(elem, make([]uint64, length)), k.result(elem, length), vectorOf(elem, lanes)
	var places, loaded []string
	for step := range 2 {
		at := k.let("index %%tid * %d + %%bid * %d + %d", lanes, 256*lanes, step*128*lanes)
		places = append(places, fmt.Sprintf("[%s] if %s", at, k.let("holds %s < %d", at, length)))
		loaded = append(loaded, k.let("load %s%s : %s", in, places[step], vector))
	}
	for step, place := range places {
		results := make([]string, lanes)
		for lane := range results {
			results[lane] = each(k, k.let("extract %s[%d] : %s", loaded[step], lane, elem))
		}
		k.do("store %s, %s%s", k.let("pack %s : %s", strings.Join(results, ", "), vector), out, place)
	}
	return k
}

func unchanged(_ *kernel, lane string) string { return lane }

func TestMaskedVectorIsOnePredicatedInstruction(t *testing.T) {
	t.Parallel()
	for _, elem := range []dialect.Scalar{dialect.I1, dialect.I8, dialect.BF16, dialect.F32, dialect.F64} {
		want := map[string]int{`@%p\d+ ld\.global\.nc\.v`: 2, `@%p\d+ st\.global\.v`: 2, `\.global`: 4, `\+2048\]`: 2, `\bbra\b`: 0, `mul\.wide`: 1}
		if elem != dialect.I1 {
			want[`prmt|shl\.b16|shr|and\.|mov\.b32 \{`] = 0
		}
		if elem.Size() == 1 {
			delete(want, `mul\.wide`)
		}
		expectCounts(t, streaming(elem, unchanged).ptx(t, "sm_90"), want)
	}
}

func TestOperandThatMayBeOverwrittenIsReadCoherently(t *testing.T) {
	k := streaming(dialect.F32, unchanged)
	expectCounts(t, k.llvm(t, "sm_90"), map[string]int{`noalias readonly %operand0`: 1, `ld\.global\.nc`: 2})
	k.attrs = "may_share = array<i64: 0>, min_blocks = 4"
	expectCounts(t, k.llvm(t, "sm_90"), map[string]int{`noalias`: 0, `ld\.global\.nc`: 0})
	expectCounts(t, k.ptx(t, "sm_90"), map[string]int{`\.minnctapersm 4`: 1, `\.reqntid 128, 1, 1`: 1})
}

func TestPairsAreRoundedByOneInstruction(t *testing.T) {
	t.Parallel()
	k := streaming(dialect.BF16, func(k *kernel, lane string) string {
		wide := k.let("convert %s : (bf16) -> f32", lane)
		return k.let("convert %s : (f32) -> bf16", k.let("multiply %s, %[1]s : f32", wide))
	})
	expectCounts(t, k.sass(t, "sm_90"), map[string]int{`F2FP\.BF16`: 8, `F2F\.`: 0, `FMUL`: 16, `LDG\.E\.128`: 2, `STG\.E\.128`: 2})
}

// x×x − x differs from its contraction for most x, and ptxas is the last that could contract it.
func TestNothingIsContracted(t *testing.T) {
	t.Parallel()
	onEachTarget(t, func(t *testing.T, arch string) {
		for elem, want := range map[dialect.Scalar]map[string]int{
			dialect.F32: {`FMUL`: 8, `FADD`: 8, `FFMA`: 0},
			dialect.F64: {`DMUL`: 4, `DADD`: 4, `DFMA`: 0},
			// Two instructions for each pair. HFMA2 also adds, multiplies and, from RZ, moves.
			dialect.F16:  {`H(MUL|ADD|FMA)2\S* R\d+, -?R\d`: 16},
			dialect.BF16: {`H(MUL|ADD|FMA)2\S* R\d+, -?R\d`: 16},
		} {
			k := streaming(elem, func(k *kernel, x string) string {
				return k.let("subtract %s, %s : %s", k.let("multiply %s, %[1]s : %s", x, elem), x, elem)
			})
			expectCounts(t, k.sass(t, arch), want)
			if elem.Size() == 2 {
				expectCounts(t, k.ptx(t, arch), map[string]int{`\.rn\.b?f16x2`: 16, `mov\.b32.*\{`: 0})
			}
		}
	})
}

func TestLanesShareOneReciprocalAndOneBranch(t *testing.T) {
	t.Parallel()
	divisor := ""
	k := streaming(dialect.F32, func(k *kernel, x string) string {
		if divisor == "" {
			divisor = x
		}
		return k.let("divide %s, %s : f32", k.let("negate %s : f32", x), divisor)
	})
	expectCounts(t, k.ptx(t, "sm_90"), map[string]int{`rcp\.rn\.f32`: 1, `fma\.rn\.f32`: 16, `@!?%p\d+ bra`: 1})
}

func TestLongFunctionsAreInlinedOnlySoOften(t *testing.T) {
	t.Parallel()
	onEachTarget(t, func(t *testing.T, arch string) {
		const calls, threads = 40, 32
		k := &kernel{blocks: 1, threads: threads, sanitize: true}
		angles := randomValues(newRandom(), dialect.F32, threads)
		in, out := k.input(dialect.F32, slices.Repeat(angles, calls)), k.result(dialect.F32, calls*threads)
		for call := range calls {
			at := k.let("index %%tid + %d", call*threads)
			k.do("store %s, %s[%s]", k.let("sine %s : f32", k.let("load %s[%s] : f32", in, at)), out, at)
		}
		expectCounts(t, k.llvm(t, arch), map[string]int{`call float @__weft_sinf`: calls - 32})
		got := k.run(t, arch)[0]
		expect(t, "the sine, beside the first call's", got, 0, func(i int) uint64 { return got.At(i % threads) })
	})
}

func TestAtomicVectorsAreNativeFromHopperOn(t *testing.T) {
	t.Parallel()
	k := &kernel{blocks: 1, threads: 32}
	for _, elem := range []dialect.Scalar{dialect.F32, dialect.F16} {
		at := k.let("index %%thread * %d", 16/elem.Size())
		value := k.let("load %s[%s] : %s", k.input(elem, make([]uint64, 256)), at, vectorOf(elem, 16/elem.Size()))
		k.let("atomic add %s, %s[%s]", value, k.result(elem, 256), at)
	}
	expectCounts(t, k.ptx(t, "sm_90"), map[string]int{`red\.global\.add\.v4\.f32`: 1, `red\.global\.add\.noftz\.v4\.f16x2`: 1})
	expectCounts(t, k.ptx(t, "sm_80"), map[string]int{`red\.\S*v4`: 0, `red\.global\.add\.noftz\.f16x2`: 4})
}

func TestIndicesWidenOnlyWhereTheyMust(t *testing.T) {
	for blocks, wide := range map[int]int{1 << 21: 0, 1<<21 + 1: 1} {
		k := &kernel{blocks: blocks, threads: 1024}
		k.do("store %s, %s[%%thread]", k.let("constant 1 : i8"), k.result(dialect.I8, 1<<32))
		expectCounts(t, k.llvm(t, "sm_90"), map[string]int{`add nsw nuw i64`: wide, `add nsw nuw i32`: 1 - wide})
	}
}

func TestTextDependsOnContentAlone(t *testing.T) {
	k := streaming(dialect.F32, unchanged)
	first := k.llvm(t, "sm_90")
	k.attrs = "\n\nschedule = \"other\""
	if diff := cmp.Diff(first, k.llvm(t, "sm_90")); diff != "" {
		t.Error(diff)
	}
}

func TestUsersNamesStayNames(t *testing.T) {
	t.Parallel()
	onEachTarget(t, func(t *testing.T, arch string) {
		k := &kernel{blocks: 1, threads: 1}
		tile := k.let(`shared "tile\22; é $0\0A" : memref<1xi32, 3>`)
		k.do("store %s, %s[%%tid]", k.let("load %s[%%tid] : i32", tile), k.result(dialect.I32, 1))
		launch := k.parse(t, "a \"é\"\n\\.mlir").Body().First()
		kernels := []emit.Kernel{{Name: "one", Launch: launch}, {Name: "two", Launch: launch}}
		module := testenv.Must(emit.Module(testenv.Must(target.Parse(arch))(t), emit.Options{LineInfo: true}, kernels...))(t)
		binary := testenv.Must(toolchaintest.Find(t).Compile(t.Context(), module.String(), arch, nil))(t)
		expectCounts(t, binary.PTX, map[string]int{`\.shared .* (one|two)\$tile_0_\$\d\[4\]`: 2, `\.loc\s+1 8 7\b`: 2, `\.file\s+1 "a .*\.mlir"`: 1})
	})
}

func TestConvention(t *testing.T) {
	k := &kernel{blocks: 1, threads: 1}
	k.result(dialect.I32, 1)
	for _, op := range []string{
		`scratch "b" : memref<2xi32>`, `scratch "a" : memref<2xi32>`, `scratch "b" {zeroed = true} : memref<2xi32>`,
		`shared "s" : memref<3xi8, 3>`, `shared "s" : memref<3xi8, 3>`, `shared "s" : memref<49136xi8, 3>`, `pick %tid of [%out0]`,
	} {
		k.let("%s", op)
	}
	pair := dialect.MemRefOf(dialect.I32, 0, 2)
	want := emit.Convention{Scratch: []emit.Scratch{{Name: "b", Type: pair, Zeroed: true}, {Name: "a", Type: pair}}, Packed: true, SharedBytes: 48 << 10}
	check := func(arch string) {
		t.Helper()
		got := testenv.Must(emit.ConventionOf(testenv.Must(target.Parse(arch))(t), k.launch(t)))(t)
		sameType := cmp.Comparer(func(a, b *dialect.MemRefType) bool { return a == b })
		if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(want), sameType); diff != "" {
			t.Error(diff)
		}
	}
	check("sm_90,parameter_bytes=24")
	k.let(`shared "t" : memref<1xi8, 3>`)
	want.Packed, want.Table, want.SharedBytes, want.DynamicSharedBytes = false, true, 48<<10+1, 48<<10+1
	check("sm_90,parameter_bytes=23")
}

func TestRefusals(t *testing.T) {
	const combiner = "{ ^bb0(%a: i32, %b: i32): loop.yield %a : i32 }"
	for _, c := range []struct{ op, name, arch, want string }{
		{"%x = loop.all_reduce %one width 2 : " + combiner, "k", "sm_90", "test.mlir:8:6: error: 'loop.all_reduce' op has no instruction"},
		{"loop.block_reduce %one along x combiner " + combiner + " consumer { ^bb0(%i: index, %x: i32): loop.yield }", "k", "sm_90", "test.mlir:8:1: error: 'loop.block_reduce' op has no instruction"},
		{`%x = loop.shared "s" : memref<60000xi32, 3>`, "k", "sm_90", "needs 240000 bytes of shared memory"},
		{"", "a b", "sm_90", "is not an identifier"},
		{"", "k", "sm_75", "the oldest architecture that is supported is sm_80"},
	} {
		k, gpu := &kernel{blocks: 1, threads: 32}, target.Default()
		gpu.Arch = c.arch
		k.result(dialect.I32, 1)
		k.body.WriteString("%one = loop.constant 1 : i32\n" + c.op + "\n")
		if _, err := emit.Module(gpu, emit.Options{}, emit.Kernel{Name: c.name, Launch: k.launch(t)}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
