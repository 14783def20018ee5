package dialect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ParseOptions adjusts what [Parse] accepts.
type ParseOptions struct {
	// AllowUnregistered accepts, in generic form, ops of dialects that the
	// registry lacks.
	AllowUnregistered bool
}

// Parser reads MLIR text. Its exported methods are for the Parse functions of
// schemas and of dialects' attributes.
type Parser struct {
	ParseOptions
	registry *Registry
	source   *Source
	text     string
	at, end  int // the start of the next token, and the end of the last
	depth    int
	leave    func()

	scope        *scope
	spareStates  []*State
	types        map[string]Type // by their text, which repeats on most lines
	typeAliases  map[string]Type
	attrAliases  map[string]Attr
	aliasSizes   map[string]int
	unregistered map[string]*Schema
	syntaxes     syntaxCache
	locations    locations
	resources    map[string][]byte // nil until a dense_resource asks
	expansion    int               // bytes that aliases have stood for
}

func newParser(registry *Registry, source *Source, options ParseOptions) *Parser {
	p := &Parser{
		ParseOptions: options, registry: registry, source: source, text: source.Text,
		scope: &scope{},
		types: map[string]Type{}, typeAliases: map[string]Type{}, attrAliases: map[string]Attr{},
		unregistered: map[string]*Schema{}, syntaxes: syntaxCache{}, aliasSizes: map[string]int{},
	}
	p.leave = func() { p.depth-- }
	p.advance(0)
	return p
}

func catchFailure(err *error) {
	switch failure := recover().(type) {
	case nil:
	case parseFailure:
		*err = failure.err
	default:
		panic(failure)
	}
}

// Parse reads and verifies MLIR text, and returns it as one builtin.module, which
// the registry must know. The error is a [*Diagnostic].
func Parse(registry *Registry, source *Source, options ParseOptions) (module *Op, err error) {
	defer catchFailure(&err)
	p := newParser(registry, source, options)
	top, schema := p.file(), p.schemaNamed("builtin.module", source.At(0))
	if module = top.first; top.count == 1 && module.Is(schema) {
		module.Detach()
	} else {
		module = NewOp(State{Schema: schema, Loc: source.At(0), Regions: []*Region{top}})
	}
	if err := Verify(module); err != nil {
		return nil, err
	}
	return module, nil
}

// Scan calls read with a parser at the given byte of source, and returns the
// offset after what it read. It lets another language embed types and attributes,
// and a dialect look inside an [Opaque].
func Scan(registry *Registry, source *Source, offset int, read func(*Parser)) (end int, err error) {
	defer catchFailure(&err)
	p := newParser(registry, source, ParseOptions{})
	p.at = offset
	p.advance(0)
	read(p)
	return p.end, nil
}

func (p *Parser) file() *Region {
	p.check(p.source.Check())
	top := NewRegion()
	for p.at < len(p.text) {
		switch {
		case p.peek() == '#' || p.peek() == '!':
			p.aliasDefinition()
		case p.At("{-#"):
			p.metadata(func(string) { p.Quoted() })
		default:
			p.op(top)
		}
	}
	p.resolveLocations()
	return top
}

// resultName is %name or %name:count before an op.
type resultName struct {
	name  string
	count int
	loc   Loc
}

func (p *Parser) op(into *Region) {
	names, named := make([]resultName, 0, 2), 0
	for more := p.peek() == '%'; more; more = p.Accept(",") {
		if p.peek() != '%' {
			p.Expected("a value's name")
		}
		result := resultName{loc: p.Loc(), name: p.sigilName(), count: 1}
		if p.Accept(":") {
			if result.count = p.Int(); result.count < 1 || result.count > MaxElements {
				p.FailAt(result.loc, "%s cannot name %d results", result.name, result.count)
			}
		}
		names, named = append(names, result), named+result.count
	}
	if named > 0 {
		p.Expect("=")
	}
	op := p.definition()
	if op == nil {
		if named > 0 {
			p.FailAt(names[0].loc, "the op has no results, but %d are named", named)
		}
		return
	}
	if named > 0 && named != len(op.results) {
		p.FailAt(names[0].loc, "'%s' has %d results, but %d are named", op.Name(), len(op.results), named)
	}
	results := op.results
	for _, result := range names {
		p.define(result.name, result.loc, results[:result.count])
		results = results[result.count:]
	}
	into.Append(op)
}

