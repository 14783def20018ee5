package plan_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/builtin"
	"github.com/weft-compiler/weft/dialect/hlo"
	"github.com/weft-compiler/weft/dialect/testenv"
	"github.com/weft-compiler/weft/patterns/internal/plan"
)

var call = regexp.MustCompile(`(\w+)\(([^()]*)\)`)

// reduceOf returns a reduce whose body gives some expressions. Their arguments are %a and %b, and
// for a second input %i and %j. The init values are the zeros of one element type.
func reduceOf(t *testing.T, elem string, results ...string) *dialect.Op {
	var body strings.Builder
	values := 0
	for i := range results {
		for call.MatchString(results[i]) {
			results[i] = call.ReplaceAllStringFunc(results[i], func(text string) string {
				parts := call.FindStringSubmatch(text)
				values++
				op := func(format string, args ...any) {
					fmt.Fprintf(&body, "%%v%d = hlo.%s\n", values, fmt.Sprintf(format, args...))
				}
				switch name, operands := parts[1], parts[2]; name {
				case "LT", "LE", "EQ", "NE", "GE", "GT":
					op("compare %s, %s : ($T, $T) -> tensor<i1>", name, operands)
				case "and", "or":
					op("%s %s : tensor<i1>", name, operands)
				case "select":
					op("select %s : tensor<i1>, $T", operands)
				case "constant":
					op("constant dense<%s> : $T", operands)
				case "to_f32":
					op("convert %s : ($T) -> tensor<f32>", operands)
				case "from_f32":
					op("convert %s : (tensor<f32>) -> $T", operands)
				case "f32_add", "f32_maximum":
					op("%s %s : tensor<f32>", strings.TrimPrefix(name, "f32_"), operands)
				default:
					op("%s %s : $T", name, operands)
				}
				return fmt.Sprintf("%%v%d", values)
			})
		}
	}
	n := len(results)
	each := func(text string) string { return strings.Repeat(", "+text, n)[2:] }
	text := fmt.Sprintf(`func.func @main(%%x: $V) {
  %%zero = hlo.constant dense<0x0> : $T
  %%r:%d = hlo.reduce%s across dimensions = [0] : (%s, %s) -> (%[4]s)
  reducer%s {
    %shlo.return %s : %[4]s
  }
  return
}`, n, each("(%x init: %zero)"), each("$V"), each("$T"),
		strings.Join([]string{"(%a: $T, %b: $T)", "(%i: $T, %j: $T)"}[:n], " "), &body, strings.Join(results, ", "))
	text = strings.NewReplacer("$T", "tensor<"+elem+">", "$V", "tensor<99x"+elem+">").Replace(text)
	registry := dialect.NewRegistry(builtin.Dialect, hlo.Dialect)
	module := testenv.Must(dialect.Parse(registry, dialect.NewSource("test", text), dialect.ParseOptions{}))(t)
	return module.Body().First().Body().Last().Prev()
}

