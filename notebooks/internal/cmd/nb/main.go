// Nb runs the project's notebooks for the Makefile, from the root of the checkout.
//
//	nb reproduce PATH...   run notebooks, save their results, and refresh them if the corpora are real
//	nb test PATH...        run notebooks and change nothing
//	nb lab [FLAG...]       open JupyterLab
//
// A PATH is a notebook or a folder of them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"csp4sdg/notebooks/internal/jupyter"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

var errUsage = errors.New("usage: nb reproduce PATH... | nb test PATH... | nb lab [FLAG...]")

func run(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return errUsage
	}
	checkout, err := jupyter.Open(".")
	if err != nil {
		return err
	}
	switch args[0] {
	case "reproduce":
		return reproduce(ctx, checkout, args[1:])
	case "test":
		return execute(ctx, checkout, args[1:], nil)
	case "lab":
		return lab(ctx, checkout, args[1:])
	}
	return errUsage
}

func lab(ctx context.Context, checkout jupyter.Checkout, flags []string) error {
	cmd, err := checkout.Lab(ctx, string(checkout), append([]string{"--LabApp.default_url=/lab/tree/notebooks"}, flags...)...)
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); ctx.Err() == nil {
		return err
	}
	return nil // Ctrl-C is the way to leave
}