// definition reads an op from its name on. It returns nil for one that its schema drops.
func (p *Parser) definition() *Op {
	s := p.newState()
	switch {
	case p.peek() == '"':
		p.generic(s)
	case p.AtWord():
		p.custom(s)
	case p.peek() == '^':
		p.Failf("a region with several blocks is not supported: control flow must be structured")
	default:
		p.Expected("an op")
	}
	written := s.Schema
	if written.Normalize != nil {
		if err := written.Normalize(s); err != nil {
			p.FailAt(s.Loc, "'%s' op %w", cmp.Or(s.Schema, written).Name, err)
		}
	}
	s.Loc = p.trailingLocation(s.Loc)
	if s.Schema == nil {
		if len(s.Operands)+len(s.Types)+len(s.Regions) > 0 {
			p.FailAt(s.Loc, "'%s' op has no operands, results or regions", written.Name)
		}
		return nil
	}
	if s.Types == nil && len(s.Schema.Results) > 0 {
		p.verifyRegions(s.Regions) // inference may look into them
	}
	op, err := Build(*s)
	p.check(err)
	p.spareStates = append(p.spareStates, s)
	return op
}

// newState reuses a State if it can, since each escapes to a schema's functions.
func (p *Parser) newState() *State {
	if len(p.spareStates) == 0 {
		return &State{Loc: p.Loc()}
	}
	s := p.spareStates[len(p.spareStates)-1]
	p.spareStates = p.spareStates[:len(p.spareStates)-1]
	*s = State{Loc: p.Loc()}
	return s
}

func (p *Parser) verifyRegions(regions []*Region) {
	for _, r := range regions {
		for op := range r.Ops() {
			p.verifyRegions(op.regions)
			p.check(VerifyOp(op))
		}
	}
}

func (p *Parser) check(err error) {
	if err != nil {
		panic(parseFailure{err})
	}
}

func (p *Parser) schemaNamed(name string, at Loc) *Schema {
	if schema := p.registry.Lookup(name); schema != nil {
		return schema
	}
	prefix, rest, _ := strings.Cut(name, ".")
	d := p.registry.prefixes[prefix]
	if d != nil {
		if reason, known := d.Unsupported[d.Name+"."+rest]; known {
			p.FailAt(at, "'%s' is not supported: %s", name, reason)
		}
	}
	if d != nil || !p.AllowUnregistered || name == "" {
		hint := Suggest(name, p.registry.Names())
		if hint == "" && d == nil && rest != "" {
			hint = fmt.Sprintf(": there is no dialect '%s'; --allow-unregistered-dialect accepts its ops in generic form", prefix)
		}
		p.FailAt(at, "unknown op '%s'%s", name, hint)
	}
	if p.unregistered[name] == nil {
		p.unregistered[name] = &Schema{Name: name, unregistered: true}
	}
	return p.unregistered[name]
}

func (p *Parser) custom(s *State) {
	s.Schema = p.schemaNamed(p.Word(), s.Loc)
	switch {
	case s.Schema.Parse != nil:
		s.Schema.Parse(p, s)
	case s.Schema.Syntax != "":
		p.Syntax(s.Schema.Syntax, s)
	default:
		p.FailAt(s.Loc, "'%s' has no custom form; write it in generic form, with its name in quotes", s.Schema.Name)
	}
}

func (p *Parser) generic(s *State) {
	s.Schema = p.schemaNamed(p.Quoted(), s.Loc)
	p.List("(", ")", func() { s.Operands = append(s.Operands, p.Operand()) })
	if p.At("[") {
		p.Failf("successor blocks are not supported: control flow must be structured")
	}
	if p.Accept("<") {
		p.AttrDict(s)
		p.Expect(">")
	}
	if p.Accept("(") { // not a List, so that regions nest as deeply as in custom forms
		for more := !p.At(")"); more; more = p.Accept(",") {
			s.Regions = append(s.Regions, p.Region(nil))
		}
		p.Expect(")")
	}
	p.AttrDict(s)
	p.Expect(":")
	p.Signature(s)
}

// Signature reads (operand types) -> result types, for an op whose operands s holds.
func (p *Parser) Signature(s *State) {
	at := p.Loc()
	inputs, results := p.signature()
	p.CheckTypes(at, s.Operands, inputs)
	s.Types = results
}

