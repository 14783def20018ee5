package emit

import (
	"math"
	"slices"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/loop"
)

// PTX's div.rn.f32 is ten instructions with a branch, and calls a subroutine for a
// zero. Where lanes share a divisor b, they share y = 1/b, correctly rounded, and
//
//	q = a×y;  r = q×b − a;  a/b = q − r×y
//
// is correctly rounded too if nothing overflows or underflows. A group of lanes
// tests for that together, and falls back to div.rn together.

const (
	// minSharing is how many lanes it takes to pay for the reciprocal.
	minSharing = 4
	// maxGroup bounds the lanes whose dividends and quotients are alive together.
	maxGroup = 8
	// maxAdvanced bounds the ops that are emitted ahead of their place for one division.
	maxAdvanced = 64

	// Within these bounds y and q are normal, and r does not underflow. Overflow
	// needs no bound: it makes the result NaN.
	leastDivisor, greatestDivisor = 0x1p-126, 0x1p40
	leastDividend                 = 0x1p-84
)

var divideOp = loop.Arithmetic("divide")

// divisions lists the f32 divisions of each region by each divisor, in order.
type divisions map[sharedDivisor][]*dialect.Op

type sharedDivisor struct {
	region  *dialect.Region
	divisor *dialect.Value // nil for a constant
	bits    uint64
}

func findDivisions(launch *dialect.Op) divisions {
	found := divisions{}
	for op := range launch.Body().Walk() {
		if key, ok := divisorOf(op); ok {
			found[key] = append(found[key], op)
		}
	}
	return found
}

// divisorOf returns the one scalar by which op divides f32 lanes, if it does.
func divisorOf(op *dialect.Op) (sharedDivisor, bool) {
	if !op.Is(divideOp) || elemOf(op.Result(0)) != dialect.F32 {
		return sharedDivisor{}, false
	}
	divisor := op.Operand(1)
	if pack := divisor.Def(); pack.Is(loop.PackOp) && len(slices.Compact(slices.Clone(pack.Operands()))) == 1 {
		divisor = pack.Operand(0)
	}
	if def := divisor.Def(); def.Is(loop.ConstantOp) {
		return sharedDivisor{region: op.Region(), bits: def.Attr("value").(dialect.Number).Bits}, true
	}
	return sharedDivisor{region: op.Region(), divisor: divisor}, divisor.Type() == dialect.F32
}

// paysOff reports whether so many lanes are better divided with a reciprocal.
func (d sharedDivisor) paysOff(lanes int) bool {
	if d.divisor != nil {
		return lanes >= minSharing
	}
	// LLVM makes a product of a division by a power of two.
	b := dialect.F32.Float(d.bits)
	fraction, _ := math.Frexp(b)
	return leastDivisor <= b && b <= greatestDivisor && fraction != 0.5
}

func (e *emitter) divide(op *dialect.Op) {
	key, ok := divisorOf(op)
	if !ok || !key.paysOff(len(e.divisions[key])*loop.Lanes(op.Result(0).Type())) {
		arithmetic("divide")(e, op)
		return
	}
	group := e.gatherDivisions(key, op)
	var dividends, quotients []value.Value
	for _, member := range group {
		dividends = append(dividends, e.registers(member.Operand(0))...)
	}
	for chunk := range slices.Chunk(dividends, maxGroup) {
		quotients = append(quotients, e.divideAll(chunk, e.numbers[op.Operand(1)][0].register)...)
	}
	for _, member := range group {
		e.bind(member.Results(), quotients)
		quotients = quotients[loop.Lanes(member.Result(0).Type()):]
	}
}

// gatherDivisions returns first, and the next divisions by the same divisor whose
// dividends can be computed now, which it emits.
func (e *emitter) gatherDivisions(key sharedDivisor, first *dialect.Op) []*dialect.Op {
	all := e.divisions[key]
	group, lanes := []*dialect.Op{first}, loop.Lanes(first.Result(0).Type())
	at, _ := slices.BinarySearchFunc(all, first, func(op, first *dialect.Op) int {
		if op != first && op.IsBefore(first) {
			return -1
		}
		return 1
	})
	for _, next := range all[at+1:] {
		var needed []*dialect.Op
		if lanes += loop.Lanes(next.Result(0).Type()); lanes > maxGroup || !e.canAdvance(next.Operand(0), &needed, 0) {
			break
		}
		for _, op := range needed {
			e.lower(op)
		}
		group = append(group, next)
	}
	return group
}

// canAdvance reports whether v follows from what has been emitted by plain arithmetic,
// and adds that to needed, operands first.
func (e *emitter) canAdvance(v *dialect.Value, needed *[]*dialect.Op, depth int) bool {
	op := v.Def()
	if e.numbers[v] != nil || slices.Contains(*needed, op) {
		return true
	}
	if _, divides := divisorOf(op); divides || depth+len(*needed) >= maxAdvanced || !op.Has(dialect.Pure) || len(op.Regions()) > 0 {
		return false
	}
	for _, operand := range op.Operands() {
		if _, isReady := e.indices[operand]; !isReady && (operand.Type() == dialect.Index || !e.canAdvance(operand, needed, depth+1)) {
			return false
		}
	}
	*needed = append(*needed, op)
	return true
}

// divideAll returns the correctly rounded quotients of f32 dividends and one divisor.
// With a positive divisor, the signs above give a zero dividend its own sign.
func (e *emitter) divideAll(dividends []value.Value, b value.Value) []value.Value {
	y := e.once("reciprocal", []value.Value{b}, func() value.Value { return e.NewFDiv(e.f32(1), b) })
	isExact := e.once("divisor in range", []value.Value{b}, func() value.Value {
		return e.NewAnd(e.NewFCmp(enum.FPredOGE, b, e.f32(leastDivisor)), e.NewFCmp(enum.FPredOLE, b, e.f32(greatestDivisor)))
	})
	quotients := make([]value.Value, len(dividends))
	for i, a := range dividends {
		q := e.NewFMul(a, y)
		quotients[i] = e.fma(e.fma(q, b, e.negate(dialect.F32, a)), e.negate(dialect.F32, y), q)
	}
	for pair := range slices.Chunk(quotients, 2) {
		isExact = e.NewAnd(isExact, e.NewFCmp(enum.FPredORD, pair[0], pair[len(pair)-1]))
	}
	isExact = e.NewAnd(isExact, e.areZeroOrLarge(dividends))
	return e.branch(isExact, giving(quotients...), func() []value.Value {
		slow := make([]value.Value, len(dividends))
		for i, a := range dividends {
			// Out of line, the rare path costs ptxas one expansion, not one for each lane.
			slow[i] = e.NewCall(e.module.outOfLine("divide", []value.Value{a, b}, func(body *ir.Block, x []value.Value) value.Value {
				return body.NewFDiv(x[0], x[1])
			}), a, b)
		}
		return slow
	})
}

// areZeroOrLarge doubles the bits of each dividend to drop its sign, and subtracts
// one to make zero the greatest.
func (e *emitter) areZeroOrLarge(dividends []value.Value) value.Value {
	var least value.Value
	for _, a := range dividends {
		var key value.Value = e.NewSub(e.NewShl(e.bitsOf(dialect.F32, a), i32(1)), i32(1))
		if least != nil {
			key = e.ptx("min.u32", types.I32, least, key)
		}
		least = key
	}
	return e.is(enum.IPredUGE, least, int(dialect.F32.FromFloat(leastDividend))*2-1)
}
