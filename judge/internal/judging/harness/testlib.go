package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/judging/runner"
	"cpjudge/judge/internal/problem/testset"
	"cpjudge/judge/internal/rules/protocol"
)

// usageOf reads how a tool, which may be nil, uses testlib.h.
func (p *Problem) usageOf(role string, tool *OwnProgram) protocol.Usage {
	if tool == nil || p.Terms.Protocol != protocol.Testlib || !mayBeCpp(tool.Source.Path) {
		return protocol.Usage{}
	}
	files, _ := p.Harness.Builder.Files(tool.Source) // building the tool reports the same error
	var sources []string
	for _, path := range files {
		if isCpp(path) && filepath.Base(path) != protocol.LibraryFile {
			source, _ := os.ReadFile(path) // as above
			sources = append(sources, string(source))
		}
	}
	return protocol.ScanUsage(role, sources)
}

// mayBeCpp spares the tools in other languages the cost of listing their files.
func mayBeCpp(path string) bool {
	if !fspath.IsDir(path) {
		return isCpp(path)
	}
	entries, _ := os.ReadDir(path)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.IsDir() || isCpp(entry.Name()) })
}

func isCpp(path string) bool {
	return slices.Contains([]string{".cpp", ".cc", ".cxx", ".c++", ".C", ".h", ".hh", ".hpp", ".hxx", ".inc"}, filepath.Ext(path))
}

// checkTestlibTools finds what testlib.h keeps a job's tools from doing, before any case is judged.
func (p *Problem) checkTestlibTools(ctx context.Context, job *runner.Job) error {
	if job.CheckerUsage.AsksPlace() && job.CheckerUsage.HidesArgs {
		p.Harness.Warn(fmt.Sprintf("the checker %s asks for its group or testset, but keeps those arguments from testlib.h, "+
			"so it is not told; call registerTestlibCmd(argc, argv)", p.Own.Checker.Name))
	}
	if job.InteractorUsage.AsksPlace() {
		p.Harness.Warn(fmt.Sprintf("the interactor %s asks for its group or testset, but testlib.h refuses those arguments "+
			"for an interactor, so it gets an empty name; ask in the checker instead", p.Own.Interactor.Name))
	}
	worker := p.Harness.Runner.NewWorker(*job)
	defer worker.Close()
	err := worker.TryToolArgs(ctx)
	if _, refused := errors.AsType[runner.ArgsError](err); refused && p.Stored != nil {
		return p.Stored.SettingError("checker_args", "%v", err)
	}
	return err
}

// ValidatorCalls returns a function that gives the call of the validator, without its input, for the case of
// a name. The name is "" for an input that is no case.
func (p *Problem) ValidatorCalls() func(caseName string) runner.ToolCall {
	usage := sync.OnceValue(func() protocol.Usage { return p.usageOf("validator", p.Own.Validator) })
	return func(caseName string) runner.ToolCall {
		args := p.Terms.Protocol.ValidatorArgs(p.Terms.Polygon.Place(caseName), usage())
		return runner.ToolCall{Args: args, TimeLimit: p.Terms.ToolTimeLimit()}
	}
}

// polygonNames returns Polygon's names for the testset and the groups of a problem that was imported from there.
func (p *Problem) polygonNames() (names testset.Names, err error) {
	if p.Terms.Protocol != protocol.Testlib {
		return names, nil
	}
	content, err := p.Stored.ReadFile(testset.KeptFile)
	if content != nil {
		names, err = testset.ReadNames(content)
	}
	if err == nil {
		return names, nil
	}
	path := p.Stored.Path(testset.KeptFile)
	if p.usageOf("checker", p.Own.Checker).AsksPlace() { // told another name, it may pass what is wrong
		return names, fmt.Errorf("%s: %w; restore it from the package, since the checker needs its names for the groups", path, err)
	}
	p.Harness.Warn(fmt.Sprintf("%s: %v; until it is restored, the tools are told each group by the name of its folder", path, err))
	return names, nil
}
