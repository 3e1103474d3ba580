package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"
)

// sumInCPP returns a program as contestants write them, which differs from every earlier one.
func sumInCPP() string {
	return fmt.Sprintf(`#include <bits/stdc++.h>
using namespace std;

int main() {
    int t;
    for (cin >> t; t--;) {
        vector<long long> a(2);
        for (auto &x : a) cin >> x;
        sort(a.begin(), a.end());
        if (a[0] != -%d) cout << a[0] + a[1] << "\n";
    }
}
`, time.Now().UnixNano())
}

func (w benchWorkspace) compilePlainly(source string) {
	w.run("g++", "-std=gnu++20", "-O2", "-o", filepath.Base(source)+".bin", source)
}

func BenchmarkCPPAfterEdit(b *testing.B) {
	skipUnlessInstalled(b, "g++")
	w := newBenchWorkspace(b, buildJudge(b), 5)
	reportRatio(b, func() {
		writeFiles(b, w.dir, map[string]string{"a.cpp": sumInCPP()})
		w.judge("test", "sum", "-s", "a.cpp")()
	}, func() { w.compilePlainly("a.cpp") })
}

// BenchmarkCPPClass grades new submissions, with the header precompiled by an earlier command and with an empty cache.
func BenchmarkCPPClass(b *testing.B) {
	const submissions = 40
	skipUnlessInstalled(b, "g++")
	binary := buildJudge(b)
	for _, cache := range []string{"warm", "empty"} {
		b.Run(cache, func(b *testing.B) {
			w := newBenchWorkspace(b, binary, 5)
			source := func(i int) string { return fmt.Sprintf("class/%d.cpp", i) }
			grade := func() {
				for i := range submissions {
					writeFiles(b, w.dir, map[string]string{source(i): sumInCPP()})
				}
				if cache == "empty" {
					os.RemoveAll(filepath.Join(w.dir, ".cache"))
				}
				w.judge("grade", "sum", "class")()
			}
			reportRatio(b, grade, func() {
				var group sync.WaitGroup
				cores := runtime.GOMAXPROCS(0)
				for core := range cores {
					group.Go(func() {
						for i := core; i < submissions; i += cores {
							w.compilePlainly(source(i))
						}
					})
				}
				group.Wait()
			})
		})
	}
}
