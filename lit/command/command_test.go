package command_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-compiler/weft/lit/command"
)

func shout(_ context.Context, inv *command.Invocation) int {
	flags := flag.NewFlagSet(inv.Name, flag.ContinueOnError)
	times := flags.Int("times", 1, "repeat `N` times")
	flags.IntVar(times, "n", 1, "the same as --times")
	upper := flags.Bool("u", false, "use capitals")
	files, status, ok := inv.Parse(flags, "usage: shout FILE")
	if !ok {
		return status
	}
	if len(files) != 1 {
		return inv.Usagef("want one file, got %d", len(files))
	}
	_, data, err := inv.ReadInput(files[0])
	if err != nil {
		return inv.Failf("%v", err)
	}
	text := strings.Repeat(string(data), *times)
	if *upper {
		text = strings.ToUpper(text)
	}
	fmt.Fprint(inv.Stdout, text+inv.Getenv("END"))
	return command.ExitSuccess
}

func Example() {
	// An executable's main would be: command.Main(shout)
	status := shout(context.Background(), &command.Invocation{
		Name:   "shout",
		Args:   []string{"-u", "-", "--times=2"},
		Stdin:  strings.NewReader("weft "),
		Stdout: os.Stdout,
	})
	fmt.Println(status)
	// Output: WEFT WEFT 0
}

func TestInvocation(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "-in"), []byte("a"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		args   string
		status int
		output string
	}{
		{"./-in -times 3", 0, "aaa!"},
		{"--u -- -in", 0, "A!"},
		{"-u ./-in -u=false", 0, "a!"},
		{"./-in -n2", 0, "aa!"},
		{"./-in -never", 2, "unknown flag --never"},
		{"missing", 1, "shout: error: open "},
		{"--tims=2", 2, "unknown flag --tims; did you mean '--times'?"},
		{"--times", 2, "--times needs a value"},
		{"./-in --times --u", 2, "--times needs a value"},
		{"--times=x", 2, `invalid value "x" for --times`},
		{"x --help", 0, "--times=N\n      repeat N times (default 1)"},
	} {
		var out strings.Builder
		status := shout(t.Context(), &command.Invocation{
			Name: "shout", Args: strings.Fields(test.args), Stdout: &out, Stderr: &out,
			Dir: dir, Env: []string{"END=?", "END=!"},
		})
		if status != test.status || !strings.Contains(out.String(), test.output) {
			t.Errorf("shout %s = %d, %q; want %d, %q", test.args, status, &out, test.status, test.output)
		}
	}
}
