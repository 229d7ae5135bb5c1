//go:build js && wasm

// Command wasm is the page's service, for a web worker. It sets one global function, csp4sdg, which takes a
// request in JSON and a function to tell of progress, and returns the reply in JSON.
package main

import (
	"syscall/js"

	"csp4sdg/cmd/page/internal/service"
)

func main() {
	var progress js.Value
	s := service.Service{Progress: func(steps string, done, total int) { progress.Invoke(steps, done, total) }}
	js.Global().Set("csp4sdg", js.FuncOf(func(_ js.Value, args []js.Value) any {
		progress = args[1]
		return string(s.Answer([]byte(args[0].String())))
	}))
	select {}
}
