package syntax

import (
	"slices"
	"strings"

	"github.com/weft-compiler/weft/dialect"
)

type parser struct {
	scanner
	depth int
	// inIndex is set directly between an index's brackets, where a colon makes a slice.
	inIndex bool
}

// Parse reads a rule file. Its error is a [*dialect.Diagnostic].
func Parse(source *dialect.Source) (file *File, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			file, err = nil, r.Diagnostic
		default:
			panic(r)
		}
	}()
	p := &parser{scanner: scanner{source: source}}
	p.resume(0)
	file = &File{Operators: map[string]Node{}}
	for p.token.kind != endOfFile {
		p.declaration(file)
		p.endStatement()
	}
	return file, nil
}

// from returns the span from an offset to the end of the last token read.
func (p *parser) from(start int) Span { return Span{p.source, start, p.lastEnd} }

func (p *parser) at(text string) bool { return p.token.text == text }

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected("'"+text+"'", text)
	}
}

// expected fails at the current token, and suggests whichever keyword it resembles.
func (p *parser) expected(what string, keywords ...string) {
	hint := ""
	if p.token.kind == word && len(keywords) > 0 && isLetter(keywords[0][0]) {
		hint = dialect.Suggest(p.token.text, keywords)
	}
	p.failAt(p.token.start, "expected %s, found %s%s", what, p.token, hint)
}

func (p *parser) expectedOneOf(keywords ...string) {
	last := len(keywords) - 1
	p.expected("'"+strings.Join(keywords[:last], "', '")+"' or '"+keywords[last]+"'", keywords...)
}

// deeper counts a level of the tree. The caller restores p.depth.
func (p *parser) deeper() {
	if p.depth++; p.depth > dialect.MaxNesting {
		p.failAt(p.token.start, "nests deeper than the limit of %d", dialect.MaxNesting)
	}
}

func (p *parser) endStatement() {
	if !p.accept(";") && !p.token.startsLine && !p.at("}") && p.token.kind != endOfFile {
		p.expected("the end of the line")
	}
}

// separated reads items with commas between them, and then the closing bracket.
func (p *parser) separated(closing string, item func()) {
	outer := p.inIndex
	p.inIndex = false
	for !p.at(closing) {
		if item(); !p.accept(",") && !p.at(closing) {
			p.expected("',' or '" + closing + "'")
		}
	}
	p.next()
	p.inIndex = outer
}

var reserved = []string{"if", "then", "else", "for", "in", "is", "let", "with"}

func (p *parser) name() *Name {
	if slices.Contains(reserved, p.token.text) {
		p.expected("a name")
	}
	return p.anyWord()
}

func (p *parser) anyWord() *Name {
	if p.token.kind != word {
		p.expected("a name")
	}
	t := p.next()
	return &Name{p.from(t.start), t.text}
}

func (p *parser) declaration(file *File) {
	first, doc := p.token, p.doc()
	switch {
	case p.accept("rule"):
		rule := p.rule(first.start, doc)
		if rule.Set == nil && len(file.Sets) > 0 {
			rule.Set = file.Sets[len(file.Sets)-1]
		}
		file.Rules = append(file.Rules, rule)
	case p.accept("fn"), p.accept("constraint"), p.accept("const"):
		file.Functions = append(file.Functions, p.function(FunctionKind(first.text)))
	case p.accept("set"):
		file.Sets = append(file.Sets, p.name())
	case p.accept("option"):
		name := p.name()
		p.expect("=")
		file.Options = append(file.Options, &Option{name, doc, p.unary()})
	case p.accept("operator"):
		if p.token.kind != punctuation || !strings.Contains("+-*/%", p.token.text) {
			p.expectedOneOf("+", "-", "*", "/", "%")
		}
		operator := p.next().text
		p.expect("=")
		file.Operators[operator] = p.unary()
	default:
		p.expectedOneOf("rule", "constraint", "fn", "const", "option", "set", "operator")
	}
}

func (p *parser) function(kind FunctionKind) *Function {
	f := &Function{Kind: kind, Name: p.name()}
	if kind != Const {
		f.Params = p.parameters()
	}
	if kind == Fn && p.accept("->") {
		f.Result = p.primary()
	}
	if !p.at("{") {
		p.expect("=")
	}
	f.Body = p.expression()
	return f
}

