package hlo

import (
	"fmt"
	"slices"

	"github.com/weft-compiler/weft/dialect"
)

// spellings returns the ops that are only read: each is a special case of another,
// which its Normalize turns it into, so nothing after the parser meets them.
func spellings() map[string]*dialect.Schema {
	operand := slots{one("operand", anyTensor)}
	byName := shardingHints()
	for _, s := range []dialect.Schema{
		{
			Name: "dot", Operands: slots{one("lhs", anyTensor), one("rhs", anyTensor)}, Normalize: dotAsGeneral,
			Parse: func(p *dialect.Parser, s *dialect.State) {
				p.Syntax("$lhs , $rhs", s)
				parseDotOptions(p, s)
			},
		},
		{
			Name: "broadcast", Operands: operand, Attrs: attrs{intsAttr("broadcast_sizes")}, Normalize: broadcastInDim,
			Syntax: "$operand , sizes = $broadcast_sizes attr-dict : functional-type",
		},
		{
			Name: "get_dimension_size", Operands: operand, Attrs: attrs{intAttr("dimension")}, Normalize: dimensionSize,
			Syntax: "$operand , dim = $dimension attr-dict : functional-type",
		},
		{Name: "constant_like", Operands: operand, Attrs: attrs{{Name: "value", Kind: dialect.NumberAttr}}, Normalize: constantLike},
		{Name: "real", Operands: slots{one("operand", floatTensor)}, Parse: parseElementwise, Normalize: realPart},
		{Name: "imag", Operands: slots{one("operand", floatTensor)}, Parse: parseElementwise, Normalize: imaginaryPart},
	} {
		name, become := s.Name, s.Normalize
		s.Normalize = func(state *dialect.State) error { return respell(state, become) }
		schema := define(s)
		for _, prefix := range []string{"stablehlo.", "mhlo.", "chlo."} {
			byName[prefix+name] = schema
		}
	}
	return byName
}

// respell checks an op against the schema that it was read with, and then lets
// become change it into another.
func respell(s *dialect.State, become func(*dialect.State) error) error {
	asRead := dialect.NewOp(*s)
	defer asRead.Erase()
	if err := dialect.VerifyOp(asRead); err != nil {
		return err
	}
	return become(s)
}

func dotAsGeneral(s *dialect.State) error {
	lhs, rhs := s.Operands[0].Tensor(), s.Operands[1].Tensor()
	if min(lhs.Rank(), rhs.Rank()) < 1 || max(lhs.Rank(), rhs.Rank()) > 2 {
		return fmt.Errorf("multiplies vectors and matrices, not %s and %s", lhs, rhs)
	}
	s.Schema = DotGeneralOp
	s.Set("lhs_contracting_dimensions", dialect.Ints{lhs.Rank() - 1})
	s.Set("rhs_contracting_dimensions", dialect.Ints{0})
	plainPrecision(s)
	return nil
}

func broadcastInDim(s *dialect.State) error {
	operand, sizes := s.Operands[0].Tensor(), s.Attrs.Get("broadcast_sizes").(dialect.Ints)
	dims := slices.Concat([]int(sizes), operand.Dims)
	want, err := shaped(operand.Elem, dims)
	if err != nil {
		return err
	}
	s.Schema = BroadcastInDimOp
	s.Set("broadcast_sizes", nil)
	s.Set("broadcast_dimensions", dialect.Ints(otherDims(len(dims))[len(sizes):]))
	return sameTypes("the result", s.Types, want)
}

// becomeSplat turns an op into a constant of type t, which it must be declared to give.
func becomeSplat(s *dialect.State, t *dialect.TensorType, bits uint64) error {
	s.Schema, s.Operands = ConstantOp, nil
	s.Set("value", dialect.Splat(t, bits))
	return sameTypes("the result", s.Types, []dialect.Type{t})
}

func dimensionSize(s *dialect.State) error {
	t, d := s.Operands[0].Tensor(), s.Attrs.Get("dimension").(dialect.Number).Int()
	if err := isDim("dimension", d, t.Rank()); err != nil {
		return err
	}
	bits := dialect.I32.FromInt(int64(t.Dims[d]))
	if dialect.I32.Int(bits) != int64(t.Dims[d]) {
		return fmt.Errorf("the size %d does not fit in i32", t.Dims[d])
	}
	s.Set("dimension", nil)
	return becomeSplat(s, dialect.TensorOf(dialect.I32), bits)
}

func constantLike(s *dialect.State) error {
	value := s.Attrs.Get("value").(dialect.Number)
	return becomeSplat(s, s.Operands[0].Tensor().WithElem(value.Type), value.Bits)
}

func realPart(s *dialect.State) error {
	s.Schema = CopyOp
	return nil
}

func imaginaryPart(s *dialect.State) error { return becomeSplat(s, s.Operands[0].Tensor(), 0) }
