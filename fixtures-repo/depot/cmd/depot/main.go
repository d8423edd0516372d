// Command depot stores and retrieves artifacts in a folder.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"depot/store"
)

func main() {
	log.SetFlags(0)
	root := flag.String("root", ".", "the folder that holds the artifacts")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: depot [-root DIR] put|get|ls|rm|sum|unpack NAME")
	}
	if err := run(&store.Store{Root: *root}, flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal("depot: ", err)
	}
}

func run(s *store.Store, verb, name string) error {
	switch verb {
	case "put":
		return s.Put(name, os.Stdin)
	case "get":
		data, err := s.Get(name)
		return show(string(data), err)
	case "ls":
		names, err := s.List(name)
		return show(strings.Join(names, "\n")+"\n", err)
	case "rm":
		return s.Remove(name)
	case "sum":
		sum, err := store.Digest(name)
		return show(sum+"\n", err)
	case "unpack":
		return s.Unpack(name)
	}
	return fmt.Errorf("unknown verb %q", verb)
}

func show(text string, err error) error {
	if err == nil {
		_, err = io.WriteString(os.Stdout, text)
	}
	return err
}