// CheckTypes ends the parse unless values have the types that the text, at the
// given position, says they have.
func (p *Parser) CheckTypes(at Loc, values []*Value, types []Type) {
	if len(values) != len(types) {
		p.FailAt(at, "%d types are given for %d operands", len(types), len(values))
	}
	for i, v := range values {
		if v.typ != types[i] {
			p.check(at.Errorf("operand %d has type %s, not %s", i, v.typ, types[i]).Notef(v.Loc(), "defined here"))
		}
	}
}

// Operand reads a use of a value: %x or %x#1.
func (p *Parser) Operand() *Value {
	if p.peek() != '%' {
		p.Expected("a value")
	}
	at, name, number := p.Loc(), p.sigilName(), 0
	if p.peek() == '#' && p.at == p.end {
		p.advance(1)
		number = p.Int()
	}
	for s := p.scope; s != nil; s = s.outer {
		if values := s.lookup(name); values != nil {
			if number < 0 || number >= len(values) {
				p.FailAt(at, "%s has %d results, so there is no #%d", name, len(values), number)
			}
			return values[number]
		}
	}
	p.FailAt(at, "use of undefined value %s", name)
	return nil
}

// Operands reads any number of values with commas between them. It leaves a comma
// that something else follows.
func (p *Parser) Operands() []*Value {
	if p.peek() != '%' {
		return nil
	}
	values := append(make([]*Value, 0, 2), p.Operand())
	for {
		at, end := p.at, p.end
		if !p.Accept(",") || p.peek() != '%' {
			p.at, p.end = at, end
			return values
		}
		values = append(values, p.Operand())
	}
}

func (p *Parser) define(name string, at Loc, values []*Value) {
	if p.scope.lookup(name) != nil {
		p.FailAt(at, "redefinition of value %s", name)
	}
	p.scope.define(name, values)
}

// Argument is a region's argument that is named ahead of the region.
type Argument struct {
	Name string
	Type Type
	Loc  Loc
}

// ArgumentName reads %name. The caller fills in the type.
func (p *Parser) ArgumentName() Argument {
	if p.peek() != '%' {
		p.Expected("an argument's name")
	}
	return Argument{Loc: p.Loc(), Name: p.sigilName()}
}

// Carried reads (%name = %initial, …). It adds the initial values to the operands, and
// returns arguments of their types.
func (p *Parser) Carried(s *State) (args []Argument) {
	p.List("(", ")", func() {
		arg := p.ArgumentName()
		p.Expect("=")
		initial := p.Operand()
		arg.Type = initial.Type()
		args, s.Operands = append(args, arg), append(s.Operands, initial)
	})
	return args
}

// Argument reads %name: type, and the attributes and location that may follow.
func (p *Parser) Argument() (Argument, Dict) {
	arg := p.ArgumentName()
	p.Expect(":")
	arg.Type = p.Type()
	var attrs Dict
	if p.At("{") {
		attrs = p.Dict()
	}
	if p.At("loc") {
		p.location()
	}
	return arg, attrs
}

// Region reads a region in braces. Its arguments are args, or if there are none,
// those of its block label.
func (p *Parser) Region(args []Argument) *Region {
	defer p.Nest()()
	open := p.Loc()
	p.Expect("{")
	if p.peek() == '^' && len(args) == 0 {
		p.sigilName()
		if p.At("(") {
			p.List("(", ")", func() {
				arg, _ := p.Argument()
				args = append(args, arg)
			})
		}
		p.Expect(":")
	}
	p.scope = &scope{outer: p.scope}
	r := NewRegion()
	for _, arg := range args {
		p.define(arg.Name, arg.Loc, []*Value{r.AddArg(arg.Type)})
	}
	for !p.Accept("}") {
		if p.at == len(p.text) {
			p.check(p.source.At(p.end).Errorf("expected '}', found the end of the file").Notef(open, "to close this region"))
		}
		p.op(r)
	}
	p.scope = p.scope.outer
	return r
}

// AttrDict reads a dictionary, if one is next, into s.
func (p *Parser) AttrDict(s *State) {
	if !p.At("{") || p.At("{-#") {
		return
	}
	at := p.Loc()
	s.Attrs = p.sorted(at, slices.Concat(s.Attrs, p.Dict()))
}

func (p *Parser) sorted(at Loc, d Dict) Dict {
	slices.SortStableFunc(d, func(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	for i := 1; i < len(d); i++ {
		if d[i].Name == d[i-1].Name {
			p.FailAt(at, "attribute %s is given twice", strconv.Quote(d[i].Name))
		}
	}
	return d
}
