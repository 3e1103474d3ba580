package language

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
	"cpjudge/judge/internal/build/toolchain"
)

// This file builds C# with the .NET SDK. It calls the SDK's compiler directly, because `dotnet build` takes many
// seconds, wants a home folder and a network, and leaves servers running.

const (
	dotnetKind    = "dotnet"
	dotnetInstall = "the .NET SDK (https://dot.net)"

	// The keys of the Settings of an inspected SDK.
	dotnetCompiler   = "compiler"   // the path of csc.dll
	dotnetReferences = "references" // the folder of the assemblies to compile against
	dotnetRuntime    = "runtime"    // the version of the runtime that goes with them
	dotnetCollector  = "collector"  // the file name of the garbage collector to use, if not the usual one
)

// dotnetEnv lets the runtime start in a sandbox, and without the ICU library. It also spares it some threads.
func dotnetEnv() []string {
	return []string{
		"DOTNET_EnableDiagnostics=0", "DOTNET_EnableWriteXorExecute=0", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
		"DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY=0", "DOTNET_gcServer=0", "DOTNET_gcConcurrent=0", "DOTNET_TieredPGO=0",
	}
}

// equipDotnet gives l the commands of the newest SDK. If there is none, the error is toolchain.ErrMissing.
func equipDotnet(ctx context.Context, l Language, tools *toolchain.Finder) (Equipped, error) {
	sdk, err := tools.Ask(ctx, toolchain.Spec{Command: "dotnet", Install: dotnetInstall, Kind: dotnetKind, Inspect: inspectDotnet})
	if err != nil {
		return Equipped{}, err
	}
	assemblies, err := os.ReadDir(sdk.Settings[dotnetReferences])
	if err != nil {
		return Equipped{}, err
	}
	l.Compile = Command{"dotnet", "exec", sdk.Settings[dotnetCompiler], "-lib:" + sdk.Settings[dotnetReferences]}
	for _, assembly := range assemblies {
		if filepath.Ext(assembly.Name()) == ".dll" {
			l.Compile = append(l.Compile, "-r:"+assembly.Name())
		}
	}
	l.Compile = append(l.Compile, strings.Fields("-nologo -noconfig -nostdlib -fullpaths -optimize+ -debug:embedded -unsafe -warn:0 "+
		"-nullable:annotations -define:ONLINE_JUDGE -out:{binary}.dll {source}")...)
	l.Run = Command{"dotnet", "exec", Binary + ".dll"}
	l.Base.Runtime.Settings = func(mib int64, _ stage.Dir) (flags, env []string) { return nil, dotnetRunEnv(sdk, mib) }
	l.Base.Runtime.Setup = func(built stage.Dir) error {
		config := fmt.Appendf(nil, `{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": %q}}}`, sdk.Settings[dotnetRuntime])
		return os.WriteFile(built.Binary()+".runtimeconfig.json", config, 0o644)
	}
	return Equipped{&l, sdk, sdk}, nil
}

// inspectDotnet asks only what the host answers by itself. Any command of the SDK would set up the user's home folder.
func inspectDotnet(ask toolchain.Asker) (toolchain.Tool, error) {
	stdout, _, err := ask("--list-sdks")
	if err != nil {
		return toolchain.Tool{}, err
	}
	sdks := regexp.MustCompile(`(?m)^(\S+) \[(.+)\]`).FindAllStringSubmatch(stdout, -1)
	if sdks == nil {
		return toolchain.Tool{}, fmt.Errorf("%w an SDK", toolchain.ErrMissing)
	}
	version, root := sdks[len(sdks)-1][1], filepath.Dir(sdks[len(sdks)-1][2])
	configPath := filepath.Join(root, "sdk", version, "dotnet.runtimeconfig.json")
	var config struct {
		RuntimeOptions struct {
			TFM       string
			Framework struct{ Version string }
		}
	}
	data, err := os.ReadFile(configPath)
	if err != nil {
		return toolchain.Tool{}, err
	}
	if err := json.Unmarshal(data, &config); err != nil {
		return toolchain.Tool{}, fmt.Errorf("%s: %w", configPath, err)
	}
	pattern := filepath.Join(root, "packs", "Microsoft.NETCore.App.Ref", "*", "ref", config.RuntimeOptions.TFM)
	references, _ := filepath.Glob(pattern) // a bad pattern matches nothing
	if len(references) == 0 {
		return toolchain.Tool{}, fmt.Errorf("its SDK lacks %s", pattern)
	}
	tool := toolchain.Tool{Path: filepath.Join(root, toolchain.Executable("dotnet")), Version: version, Settings: map[string]string{
		dotnetCompiler:   filepath.Join(root, "sdk", version, "Roslyn", "bincore", "csc.dll"),
		dotnetReferences: slices.Max(references), dotnetRuntime: config.RuntimeOptions.Framework.Version,
	}}
	// Under a limit, the usual collector of .NET 7 and later refuses to grow a List while half of the memory is free.
	const olderCollector = "libclrgc.so"
	if toolchain.FileID(filepath.Join(root, "shared", "Microsoft.NETCore.App", tool.Settings[dotnetRuntime], olderCollector)) != "" {
		tool.Settings[dotnetCollector] = olderCollector
	}
	// The root itself may be ~/.dotnet, which also holds the user's keys.
	for _, part := range []string{"host", "packs", "sdk", "shared"} {
		tool.Homes = append(tool.Homes, filepath.Join(root, part))
	}
	return tool, nil
}

// arrangeForDotnet adds to a plan what `dotnet build` would give a new console project.
func (s *Submission) arrangeForDotnet(plan *Plan) {
	const firstWithImplicitUsings = 6
	var major int
	_, _ = fmt.Sscanf(s.Compiler.Settings[dotnetRuntime], "%d.", &major) // an odd version counts as an old one
	if major >= firstWithImplicitUsings {
		var usings []byte
		for _, name := range []string{"", ".Collections.Generic", ".IO", ".Linq", ".Threading", ".Threading.Tasks"} {
			usings = fmt.Appendf(usings, "global using global::System%s;\n", name)
		}
		plan.Batches[0] = append(plan.Batches[0], s.Snap.Generate(snapshot.GeneratedPrefix+"usings.cs", usings))
	}
	plan.Prepare = func(_ context.Context, _ stage.Dir, script *stage.Script) error {
		script.Env = append(script.Env, dotnetEnv()...)
		return nil
	}
}

// dotnetRunEnv fits the runtime to a memory limit of mib MiB.
func dotnetRunEnv(sdk toolchain.Tool, mib int64) []string {
	const outsideHeap = 32 // MiB that the runtime itself uses
	env := append(dotnetEnv(), fmt.Sprintf("DOTNET_GCHeapHardLimit=%x", max(mib-outsideHeap, 16)<<20))
	if collector := sdk.Settings[dotnetCollector]; collector != "" {
		env = append(env, "DOTNET_GCName="+collector)
	}
	return env
}
