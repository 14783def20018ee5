package hlotext

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/hlo"
)

// form says how one opcode is written. It serves both reading and writing.
type form struct {
	opcode string
	// schema is the op that the opcode is read as, and that is written as it.
	schema *dialect.Schema
	fields []field
	// computations are the keys of the attributes that become regions, in order.
	computations []string
	// adjust changes the op, where XLA accepts more, or means something else.
	adjust func(*instruction, *dialect.State)
	// read replaces all the above when the instruction is read. It may take the
	// attributes in computations and others.
	read   func(*instruction) value
	others []string
	// anyKeys is set where the attributes that are allowed depend on one of them.
	anyKeys bool
}

func (f *form) keys() []string {
	keys := slices.Concat(f.computations, f.others)
	for _, field := range f.fields {
		keys = append(keys, field.key)
	}
	return keys
}

// plainOpcodes have no attributes, and the name of an op but for the dashes.
const plainOpcodes = `abs acos acosh add and asin asinh atan atan2 atanh bitcast bitcast-convert cbrt ceil clamp
	convert cosh cosine count-leading-zeros divide erf exponential exponential-minus-one floor imag is-finite log
	log-plus-one logistic maximum minimum mulhi multiply negate not or popcnt power real remainder reshape
	round-nearest-afz round-nearest-even rsqrt select shift-left shift-right-arithmetic shift-right-logical sign sine
	sinh sqrt subtract tan tanh xor`

var toApply = []string{"to_apply"}

func forms() []form {
	return []form{
		{opcode: "parameter", read: readParameter},
		{opcode: "constant", read: readConstant},
		{opcode: "tuple", schema: hlo.TupleOp, read: readTuple},
		{opcode: "get-tuple-element", schema: hlo.GetTupleElementOp, fields: []field{same(integer, "index")}, read: readElement},
		{opcode: "tuple-select", read: readTupleSelect},
		{opcode: "copy", schema: hlo.CopyOp, read: readCopy},
		{opcode: "opt-barrier", read: readBarrier},
		{opcode: "custom-call", read: readCustomCall, anyKeys: true},
		{opcode: "call", computations: toApply, read: readCall},
		{opcode: "fusion", schema: hlo.FusionOp, fields: []field{fusionKind}, computations: []string{"calls"}, read: readFusion},
		{opcode: "while", computations: []string{"condition", "body"}, read: readWhile},
		{opcode: "conditional", others: []string{"true_computation", "false_computation", "branch_computations"}, read: readConditional},
		{opcode: "topk", schema: hlo.TopKOp, fields: []field{same(integer, "k")}, others: []string{"largest", "is_stable"}, read: readTopK},
		{opcode: "get-dimension-size", schema: opNamed("get_dimension_size"), fields: []field{soleDimension}},
		{opcode: "compare", schema: hlo.CompareOp, fields: []field{direction, comparisonType, comparisonOrder}},
		{opcode: "reduce-precision", schema: hlo.ReducePrecisionOp, fields: []field{
			same(integer, "exponent_bits"), same(integer, "mantissa_bits"),
		}},
		{opcode: "iota", schema: hlo.IotaOp, fields: []field{same(integer, "iota_dimension")}},
		{opcode: "broadcast", schema: hlo.BroadcastInDimOp, fields: []field{list("dimensions", "broadcast_dimensions")}},
		{opcode: "transpose", schema: hlo.TransposeOp, fields: []field{list("dimensions", "permutation")}},
		{opcode: "reverse", schema: hlo.ReverseOp, fields: []field{required(same(list, "dimensions"))}},
		{opcode: "slice", schema: hlo.SliceOp, fields: []field{sliceRanges}},
		{opcode: "pad", schema: hlo.PadOp, fields: []field{padding}},
		{opcode: "concatenate", schema: hlo.ConcatenateOp, fields: []field{soleDimension}},
		{opcode: "dynamic-slice", schema: hlo.DynamicSliceOp, fields: []field{list("dynamic_slice_sizes", "slice_sizes")}, adjust: splitStarts(1)},
		{opcode: "dynamic-update-slice", schema: hlo.DynamicUpdateSliceOp, adjust: splitStarts(2)},
		{opcode: "gather", schema: hlo.GatherOp, fields: []field{
			same(list, "offset_dims"), same(list, "collapsed_slice_dims"), same(list, "start_index_map"),
			same(sparseList, "operand_batching_dims"), same(sparseList, "start_indices_batching_dims"),
			same(integer, "index_vector_dim"), same(list, "slice_sizes"), flag("indices_are_sorted"),
		}},
		{opcode: "scatter", schema: hlo.ScatterOp, computations: toApply, adjust: skipWholeWindows, fields: []field{
			same(list, "update_window_dims"), same(list, "inserted_window_dims"), same(list, "scatter_dims_to_operand_dims"),
			same(sparseList, "input_batching_dims"), same(sparseList, "scatter_indices_batching_dims"),
			same(integer, "index_vector_dim"), flag("indices_are_sorted"), flag("unique_indices"),
		}},
		{opcode: "reduce", schema: hlo.ReduceOp, computations: toApply, fields: []field{required(same(list, "dimensions"))}},
		{opcode: "reduce-window", schema: hlo.ReduceWindowOp, computations: toApply, fields: []field{reductionWindow.field()}},
		{opcode: "select-and-scatter", schema: hlo.SelectAndScatterOp, computations: []string{"select", "scatter"}, fields: []field{poolingWindow.field()}},
		{opcode: "map", schema: hlo.MapOp, computations: toApply, fields: []field{same(list, "dimensions")}, adjust: mapAllDimensions},
		{opcode: "sort", schema: hlo.SortOp, computations: toApply, fields: []field{soleDimension, flag("is_stable")}},
		{opcode: "dot", schema: hlo.DotGeneralOp, adjust: unifyFactors, fields: []field{
			sparseList("lhs_batch_dims", "lhs_batching_dimensions"), list("lhs_contracting_dims", "lhs_contracting_dimensions"),
			sparseList("rhs_batch_dims", "rhs_batching_dimensions"), list("rhs_contracting_dims", "rhs_contracting_dimensions"),
			operandPrecision,
		}},
		{opcode: "convolution", schema: hlo.ConvolutionOp, adjust: unifyFactors, fields: []field{
			dimensionLabels, convolutionWindow.field(), groupCount("feature_group_count"), groupCount("batch_group_count"), operandPrecision,
		}},
	}
}

