package plan

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math/big"
	"math/bits"
	"slices"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/hlo"
)

// commutes reports whether a reducer is proved to give the same with its two sets of arguments
// swapped, apart from rounding, NaN and the sign of a zero. It evaluates the body both ways on
// symbols, once for each way in which its comparisons could come out.
func commutes(body *dialect.Region) bool {
	steps := maxProofSteps
	for _, result := range body.Yielded() {
		if !(assumptions{}).prove(body, result, &steps) {
			return false
		}
	}
	return true
}

const maxProofSteps = 1 << 14

// A term stands for an expression by its value modulo a prime, with a hash for each argument and
// for each op that is not arithmetic. Expressions that algebra makes equal have the same term, and
// others by a chance of about 2⁻⁶⁰. False is 0, and true is 1.
type term uint64

const prime = 1<<61 - 1

func hashed(format string, args ...any) term {
	sum := sha256.Sum256(fmt.Appendf(nil, format, args...))
	return term(binary.LittleEndian.Uint64(sum[:]) % prime)
}

func (x term) plus(y term) term { return (x + y) % prime }

func (x term) negated() term { return (prime - x) % prime }

func (x term) times(y term) term {
	high, low := bits.Mul64(uint64(x), uint64(y))
	return term(bits.Rem64(high, low, prime))
}

// inverse returns 1/x, for an x that is not 0.
func (x term) inverse() term {
	return term(new(big.Int).ModInverse(big.NewInt(int64(x)), big.NewInt(prime)).Uint64())
}

func truth(holds bool) term {
	if holds {
		return 1
	}
	return 0
}

// A question is how two terms compare. The smaller term is first.
type question struct {
	x, y       term
	totalOrder bool
}

// assumptions are one case of a proof. They may contradict each other, which only adds cases.
type assumptions struct {
	answers map[question]int // as cmp.Compare gives them
	equals  map[term]term    // a smaller term for the same number
}

func (a assumptions) with(q question, answer int) assumptions {
	more := assumptions{map[question]int{q: answer}, map[term]term{}}
	maps.Copy(more.answers, a.answers)
	if maps.Copy(more.equals, a.equals); answer == 0 {
		more.equals[q.y] = q.x
	}
	return more
}

func (a assumptions) prove(body *dialect.Region, result *dialect.Value, steps *int) bool {
	e := &symbolic{assumptions: a, steps: steps}
	straight, swapped := e.evaluate(body, result, 0), e.evaluate(body, result, len(body.Args())/2)
	if *steps < 0 {
		return false
	}
	if q := e.open; q != nil {
		return a.with(*q, -1).prove(body, result, steps) && a.with(*q, 0).prove(body, result, steps) && a.with(*q, 1).prove(body, result, steps)
	}
	return straight == swapped
}

// symbolic evaluates a body under some assumptions.
type symbolic struct {
	assumptions
	// steps is how many more ops may be evaluated. Below zero, the proof has failed.
	steps *int
	// open is the first question that had no answer, after which the terms mean nothing.
	open  *question
	terms map[*dialect.Value]term
}

// evaluate returns the term of a result, with the arguments rotated by so many places.
func (e *symbolic) evaluate(body *dialect.Region, result *dialect.Value, rotation int) term {
	e.terms = map[*dialect.Value]term{}
	for i, arg := range body.Args() {
		e.terms[arg] = hashed("argument %d", (i+rotation)%len(body.Args()))
	}
	return e.of(result)
}

func (e *symbolic) of(v *dialect.Value) term {
	x, known := e.terms[v]
	if !known {
		if *e.steps--; len(v.Def().Regions()) > 0 || len(v.Def().Results()) > 1 {
			*e.steps = -1
		}
		if *e.steps < 0 {
			return 0
		}
		x = e.apply(v.Def())
		e.terms[v] = x
	}
	for {
		smaller, ok := e.equals[x]
		if !ok {
			return x
		}
		x = smaller
	}
}

func (e *symbolic) compare(x, y term, totalOrder bool) int {
	q := question{min(x, y), max(x, y), totalOrder}
	answer, known := e.answers[q]
	if !known && x != y && e.open == nil {
		e.open = &q
	}
	return answer * cmp.Compare(y, x)
}

func (e *symbolic) holds(v *dialect.Value) bool {
	x := e.of(v)
	return x == 1 || e.compare(x, 0, false) != 0
}

// directions gives the answers for which each comparison holds.
var directions = map[string][]int{"LT": {-1}, "LE": {-1, 0}, "EQ": {0}, "NE": {-1, 1}, "GE": {0, 1}, "GT": {1}}

func (e *symbolic) apply(op *dialect.Op) term {
	if t, ok := op.Result(0).Type().(*dialect.TensorType); ok && t.Rank() == 0 {
		if x, ok := e.interpret(op, t.Elem); ok {
			return x
		}
	}
	var operands []term
	for _, v := range op.Operands() {
		operands = append(operands, e.of(v))
	}
	if op.Has(dialect.Commutative) {
		slices.Sort(operands)
	}
	return hashed("%s %s %s %d", op.Name(), op.Attrs(), op.Result(0).Type(), operands)
}

// interpret returns the term of a scalar op whose meaning the proof can use.
func (e *symbolic) interpret(op *dialect.Op, elem dialect.Scalar) (_ term, ok bool) {
	operand := func(i int) term { return e.of(op.Operand(i)) }
	switch {
	case op.Is(hlo.SelectOp) && e.holds(op.Operand(0)):
		return operand(1), true
	case op.Is(hlo.SelectOp):
		return operand(2), true
	case op.Is(hlo.CompareOp):
		answer := e.compare(operand(0), operand(1), op.Text("compare_type") == "TOTALORDER")
		return truth(slices.Contains(directions[op.Text("comparison_direction")], answer)), true
	case elem == dialect.I1:
		return e.logic(op)
	}
	switch op.Schema() {
	case hlo.MaximumOp, hlo.MinimumOp:
		if e.compare(operand(0), operand(1), false) > 0 == op.Is(hlo.MaximumOp) {
			return operand(0), true
		}
		return operand(1), true
	case hlo.AddOp:
		return operand(0).plus(operand(1)), true
	case hlo.SubtractOp:
		return operand(0).plus(operand(1).negated()), true
	case hlo.NegateOp:
		return operand(0).negated(), true
	case hlo.MultiplyOp:
		return operand(0).times(operand(1)), true
	case hlo.DivideOp:
		if elem.IsFloat() && operand(1) != 0 {
			return operand(0).times(operand(1).inverse()), true
		}
	case hlo.AbsOp:
		return hashed("abs %s %d", elem, min(operand(0), operand(0).negated())), true
	}
	return 0, false
}

func (e *symbolic) logic(op *dialect.Op) (_ term, ok bool) {
	switch op.Schema() {
	case hlo.NotOp:
		return truth(!e.holds(op.Operand(0))), true
	case hlo.AndOp:
		return truth(e.holds(op.Operand(0)) && e.holds(op.Operand(1))), true
	case hlo.OrOp:
		return truth(e.holds(op.Operand(0)) || e.holds(op.Operand(1))), true
	}
	return 0, false
}
