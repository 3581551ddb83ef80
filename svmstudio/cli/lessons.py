"""`svmstudio lessons`: list the built-in lessons, or open one."""

import argparse

from svmstudio.common.errors import Refusal
from svmstudio.lessons.library import library


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", metavar="N", type=int, nargs="?", help="open this lesson in the window")


def run(arguments: argparse.Namespace) -> None:
    lessons = library()
    if arguments.number is None:
        for number, lesson in enumerate(lessons, 1):
            print(f"{number:2}  {lesson.title} ({len(lesson.step_titles)} steps): {lesson.summary}")
    elif 1 <= arguments.number <= len(lessons):
        from svmstudio.app import launch

        launch.run(lessons[arguments.number - 1].path)
    else:
        raise Refusal(f"There is no lesson {arguments.number}. They are numbered from 1 to {len(lessons)}.")
