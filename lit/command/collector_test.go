package command

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

func TestTheCollectorGoesBackToItsSetting(t *testing.T) {
	const own = 73
	defer debug.SetGCPercent(debug.SetGCPercent(own))
	calmCollector()
	percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		runtime.GC()
		if metrics.Read(percent); percent[0].Value.Uint64() == own {
			return
		}
	}
	t.Errorf("GOGC stays at %d", percent[0].Value.Uint64())
}
