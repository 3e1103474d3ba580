// Package golang builds Go programs. It finds a program's packages itself and calls Go's compiler and linker directly.
// That is about twice as fast as `go build`, and lets both run in a sandbox that holds little besides the sources.
//
// Take a module m, in which p/solve.go imports "fmt" and "m/lib", and declares func Solve but no func main.
//
// First, [NewBuild] reads go.mod, p/solve.go and lib/*.go into the snapshot, as a [Program]. It renames package p
// to main, and adds a generated file, the harness, whose func main calls Solve with buffered input and output.
//
// Next, packages that are not the program's own, like fmt, are compiled by `go list -export`. That runs outside the
// sandbox. It leaves one compiled file for each package, called an archive, in the user's GOCACHE.
// For a program from another machine it compiles only the standard library; see received.go.
//
// Last, [Build.PrepareDirect] writes the commands for the sandbox. Each *.imports file says where the archives are:
//
//	compile -p m/lib -importcfg 0.imports -o 0.a lib/lib.go
//	compile -p main  -importcfg 1.imports -o 1.a p/solve.go p/judge-generated-*.go
//	link -importcfg 1.link -o program 1.a
//
// Any release of Go may change the flags of those two tools. If they cannot build the trial program, the judge
// uses [Build.PrepareGoBuild] instead, which has `go build` compile the same files.
//
// A program must mean here what it means to `go build`. So whatever differs between releases of Go is asked of the go
// command, and remembered: the build tags, the GODEBUG defaults, the toolchain to switch to, and all about other
// modules. Only the rules for finding the program's own files are restated, in module.go, imports.go and embed.go.
// TestGoAgreesWithGoBuild in package build holds them to the real ones.
package golang
