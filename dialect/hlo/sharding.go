package hlo

import "github.com/weft-compiler/weft/dialect"

// shardingHints returns the ops of Shardy that JAX prints even for one device. They say where the
// parts of a tensor should lie, and change no value.
func shardingHints() map[string]*dialect.Schema {
	mesh := &dialect.Schema{
		Name: "sdy.mesh",
		Parse: func(p *dialect.Parser, s *dialect.State) {
			p.Symbol()
			p.Expect("=")
			p.Bracketed()
			p.AttrDict(s)
		},
		Normalize: func(s *dialect.State) error {
			s.Schema = nil
			return nil
		},
	}
	identity := &dialect.Schema{
		Name: "sdy.sharding_constraint", Operands: slots{one("input", anyTensor)}, Results: CopyOp.Results,
		Parse: func(p *dialect.Parser, s *dialect.State) {
			p.Syntax("$input", s)
			p.Bracketed()
			p.Syntax("attr-dict : type", s)
		},
		Normalize: func(s *dialect.State) error {
			s.Schema, s.Attrs = CopyOp, nil
			return nil
		},
	}
	return map[string]*dialect.Schema{mesh.Name: mesh, identity.Name: identity, "sdy.reshard": identity}
}