func TestWhichReducersAreShared(t *testing.T) {
	const (
		wins = "or(GT(%a, %b), NE(%a, %a))"
		top  = "maximum(%a, %b)"
	)
	// first returns the first of %a and %b of which something holds, or else zero.
	first := func(condition string) []string {
		return []string{"select(" + condition + ", %a, select(" + strings.ReplaceAll(condition, "%a", "%b") + ", %b, constant(0x0)))"}
	}
	for _, c := range []struct {
		name, elem string
		shared     bool
		results    []string
	}{
		{"greatest magnitude", "f32", true, []string{"maximum(abs(%a), abs(%b))"}},
		{"maximum by select", "f32", true, []string{"select(GT(%a, %b), %a, %b)"}},
		{"sum and product", "f32", true, []string{"add(%b, %a)", "multiply(%i, %j)"}},
		{"sum in a wider type", "bf16", true, []string{"from_f32(f32_add(to_f32(%a), to_f32(%b)))"}},
		{"maximum in a wider type", "bf16", true, []string{"from_f32(f32_maximum(to_f32(%a), to_f32(%b)))"}},
		{"maximum in a narrower type", "f64", true, []string{"from_f32(f32_maximum(to_f32(%a), to_f32(%b)))"}},
		{"argmax of JAX", "f32", true, []string{"select(" + wins + ", %a, %b)", "select(or(" + wins + ", and(EQ(%a, %b), LT(%i, %j))), %i, %j)"}},
		{"argmax of XLA", "f32", true, []string{"select(GE(%a, %b), %a, %b)", "select(EQ(%a, %b), minimum(%i, %j), select(GE(%a, %b), %i, %j))"}},
		{"argmax by maximum", "i32", true, []string{top, "select(EQ(" + top + ", %a), select(EQ(" + top + ", %b), minimum(%i, %j), %i), %j)"}},
		{"argmax of booleans", "i1", true, []string{"select(GT(%a, %b), %a, %b)", "select(or(GT(%a, %b), and(EQ(%a, %b), LT(%i, %j))), %i, %j)"}},
		{"how many are greatest", "i32", true, []string{top, "select(EQ(%a, %b), add(%i, %j), select(GT(%a, %b), %i, %j))"}},

		{"first over a threshold", "i32", false, first("GE(%a, constant(100))")},
		{"first that is not whole", "f32", false, first("NE(subtract(add(%a, constant(12582912.0)), constant(12582912.0)), %a)")},
		{"first infinity", "f32", false, first("NE(subtract(%a, %a), subtract(%a, %a))")},
		{"first whose square overflows", "f32", false, first("NE(multiply(multiply(%a, %a), constant(0.0)), multiply(multiply(%a, %a), constant(0.0)))")},
		{"last of those that are true", "i1", false, []string{"or(%a, %b)", "select(%b, %j, %i)"}},
		{"first number", "f32", false, []string{"select(NE(%a, %a), %b, %a)"}},
		{"a sum until a sentinel", "i32", false, []string{"select(EQ(%a, constant(7777)), %a, add(%a, %b))"}},
		{"ties to the first", "f32", false, []string{top, "select(GE(%a, %b), %i, %j)"}},
		{"first of the greatest magnitude", "i32", false, []string{"select(GE(abs(%a), abs(%b)), %a, %b)"}},
		{"a slow decay", "f32", false, []string{"add(multiply(%a, constant(0.9999)), %b)"}},
		{"affine maps", "i32", false, []string{"multiply(%a, %b)", "add(multiply(%i, %b), %j)"}},
		{"a mean of two", "f32", false, []string{"multiply(add(%a, %b), constant(0.5))"}},
		{"a sum of squares", "f32", false, []string{"add(multiply(%a, %a), multiply(%b, %b))"}},
		{"a saturating sum", "i32", false, []string{"minimum(maximum(add(%a, %b), constant(-100000)), constant(100000))"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := plan.CombinerOf(reduceOf(t, c.elem, c.results...))
			if (err == nil) != c.shared || err != nil && !strings.Contains(err.Error(), "order") {
				t.Errorf("got %v, want shared to be %t", err, c.shared)
			}
		})
	}
}

func randomExpression(r *rand.Rand, depth int) string {
	pick := func(words string) string { return strings.Fields(words)[r.IntN(len(strings.Fields(words)))] }
	inner := func() string { return randomExpression(r, r.IntN(depth)) }
	switch kind := r.IntN(6); {
	case depth == 0:
		return pick("%a %a %a %b %b %b constant(0) constant(1)")
	case kind == 0:
		return fmt.Sprintf("%s(%s)", pick("abs negate"), inner())
	case kind < 3:
		return fmt.Sprintf("select(%s(%s, %s), %s, %s)", pick("LT LE EQ NE GE GT"), inner(), inner(), inner(), inner())
	}
	return fmt.Sprintf("%s(%s, %s)", pick("add subtract multiply maximum minimum xor"), inner(), inner())
}

func TestNoSharedReducerCaresForOrder(t *testing.T) {
	r, shared := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		text := randomExpression(r, 3)
		reduce := reduceOf(t, "i8", text)
		if _, err := plan.CombinerOf(reduce); err != nil {
			continue
		}
		shared++
		f := func(a, b uint64) uint64 {
			scalar := dialect.TensorOf(dialect.I8)
			args := []dialect.Datum{dialect.Splat(scalar, a), dialect.Splat(scalar, b)}
			return testenv.Must(dialect.Interpreter{}.Run(t.Context(), reduce.Body(), args))(t)[0].(*dialect.Tensor).At(0)
		}
		numbers := []uint64{0, 1, 2, 0x7f, 0x80, 0xff}
		for i := range len(numbers) * len(numbers) * len(numbers) {
			a, b, c := numbers[i%len(numbers)], numbers[i/len(numbers)%len(numbers)], numbers[i/len(numbers)/len(numbers)]
			if f(a, b) != f(b, a) || f(f(a, b), c) != f(a, f(b, c)) {
				t.Fatalf("%s is shared, but cares for the order of %#x, %#x and %#x", text, a, b, c)
			}
		}
	}
	if shared < 50 {
		t.Errorf("only %d bodies were shared", shared)
	}
}
