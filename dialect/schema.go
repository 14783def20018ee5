package dialect

import (
	"fmt"
	"slices"
	"strings"
)

// Schema declares an op. The verifier, the parser, the printer, the rule
// language, the generated builders and the reference pages all work from it.
// A schema must not change once it is in use.
type Schema struct {
	// Name is the dialect and the op: "hlo.add".
	Name string
	// Doc is one line that says what the op does.
	Doc      string
	Operands []Slot
	Results  []Slot
	Attrs    []AttrSpec
	Regions  []Slot
	Traits   []Trait

	// Segments returns the number of operands in each slot. Without it, the
	// variadic slots share equally what the others leave.
	Segments func(op *Op) []int
	// Infer computes the result types from the operands, attributes and regions,
	// or says what is wrong with them. It must not read op's results. The verifier
	// requires the declared results to agree with it, layouts aside.
	Infer func(op *Op) ([]Type, error)
	// Verify checks what the slots and Infer do not. Both are called only on an
	// op that suits its slots and attribute kinds, and whose regions are valid.
	Verify func(op *Op) error

	// Syntax is the custom form, after the op's name, as words between spaces:
	//
	//	$name            an operand slot, an attribute or a region
	//	attr-dict        the attributes that are not written elsewhere
	//	type             one type if operands and results all share it, else a signature
	//	functional-type  a signature
	//	result-type      the result types
	//	<? … ?>          written only if the first $name in it is present and not its default
	//
	// Any other word stands for itself. With no type word, types are inferred.
	// With no Syntax and no Parse, the op has only the generic form.
	Syntax string
	// Parse and Print are a custom form that Syntax cannot describe.
	Parse func(p *Parser, s *State)
	Print func(p *Printer, op *Op)
	// Normalize rewrites other spellings of the op's attributes into the declared
	// ones. The parser calls it, on either form, before it makes the op. By
	// setting s.Schema to nil it drops an op that has no operands, results or regions.
	Normalize func(s *State) error

	// Eval computes the results. It must not change its arguments.
	Eval func(f *Frame, op *Op, args []Datum) ([]Datum, error)

	unregistered bool
}

// Has reports whether the op has a trait.
func (s *Schema) Has(trait Trait) bool { return slices.Contains(s.Traits, trait) }

// Registered reports whether a dialect declares the op. The parser makes up a
// schema for one that none does.
func (s *Schema) Registered() bool { return !s.unregistered }

// Attr returns the declaration of an attribute, or nil.
func (s *Schema) Attr(name string) *AttrSpec {
	for i := range s.Attrs {
		if s.Attrs[i].Name == name {
			return &s.Attrs[i]
		}
	}
	return nil
}

// Trait is a property that ops share, and that a pattern can root at. A dialect
// may define its own.
type Trait string

// The traits that the toolkit itself acts on.
const (
	// Pure ops have no effects beyond those of the ops in their regions.
	Pure Trait = "Pure"
	// Sealed ops keep the effects of their regions from being seen outside.
	Sealed Trait = "Sealed"
	// ReadOnly ops read memory and have no other effect: an unused one can go.
	ReadOnly Trait = "ReadOnly"
	// Commutative ops give the same result with their two operands swapped.
	Commutative Trait = "Commutative"
	// Constant ops yield their "value" attribute.
	Constant Trait = "Constant"
	// Terminator ops end a region, and their operands are its results.
	Terminator Trait = "Terminator"
	// NoTerminator ops have regions that do not end in a terminator.
	NoTerminator Trait = "NoTerminator"
	// Isolated ops have regions that use no value from outside.
	Isolated Trait = "Isolated"
	// SymbolTable ops hold ops with distinct "sym_name" attributes.
	SymbolTable Trait = "SymbolTable"
)

// Slot names an operand, a result or a region, or a run of them.
type Slot struct {
	Name     string
	Variadic bool
	// Type restricts an operand or a result. The zero value allows any type.
	Type TypeConstraint
}

