package fusion_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/weft-compiler/weft/patterns/target"
)

// program builds a function on tensors of one type, $T in its text.
type program struct {
	args, lines, results []string
}

func (p *program) arg(t string) string {
	name := fmt.Sprintf("%%a%d", len(p.args))
	p.args = append(p.args, name+": "+t)
	return name
}

func (p *program) op(format string, args ...any) string {
	name := fmt.Sprintf("%%v%d", len(p.lines))
	p.lines = append(p.lines, name+" = hlo."+fmt.Sprintf(format, args...))
	return name
}

func (p *program) String() string {
	types := strings.Repeat(", $T", len(p.results))[2:]
	text := fmt.Sprintf("func.func @main(%s) -> (%s) {\n%s\nreturn %s : %s\n}",
		strings.Join(p.args, ", "), types, strings.Join(p.lines, "\n"), strings.Join(p.results, ", "), types)
	return strings.NewReplacer("$T", "tensor<256x256xf32>", "$S", "tensor<f32>").Replace(text)
}

// steps returns the family of programs that apply a step n times.
func steps(step func(p *program, x string, i int) string) func(*program, int) {
	return func(p *program, n int) {
		x := p.arg("$T")
		for i := range n {
			x = step(p, x, i)
		}
		p.results = []string{x}
	}
}

// families are programs that grow, each with the size at which it is benchmarked.
var families = []struct {
	name  string
	size  int
	build func(p *program, n int)
}{
	{"chain", 50_000, steps(func(p *program, x string, _ int) string {
		return p.op("add %s, %%a0 : $T", p.op("tanh %s : $T", x))
	})},
	{"diamonds", 2000, steps(func(p *program, x string, _ int) string {
		return p.op("multiply %s, %s : $T", p.op("sine %s : $T", x), p.op("exponential %s : $T", x))
	})},
	{"stencil", 2000, steps(func(p *program, x string, _ int) string {
		return p.op("add %s, %s : $T", p.op("reverse %s, dims = [0] : $T", x), p.op("transpose %s, dims = [1, 0] : ($T) -> $T", x))
	})},
	{"updates", 2000, steps(func(p *program, x string, i int) string {
		start := p.op("constant dense<%d> : tensor<i32>", i)
		row := p.op("slice %%a0 [0:1, 0:256] : ($T) -> tensor<1x256xf32>")
		return p.op("dynamic_update_slice %s, %s, %s, %[3]s : ($T, tensor<1x256xf32>, tensor<i32>, tensor<i32>) -> $T", x, row, start)
	})},
	{"norms", 200, steps(func(p *program, x string, _ int) string {
		zero := p.op("constant dense<0.0> : $S")
		sum := p.op("reduce(%s init: %s) applies hlo.add across dimensions = [1] : ($T, $S) -> tensor<256xf32>", x, zero)
		return p.op("divide %s, %s : $T", x, p.op("broadcast_in_dim %s, dims = [0] : (tensor<256xf32>) -> $T", sum))
	})},
	// The gradient of a loop over single elements: each has two users, and all meet in one sum.
	{"elements", 2000, steps(func(p *program, sum string, i int) string {
		const one = "tensor<1x1xf32>"
		zero, row, column := p.op("constant dense<0.0> : $S"), i/255, i%255
		x := p.op("tanh %s : %s", p.op("slice %%a0 [%d:%d, %d:%d] : ($T) -> %s", row, row+1, column, column+1, one), one)
		for at := column; at < column+2; at++ {
			sum = p.op("add %s, %s : $T", sum, p.op("pad %s, %s, low = [%d, %d], high = [%d, %d], interior = [0, 0] : (%s, $S) -> $T", x, zero, row, at, 255-row, 255-at, one))
		}
		return sum
	})},
	{"optimiser", 2000, func(p *program, n int) {
		rate := p.op("broadcast_in_dim %s, dims = [] : ($S) -> $T", p.op("sqrt %s : $S", p.arg("$S")))
		for range n {
			momentum := p.op("add %s, %s : $T", p.arg("$T"), p.arg("$T"))
			step := p.op("multiply %s, %s : $T", momentum, rate)
			p.results = append(p.results, momentum, p.op("subtract %s, %s : $T", p.arg("$T"), step))
		}
	}},
	{"clipping", 2000, func(p *program, n int) {
		total, gradients := p.op("constant dense<0.0> : $S"), make([]string, n)
		for i := range gradients {
			gradients[i] = p.arg("$T")
			sum := p.op("reduce(%s init: %%v0) applies hlo.add across dimensions = [0, 1] : ($T, $S) -> $S", gradients[i])
			total = p.op("add %s, %s : $S", total, sum)
		}
		scale := p.op("broadcast_in_dim %s, dims = [] : ($S) -> $T", total)
		for _, g := range gradients {
			p.results = append(p.results, p.op("divide %s, %s : $T", g, scale))
		}
	}},
}

func text(build func(*program, int), n int) string {
	var p program
	build(&p, n)
	return p.String()
}

// The memory that a run allocates follows the work that it does, and unlike its time
// does not depend on the machine.
func TestWorkAndCodeGrowLinearly(t *testing.T) {
	const factor, slack = 4, 1.3
	// A fusion's cost grows with it until it meets a limit, so lower ones let short programs show the trend.
	limits := target.Default()
	limits.MaxDuplicatedOps, limits.MaxChainedReductions = 8, 6
	manager := load(t)
	manager.Target = limits
	for _, family := range families {
		t.Run(family.name, func(t *testing.T) {
			var allocated, ops [2]float64
			small := min(family.size/4, 80)
			for i, n := range []int{small, factor * small} {
				module := parse(t, manager, text(family.build, n))
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				run(t, manager, module, "fuse")
				runtime.ReadMemStats(&after)
				allocated[i] = float64(after.TotalAlloc - before.TotalAlloc)
				for range module.Walk() {
					ops[i]++
				}
			}
			if work, code := allocated[1]/allocated[0], ops[1]/ops[0]; max(work, code) > factor*slack {
				t.Errorf("%d times the input takes %.1f times the memory, and leaves %.1f times the ops", factor, work, code)
			}
		})
	}
}

func BenchmarkFuse(b *testing.B) {
	manager := load(b)
	for _, family := range families {
		for _, n := range []int{family.size / 10, family.size} {
			b.Run(fmt.Sprint(family.name, "/", n), func(b *testing.B) {
				source := text(family.build, n)
				b.ReportAllocs()
				for b.Loop() {
					b.StopTimer()
					module := parse(b, manager, source)
					b.StartTimer()
					run(b, manager, module, "fuse")
				}
			})
		}
	}
}
