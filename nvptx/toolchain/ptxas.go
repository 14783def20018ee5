package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var ptxasOptions = []string{"--fmad=false", "--verbose"}

// mallocTunables has glibc grow ptxas's heap 32 MiB at a time, in huge pages: page faults are
// otherwise a third of its time on a small kernel. A user's own GLIBC_TUNABLES takes its place.
const mallocTunables = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x2000000:glibc.malloc.mmap_threshold=0x2000000"

// fewModules is the most that get mallocTunables. Each kernel's memory is sparse, so huge pages
// more than double it.
const fewModules = 4

// ptxas's files have relative and fixed names, so that nothing of their folder's can reach the cubin.
const ptxName, cubinName = "kernel.ptx", "kernel.cubin"

// A Binary is a compiled module.
type Binary struct {
	PTX   string
	Cubin []byte
	// Kernels holds what ptxas reported, by entry name.
	Kernels map[string]Resources
}

// Resources is what a kernel takes of a multiprocessor.
type Resources struct {
	Registers   int // for each thread
	SpillBytes  int // of spill stores and spill loads together
	StackBytes  int // of local memory for each thread
	SharedBytes int // of static shared memory for each block
}

// Assemble runs ptxas on PTX for an architecture such as "sm_90".
func (t *Toolchain) Assemble(ctx context.Context, ptx, arch string) (*Binary, error) {
	return t.assemble(ctx, arch, 1, func() (string, error) { return ptx, nil })
}

// assemble starts ptxas and only then asks for its input, since ptxas takes about as long to start
// as libNVVM takes to make the PTX.
//
// ptxas opens its input twice: once it has started, to read it through, and at the end, to seek in
// it. So the name leads to a pipe, on which ptxas waits, until there is a file to put in its place.
// (Given "-", ptxas waits before it starts. Given a pipe both times, it reads out of bounds.)
func (t *Toolchain) assemble(ctx context.Context, arch string, modules int, source func() (string, error)) (*Binary, error) {
	folder, err := os.MkdirTemp("", "weft-ptxas-")
	if err != nil {
		return nil, fmt.Errorf("cannot run ptxas: %w", err)
	}
	defer os.RemoveAll(folder)
	if err := os.Symlink("/dev/stdin", filepath.Join(folder, ptxName)); err != nil {
		return nil, fmt.Errorf("cannot run ptxas: %w", err)
	}
	ptxas := filepath.Join(t.root, ptxasFile)
	var options, tunables []string
	if modules > 1 {
		options = []string{"--split-compile=0"} // on all cores, to the same code as on one
	}
	if modules <= fewModules {
		tunables = []string{mallocTunables}
	}
	command := exec.CommandContext(ctx, ptxas, slices.Concat([]string{"--gpu-name=" + arch, "--output-file=" + cubinName, ptxName}, ptxasOptions, options)...)
	var log strings.Builder
	command.Dir, command.Stdout, command.Stderr = folder, &log, &log
	// Any temporary file of ptxas's goes with the folder, even if ptxas is killed.
	command.Env = slices.Concat(tunables, os.Environ(), []string{"TMPDIR=."})
	pipe, err := command.StdinPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), fmt.Errorf("cannot run ptxas: %w", err))
	}
	ptx, sourceErr := source()
	if sourceErr == nil {
		sourceErr = supply(folder, pipe, ptx)
	}
	_ = pipe.Close()
	err = command.Wait()
	if cause := cmp.Or(context.Cause(ctx), sourceErr); cause != nil {
		return nil, cause
	}
	if err != nil {
		return nil, fmt.Errorf("%s failed (%w)%s", ptxas, err, strings.TrimRight("\n"+log.String(), "\n"))
	}
	cubin, err := os.ReadFile(filepath.Join(folder, cubinName))
	if err != nil || len(cubin) == 0 {
		return nil, fmt.Errorf("%s reported success but wrote no cubin", ptxas)
	}
	return &Binary{PTX: ptx, Cubin: cubin, Kernels: parseResources(log.String())}, nil
}

// supply gives ptxas its input, whether or not it has opened the pipe yet.
func supply(folder string, pipe io.Writer, ptx string) error {
	whole := filepath.Join(folder, "whole.ptx")
	err := os.WriteFile(whole, []byte(ptx), 0o600)
	if err == nil {
		err = os.Rename(whole, filepath.Join(folder, ptxName))
	}
	if err != nil {
		return fmt.Errorf("cannot run ptxas: %w", err)
	}
	// A write fails only if ptxas has ended: it read the file instead, or its status says why.
	_, _ = io.WriteString(pipe, ptx)
	return nil
}

var minBlocksPattern = regexp.MustCompile(`(?s)\.entry (\w+)\([^{]*?\.minnctapersm (\d+)`)

// build takes a kernel's minimum of resident blocks as a wish: while the kernel spills, it halves
// that minimum, which leaves each thread more registers.
func (t *Toolchain) build(ctx context.Context, modules []string, arch string) (*Binary, error) {
	source := func() (string, error) { return t.joinedPTX(ctx, modules, arch) }
	for {
		binary, err := t.assemble(ctx, arch, len(modules), source)
		if err != nil {
			return nil, err
		}
		ptx := minBlocksPattern.ReplaceAllStringFunc(binary.PTX, func(header string) string {
			match := minBlocksPattern.FindStringSubmatch(header)
			if blocks, _ := strconv.Atoi(match[2]); blocks > 1 && binary.Kernels[match[1]].SpillBytes > 0 {
				return strings.TrimSuffix(header, match[2]) + strconv.Itoa(blocks/2)
			}
			return header
		})
		if ptx == binary.PTX {
			return binary, nil
		}
		source = func() (string, error) { return ptx, nil }
	}
}

var figurePattern = regexp.MustCompile(`(\d+) (registers|bytes (?:smem|stack frame|spill stores|spill loads))`)

// parseResources reads ptxas's verbose log. The figures of a function that was not inlined count
// towards the entry that they follow.
func parseResources(log string) map[string]Resources {
	kernels := map[string]Resources{}
	for _, section := range strings.Split(log, "Compiling entry function '")[1:] {
		name, figures, _ := strings.Cut(section, "'")
		totals := map[string]int{}
		for _, match := range figurePattern.FindAllStringSubmatch(figures, -1) {
			count, _ := strconv.Atoi(match[1])
			totals[match[2]] += count
		}
		kernels[name] = Resources{
			Registers:   totals["registers"],
			SpillBytes:  totals["bytes spill stores"] + totals["bytes spill loads"],
			StackBytes:  totals["bytes stack frame"],
			SharedBytes: totals["bytes smem"],
		}
	}
	return kernels
}
