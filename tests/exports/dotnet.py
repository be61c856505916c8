"""Compiles and runs C# on .NET, by its compiler alone, which needs no project and no network."""

import json

from tests.exports.runtimes import DOTNET, output_of, require


def compile_csharp(output, sources, *options):
    """Makes a library or, with an .exe name, a program. Nullable checks are on; none may warn."""
    require("dotnet")
    compiler = max(DOTNET.glob("sdk/*/Roslyn/bincore/csc.dll"))
    pack = max((DOTNET / "packs" / "Microsoft.NETCore.App.Ref").iterdir())
    strict = "-nologo", "-nullable:enable", "-warn:9999", "-optimize", f"-out:{output}"
    references = (f"-r:{path}" for path in pack.glob("ref/*/*.dll"))
    kind = "-target:exe" if output.suffix == ".exe" else "-target:library"
    command = [DOTNET / "dotnet", compiler, *strict, kind, *references, *options, *sources]
    assert output_of(command, output.parent) == ""
    settings = {
        "framework": {"name": "Microsoft.NETCore.App", "version": pack.name},
        "configProperties": {"System.Globalization.Invariant": True},
    }
    output.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": settings}))
    return [DOTNET / "dotnet", output]