func (p *parser) parameters() (params []Arg) {
	p.expect("(")
	p.separated(")", func() {
		param := Arg{Name: p.name()}
		if start := param.Name.start; p.accept("...") {
			param = Arg{Value: &Splat{p.from(start), param.Name}}
		} else if p.accept(":") {
			param.Value = p.expression()
		}
		params = append(params, param)
	})
	return params
}

func (p *parser) rule(start int, doc string) *Rule {
	r := &Rule{Name: p.name(), Doc: doc}
	for !p.accept("{") {
		switch {
		case p.accept("in"):
			r.Set = p.name()
		case p.accept("off"):
			r.Off = true
		case p.accept("inexact"):
			r.Inexact = true
		default:
			p.expectedOneOf("in", "off", "inexact", "{")
		}
	}
	p.expect("match")
	r.Match = p.binding()
	for p.accept(";"); p.clause(r); {
		p.accept(";")
	}
	if p.accept("rewrite") {
		r.Replacement = p.block().Stmts
	} else {
		for p.at("replace") || p.at("erase") || p.at("update") {
			r.Replacement = append(r.Replacement, p.statement())
			p.accept(";")
		}
		if r.Replacement == nil {
			p.expectedOneOf("where", "for", "let", "gain", "replace", "erase", "update", "rewrite")
		}
	}
	p.expect("}")
	r.Span = p.from(start)
	return r
}

// maxClauses bounds the clauses of a rule, each of which runs inside the one before.
const maxClauses = 1000

func (p *parser) clause(r *Rule) bool {
	start := p.token.start
	switch {
	case len(r.Clauses) > maxClauses:
		p.failAt(start, "the rule has over %d clauses", maxClauses)
	case p.accept("where"):
		for more := true; more; more = p.accept(",") {
			r.Clauses = append(r.Clauses, p.condition(p.expression))
		}
	case p.at("for"):
		r.Clauses = append(r.Clauses, p.forClause())
	case p.at("let"):
		r.Clauses = append(r.Clauses, p.let())
	case p.accept("gain"):
		x := p.expression()
		r.Clauses = append(r.Clauses, &Gain{p.from(start), x})
	default:
		return false
	}
	return true
}

func (p *parser) condition(read func() Node) *Where {
	start := p.token.start
	cond := read()
	return &Where{p.from(start), cond}
}

func (p *parser) forClause() *For {
	start := p.next().start
	f := &For{}
	if p.peek() == "," {
		f.Index = p.name()
		p.next()
	}
	f.Pattern = p.bindingOf(p.unary)
	p.expect("in")
	f.List = p.binary(orLevel)
	f.Span = p.from(start)
	return f
}

func (p *parser) let() *Let {
	start := p.next().start
	l := &Let{Pattern: p.unary()}
	if p.accept(":") {
		l.Type = p.primary()
	}
	p.expect("=")
	l.X = p.expression()
	l.Span = p.from(start)
	return l
}

func (p *parser) block() *Block {
	start, outer, depth := p.token.start, p.inIndex, p.depth
	p.inIndex = false
	p.deeper()
	p.expect("{")
	var stmts []Node
	for !p.at("}") {
		stmts = append(stmts, p.statement())
		p.endStatement()
	}
	p.next()
	p.inIndex, p.depth = outer, depth
	return &Block{p.from(start), stmts}
}

func (p *parser) statement() Node {
	start, keyword := p.token.start, p.token.text
	if after := p.peek(); after == "=" || after == "." || after == "}" {
		keyword = "" // a variable of that name
	}
	switch keyword {
	case "let":
		return p.let()
	case "for":
		f := p.forClause()
		f.Body = p.block()
		return f
	case "replace":
		p.next()
		old := p.expression()
		p.expect("with")
		replacement := p.expression()
		return &Replace{p.from(start), old, replacement}
	case "erase":
		p.next()
		x := p.expression()
		return &Erase{p.from(start), x}
	case "update":
		p.next()
		call, ok := p.unary().(*Call)
		if !ok {
			p.failAt(start, "expected 'update OP(name: value)'")
		}
		return &Update{p.from(start), call}
	case "before", "after":
		p.next()
		op := p.expression()
		return &Place{p.from(start), keyword == "after", op, p.block()}
	}
	return p.binding()
}
