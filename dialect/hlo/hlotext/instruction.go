package hlotext

import (
	"slices"

	"github.com/weft-compiler/weft/dialect"
)

// instruction is one instruction as it is written, with its operands resolved.
type instruction struct {
	*scope
	opcode string
	// position is that of the opcode, with the origin that the metadata gives.
	position dialect.Loc
	// declared is nil if the text leaves the shape to be inferred.
	declared *shape
	operands []value
	attrs    attributes
	// contents is at the operand of a parameter or a constant, which is no value.
	contents scanner
}

// hints are the attributes that guide XLA's passes, and that no result depends on.
var hints = []string{
	"algorithm", "backend_config", "control-predecessors", "frontend_attributes", "inferred_dimension",
	"is_composite", "origin", "original_value", "outer_dimension_partitions", "output_to_operand_aliasing",
	"parameter_replication", "result_accuracy", "sharding", "statistics",
}

// definition reads "name = instruction".
func (sc *scope) definition() namedValue {
	s := sc.text
	if s.nameLength() == 0 {
		s.expected("an instruction")
	}
	at, name := s.loc(), s.name()
	if first, taken := sc.named[name]; taken {
		check(at.Errorf("redefinition of '%s'", name).Notef(first.loc, "first defined here"))
	}
	s.expect("=")
	in := sc.instruction(sc.optionalShape())
	in.attrs = s.attributes()
	sc.named[name] = namedValue{in.build(), at}
	return sc.named[name]
}

func (sc *scope) optionalShape() *shape {
	if !sc.text.atShape() {
		return nil
	}
	declared := sc.text.shape()
	return &declared
}

// instruction reads an opcode and its operands.
func (sc *scope) instruction(declared *shape) *instruction {
	s := sc.text
	in := &instruction{scope: sc, declared: declared, position: s.loc()}
	if in.opcode = s.name(); opcodes[in.opcode] == nil {
		refuseOpcode(in.position, in.opcode)
	}
	if in.opcode != "parameter" && in.opcode != "constant" {
		s.list("(", ")", func() { in.operands = append(in.operands, sc.operand()) })
		return in
	}
	if in.contents = *s; !s.at("(") {
		s.expected("'('")
	}
	s.skipBrackets()
	return in
}

// operand reads a name, or an instruction with no attributes, after an optional shape.
func (sc *scope) operand() value {
	s, at, declared := sc.text, sc.text.loc(), sc.optionalShape()
	if s.atNameThen("(") {
		return sc.instruction(declared).build()
	}
	nameAt, name := s.loc(), s.name()
	operand, defined := sc.named[name]
	if !defined {
		failAt(nameAt, "use of undefined instruction '%s'", name)
	}
	if declared != nil && !compatible(*declared, shapeOf(operand.value)) {
		check(at.Errorf("'%s' has shape %s, not %s", name, shapeText(shapeOf(operand.value)), shapeText(*declared)).
			Notef(operand.loc, "defined here"))
	}
	return operand.value
}

// build adds the instruction's ops to its scope.
func (in *instruction) build() value {
	if s := in.attrs.take("metadata"); s != nil {
		in.position = in.position.WithOrigin(in.frames.origin(s))
	}
	in.builder.Loc = in.position
	if in.opcode != "get-tuple-element" {
		in.expand(in.position, tupleOf(in.operands...).nodes)
	}
	form := opcodes[in.opcode]
	if !form.anyKeys {
		in.checkKeys(form.keys())
	}
	result := form.build(in)
	if in.declared != nil && !compatible(*in.declared, shapeOf(result)) {
		in.failf("gives %s, but is declared to give %s", shapeText(shapeOf(result)), shapeText(*in.declared))
	}
	return result
}

func (in *instruction) checkKeys(known []string) {
	for _, a := range in.attrs {
		if a.key != "metadata" && !slices.Contains(known, a.key) && !slices.Contains(hints, a.key) {
			failAt(a.loc, "'%s' has no attribute '%s'%s", in.opcode, a.key, dialect.Suggest(a.key, known))
		}
	}
}

func (in *instruction) failf(format string, args ...any) {
	failAt(in.position, "'"+in.opcode+"' "+format, args...)
}

// require returns a scanner at the value of an attribute that must be given.
func (in *instruction) require(key string) *scanner {
	s := in.attrs.take(key)
	if s == nil {
		in.failf("requires attribute '%s'", key)
	}
	return s
}

func (in *instruction) requireShape() shape {
	if in.declared == nil {
		in.failf("requires a shape")
	}
	return *in.declared
}

func (in *instruction) requireOperands(n int) {
	if len(in.operands) != n {
		in.failf("takes %d operands, but has %d", n, len(in.operands))
	}
}

// arrays returns the operands of an instruction that takes no tuples.
func (in *instruction) arrays() []*dialect.Value {
	if i := slices.IndexFunc(in.operands, func(v value) bool { return v.isTuple }); i >= 0 {
		in.failf("takes arrays, but operand %d is a tuple", i)
	}
	return flatten(in.operands...)
}

// create makes, checks and adds an op.
func (in *instruction) create(s dialect.State) *dialect.Op {
	s.Loc = in.position
	if s.Schema.Normalize != nil {
		if err := s.Schema.Normalize(&s); err != nil {
			in.failf("%w", err)
		}
	}
	op, err := dialect.Build(s)
	check(err)
	check(dialect.VerifyOp(op))
	return in.builder.Insert(op)
}

// apply is [instruction.create] for an op of one result and no attributes. A nil
// type is inferred.
func (in *instruction) apply(schema *dialect.Schema, t *dialect.TensorType, operands ...*dialect.Value) *dialect.Value {
	s := dialect.State{Schema: schema, Operands: operands}
	if t != nil {
		s.Types = []dialect.Type{t}
	}
	return in.create(s).Result(0)
}
