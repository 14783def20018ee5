package plan_test

import (
	"fmt"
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
				switch name, operands := parts[1], parts[2]; name {
				case "LT", "LE", "EQ", "NE", "GE", "GT":
					fmt.Fprintf(&body, "%%v%d = hlo.compare %s, %s : ($T, $T) -> tensor<i1>\n", values, name, operands)
				case "and", "or":
					fmt.Fprintf(&body, "%%v%d = hlo.%s %s : tensor<i1>\n", values, name, operands)
				case "select":
					fmt.Fprintf(&body, "%%v%d = hlo.select %s : tensor<i1>, $T\n", values, operands)
				case "constant":
					fmt.Fprintf(&body, "%%v%d = hlo.constant dense<%s> : $T\n", values, operands)
				default:
					fmt.Fprintf(&body, "%%v%d = hlo.%s %s : $T\n", values, name, operands)
				}
				return fmt.Sprintf("%%v%d", values)
			})
		}
	}
	n := len(results)
	each := func(text string) string { return strings.Repeat(", "+text, n)[2:] }
	text := fmt.Sprintf(`func.func @main(%%x: $V) {
  %%zero = hlo.constant dense<0x00000000> : $T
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
		shared, order, grouping = "", "order", "grouped"

		wins   = "or(GT(%a, %b), NE(%a, %a))"
		top    = "maximum(%a, %b)"
		scaled = "multiply(%i, exponential(subtract(%a, " + top + ")))"
	)
	for _, c := range []struct {
		name, elem, want string
		results          []string
	}{
		{"greatest magnitude", "f32", shared, []string{"maximum(abs(%a), abs(%b))"}},
		{"maximum by select", "f32", shared, []string{"select(GT(%a, %b), %a, %b)"}},
		{"union of chances", "f32", shared, []string{"subtract(add(%a, %b), multiply(%b, %a))"}},
		{"argmax of JAX", "f32", shared, []string{"select(" + wins + ", %a, %b)", "select(or(" + wins + ", and(EQ(%a, %b), LT(%i, %j))), %i, %j)"}},
		{"argmax of XLA", "f32", shared, []string{"select(GE(%a, %b), %a, %b)", "select(EQ(%a, %b), minimum(%i, %j), select(GE(%a, %b), %i, %j))"}},
		{"argmax by maximum", "i32", shared, []string{top, "select(EQ(" + top + ", %a), select(EQ(" + top + ", %b), minimum(%i, %j), %i), %j)"}},
		{"online softmax", "f32", shared, []string{top, "add(" + scaled + ", " + strings.NewReplacer("%i", "%j", "(%a, m", "(%b, m").Replace(scaled) + ")"}},

		{"first over a threshold", "i32", order, []string{"select(GE(%a, constant(100)), %a, select(GE(%b, constant(100)), %b, constant(0)))"}},
		{"a sum until a sentinel", "i32", order, []string{"select(EQ(%a, constant(7777)), %a, add(%a, %b))"}},
		{"first number", "f32", order, []string{"select(NE(%a, %a), %b, %a)"}},
		{"ties to the first", "f32", order, []string{top, "select(GE(%a, %b), %i, %j)"}},
		{"first of the greatest magnitude", "i32", order, []string{"select(GE(abs(%a), abs(%b)), %a, %b)"}},
		{"a slow decay", "f32", order, []string{"add(multiply(%a, constant(0.9999)), %b)"}},
		{"affine maps", "i32", order, []string{"multiply(%a, %b)", "add(multiply(%i, %b), %j)"}},
		{"quotients of integers", "i32", order, []string{"add(multiply(divide(%a, constant(3)), constant(3)), %b)"}},

		{"a mean of two", "f32", grouping, []string{"add(%a, divide(subtract(%b, %a), add(divide(%a, %a), divide(%b, %b))))"}},
		{"a saturating sum", "i32", grouping, []string{"clamp(constant(-1000), add(%a, %b), constant(1000))"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := plan.CombinerOf(reduceOf(t, c.elem, c.results...))
			if (err == nil) != (c.want == shared) || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}
