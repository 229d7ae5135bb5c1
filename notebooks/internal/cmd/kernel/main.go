// Kernel is the program that JupyterLab starts for a notebook.
//
//	kernel CONNECTION_FILE GONB [FLAG...]
package main

import (
	"fmt"
	"os"

	"csp4sdg/notebooks/internal/kernel"
)

func main() {
	if len(os.Args) < 3 {
		fmt.Fprintln(os.Stderr, "usage: kernel CONNECTION_FILE GONB [FLAG...]")
		os.Exit(2)
	}
	if err := kernel.Run(os.Args[1], os.Args[2], os.Args[3:]...); err != nil {
		fmt.Fprintln(os.Stderr, "the kernel:", err)
		os.Exit(1)
	}
}
