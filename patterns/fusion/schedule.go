package fusion

import (
	"slices"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/patterns/fusion/internal/summary"
	"github.com/weft-compiler/weft/patterns/internal/element"
	"github.com/weft-compiler/weft/patterns/internal/plan"
	"github.com/weft-compiler/weft/patterns/target"
	"github.com/weft-compiler/weft/rewrite"
)

// schedule is what rules may know of the kernel that some ops would become.
type schedule struct {
	// Flaw says why there is no such kernel, or why it would be slow. It is empty for a good one.
	Flaw string
	Kind string
	// Points is the size of its loop, and Sweeps how often it goes along each line.
	Points, Sweeps int
	// RowsAndColumns says that it reduces both ways, and SharesRows that it keeps its rows in shared memory.
	RowsAndColumns, SharesRows bool
	Launches                   int
}

// pairing is the key of a cached schedule: the other op, and how many outputs there are.
type pairing struct {
	other   *summary.Summary
	outputs int
	merged  bool
}

func ownSchedule(c *rewrite.Context, op *dialect.Op) *schedule {
	if summary.IsView(op) {
		return &schedule{Kind: "view"}
	}
	return scheduleOf(c, pairing{}, op.Results(), op)
}

func fusedSchedule(c *rewrite.Context, producer, consumer *dialect.Op) *schedule {
	return scheduleOf(c, pairing{other: summaryOf(c, producer)}, consumer.Results(), consumer, producer)
}

func mergedSchedule(c *rewrite.Context, first, second *dialect.Op) *schedule {
	outputs := mergedOutputs(first, second)
	return scheduleOf(c, pairing{summaryOf(c, first), len(outputs), true}, outputs, second, first)
}

// scheduleOf plans a group, and caches the answer with the first member.
func scheduleOf(c *rewrite.Context, key pairing, outputs []*dialect.Value, members ...*dialect.Op) *schedule {
	f := analysis.Of(c, members[0])
	if s := f.schedules[key]; s != nil {
		return s
	}
	s := plainLoop(c, outputs, members)
	if s == nil {
		s = planned(element.NewGroup(outputs, members...), targetOf(c))
	}
	if f.schedules == nil {
		f.schedules = map[pairing]*schedule{}
	}
	f.schedules[key] = s
	return s
}

// plainLoop returns the schedule of a group that needs no plan to find it, or nil.
func plainLoop(c *rewrite.Context, outputs []*dialect.Value, members []*dialect.Op) *schedule {
	if len(outputs) == 0 || slices.ContainsFunc(members, func(op *dialect.Op) bool { return !summaryOf(c, op).IsPlain() }) {
		return nil
	}
	points := outputs[0].Tensor().Len()
	if slices.ContainsFunc(outputs, func(v *dialect.Value) bool { return v.Tensor().Len() != points }) {
		return nil
	}
	return &schedule{Kind: string(plan.Pointwise), Points: points, Sweeps: 1, Launches: 1}
}

func planned(group *element.Group, t *target.Target) *schedule {
	p, err := plan.Of(group, t)
	if err != nil {
		return &schedule{Flaw: err.Error(), Launches: 1}
	}
	s := &schedule{Flaw: p.Slow, Kind: string(p.Kind), Points: p.Len(), Sweeps: p.Sweeps, Launches: 1}
	s.SharesRows = p.Holding(t) == plan.InShared
	if s.RowsAndColumns = p.HasAcross(); s.RowsAndColumns {
		s.Launches++
	}
	return s
}
