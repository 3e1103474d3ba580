package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestManualLinks checks that each link within the manual leads to a file, and to a heading in it if it names one.
func TestManualLinks(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	localLink := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`) // [text](file#anchor), where either part is optional
	links := 0
	for _, page := range append(pages, "../README.md") {
		for _, link := range localLink.FindAllStringSubmatch(readProse(t, page), -1) {
			links++
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s has a broken link: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(readProse(t, target)), anchor) {
				t.Errorf("%s links to #%s, but %s has no such heading", page, anchor, target)
			}
		}
	}
	if links < len(pages) || len(pages) == 0 {
		t.Errorf("found only %d links and %d pages", links, len(pages))
	}
}

// readProse returns a Markdown file without its code blocks.
func readProse(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile("(?s)```.*?```").ReplaceAllString(string(content), "")
}

// anchors returns the name that GitHub gives each heading: "## The `go` tool" gets "the-go-tool".
func anchors(markdown string) []string {
	punctuation := regexp.MustCompile(`[^\w -]`)
	var names []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(markdown, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}
