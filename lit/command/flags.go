package command

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/weft-compiler/weft/dialect/spelling"
)

// ParseFlags sets flags from args, in the order written, and returns the other arguments.
// A flag takes one dash or two, and stands before or after the operands; its value follows "=" or,
// unless it is a boolean, is the next argument, if that is not a flag with two dashes. "-" is an
// operand, as is all that follows "--".
// A one-letter flag may be joined to its value, as in -j4 and -DNAME=TEXT, unless both start in
// lower case and so look like a misspelt long flag. The error is [flag.ErrHelp] if help was asked for.
func ParseFlags(flags *flag.FlagSet, args []string) (operands []string, err error) {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			return append(operands, args...), nil
		}
		if arg == "-" || !strings.HasPrefix(arg, "-") {
			operands = append(operands, arg)
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
		defined := flags.Lookup(name)
		if short := flags.Lookup(arg[1:2]); defined == nil && short != nil && !isBool(short) && isJoined(arg) {
			defined, name, value, hasValue = short, short.Name, arg[2:], true
		}
		switch {
		case defined == nil && (name == "help" || name == "h"):
			return nil, flag.ErrHelp
		case defined == nil:
			return nil, unknownFlag(flags, name)
		case hasValue:
		case isBool(defined):
			value = "true"
		case len(args) == 0 || isLongFlag(flags, args[0]):
			return nil, fmt.Errorf("flag %s needs a value", spell(name))
		default:
			value, args = args[0], args[1:]
		}
		if err := flags.Set(name, value); err != nil {
			return nil, fmt.Errorf("invalid value %q for %s: %w", value, spell(name), err)
		}
	}
	return operands, nil
}

func isLongFlag(flags *flag.FlagSet, arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	name, isLong := strings.CutPrefix(name, "--")
	return isLong && flags.Lookup(name) != nil
}

// Parse applies [ParseFlags] to the invocation's arguments. If ok is false the command should return
// status at once: either usage and the flags were printed for --help, or a mistake was reported.
func (inv *Invocation) Parse(flags *flag.FlagSet, usage string) (operands []string, status int, ok bool) {
	operands, err := ParseFlags(flags, inv.Args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintf(inv.Stdout, "%s\n\nFlags:\n", strings.TrimSpace(usage))
		PrintFlags(inv.Stdout, flags)
		return nil, ExitSuccess, false
	case err != nil:
		return nil, inv.Usagef("%v", err), false
	}
	return operands, ExitSuccess, true
}

// PrintFlags describes each flag, in order of name. As in package flag, a `quoted` word in a flag's
// usage text names its value.
func PrintFlags(w io.Writer, flags *flag.FlagSet) {
	flags.VisitAll(func(f *flag.Flag) {
		valueName, usage := flag.UnquoteUsage(f)
		spelling := spell(f.Name)
		switch {
		case isBool(f):
		case len(f.Name) == 1:
			spelling += " " + valueName
		default:
			spelling += "=" + valueName
		}
		switch f.DefValue {
		case "", "0", "0s", "false":
		default:
			usage += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(w, "  %s\n      %s\n", spelling, strings.ReplaceAll(usage, "\n", "\n      "))
	})
}

func spell(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

func isBool(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

func isJoined(arg string) bool {
	return len(arg) > 2 && !(unicode.IsLower(rune(arg[1])) && unicode.IsLower(rune(arg[2])))
}

func unknownFlag(flags *flag.FlagSet, name string) error {
	var known []string
	flags.VisitAll(func(f *flag.Flag) { known = append(known, f.Name) })
	if meant := spelling.Nearest(name, known); meant != "" && len(name) > 1 {
		return fmt.Errorf("unknown flag %s; did you mean '%s'?", spell(name), spell(meant))
	}
	return fmt.Errorf("unknown flag %s", spell(name))
}