// oldComparisons are the opcodes that compare replaced.
var oldComparisons = map[string]dialect.String{
	"equal-to": "EQ", "not-equal-to": "NE", "less-than": "LT", "less-than-or-equal-to": "LE",
	"greater-than": "GT", "greater-than-or-equal-to": "GE",
}

// The forms, by opcode and by op. They are filled in once, by init, because reading
// an instruction is recursive.
var (
	opcodes = map[string]*form{}
	formsOf = map[*dialect.Schema]*form{}
	ops     = dialect.NewRegistry(hlo.Dialect)
)

func init() {
	all := forms()
	for opcode := range strings.FieldsSeq(plainOpcodes) {
		all = append(all, form{opcode: opcode, schema: opNamed(opcode)})
	}
	for i, f := range all {
		opcodes[f.opcode], formsOf[f.schema] = &all[i], &all[i]
	}
	for opcode, direction := range oldComparisons {
		adjust := func(_ *instruction, s *dialect.State) { s.Set("comparison_direction", direction) }
		opcodes[opcode] = &form{opcode: opcode, schema: hlo.CompareOp, adjust: adjust}
	}
}

func opNamed(opcode string) *dialect.Schema {
	return ops.Lookup("mhlo." + strings.ReplaceAll(opcode, "-", "_"))
}

// refusedLike names, for opcodes that StableHLO lacks, an op that is refused for
// the same reason.
var refusedLike = map[string]string{
	"add-dependency": "after-all", "async": "async-start", "domain": "all-reduce",
	"ragged-all-to-all": "all-to-all", "collective-reduce": "all-reduce", "rng-get-and-update-state": "rng",
	"stochastic-convert": "rng", "scaled-dot": "uniform-dequantize",
}

var asyncPhase = regexp.MustCompile(`-(start|update|done)$`)

func refuseOpcode(at dialect.Loc, opcode string) {
	like := asyncPhase.ReplaceAllString(opcode, "")
	if other, ok := refusedLike[like]; ok {
		like = other
	} else if like != opcode && opcodes[like] != nil {
		like = "async-start"
	}
	if reason, ok := hlo.Dialect.Unsupported["hlo."+strings.ReplaceAll(like, "-", "_")]; ok {
		failAt(at, "'%s' is not supported: %s", opcode, reason)
	}
	failAt(at, "unknown opcode '%.80s'%s", opcode, dialect.Suggest(opcode, slices.Sorted(maps.Keys(opcodes))))
}

func (f *form) build(in *instruction) value {
	if f.read != nil {
		return f.read(in)
	}
	s := dialect.State{Schema: f.schema, Operands: in.arrays()}
	if in.declared != nil {
		s.Types = leafTypes(*in.declared)
	}
	for _, field := range f.fields {
		field.readInto(&s, in)
	}
	for _, key := range f.computations {
		s.Regions = append(s.Regions, in.region(in.computation(in.require(key))))
	}
	if f.adjust != nil {
		f.adjust(in, &s)
	}
	results := in.create(s).Results()
	if len(results) == 1 && (in.declared == nil || !in.declared.isTuple) {
		return value{leaf: results[0]}
	}
	return tupleOfValues(results...)
}

func tupleOfValues(values ...*dialect.Value) value {
	elems := make([]value, len(values))
	for i, v := range values {
		elems[i].leaf = v
	}
	return tupleOf(elems...)
}
