package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestLogShowsThatWorkGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		d := NewDisplay(&log)
		time.Sleep(7 * time.Second)
		d.Start("checking", "cases", 10)
		time.Sleep(6 * time.Second)
		d.Close()
		if want := "working, 3.0 s so far\nworking, 6.0 s so far\nchecking: 0%, starting\n"; log.String() != want {
			t.Errorf("the log is %q, want %q", &log, want)
		}
	})
}
