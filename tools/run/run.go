// Package run is weft-run: it compiles a program, runs it on a device, and checks, saves and
// profiles the results. A dialect of one's own gets the same command from [Command].
//
// Results and profiles go to standard output, and all else to standard error. Files are written
// only if every function ran and every check held.
package run

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/tensorfile"
	"github.com/weft-compiler/weft/lit/command"
	"github.com/weft-compiler/weft/nvptx"
	"github.com/weft-compiler/weft/nvptx/atomicfile"
	"github.com/weft-compiler/weft/nvptx/toolchain"
	"github.com/weft-compiler/weft/rewrite/pass"
	"github.com/weft-compiler/weft/tools/internal/driver"
	"github.com/weft-compiler/weft/tools/internal/progress"
)

const usage = `usage: %s [FILE] [flags]

Compiles a program in MLIR text or HLO text, and runs its function main. With
no main it runs the only public function, or else each that takes no arguments.`

// reference is the device that runs the module as given, op by op.
const reference nvptx.Kind = "reference"

var devices = []string{string(nvptx.Auto), string(nvptx.CUDA), string(nvptx.Sim), string(nvptx.Interp), string(reference)}

type settings struct {
	device, entry                          string
	inputs, output, report                 string
	randomInputs, check, sanitize, profile bool
	seed                                   uint64
}

func (s *settings) define(flags *flag.FlagSet) {
	flags.StringVar(&s.device, "device", string(nvptx.Auto), "run on this `device`: "+strings.Join(devices, ", "))
	flags.StringVar(&s.entry, "entry", "", "run this `function` rather than main")
	flags.StringVar(&s.inputs, "inputs", "", "read the arguments from this .npz or .npy `file`")
	flags.BoolVar(&s.randomInputs, "random-inputs", false, "draw the arguments: floats standard normal, integers from 0 to 15")
	flags.Uint64Var(&s.seed, "seed", 0, "the `number` that --random-inputs starts from")
	flags.StringVar(&s.output, "output", "", "write the results to this .npz or .npy `file` rather than print them")
	flags.BoolVar(&s.check, "check", false, "fail unless the results match those of the reference, up to rounding")
	flags.BoolVar(&s.sanitize, "sanitize", false, "fail on a race, a bad address, a read of unwritten memory or a divergent barrier")
	flags.StringVar(&s.report, "report", "", "write launches, bytes and kernels as JSON to this `file`")
	flags.BoolVar(&s.profile, "profile", false, "print each kernel's registers, spills, occupancy and counts")
}

func (s *settings) validate(files []string) error {
	switch {
	case len(files) > 1:
		return fmt.Errorf("expected one file, got %d: %s", len(files), strings.Join(files, " "))
	case !slices.Contains(devices, s.device):
		return fmt.Errorf("unknown device '%s': the devices are %s", s.device, strings.Join(devices, ", "))
	case s.inputs != "" && s.randomInputs:
		return errors.New("--inputs and --random-inputs exclude each other")
	case s.sanitize && nvptx.Kind(s.device) == reference:
		return errors.New("--sanitize checks kernels, and the reference runs none")
	}
	return nil
}

// A session is one invocation.
type session struct {
	settings
	inv    *command.Invocation
	driver *driver.Driver

	cache *toolchain.Cache
	// chosen is nil for the reference. A GPU cannot sanitize, so sanitizer then runs its PTX first.
	chosen, sanitizer *nvptx.Device
	progress          *progress.Line

	results []*dialect.Tensor
	total   nvptx.Report
}

// Command returns weft-run for a compiler.
func Command(compiler *pass.Compiler) command.Func {
	return func(ctx context.Context, inv *command.Invocation) int {
		s, flags := &session{inv: inv}, flag.NewFlagSet(inv.Name, flag.ContinueOnError)
		s.define(flags)
		s.driver = driver.New(compiler, inv, flags)
		files, status, ok := inv.Parse(flags, fmt.Sprintf(usage, inv.Name))
		if !ok {
			return status
		}
		if err := s.validate(files); err != nil {
			return inv.Usagef("%v", err)
		}
		if err := s.driver.Load(ctx); err != nil {
			return s.driver.Fail(nil, err)
		}
		status = s.runFile(ctx, strings.Join(files, ""))
		return cmp.Or(status, s.fail(ctx, nil, s.driver.Finish(ctx)))
	}
}

