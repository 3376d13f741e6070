"""The project around the open file: its bake.json, its types, and the bake program."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import bpy

from .catalog import Catalog, read_catalog


@dataclass(frozen=True)
class Diagnostic:
    severity: str
    text: str
    file: str = ""
    line: int = 0


@dataclass(frozen=True)
class Outcome:
    succeeded: bool
    output: str
    diagnostics: list[Diagnostic]


@dataclass(frozen=True)
class Types:
    catalog: Catalog
    problems: list[Diagnostic]
    blend_file: str


_types: Optional[Types] = None


def config_file() -> Optional[Path]:
    """The nearest bake.json, in the folder of the .blend file or above it."""
    folders = Path(bpy.data.filepath).parents if bpy.data.filepath else ()
    return next((folder / "bake.json" for folder in folders if (folder / "bake.json").is_file()), None)


def _diagnostic(line: str) -> Diagnostic:
    try:
        found = json.loads(line)
        return Diagnostic(found["severity"], found["message"], found["file"], found["line"])
    except (ValueError, TypeError, KeyError):
        return Diagnostic("note", line)  # A plugin printed it.


def run(*arguments: str) -> Outcome:
    program = bpy.path.abspath(bpy.context.preferences.addons[__package__].preferences.program) or "bake"
    config = config_file()
    options = ["--diagnostics", "json", *(["--config", str(config)] if config else ["--no-config"])]
    try:
        done = subprocess.run([program, *arguments, *options], stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", errors="replace", check=False,
                              creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0))
    except OSError as error:
        advice = f"Cannot run {program}: {error.strerror}. Set the program in the add-on's preferences."
        return Outcome(False, "", [Diagnostic("error", advice)])
    return Outcome(done.returncode == 0, done.stdout, [_diagnostic(line) for line in done.stderr.split("\n") if line])


def types() -> Types:
    """Asks bake once for each file, and again after forget()."""
    global _types
    if _types is None or _types.blend_file != bpy.data.filepath:
        schema = run("schema")
        catalog = read_catalog(json.loads(schema.output)) if schema.succeeded else Catalog([])
        _types = Types(catalog, [] if schema.succeeded else schema.diagnostics, bpy.data.filepath)
    return _types


def catalog() -> Catalog:
    return types().catalog


def forget() -> None:
    global _types
    _types = None
