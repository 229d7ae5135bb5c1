package learned

import (
	"bytes"
	"flag"
	"strings"
	"testing"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/datasets"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/realdata"
)

var (
	refit   = flag.Bool("refit", false, "fit the models in ablated/ anew and write them, in a few minutes")
	compare = flag.Bool("compare", false, "fit the models in ablated/ anew, and fail unless they are the stored ones")
)

func ablatedAnew(t *testing.T, without []string) []byte {
	training, _ := partAtTest(realdata.ToFit(t, datasets.AvalonLogs))
	options := Options{Name: "without-" + strings.Join(without, "-"), Without: without}
	m := must(Fit(t.Context(), Training{Avalon: training, Options: options}))
	m.seen = nil
	return written(m)
}

func TestAblatedFits(t *testing.T) {
	for _, name := range []string{"vote-proposal", "quest", "vote", "proposal"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			without := strings.Split(name, "-")
			if *refit {
				must(0, atomicfile.Write(ablatedPath(without), ablatedAnew(t, without)))
				return
			}
			if *compare && !bytes.Equal(ablatedAnew(t, without), must(ablatedFiles.ReadFile(ablatedPath(without)))) {
				t.Errorf("a new fit differs from %s: -refit writes it", ablatedPath(without))
			}
			m, ok := Ablated(without...)
			if !ok {
				t.Fatal("there is no such fit")
			}
			if got, want := m.sets[0].String(), Default().sets[0].String(); got != want || len(m.seen) == 0 || m.vocab.Has(must(features.TopicNamed(without[0]))) {
				t.Errorf("it is fitted to %s, want %s and no such topic", got, want)
			}
		})
	}
}
