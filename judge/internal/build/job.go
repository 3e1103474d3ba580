package build

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/gather"
	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/toolchain"
)

// revision goes up when the same files and commands should give a different entry.
const revision = "1"

// job is one build: everything that is known before a compiler starts.
type job struct {
	snap    *snapshot.Snapshot
	lang    *language.Language
	paths   []string // from gather.Choose
	sources gather.Sources

	tools            *toolchain.Finder
	compiler, runner toolchain.Tool // zero where the command needs none

	goProgram *golang.Program // only for Go
	goBuild   *golang.Build
}

// layout is the folder of a stage, or of the cache entry that it becomes.
type layout string

func (l layout) src() string    { return filepath.Join(string(l), "src") }
func (l layout) out() string    { return filepath.Join(string(l), "out") }
func (l layout) work() string   { return filepath.Join(string(l), "work") }
func (l layout) binary() string { return filepath.Join(l.out(), toolchain.Executable("program")) }

func (l layout) paths(files ...*snapshot.File) []string {
	var paths []string
	for _, file := range files {
		paths = append(paths, filepath.Join(l.src(), file.Name))
	}
	return paths
}

func (b *Builder) plan(ctx context.Context, src Source) (*job, error) {
	snap, err := b.open(src)
	if err != nil {
		return nil, err
	}
	j, err := b.choose(snap)
	if err != nil {
		return nil, err
	}
	if err := b.equip(ctx, j); err != nil {
		return nil, fmt.Errorf("language %s: %w", j.lang.Name, err)
	}
	if err := j.gather(golang.Version(j.compiler)); err != nil {
		return nil, err
	}
	if j.goProgram != nil && j.compiler.Kind == toolchain.Go {
		j.goBuild, err = j.goProgram.Plan(ctx, j.compiler, j.tools)
	}
	return j, err
}

func (b *Builder) choose(snap *snapshot.Snapshot) (*job, error) {
	lang, paths, err := gather.Choose(snap, b.table)
	return &job{snap: snap, lang: lang, paths: paths}, err
}

// equip finds the programs that j's commands start.
func (b *Builder) equip(ctx context.Context, j *job) (err error) {
	if j.tools, err = b.tools(); err != nil {
		return err
	}
	compiler := language.Tool(j.lang.Compile)
	if j.lang.Family == language.Go {
		compiler = cmp.Or(compiler, "go")
	}
	if compiler != "" {
		if j.compiler, err = j.tools.Find(ctx, compiler); err != nil {
			return err
		}
	}
	if runner := language.Tool(j.lang.Run); runner != "" {
		j.runner, err = j.tools.Find(ctx, runner)
	}
	return err
}

// gather fills the snapshot.
func (j *job) gather(goVersion string) (err error) {
	if j.lang.Family != language.Go {
		j.sources, err = gather.Gather(j.snap, j.lang, j.paths)
		return err
	}
	if j.goProgram, err = golang.Load(j.snap, j.paths[0], goVersion); err == nil {
		files := j.goProgram.Files()
		j.sources = gather.Sources{Entry: files[0], Batches: [][]*snapshot.File{files}}
	}
	return err
}

func (j *job) key(isolated bool) string {
	digest := cache.NewDigest()
	digest.Strings(revision, j.lang.Name, fmt.Sprint(isolated, j.snap.Alone, j.lang.TimeFactor), j.sources.Entry.Name, j.sources.MainClass)
	digest.Strings(j.compiler.ID, j.compiler.Version, j.runner.ID, j.runner.Version)
	digest.Strings(j.lang.Compile...)
	digest.Strings(j.lang.Run...)
	digest.Strings(j.includeDirs("")...)
	if j.goBuild != nil {
		digest.Strings(j.goBuild.Inputs()...)
	}
	for _, batch := range j.sources.Batches {
		digest.Strings(layout("").paths(batch...)...)
	}
	for _, file := range j.snap.Files {
		digest.Strings(file.Name)
		digest.Bytes(file.Data)
	}
	return digest.Key()
}

func (j *job) includeDirs(stage layout) []string {
	var dirs []string
	for _, dir := range j.snap.Include {
		dirs = append(dirs, filepath.Join(stage.src(), j.snap.Name(dir)))
	}
	return dirs
}

// expand fills in a command, and starts it with the tool's real path.
func expand(command []string, tool toolchain.Tool, at layout, sources ...*snapshot.File) []string {
	args := language.Expand(command, at.paths(sources...), at.binary())
	args[0] = cmp.Or(tool.Path, args[0])
	return args
}
