// Command page builds the solver's web page, and serves it. "make build-page" and "make page" run it.
//
// The page is the files in web, which only draw, and internal/service compiled to WebAssembly.
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
)

func main() {
	out := flag.String("out", "build/page", "write the page to this `folder`")
	address := flag.String("serve", "", "then serve it on this `address`, such as 127.0.0.1:8765")
	flag.Parse()
	if err := run(*out, *address); err != nil {
		fmt.Fprintln(os.Stderr, "page:", err)
		os.Exit(1)
	}
}

func run(out, address string) error {
	if err := build(out); err != nil {
		return err
	}
	if address == "" {
		fmt.Printf("The page is in %s. Any static host can serve it.\n", out)
		return nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; name another address, as in: make page PAGE_ADDR=127.0.0.1:8766", err)
	}
	fmt.Printf("The page is at http://%s/ until you press Ctrl+C.\n", listener.Addr())
	return http.Serve(listener, handler(out))
}

// handler has browsers ask whether a file has changed, so that they never mix two builds.
func handler(folder string) http.Handler {
	files := http.FileServer(http.Dir(folder))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})
}
