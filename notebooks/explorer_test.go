package notebooks

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/notebooks/internal/explorer"
	"csp4sdg/solver"
)

func TestFullTheExplorerShowsWhatTheSolverBelieves(t *testing.T) {
	const markup = `</script><img src=x onerror="window.ran = true">`
	play := func() *datasets.Builder {
		return datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", markup).Deal("percival", "assassin", "servant", "merlin", "morgana").
			Claim("Cy", "merlin").Propose("Bo", "Bo", "Cy").Reject("Di").Quest(1).Claim("Di", "merlin").Suspect("Ann", "Bo")
	}
	dealt := Must(play().Game())
	dealt.Rounds[0].Chat = []datasets.Message{{ID: 0, Speaker: 2, Text: "It's me! " + markup}}
	typed := Game("board: avalon\nplayers: [Zoë, Yan, Xu, Wim, Val]\nme: {name: Yan, role: servant}\nevents:\n- Yan learns: {Xu: evil}\n- Val proposes: Val, Wim\n")
	impossible := Must(datasets.Play("avalon").Give(solver.RoleIs(0, "merlin"), solver.RoleIs(1, "merlin")).Game())
	own := analysis.Rule{Name: "mine", Log: func(_ *analysis.SoFar, w solver.World) float64 { return float64(w.Evil() & 1) }}
	content := Must(Must(explorer.New(t.Context(), []*datasets.Game{dealt, typed, impossible}, []analysis.Inferrer{own})).HTML("fallback"))

	// As on a page of nbconvert's, RequireJS would claim any module.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!DOCTYPE html><meta charset="utf-8"><script>function define() {}; define.amd = {}</script>%s%[1]s`, content)
	}))
	defer server.Close()
	b := newBrowser(t)
	for range *opens {
		b.Run(chromedp.Navigate(server.URL))
		b.Await(`[...document.querySelectorAll("csp4sdg-explorer")].filter(e => e.shadowRoot?.querySelector("td")).length == 2`)
	}
	shows := func(selector string, wanted ...string) {
		t.Helper()
		for _, want := range wanted {
			if got := b.explorerText(selector); !strings.Contains(got, want) {
				t.Errorf("%s: %s shows %q, without %q", b.explorerText("#title"), selector, got, want)
			}
		}
	}
	const bosEvil, cysMerlin = "tr:nth-child(3) td:last-child", "tr:nth-child(4) td"
	believes := func(view string, m analysis.Inferrer) {
		t.Helper()
		rounds := Infer(dealt, view, m)
		shows(bosEvil, fmt.Sprintf("%.3f", rounds[1].Of("Bo", "evil")))
	}
	believes("objective", own)
	b.move("method", 6)
	believes("objective", Method("learned"))
	config := solver.Paper(solver.HypM)
	config.Lambda, config.AssertionWeight = 10, 2
	for name, value := range map[string]int{"method": 3, "lambda": 7, "wA": 1, "view": 3} {
		b.move(name, value)
	}
	shows("#title", "view Cy (servant), +HypM, λ = 10, wA = 2")
	believes("Cy", analysis.CSP{Configs: []solver.Config{config}})

	// At the last stop one claim is as good as hard, and rival claims share the belief.
	for name, value := range map[string]int{"method": 1, "wA": 8, "view": 0} {
		b.move(name, value)
	}
	shows(cysMerlin, "0.375") // 12 worlds meet his claim, and 20 meet Di's
	shows("#note", "rival claims share")
	b.move("round", 1)
	shows(cysMerlin, "1.000")
	shows("#happened", "Bo proposed Bo and Cy.", "Against: Di.", "played 1 fail card", "Cy: It's me! "+markup, "Cy claimed to be merlin.")
	b.Photograph("explorer")

	b.move("game", 1)
	shows("#title", "view Yan (servant)")
	shows("main", "Zoë", "Yan learned in private that Xu is evil.")
	b.move("view", 0)
	if strings.Contains(b.explorerText("#happened"), "private") {
		t.Error("the objective view shows a private result")
	}
	b.move("game", 2)
	shows("#error", "merlin")
	b.Await("!window.ran")
}
