package main

import (
	"testing"
	"time"

	"csp4sdg/internal/browser"
)

// timeTap taps the last quest's fail card, and returns the milliseconds until the frame that has the belief, and
// until that which has the advice and the earlier rounds too.
var timeTap = `(async () => {
	const frameWith = (test) => new Promise((done) => {
		const look = () => (test() ? done(performance.now()) : requestAnimationFrame(look));
		requestAnimationFrame(look);
	});
	const start = performance.now();
	` + find(".dock", "1") + `.click();
	const belief = await frameWith(() => document.querySelector("h1").textContent.includes("has won") && document.querySelector("#belief > [aria-busy=false]"));
	const all = await frameWith(() => !document.querySelector("[aria-busy=true]"));
	return [belief - start, all - start];
})()`

// BenchmarkTapToBelief reports the time from a tap to its belief, at ten players of Avalon, as a multiple of what
// "csp4sdg infer" takes on the saved file in the same run. The view is an onlooker's, which has the most worlds.
func BenchmarkTapToBelief(b *testing.B) {
	for _, method := range []string{"learned", "+HypIG"} {
		b.Run(method, func(b *testing.B) { tapToBelief(b, method) })
	}
}

func tapToBelief(b *testing.B, method string) {
	v := visit(b)
	v.choose("testdata/ten.yaml")
	v.await("h1", "Quest 5")
	v.tap("header", "Game")
	v.tap("main", "Set-up", method, "Apply")
	v.enter("1")
	file := v.save()
	var belief, all, command float64
	for b.Loop() {
		v.tap("nav", "Undo")
		times := browser.Value[[2]float64](v.Tab, timeTap)
		belief += times[0]
		all += times[1]
		start := time.Now()
		infer(b, file)
		command += time.Since(start).Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(belief/float64(b.N), "ms/belief")
	b.ReportMetric(command/float64(b.N), "ms/infer")
	b.ReportMetric(belief/command, "belief/infer")
	b.ReportMetric(all/command, "all/infer")
}
