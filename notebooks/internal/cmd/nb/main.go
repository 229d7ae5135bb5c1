// Nb runs the project's notebooks for the Makefile, from the root of the checkout.
//
//	nb refresh PATH...     run notebooks, and store their outputs if the corpora are real
//	nb reproduce PATH...   that, and save their studies with the site and the manifest
//	nb try PATH...         run each cell with the other values of its parameters
//	nb test PATH...        that, and compare the kernel's outputs and studies with the stored ones and the defaults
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

var errUsage = errors.New("usage: nb refresh|reproduce|try|test PATH... | nb lab [FLAG...]")

func run(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return errUsage
	}
	if args[0] == "lab" {
		return lab(ctx, args[1:])
	}
	command := map[string]func(*suite, context.Context) error{
		"refresh": (*suite).refresh, "reproduce": (*suite).reproduce, "try": (*suite).try, "test": (*suite).test}[args[0]]
	if command == nil {
		return errUsage
	}
	s, err := open(ctx, args[1:])
	if err != nil {
		return err
	}
	if err := command(s, ctx); err != nil {
		return err
	}
	if s.failures > 0 {
		return fmt.Errorf("failures: %d", s.failures)
	}
	return nil
}

func lab(ctx context.Context, flags []string) error {
	checkout, err := jupyter.Open(".")
	if err != nil {
		return err
	}
	cmd, err := checkout.Lab(ctx, string(checkout), flags...)
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	err = cmd.Run()
	if ctx.Err() == nil {
		return err
	}
	return nil // Ctrl-C is the way to leave
}