// TypeConstraint is a set of types, with the words that describe it.
type TypeConstraint struct {
	Doc    string
	Allows func(Type) bool
}

// TypeIs returns the constraint that allows the types of Go type T.
func TypeIs[T Type](doc string) TypeConstraint {
	return TypeConstraint{doc, func(t Type) bool { _, ok := t.(T); return ok }}
}

// AttrKind says which attributes an [AttrSpec] accepts.
type AttrKind string

// The kinds of attribute, each named for what it holds.
const (
	AnyAttr    AttrKind = ""
	IntAttr    AttrKind = "integer"
	NumberAttr AttrKind = "number"
	BoolAttr   AttrKind = "boolean"
	StringAttr AttrKind = "string"
	// EnumAttr is a [String] among the spec's Cases, bare in a custom form.
	EnumAttr   AttrKind = "keyword"
	SymbolAttr AttrKind = "symbol"
	IntsAttr   AttrKind = "list of integers"
	ArrayAttr  AttrKind = "array"
	TensorAttr AttrKind = "dense tensor"
	TypeAttr   AttrKind = "type"
)

// AttrSpec declares an attribute. An op may carry undeclared ones too.
type AttrSpec struct {
	Name  string
	Kind  AttrKind
	Cases []string
	// Default is filled in when an op is made without the attribute.
	Default Attr
	// Optional attributes may be absent.
	Optional bool
}

// Check returns an error if the attribute may not have the value a.
func (spec *AttrSpec) Check(a Attr) error {
	fits := false
	switch a := a.(type) {
	case nil:
		if spec.Optional {
			return nil
		}
		return fmt.Errorf("requires attribute '%s'", spec.Name)
	case Number:
		fits = spec.Kind == NumberAttr || spec.Kind == IntAttr && a.Type.IsInteger()
	case Bool:
		fits = spec.Kind == BoolAttr
	case String:
		if spec.Kind == EnumAttr && !slices.Contains(spec.Cases, string(a)) {
			return fmt.Errorf("attribute '%s' must be one of %s, not %s", spec.Name, strings.Join(spec.Cases, ", "), a)
		}
		fits = spec.Kind == StringAttr || spec.Kind == EnumAttr
	case Symbol:
		fits = spec.Kind == SymbolAttr
	case Ints:
		fits = spec.Kind == IntsAttr
	case Array:
		fits = spec.Kind == ArrayAttr
	case *Tensor:
		fits = spec.Kind == TensorAttr
	case Type:
		fits = spec.Kind == TypeAttr
	}
	if !fits && spec.Kind != AnyAttr {
		return fmt.Errorf("attribute '%s' must be of kind '%s', not %s", spec.Name, spec.Kind, a)
	}
	return nil
}

// GroupSizes returns how many operands fill each of the schema's slots, and
// whether the operands fit the slots at all.
func (op *Op) GroupSizes() (sizes []int, ok bool) {
	if op.schema.Segments == nil {
		return shareOut(op.schema.Operands, len(op.operands))
	}
	sizes, total := op.schema.Segments(op), 0
	for _, size := range sizes {
		if size < 0 {
			return nil, false
		}
		total += size
	}
	if total != len(op.operands) {
		return nil, false
	}
	return sizes, true
}

// variadicShare returns how many of n items each variadic slot takes.
func variadicShare(slots []Slot, n int) (share int, ok bool) {
	variadic := 0
	for i := range slots {
		if slots[i].Variadic {
			variadic++
		}
	}
	left := n - (len(slots) - variadic)
	if variadic == 0 {
		return 0, left == 0
	}
	return left / variadic, left >= 0 && left%variadic == 0
}

func shareOut(slots []Slot, n int) (sizes []int, ok bool) {
	share, ok := variadicShare(slots, n)
	if !ok {
		return nil, false
	}
	sizes = make([]int, len(slots))
	for i := range slots {
		sizes[i] = 1
		if slots[i].Variadic {
			sizes[i] = share
		}
	}
	return sizes, true
}
