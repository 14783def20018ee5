package hlotext

import (
	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/builtin"
	"github.com/weft-compiler/weft/dialect/hlo"
)

// This file reads the instructions that take or give tuples.

func readParameter(in *instruction) value {
	s := in.contents
	s.expect("(")
	at, number := s.loc(), s.integer()
	s.expect(")")
	if _, taken := in.parameters[number]; taken {
		failAt(at, "parameter(%d) is defined twice", number)
	}
	parameter := mapTree(in.requireShape(), func(t *dialect.TensorType) *dialect.Value { return in.builder.Region().AddArg(t) })
	in.parameters[number] = parameter
	return parameter
}

func readConstant(in *instruction) value {
	s := in.contents
	s.expect("(")
	tensors := s.literal(in.requireShape())
	s.expect(")")
	return mapTree(regroup(*in.declared, tensors), func(t *dialect.Tensor) *dialect.Value { return hlo.Constant(in.builder, t) })
}

func readTuple(in *instruction) value { return tupleOf(in.operands...) }

func readElement(in *instruction) value {
	in.requireOperands(1)
	tuple, index := in.operands[0], in.require("index").integer()
	if index < 0 || index >= len(tuple.elems) {
		in.failf("cannot take element %d of %s", index, shapeText(shapeOf(tuple)))
	}
	return tuple.elems[index]
}

// resultLike returns the shape of an instruction that gives what like is, in the
// layouts that it declares.
func (in *instruction) resultLike(like shape) shape {
	if in.declared != nil && compatible(*in.declared, like) {
		return *in.declared
	}
	return like
}

// createFlattened adds an op whose results are the leaves of a shape.
func (in *instruction) createFlattened(s dialect.State, like shape) value {
	like = in.resultLike(like)
	s.Types = leafTypes(like)
	return regroup(like, in.create(s).Results())
}

// createLeafwise adds an op for each leaf of a shape.
func (in *instruction) createLeafwise(schema *dialect.Schema, like shape, operands func(leaf int) []*dialect.Value) value {
	leaf := -1
	return mapTree(in.resultLike(like), func(t *dialect.TensorType) *dialect.Value {
		leaf++
		return in.apply(schema, t, operands(leaf)...)
	})
}

func readCopy(in *instruction) value {
	in.requireOperands(1)
	leaves := flatten(in.operands...)
	return in.createLeafwise(hlo.CopyOp, shapeOf(in.operands[0]), func(i int) []*dialect.Value { return leaves[i : i+1] })
}

func readTupleSelect(in *instruction) value {
	in.requireOperands(3)
	like := shapeOf(in.operands[1])
	if in.operands[0].isTuple || !compatible(like, shapeOf(in.operands[2])) {
		in.failf("takes a predicate and two operands of one shape")
	}
	pred, onTrue, onFalse := in.operands[0].leaf, flatten(in.operands[1]), flatten(in.operands[2])
	return in.createLeafwise(hlo.SelectOp, like, func(i int) []*dialect.Value { return []*dialect.Value{pred, onTrue[i], onFalse[i]} })
}

func readBarrier(in *instruction) value {
	in.requireOperands(1)
	return in.createFlattened(dialect.State{Schema: hlo.OptimizationBarrierOp, Operands: flatten(in.operands...)}, shapeOf(in.operands[0]))
}

// readCustomCall reads the one call that is only a hint.
func readCustomCall(in *instruction) value {
	if target := in.attrs.take("custom_call_target"); target == nil || target.quoted() != "Sharding" {
		refuseOpcode(in.position, in.opcode)
	}
	return readCopy(in)
}

// arguments checks operands against c's parameters, and returns them flattened, in
// the layouts that c has for them.
func (in *instruction) arguments(c *computation, operands ...value) []*dialect.Value {
	in.checkParameters(c, shapeOf(tupleOf(operands...)))
	return relayout(in.builder, flatten(operands...), dialect.TypesOf(c.body.Args()))
}

func (in *instruction) checkParameters(c *computation, given shape) {
	if want := tupleOf(c.parameters...); !compatible(given, want) {
		check(in.position.Errorf("'%s' passes %s to a computation that takes %s", in.opcode, shapeText(given), shapeText(want)).
			Notef(c.loc, "defined here"))
	}
}

func (in *instruction) checkResult(c *computation, want shape) {
	if !compatible(c.result, want) {
		check(in.position.Errorf("'%s' needs %s from a computation that gives %s", in.opcode, shapeText(want), shapeText(c.result)).
			Notef(c.loc, "defined here"))
	}
}

func readCall(in *instruction) value {
	c := in.computation(in.require("to_apply"))
	in.expand(in.position, c.result.nodes)
	s := dialect.State{Schema: builtin.CallOp, Operands: in.arguments(c, in.operands...), Types: leafTypes(c.result)}
	s.Set("callee", dialect.Symbol(in.callee(c).Text("sym_name")))
	return regroup(c.result, in.create(s).Results())
}

func readFusion(in *instruction) value {
	c := in.computation(in.require("calls"))
	s := dialect.State{Schema: hlo.FusionOp, Operands: in.arguments(c, in.operands...), Regions: []*dialect.Region{in.region(c)}}
	fusionKind.readInto(&s, in)
	return in.createFlattened(s, c.result)
}

func readWhile(in *instruction) value {
	in.requireOperands(1)
	condition, body := in.computation(in.require("condition")), in.computation(in.require("body"))
	carried := shapeOf(in.operands[0])
	in.checkParameters(condition, tupleOf(carried))
	in.checkResult(condition, shape{leaf: dialect.TensorOf(dialect.I1)})
	in.checkResult(body, carried)
	return in.createFlattened(dialect.State{
		Schema: hlo.WhileOp, Operands: in.arguments(body, in.operands...),
		Regions: []*dialect.Region{in.region(condition), in.region(body)},
	}, carried)
}

func readConditional(in *instruction) value {
	var branches []*computation
	if s := in.attrs.take("branch_computations"); s != nil {
		s.list("{", "}", func() { branches = append(branches, in.computation(s)) })
	} else {
		branches = []*computation{in.computation(in.require("true_computation")), in.computation(in.require("false_computation"))}
	}
	if in.requireOperands(1 + len(branches)); len(branches) == 0 || in.operands[0].isTuple {
		in.failf("takes a predicate or an index, and an operand for each of its branches")
	}
	selector := in.operands[0].leaf
	s := dialect.State{Schema: hlo.CaseOp, Operands: []*dialect.Value{selector}}
	if selector.Tensor().Elem == dialect.I1 {
		s.Schema = hlo.IfOp
	}
	for i, c := range branches {
		in.willCopy(c)
		in.checkResult(c, branches[0].result)
		b := dialect.AtEnd(dialect.NewRegion(), in.position)
		hlo.Return(b, c.inline(b, in.arguments(c, in.operands[1+i]))...)
		s.Regions = append(s.Regions, b.Region())
	}
	return in.createFlattened(s, branches[0].result)
}
