// Package golang builds Go programs. It finds a program's packages itself and calls Go's compiler and linker directly.
// That is about twice as fast as `go build`, and lets both run in a sandbox that holds little besides the sources.
//
// Take a module m, in which p/solve.go imports "fmt" and "m/lib", and declares func Solve but no func main.
//
// First, [Load] reads p/solve.go, go.mod and lib/*.go into the snapshot, and gives a [Program]. It renames package p
// to main, and adds a generated file, the harness, whose func main calls Solve with buffered input and output.
//
// Next, [Program.NewBuild] pairs the program with a toolchain and gives a [Build]. Packages that are not the program's
// own, like fmt, are compiled by `go list -export`. That runs outside the sandbox, and never compiles the program's
// own files. It leaves one compiled file for each package, called an archive, in the user's GOCACHE.
//
// Last, [Build.PrepareDirect] writes the commands for the sandbox. Each *.imports file says where the archives are:
//
//	compile -p m/lib -importcfg 0.imports -o 0.a lib/lib.go
//	compile -p main  -importcfg 1.imports -o 1.a p/solve.go p/judge-generated-*.go
//	link -importcfg 1.link -o program 1.a
//
// Any release of Go may change the flags of those two tools. If they cannot build the empty program, the judge
// uses [Build.PrepareGoBuild] instead, which has `go build` compile the same files.
package golang
