"""Which files a wheel holds, for the course and a handout. Strays stay out."""

import runpy
from glob import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

Module = tuple[str, str, str]  # its package, its name and its file

LESSONS = "svm_course.lessons"  # the folder `notebooks`, once it is installed

# Read by its path, since the course is not yet installed.
layout = runpy.run_path("svm_course/layout.py")
NOTEBOOKS = layout["NOTEBOOKS"]


class BuildWithoutStrays(build_py):
    """The step that gathers the modules of a wheel."""

    def find_package_modules(self, package: str, package_dir: str) -> list[Module]:
        if package == LESSONS:
            return []  # its files are listed below
        modules = super().find_package_modules(package, package_dir)
        return [module for module in modules if module[1].isidentifier()]


def beside_lessons() -> list[str]:
    paths: list[Path] = layout["notebook_folder_files"]()
    return [escape(path.relative_to(NOTEBOOKS).as_posix()) for path in paths]


# A wheel takes all that is in the build folder, even what an earlier build left there.
with TemporaryDirectory() as empty_folder:
    setup(
        packages=[*find_packages(include=["helpers*", "svm_*"]), LESSONS],
        package_dir={LESSONS: "notebooks"},
        package_data={
            "helpers": ["course.mplstyle", "datasets/*"],
            "svm_widgets.playground": ["*.js", "*.css"],
            "svm_course.judges": ["rubrics/*.md"],
            "svm_course.teacher.marking": ["page.css"],
            LESSONS: beside_lessons(),
        },
        include_package_data=False,
        cmdclass={"build_py": BuildWithoutStrays},
        options={"build": {"build_base": empty_folder}},
    )
