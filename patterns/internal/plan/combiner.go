package plan

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/hlo"
	"github.com/weft-compiler/weft/patterns/internal/element"
)

// Combiner is what a schedule must know of a reduce to share it among threads.
type Combiner struct {
	// Neutral holds, for each result, bits that may be combined in any number of
	// times. Each thread starts from them.
	Neutral []uint64
	// AddsInit is set if the init values are not the neutral ones, so that they
	// must be combined in once, at the end.
	AddsInit bool
}

// CombinerOf returns how a reduce can be shared among threads, or why it cannot.
// Such a reduce is then computed in order, with its init values applied once.
func CombinerOf(reduce *dialect.Op) (Combiner, error) {
	body, inits := reduce.Body(), reduce.Group("init_values")
	var constants []uint64
	for i, init := range inits {
		if init.Tensor().Elem != dialect.ElemOf(body.Arg(i).Type()) {
			return Combiner{}, errors.New("its body is wider than its inputs")
		}
		if bits, ok := element.Splat(init); ok {
			constants = append(constants, bits)
		}
	}
	if identity, ok := identityOf(hlo.Combiner(body), inits[0].Tensor().Elem); ok {
		return Combiner{Neutral: []uint64{identity}, AddsInit: len(constants) == 0 || constants[0] != identity}, nil
	}
	switch probe := (prober{body}); {
	case len(body.Captures()) > 0:
		return Combiner{}, errors.New("its body uses values from outside")
	case !commutes(body):
		return Combiner{}, errors.New("its body may depend on the order of the elements")
	case !probe.regroups():
		return Combiner{}, errors.New("its body depends on how the elements are grouped")
	case len(constants) < len(inits) || !slices.Equal(probe.combine(constants, constants), constants):
		return Combiner{}, errors.New("no value is known that its body can take in more than once")
	}
	return Combiner{Neutral: constants}, nil
}

func identityOf(combiner *dialect.Schema, t dialect.Scalar) (bits uint64, ok bool) {
	lowest, highest := uint64(0), t.Mask()
	switch {
	case t.IsFloat():
		lowest, highest = t.FromFloat(math.Inf(-1)), t.FromFloat(math.Inf(1))
	case t.IsSigned():
		lowest, highest = t.Mask()/2+1, t.Mask()/2
	}
	switch combiner {
	case hlo.AddOp, hlo.OrOp, hlo.XorOp:
		return t.FromFloat(math.Copysign(0, -1)), true
	case hlo.MultiplyOp:
		return t.FromInt(1), true
	case hlo.AndOp:
		return t.Mask(), true
	case hlo.MaximumOp:
		return lowest, true
	case hlo.MinimumOp:
		return highest, true
	}
	return 0, false
}

// prober tries a reducer on small numbers and on its own constants. StableHLO lets an
// implementation group the elements as it likes, so this needs no proof, unlike a change
// of their order. Weft regroups only for a body that no trial shows to care.
type prober struct{ body *dialect.Region }

const trials = 24

func (p prober) regroups() bool {
	rng := rand.New(rand.NewPCG(1, 1))
	constants := p.constants()
	for trial := range trials * min(1+len(constants), 4) {
		spread := int64(2 + trial%trials/3) // narrow at first, for ties
		a, b, c := p.draw(rng, spread, constants), p.draw(rng, spread, constants), p.draw(rng, spread, constants)
		ab, bc := p.combine(a, b), p.combine(b, c)
		if ab == nil || bc == nil || !p.close(p.combine(ab, c), p.combine(a, bc)) {
			return false
		}
	}
	return true
}

func (p prober) typeOf(i int) *dialect.TensorType { return p.body.Arg(i).Tensor() }

// constants returns the body's finite constants, where its thresholds are likely to lie.
func (p prober) constants() (numbers []dialect.Number) {
	for op := range p.body.Ops() {
		for _, v := range op.Results() {
			bits, ok := element.Splat(v)
			if elem := dialect.ElemOf(v.Type()); ok && math.Abs(elem.Float(bits)) < math.Inf(1) {
				numbers = append(numbers, dialect.Number{Type: elem, Bits: bits})
			}
		}
	}
	return numbers
}

func (p prober) draw(rng *rand.Rand, spread int64, constants []dialect.Number) []uint64 {
	values := make([]uint64, len(p.body.Args())/2)
	for i := range values {
		values[i] = p.typeOf(i).Elem.FromInt(rng.Int64N(spread) - spread/3)
		if j := rng.IntN(2*len(constants) + 1); j < len(constants) && constants[j].Type == p.typeOf(i).Elem {
			values[i] = constants[j].Bits
		}
	}
	return values
}

// combine returns what the body makes of two sets of values, or nil if it cannot run.
func (p prober) combine(a, b []uint64) []uint64 {
	var args []dialect.Datum
	for i, bits := range slices.Concat(a, b) {
		args = append(args, dialect.Splat(p.typeOf(i), bits))
	}
	results, err := dialect.Interpreter{MaxWork: 1 << 12}.Run(context.Background(), p.body, args)
	if err != nil {
		return nil
	}
	combined := make([]uint64, len(results))
	for i, result := range results {
		combined[i] = result.(*dialect.Tensor).At(0)
	}
	return combined
}

// close reports whether two sets of values differ by rounding at most.
func (p prober) close(a, b []uint64) bool {
	if a == nil || b == nil {
		return false
	}
	for i := range a {
		t := p.typeOf(i).Elem
		x, y := t.Float(a[i]), t.Float(b[i])
		if a[i] != b[i] && !(t.IsFloat() && math.Abs(x-y) <= max(math.Abs(x), 1)/64) {
			return false
		}
	}
	return true
}