// fail reports err, if there is one, and returns the exit status.
func (s *session) fail(ctx context.Context, source *dialect.Source, err error) int {
	if err == nil {
		return command.ExitSuccess
	}
	s.progress.Clear()
	return s.driver.Fail(source, cmp.Or(ctx.Err(), err))
}

func (s *session) runFile(ctx context.Context, name string) (status int) {
	sources, err := s.driver.Sources(name)
	if err != nil {
		return s.fail(ctx, nil, err)
	}
	defer s.closeDevices()
	if err := s.openDevices(); err != nil {
		return s.fail(ctx, nil, err)
	}
	for _, source := range sources {
		if status = cmp.Or(s.runSource(ctx, source), status); ctx.Err() != nil && status != command.ExitSuccess {
			break
		}
	}
	if err := s.cache.Err(); err != nil {
		fmt.Fprintf(s.inv.Stderr, "%s: warning: %v\n", s.inv.Name, err)
	}
	if status != command.ExitSuccess {
		return status
	}
	return s.fail(ctx, nil, s.writeFiles(ctx))
}

func (s *session) openDevices() (err error) {
	kind := nvptx.Kind(s.device)
	if s.total.Device = s.device; kind == reference {
		return nil
	}
	s.cache, s.progress = toolchain.Environment(s.inv.Getenv).DefaultCache(), progress.On(s.inv.Stderr)
	options := nvptx.Options{Target: s.driver.Target, Environment: s.inv.Getenv, Cache: s.cache, Sanitize: s.sanitize && kind != nvptx.CUDA}
	options.Progress = s.progress.Show
	if s.chosen, err = nvptx.Open(kind, options); err != nil {
		return err
	}
	s.driver.Target = s.chosen.Target()
	if s.sanitize && kind == nvptx.CUDA {
		options.Target, options.Sanitize = s.chosen.Target(), true
		s.sanitizer, err = nvptx.Open(nvptx.Sim, options)
	}
	return err
}

// closeDevices ignores errors: by now the results are on the host, or a failure has been reported.
func (s *session) closeDevices() {
	for _, device := range []*nvptx.Device{s.chosen, s.sanitizer} {
		if device != nil {
			_ = device.Close()
		}
	}
}

// announceDevice says, once, what auto chose. It waits for a program that is fit to run, so that a
// mistake in the input is the only message.
func (s *session) announceDevice() {
	if s.device != string(nvptx.Auto) {
		return
	}
	s.device = string(s.chosen.Kind())
	switch s.chosen.Kind() {
	case nvptx.CUDA:
		fmt.Fprintf(s.inv.Stderr, "%s: running on cuda (%s)\n", s.inv.Name, s.chosen.Name())
	case nvptx.Sim:
		fmt.Fprintf(s.inv.Stderr, "%s: running on sim\n", s.inv.Name)
	default:
		fmt.Fprintf(s.inv.Stderr, "%s: running on interp\n%[1]s: note: %v\n", s.inv.Name, s.chosen.Skipped())
	}
}

// writeFiles keeps the results back until the report is written too.
func (s *session) writeFiles(ctx context.Context) error {
	if s.output == "" {
		return s.writeReport(ctx)
	}
	var reportErr error
	err := s.writeFile(ctx, s.output, func(w io.Writer) error {
		if err := s.writeResults(w); err != nil {
			return err
		}
		reportErr = s.writeReport(ctx)
		return reportErr
	})
	return cmp.Or(reportErr, err)
}

func (s *session) writeReport(ctx context.Context) error {
	if s.report == "" {
		return nil
	}
	if s.total.Device != string(nvptx.Sim) {
		// Only the simulator counts the instructions that a GPU would run.
		for i := range s.total.Kernels {
			s.total.Kernels[i].Measured = nil
		}
	}
	return s.writeFile(ctx, s.report, s.total.WriteJSON)
}

func (s *session) writeFile(ctx context.Context, name string, produce func(io.Writer) error) error {
	if name == "-" {
		return produce(s.inv.Stdout)
	}
	return atomicfile.Write(ctx, s.inv.Path(name), produce)
}

func (s *session) writeResults(w io.Writer) error {
	if !strings.HasSuffix(s.output, ".npy") {
		return tensorfile.WriteNPZ(w, s.results)
	}
	if len(s.results) != 1 {
		return fmt.Errorf("an .npy file holds one array, and there are %d results: name an .npz file", len(s.results))
	}
	return tensorfile.WriteNPY(w, s.results[0])
}
