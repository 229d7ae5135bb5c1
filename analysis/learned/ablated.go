package learned

import (
	"embed"
	"strings"
)

// ablatedFiles holds fits to AvalonLogs' training games, each named for the topics that it is without.
// They leave out the list of those games, which is Default's. "make check-fits" makes them anew.
//
//go:embed ablated/*.json
var ablatedFiles embed.FS

func ablatedPath(without []string) string { return "ablated/" + strings.Join(without, "-") + ".json" }

// Ablated returns the stored fit to the training games of AvalonLogs that is without the given topics,
// if there is one. There is for "vote"; "proposal"; "vote", "proposal"; and "quest".
func Ablated(without ...string) (*Model, bool) {
	data, err := ablatedFiles.ReadFile(ablatedPath(without))
	if err != nil {
		return nil, false
	}
	m, err := parse(data, nil)
	if err != nil {
		panic("learned: " + ablatedPath(without) + ": " + err.Error())
	}
	m.seen = Default().seen
	return m, true
}
