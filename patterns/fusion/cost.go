package fusion

import (
	"math"
	"slices"

	"github.com/weft-compiler/weft/dialect"
	"github.com/weft-compiler/weft/dialect/hlo"
	"github.com/weft-compiler/weft/patterns/fusion/internal/summary"
	"github.com/weft-compiler/weft/rewrite"
)

// facts is what is cached for an op until it changes.
type facts struct {
	*summary.Summary
	// fused holds the summary with each producer that was asked about. The other op is known by its
	// summary, here and in schedules, since its facts would keep those of all its own past producers.
	fused     map[*summary.Summary]*summary.Summary
	schedules map[pairing]*schedule
}

var analysis = rewrite.NewAnalysis(func(c *rewrite.Context, op *dialect.Op) *facts {
	if !op.Is(hlo.FusionOp) {
		return &facts{Summary: summary.Of(op, targetOf(c))}
	}
	body, operands := bodies.Of(c, op), op.Operands()
	if slices.Equal(body.operands, operands) {
		return &facts{Summary: body.Summary}
	}
	return &facts{Summary: body.Renamed(body.operands, operands)}
})

// bodySummary is a fusion's summary in terms of the operands that it had then. It
// outlasts the changes to its neighbours, which only give it other operands.
type bodySummary struct {
	*summary.Summary
	operands []*dialect.Value
}

var bodies = rewrite.NewBodyAnalysis(func(c *rewrite.Context, op *dialect.Op) bodySummary {
	return bodySummary{summary.Of(op, targetOf(c)), op.Operands()}
})

func summaryOf(c *rewrite.Context, op *dialect.Op) *summary.Summary {
	return analysis.Of(c, op).Summary
}

func fusedSummary(c *rewrite.Context, producer, consumer *dialect.Op) *summary.Summary {
	p, f := summaryOf(c, producer), analysis.Of(c, consumer)
	if f.fused == nil {
		f.fused = map[*summary.Summary]*summary.Summary{}
	}
	if f.fused[p] == nil {
		f.fused[p] = f.With(producer, p, targetOf(c))
	}
	return f.fused[p]
}

func readsOf(c *rewrite.Context, producer, consumer *dialect.Op) summary.Reads {
	return summaryOf(c, consumer).ReadsOf(producer)
}

// timeSaved returns the gain of computing a producer inside some of its users. If
// those are not all, it is still launched.
func timeSaved(c *rewrite.Context, producer *dialect.Op, consumers []*dialect.Op) float64 {
	saved := 0.0
	if !isUsedOutside(producer.Results(), consumers...) {
		saved = timeOf(c, producer)
	}
	for _, consumer := range consumers {
		saved += timeOf(c, consumer) - timeAs(c, consumer, fusedSummary(c, producer, consumer))
	}
	return math.Round(saved)
}

func timeOf(c *rewrite.Context, op *dialect.Op) float64 {
	if summary.IsView(op) {
		return 0
	}
	return timeAs(c, op, summaryOf(c, op))
}

// timeAs returns the time of a kernel that gives op's results and has the summary s.
func timeAs(c *rewrite.Context, op *dialect.Op, s *summary.Summary) float64 {
	buffers := updatedBuffers(op)
	if len(buffers) == 0 || !s.Uses(buffers[0]) || !updatesInPlace(op) {
		return s.Time(summary.BytesOf(op.Results()...), targetOf(c))
	}
	touched := s.InputBytes() + summary.BytesOf(summary.Root(op).Operand(1))
	for _, v := range buffers {
		touched -= s.BytesRead(v)
	}
	return float64(targetOf(c).LaunchNanos) + summary.MemoryTime(touched, targetOf(c))
}

// mergeTimeSaved returns the gain of one kernel for first and second: the reads that
// they share, the results that only pass between them, and the launches.
func mergeTimeSaved(c *rewrite.Context, first, second *dialect.Op) float64 {
	a, b := summaryOf(c, first), summaryOf(c, second)
	bytes := 0
	for i, v := range second.Operands() {
		switch {
		case slices.Index(second.Operands(), v) < i:
		case v.Def() != first:
			bytes += min(a.BytesRead(v), b.BytesRead(v))
		case isUsedOutside([]*dialect.Value{v}, second):
			bytes += b.BytesRead(v)
		default:
			bytes += b.BytesRead(v) + summary.BytesOf(v)
		}
	}
	launches := ownSchedule(c, first).Launches + ownSchedule(c, second).Launches - mergedSchedule(c, first, second).Launches
	return summary.MemoryTime(bytes, targetOf(c)) + float64(launches*targetOf(c).LaunchNanos)
}

// mergedOutputs returns what one kernel for first and second would have to write.
func mergedOutputs(first, second *dialect.Op) []*dialect.Value {
	return slices.DeleteFunc(slices.Concat(first.Results(), second.Results()), func(v *dialect.Value) bool {
		return !isUsedOutside([]*dialect.Value{v}, second)
	})
}

func mergedBuffers(first, second *dialect.Op) int {
	inputs := map[*dialect.Value]bool{}
	for _, v := range slices.Concat(first.Operands(), second.Operands()) {
		if v.Def() != first && summary.InMemory(v) {
			inputs[v] = true
		}
	}
	return len(inputs) + len(mergedOutputs(first, second))
}
