package check

import (
	"fmt"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/hlo"
)

// parsePair reads "%actual, %expected, name = number, … : type", where the type may
// be given once or for each operand.
func parsePair(p *dialect.Parser, s *dialect.State) {
	p.Syntax("$actual , $expected", s)
	for p.Accept(",") {
		at, name := p.Loc(), p.Word()
		if s.Schema.Attr(name) == nil || s.Attrs.Get(name) != nil {
			p.FailAt(at, "'%s' takes no further attribute '%s'", s.Schema.Name, name)
		}
		p.Expect("=")
		s.Set(name, p.Literal(s.Schema.Attr(name).Default.(dialect.Number).Type))
	}
	p.Syntax("attr-dict :", s)
	at, types := p.Loc(), p.Types()
	if len(types) == 1 {
		types = append(types, types[0])
	}
	p.CheckTypes(at, s.Operands, types)
}

func printPair(p *dialect.Printer, op *dialect.Op) {
	p.Syntax("$actual , $expected", op)
	var written []string
	for _, spec := range op.Schema().Attrs {
		written = append(written, spec.Name)
		switch n := op.Attr(spec.Name).(dialect.Number); {
		case n == spec.Default:
		case spec.Kind == dialect.IntAttr:
			p.Printf(", %s = %d", spec.Name, n.Int())
		default:
			p.Printf(", %s = %s", spec.Name, dialect.F64.Format(dialect.Float(n.Float()).Bits))
		}
	}
	p.AttrDict(op, written...)
	p.Printf(" : %s", op.Operand(0).Type())
	if t := op.Operand(1).Type(); t != op.Operand(0).Type() {
		p.Printf(", %s", t)
	}
}

// customCall is only read: it becomes a check or a copy, or is refused.
var customCall = &dialect.Schema{
	Name: "stablehlo.custom_call",
	Parse: func(p *dialect.Parser, s *dialect.State) {
		target := string(p.Symbol())
		s.Set("call_target_name", dialect.String(target))
		if _, known := callTargets[target]; known {
			p.List("(", ")", func() { s.Operands = append(s.Operands, p.Operand()) })
			p.Syntax("attr-dict : functional-type", s)
		}
	},
	Normalize: func(s *dialect.State) error {
		name, _ := s.Attrs.Get("call_target_name").(dialect.String)
		target, known := callTargets[string(name)]
		if !known {
			return fmt.Errorf("to %s is not supported: custom calls cannot be compiled", dialect.Symbol(name))
		}
		s.Schema, s.Attrs = target.Schema, target.Attrs
		return nil
	},
}

var callTargets = map[string]dialect.State{
	"check.expect_eq":        {Schema: ExpectEqOp},
	"check.expect_almost_eq": {Schema: ExpectAlmostEqOp, Attrs: dialect.Dict{{Name: "tolerance", Value: dialect.Float(1e-3)}}},
	"check.expect_close":     {Schema: ExpectCloseOp, Attrs: dialect.Dict{{Name: "max_ulp_difference", Value: dialect.Int(3)}}},
	"Sharding":               {Schema: hlo.CopyOp},
}
