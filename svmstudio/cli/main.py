"""The command line. Without a command it opens the window."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from svmstudio.cli.options import add_scene_options, any_given, scene_from
from svmstudio.common.errors import Refusal
from svmstudio.common.system_libraries import missing_library

# Each is a module svmstudio.cli.NAME with add_arguments(parser) and run(scene, arguments).
COMMANDS = {
    "fit": "train on FILE and print the solution",
    "tune": "cross-validate C and the kernel's parameter on FILE",
    "kernel": "test the kernel on FILE's points and print its spectrum",
    "render": "draw FILE as a PNG, SVG or PDF, or a sweep as a GIF",
}
LESSONS = "list the lessons, or open one by its number"
EXERCISES = "make a different problem sheet for each student, and a key"
FILE_HELP = "a scene, an exported image or a data file"


class _CommandParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nSee {self.prog} --help.\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import PackageNotFoundError, version

        try:
            print("svmstudio", version("svmstudio"))
        except PackageNotFoundError:
            print("svmstudio, run from its source")
        parser.exit()


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    _prepare_streams()
    try:
        if words and words[0] in COMMANDS:
            _run_command(words[0], words[1:])
        elif words[:1] == ["lessons"]:
            _run_lessons(words[1:])
        elif words[:1] == ["exercises"]:
            _run_exercises(words[1:])
        else:
            _run_window(words)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"svmstudio: {refusal}", file=sys.stderr)
        return 1
    except ImportError as error:
        if not (remedy := missing_library(error)):
            raise
        print(f"svmstudio: {remedy}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # The reader, such as head, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _prepare_streams() -> None:
    """Write UTF-8 to files and pipes, and nothing where the program was started without a console."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # A terminal keeps its own encoding, which may lack α.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def _run_command(name: str, words: list[str]) -> None:
    command = import_module(f"svmstudio.cli.{name}")
    summary = COMMANDS[name]
    parser = _CommandParser(
        f"svmstudio {name}", description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
    )
    parser.add_argument("file", metavar="FILE", type=Path, help=FILE_HELP)
    command.add_arguments(parser)
    add_scene_options(parser)
    arguments = parser.parse_args(words)
    command.run(scene_from(arguments), arguments)


def _run_lessons(words: list[str]) -> None:
    from svmstudio.lessons.library import library

    parser = _CommandParser("svmstudio lessons", description=f"{LESSONS.capitalize()}.")
    parser.add_argument("number", metavar="N", type=int, nargs="?", help="open this lesson in the window")
    chosen, lessons = parser.parse_args(words).number, library()
    if chosen is None:
        for number, lesson in enumerate(lessons, 1):
            print(f"{number:2}  {lesson.title} ({len(lesson.step_titles)} steps): {lesson.summary}")
    elif 1 <= chosen <= len(lessons):
        from svmstudio.app.launch import run

        run(lessons[chosen - 1].path)
    else:
        raise Refusal(f"There is no lesson {chosen}. They are numbered from 1 to {len(lessons)}.")


def _run_exercises(words: list[str]) -> None:
    from svmstudio.cli import exercises

    parser = _CommandParser(
        "svmstudio exercises", description=f"{EXERCISES.capitalize()}.", allow_abbrev=False
    )
    exercises.add_arguments(parser)
    exercises.run(parser.parse_args(words))


def _run_window(words: list[str]) -> None:
    listed = COMMANDS | {"lessons": LESSONS, "exercises": EXERCISES}
    commands = "".join(f"\n  {name:11}{summary}" for name, summary in listed.items())
    parser = _CommandParser(
        "svmstudio",
        usage="svmstudio [FILE] [options]\n       svmstudio COMMAND FILE [options]",
        description=f"A playground for support vector machines. With no command, it opens the window.\n\n"
        f"commands (each has its own --help):{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=f"a lesson, {FILE_HELP}")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    add_scene_options(parser)
    if words and not words[0].startswith("-") and not os.path.exists(words[0]):
        raise Refusal(f"There is no file or command {words[0]}. The commands are {', '.join(listed)}.")
    arguments = parser.parse_args(words)
    # Without options the window reads the file itself, and can ask about its columns.
    scene = scene_from(arguments) if any_given(arguments) else None
    from svmstudio.app.launch import run

    run(path=arguments.file, scene=scene)
